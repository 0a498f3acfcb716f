#include <array>
#include <cmath>

#include "tests/runtime/story/story_fixture.hpp"
#include "tests/support/content.hpp"

namespace cine::test {
namespace {

constexpr std::string_view kStoreVariables = R"(
variables:
  met: false
  gold: {start: 20, min: 0, max: 99}
  pace: {start: 0.05, min: 0, max: 0.1}
  mood: {start: calm, one_of: [calm, wary]}
  hero: {start: Stranger, owner: game}
)";

std::string pack_showing(std::string_view text, std::string_view project = kStoreVariables) {
  return baked_story(project, {{"main", saying(text)}});
}

std::string pack_of_every_type() {
  return pack_showing("{met} {gold} {pace} {mood} {hero}");
}

void change_every_value(const StoreFixture& store) {
  REQUIRE(store.set("met", bool_value(true)) == CINE_OK);
  REQUIRE(store.set("gold", number_value(60)) == CINE_OK);
  REQUIRE(store.set("pace", number_value(5)) == CINE_OK);
  REQUIRE(store.set("mood", text_value("wary")) == CINE_OK);
  REQUIRE(store.set("hero", text_value("Zoë")) == CINE_OK);
}

cine_status restore_status(const StoreFixture& store, const Snapshot& snapshot) {
  return cine_store_restore(store.get(), snapshot.data(), snapshot.size(), nullptr, 0, nullptr);
}

/// A pick of three lines, and then a choice between the given options.
std::string pack_with_marks(std::string_view options) {
  return baked_story("", {{"main", dialogue_source(fmt::format(R"(
    - Pick: {{id: first, how: Cycle, of: [a, b, c]}}
    - Line: {{id: a, text: A, next: ask}}
    - Line: {{id: b, text: B, next: ask}}
    - Line: {{id: c, text: C, next: ask}}
    - Choice: {{id: ask, options: [{}, {{text: Bye, next: last}}]}}
    - Line: {{id: gift, text: Gift, next: last}}
    - Line: {{id: news, text: News, next: last}}
    - End: {{id: last}})",
                                                               options))}});
}

}  // namespace

TEST_CASE("a store describes its variables") {
  const StoreFixture store({pack_of_every_type()});
  std::map<std::string, cine_variable_info> found;
  auto info = sized<cine_variable_info>();
  for (uint32_t index = 0; cine_store_variable(store.get(), index, &info) == CINE_OK; ++index)
    found[info.name] = info;
  REQUIRE(found.size() == 5);
  CHECK(found["met"].type == CINE_TYPE_BOOL);
  CHECK(found["gold"].type == CINE_TYPE_INT);
  CHECK(std::pair(found["gold"].min, found["gold"].max) == std::pair(0.0, 99.0));
  CHECK(found["pace"].type == CINE_TYPE_NUMBER);
  CHECK(std::string(found["mood"].members) == "calm\nwary\n");
  CHECK(found["mood"].owner == CINE_OWNER_STORY);
  CHECK(found["hero"].owner == CINE_OWNER_GAME);
  CHECK(found["hero"].members == nullptr);
}

TEST_CASE("a store takes only the values that a variable can hold") {
  const StoreFixture store({pack_of_every_type()});
  const Snapshot before = store.save();
  CHECK(store.set("gol", number_value(1)) == CINE_ERROR_NOT_FOUND);
  for (const auto& [name, value] :
       std::vector<std::pair<const char*, cine_value>>{{"gold", number_value(1.5)},
                                                       {"gold", bool_value(true)},
                                                       {"gold", text_value("1")},
                                                       {"pace", number_value(NAN)},
                                                       {"pace", number_value(INFINITY)},
                                                       {"met", number_value(1)},
                                                       {"mood", text_value("cal")},
                                                       {"mood", text_value("calm\nwary")},
                                                       {"mood", text_value("")},
                                                       {"hero", text_value("\xC3")},
                                                       {"hero", text_value(nullptr)},
                                                       {"met", cine_value{}}}) {
    CAPTURE(name, value.number);
    CHECK(store.set(name, value) == CINE_ERROR_ARGUMENT);
  }
  CHECK(store.save() == before);

  CHECK(store.set("gold", number_value(1e300)) == CINE_OK);
  CHECK(store.value("gold") == "99");
  auto hero = sized<cine_value>();
  REQUIRE(cine_store_get(store.get(), "hero", &hero) == CINE_OK);
  CHECK(store.set("hero", text_value(hero.text + 2)) == CINE_OK);
  CHECK(store.value("hero") == "'ranger'");
  CHECK(cine_store_reset(store.get(), 0) == CINE_OK);
  CHECK(store.save() == before);
}

