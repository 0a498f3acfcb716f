#include "cli/preview/engine/story_values.hpp"

#include <set>

#include "runtime/format/names.hpp"
#include "runtime/player/player.hpp"
#include "validate/sim/story_value.hpp"

namespace cine::cli::preview {
namespace {

using wire::Section;

void write_variable(const play::Player& player, wire::VariableId id, JsonWriter& json) {
  const story::Declaration declared(player.asset, id);
  if (declared.owner >= wire::Owner::Hidden) return;
  json.begin_object().key("name").text(wire::written_variable_name(declared.name));
  json.key("type").text(wire::word_for(declared.start.type));
  json.key("owner").text(wire::word_for(declared.owner));
  json.key("members").text_or_null(declared.members);
  json.key("value").text(sim::spell_value(sim::copy_of(player.variables[id.index].value.get())));
  json.end_object();
}

void write_flag(const play::Player& player, wire::FlagId id, JsonWriter& json) {
  json.begin_object().key("name").text(player.asset.name_of(id)).key("type").text("flag");
  json.key("value").text(std::to_string(player.flags[id.index].value)).end_object();
}

void write_names(const std::set<std::string_view>& names, JsonWriter& json) {
  json.begin_list();
  for (const std::string_view name : names) json.text(name);
  json.end_list();
}

void add_awaited(const cine_asset* asset, std::set<std::string_view>& names) {
  const wire::AssetView view = play::unwrap(asset);
  for (const wire::CueId cue : view.all<Section::Cues>()) {
    if (!view.is<wire::Await>(cue)) continue;
    for (const auto value : view.action<wire::Await>(cue).sets)
      names.emplace(view.name(view[value].text));
  }
}

}  // namespace

void write_story_values(const Player& player, JsonWriter& json) {
  const play::Player& outermost = play::unwrap(player.get());
  json.key("variables").begin_list();
  for (const wire::VariableId id : outermost.asset.all<Section::Variables>())
    write_variable(outermost, id, json);
  for (const wire::FlagId id : outermost.asset.all<Section::Flags>())
    write_flag(outermost, id, json);
  json.end_list();

  std::set<std::string_view> functions;
  std::set<std::string_view> awaited;
  for (const cine_asset* asset : asset_and_callees(cine_player_asset(player.get()))) {
    const wire::AssetView view = play::unwrap(asset);
    for (const wire::FunctionId id : view.all<Section::Functions>())
      functions.emplace(view.name_of(id));
    add_awaited(asset, awaited);
  }
  write_names(functions, json.key("functions"));
  write_names(awaited, json.key("awaited"));
}

}  // namespace cine::cli::preview
