#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"

// The way through a dialogue: entries, choices, flags and awaits.

namespace cine::test {
namespace {

constexpr std::string_view kMarket = R"(
  - Line: {id: first, speaker: Ada, text: Yes?, next: menu}
  - Choice:
      id: menu
      prompt: Well?
      options:
        - {text: Haggle, next: haggle, once: true}
        - {text: Pay, next: over, if: coins >= 2}
        - {text: Leave, next: over}
  - Do: {id: haggle, actions: [{Add: {key: coins, by: 1}}, {Sound: {cue: clink}}], next: menu}
  - End: {id: over})";

Log offered_in(PlayerFixture& fixture) {
  Log texts;
  for (const cine_option& option : fixture->options()) {
    if (option.offered) texts.emplace_back(option.text);
  }
  return texts;
}

}  // namespace

TEST_CASE("a choice offers what its conditions and its once-only options allow") {
  PlayerFixture fixture(dialogue(kMarket, "entries: {again: menu}\nstyle: chalk"));
  CHECK(std::string(describe(fixture.asset()).style) == "chalk");
  fixture.game.flags["coins"] = 1;
  CHECK(fixture->start("elsewhere") == CINE_ERROR_NOT_FOUND);
  CHECK(fixture->start("again") == CINE_OK);
  CHECK(fixture.run(5) == Log{"0 start", "0 choice"});
  CHECK(std::string(fixture.last(CINE_EVENT_CHOICE).as.choice.prompt) == "Well?");
  CHECK(offered_in(fixture) == Log{"Haggle", "Leave"});
  CHECK(fixture->press() == CINE_ERROR_STATE);
  CHECK(fixture->choose(1) == CINE_ERROR_NOT_FOUND);
  CHECK(fixture->choose(3) == CINE_ERROR_NOT_FOUND);

  CHECK(fixture->choose(0) == CINE_OK);
  CHECK(fixture->choose(2) == CINE_ERROR_STATE);
  CHECK(fixture.take() == Log{"5 chose Haggle", "5 coins=2", "5 sound clink", "5 choice"});
  CHECK(offered_in(fixture) == Log{"Pay", "Leave"});
  fixture->choose(1);
  CHECK(fixture.take() == Log{"5 chose Pay", "5 end"});

  fixture->reset();
  fixture->start("again");
  fixture.take();
  CHECK(offered_in(fixture) == Log{"Haggle", "Leave"});
}

TEST_CASE("flags are copied at the start, and a later change in the game does not get in") {
  PlayerFixture fixture(dialogue(kMarket));
  fixture.start();
  fixture.game.flags["coins"] = 50;
  fixture->skip();
  fixture.take();
  CHECK(offered_in(fixture) == Log{"Haggle", "Leave"});
}

TEST_CASE("an open choice and the flags can be asked for at any time") {
  PlayerFixture fixture(dialogue(kMarket));
  auto choice = sized<cine_event>();
  fixture.start();
  CHECK(cine_player_choice(fixture.get(), &choice) == CINE_ERROR_STATE);
  fixture->skip();
  fixture.take();
  REQUIRE(cine_player_choice(fixture.get(), &choice) == CINE_OK);
  CHECK(choice.kind == CINE_EVENT_CHOICE);
  CHECK(std::string(choice.as.choice.prompt) == "Well?");
  CHECK(cine_player_flag(fixture.get(), "coins") == 0);
  fixture->choose(0);
  fixture.take();
  CHECK(cine_player_flag(fixture.get(), "coins") == 1);
  CHECK(cine_player_flag(fixture.get(), "no such flag") == 0);
}

TEST_CASE("a skip stops at a choice, and a dialogue cannot seek") {
  PlayerFixture fixture(dialogue(kMarket));
  fixture.start();
  CHECK(fixture->seek(0) == CINE_ERROR_STATE);
  fixture->skip();
  CHECK(fixture.take() == Log{"0.4 complete", "0.4 choice"});
  CHECK(fixture->skip() == CINE_ERROR_STATE);
  fixture->choose(0);
  CHECK(fixture.take() == Log{"0.4 chose Haggle", "0.4 coins=1", "0.4 sound clink", "0.4 choice"});
}

TEST_CASE("an await's answer may set only the flags that it lists") {
  PlayerFixture fixture(dialogue(R"(
  - Do: {id: first, actions: [{Await: {name: shop, limit: 9, sets: [bought]}}], next: ask}
  - Branch: {id: ask, if: bought and not banned, then: thanks, else: over}
  - Line: {id: thanks, text: Thanks, next: over}
  - End: {id: over})"));
  fixture.start(1);
  const cine_token token = fixture.last(CINE_EVENT_AWAIT).token;
  CHECK(fixture->answer(token, "banned", 1) == CINE_ERROR_NOT_FOUND);
  CHECK(fixture->answer(token + 1, "bought", 1) == CINE_ERROR_NOT_FOUND);
  SECTION("answered") {
    CHECK(fixture->answer(token, "bought", 1) == CINE_OK);
    fixture->finish(token);
    CHECK(fixture.take() == Log{"1 done", "1 line Thanks"});
    CHECK(fixture->frame().line.speaker.index == CINE_NONE);
  }
  SECTION("unanswered") {
    CHECK(fixture.run(60) == Log{"9 timed out", "9 end"});
  }
  CHECK(fixture->answer(token, "bought", 1) == CINE_ERROR_NOT_FOUND);
}

TEST_CASE("a counter stops at the end of its range") {
  PlayerFixture fixture(dialogue(R"(
  - Do: {id: first, actions: [{Add: {key: debt, by: -5}}], next: over}
  - End: {id: over})"));
  fixture.game.flags["debt"] = INT32_MIN + 1;
  fixture.start();
  CHECK(fixture.last(CINE_EVENT_ADD).as.flag.value == INT32_MIN);
}

TEST_CASE("staging holds a conversation at any of its entries") {
  PlayerFixture fixture(
      dialogue(kMarket, "staging: {who: [Ada, Bo], limit: 2}\nentries: {again: menu}"));
  SECTION("start") {
    CHECK(fixture.start(2) == Log{"0 start", "0 staging Bo", "2 timed out", "2 line Yes?"});
  }
  SECTION("another") {
    fixture->start("again");
    CHECK(fixture.run(2) == Log{"0 start", "0 staging Bo", "2 timed out", "2 choice"});
  }
}

TEST_CASE("a cycle that never waits ends the play rather than hang") {
  PlayerFixture fixture(dialogue("[{Do: {id: first, actions: [], next: first}}]"));
  fixture->start();
  auto event = sized<cine_event>();
  while (cine_player_next(fixture.get(), &event) && event.kind != CINE_EVENT_END) continue;
  CHECK(brief(event) == "0 stuck");
}

TEST_CASE("a choice with nothing to offer ends the play rather than hang") {
  PlayerFixture fixture(dialogue(R"(
  - Choice: {id: first, options: [{text: Pay, next: over, if: rich}]}
  - End: {id: over})"));
  CHECK(fixture.start() == Log{"0 start", "0 stuck"});
}

}  // namespace cine::test
