#include "tests/runtime/rehearsal.hpp"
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

Log offered_in(Rehearsal& show) {
  Log texts;
  for (const cine_option& option : show->options()) {
    if (option.offered) texts.emplace_back(option.text);
  }
  return texts;
}

}  // namespace

TEST_CASE("a choice offers what its conditions and its once-only options allow") {
  Rehearsal show(talk(kMarket, "entries: {again: menu}\nstyle: chalk"));
  CHECK(std::string(describe(show.asset()).style) == "chalk");
  show.game.flags["coins"] = 1;
  CHECK(show->start("elsewhere") == CINE_ERROR_NOT_FOUND);
  CHECK(show->start("again") == CINE_OK);
  CHECK(show.run(5) == Log{"0 start", "0 choice"});
  CHECK(std::string(show.last(CINE_EVENT_CHOICE).as.choice.prompt) == "Well?");
  CHECK(offered_in(show) == Log{"Haggle", "Leave"});
  CHECK(show->press() == CINE_ERROR_STATE);
  CHECK(show->choose(1) == CINE_ERROR_NOT_FOUND);
  CHECK(show->choose(3) == CINE_ERROR_NOT_FOUND);

  CHECK(show->choose(0) == CINE_OK);
  CHECK(show->choose(2) == CINE_ERROR_STATE);
  CHECK(show.take() == Log{"5 chose Haggle", "5 coins=2", "5 sound clink", "5 choice"});
  CHECK(offered_in(show) == Log{"Pay", "Leave"});
  show->choose(1);
  CHECK(show.take() == Log{"5 chose Pay", "5 end"});

  show->reset();
  show->start("again");
  show.take();
  CHECK(offered_in(show) == Log{"Haggle", "Leave"});
}

TEST_CASE("flags are copied at the start, and a later change in the game does not get in") {
  Rehearsal show(talk(kMarket));
  show.start();
  show.game.flags["coins"] = 50;
  show->skip();
  show.take();
  CHECK(offered_in(show) == Log{"Haggle", "Leave"});
}

TEST_CASE("an open choice and the flags can be asked for at any time") {
  Rehearsal show(talk(kMarket));
  auto choice = sized<cine_event>();
  show.start();
  CHECK(cine_player_choice(show.get(), &choice) == CINE_ERROR_STATE);
  show->skip();
  show.take();
  REQUIRE(cine_player_choice(show.get(), &choice) == CINE_OK);
  CHECK(choice.kind == CINE_EVENT_CHOICE);
  CHECK(std::string(choice.as.choice.prompt) == "Well?");
  CHECK(cine_player_flag(show.get(), "coins") == 0);
  show->choose(0);
  show.take();
  CHECK(cine_player_flag(show.get(), "coins") == 1);
  CHECK(cine_player_flag(show.get(), "no such flag") == 0);
}

TEST_CASE("a skip stops at a choice, and a dialogue cannot seek") {
  Rehearsal show(talk(kMarket));
  show.start();
  CHECK(show->seek(0) == CINE_ERROR_STATE);
  show->skip();
  CHECK(show.take() == Log{"0.4 complete", "0.4 choice"});
  CHECK(show->skip() == CINE_ERROR_STATE);
  show->choose(0);
  CHECK(show.take() == Log{"0.4 chose Haggle", "0.4 coins=1", "0.4 sound clink", "0.4 choice"});
}

TEST_CASE("an await's answer may set only the flags that it lists") {
  Rehearsal show(talk(R"(
  - Do: {id: first, actions: [{Await: {name: shop, limit: 9, sets: [bought]}}], next: ask}
  - Branch: {id: ask, if: bought and not banned, then: thanks, else: over}
  - Line: {id: thanks, text: Thanks, next: over}
  - End: {id: over})"));
  show.start(1);
  const cine_token token = show.last(CINE_EVENT_AWAIT).token;
  CHECK(show->answer(token, "banned", 1) == CINE_ERROR_NOT_FOUND);
  CHECK(show->answer(token + 1, "bought", 1) == CINE_ERROR_NOT_FOUND);
  SECTION("answered") {
    CHECK(show->answer(token, "bought", 1) == CINE_OK);
    show->finish(token);
    CHECK(show.take() == Log{"1 done", "1 line Thanks"});
    CHECK(show->frame().line.speaker.index == CINE_NONE);
  }
  SECTION("unanswered") {
    CHECK(show.run(60) == Log{"9 timed out", "9 end"});
  }
  CHECK(show->answer(token, "bought", 1) == CINE_ERROR_NOT_FOUND);
}

TEST_CASE("a counter stops at the end of its range") {
  Rehearsal show(talk(R"(
  - Do: {id: first, actions: [{Add: {key: debt, by: -5}}], next: over}
  - End: {id: over})"));
  show.game.flags["debt"] = INT32_MIN + 1;
  show.start();
  CHECK(show.last(CINE_EVENT_ADD).as.flag.value == INT32_MIN);
}

TEST_CASE("staging holds a conversation at any of its entries") {
  Rehearsal show(talk(kMarket, "staging: {who: [Ada, Bo], limit: 2}\nentries: {again: menu}"));
  SECTION("start") {
    CHECK(show.start(2) == Log{"0 start", "0 staging Bo", "2 timed out", "2 line Yes?"});
  }
  SECTION("another") {
    show->start("again");
    CHECK(show.run(2) == Log{"0 start", "0 staging Bo", "2 timed out", "2 choice"});
  }
}

TEST_CASE("a cycle that never waits ends the play rather than hang") {
  Rehearsal show(talk("[{Do: {id: first, actions: [], next: first}}]"));
  show->start();
  auto event = sized<cine_event>();
  while (cine_player_next(show.get(), &event) && event.kind != CINE_EVENT_END) continue;
  CHECK(brief(event) == "0 stuck");
}

TEST_CASE("a choice with nothing to offer ends the play rather than hang") {
  Rehearsal show(talk(R"(
  - Choice: {id: first, options: [{text: Pay, next: over, if: rich}]}
  - End: {id: over})"));
  CHECK(show.start() == Log{"0 start", "0 stuck"});
}

}  // namespace cine::test
