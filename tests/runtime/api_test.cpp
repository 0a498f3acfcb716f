#include <cmath>
#include <thread>

#include "compiler/bake/bake.hpp"
#include "tests/runtime/player_fixture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "validate/driver/compilation.hpp"

// The C API as a careless or an unusual host uses it.

namespace cine::test {
namespace {

constexpr std::string_view kShortPiece = R"(
    - {at: 0, do: shot, name: a, pos: [0, 2, 9], look: well, over: 0}
    - {at: 0.5, do: walk, who: ada, to: well, gear: null, limit: 1}
    - {at: 0.5, do: wait, who: ada})";

std::string sample_game_pack() {
  Files files;
  const driver::Compilation compilation(
      files, {.scripts = cli::lua_engine(), .paths = {source_path("samples")}});
  std::vector<const ir::Asset*> assets;
  for (const driver::Unit& unit : compilation.units()) {
    if (unit.asset && unit.can_play) assets.push_back(&*unit.asset);
  }
  return bake::bake(assets);
}

/// The events and pictures of a skip, in a world that answers nothing.
Log skipped_alone(cine_player* player) {
  Log log;
  cine_player_start(player, nullptr);
  cine_player_skip(player);
  auto event = sized<cine_event>();
  while (cine_player_next(player, &event)) {
    if (event.kind != CINE_EVENT_STEP) log.push_back(in_full(event) + describe_output(player));
  }
  return log;
}

}  // namespace

TEST_CASE("a pack finds its assets by id, and tells their cast and marks") {
  const std::string bytes = sample_game_pack();
  const Pack pack(bytes.data(), bytes.size());
  REQUIRE(pack.count() >= 5);
  for (uint32_t index = 0; index < pack.count(); ++index) {
    CHECK(pack.find(describe(pack.at(index)).id) == pack.at(index));
  }
  CHECK(pack.at(pack.count()) == nullptr);
  CHECK(pack.find("cutscenes/board") == nullptr);

  const cine_asset* boarding = pack.find("cutscenes/boarding");
  const cine_asset_info info = describe(boarding);
  CHECK(info.kind == CINE_ASSET_CUES);
  auto member = sized<cine_member_info>();
  REQUIRE(cine_asset_member(boarding, 0, &member) == CINE_OK);
  CHECK(Log{member.id, member.name, member.kind} == Log{"osk", "Osk", "sailor"});
  CHECK(member.start.position == Near{5, 0, 1.5});
  CHECK(cine_asset_member(boarding, info.members, &member) == CINE_ERROR_NOT_FOUND);
  auto mark = sized<cine_mark_info>();
  CHECK(cine_asset_mark(boarding, info.marks - 1, &mark) == CINE_OK);
  CHECK(cine_asset_mark(boarding, info.marks, &mark) == CINE_ERROR_NOT_FOUND);
  CHECK(cine_asset_flag(boarding, 0) == nullptr);
  CHECK(std::string(cine_asset_entry(pack.find("dialogue/ferry"), 1)) == "back_again");
  auto value = sized<cine_value>();
  CHECK(cine_asset_value(boarding, {UINT32_MAX, 9}, 1, &value) == CINE_ERROR_NOT_FOUND);
}

TEST_CASE("a player of a typical cutscene needs under 1.5 KB") {
  const std::string bytes = sample_game_pack();
  const char* id = GENERATE("cutscenes/boarding", "harbour");
  const std::size_t size = cine_player_size(Pack(bytes.data(), bytes.size()).find(id));
  CHECK(size > 0);
  CHECK(size < 1536);
}

