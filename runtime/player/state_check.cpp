#include "runtime/player/state_check.hpp"

#include "runtime/format/field_check.hpp"
#include "runtime/player/tasks.hpp"

namespace cine::play {
namespace {

using namespace wire;

template <class Action>
bool none_or(const AssetView& asset, CueId cue) {
  return !cue || asset.is<Action>(cue);
}

bool lane_is_sound(const Player& player, const Play& play, const Lane& lane, std::uint32_t cues) {
  if (lane.origin < 0 || lane.held_since < 0 || lane.held_since > play.now) return false;
  return lane.fired <= cues && (!lane.held() || lane.waits_on < player.tasks.size());
}

bool ends_a_character(const Player& player, const Text& text, std::uint32_t bytes) {
  const PackView& pack = player.asset.pack();
  if (bytes == 0 || bytes > text.size) return bytes == 0;
  // Typing stops at a NUL, even at one that a forged file has inside its text.
  return pack.text(text)[bytes] == '\0' || pack.cluster(text, bytes) != Cluster::Continues;
}

bool node_is_sound(const Player& player, const Play& play) {
  const NodeState& state = play.node;
  const Node node = player.asset[state.id];
  const Text text = node.delivery ? player.asset[node.text] : Text{};
  const bool chooses = play.phase == Phase::Choosing || play.phase == Phase::Chosen;
  if (chooses && (node.exit != Exit::Choice || state.chosen >= node.options.count)) return false;
  return state.shown <= text.length && ends_a_character(player, text, state.shown_bytes) &&
         state.text_speed >= 1 / kMaxScale && state.text_speed <= kMaxScale &&
         lane_is_sound(player, play, state.timeline, node.timeline.count) &&
         lane_is_sound(player, play, state.typing, text.anchors.count);
}

}  // namespace

bool is_sound(const Player& player, const Setting& setting) {
  return FieldCheck(player.asset).passes(setting) && setting.speed <= kMaxScale;
}

bool is_sound(const Player& player, const Play& play) {
  const Picture& picture = play.picture;
  if (!FieldCheck(player.asset).passes(play) || play.now < 0 || play.horizon < play.now) {
    return false;
  }
  if (!none_or<Shot>(player.asset, picture.shot) || !none_or<Music>(player.asset, picture.music)) {
    return false;
  }
  if (glm::length(picture.dolly_from.position) > 100 * kMaxCoordinate) return false;
  if (picture.dollies && !within(picture.dolly_from.fov_degrees, Limit::Lens)) return false;
  return play.node.id ? node_is_sound(player, play) : play.phase == Phase::Idle;
}

bool is_sound(const Player& player, const Play& play, std::uint32_t slot, const Task& task) {
  const AssetView& asset = player.asset;
  if (!FieldCheck(asset).passes(task)) return false;
  // A lane that waited on a free slot would never move again.
  const bool awaited = play.node.timeline.waits_on == slot || play.node.typing.waits_on == slot;
  if (!task.cue) return task.token == 0 && !awaited;
  if (!play.node.id || task.until < play.now || task.until > later(play.now, kMaxWritten)) {
    return false;
  }
  if (slot == kLineSlot) return task.token == 0 && asset.is<Say>(task.cue);
  if (task.token == 0) return false;
  if (slot < kFirstWalkSlot) return asset.is<Await>(task.cue) || asset.is<Staging>(task.cue);
  return is_walk_slot(player, slot) ? asset.is<Walk>(task.cue) : asset.is<Custom>(task.cue);
}

bool is_sound(const Player& player, const MemberState& member) {
  return FieldCheck(player.asset).passes(member) && none_or<Face>(player.asset, member.face);
}

}  // namespace cine::play
