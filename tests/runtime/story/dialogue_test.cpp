#include <algorithm>
#include <set>

#include "tests/runtime/story/story_fixture.hpp"
#include "tests/support/content.hpp"

// Functions, awaits, picks, options and marked-up text, as a host sees them.

namespace cine::test {
namespace {

constexpr std::string_view kDialogueProject = R"(
rich_text: true
names: {flags: [rich, score]}
variables:
  met: {start: false, owner: game}
  gold: {start: 20, min: 0, max: 99, owner: game}
  hero: {start: Zoë, owner: game}
functions:
  has_item: {takes: [text], gives: bool}
  price: {takes: [text, number, bool], gives: int}
  nickname: {takes: [], gives: text}
)";

std::string pack_of(const std::string& source) {
  return baked_story(kDialogueProject, {{"main", source}});
}

/// Takes events up to the next question to the game, and describes it.
std::string next_question(StoryFixture& game) {
  while (game.take_one()) {
    if (game.events.back().kind == CINE_EVENT_FUNCTION) return describe_story(game.get());
  }
  return "none";
}

cine_status give(StoryFixture& game, const cine_value& value) {
  return cine_player_give(game.get(), &value);
}

/// The second way is open once `met` holds.
std::string pack_picking(std::string_view how) {
  return pack_of(dialogue_source(fmt::format(R"(
    - Pick: {{id: first, how: {}, else: rest,
             of: [{{next: a, if: gold > 0}}, {{next: b, if: met}}, {{next: c, if: gold > 1}}]}}
    - Line: {{id: a, text: A, next: last}}
    - Line: {{id: b, text: B, next: last}}
    - Line: {{id: c, text: C, next: last}}
    - Line: {{id: rest, text: Z, next: last}}
    - End: {{id: last}})",
                                             how)));
}

std::string lines_of_plays(StoryFixture& game, int plays) {
  std::string letters;
  for (; plays > 0; --plays) letters += game.lines().at(0);
  return letters;
}

}  // namespace

TEST_CASE("the game is asked each function once, in order, with its arguments") {
  StoryFixture game(
      pack_of(saying("{price(nickname(), gold / 8.0, has_item('oar'))} {nickname()}")));
  CHECK(give(game, bool_value(true)) == CINE_ERROR_STATE);
  game->start();
  CHECK(next_question(game) == "main asks nickname");
  CHECK(game.events.back().as.function.gives == CINE_VALUE_TEXT);
  CHECK(give(game, text_value("Pip")) == CINE_OK);
  CHECK(next_question(game) == "main asks has_item 'oar'");
  CHECK(give(game, bool_value(true)) == CINE_OK);
  CHECK(next_question(game) == "main asks price 'Pip' 2.5 true");
  CHECK(game.events.back().as.function.arguments == 3);
  CHECK(give(game, number_value(-4)) == CINE_OK);
  CHECK(give(game, number_value(0.5)) == CINE_ERROR_ARGUMENT);
  CHECK(give(game, text_value("4")) == CINE_ERROR_ARGUMENT);
  CHECK(next_question(game) == "main asks nickname");
  CHECK(give(game, text_value("[b]{gold}")) == CINE_OK);
  CHECK(game.take() == Log{"0 line -4 [b]{gold}"});

  auto argument = sized<cine_value>();
  CHECK(cine_player_argument(game.get(), 0, &argument) == CINE_ERROR_STATE);
  CHECK(give(game, text_value("late")) == CINE_ERROR_STATE);
}

TEST_CASE("a function is not asked once the result is known") {
  StoryFixture game(pack_of(saying("{met and has_item('a')} {gold > 0 or has_item('b')}")));
  CHECK(game.start() == Log{"0 start", "0 line false true"});
}

TEST_CASE("a question to the game throws no die twice") {
  StoryFixture asking(
      pack_of(saying("{dice(999)} {dice(999) + price('', dice(999), met)} {dice(999)}")));
  StoryFixture silent(pack_of(saying("{dice(999)} {dice(999) + 0 * dice(999)} {dice(999)}")));
  CHECK(asking.lines() == silent.lines());
  CHECK(cine_store_seed(asking.store.get()) == cine_store_seed(silent.store.get()));
}

