#include "tests/fuzz/targets.hpp"

#include <filesystem>

#include "cli/lua/headless_game.hpp"
#include "cli/lua/house_rules/engine.hpp"
#include "cli/report/report.hpp"
#include "compiler/bake/bake.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/parse.hpp"
#include "compiler/syntax/tree_builder.hpp"
#include "runtime/format/checksum.hpp"
#include "tests/runtime/snapshot_versions.hpp"
#include "validate/driver/bake.hpp"

namespace cine::fuzz {
namespace {

using Inputs = std::vector<std::string>;

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

void require_within(const syntax::Node& node, std::size_t size) {
  require(node.span.begin <= node.span.end && node.span.end <= size, "a span lies in its file");
  for (const syntax::Node& child : node.children()) require_within(child, size);
}

void parse_ron(std::string_view input) {
  const SourceFile file = SourceFile::decode("a.ron", std::string(input));
  Diagnostics faults;
  Reporter report(file, faults);
  const std::optional<syntax::Document> document = syntax::parse(syntax::Syntax::Ron, report);
  require(document.has_value() != has_errors(faults), "a file parses, or has an error");
  if (document) require_within(document->root, file.text.size());
  cli::Output shown;
  cli::write_text(faults, shown);
}

bool is_same_tree(const syntax::Node& left, const syntax::Node& right) {
  return left.shape == right.shape && left.text == right.text && left.span == right.span &&
         std::ranges::equal(left.children(), right.children(), is_same_tree);
}

void parse_yaml_both_ways(std::string_view input) {
  static_cast<void>(is_plain_yaml(input));
}

/// Skipping keeps the times of events, and makes a play of days quick.
void play_to_end(const cine_asset* asset, sim::Walks walks) {
  const cine_asset_info info = describe(asset);
  sim::WorldState world_state({.walks = walks});
  sim::Session session(asset, world_state);
  Player& player = session.player();
  player.start();
  for (int events = 0; events < 100'000; ++events) {
    player.skip();
    const std::optional<cine_event> event = player.next();
    require(event.has_value(), "a play goes on to its end");
    session.follow(*event);
    session.answer_unattended(*event);
    if (event->kind != CINE_EVENT_END) continue;
    require(event->as.end.reason == CINE_END_FINISHED, "a play does not get stuck");
    return require(event->time >= info.shortest && event->time <= info.longest,
                   "a play keeps its bounds");
  }
}

void check_and_play(const std::string& name, std::string_view text) {
  const std::string path = "/cine-fuzz/no/such/folder/" + name;
  Files files;
  files.set_unsaved(path, std::string(text));
  const driver::Compilation compilation(
      files, {.scripts = cli::lua_engine(), .paths = {path}, .workers = {.jobs = 1}});
  cli::Output shown;
  cli::write_text(compilation.diagnostics(), shown);
  require(find_invalid_utf8(shown.text()) == kNowhere && shown.text().find('\x1B') == kNowhere,
          "diagnostics are safe to print");
  const driver::Unit& unit = compilation.units().front();
  if (!unit.passes()) return;
  const BakedPack baked = driver::bake_unit(unit);
  // cine says when it has not proved a story.
  const bool is_proved = shown.text().find("[unproved]") == kNowhere;
  if (!is_proved || unit.asset->kind >= wire::AssetKind::Rig) return;
  for (const sim::Walks walks : {sim::Walks::Instant, sim::Walks::Never})
    play_to_end(baked.assets().front(), walks);
}

/// The first byte picks the syntax.
void compile_source(std::string_view input) {
  static constexpr std::array kNames{"a.yaml", "a.json", "a.ron"};
  if (!input.empty())
    check_and_play(kNames[static_cast<unsigned char>(input[0]) % kNames.size()], input.substr(1));
}

void compile_condition(std::string_view input) {
  const std::string condition = JsonWriter(JsonWriter::Layout::OneLine).text(input).take();
  check_and_play("a.json", fmt::format(R"({{"speakers": [], "start": 0, "nodes": [
      {{"Do": {{"id": 0, "actions": [{{"Add": {{"key": "a", "by": 2}}}}], "next": 1}}}},
      {{"Branch": {{"id": 1, "if": {}, "then": 2, "else": 3}}}},
      {{"Line": {{"id": 2, "text": "Yes", "next": 3}}}}, {{"End": {{"id": 3}}}}]}})",
                                       condition));
}

