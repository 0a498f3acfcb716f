#include <set>

#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"

// How one line of a dialogue is typed out.

namespace cine::test {
namespace {

/// A line of Ada's with these fields, and then one of Bo's.
std::string two_lines(std::string_view fields) {
  return dialogue(fmt::format(R"(
  - Line: {{id: first, speaker: Ada, next: second, {}}}
  - Line: {{id: second, speaker: Bo, text: Fine, next: over}}
  - End: {{id: over}})",
                              fields));
}

}  // namespace

TEST_CASE("a line is typed by grapheme cluster, with byte offsets for the host") {
  // An accent that combines, a family joined from three faces, a flag, a space and an ideograph.
  PlayerFixture fixture(two_lines(R"(
      text: "e\u0301\U0001F468\u200D\U0001F469\u200D\U0001F467\U0001F1F3\U0001F1F4 \u706F",
      events: [{at_char: 3, action: {Event: {name: flag_shown}}}])"));
  fixture.start();
  CHECK(fixture->frame().line.length == 5);
  std::vector<uint32_t> offsets{fixture->frame().line.shown_bytes};
  for (int count = 0; count < 5; ++count) {
    fixture.run(0.1);
    offsets.push_back(fixture->frame().line.shown_bytes);
  }
  CHECK(offsets == std::vector<uint32_t>{0, 3, 21, 29, 30, 33});
  CHECK(fixture.times(CINE_EVENT_SIGNAL) == std::vector{0.3});
  CHECK(fixture.times(CINE_EVENT_BLIP) == std::vector{0.1, 0.2, 0.3, 0.5});
  CHECK(fixture.last(CINE_EVENT_BLIP).as.blip.shown_bytes == 33);
}

TEST_CASE("blips have the speaker's voice, and pitches that vary alike in every play") {
  PlayerFixture fixture(two_lines("text: Lighthouse"));
  const auto pitches_of_a_play = [&] {
    fixture->reset();
    fixture.events.clear();
    fixture.start(60);  // One slow frame types it all.
    std::vector<double> pitches;
    for (const cine_event& blip : fixture.all(CINE_EVENT_BLIP))
      pitches.push_back(blip.as.blip.pitch);
    return pitches;
  };
  const std::vector<double> pitches = pitches_of_a_play();
  const std::set<double> distinct(pitches.begin(), pitches.end());
  REQUIRE(distinct.size() == 10);
  CHECK(*distinct.begin() >= 0.8);
  CHECK(*distinct.rbegin() <= 1.2);
  CHECK(std::string(fixture.last(CINE_EVENT_BLIP).as.blip.voice) == "ada.blip");
  CHECK(pitches_of_a_play() == pitches);
}

TEST_CASE("a line carries its speaker's look, its key and its recording") {
  PlayerFixture fixture(two_lines("text: Hi, key: hello, audio: hi.ogg, secs: 2"));
  CHECK(fixture.start(9) == Log{"0 start", "0 line Hi", "2 complete"});
  const cine_line line = fixture.last(CINE_EVENT_LINE).as.line;
  CHECK(Log{line.name, line.portrait, line.key, line.audio} ==
        Log{"Ada", "ada.png", "hello", "hi.ogg"});
  CHECK(std::vector{line.color.r, line.color.g, line.color.b, line.color.a} ==
        std::vector{1.0F, 0.5F, 0.25F, 1.0F});
}

TEST_CASE("events at one character fire together, and pauses add up after them") {
  PlayerFixture fixture(two_lines(R"(text: Well, events: [
      {at_char: 4, action: {Pause: {secs: 2}}},
      {at_char: 4, action: {Event: {name: last}}},
      {at_char: 2, action: {Pause: {secs: 0.5}}},
      {at_char: 2, action: {Event: {name: middle}}},
      {at_char: 2, action: {Pause: {secs: 0.5}}},
      {at_char: 0, action: {Event: {name: first}}}])"));
  CHECK(fixture.start(1.29) == Log{"0 start", "0 line Well", "0 event first", "0.2 pause",
                                   "0.2 event middle", "0.2 pause"});
  CHECK(fixture.shown() == "We");
  CHECK(fixture.run(9) == Log{"1.4 pause", "1.4 event last", "3.4 complete"});
}

TEST_CASE("the first press completes a line and fires all that is pending; the second leaves") {
  PlayerFixture fixture(two_lines(R"(text: A slow line, secs: 30,
      events: [{at_char: 5, action: {Pause: {secs: 9}}}, {at_char: 11, action: {Sound: {cue: gong}}}],
      timeline: [{at: 20, action: {Add: {key: score, by: 1}}}])"));
  fixture.start(0.15);
  CHECK(fixture->press() == CINE_OK);
  CHECK(fixture.take() == Log{"0.15 pause", "0.15 sound gong", "0.15 score=1", "0.15 complete"});
  CHECK(fixture.all(CINE_EVENT_BLIP).size() == 1);
  CHECK(fixture.shown() == "A slow line");
  CHECK(fixture.run(60).empty());
  CHECK(fixture->state() == CINE_STATE_AWAITING_PRESS);
  CHECK(cine_player_due(fixture.get()) == CINE_NEVER);
  fixture->press();
  CHECK(fixture.run(0.2) == Log{"60.15 line Fine"});
  CHECK(fixture.shown() == "Fi");
}

TEST_CASE("several presses in one frame leave one line only") {
  PlayerFixture fixture(two_lines("text: Hello"));
  fixture.start();
  for (int count = 0; count < 4; ++count) fixture->press();
  CHECK(fixture.run(9) == Log{"0 complete", "0 line Fine", "0.4 complete"});
}

TEST_CASE("an await holds the typing, even against presses") {
  PlayerFixture fixture(two_lines(R"(text: Open, events: [
      {at_char: 1, action: {Await: {name: door, limit: 5}}},
      {at_char: 1, action: {Event: {name: knock}}},
      {at_char: 1, action: {Await: {name: latch, limit: 1}}}])"));
  CHECK(fixture.start(1) == Log{"0 start", "0 line Open", "0.1 await door", "0.1 event knock"});
  SECTION("answered") {
    fixture->finish(fixture.last(CINE_EVENT_AWAIT).token);
    CHECK(fixture.run(9) == Log{"1 done", "1 await latch", "2 timed out", "2.3 complete"});
  }
  SECTION("pressed") {
    fixture->press();
    fixture->press();
    CHECK(fixture.run(9) ==
          Log{"5.1 timed out", "5.1 await latch", "6.1 timed out", "6.1 complete"});
  }
}

TEST_CASE("a line is complete when its typing and its timeline both are") {
  PlayerFixture fixture(two_lines(R"(text: Go, timeline: [
      {at: 0.1, action: {Pause: {secs: 1}}}, {at: 0.5, action: {Animate: {who: Bo, clip: nod}}}])"));
  fixture.start(1);
  CHECK(fixture.shown() == "Go");
  CHECK(fixture->frame().cue_time == secs(0.1));
  CHECK(fixture.run(9) == Log{"1.5 clip nod", "1.5 complete"});
}

TEST_CASE("the text speed applies from the next line on") {
  PlayerFixture fixture(two_lines("text: Hello, speed: 5"));
  fixture.start(0.2);
  fixture->configure([](cine_settings& settings) { settings.text_speed = 4; });
  CHECK(fixture.run(1.8) == Log{"1 complete"});
  fixture->press();
  CHECK(fixture.run(1) == Log{"2 line Fine", "2.1 complete"});
}

TEST_CASE("a long line at an awkward speed does not drift") {
  PlayerFixture fixture(two_lines("speed: 11, text: " + std::string(1100, 'a')));
  fixture.start(200);
  CHECK(fixture.last(CINE_EVENT_LINE_COMPLETE).time == 100 * CINE_SECOND);
}

}  // namespace cine::test
