#include "cli/preview/graph_data.hpp"

#include "cli/report/expression_text.hpp"

namespace cine::cli::preview {
namespace {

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
  if (node.exit == wire::Exit::Choice && node.next) {
    json.begin_object().key("to").number(node.next.index);
    json.key("condition").text("no option is open").end_object();
  }
  json.end_list();
}

/// The engine says which cue has fired, and these say where each is written.
void write_cues(std::span<const ir::Cue> cues, PlaceWriter& places, JsonWriter& json) {
  json.begin_list();
  for (const ir::Cue& cue : cues) {
    places.write(cue.place, json.begin_object().key("action").text(cue.action_name()));
    if (cue.index != wire::kNone) json.key("index").number(cue.index);
    json.end_object();
  }
  json.end_list();
}

void write_node(const ir::Asset& asset, const ir::Node& node, PlaceWriter& places,
                JsonWriter& json) {
  json.begin_object().key("id").text(asset[node.id]).key("exit").text(wire::word_for(node.exit));
  if (asset.is_yarn) json.key("title").text(wire::written_node_name(asset[node.id]));
  places.write(node.place, json);
  if (node.is_generated) json.key("isGenerated").flag(true);
  if (node.text) json.key("text").text(text_with_values(asset, node.text));
  if (node.delivery) json.key("line").flag(true);
  if (node.delivery && node.delivery->speaker)
    json.key("speaker").number(node.delivery->speaker.index);
  write_transitions(asset, node, json.key("ways"));
  if (node.timeline.count > 0) write_cues(asset.cues[node.timeline], places, json.key("timeline"));
  if (node.embedded.count > 0) write_cues(asset.cues[node.embedded], places, json.key("events"));
  json.end_object();
}

void write_entries(const ir::Asset& asset, JsonWriter& json) {
  json.begin_list();
  for (const wire::Entry& entry : asset.entries.rows()) {
    if (!entry.node) continue;
    json.begin_object().key("name").text(asset[entry.name]);
    json.key("node").number(entry.node.index).end_object();
  }
  json.end_list();
}

void write_yarn_links(const ir::Asset& asset, JsonWriter& json) {
  json.begin_list();
  for (const ir::YarnLink& link : asset.yarn_links) {
    json.begin_object().key("from").text(asset.written_name({link.from}));
    if (link.to != wire::kNone) json.key("to").text(asset.written_name({link.to}));
    json.key("written").text(link.written).key("isDetour").flag(link.is_detour).end_object();
  }
  json.end_list();
}

}  // namespace

void write_graph(const ir::Asset& asset, PlaceWriter& places, JsonWriter& json) {
  write_entries(asset, json.key("entries"));
  if (asset.is_yarn) write_yarn_links(asset, json.key("yarnLinks"));
  json.key("nodes").begin_list();
  for (const ir::Node& node : asset.nodes.rows()) write_node(asset, node, places, json);
  json.end_list().key("longest").begin_list();
  for (const wire::RouteStep& step : asset.bounds.route) {
    if (!step.wait) json.number(step.node.index);
  }
  json.end_list().key("loop").begin_list();
  for (const wire::NodeId node : asset.bounds.loop) json.number(node.index);
  json.end_list();
}

}  // namespace cine::cli::preview
