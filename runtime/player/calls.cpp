#include "runtime/player/calls.hpp"

#include "runtime/player/frame.hpp"
#include "runtime/player/languages.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/tasks.hpp"

namespace cine::play {
namespace {

using namespace wire;

/// Hands the fade and the bars from one player to the other, whose clock reads `offset` more.
void hand_over_ramps(const Presentation& from, Presentation& to, Time offset) {
  to.fade = from.fade;
  to.bars = from.bars;
  for (Ramp* ramp : {&to.fade, &to.bars})
    ramp->began = std::clamp(ramp->began + offset, -kEndOfTime, kEndOfTime);
}

/// A member is played by the same entity as the nearest caller's member with that id.
std::uint64_t inherited_entity(const Player& caller, const char* id) {
  for (const Player* level = &caller; level != nullptr; level = level->caller) {
    if (const MemberId member = level->asset.find<Section::Members>(id))
      return level->members[member.index].entity;
  }
  return 0;
}

/// Moves a player's clock on without anything happening in it.
void delay(Player& player, Time by) {
  PlayState& play = player.play;
  play.now = later(play.now, by);
  play.quiet_since = play.now;
  play.node.earliest_end = later(play.node.earliest_end, by);
  for (CueClock* clock : {&play.node.timeline, &play.node.typing}) {
    clock->origin = later(clock->origin, by);
    clock->held_since = later(clock->held_since, by);
  }
  for (Task& task : player.tasks) {
    if (task.cue) task.until = later(task.until, by);
  }
  index_tasks(player);
  if (by > 0) play.node.press_queued = false;
}

}  // namespace

std::optional<AssetView> find_callee(const AssetView& caller, const char* id, const char* language,
                                     std::size_t memory) {
  const std::byte* row = caller.pack().find_asset(id);
  if (row == nullptr || Player::own_size(AssetView(row)) > memory) return {};
  return in_language(AssetView(row), language);
}

Player& create_callee(Player& caller, const AssetView& asset) {
  Player& callee = *Player::create(caller.callee_memory, asset, caller.world);
  callee.caller = &caller;
  callee.began_at = caller.elapsed();
  caller.outermost().new_cut = Player::NewCut::Unseen;
  callee.store = caller.store;
  callee.local = caller.local;
  callee.settings.origin = caller.settings.origin;
  callee.settings.last_token = caller.settings.last_token;
  for (const MemberId member : asset.all<Section::Members>())
    callee.members[member.index].entity = inherited_entity(caller, asset.name_of(member));
  caller.callee = &callee;
  return callee;
}

bool begin_call(Player& caller, const PlayAsset& action) {
  const std::optional<AssetView> asset =
      find_callee(caller.asset, caller.asset.name(action.asset), caller.local.language,
                  caller.callee_memory.size());
  if (!asset || caller.call_depth() == kMaxCallDepth) return false;
  const auto entry = action.entry ? asset->find<Section::Entries>(caller.asset.name(action.entry))
                                  : Id<Section::Entries>{0};
  if (!entry) return false;

  Player& callee = create_callee(caller, *asset);
  begin(callee, (*asset)[entry].node);
  callee.play.phase = PlayPhase::Entering;  // The caller's event stands for the start event.
  callee.play.advanced_to = caller.play.advanced_to - caller.play.now;
  callee.play.skipping = caller.play.skipping;
  if (caller.play.skip_until < kEndOfTime)
    callee.play.skip_until = caller.play.skip_until - caller.play.now;
  callee.play.presentation.camera_released = caller.play.presentation.camera_released;
  hand_over_ramps(caller.play.presentation, callee.play.presentation, -caller.play.now);
  return true;
}

void end_call(Player& caller) {
  const Player& callee = *caller.callee;
  PlayState& play = caller.play;
  hand_over_ramps(callee.play.presentation, play.presentation, play.now);
  if (const char* music = own_music(callee)) caller.callee_music = music;
  delay(caller, callee.play.now);
  play.advanced_to = later(play.now, callee.play.advanced_to - callee.play.now);
  play.skipping = callee.play.skipping;
  if (callee.play.skip_until == kEndOfTime) play.skip_until = kEndOfTime;
  if (callee.play.visits_at_answer > 0) play.visits_at_answer = play.visits;
  if (callee.play.stuck) end_as_stuck(caller);
  caller.settings.last_token = callee.settings.last_token;
  caller.callee = nullptr;
}

}  // namespace cine::play
