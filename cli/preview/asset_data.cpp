#include "cli/preview/asset_data.hpp"

#include "cli/preview/graph_data.hpp"
#include "cli/preview/json_values.hpp"
#include "cli/preview/rig_data.hpp"

namespace cine::cli::preview {
namespace {

/// A larger source is left out of the page, which then gives line numbers without excerpts.
constexpr std::size_t kLargestSource = 500'000;

void write_cast(const ir::Asset& asset, JsonWriter& json) {
  json.key("cast").begin_list();
  for (const ir::Member& member : asset.members.rows()) {
    const auto [red, green, blue, alpha] = member.color;
    json.begin_object().key("id").text(asset[member.id]);
    json.key("name").text(asset[member.name ? member.name : member.id]);
    if (red != 1 || green != 1 || blue != 1)
      write_point(glm::round(Vec3{red, green, blue} * 255.0), json.key("color"));
    json.end_object();
  }
  json.end_list().key("marks").begin_list();
  for (const wire::Mark& mark : asset.marks.rows()) {
    json.begin_object().key("name").text(asset[mark.name]).key("placed").flag(mark.placed);
    write_point(mark.point, json.key("position"));
    json.end_object();
  }
  json.end_list();
}

void write_keyframe(const ir::Keyframe& frame, bool is_camera, const LineIndex& lines,
                    JsonWriter& json) {
  const Key& key = frame.key;
  json.begin_object().key("time").number(page_seconds(key.time())).key("name").text("key");
  json.key("subject").text(describe(frame.place.subject));
  write_span(lines, frame.place.span, json.key("span"));
  json.key("fields").begin_object().key("tick").number(key.tick);
  write_point(key.position, json.key("position"));
  if (key.facing == Facing::Keyed) {
    json.key("yaw").number(key.heading.yaw).key("pitch").number(key.heading.pitch);
  } else {
    json.key("facing").text(wire::word_for(key.facing));
  }
  if (is_camera) json.key("fov").number(key.fov_degrees);
  json.key("interpolation").text(wire::word_for(key.easing));
  json.end_object().end_object();
}

void write_channels(const ir::Asset& asset, const LineIndex& lines, JsonWriter& json) {
  json.key("channels").begin_list();
  for (const ir::Channel& channel : asset.channels.rows()) {
    json.begin_object().key("name").text(asset[channel.name]);
    if (channel.actor) json.key("actor").number(channel.actor.index);
    json.key("keys").begin_list();
    for (const ir::Keyframe& frame : channel.keys)
      write_keyframe(frame, !channel.actor, lines, json);
    json.end_list().end_object();
  }
  json.end_list();
}

void write_entries(const ir::Asset& asset, JsonWriter& json) {
  json.key("entries").begin_list();
  for (const wire::Entry& entry : asset.entries.rows()) {
    if (!entry.node) continue;
    json.begin_object().key("name").text(asset[entry.name]);
    json.key("node").number(entry.node.index).end_object();
  }
  json.end_list();
}

void write_plays(ir::Asset& asset, const cine_asset* rig, const LineIndex& lines,
                 JsonWriter& json) {
  const flow::Links links(asset);
  const flow::Prover prover(asset, flow::Prover::Scope::FirstPlay);
  write_channels(asset, lines, json);
  write_states(asset, links, prover, json);
  write_longest_route(asset, json);
  const Recordings recordings = record_nodes(asset, links, prover, rig, lines);
  write_nodes(asset, &recordings, lines, json.key("nodes"));
  json.key("plays").begin_list();
  for (const std::string& command : recordings.plays) json.text(command);
  json.end_list();
}

}  // namespace

std::string asset_json(ir::Asset& asset, bool can_play, const cine_asset* rig) {
  const std::string& source = asset.file->text;
  const LineIndex lines(source);
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("source").text(source.size() <= kLargestSource ? source : "");
  write_cast(asset, json);
  write_entries(asset, json);
  if (!can_play) {
    write_nodes(asset, nullptr, lines, json.key("nodes"));
  } else if (asset.kind == wire::AssetKind::Rig || asset.kind == wire::AssetKind::Track) {
    write_rig(asset, lines, json);
  } else {
    write_plays(asset, rig, lines, json);
  }
  return json.end_object().take();
}

}  // namespace cine::cli::preview