TEST_CASE("a null player is refused by every call") {
  auto settings = sized<cine_settings>();
  auto frame = sized<cine_frame>();
  auto option = sized<cine_option>();
  auto orders = sized<cine_orders>();
  std::size_t size = 0;
  const std::vector<cine_status> statuses{cine_player_bind(nullptr, "ada", 1),
                                          cine_player_place_mark(nullptr, "well", {}),
                                          cine_player_settings(nullptr, &settings),
                                          cine_player_configure(nullptr, &settings),
                                          cine_player_start(nullptr, nullptr),
                                          cine_player_start_when_ready(nullptr, nullptr),
                                          cine_player_reset(nullptr),
                                          cine_player_advance(nullptr, 1),
                                          cine_player_finish(nullptr, 1),
                                          cine_player_answer(nullptr, 1, "rich", 1),
                                          cine_player_press(nullptr),
                                          cine_player_option(nullptr, 0, &option),
                                          cine_player_choose(nullptr, 0),
                                          cine_player_skip(nullptr),
                                          cine_player_stop_skipping(nullptr),
                                          cine_player_seek(nullptr, 0),
                                          cine_player_release_camera(nullptr),
                                          cine_player_frame(nullptr, &frame),
                                          cine_player_orders(nullptr, 0, &orders),
                                          cine_player_save(nullptr, nullptr, 0, &size),
                                          cine_player_restore(nullptr, "x", 1, nullptr)};
  CHECK(statuses == std::vector<cine_status>(statuses.size(), CINE_ERROR_ARGUMENT));

  auto event = sized<cine_event>();
  cine_camera camera{};
  cine_transform stance{};
  CHECK_FALSE(cine_player_next(nullptr, &event));
  CHECK_FALSE(cine_player_task(nullptr, 0, &event));
  CHECK_FALSE(cine_player_pose(nullptr, &camera));
  CHECK_FALSE(cine_player_actor(nullptr, 0, &stance));
  CHECK(cine_player_state(nullptr) == CINE_STATE_IDLE);
  CHECK(cine_player_time(nullptr) + cine_player_due(nullptr) == 0);
  CHECK(cine_player_asset(nullptr) == nullptr);
  CHECK(cine_player_shaken(nullptr) == Near{0, 0, 0});
}

TEST_CASE("other nulls and negative times are refused, and change nothing") {
  PlayerFixture fixture(sheet(1, kShortPiece));
  fixture.start();
  fixture->advance(secs(1));
  const Snapshot before = fixture->save();
  cine_player* player = fixture.get();
  const cine_pack* pack = nullptr;
  const std::vector<cine_status> statuses{cine_pack_open(nullptr, 9, &pack),
                                          cine_pack_open("CINE", 4, nullptr),
                                          cine_asset_describe(nullptr, nullptr),
                                          cine_asset_describe(fixture.asset(), nullptr),
                                          cine_asset_member(fixture.asset(), 0, nullptr),
                                          cine_asset_mark(fixture.asset(), 0, nullptr),
                                          cine_player_bind(player, nullptr, 1),
                                          cine_player_place_mark(player, nullptr, {}),
                                          cine_player_place_mark(player, "well", {NAN, 0, 0}),
                                          cine_player_settings(player, nullptr),
                                          cine_player_configure(player, nullptr),
                                          cine_player_advance(player, -1),
                                          cine_player_seek(player, -1),
                                          cine_player_answer(player, 1, nullptr, 1),
                                          cine_player_frame(player, nullptr),
                                          cine_player_orders(player, 0, nullptr),
                                          cine_player_save(player, nullptr, 0, nullptr),
                                          cine_player_restore(player, nullptr, 9, nullptr)};
  CHECK(statuses == std::vector<cine_status>(statuses.size(), CINE_ERROR_ARGUMENT));
  cine_event unsized{};
  CHECK_FALSE(cine_player_next(player, &unsized));
  CHECK_FALSE(cine_player_next(player, nullptr));
  CHECK_FALSE(cine_player_pose(player, nullptr));
  CHECK_FALSE(cine_player_view(player, nullptr, nullptr));
  CHECK_FALSE(cine_player_resolve(player, nullptr, nullptr));
  CHECK(cine_pack_find(nullptr, "piece") == nullptr);
  CHECK_FALSE(Player(nullptr));
  CHECK(fixture->save() == before);
}

TEST_CASE("settings out of range are refused whole") {
  PlayerFixture fixture(sheet(1, "[]"));
  const Snapshot before = fixture->save();
  const std::vector<void (*)(cine_settings&)> mistakes{
      [](cine_settings& settings) { settings.speed = -1; },
      [](cine_settings& settings) { settings.speed = 1001; },
      [](cine_settings& settings) { settings.text_speed = 0; },
      [](cine_settings& settings) { settings.shake_scale = NAN; },
      [](cine_settings& settings) { settings.skip_step = 0; },
      [](cine_settings& settings) { settings.settle = -1; },
      [](cine_settings& settings) { settings.origin.rotation = {}; },
      [](cine_settings& settings) { settings.origin.position.x = INFINITY; }};
  for (const auto mistake : mistakes) CHECK(fixture->configure(mistake) == CINE_ERROR_ARGUMENT);
  CHECK(fixture->save() == before);
}

