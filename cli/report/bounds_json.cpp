#include "cli/report/bounds_json.hpp"

#include <set>

#include "compiler/diagnostics/subject.hpp"
#include "runtime/format/names.hpp"

namespace cine::cli {

using namespace wire;

namespace {

void write_entry_bounds(const AssetView& asset, JsonWriter& json) {
  const std::vector<cine_entry_info> entries = entry_bounds(asset);
  if (entries.empty()) return;
  json.key("entries").begin_list();
  for (const cine_entry_info& entry : entries) {
    json.begin_object().key("name").text(entry.name);
    json.key("shortest").seconds(entry.shortest).key("longest").seconds(entry.longest);
    json.key("exact").flag(entry.exact).end_object();
  }
  json.end_list();
}

}  // namespace

WaitDescription describe_wait(const AssetView& asset, CueId wait) {
  const Cue cue = asset[wait];
  const auto action = asset.action<Wait>(wait);
  const Name on = action.who ? asset[action.who].id : action.on ? asset[action.on].name : Name{};
  return {describe({Subject::Form::Cue, cue.index, {}, Wait::kName, to_seconds(cue.at)}),
          on ? asset.name(on) : "line"};
}

std::vector<cine_entry_info> entry_bounds(const AssetView& asset) {
  const std::uint32_t count = asset.count(Section::Entries);
  if (count < 2) return {};
  std::vector<cine_entry_info> entries(count, {.size = sizeof(cine_entry_info)});
  for (std::uint32_t index = 0; index < count; ++index)
    cine_asset_describe_entry(reinterpret_cast<const cine_asset*>(asset.row()), index,
                              &entries[index]);
  return entries;
}

std::vector<std::string_view> loop_of(const AssetView& asset) {
  std::vector<std::string_view> names;
  std::set<std::string_view> seen;
  for (const auto step : asset.all<Section::Loop>()) {
    const std::string_view name = written_node_name(asset.name(asset[asset[step].node].id));
    if (!name.empty() && seen.insert(name).second) names.push_back(name);
  }
  return names;
}

std::vector<RouteStep> route_of(const AssetView& asset) {
  std::vector<RouteStep> steps;
  for (const auto id : asset.all<Section::Route>()) {
    const RouteStep step = asset[id];
    const bool is_generated = *asset.name(asset[step.node].id) == kGeneratedMark;
    if (!is_generated || step.takes > 0 || step.option != kNone) steps.push_back(step);
  }
  return steps;
}

void write_bounds(const AssetView& asset, JsonWriter& json) {
  const Asset header = asset.header();
  json.key("shortest").seconds(header.shortest).key("longest").seconds(header.longest);
  json.key("exact").flag(header.exact).key("coarse").seconds(header.coarse);
  json.key("loop");
  if (asset.all<Section::Loop>().count == 0) {
    json.null();
  } else {
    json.begin_list();
    for (const std::string_view name : loop_of(asset)) json.node_id(name);
    json.end_list();
  }
  json.key("longest_once").seconds(header.longest_once).key("route").begin_list();
  for (const RouteStep& step : route_of(asset)) {
    json.begin_object();
    if (step.wait) {
      const WaitDescription description = describe_wait(asset, step.wait);
      json.key("cue").text(description.cue).key("index").number(asset[step.wait].index);
      json.key("on").text(description.on);
    } else {
      json.key("node").node_id(written_node_name(asset.name(asset[step.node].id)));
      if (step.option != kNone) json.key("option").number(step.option);
    }
    json.key("seconds").seconds(step.takes).end_object();
  }
  json.end_list();
}

void write_bounds_json(std::span<const BoundsRow> rows, Output& out) {
  JsonWriter json(JsonWriter::Layout::Indented);
  json.begin_object().key("version").number(1).key("assets").begin_list();
  for (const BoundsRow& row : rows) {
    const Asset header = row.asset.header();
    const TextCounts counts = count_words(row.asset);
    json.begin_object().key("id").text(row.asset.name(header.id));
    json.key("kind").text(word_for(header.kind)).key("file").text(row.file);
    write_bounds(row.asset, json);
    write_entry_bounds(row.asset, json);
    json.key("lines").number(static_cast<double>(counts.lines));
    json.key("words").number(static_cast<double>(counts.words));
    row.budget ? json.key("budget").number(*row.budget) : json.key("budget").null();
    json.end_object();
  }
  out.write(json.end_list().end_object().take());
}

}  // namespace cine::cli
