#include "runtime/format/views.hpp"
#include "tests/runtime/generated.hpp"
#include "tests/translation/game.hpp"

// Playing, saving and restoring in several languages.

namespace cine::test {
namespace {

void write_two_lines(const TranslatedGame& game) {
  game.write("talk.ron", dialogue_with({R"(Line(id: 0, text: "aaaa bbbb", next: 1, events: [
                                              Embedded(at_char: 0, action: Sound(cue: "a")),
                                              Embedded(at_char: 5, action: Sound(cue: "b"))]))",
                                        R"(Line(id: 1, text: "Two", next: 99))"}));
  game.translate({{"talk.0", "[cue=2/]xx [cue=1/]yy"}, {"talk.1", "Zwei"}});
}

/// Writes five lines with events, and a German that marks some of them anywhere. Returns the names
/// of all the sounds and additions, in alphabetical order.
Names write_random_game(const TranslatedGame& game, Random& random) {
  const auto word = [&] { return random.fill("<a|bb|é|日本|ccc,|[b]d[/b]|[pause=200/]e>< | |>"); };
  Names nodes;
  Names events;
  Translations german;
  for (int line = 0; line < 5; ++line) {
    std::string list;
    std::string text = word();
    for (unsigned index = 0, count = random.below(5); index < count; ++index) {
      const std::string name = fmt::format("e{}_{}", line, index);
      const bool is_sound = !random.one_in(3);
      events.push_back(name);
      list += fmt::format("Embedded(at_char: {}, action: {}), ", random.below(7),
                          is_sound ? fmt::format(R"(Vfx(effect: "{}"))", name)
                                   : fmt::format(R"(Add(key: "{}", by: 1))", name));
      if (is_sound && random.one_in(2))
        text = fmt::format(fmt::runtime(random.one_in(2) ? "{0}[cue={1}/]{2}" : "{2}[cue={1}/]{0}"),
                           text, index + 1, word());
    }
    if (random.one_in(3)) list += R"(Embedded(at_char: 3, action: Await(name: "w", limit: 0.3)))";
    nodes.push_back(fmt::format(R"(Line(id: {}, text: "abc def", next: {}, events: [{}]))", line,
                                line == 4 ? 99 : line + 1, list));
    if (!random.one_in(6)) german[fmt::format("talk.{}", line)] = text + "zz";
  }
  game.write("talk.ron", dialogue_with(nodes));
  game.translate(german);
  return events;
}

/// Takes events, advances lines, and notes the names of effects and additions.
class Listener {
 public:
  void take_one(PlayerFixture& fixture, cine_time frame) {
    if (!fixture.take_one()) fixture->advance(frame);
    for (const cine_event& event : std::exchange(fixture.events, {})) {
      log.push_back(brief(event));
      if (event.kind == CINE_EVENT_ADD) names.emplace_back(event.as.flag.name);
      if (event.kind == CINE_EVENT_VFX) names.emplace_back(event.as.named.name);
      if (event.kind == CINE_EVENT_LINE_COMPLETE) fixture->press();
      if (event.kind == CINE_EVENT_END) end = event.time;
    }
    std::ranges::sort(names);
  }

  Log log;
  Names names;
  std::optional<cine_time> end;
};

Listener listen_in_german(const std::string& pack, cine_time frame) {
  PlayerFixture fixture(pack);
  REQUIRE(fixture->set_language("de") == CINE_OK);
  fixture->start();
  Listener listener;
  while (!listener.end) listener.take_one(fixture, frame);
  return listener;
}

}  // namespace

TEST_CASE("a pack lists its languages, and a player refuses any other") {
  const TranslatedGame game;
  write_two_lines(game);
  PlayerFixture fixture(bake_game());
  CHECK(cine_asset_language(fixture.asset()) == std::string("en"));
  CHECK(cine_asset_language(cine_asset_translation(fixture.asset(), 1)) == std::string("de"));
  CHECK(cine_asset_translation(fixture.asset(), 2) == nullptr);
  CHECK(cine_asset_in_language(fixture.asset(), "fr") == nullptr);
  CHECK(fixture->set_language("fr") != CINE_OK);
  CHECK(fixture->set_language(nullptr) != CINE_OK);
  CHECK(fixture.start().at(1) == "0 line aaaa bbbb");
}

TEST_CASE("a game can ship one language alone") {
  const TranslatedGame game;
  write_two_lines(game);
  const std::string pack = bake_game(Names{"de"});
  CHECK_FALSE(contains(pack, "aaaa"));
  CHECK(PlayerFixture(pack).start().at(1) == "0 line xx yy");
}