TEST_CASE("the origin is stood upright once, and other settings leave it exactly as it is") {
  PlayerFixture fixture(sheet(1, "[]"));
  // A quarter turn about the vertical, tipped on to its side.
  fixture->configure([](cine_settings& settings) {
    settings.origin.rotation = {0.5, 0.5, 0.5, 0.5};
  });
  fixture->configure([](cine_settings& settings) {
    CHECK(settings.origin.rotation == NearTurn{0, std::sqrt(0.5), 0, std::sqrt(0.5)});
  });
  for (int degrees = 0; degrees < 360; degrees += 7) {
    fixture->configure(
        [&](cine_settings& settings) { settings.origin.rotation = turned(degrees); });
    const Snapshot before = fixture->save();
    fixture->configure([](cine_settings& settings) { settings.shake_scale = 0; });
    REQUIRE(fixture->save() == before);
  }
}

TEST_CASE("the longest frames cannot overflow the clock") {
  PlayerFixture fixture(sheet(1, kShortPiece));
  fixture->configure([](cine_settings& settings) { settings.speed = 1000; });
  fixture.start();
  for (int count = 0; count < 9; ++count) fixture->advance(CINE_NEVER);
  CHECK(fixture.take().back() == "2 end");
}

TEST_CASE("only as much of a struct is touched as its size says") {
  PlayerFixture fixture(sheet(1, kShortPiece));
  fixture.start(0.25);
  cine_frame frame{};
  frame.size = offsetof(cine_frame, cue_time);
  frame.cue_time = -7;
  REQUIRE(cine_player_frame(fixture.get(), &frame) == CINE_OK);
  CHECK(frame.size == offsetof(cine_frame, cue_time));
  CHECK(frame.time == secs(0.25));
  CHECK(frame.cue_time == -7);

  CHECK(fixture->configure([](cine_settings& settings) {
    settings.size = offsetof(cine_settings, text_speed);
    settings.text_speed = -1;
  }) == CINE_OK);

  struct {
    cine_frame known;
    double added = 5;
  } newer{};
  newer.known.size = sizeof newer;
  CHECK(cine_player_frame(fixture.get(), &newer.known) == CINE_OK);
  CHECK(newer.added == 0);
}

TEST_CASE("a world's function counts only if its size covers the whole of it") {
  const std::string bytes = sheet(1, "[]");
  FakeWorld nobody;
  nobody.cast.clear();
  cine_world world = nobody.world();
  const auto start_in = [&](std::size_t size) {
    world.size = static_cast<uint32_t>(size);
    return Player(Pack(bytes.data(), bytes.size()).at(0), &world).start();
  };
  CHECK(start_in(offsetof(cine_world, flag)) == CINE_ERROR_CAST_MISSING);
  CHECK(start_in(offsetof(cine_world, locate)) == CINE_OK);
  CHECK(start_in(offsetof(cine_world, locate) + 2) == CINE_OK);
  CHECK(start_in(0) == CINE_ERROR_ARGUMENT);
}

TEST_CASE("packs and players work at any alignment, within their memory") {
  const std::string bytes = sheet(1, kShortPiece);
  Player usual(Pack(bytes.data(), bytes.size()).at(0));
  const Log expected = skipped_alone(usual.get());
  for (std::size_t shift = 1; shift <= 8; ++shift) {
    CAPTURE(shift);
    const std::string moved = std::string(shift, ' ') + bytes;
    const cine_asset* asset = Pack(moved.data() + shift, bytes.size()).at(0);
    const std::size_t size = cine_player_size(asset);
    std::string memory(shift + size + 8, '#');
    cine_player* player = nullptr;
    CHECK(cine_player_create(&memory[shift], size - 1, asset, nullptr, &player) ==
          CINE_ERROR_MEMORY);
    REQUIRE(cine_player_create(&memory[shift], size, asset, nullptr, &player) == CINE_OK);
    CHECK(skipped_alone(player) == expected);
    // Nothing of what the memory held before reaches a snapshot.
    Snapshot snapshot(usual.save().size(), '#');
    std::size_t written = 0;
    cine_player_save(player, snapshot.data(), snapshot.size(), &written);
    CHECK(snapshot == usual.save());
    CHECK(memory.substr(0, shift) + memory.substr(shift + size) == std::string(shift + 8, '#'));
  }
}

TEST_CASE("players on many threads share one pack, and leave it unchanged", "[threads]") {
  const std::string bytes = sample_game_pack();
  const Pack pack(bytes.data(), bytes.size());
  const cine_asset* asset = pack.find("cutscenes/storm");
  std::vector<Log> logs(6);
  std::vector<std::thread> threads;
  threads.reserve(logs.size());
  for (Log& log : logs) {
    threads.emplace_back([&log, asset] { log = skipped_alone(Player(asset).get()); });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(logs.front().size() > 10);
  CHECK(logs == std::vector(6, skipped_alone(Player(asset).get())));
  CHECK(bytes == sample_game_pack());
}

}  // namespace cine::test
