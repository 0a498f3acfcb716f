#include "cli/preview/engine/way_to_node.hpp"

#include "cli/preview/engine/playthrough.hpp"

namespace cine::cli::preview {
namespace {

sim::Plan plan_way(const Route& route, wire::NodeId goal) {
  const Play& play = route.front();
  for (Playthrough playthrough(route);; playthrough.advance_to(playthrough.due())) {
    const sim::Session& session = playthrough.session();
    while (const std::optional<cine_event> event = playthrough.next()) {
      if (session.current_node() == sim::Session::NodeKey{play.asset, goal}) return {};
      if (!sim::is_decision_point(*event)) continue;
      return sim::Navigator(play.asset, goal)
          .plan(session.player(), *event, {}, playthrough.simulation().world_state().functions);
    }
    if (playthrough.due() == kNever) return {};
  }
}

}  // namespace

void write_way_to_node(const Route& route, wire::NodeId goal, JsonWriter& json) {
  const sim::Plan plan = plan_way(route, goal);
  json.key("choices").begin_list();
  for (const sim::PlannedDecision& planned : plan) {
    if (planned.decision.option != CINE_NONE) json.number(planned.decision.option);
  }
  json.end_list().key("answers").begin_list();
  for (const sim::PlannedDecision& planned : plan) {
    for (const auto& [name, value] : planned.decision.answer)
      json.text(name + '=' + sim::spell_value(value));
  }
  json.end_list();
}

}  // namespace cine::cli::preview