TEST_CASE("a line that is showing keeps its words when the language changes") {
  const TranslatedGame game;
  write_two_lines(game);
  PlayerFixture fixture(bake_game());
  fixture.start(0.25);
  REQUIRE(fixture->set_language("DE") == CINE_OK);
  CHECK(fixture.run(1) == Log{"0.5 sound b", "0.9 complete"});
  CHECK(fixture.shown() == "aaaa bbbb");
  fixture->press();
  CHECK(fixture.take() == Log{"1.25 line Zwei"});
}

TEST_CASE(
    "a save in mid-line begins that line again in another language, without its past events") {
  const TranslatedGame game;
  write_two_lines(game);
  PlayerFixture english(bake_game(Names{"en"}));
  english.start(0.25);
  PlayerFixture german(bake_game(Names{"de"}));
  REQUIRE(german->restore(english->save()) == CINE_OK);
  CHECK(german.run(1) == Log{"0.25 line xx yy", "0.25 sound b", "0.75 complete"});

  PlayerFixture both(bake_game());
  REQUIRE(both->restore(english->save()) == CINE_OK);
  CHECK(both.run(1) == Log{"0.5 sound b", "0.9 complete"});
}

TEST_CASE("a translation fires every event once, within its bounds, at any frame rate",
          "[property]") {
  for (unsigned seed = 0; seed < rounds(30); ++seed) {
    const TranslatedGame game;
    Random random(seed);
    const Names events = write_random_game(game, random);
    CAPTURE(seed, read_text("talk.ron"), read_text("de.csv"));
    const std::string pack = bake_game();
    const Listener listener = listen_in_german(pack, secs(1.0 / 30));
    REQUIRE(listener.names == events);
    REQUIRE(cine_to_seconds(listener.end.value_or(0)) == longest_in("de"));
    REQUIRE(listen_in_german(pack, secs(7)).log == listener.log);
    REQUIRE(listen_in_german(bake_game(Names{"de"}), secs(7)).log == listener.log);
  }
}

TEST_CASE("every event fires once, however the language changes and saves cross it", "[property]") {
  for (unsigned seed = 0; seed < rounds(40); ++seed) {
    const TranslatedGame game;
    Random random(seed);
    const Names events = write_random_game(game, random);
    CAPTURE(seed, read_text("talk.ron"), read_text("de.csv"));
    const Names packs{bake_game(), bake_game(Names{"en"}), bake_game(Names{"de"})};
    auto fixture = std::make_unique<PlayerFixture>(packs[0]);
    (*fixture)->start();
    Listener listener;
    for (int step = 0; !listener.end && step < 10'000; ++step) {
      listener.take_one(*fixture, secs(0.13));
      if (random.one_in(5)) (*fixture)->set_language(random.one_in(2) ? "de" : "en");
      if (!random.one_in(9)) continue;
      const Snapshot snapshot = (*fixture)->save();
      fixture = std::make_unique<PlayerFixture>(packs[random.below(3)]);
      (*fixture)->set_language(random.one_in(2) ? "de" : "en");
      REQUIRE((*fixture)->restore(snapshot) == CINE_OK);
    }
    CAPTURE(listener.log);
    REQUIRE(listener.log.back().ends_with(" end"));
    REQUIRE(listener.names == events);
  }
}

TEST_CASE("an altered pack of two languages is refused, or plays safely in both", "[property]") {
  const TranslatedGame game;
  Random random(1);
  write_random_game(game, random);
  const std::string whole = bake_game();
  unsigned refused = 0;
  for (unsigned round = 0; round < rounds(1500); ++round) {
    std::string pack = whole;
    const std::size_t at = 16 + random.below(pack.size() - 16);
    pack[at] = static_cast<char>(pack[at] ^ (1 << random.below(8)));
    reseal_pack(pack);
    if (!Pack(pack.data(), pack.size())) {
      ++refused;
      continue;
    }
    PlayerFixture fixture(pack);
    fixture->start();
    Listener listener;
    for (int step = 0; step < 60; ++step) {
      listener.take_one(fixture, kSecond);
      if (step % 7 == 0) fixture->set_language(step % 2 == 0 ? "de" : "en");
    }
    CAPTURE(round, at);
    REQUIRE(fixture->restore(fixture->save()) == CINE_OK);
  }
  CHECK(refused > 0);
}

}  // namespace cine::test
