#include "runtime/player/cue_clocks.hpp"

#include "runtime/math/typing.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/shown_text.hpp"

namespace cine::play {
namespace {

using namespace wire;
using Kind = NodeStep::Kind;

NodeStep timeline_step(const Player& player, const Node& node) {
  const CueClock& clock = player.play.node.timeline;
  if (clock.held()) return {};
  if (clock.fired == node.timeline.count) return {Kind::Finish, {}, later(clock.origin, node.end)};
  const CueId cue = node.timeline[clock.fired];
  return {Kind::TimelineCue, cue, later(clock.origin, player.asset[cue].at)};
}

bool holds_its_clock(const AssetView& asset, CueId cue) {
  if (asset.is<Command>(cue)) return asset.action<Command>(cue).limit != kNoTime;
  return asset.is<Await>(cue) || asset.is<Staging>(cue) || asset.is<Wait>(cue);
}

NodeStep typing_step(const Player& player, const Node& node) {
  if (!node.delivery) return {Kind::Finish, {}, 0};
  const NodeState& state = player.play.node;
  const CueClock& clock = state.typing;
  const Text text = player.asset[node.text];
  if (clock.fired < text.anchors.count) {
    // All cues at one character fire together; a pause or an await among them delays the next
    // character. Only a second await has to wait its turn.
    const Anchor anchor = player.asset[text.anchors[clock.fired]];
    const bool must_wait = clock.held() && holds_its_clock(player.asset, anchor.cue);
    if (anchor.at_char <= state.shown && !must_wait) return {Kind::TextCue, anchor.cue, 0};
  }
  if (clock.held()) return {};
  const bool typed = state.shown == text.length;
  const double speed = player.asset[node.delivery].speed * state.text_speed;
  const Time at = later(clock.origin, typing_time(typed ? text.length : state.shown + 1, speed));
  return {typed ? Kind::Finish : Kind::Reveal, {}, at};
}

NodeStep earlier(const NodeStep& typing, const NodeStep& timeline, Time earliest_end) {
  if (typing.kind != Kind::Finish && timeline.kind != Kind::Finish) {
    return typing.at <= timeline.at ? typing : timeline;
  }
  if (typing.kind != Kind::Finish) return typing;
  if (timeline.kind != Kind::Finish) return timeline;
  return {Kind::Finish, {}, std::max({typing.at, timeline.at, earliest_end})};
}

}  // namespace

NodeStep next_step(const Player& player) {
  const Node node = player.node();
  const NodeState& state = player.play.node;
  NodeStep step =
      earlier(typing_step(player, node), timeline_step(player, node), state.earliest_end);
  if (step.kind != Kind::Held && (state.fast_forwarded || step.at < player.play.now)) {
    step.at = player.play.now;
  }
  return step;
}

bool reveal_character(Player& player, cine_event& event) {
  const Node node = player.node();
  const Text text = player.asset[node.text];
  const PackView& pack = player.asset.pack();
  NodeState& state = player.play.node;
  const bool visible = pack.cluster(text, state.shown_bytes) == Cluster::Visible;
  ++state.shown;
  // Stop at the NUL, as a host would, even if a forged file gives the text a larger size.
  const char* bytes = pack.text(text);
  if (bytes[state.shown_bytes] != '\0') ++state.shown_bytes;
  while (bytes[state.shown_bytes] != '\0' &&
         pack.cluster(text, state.shown_bytes) == Cluster::Continues) {
    ++state.shown_bytes;
  }
  if (!visible || state.fast_forwarded || player.play.skipping) return false;
  if (player.asset.find_by_key<Section::Recordings>(node.delivery)) return false;

  const MemberId speaker = player.asset[node.delivery].speaker;
  const Member member = speaker ? player.asset[speaker] : Member{};
  const double pitch =
      between(member.lowest_pitch, member.highest_pitch, blip_variation(text.length, state.shown));
  init_event(player, CINE_EVENT_BLIP, event);
  event.who = to_public(player, speaker);
  event.as.blip = {player.asset.name(member.voice), pitch, state.shown,
                   ShownText(player, kMainText).offset_of(state.shown_bytes)};
  return true;
}

Time cue_time(const Player& player) {
  if (player.play.phase < PlayPhase::Opening) return 0;
  const Node node = player.node();
  const CueClock& clock = player.play.node.timeline;
  // A pause puts the origin ahead, and the clock stands at that cue until time catches up.
  const Time reached = clock.fired > 0 ? player.asset[node.timeline[clock.fired - 1]].at : 0;
  const Time reading = (clock.held() ? clock.held_since : player.play.now) - clock.origin;
  return std::clamp(reading, reached, node.end);
}

}  // namespace cine::play
