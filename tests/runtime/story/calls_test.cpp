#include "runtime/player/player.hpp"
#include "tests/runtime/story/story_fixture.hpp"
#include "tests/support/content.hpp"

// Assets that play others.

namespace cine::test {
namespace {

constexpr std::string_view kCallsProject =
    "variables: {gold: 20, met: {start: false, owner: game}}";

std::string calling_sheet(std::string_view cues) {
  return baked_story(kCallsProject,
                     {{"main", acting("{Pause: {secs: 1}}, {Play: {asset: sheet}}", "Hi")},
                      {"sheet", sheet_source(2, cues)}});
}

/// The callee adds to `gold` and waits a second, in a node with this id.
std::string calling_shop(std::string_view callers_line, std::string_view node) {
  const std::string shop = acting("{Add: {key: gold, by: 1}}, {Pause: {secs: 1}}");
  const std::string renamed = replaced(replaced(shop, "id: first", fmt::format("id: {}", node)),
                                       "start: first", fmt::format("start: {}", node));
  return baked_story(
      kCallsProject,
      {{"main", acting("{Add: {key: gold, by: 10}}, {Play: {asset: shop}}", callers_line)},
       {"shop", renamed}});
}

}  // namespace

TEST_CASE("a callee plays on its caller's clock, and leaves its music and fade behind") {
  StoryFixture game(calling_sheet(R"(
    - {at: 0.5, do: music, name: chase}
    - {at: 1, do: fade, to: 1, over: 2})"));
  CHECK(game.start(1) == Log{"0 start", "0 pause", "1 call sheet start"});
  const cine_asset* sheet = cine_asset_callee(game.asset(), 0);
  CHECK(cine_player_current_asset(game.get()) == sheet);
  CHECK(cine_player_due(game.get()) == secs(1.5));
  CHECK(game.run(2) == Log{"1.5 music chase", "2 fade", "3 return", "3 line Hi"});
  CHECK(game.last(CINE_EVENT_FADE).asset == sheet);
  CHECK(cine_player_current_asset(game.get()) == game.asset());
  CHECK(game->frame().fade == 0.5);
  CHECK(game.run(1) == Log{"3.2 complete"});
  CHECK(game->frame().fade == 1);
  CHECK(std::string(game->frame().music) == "chase");
}

TEST_CASE("a callee's cast can be bound when it begins") {
  StoryFixture game(calling_sheet("[{at: 0, do: walk, who: bo, to: well, gear: null, limit: 1}]"));
  game.respond = [&](const cine_event& event) {
    if (event.kind == CINE_EVENT_CALL) CHECK(game->bind("bo", 77) == CINE_OK);
  };
  game.start(1);
  const cine_event walk = game.last(CINE_EVENT_WALK);
  CHECK(walk.who.entity == 77);
  CHECK(game.orders(walk.who.index).token == walk.token);
  cine_player_finish_at(game.get(), walk.token, secs(1.25));
  CHECK(game.run(0.5) == Log{"1.25 done"});

  game->reset();
  CHECK(game.take() == Log{"0 reset"});
  CHECK(cine_player_current_asset(game.get()) == game.asset());
  game.start(1);
  CHECK(game.last(CINE_EVENT_WALK).token != walk.token);
}

TEST_CASE("a caller's await is answered without disturbing its callee") {
  StoryFixture game(baked_story(kCallsProject, {{"main", dialogue_source(R"(
    - Line: {id: first, text: A, next: then,
             events: [{at_char: 0, action: {Await: {name: door, limit: 9, sets: [met]}}}],
             timeline: [{at: 0, action: {Play: {asset: shop}}}]}
    - Line: {id: then, text: "{met}", next: last}
    - End: {id: last})")},
                                                {"shop", acting("{Pause: {secs: 2}}", "{met}")}}));
  game.respond = [&](const cine_event& event) {
    if (event.kind == CINE_EVENT_LINE_COMPLETE) game->press();
  };
  game.start(1);
  const cine_token token = game.last(CINE_EVENT_AWAIT).token;
  CHECK(game->answer(token, "met", 1) == CINE_OK);
  CHECK(cine_player_finish_at(game.get(), token, game->time()) == CINE_OK);
  CHECK(game.run(1.25) == Log{"2 line false", "2.1 complete", "2.1 return", "2.1 done",
                              "2.2 complete", "2.2 line true"});
}

TEST_CASE("a seek stops before, inside or after a call") {
  const std::string bytes = baked_story(
      "", {{"main", dialogue_source("[{End: {id: first, timeline: [{at: 1, action: {Play: {asset: "
                                    "sheet}}}, {at: 2, action: {Event: {name: ping}}}]}}]")},
           {"sheet", sheet_source(2, "[{at: 0.5, do: fade, to: 1, over: 1}]")}});
  const double goal = GENERATE(0.5, 1.0, 2.0, 3.0, 3.5);
  CAPTURE(goal);
  StoryFixture watched(bytes);
  watched.start(goal);
  StoryFixture sought(bytes);
  REQUIRE(sought->seek(secs(goal)) == CINE_OK);
  sought.take();
  CHECK(describe_output(sought.get()) == describe_output(watched.get()));
  CHECK(sought.run(0.75) == watched.run(0.75));
  StoryFixture moved(bytes);
  CHECK(moved.load(sought).exact);
  CHECK(moved.run(9) == watched.run(9));
}

TEST_CASE("calls nest to the stated depth, and share their variables") {
  StorySources sources;
  for (int depth = 0; depth < CINE_MAX_CALL_DEPTH; ++depth)
    sources[fmt::format("d{}", depth)] =
        acting(fmt::format("{{Play: {{asset: d{}}}}}", depth + 1), depth == 0 ? "{gold}" : "");
  sources[fmt::format("d{}", CINE_MAX_CALL_DEPTH)] = acting("{Add: {key: gold, by: 1}}", "Deep");
  const std::string bytes = baked_story(kCallsProject, sources);
  StoryFixture game(bytes);
  CHECK(game.lines() == Log{"Deep", "21"});
  CHECK(cine_asset_callee(game.asset(), CINE_MAX_CALL_DEPTH - 1) != nullptr);
  CHECK(cine_asset_callee(game.asset(), CINE_MAX_CALL_DEPTH) == nullptr);

  game->reset();
  game.start(1);
  StoryFixture moved(bytes);
  CHECK(moved.load(game).exact);
  moved->press();
  CHECK(moved.take().back() == "1 line 22");
}

TEST_CASE("a player's memory holds all of its callee") {
  const std::string bytes = baked_story(
      kCallsProject, {{"d0", acting("{Play: {asset: d1}}", "")},
                      {"d1", acting("{Add: {key: gold, by: 1}}",
                                    std::string(GENERATE(range(1U, 9U)), 'a') + "{gold}")}});
  StoryFixture game(bytes);
  game.start(0.01);
  play::Player& caller = play::unwrap(game->get());
  REQUIRE(caller.callee != nullptr);
  CHECK(&caller.callee->memory().back() <= &caller.memory().back());
}

TEST_CASE("a save inside a callee survives an edit, and counts nothing twice") {
  StoryFixture old(calling_shop("{gold}", "first"));
  old.start(0.5);
  const bool edits_caller = GENERATE(true, false);
  StoryFixture edited(edits_caller ? calling_shop("{gold}!", "first")
                                   : calling_shop("{gold}", "renamed"));
  CHECK_FALSE(edited.load(old).exact);
  edited.run(1);
  CHECK(edited.last(CINE_EVENT_LINE).as.line.text == std::string(edits_caller ? "31!" : "31"));
  CHECK(edited.store.value("gold") == "31");
}

TEST_CASE("a snapshot is exact in any pack that has the asset") {
  const StorySources alone{{"main", acting("{Pause: {secs: 1}}", "{gold}")}};
  StorySources together = alone;
  together["earlier"] = saying("{gold}");
  StoryFixture game(baked_story(kCallsProject, alone));
  game.start(0.5);
  const std::string bytes = baked_story(kCallsProject, together);
  auto restored = sized<cine_restored>();
  REQUIRE(Player(Pack(bytes.data(), bytes.size()).find("main")).restore(game->save(), &restored) ==
          CINE_OK);
  CHECK(restored.exact);
}

TEST_CASE("each entry has bounds of its own, which count what it plays") {
  const std::string shop = dialogue_source(R"(
    - Line: {id: first, text: Welcome, next: closing}
    - Line: {id: closing, text: Bye, next: last}
    - End: {id: last})",
                                           "entries: {late: closing}");
  const std::string bytes = baked_story(
      "", {{"main", acting("{Play: {asset: shop, entry: late}}", "So")}, {"shop", shop}});
  const auto entry_of = [pack = Pack(bytes.data(), bytes.size())](const char* id, uint32_t index) {
    auto entry = sized<cine_entry_info>();
    if (cine_asset_describe_entry(pack.find(id), index, &entry) != CINE_OK)
      return std::string("none");
    return fmt::format("{} {} {} {}", entry.name, cine_to_seconds(entry.shortest),
                       cine_to_seconds(entry.longest), entry.exact);
  };
  CHECK(entry_of("shop", 0) == "start 1 1 true");
  CHECK(entry_of("shop", 1) == "late 0.3 0.3 true");
  CHECK(entry_of("shop", 2) == "none");
  CHECK(entry_of("main", 0) == "start 0.5 0.5 true");
  CHECK(StoryFixture(bytes).lines() == Log{"Bye", "So"});
}

TEST_CASE("an asset lists what it and its callees need, each once and in order") {
  StoryFixture game(
      baked_story("", {{"main", acting("{Sound: {cue: thud}}, {Music: {name: ''}}, {Vfx: {effect: "
                                       "dust}}, {Play: {asset: sheet}}")},
                       {"other", acting("{Sound: {cue: unheard}}")},
                       {"sheet", sheet_source(2, R"(
        - {at: 0, do: sound, cue: thud}
        - {at: 0, do: sound, cue: bell}
        - {at: 0, do: music, name: chase}
        - {at: 0, do: say, who: ada, text: Hm, for: 1, voice: grunt}
        - {at: 0, do: walk, who: bo, to: well, gear: jog, limit: 1})",
                                              "go: harbour")}}));
  uint32_t count = 0;
  REQUIRE(cine_asset_needs(game.asset(), nullptr, 0, &count) == CINE_ERROR_MEMORY);
  std::vector<cine_need> needs(count);
  CHECK(cine_asset_needs(game.asset(), needs.data(), 3, &count) == CINE_ERROR_MEMORY);
  REQUIRE(cine_asset_needs(game.asset(), needs.data(), count, &count) == CINE_OK);
  std::vector<std::pair<cine_need_kind, std::string>> listed;
  for (const cine_need& need : std::span(needs).first(count))
    listed.emplace_back(need.kind, need.name);
  CHECK(listed == decltype(listed){{CINE_NEED_CLIP, "jog"},
                                   {CINE_NEED_SOUND, "ada.blip"},
                                   {CINE_NEED_SOUND, "bell"},
                                   {CINE_NEED_SOUND, "thud"},
                                   {CINE_NEED_MUSIC, "chase"},
                                   {CINE_NEED_RECORDING, "grunt"},
                                   {CINE_NEED_EFFECT, "dust"},
                                   {CINE_NEED_PORTRAIT, "ada.png"},
                                   {CINE_NEED_SCENE, "harbour"}});
}

}  // namespace cine::test
