#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"

// When a cue sheet's cues fire, and how a play starts and ends.

namespace cine::test {

TEST_CASE("cues fire by time and then as written, from time 0 to the very end") {
  PlayerFixture fixture(sheet(1, R"(
    - {at: 0.5, do: sound, cue: x}
    - {at: 1, do: sound, cue: last}
    - {at: 1.01, do: sound, cue: never}
    - {at: 0.5, do: sound, cue: y}
    - {at: 0, do: sound, cue: zero})"));
  CHECK(fixture.start() == Log{"0 start", "0 sound zero"});
  CHECK(fixture.last(CINE_EVENT_SOUND).index == 4);
  CHECK(fixture.run(0.5) == Log{"0.5 sound x", "0.5 sound y"});
  CHECK(fixture.run(0).empty());
  CHECK(fixture.run(60) == Log{"1 sound last", "1 end"});
  CHECK(fixture.run(60).empty());
  CHECK(fixture->time() == CINE_SECOND);
}

TEST_CASE("a sheet of no length still fires its cues") {
  PlayerFixture fixture(sheet(0, "[{at: 0, do: sound, cue: blink}]"));
  CHECK(fixture.start() == Log{"0 start", "0 sound blink", "0 end"});
}

TEST_CASE("a wait holds the cue clock while elapsed time runs on") {
  PlayerFixture fixture(sheet(2, R"(
    - {at: 0, do: wait, who: bo}
    - {at: 0, do: wait, who: line}
    - {at: 0.25, do: say, who: ada, text: Listen., for: 2}
    - {at: 0.25, do: fade, to: 1, over: 2}
    - {at: 0.5, do: wait, who: line}
    - {at: 1, do: sound, cue: after})"));
  fixture.start(1.25);
  CHECK(fixture->frame().cue_time == secs(0.5));
  CHECK(fixture->frame().fade == 0.5);
  CHECK(cine_player_due(fixture.get()) == secs(2.25));
  CHECK(fixture.run(1.25).empty());
  CHECK(fixture->frame().cue_time == secs(0.75));
  CHECK(fixture.run(9) == Log{"2.75 sound after", "3.75 end"});
}

TEST_CASE("there is one line, which shows for exactly its time") {
  PlayerFixture fixture(sheet(3, R"(
    - {at: 0, do: say, who: ada, text: A long tale, for: 5, voice: hum, key: tale}
    - {at: 0.5, do: say, who: bo, text: No., for: 0.5})"));
  fixture.start();
  const cine_line line = fixture->frame().line;
  CHECK(Log{line.speaker.id, line.name, line.audio, line.key} == Log{"ada", "Ada", "hum", "tale"});
  CHECK(line.lasts == secs(5));
  fixture->advance(CINE_SECOND - 1);
  fixture.take();
  CHECK(fixture.shown() == "No.");
  fixture->advance(1);
  fixture.take();
  CHECK_FALSE(fixture->frame().has_line);
}

TEST_CASE("thousands of small waits do not drift") {
  std::string cues;
  for (int count = 0; count < 2000; ++count) {
    cues += "\n  - {at: 0, do: winch, over: 0.001}\n  - {at: 0, do: wait, on: winch}";
  }
  PlayerFixture fixture(sheet(0, cues));
  fixture.start(60);
  CHECK(fixture.last(CINE_EVENT_END).time == 2 * CINE_SECOND);
}

TEST_CASE("a custom cue hands over its fields, and holds if its kind does") {
  PlayerFixture fixture(sheet(3, R"(
    - {at: 0, do: spawn, kind: crab, where: well}
    - {at: 0.5, do: winch, over: 1}
    - {at: 0.5, do: wait, on: winch})"));
  fixture.start();
  const cine_event spawn = fixture.last(CINE_EVENT_CUSTOM);
  CHECK(spawn.token == 0);
  const std::vector<cine_value> fields = values_of(fixture.asset(), spawn.as.custom.fields);
  REQUIRE(fields.size() == 2);
  CHECK(Log{fields[0].name, fields[0].text, fields[1].target.name} == Log{"kind", "crab", "well"});
  CHECK(fixture.run(9) == Log{"0.5 winch", "0.5 wait", "1.5 timed out", "4 end"});
  CHECK(describe(fixture.asset()).longest == secs(4));
}

TEST_CASE("a second custom cue of a kind releases the first") {
  PlayerFixture fixture(sheet(3, R"(
    - {at: 0, do: winch, over: 2}
    - {at: 0.5, do: winch, over: 1})"));
  CHECK(fixture.start(9) ==
        Log{"0 start", "0 winch", "0.5 released", "0.5 winch", "1.5 timed out", "3 end"});
}

TEST_CASE("the end lets go of everything but the music, and goes on") {
  PlayerFixture fixture(sheet(1, R"(
    - {at: 0, do: music, name: waltz}
    - {at: 0, do: walk, who: ada, to: well, gear: null}
    - {at: 0, do: face, who: bo, to: ada}
    - {at: 0, do: say, who: bo, text: Wait!, for: 5}
    - {at: 0, do: prepare, where: ledge}
    - {at: 0, do: fade, to: 1, over: 0})",
                              "go: cellar\narrive: [stairs, 2]"));
  fixture.start();
  CHECK(fixture->frame().has_prepared);
  CHECK(fixture->frame().prepared == Near{-4, 2, 3});
  double last_fade = 0;
  fixture.respond = [&](const cine_event&) { last_fade = fixture->frame().fade; };
  CHECK(fixture.run(1) == Log{"1 go cellar", "1 cancelled", "1 unprepare", "1 end"});
  CHECK(last_fade == 1);

  const cine_frame after = fixture->frame();
  CHECK(after.fade == 0);
  CHECK_FALSE(after.has_line);
  CHECK_FALSE(after.has_prepared);
  CHECK(std::string(after.music) == "waltz");
  CHECK(fixture.orders(0).token == 0);
  CHECK_FALSE(fixture.orders(1).faces);
  const auto arrival = values_of(fixture.asset(), fixture.last(CINE_EVENT_GO).as.go.arrive);
  REQUIRE(arrival.size() == 2);
  CHECK(std::string(arrival[0].text) == "stairs");
  CHECK(arrival[1].number == 2);
}

TEST_CASE("music is unset, then a track, then silence") {
  PlayerFixture fixture(
      sheet(3, "[{at: 1, do: music, name: waltz}, {at: 2, do: music, name: ''}]"));
  fixture.start();
  CHECK(fixture->frame().music == nullptr);
  fixture.run(1);
  CHECK(std::string(fixture->frame().music) == "waltz");
  fixture.run(1);
  CHECK(std::string(fixture->frame().music).empty());
}

TEST_CASE("a sheet plays once, and time before its start does not count") {
  PlayerFixture fixture(sheet(1, "[{at: 0.5, do: sound, cue: bell}]"));
  CHECK(fixture->skip() == CINE_ERROR_STATE);
  CHECK(fixture.run(5).empty());
  fixture->advance(secs(5));
  CHECK(fixture.start() == Log{"0 start"});
  CHECK(fixture->start() == CINE_ERROR_STATE);
  CHECK(fixture.run(1) == Log{"0.5 sound bell", "1 end"});
  CHECK(fixture->start() == CINE_ERROR_STATE);
  CHECK(fixture->state() == CINE_STATE_DONE);
}

TEST_CASE("a start needs the cast, or waits for it") {
  PlayerFixture fixture(sheet(1, "[]"));
  fixture.game.cast.erase("bo");
  CHECK(fixture->start() == CINE_ERROR_CAST_MISSING);
  CHECK(fixture->state() == CINE_STATE_IDLE);
  CHECK(cine_player_start_when_ready(fixture.get(), nullptr) == CINE_OK);
  CHECK(fixture.run(5).empty());
  CHECK(fixture->state() == CINE_STATE_AWAITING_CAST);
  fixture.game.cast["bo"] = standing({0, 0, 0});
  CHECK(fixture.run(0.5) == Log{"0 start"});
  CHECK(fixture->time() == secs(0.5));
}

TEST_CASE("a sheet with auto starts unasked") {
  PlayerFixture fixture(sheet(1, "[]", "auto: true"));
  CHECK(describe(fixture.asset()).starts_itself);
  CHECK(fixture.run(2) == Log{"0 start", "1 end"});
}

TEST_CASE("a reset goes nowhere, and the second play is the same as the first") {
  PlayerFixture fixture(sheet(2, R"(
    - {at: 0, do: music, name: waltz}
    - {at: 0, do: shot, name: wide, pos: [0, 5, 9], look: ada, over: 0}
    - {at: 0, do: walk, who: ada, to: well, gear: null})",
                              "go: cellar"));
  const std::string at_rest = describe_output(fixture.get());
  const Log first = fixture.start(1);
  const cine_token old_walk = fixture.orders(0).token;
  fixture->reset();
  CHECK(fixture.run(5) == Log{"0 reset"});
  CHECK(describe_output(fixture.get()) == at_rest);
  CHECK(fixture.start(1) == first);
  CHECK(fixture->finish(old_walk) == CINE_ERROR_NOT_FOUND);
}

}  // namespace cine::test
