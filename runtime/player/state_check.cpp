#include "runtime/player/state_check.hpp"

#include "runtime/format/field_check.hpp"

namespace cine::play {
namespace {

using namespace wire;

template <class Action>
bool none_or(const AssetView& asset, CueId cue) {
  return !cue || asset.is<Action>(cue);
}

bool clock_is_valid(const AssetView& asset, const PlayState& play, const CueClock& clock,
                    std::uint32_t cues) {
  if (clock.origin < 0 || clock.held_since < 0 || clock.held_since > play.now) return false;
  return clock.fired <= cues && (!clock.held() || clock.waits_on < task_slots(asset));
}

bool ends_a_character(const AssetView& asset, const Text& text, std::uint32_t bytes) {
  const PackView& pack = asset.pack();
  if (bytes == 0 || bytes > text.size) return bytes == 0;
  // Typing stops at a NUL, even at one that a forged file has inside its text.
  return pack.text(text)[bytes] == '\0' || pack.cluster(text, bytes) != Cluster::Continues;
}

bool node_is_valid(const AssetView& asset, const PlayState& play) {
  const NodeState& state = play.node;
  const Node node = asset[state.id];
  const Text text = node.delivery ? asset[node.text] : Text{};
  const bool chooses = play.phase == PlayPhase::Choosing || play.phase == PlayPhase::Chosen;
  const std::uint32_t chosen = play.phase == PlayPhase::Chosen ? state.chosen : 0;
  if (chooses && (node.exit != Exit::Choice || chosen >= node.options.count)) return false;
  return state.shown <= text.length && ends_a_character(asset, text, state.shown_bytes) &&
         state.text_speed >= 1 / kMaxScale && state.text_speed <= kMaxScale &&
         clock_is_valid(asset, play, state.timeline, node.timeline.count) &&
         clock_is_valid(asset, play, state.typing, text.anchors.count);
}

}  // namespace

bool is_valid(const AssetView& asset, const SharedSettings& settings) {
  return FieldCheck(asset).passes(settings) && settings.speed <= kMaxScale;
}

bool is_valid(const AssetView& asset, const PlayState& play) {
  const Presentation& presentation = play.presentation;
  if (!FieldCheck(asset).passes(play) || play.now < 0 || play.advanced_to < play.now) {
    return false;
  }
  if (!none_or<Shot>(asset, presentation.shot) || !none_or<Music>(asset, presentation.music)) {
    return false;
  }
  if (glm::length(presentation.dolly_from.position) > 100 * kMaxCoordinate) return false;
  if (presentation.dollies && !within(presentation.dolly_from.fov_degrees, Limit::Lens))
    return false;
  return play.node.id ? node_is_valid(asset, play) : play.phase == PlayPhase::Idle;
}

bool is_valid(const AssetView& asset, const PlayState& play, std::uint32_t slot, const Task& task) {
  if (!FieldCheck(asset).passes(task)) return false;
  // A clock that waited on a free slot would never move again.
  const bool awaited = play.node.timeline.waits_on == slot || play.node.typing.waits_on == slot;
  if (!task.cue) return task.token == 0 && !awaited;
  if (!play.node.id || task.until < play.now || task.until > later(play.now, kMaxWritten)) {
    return false;
  }
  if (slot == kLineSlot) return task.token == 0 && asset.is<Say>(task.cue);
  if (task.token == 0) return false;
  if (slot < kFirstWalkSlot)
    return asset.is<Await>(task.cue) || asset.is<Staging>(task.cue) || asset.is<Command>(task.cue);
  return slot - kFirstWalkSlot < asset.count(Section::Members) ? asset.is<Walk>(task.cue)
                                                               : asset.is<Custom>(task.cue);
}

bool is_valid(const AssetView& asset, const MemberState& member) {
  return FieldCheck(asset).passes(member) && none_or<Face>(asset, member.face);
}

}  // namespace cine::play
