#include "runtime/player/player.hpp"

#include <memory>

#include "runtime/player/places.hpp"
#include "runtime/player/story.hpp"

namespace cine::play {
namespace {

using wire::Section;

std::size_t rows(const wire::AssetView& asset, Section section) {
  return asset.section(section).count;
}

std::size_t slots(const wire::AssetView& asset) {
  return kFirstWalkSlot + rows(asset, Section::Members) + rows(asset, Section::CustomKinds);
}

/// Not `std::align`, which in libc++ would make a C host link the C++ library.
std::byte* aligned_for_player(void* memory) {
  const std::size_t past = reinterpret_cast<std::uintptr_t>(memory) % alignof(Player);
  return static_cast<std::byte*>(memory) + (past == 0 ? 0 : alignof(Player) - past);
}

/// Takes an array from the front of `memory`. Callers go from the strictest alignment down.
template <class Item>
std::span<Item> carve(std::byte*& memory, std::size_t count) {
  auto* items = reinterpret_cast<Item*>(memory);
  std::uninitialized_value_construct_n(items, count);
  memory += count * sizeof(Item);
  return {items, count};
}

}  // namespace

std::size_t Player::size_for(const wire::AssetView& asset) {
  return alignof(Player) - 1 + sizeof(Player) + slots(asset) * sizeof(Task) +
         rows(asset, Section::Members) * sizeof(MemberState) +
         rows(asset, Section::Marks) * sizeof(MarkState) +
         rows(asset, Section::Flags) * sizeof(FlagState) +
         rows(asset, Section::Onces) * sizeof(OnceState);
}

Player* Player::create(void* memory, const wire::AssetView& asset, const cine_world& world) {
  std::byte* aligned = aligned_for_player(memory);
  std::byte* arrays = aligned + sizeof(Player);
  const wire::Asset header = asset.header();
  auto* player = new (aligned) Player{
      .asset = asset,
      .world = world,
      .play = {},
      .setting = {.origin = {}, .settle = header.settle, .tremor = header.tremor},
      .seat = {},
      .tasks = carve<Task>(arrays, slots(asset)),
      .members = carve<MemberState>(arrays, rows(asset, Section::Members)),
      .marks = carve<MarkState>(arrays, rows(asset, Section::Marks)),
      .flags = carve<FlagState>(arrays, rows(asset, Section::Flags)),
      .onces = carve<OnceState>(arrays, rows(asset, Section::Onces)),
  };
  clear(*player);
  return player;
}

void clear(Player& player) {
  player.play = {};
  player.calm_until = 0;
  for (Task& task : player.tasks) task = {};
  for (MemberState& member : player.members) member.face = {};
  for (FlagState& flag : player.flags) flag = {};
  for (OnceState& once : player.onces) once = {};
  if (player.asset.header().starts_itself) {
    player.play.phase = Phase::Armed;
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
  if (player.world.flag != nullptr) {
    for (const wire::FlagId flag : player.asset.all<Section::Flags>()) {
      const char* name = player.asset.name(player.asset[flag].name);
      player.flags[flag.index].value = player.world.flag(player.world.user, name);
    }
  }
  go_to(player, node);
  player.play.phase = Phase::Starting;
}

}  // namespace cine::play
