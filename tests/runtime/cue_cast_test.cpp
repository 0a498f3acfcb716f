#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"

// What a cue sheet asks of its cast, and what becomes of that in a skip.

namespace cine::test {
namespace {

constexpr std::string_view kErrand = R"(
    - {at: 0, do: walk, who: ada, to: well, gear: jog, limit: 4}
    - {at: 0.5, do: wait, who: ada}
    - {at: 1, do: sound, cue: splash})";

double seconds_stepped(const PlayerFixture& fixture) {
  cine_time sum = 0;
  for (const cine_event& step : fixture.all(CINE_EVENT_STEP)) sum += step.as.step.by;
  return cine_to_seconds(sum);
}

}  // namespace

TEST_CASE("a walk stops at a place, and reaches a member wherever it goes") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: walk, who: ada, to: well, gear: jog, limit: 4}
    - {at: 1, do: walk, who: bo, to: ada, gear: null})"));
  fixture.start();
  const cine_event to_mark = fixture.last(CINE_EVENT_WALK);
  CHECK(to_mark.as.walk.position == Near{6, 0, 8});
  CHECK(to_mark.as.walk.radius == 0.2);
  CHECK(std::string(to_mark.as.walk.gear) == "jog");
  CHECK(to_mark.limit == secs(4));

  fixture.run(1);
  const cine_event to_member = fixture.last(CINE_EVENT_WALK);
  CHECK(to_member.as.walk.radius == 1.4);
  CHECK(to_member.as.walk.gear == nullptr);
  CHECK(to_member.as.walk.pace == 1.25);
  CHECK(to_member.limit == secs(20));
  fixture.game.cast["ada"] = standing({2, 1, 2});
  CHECK(fixture.orders(1).token == to_member.token);
  CHECK(fixture.orders(1).walk.position == Near{2, 1, 2});
}

TEST_CASE("a wait for a walk lasts until the host's word or the limit") {
  PlayerFixture fixture(sheet(1, kErrand));
  fixture.start(2);
  const cine_token token = fixture.orders(0).token;
  SECTION("it arrives now") {
    CHECK(fixture->finish(token) == CINE_OK);
    CHECK(fixture.run(9) == Log{"2 done", "2.5 sound splash", "2.5 end"});
  }
  SECTION("it arrives inside a frame") {
    CHECK(cine_player_finish_at(fixture.get(), token, secs(3)) == CINE_OK);
    CHECK(fixture.run(9) == Log{"3 done", "3.5 sound splash", "3.5 end"});
  }
  SECTION("an arrival in the past is now") {
    cine_player_finish_at(fixture.get(), token, secs(1));
    CHECK(fixture.take() == Log{"2 done"});
  }
  SECTION("an arrival after the limit is too late") {
    cine_player_finish_at(fixture.get(), token, CINE_NEVER);
    CHECK(fixture.run(9) == Log{"4 timed out", "4.5 sound splash", "4.5 end"});
  }
  CHECK(fixture.last(CINE_EVENT_TASK_ENDED).token == token);
  CHECK(fixture->finish(token) == CINE_ERROR_NOT_FOUND);
}

TEST_CASE("a second walk cancels the first") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: walk, who: ada, to: well, gear: null}
    - {at: 1, do: walk, who: ada, to: [1, 2], gear: null})"));
  CHECK(fixture.start(1) == Log{"0 start", "0 walk ada", "1 cancelled", "1 walk ada"});
  CHECK(fixture.last(CINE_EVENT_TASK_ENDED).token == fixture.all(CINE_EVENT_WALK).front().token);
  CHECK(fixture.orders(0).walk.position == Near{1, 0, 2});
}

TEST_CASE("a member faces a moving target until it is let go") {
  PlayerFixture fixture(
      sheet(9, "[{at: 0, do: face, who: ada, to: bo}, {at: 3, do: face, who: ada, to: null}]"));
  fixture.game.drift = {1, 0, 0};
  fixture.start(2);
  CHECK(fixture.orders(0).faces);
  CHECK(fixture.orders(0).facing == Near{5, 0, 10});
  fixture.run(1);
  CHECK_FALSE(fixture.orders(0).faces);
}

