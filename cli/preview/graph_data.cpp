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
    if (option.once || option.mark) json.key("once").flag(true);
    if (!option.written_condition.empty()) json.key("condition").text(option.written_condition);
    json.end_object();
  }
  if (node.exit == wire::Exit::Choice && node.next)
    json.begin_object()
        .key("to")
        .number(node.next.index)
        .key("condition")
        .text("no option is open")
        .end_object();
  json.end_list();
}

flow::Offers offers_by_links(const ir::Asset& asset, const flow::Links& links) {
  flow::Offers offers{.entries = links.entries};
  for (const wire::NodeId node : asset.nodes.ids()) {
    flow::Offers::Visit& visit = offers.visits.emplace_back(flow::Offers::Visit{node});
    for (const Edge& edge : links.graph.edges(node.index))
      visit.ways.insert({edge.label != wire::kNone ? edge.label - asset.nodes[node].options.first
                                                   : asset.nodes[node].options.count,
                         edge.to});
  }
  return offers;
}

}  // namespace

void write_nodes(const ir::Asset& asset, const Recordings* recordings, const LineIndex& lines,
                 JsonWriter& json) {
  json.begin_list();
  for (const wire::NodeId id : asset.nodes.ids()) {
    const ir::Node& node = asset.nodes[id];
    json.begin_object().key("id").text(node_text(asset[node.id]));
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

void write_states(const ir::Asset& asset, const flow::Links& links, const flow::Prover& prover,
                  JsonWriter& json) {
  const std::optional<flow::Offers> by_flags =
      prover.offers(links.graph.edge_count() + kMostExtraEdges);
  const flow::Offers offers = by_flags ? *by_flags : offers_by_links(asset, links);
  json.key("followsFlags").flag(by_flags.has_value()).key("starts").begin_list();
  for (const std::uint32_t visit : offers.entries) json.number(visit);
  json.end_list().key("states").begin_list();
  for (const flow::Offers::Visit& visit : offers.visits) {
    json.begin_list().number(visit.node.index);
    for (const flow::Offers::Way& way : visit.ways) json.number(way.number).number(way.visit);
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
