#include "tests/fuzz/baked_targets.hpp"

#include <cmath>
#include <cstring>

#include "cine/story.h"
#include "cli/lua/headless_game.hpp"
#include "cli/lua/house_rules/engine.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "runtime/format/checksum.hpp"
#include "tests/runtime/snapshot_versions.hpp"
#include "validate/driver/bake.hpp"
#include "validate/driver/compilation.hpp"

namespace cine::fuzz {
namespace {

// These make a header's size and checksum right, so that the checks behind them are reached.

std::vector<std::byte> resealed_pack(std::string_view input) {
  const std::span<const std::byte> given = std::as_bytes(std::span(input));
  std::vector<std::byte> bytes(given.begin(), given.end());
  if (bytes.size() < wire::kStoredSize<wire::Header>) return bytes;
  auto header = wire::load<wire::Header>(bytes.data());
  header.size = static_cast<std::uint32_t>(bytes.size());
  wire::store(bytes.data(), header);
  wire::store_le(bytes.data() + wire::kChecksumAt, wire::checksum_around(bytes, wire::kChecksumAt));
  return bytes;
}

std::vector<std::byte> resealed_snapshot(std::string_view input) {
  const std::span<const std::byte> given = std::as_bytes(std::span(input));
  std::vector<std::byte> bytes(given.begin(), given.end());
  test::reseal_snapshot(bytes);
  return bytes;
}

void require_usable(const cine_camera& camera) {
  const double sum = camera.position.x + camera.position.y + camera.position.z + camera.rotation.x +
                     camera.rotation.y + camera.rotation.z + camera.rotation.w;
  require(std::isfinite(sum) && camera.fov > 0 && camera.fov < 180,
          "a camera can be drawn through");
}

bool is_whole_text(const char* text) {
  return text == nullptr || find_invalid_utf8(text) == kNowhere;
}

void read_text(const cine_player* player, cine_text_id id) {
  auto info = sized<cine_text_info>();
  if (cine_player_text(player, id, &info) != CINE_OK || info.text == nullptr) return;
  require(is_whole_text(info.text), "a text is UTF-8");
  const std::size_t size = std::strlen(info.text);
  auto insert = sized<cine_insert>();
  for (std::uint32_t index = 0; cine_player_insert(player, id, index, &insert) == CINE_OK; ++index)
    require(std::size_t{insert.start_byte} + insert.size_bytes <= size, "an insert is in its text");
  auto span = sized<cine_span>();
  for (std::uint32_t index = 0; cine_player_span(player, id, index, &span) == CINE_OK; ++index)
    require(std::size_t{span.start_byte} + span.size_bytes <= size, "a span is in its text");
}

/// Reads the texts that show, and answers a function with its own last argument or a long text.
void follow_story(cine_player* player) {
  for (cine_text_id id = CINE_TEXT_SPEAKER; id < 3; ++id) read_text(player, id);
  auto question = sized<cine_event>();
  if (cine_player_function(player, &question) != CINE_OK) return;
  auto value = sized<cine_value>();
  for (std::uint32_t index = 0; cine_player_argument(player, index, &value) == CINE_OK; ++index)
    require(is_whole_text(value.text) && std::isfinite(value.number), "an argument can be used");
  if (cine_player_give(player, &value) == CINE_OK) return;
  const std::string text = std::string(CINE_MAX_TEXT - 1, 'a') + "é";
  value.kind = CINE_VALUE_TEXT;
  value.text = text.c_str();
  cine_player_give(player, &value);
}

/// A store with a pack's variables, or with as many as fit if the pack is forged.
class PackStore {
 public:
  explicit PackStore(const cine_pack* pack) : memory_(cine_store_size(pack)) {
    cine_store_create(memory_.data(), memory_.size(), &store_);
    cine_store_add(store_, pack);
  }

  cine_store* get() const { return store_; }

  std::string save() const {
    std::size_t size = 0;
    cine_store_save(store_, nullptr, 0, &size);
    std::string bytes(size, '\0');
    cine_store_save(store_, bytes.data(), size, &size);
    return bytes;
  }