/// Makes a header's size and checksum right, so that the checks behind them are reached.
template <class Header>
std::vector<std::byte> resealed(std::string_view input, std::size_t checksum_at) {
  const std::span<const std::byte> given = std::as_bytes(std::span(input));
  std::vector<std::byte> bytes(given.begin(), given.end());
  if (bytes.size() < wire::kStoredSize<Header>) return bytes;
  auto header = wire::load<Header>(bytes.data());
  header.size = static_cast<std::uint32_t>(bytes.size());
  wire::store(bytes.data(), header);
  wire::store_le(bytes.data() + checksum_at, wire::checksum_around(bytes, checksum_at));
  return bytes;
}

void require_usable(const cine_camera& camera) {
  const double sum = camera.position.x + camera.position.y + camera.position.z + camera.rotation.x +
                     camera.rotation.y + camera.rotation.z + camera.rotation.w;
  require(std::isfinite(sum) && camera.fov > 0 && camera.fov < 180,
          "a camera can be drawn through");
}

/// As a hasty host would. Forged content need not end, but each call must.
void drive(Player& player, int steps) {
  for (int step = 0; step < steps && player.state() != CINE_STATE_DONE; ++step) {
    const Time before = player.time();
    const std::optional<cine_event> event = player.next();
    require(player.time() >= before, "time runs forward");
    if (event && event->token != 0 && step % 2 == 0) player.finish(event->token);
    if (!event) player.advance(kSecond / 3);
    if (!event && step % 3 == 0) player.press();
    if (step == 40) player.skip();
    player.choose(static_cast<std::uint32_t>(step % 4));
    if (const cine_frame frame = player.frame(); frame.has_camera) require_usable(frame.camera);
  }
  require(player.restore(player.save()) == CINE_OK, "a player takes its own snapshot");
}

void drive(cine_director* director, const cine_asset* rig) {
  const wire::AssetView view = play::unwrap(rig);
  for (std::uint32_t step = 0; step < 8; ++step) {
    auto request = sized<cine_request>();
    if (step < view.all<wire::Section::Views>().count) {
      cine_request_init(&request, view.name(view[wire::ViewId{step}].name));
      cine_director_request(director, &request, nullptr);
    }
    cine_director_add_trauma(director, 0.5);
    cine_director_add_recoil(director, 1, 1);
    cine_director_advance(director, kSecond / 4);
    if (auto output = sized<cine_output>(); cine_director_output(director, &output))
      require_usable(output.camera);
  }
}

std::optional<Transform> nobody(std::string_view /*name*/, Time /*time*/) {
  return {};
}

void open_pack(std::string_view input) {
  const std::vector<std::byte> bytes = resealed<wire::Header>(input, wire::kChecksumAt);
  const Pack pack(bytes.data(), bytes.size());
  for (std::uint32_t index = 0; pack && index < pack.count(); ++index) {
    const cine_asset* asset = pack.at(index);
    if (describe(asset).kind == CINE_ASSET_RIG)
      drive(sim::HeadlessCameras(asset, nobody).director(), asset);
    Player player(asset);
    player.start();
    drive(player, 80);
  }
}

/// Each asset of the sample game, baked by itself.
const Inputs& sample_packs() {
  static const Inputs packs = [] {
    Files files;
    const driver::Compilation samples(files, {.scripts = cli::lua_engine(),
                                              .paths = {CINE_SOURCE_DIR "/samples"},
                                              .workers = {.jobs = 1}});
    Inputs all;
    for (const driver::Unit& unit : samples.units()) {
      if (unit.can_play) all.push_back(bake::bake(std::array{&*unit.asset}));
    }
    return all;
  }();
  return packs;
}

const cine_asset* sample_asset(std::size_t number) {
  const std::string& bytes = sample_packs()[number % sample_packs().size()];
  return Pack(bytes.data(), bytes.size()).at(0);
}

/// The first byte picks the sample.
void restore_snapshot(std::string_view input) {
  if (input.empty()) return;
  const cine_asset* asset = sample_asset(static_cast<unsigned char>(input[0]));
  const std::vector<std::byte> bytes =
      resealed<wire::SnapshotHeader>(input.substr(1), wire::SnapshotHeader::kChecksumAt);
  if (describe(asset).kind == CINE_ASSET_RIG) {
    sim::HeadlessCameras cameras(asset, nobody);
    if (cine_director_restore(cameras.director(), bytes.data(), bytes.size(), nullptr, 0,
                              nullptr) == CINE_OK)
      drive(cameras.director(), asset);
    return;
  }
  Player player(asset);
  if (cine_player_restore(player.get(), bytes.data(), bytes.size(), nullptr) == CINE_OK)
    drive(player, 60);
}

