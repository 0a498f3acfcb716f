#include "cli/preview/graph_data.hpp"

#include "cli/preview/json_values.hpp"
#include "cli/report/expression_text.hpp"

namespace cine::cli::preview {
namespace {

/// If the state graph has this many edges more than the control-flow graph, the page gets the
/// control-flow graph instead.
constexpr std::size_t kMostExtraEdges = 20'000;

void write_transitions(const ir::Asset& asset, const ir::Node& node, JsonWriter& json) {
  json.begin_list();
  if (node.exit == wire::Exit::Next && node.next)
    json.begin_object().key("to").number(node.next.index).end_object();
  for (std::uint32_t index = 0; index < node.options.count; ++index) {
    const ir::Option& option = asset.options[node.options[index]];
    json.begin_object();
    if (node.pick && !(node.pick->has_else && index + 1 == node.options.count))
      json.key("pick").text(wire::word_for(node.pick->order));
    if (option.next) json.key("to").number(option.next.index);
    if (option.text) json.key("text").text(text_with_values(asset, option.text));
    if (option.once) json.key("once").flag(true);
    if (!option.written_condition.empty()) json.key("condition").text(option.written_condition);
    json.end_object();
  }
  json.end_list();
}

}  // namespace

void write_nodes(const ir::Asset& asset, const Recordings* recordings, const LineIndex& lines,
                 JsonWriter& json) {
  json.begin_list();
  for (const wire::NodeId id : asset.nodes.ids()) {
    const ir::Node& node = asset.nodes[id];
    json.begin_object().key("id").text(asset[node.id]);
    json.key("exit").text(wire::word_for(node.exit));
    json.key("subject").text(describe(node.place.subject));
    write_span(lines, node.place.span, json.key("span"));
    if (node.text) json.key("text").text(text_with_values(asset, node.text));
    if (node.delivery) json.key("line").flag(true);
    if (node.delivery && node.delivery->speaker)
      json.key("speaker").number(node.delivery->speaker.index);
    write_transitions(asset, node, json.key("ways"));
    if (recordings != nullptr && !recordings->by_node[id.index].empty())
      json.key("take").raw(recordings->by_node[id.index]);
    json.end_object();
  }
  json.end_list();
}

void write_states(const ir::Asset& asset, const flow::Flow& flow, JsonWriter& json) {
  const bool follows_flags =
      flow.states().is_complete &&
      flow.states().successors.edge_count() <= flow.cfg().successors.edge_count() + kMostExtraEdges;
  const flow::StateGraph& state_graph = follows_flags ? flow.states() : flow.cfg();
  json.key("followsFlags").flag(follows_flags).key("starts").begin_list();
  for (const std::uint32_t state : state_graph.entries) json.number(state);
  json.end_list().key("states").begin_list();
  for (std::uint32_t state = 0; state < state_graph.successors.size(); ++state) {
    const wire::NodeId node = state_graph.states[state].node;
    json.begin_list().number(node.index);
    for (const flow::Edge& edge : state_graph.successors.edges(state)) {
      const bool is_option = edge.option != wire::kNone;
      json.number(is_option ? edge.option - asset.nodes[node].options.first : 0).number(edge.to);
    }
    json.end_list();
  }
  json.end_list();
}

void write_longest_route(const ir::Asset& asset, JsonWriter& json) {
  json.key("longest").begin_list();
  for (const wire::RouteStep& step : asset.bounds.route) {
    if (!step.wait) json.number(step.node.index);
  }
  json.end_list().key("loop").begin_list();
  for (const wire::NodeId node : asset.bounds.loop) json.number(node.index);
  json.end_list();
}

}  // namespace cine::cli::preview
