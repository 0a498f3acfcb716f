#include "runtime/player/story.hpp"

#include "runtime/format/conditions.hpp"
#include "runtime/player/events.hpp"

namespace cine::play {
namespace {

using namespace wire;

void init_line_event(const Player& player, cine_event_kind kind, cine_event& event) {
  init_event(player, kind, event);
  event.as.line = describe_line(player, player.node());
  event.who = event.as.line.speaker;
}

void end_as_stuck(Player& player) {
  player.play.stuck = true;
  player.play.phase = PlayPhase::Ending;
}

OptionId first_offered(const Player& player, const Node& node) {
  for (const OptionId option : node.options) {
    if (is_offered(player, player.asset[option])) return option;
  }
  return {};
}

void follow(Player& player, NodeId next) {
  const std::uint32_t unanswered = player.play.visits - player.play.visits_at_answer;
  const std::uint64_t nodes = player.asset.all<Section::Nodes>().count;
  if (unanswered > nodes + kMaxUnansweredVisits) return end_as_stuck(player);
  go_to(player, next);
}

void offer_choice(Player& player, cine_event& event) {
  player.play.phase = PlayPhase::Choosing;
  if (player.play.skipping) {
    player.play.skipping = false;
    player.play.advanced_to = player.play.now;
  }
  describe_choice(player, event);
}

}  // namespace

void go_to(Player& player, NodeId node) {
  PlayState& play = player.play;
  const CueClock at_zero{.origin = play.now};
  play.node = {.id = node, .timeline = at_zero, .typing = at_zero};
  play.phase = PlayPhase::Entering;
  ++play.visits;
}

bool open_node(Player& player, cine_event& event) {
  PlayState& play = player.play;
  const Node node = player.node();
  play.phase = PlayPhase::Running;
  if (!node.delivery) return false;
  const Delivery delivery = player.asset[node.delivery];
  if (delivery.speaker && delivery.speaker != play.speaker) {
    play.earlier_speaker = play.speaker;
    play.speaker = delivery.speaker;
  }
  play.node.text_speed = player.local.text_speed;
  play.node.earliest_end = later(play.now, delivery.least);
  init_line_event(player, CINE_EVENT_LINE, event);
  return true;
}

bool finish_node(Player& player, cine_event& event) {
  if (!player.node().delivery) return leave_node(player, event);
  player.play.phase = PlayPhase::Complete;
  init_line_event(player, CINE_EVENT_LINE_COMPLETE, event);
  return true;
}

bool leave_node(Player& player, cine_event& event) {
  const Node node = player.node();
  const OptionId option = first_offered(player, node);
  if (node.exit == Exit::End) {
    player.play.phase = PlayPhase::Ending;
  } else if (node.exit == Exit::Next) {
    follow(player, node.next);
  } else if (!option) {
    end_as_stuck(player);
  } else if (node.exit == Exit::Branch) {
    follow(player, player.asset[option].next);
  } else {
    offer_choice(player, event);
    return true;
  }
  return false;
}

bool take_chosen(Player& player, cine_event& event) {
  const std::uint32_t index = player.play.node.chosen;
  const Option option = player.asset[player.node().options[index]];
  const Text text = player.asset[option.text];
  init_event(player, CINE_EVENT_CHOSEN, event);
  event.as.chosen = {index, player.asset.pack().text(text), player.asset.name(text.key)};
  if (option.once) player.onces[option.once.index].used = true;
  go_to(player, option.next);
  return true;
}

bool is_offered(const Player& player, const Option& option) {
  if (option.once && player.onces[option.once.index].used) return false;
  return holds(
      option.condition, [&](Condition test) { return player.asset[Id<Section::Tests>{test}]; },
      [&](FlagId flag) { return player.flags[flag.index].value; });
}

void set_flag(Player& player, FlagId flag, std::int32_t value) {
  FlagState& state = player.flags[flag.index];
  if (state.changed_in != player.play.visits) {
    state.before = state.value;
    state.changed_in = player.play.visits;
  }
  state.value = value;
}

SpeakerAndListener speaker_and_listener(const Player& player) {
  const std::size_t members = player.members.size();
  if (members == 0) return {};
  const Node node = player.node();
  const MemberId speaker = player.play.speaker ? player.play.speaker : MemberId{0};
  const MemberId addressed = node.delivery ? player.asset[node.delivery].listener : MemberId{};
  if (addressed) return {speaker, addressed};
  if (player.play.earlier_speaker) return {speaker, player.play.earlier_speaker};
  if (members == 1) return {speaker, {}};
  return {speaker, MemberId{speaker.index == 0 ? 1U : 0U}};
}

}  // namespace cine::play