TEST_CASE("a save survives added, removed and reordered variables") {
  const StoreFixture old({pack_of_every_type()});
  cine_store_reset(old.get(), 0xFEDCBA9876543210);
  change_every_value(old);
  const std::string project = replaced(std::string(kStoreVariables), "met: false", "oars: 2");
  StoryFixture game(pack_showing("{hero} {oars} {mood} {pace} {gold}", project));
  game.store.set("oars", number_value(7));
  CHECK(game.store.restore(old.save()) == Log{"met"});
  CHECK(game.lines() == Log{"Zoë 2 wary 0.1 60"});
  CHECK(cine_store_seed(game.store.get()) == 0xFEDCBA9876543210);
}

TEST_CASE("a saved value that no longer fits starts afresh, and is reported") {
  const StoreFixture old({pack_of_every_type()});
  change_every_value(old);
  const Snapshot saved = old.save();
  StoryFixture game(pack_showing("{met} {gold} {pace} {mood} {hero}", R"(
variables: {met: 3, gold: {start: 1, max: 59}, pace: 4, mood: {start: glad, one_of: [glad, calm]}, hero: false})"));
  CHECK(game.store.restore(saved) == Log{"gold", "hero", "met", "mood", "pace"});
  CHECK(game.lines() == Log{"3 1 4 glad false"});

  std::array<const char*, 3> names{};
  uint32_t count = 0;
  CHECK(cine_store_restore(game.store.get(), saved.data(), saved.size(), names.data(), 2, &count) ==
        CINE_OK);
  CHECK(count == 5);
  CHECK(names[1] != nullptr);
  CHECK(names[2] == nullptr);
}

TEST_CASE("a saved value carries over to a wider type") {
  const StoreFixture old({pack_showing("{gold} {mood}")});
  StoryFixture game(pack_showing("{gold} {mood}", "variables: {gold: 0.5, mood: none}"));
  CHECK(game.store.restore(old.save()).empty());
  CHECK(game.lines() == Log{"20 calm"});
}

TEST_CASE("once marks and the places of picks survive an edit") {
  constexpr std::string_view kGift = "{text: Gift, next: gift, once: Game}";
  constexpr std::string_view kNews = "{text: News, next: news, once: Game}";
  StoryFixture old(pack_with_marks(kGift));
  CHECK(old.lines() == Log{"A", "Gift"});

  StoryFixture longer(pack_with_marks(fmt::format("{}, {}", kNews, kGift)));
  CHECK(longer.store.restore(old.store.save()).empty());
  CHECK(longer.lines() == Log{"B", "News"});
  CHECK(longer.lines() == Log{"C"});

  const Log dropped = old.store.restore(longer.store.save());
  REQUIRE(dropped.size() == 1);
  CHECK(dropped[0].starts_with("main#"));
  CHECK(old.lines() == Log{"A"});
}

TEST_CASE("a store stays inside its memory, at any size and alignment") {
  const std::string bytes = pack_of_every_type();
  const Pack pack(bytes.data(), bytes.size());
  const std::size_t needed = cine_store_size(pack.get());
  int full_stores = 0;
  for (std::size_t size = 0; size < needed + 8; ++size) {
    CAPTURE(size);
    const std::size_t offset = 1 + size % 8;
    std::string memory(offset + size + 8, '?');
    cine_store* store = nullptr;
    cine_status status = cine_store_create(&memory[offset], size, &store);
    if (status == CINE_OK) status = cine_store_add(store, pack.get());
    REQUIRE((status == CINE_OK || (status == CINE_ERROR_MEMORY && size < needed)));
    REQUIRE(memory.substr(0, offset) + memory.substr(offset + size) ==
            std::string(offset + 8, '?'));
    if (store == nullptr || status == CINE_OK) continue;
    Player player(pack.at(0));
    REQUIRE(cine_player_use_store(player.get(), store) == CINE_ERROR_MEMORY);
    ++full_stores;
  }
  CHECK(full_stores > 0);
}

TEST_CASE("packs share a variable, unless they give it different types") {
  const std::string first = pack_showing("{gold}");
  const std::string second = pack_showing("{gold} {oars}", "variables: {gold: 1, oars: 2}");
  const std::string third = pack_showing("{gold}", "variables: {gold: lots}");
  const StoreFixture store({first, second});
  CHECK(Log{store.value("gold"), store.value("oars")} == Log{"20", "2"});
  store.set("gold", number_value(3));
  CHECK(cine_store_add(store.get(), Pack(first.data(), first.size()).get()) == CINE_OK);
  CHECK(cine_store_add(store.get(), Pack(third.data(), third.size()).get()) == CINE_ERROR_CONFLICT);
  CHECK(cine_player_use_store(PlayerFixture(third).get(), store.get()) == CINE_ERROR_CONFLICT);
  CHECK(store.value("gold") == "3");
}

TEST_CASE("a damaged save leaves the store unchanged", "[property]") {
  StoryFixture game(pack_of_every_type());
  const StoreFixture& store = game.store;
  const Snapshot whole = store.save();
  change_every_value(store);
  const Snapshot before = store.save();
  CHECK(restore_status(store, game->save()) == CINE_ERROR_FORMAT);
  CHECK(game->restore(whole) == CINE_ERROR_FORMAT);
  for (std::size_t at = 1; at < whole.size(); ++at) {
    CAPTURE(at);
    Snapshot altered = whole;
    ++altered[at];
    REQUIRE(restore_status(store, altered) != CINE_OK);
    altered.resize(at);
    REQUIRE(restore_status(store, altered) != CINE_OK);
    reseal_snapshot(altered);
    REQUIRE(restore_status(store, altered) != CINE_OK);
  }
  CHECK(store.save() == before);
}

TEST_CASE("an altered save with a right checksum is refused, or gives values that fit",
          "[property]") {
  const StoreFixture store({pack_of_every_type()});
  const Snapshot whole = store.save();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    for (const int byte : {0x00, 0x03, 0x7F, 0xFF}) {
      CAPTURE(at, byte);
      Snapshot altered = whole;
      altered[at] = static_cast<unsigned char>(byte);
      reseal_snapshot(altered);
      const Snapshot before = store.save();
      if (restore_status(store, altered) != CINE_OK) REQUIRE(store.save() == before);
      REQUIRE(store.restore(store.save()).empty());
      REQUIRE(store.value("mood") == "'calm'");
    }
  }
}

