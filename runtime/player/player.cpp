#include "runtime/player/player.hpp"

#include "runtime/player/arena.hpp"
#include "runtime/player/places.hpp"
#include "runtime/player/story.hpp"

namespace cine::play {
namespace {

using wire::Section;

std::size_t rows(const wire::AssetView& asset, Section section) {
  return asset.count(section);
}

std::size_t slots(const wire::AssetView& asset) {
  return kFirstWalkSlot + rows(asset, Section::Members) + rows(asset, Section::CustomKinds);
}

}  // namespace

std::size_t Player::size_for(const wire::AssetView& asset) {
  return alignof(Player) - 1 + sizeof(Player) +
         (asset.header().cameras.count > 0 ? sizeof(ChannelLeg) : 0) + slots(asset) * sizeof(Task) +
         rows(asset, Section::Members) * sizeof(MemberState) +
         rows(asset, Section::Marks) * sizeof(MarkState) +
         rows(asset, Section::Flags) * sizeof(FlagState) +
         rows(asset, Section::Onces) * sizeof(OnceState);
}

Player* Player::create(void* memory, const wire::AssetView& asset, const cine_world& world) {
  Arena arena(memory, alignof(Player));
  const wire::Asset header = asset.header();
  auto& player = arena.create<Player>();
  player.asset = asset;
  player.world = world;
  player.settings.settle = header.settle;
  player.settings.tremor = header.tremor;
  if (header.cameras.count > 0) player.camera_leg = &arena.create<ChannelLeg>();
  player.tasks = arena.create_array<Task>(slots(asset));
  player.members = arena.create_array<MemberState>(rows(asset, Section::Members));
  player.marks = arena.create_array<MarkState>(rows(asset, Section::Marks));
  player.flags = arena.create_array<FlagState>(rows(asset, Section::Flags));
  player.onces = arena.create_array<OnceState>(rows(asset, Section::Onces));
  clear(player);
  return &player;
}

void clear(Player& player) {
  player.play = {};
  player.idle_until = 0;
  std::ranges::fill(player.tasks, Task{});
  for (MemberState& member : player.members) member.face = {};
  std::ranges::fill(player.flags, FlagState{});
  std::ranges::fill(player.onces, OnceState{});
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
  if (player.world.flag != nullptr) {
    for (const wire::FlagId flag : player.asset.all<Section::Flags>()) {
      const char* name = player.asset.name_of(flag);
      player.flags[flag.index].value = player.world.flag(player.world.user, name);
    }
  }
  go_to(player, node);
  player.play.phase = PlayPhase::Starting;
}

}  // namespace cine::play
