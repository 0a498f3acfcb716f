#include "runtime/player/player.hpp"

#include "runtime/player/languages.hpp"
#include "runtime/player/places.hpp"
#include "runtime/player/shown_text.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/variables.hpp"
#include "runtime/story/arena.hpp"

namespace cine::play {
namespace {

using wire::Section;

/// Counts the bytes that a `HostArena` would hand out for the same calls.
struct ArenaMeasurer {
  std::uint64_t size = 0;

  template <class Item>
  std::span<Item> create_array(std::size_t count) {
    size += std::uint64_t{count} * sizeof(Item);
    return {};
  }
};

/// Takes a player's arrays from an arena, in order of falling alignment.
template <class AnyArena>
void create_arrays(Player& player, AnyArena& arena) {
  const wire::AssetView& asset = player.asset;
  const wire::Workspace workspace = asset.workspace();
  const auto take = [&]<class Item>(std::span<Item>& array, std::size_t count) {
    array = arena.template create_array<Item>(count);
  };
  std::span<ChannelLeg> leg;
  take(leg, asset.header().cameras.count > 0 ? 1 : 0);
  player.camera_leg = leg.empty() ? nullptr : leg.data();
  take(player.tasks, task_slots(asset));
  take(player.members, asset.count(Section::Members));
  take(player.marks, asset.count(Section::Marks));
  take(player.variables, asset.count(Section::Variables));
  take(player.answers, workspace.answers);
  take(player.arguments, workspace.arguments);
  take(player.shown_slots, workspace.inserts > 0 ? kFirstOptionText + workspace.options : 0);
  take(player.shown_inserts, workspace.inserts);
  take(player.flags, asset.count(Section::Flags));
  take(player.onces, asset.count(Section::Onces));
  take(player.open_options, workspace.options);
  take(player.shown_bytes, workspace.shown_bytes);
  take(player.command, workspace.builds_commands ? wire::kMaxCommandBytes + 1 : 0);
}

/// The bytes that `create_texts` takes.
std::uint64_t size_of_texts(const wire::AssetView& asset) {
  const wire::Workspace workspace = asset.workspace();
  std::uint64_t size = workspace.answers * (workspace.answer_capacity + 1U) +
                       workspace.arguments * (wire::kMaxTextBytes + 1);
  for (const wire::VariableId id : asset.all<Section::Variables>())
    size += std::uint64_t{2} * (asset[id].capacity + 1U);
  return size;
}

/// Gives each cell the room for its text.
void create_texts(Player& player, HostArena& arena) {
  const auto give_room = [&](story::Cell& cell, std::uint8_t capacity) {
    cell = {.text = arena.create_array<char>(capacity + 1U).data(), .capacity = capacity};
  };
  for (story::Cell& answer : player.answers)
    give_room(answer, player.asset.workspace().answer_capacity);
  for (story::Cell& argument : player.arguments) give_room(argument, wire::kMaxTextBytes);
  for (const wire::VariableId id : player.asset.all<Section::Variables>()) {
    give_room(player.variables[id.index].value, player.asset[id].capacity);
    give_room(player.variables[id.index].before, player.asset[id].capacity);
  }
}

}  // namespace

std::uint64_t Player::own_size(const wire::AssetView& asset) {
  Player measured{.asset = asset};
  ArenaMeasurer measurer;
  create_arrays(measured, measurer);
  return alignof(Player) - 1 + sizeof(Player) + measurer.size + size_of_texts(asset);
}

std::uint64_t Player::size_for(const wire::AssetView& asset) {
  // A callee can be on any level up to its depth, and each level needs room for its largest.
  std::array<std::uint64_t, wire::kMaxCallDepth> levels{};
  for (const auto id : asset.all<Section::Callees>()) {
    const std::uint64_t size =
        own_size(wire::AssetView(asset.pack().find_asset(asset.name_of(id))));
    for (std::uint32_t level = 0; level < asset[id].depth; ++level)
      levels[level] = std::max(levels[level], size);
  }
  std::uint64_t size = own_size(asset);
  for (const std::uint64_t level : levels) size += level;
  return size;
}

Player* Player::create(std::span<std::byte> memory, const wire::AssetView& asset,
                       const cine_world& world) {
  HostArena arena(memory.data(), alignof(Player));
  auto& player = arena.create<Player>();
  player.asset = asset;
  player.world = world;
  player.local.language = asset.language();
  player.settings.settle = asset.header().settle;
  player.settings.tremor = asset.header().tremor;
  create_arrays(player, arena);
  create_texts(player, arena);
  // Callees follow at once, so that they lie within `memory()` however the bytes are aligned.
  const auto padding =
      static_cast<std::size_t>(reinterpret_cast<std::byte*>(&player) - memory.data());
  player.callee_memory =
      memory.subspan(padding + static_cast<std::size_t>(own_size(asset)) - (alignof(Player) - 1));
  clear(player);
  return &player;
}

void clear(Player& player) {
  for (const Player* level = player.callee; level != nullptr; level = level->callee)
    player.settings.last_token = level->settings.last_token;
  reset_story_state(player);
  player.play = {};
  player.idle_until = player.last_cut = 0;
  player.last_frame = -1;
  player.new_cut = Player::NewCut::None;
  player.has_advanced = false;
  std::ranges::fill(player.tasks, Task{});
  for (MemberState& member : player.members) member.face = {};
  std::ranges::fill(player.flags, FlagState{});
  std::ranges::fill(player.onces, OnceState{});
  if (player.changes_language) change_language(player);
  if (player.asset.header().starts_itself) {
    player.play.phase = PlayPhase::Armed;
    player.play.node.id = player.asset[wire::Id<Section::Entries>{0}].node;
  }
}

bool cast_is_there(const Player& player) {
  for (const wire::MemberId member : player.asset.all<Section::Members>()) {
    if (is_gone(player, member)) return false;
  }
  return true;
}

void begin(Player& player, wire::NodeId node) {
  load_flags_and_variables(player);
  go_to(player, node);
  player.play.phase = PlayPhase::Starting;
}

}  // namespace cine::play