TEST_CASE("a play copies the store when it starts, and writes back at once") {
  StoryFixture game(baked_story(
      kStoreVariables,
      {{"main", acting("{Add: {key: gold, by: 1}}, {Pause: {secs: 1}}", "{gold} {hero}")}}));
  game.store.set("hero", text_value("Early"));
  game.start();
  CHECK(game.store.value("gold") == "21");
  game.store.set("hero", text_value("Late"));
  CHECK(game.run(1) == Log{"1 line 21 Early"});
  CHECK(game.lines() == Log{"22 Late"});
  cine_player_use_store(game.get(), nullptr);
  CHECK(game.lines() == Log{"21 Stranger"});
  CHECK(game.store.value("gold") == "22");
}

TEST_CASE("a node that starts over after an edit does not count twice") {
  const auto pack_with = [](std::string_view text) {
    return baked_story(kStoreVariables,
                       {{"main", acting("{Add: {key: gold, by: 5}}, {Pause: {secs: 1}}", text)}});
  };
  StoryFixture old(pack_with("{gold}"));
  old.start(0.5);
  StoryFixture edited(pack_with("Now {gold}"));
  CHECK_FALSE(edited.load(old).exact);
  CHECK(edited.store.value("gold") == "20");
  CHECK(edited.run(1) == Log{"0.5 gold=25", "0.5 pause", "1.5 line Now 25"});
}

TEST_CASE("a null store is refused by every call") {
  auto value = number_value(1);
  auto info = sized<cine_variable_info>();
  std::size_t size = 0;
  cine_store* store = nullptr;
  for (const cine_status status :
       {cine_store_create(nullptr, 999, &store), cine_store_create(&size, sizeof size, nullptr),
        cine_store_add(nullptr, nullptr), cine_store_reset(nullptr, 0),
        cine_store_get(nullptr, "gold", &value), cine_store_set(nullptr, "gold", &value),
        cine_store_variable(nullptr, 0, &info), cine_store_save(nullptr, nullptr, 0, &size),
        cine_store_restore(nullptr, "", 0, nullptr, 0, nullptr)})
    CHECK(status == CINE_ERROR_ARGUMENT);
  CHECK(cine_store_size(nullptr) == 0);
  CHECK(cine_store_seed(nullptr) == 0);
}

}  // namespace cine::test
