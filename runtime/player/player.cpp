#include "runtime/player/player.hpp"

#include "runtime/player/carve.hpp"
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

}  // namespace

std::size_t Player::size_for(const wire::AssetView& asset) {
  return alignof(Player) - 1 + sizeof(Player) + slots(asset) * sizeof(Task) +
         rows(asset, Section::Members) * sizeof(MemberState) +
         rows(asset, Section::Marks) * sizeof(MarkState) +
         rows(asset, Section::Flags) * sizeof(FlagState) +
         rows(asset, Section::Onces) * sizeof(OnceState);
}

Player* Player::create(void* memory, const wire::AssetView& asset, const cine_world& world) {
  Carver carver(memory, alignof(Player));
  const wire::Asset header = asset.header();
  auto* player = new (carver.take(sizeof(Player))) Player{
      .asset = asset,
      .world = world,
      .play = {},
      .setting = {.origin = {}, .settle = header.settle, .tremor = header.tremor},
      .seat = {},
      .tasks = carver.array<Task>(slots(asset)),
      .members = carver.array<MemberState>(rows(asset, Section::Members)),
      .marks = carver.array<MarkState>(rows(asset, Section::Marks)),
      .flags = carver.array<FlagState>(rows(asset, Section::Flags)),
      .onces = carver.array<OnceState>(rows(asset, Section::Onces)),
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