std::string director_snapshot(const cine_asset* rig) {
  sim::HeadlessCameras cameras(rig, nobody);
  drive(cameras.director(), rig);
  std::string bytes(1U << 16U, '\0');
  std::size_t size = 0;
  cine_director_save(cameras.director(), bytes.data(), bytes.size(), &size);
  return bytes.substr(0, size);
}

/// Adds a snapshot in each version, and once more with an optional chunk that no release knows.
void add_snapshot_seeds(std::size_t sample, const std::string& snapshot, Inputs& seeds) {
  std::string unknown_chunk(wire::kStoredSize<wire::ChunkHeader> + 4, '\0');
  wire::store(reinterpret_cast<std::byte*>(unknown_chunk.data()),
              wire::ChunkHeader{.tag = 1000, .size = 4});
  const std::string pick(1, static_cast<char>(sample));
  for (const std::string& form :
       {test::in_version(1, snapshot), snapshot, snapshot + unknown_chunk})
    seeds.push_back(pick + form);
}

Inputs snapshot_seeds() {
  Inputs seeds;
  for (std::size_t number = 0; number < sample_packs().size(); ++number) {
    const cine_asset* asset = sample_asset(number);
    if (describe(asset).kind == CINE_ASSET_RIG)
      add_snapshot_seeds(number, director_snapshot(asset), seeds);
    Player player(asset);
    player.start();
    for (int stage = 0; stage < 8; ++stage) {
      drive(player, 9);
      const std::vector<unsigned char> snapshot = player.save();
      add_snapshot_seeds(number, {snapshot.begin(), snapshot.end()}, seeds);
    }
  }
  return seeds;
}

Inputs source_seeds() {
  const std::map<std::string, char> picks{{".yaml", 0}, {".json", 1}, {".ron", 2}};
  Inputs seeds;
  for (const char* folder : {"/samples", "/tests/golden"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::string(CINE_SOURCE_DIR) + folder)) {
      const auto pick = picks.find(entry.path().extension().string());
      std::error_code error;
      if (pick != picks.end())
        seeds.push_back(pick->second + read_file(entry.path().string(), SIZE_MAX, error));
    }
  }
  return seeds;
}

Inputs ron_seeds() {
  Inputs seeds{
      R"(#![enable(implicit_some)] /* a /* b */ */ A(r#x: r#"a"#, b: [0x1F, 1_0.5e3f32, -inf, 'c', b"\xff", 1..=2], c: {Some(()): "\u{1F631}"}))"};
  for (const std::string& seed : source_seeds()) {
    if (seed[0] == 2) seeds.push_back(seed.substr(1));
  }
  return seeds;
}

Inputs yaml_seeds() {
  Inputs seeds{"---\r\n# c\na:\n- - 'x' # d\n  - \"é\": [1, {b: -2},\n  ]\nc: d:e #f\n"};
  for (const std::string& seed : source_seeds()) {
    if (seed[0] == 0) seeds.push_back(seed.substr(1));
  }
  return seeds;
}

Inputs condition_seeds() {
  return {"a", "not (a >= 2 and b) or c != -1", "a == 2147483647 or a < 0 and not not é"};
}

}  // namespace

bool is_plain_yaml(std::string_view text) {
  const SourceFile file = SourceFile::decode("a.yaml", std::string(text));
  syntax::Document plain{.file = &file};
  syntax::TreeBuilder quick(plain);
  if (file.fault || !syntax::parse_plain_yaml(quick)) return false;
  syntax::Document full{.file = &file};
  syntax::TreeBuilder thorough(full);
  require(!syntax::parse_yaml(thorough), "libyaml takes what the plain reader does");
  quick.finish();
  thorough.finish();
  require(is_same_tree(plain.root, full.root) && plain.comments == full.comments,
          "the two readers of YAML agree");
  return true;
}

std::span<const FuzzTarget> targets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"ron", parse_ron, ron_seeds},
      {"yaml", parse_yaml_both_ways, yaml_seeds},
      {"condition", compile_condition, condition_seeds},
      {"source", compile_source, source_seeds},
      {"pack", open_pack, [] { return sample_packs(); }},
      {"snapshot", restore_snapshot, snapshot_seeds},
  });
  return kTargets;
}

}  // namespace cine::fuzz