TEST_CASE("clips and sounds carry their fields and the host's entity") {
  PlayerFixture fixture(sheet(9, R"(
    - {at: 0, do: play, who: bo, clip: kneel, holds: true, rate: 0.5}
    - {at: 0, do: gesture, who: ada, clip: wave}
    - {at: 0, do: sound, cue: a, where: [1, 2, 3]}
    - {at: 0.5, do: sound, cue: b, who: bo})"));
  CHECK(fixture->bind("bo", 77) == CINE_OK);
  CHECK(fixture->bind("cy", 78) == CINE_ERROR_NOT_FOUND);
  fixture.game.drift = {2, 0, 0};
  fixture.start(5);
  const cine_event kneel = fixture.last(CINE_EVENT_PLAY);
  CHECK(kneel.who.entity == 77);
  CHECK(kneel.as.clip.holds);
  CHECK(kneel.as.clip.rate == 0.5);
  CHECK(fixture.last(CINE_EVENT_GESTURE).who.entity == 0);
  CHECK(fixture.all(CINE_EVENT_SOUND).front().as.sound.position == Near{1, 2, 3});
  // The world is asked about the cue's own moment, not the frame's end.
  CHECK(fixture.last(CINE_EVENT_SOUND).as.sound.position == Near{4, 0, 10});
}

TEST_CASE("the cues of a member who has vanished lapse, and the play goes on") {
  PlayerFixture fixture(sheet(2, R"(
    - {at: 0, do: walk, who: ada, to: bo, gear: null}
    - {at: 0, do: face, who: ada, to: bo}
    - {at: 1, do: play, who: bo, clip: sit, holds: false, rate: 1}
    - {at: 1, do: walk, who: bo, to: well, gear: null}
    - {at: 1, do: wait, who: bo}
    - {at: 1, do: shot, name: him, pos: [0, 2, 2], look: bo, over: 0}
    - {at: 1, do: say, who: bo, text: Anyone?, for: 3}
    - {at: 1, do: wait, who: line})"));
  fixture.start(0.5);
  fixture.game.cast.erase("bo");
  CHECK(fixture.take() == Log{"0.5 cancelled"});
  CHECK_FALSE(fixture.orders(0).faces);
  CHECK(fixture.run(1) == Log{"1 wait", "1 wait"});
  CHECK_FALSE(fixture->frame().has_line);
  CHECK_FALSE(fixture->frame().has_camera);
  CHECK(fixture.run(9) == Log{"5 end"});
}

TEST_CASE("a skip steps the cast through a walk and leaps a long quiet") {
  PlayerFixture fixture(sheet(1'000'000, kErrand));
  fixture.respond = [&](const cine_event& event) {
    if (event.kind == CINE_EVENT_STEP && event.time == secs(3))
      fixture->finish(fixture.orders(0).token);
  };
  fixture.start();
  CHECK(fixture->skip() == CINE_OK);
  fixture.take();
  // Three seconds of walking, half a second to the sound, and half a second to settle.
  CHECK(seconds_stepped(fixture) == 4);
  CHECK(fixture.all(CINE_EVENT_STEP).size() == 240);
  CHECK(fixture.all(CINE_EVENT_SOUND).empty());
  CHECK(fixture.last(CINE_EVENT_END).time == secs(1'000'002.5));
  CHECK(fixture.last(CINE_EVENT_END).skipped);
}

TEST_CASE("in a skip, the end of a wait for the line begins a new quiet stretch") {
  PlayerFixture fixture(sheet(0.75, R"(
    - {at: 0, do: say, who: ada, text: Well., for: 0.75, voice: hum}
    - {at: 0, do: wait, who: line})"));
  double settle = 0;
  double stepped = 0;
  SECTION("both stretches fit") {
    settle = 1;
    stepped = 1.5;
  }
  SECTION("neither fits") {
    settle = 0.25;
    stepped = 0.5;
  }
  fixture->configure([&](cine_settings& settings) { settings.settle = secs(settle); });
  fixture->start();
  fixture->skip();
  fixture.take();
  CHECK(seconds_stepped(fixture) == stepped);
  CHECK(fixture.last(CINE_EVENT_SAY).as.line.audio == nullptr);
}

TEST_CASE("a skip can be stopped, and play goes on aloud from there") {
  PlayerFixture fixture(sheet(1, kErrand));
  fixture.respond = [&](const cine_event& event) {
    if (event.kind == CINE_EVENT_WAIT) cine_player_stop_skipping(fixture.get());
  };
  fixture.start();
  CHECK(cine_player_stop_skipping(fixture.get()) == CINE_ERROR_STATE);
  fixture->skip();
  fixture.take();
  CHECK(fixture->time() == secs(0.5));
  CHECK(fixture.run(9) == Log{"4 timed out", "4.5 sound splash", "4.5 end"});
}

}  // namespace cine::test