 private:
  std::vector<std::byte> memory_;
  cine_store* store_ = nullptr;
};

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
    if (step % 11 == 10) player.set_language(step % 2 == 0 ? "de" : "en");
    follow_story(player.get());
    player.choose(static_cast<std::uint32_t>(step % 4));
    const cine_frame frame = player.frame();
    if (frame.has_camera) require_usable(frame.camera);
    if (frame.has_line)
      require(frame.line.shown_bytes <= std::strlen(frame.line.text), "typing stays in its line");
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

/// Each asset of the sample game and of the story project, baked with just those that it plays.
const std::vector<BakedPack>& sample_packs() {
  static const std::vector<BakedPack> packs = [] {
    Files files;
    const driver::Compilation samples(
        files, {.scripts = cli::lua_engine(),
                .paths = {CINE_SOURCE_DIR "/samples", std::string(kStoryProject)},
                .workers = {.jobs = 1}});
    std::vector<BakedPack> all;
    for (const driver::Unit& unit : samples.units()) {
      if (unit.can_play) all.push_back(driver::bake_unit(unit));
    }
    return all;
  }();
  return packs;
}

const cine_asset* sample_asset(std::size_t number) {
  return sample_packs()[number % sample_packs().size()].assets().front();
}

/// The pack of the story project's dialogue that plays the other.
const cine_pack* story_pack() {
  for (const BakedPack& baked : sample_packs()) {
    if (cine_pack_find(baked.handle(), "inn") != nullptr) return baked.handle();
  }
  throw std::logic_error("the story project bakes");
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

/// Plays the story project's dialogue with a store.
void play_story(const PackStore& store) {
  Player player(cine_pack_find(story_pack(), "inn"));
  require(cine_player_use_store(player.get(), store.get()) == CINE_OK,
          "a store has room for its pack");
  player.start();
  drive(player, 60);
}

}  // namespace

void open_pack(std::string_view input) {
  const std::vector<std::byte> bytes = resealed_pack(input);
  const Pack pack(bytes.data(), bytes.size());
  for (std::uint32_t index = 0; pack && index < pack.count(); ++index) {
    const cine_asset* asset = pack.at(index);
    if (describe(asset).kind == CINE_ASSET_RIG)
      drive(sim::HeadlessCameras(asset, nobody).director(), asset);
    std::array<cine_need, 16> needs{};
    std::uint32_t count = 0;
    cine_asset_needs(asset, needs.data(), needs.size(), &count);
    const PackStore store(pack.get());
    Player player(asset);
    cine_player_use_store(player.get(), store.get());
    player.start();
    drive(player, 80);
  }
}

Inputs pack_seeds() {
  Inputs seeds;
  for (const BakedPack& baked : sample_packs()) {
    const wire::PackView pack = play::unwrap(baked.handle());
    seeds.emplace_back(reinterpret_cast<const char*>(pack.file()), pack.header().size);
  }
  return seeds;
}

void restore_snapshot(std::string_view input) {
  if (input.empty()) return;
  const cine_asset* asset = sample_asset(static_cast<unsigned char>(input[0]));
  const std::vector<std::byte> bytes = resealed_snapshot(input.substr(1));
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

Inputs snapshot_seeds() {
  Inputs seeds;
  for (std::size_t number = 0; number < sample_packs().size(); ++number) {
    const cine_asset* asset = sample_asset(number);
    if (describe(asset).kind == CINE_ASSET_RIG)
      add_snapshot_seeds(number, director_snapshot(asset), seeds);
    Player player(asset);
    player.start();
    for (int stage = 0; stage < 12; ++stage) {
      drive(player, stage < 6 ? 3 : 9);
      const std::vector<unsigned char> snapshot = player.save();
      add_snapshot_seeds(number, {snapshot.begin(), snapshot.end()}, seeds);
    }
  }
  return seeds;
}

void restore_store(std::string_view input) {
  const std::vector<std::byte> bytes = resealed_snapshot(input);
  const PackStore store(story_pack());
  const std::string before = store.save();
  std::array<const char*, 2> dropped{};
  std::uint32_t count = 0;
  if (cine_store_restore(store.get(), bytes.data(), bytes.size(), dropped.data(), dropped.size(),
                         &count) != CINE_OK)
    return require(store.save() == before, "a save that is refused changes nothing");
  require(std::ranges::all_of(dropped, is_whole_text), "a dropped name is UTF-8");
  play_story(store);
  const std::string saved = store.save();
  require(
      cine_store_restore(store.get(), saved.data(), saved.size(), nullptr, 0, &count) == CINE_OK &&
          count == 0 && store.save() == saved,
      "a store takes all of its own save");
}

Inputs store_seeds() {
  const PackStore store(story_pack());
  Inputs seeds{store.save()};
  play_story(store);
  seeds.push_back(store.save());
  return seeds;
}

}  // namespace cine::fuzz
