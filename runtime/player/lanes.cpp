#include "runtime/player/lanes.hpp"

#include "runtime/math/typing.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/public_form.hpp"

namespace cine::play {
namespace {

using namespace wire;
using What = Beat::What;

Beat timeline_beat(const Player& player, const Node& node) {
  const Lane& lane = player.play.node.timeline;
  if (lane.held()) return {};
  if (lane.fired == node.timeline.count) return {What::Finish, {}, later(lane.origin, node.end)};
  const CueId cue = node.timeline[lane.fired];
  return {What::TimelineCue, cue, later(lane.origin, player.asset[cue].at)};
}

bool holds_its_lane(const AssetView& asset, CueId cue) {
  return asset.is<Await>(cue) || asset.is<Staging>(cue) || asset.is<Wait>(cue);
}

Beat typing_beat(const Player& player, const Node& node) {
  if (!node.delivery) return {What::Finish, {}, 0};
  const NodeState& state = player.play.node;
  const Lane& lane = state.typing;
  const Text text = player.asset[node.text];
  if (lane.fired < text.anchors.count) {
    // All cues at one character fire together; a pause or an await among them delays the next
    // character. Only a second await has to wait its turn.
    const Anchor anchor = player.asset[text.anchors[lane.fired]];
    const bool must_wait = lane.held() && holds_its_lane(player.asset, anchor.cue);
    if (anchor.at_char <= state.shown && !must_wait) return {What::TextCue, anchor.cue, 0};
  }
  if (lane.held()) return {};
  const bool typed = state.shown == text.length;
  const double speed = player.asset[node.delivery].speed * state.text_speed;
  const Time at = later(lane.origin, typing_time(typed ? text.length : state.shown + 1, speed));
  return {typed ? What::Finish : What::Reveal, {}, at};
}

Beat earlier(const Beat& typing, const Beat& timeline, Time least_until) {
  if (typing.what != What::Finish && timeline.what != What::Finish) {
    return typing.at <= timeline.at ? typing : timeline;
  }
  if (typing.what != What::Finish) return typing;
  if (timeline.what != What::Finish) return timeline;
  return {What::Finish, {}, std::max(std::max(typing.at, timeline.at), least_until)};
}

}  // namespace

Beat next_beat(const Player& player) {
  const Node node = player.node();
  const NodeState& state = player.play.node;
  Beat beat = earlier(typing_beat(player, node), timeline_beat(player, node), state.least_until);
  if (beat.what != What::Held && (state.hurried || beat.at < player.play.now)) {
    beat.at = player.play.now;
  }
  return beat;
}

bool reveal(Player& player, cine_event& event) {
  const Node node = player.node();
  const Text text = player.asset[node.text];
  const PackView& pack = player.asset.pack();
  NodeState& state = player.play.node;
  const bool visible = pack.cluster(text, state.shown_bytes) == Cluster::Visible;
  ++state.shown;
  // A forged size cannot lead past the NUL that a host goes by.
  const char* bytes = pack.text(text);
  if (bytes[state.shown_bytes] != '\0') ++state.shown_bytes;
  while (bytes[state.shown_bytes] != '\0' &&
         pack.cluster(text, state.shown_bytes) == Cluster::Continues) {
    ++state.shown_bytes;
  }
  if (!visible || state.hurried || player.play.skipping) return false;

  const MemberId speaker = player.asset[node.delivery].speaker;
  const Member member = speaker ? player.asset[speaker] : Member{};
  const double pitch =
      between(member.lowest_pitch, member.highest_pitch, blip_variation(text.length, state.shown));
  announce(player, CINE_EVENT_BLIP, event);
  event.who = to_public(player, speaker);
  event.as.blip = {player.asset.name(member.voice), pitch, state.shown, state.shown_bytes};
  return true;
}

Time cue_time(const Player& player) {
  if (player.play.phase < Phase::Opening) return 0;
  const Node node = player.node();
  const Lane& lane = player.play.node.timeline;
  // A pause puts the origin ahead, and the clock stands at that cue until time catches up.
  const Time reached = lane.fired > 0 ? player.asset[node.timeline[lane.fired - 1]].at : 0;
  const Time reading = (lane.held() ? lane.held_since : player.play.now) - lane.origin;
  return std::clamp(reading, reached, node.end);
}

}  // namespace cine::play