TEST_CASE("an expression asks afresh if another cue comes between its questions") {
  StoryFixture game(pack_of(dialogue_source(R"(
    - Line:
        id: first
        text: Hm
        events:
          - {at_char: 0, action: {Await: {name: door, limit: 9}}}
          - {at_char: 1, action: {Flag: {key: rich, value: true}}}
        timeline:
          - {at: 5, action: {Set: {key: met, to: rich and has_item('a') or has_item('b')}}}
        next: last
    - End: {id: last})")));
  game.start();
  game->press();
  CHECK(next_question(game).starts_with("main asks has_item 'b'"));
  give(game, bool_value(true));
  game->finish(game.last(CINE_EVENT_AWAIT).token);
  CHECK(next_question(game).starts_with("main asks has_item 'a'"));
}

TEST_CASE("an await takes a value of its variable's type, and only for those that it lists") {
  StoryFixture game(pack_of(
      acting("{Await: {name: ask, limit: 9, sets: [hero, gold, met]}}", "{hero} {gold} {met}")));
  game.start();
  const cine_token token = game.last(CINE_EVENT_AWAIT).token;
  const auto answer = [&](const char* name, const cine_value& value) {
    return cine_player_answer_value(game.get(), token, name, &value);
  };
  CHECK(answer("hero", number_value(1)) == CINE_ERROR_ARGUMENT);
  CHECK(answer("heroine", text_value("Ann")) == CINE_ERROR_NOT_FOUND);
  CHECK(answer("hero", text_value("Ann")) == CINE_OK);
  CHECK(answer("gold", number_value(500)) == CINE_OK);
  CHECK(game->answer(token, "met", 2) == CINE_OK);
  auto hero = sized<cine_value>();
  CHECK(cine_player_variable(game.get(), "hero", &hero) == CINE_OK);
  CHECK(Log{spelled(hero), game.store.value("hero")} == Log{"'Ann'", "'Ann'"});
  game->finish(token);
  CHECK(game.take() == Log{"0 done", "0 line Ann 99 true"});
  CHECK(answer("gold", number_value(1)) == CINE_ERROR_NOT_FOUND);
}

TEST_CASE("each kind of pick goes through its open ways in its own order") {
  const auto [how, without_b, with_b] = GENERATE(table<std::string, std::string, std::string>(
      {{"First", "AAA", "AAAA"}, {"Sequence", "ACC", "CCCC"}, {"Cycle", "ACA", "BCAB"}}));
  StoryFixture game(pack_picking(how));
  CHECK(lines_of_plays(game, 3) == without_b);
  game.store.set("gold", number_value(0));
  CHECK(lines_of_plays(game, 2) == "ZZ");
  game.store.set("gold", number_value(5));
  game.store.set("met", bool_value(true));
  CHECK(lines_of_plays(game, 4) == with_b);
}

TEST_CASE("a random pick follows the seed, and repeats only its one open way") {
  StoryFixture game(pack_picking("Random"));
  const auto plays_with = [&](std::uint64_t seed) {
    cine_store_reset(game.store.get(), seed);
    game.store.set("met", bool_value(true));
    return lines_of_plays(game, 30);
  };
  const std::string letters = plays_with(1);
  CHECK(std::ranges::adjacent_find(letters) == letters.end());
  CHECK(std::set(letters.begin(), letters.end()) == std::set{'A', 'B', 'C'});
  CHECK(plays_with(1) == letters);
  CHECK(plays_with(2) != letters);
  game.store.set("met", bool_value(false));
  game.store.set("gold", number_value(1));
  CHECK(lines_of_plays(game, 3) == "AAA");
}

TEST_CASE("a closed option can be read, but not chosen") {
  StoryFixture game(pack_of(dialogue_source(R"(
    - Choice: {id: first, prompt: "{hero}?", options: [
        {text: "Pay {gold + 1}", if: gold > 50, tags: [dear, rude], next: last},
        {text: "[i]{hero}[/i]", once: Game, next: first},
        {text: Bye, next: last}]}
    - End: {id: last})")));
  game.start();
  CHECK(describe_story(game.get()) ==
        "main text -1 'Zoë?' tags 0 insert 0+4"
        " closed text 0 'Pay 21' tags 2 insert 4+2"
        " open text 1 'Zoë' tags 0 span 0+4 insert 0+4"
        " open text 2 'Bye' tags 0");
  auto info = sized<cine_text_info>();
  REQUIRE(cine_player_text(game.get(), 0, &info) == CINE_OK);
  CHECK(spelled(values_of(game.asset(), info.tags).at(1)) == "'rude'");
  for (const cine_text_id none : {3, -2, -3, INT32_MAX})
    CHECK(cine_player_text(game.get(), none, &info) == CINE_ERROR_NOT_FOUND);
  CHECK(game->choose(0) == CINE_ERROR_NOT_FOUND);
  CHECK(game->choose(1) == CINE_OK);
  CHECK(game.take() == Log{"0 chose Zoë", "0 choice"});
  CHECK(game->choose(1) == CINE_ERROR_NOT_FOUND);
}

TEST_CASE("spans count a value as one character, and give its bytes as shown") {
  StoryFixture game(pack_of(saying("é[wave size=2 tone=low]{hero}<b>!</b>[/wave][bell/]x")));
  CHECK(game.start() == Log{"0 start", "0 line éZoë<b>!</b>x"});
  auto span = sized<cine_span>();
  REQUIRE(cine_player_span(game.get(), CINE_TEXT_MAIN, 0, &span) == CINE_OK);
  CHECK(std::string(span.name) == "wave");
  CHECK(std::vector{span.start, span.length, span.start_byte, span.size_bytes} ==
        std::vector{1U, 2U, 2U, 12U});
  const std::vector<cine_value> properties = values_of(game.asset(), span.properties);
  REQUIRE(properties.size() == 2);
  CHECK(Log{properties[0].name, spelled(properties[0]), spelled(properties[1])} ==
        Log{"size", "2", "'low'"});
  REQUIRE(cine_player_span(game.get(), CINE_TEXT_MAIN, 1, &span) == CINE_OK);
  CHECK(std::vector{span.start, span.length, span.start_byte, span.size_bytes} ==
        std::vector{3U, 0U, 14U, 0U});
  CHECK(cine_player_span(game.get(), CINE_TEXT_MAIN, 2, &span) == CINE_ERROR_NOT_FOUND);

  Log inserts;
  auto insert = sized<cine_insert>();
  for (uint32_t index = 0;
       cine_player_insert(game.get(), CINE_TEXT_MAIN, index, &insert) == CINE_OK; ++index)
    inserts.push_back(fmt::format("{} {}+{}", insert.is_engine_tag ? "tag" : "value",
                                  insert.start_byte, insert.size_bytes));
  CHECK(inserts == Log{"value 2+4", "tag 6+3", "tag 10+4"});

  Log typed;
  for (int character = 0; character < 4; ++character) {
    game.run(0.1);
    typed.push_back(game.shown());
  }
  CHECK(typed == Log{"é", "éZoë<b>", "éZoë<b>!</b>", "éZoë<b>!</b>x"});
  CHECK(game.times(CINE_EVENT_LINE_COMPLETE) == std::vector{0.4});
}

TEST_CASE("a line keeps the values that it began with") {
  StoryFixture game(pack_of(dialogue_source(R"(
    - Line: {id: first, text: "{gold}!", events: [{at_char: 0, action: {Add: {key: gold, by: 1}}}], next: last}
    - End: {id: last})")));
  game.start(1);
  CHECK(Log{game.shown(), game.store.value("gold")} == Log{"20!", "21"});
}

TEST_CASE("plurals and ordinals follow the rules of English") {
  StoryFixture game(baked_story(
      "variables: {n: {start: 0.0, owner: game}}",
      {{"main",
        saying(
            R"([plural value={n} one="% oar" other="% oars"/], [ordinal value={n} one="%st" two="%nd" few="%rd" other="%th"/])")}}));
  for (const auto& [number, shown] : std::map<double, std::string>{{-1, "-1 oar, -1st"},
                                                                   {0, "0 oars, 0th"},
                                                                   {1, "1 oar, 1st"},
                                                                   {1.5, "1.5 oars, 1.5th"},
                                                                   {3, "3 oars, 3rd"},
                                                                   {11, "11 oars, 11th"},
                                                                   {22, "22 oars, 22nd"},
                                                                   {113, "113 oars, 113th"}}) {
    game.store.set("n", number_value(number));
    CHECK(game.lines() == Log{shown});
  }
}

TEST_CASE("a host that knows only the first release plays new content") {
  const std::string bytes = baked_story(
      kDialogueProject,
      {{"main", acting("{Flag: {key: met, value: true}}, {Play: {asset: shop}}", "{gold} {met}")},
       {"shop",
        acting("{Add: {key: gold, by: -3}}", "{price('', 0, met)} {has_item('')} {nickname()}.")}});
  PlayerFixture game(bytes);
  game.respond = [&](const cine_event& event) {
    if (event.kind == CINE_EVENT_LINE_COMPLETE) game->press();
  };
  for (int play = 0; play < 2; ++play) {
    game->reset();
    game.take();
    Log known = game.start(9);
    std::erase_if(known, [](const std::string& event) {
      return contains(event, "ask") || contains(event, "call") || contains(event, "return");
    });
    CHECK(known == Log{"0 start", "0 met=1", "0 gold=17", "0 line 0 false .", "0.6 complete",
                       "0.6 line 17 true", "0.9 complete", "0.9 end"});
    CHECK(cine_player_flag(game.get(), "gold") == 17);
  }
}

TEST_CASE("a pack requires only the features that it uses") {
  const auto features_of = [](const StorySources& sources) {
    const std::string bytes = baked_story(kDialogueProject, sources);
    return wire::PackView(reinterpret_cast<const std::byte*>(bytes.data()))
        .header()
        .required_features;
  };
  const std::string released = dialogue_source(R"(
    - Do: {id: first, actions: [{Add: {key: score, by: 1}}, {Flag: {key: rich, value: true}}], next: ask}
    - Choice: {id: ask, options: [{text: "[b]Go[/b]", tags: [bold], if: rich and score > 0, once: true, next: last}, {text: Stay, next: last}]}
    - End: {id: last})");
  CHECK(features_of({{"main", released}}) == 0);
  CHECK(features_of({{"main", saying("{gold}")}}) == wire::kExpressionsFeature);
  CHECK(features_of({{"main", acting("{Play: {asset: shop}}")}, {"shop", released}}) ==
        wire::kCallsFeature);
}

}  // namespace cine::test
