#include "runtime/player/story.hpp"

#include "runtime/player/events.hpp"
#include "runtime/player/languages.hpp"
#include "runtime/player/options.hpp"
#include "runtime/player/shown_text.hpp"

namespace cine::play {
namespace {

using namespace wire;

void init_line_event(const Player& player, cine_event_kind kind, cine_event& event) {
  init_event(player, kind, event);
  event.as.line = describe_line(player, player.node());
  event.who = event.as.line.speaker;
}

void evaluate_texts(Player& player, Evaluation& evaluation) {
  build_texts(player, {&evaluation, [](void* self, ExpressionId value, story::TextBuffer& out) {
                         static_cast<Evaluation*>(self)->write(value, out);
                       }});
}

void follow(Player& player, NodeId next) {
  const std::uint32_t unanswered = player.play.visits - player.play.visits_at_answer;
  const std::uint64_t nodes = player.asset.all<Section::Nodes>().count;
  if (unanswered > nodes + kMaxUnansweredVisits) return end_as_stuck(player);
  go_to(player, next);
}

bool take_branch(Player& player, cine_event& event) {
  Evaluation evaluation(player);
  const std::uint32_t way = choose_way(player, evaluation);
  if (!evaluation.commit(event)) return true;
  if (way == kNone) {
    end_as_stuck(player);
  } else {
    mark_taken(player, way);
    follow(player, player.asset[player.node().options[way]].next);
  }
  return false;
}

bool offer_choice(Player& player, cine_event& event) {
  Evaluation evaluation(player);
  evaluate_guards(player, evaluation);
  evaluate_texts(player, evaluation);
  if (!evaluation.commit(event)) return true;
  const bool is_empty = first_offered(player, 0, player.node().options.count) == kNone;
  if (is_empty && (!player.node().next || player.node().options.count == 0)) {
    end_as_stuck(player);
    return false;
  }
  player.play.phase = PlayPhase::Choosing;
  if (player.play.skipping && !is_empty) {
    player.play.skipping = false;
    player.play.advanced_to = player.play.now;
  }
  describe_choice(player, event);
  return true;
}

}  // namespace

void end_as_stuck(Player& player) {
  player.play.stuck = true;
  player.play.phase = PlayPhase::Ending;
}

void go_to(Player& player, NodeId node) {
  PlayState& play = player.play;
  const CueClock at_zero{.origin = play.now};
  play.node = {.id = node, .timeline = at_zero, .typing = at_zero};
  play.phase = PlayPhase::Entering;
  ++play.visits;
  player.built_texts = 0;
  player.fired_events = 0;
  if (player.changes_language) change_language(player);
}

void rebuild_chosen_text(Player& player) {
  Evaluation evaluation(player);
  evaluate_texts(player, evaluation);
  player.question = {};
}

bool falls_through(const Player& player) {
  const Node node = player.node();
  return node.next && first_offered(player, 0, node.options.count) == kNone;
}

void fall_through(Player& player) {
  follow(player, player.node().next);
}

bool open_node(Player& player, cine_event& event) {
  PlayState& play = player.play;
  const Node node = player.node();
  if (node.delivery) {
    Evaluation evaluation(player);
    evaluate_texts(player, evaluation);
    if (!evaluation.commit(event)) return true;
  }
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
  switch (node.exit) {
    case Exit::Choice: return offer_choice(player, event);
    case Exit::Branch: return take_branch(player, event);
    case Exit::Next: follow(player, node.next); break;
    case Exit::End: player.play.phase = PlayPhase::Ending; break;
  }
  return false;
}

bool take_chosen(Player& player, cine_event& event) {
  const std::uint32_t index = player.play.node.chosen;
  const Option option = player.asset[player.node().options[index]];
  init_event(player, CINE_EVENT_CHOSEN, event);
  event.as.chosen = {index, ShownText(player, kFirstOptionText + index).text(),
                     player.asset.name_of(option.text)};
  mark_taken(player, index);
  go_to(player, option.next);
  return true;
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
