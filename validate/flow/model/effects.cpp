#include "validate/flow/model/effects.hpp"

#include "validate/schedule/firings.hpp"

namespace cine::flow {
namespace {

using NameSet = std::set<std::string_view>;

template <class... Action>
bool is_any_of(const ir::Cue& cue) {
  return (std::holds_alternative<Action>(cue.action) || ...);
}

bool has_effect(const ir::Cue& cue) {
  if (const auto* command = std::get_if<wire::Command>(&cue.action))
    return static_cast<bool>(command->built);  // It may throw dice.
  return is_any_of<wire::SetFlag, wire::AddToFlag, wire::Assign, wire::Await, wire::PlayAsset>(cue);
}

void add_names_read(const ir::Asset& asset, wire::ExpressionId id, NameSet& names) {
  if (!id) return;
  const wire::Expression& expression = asset.expressions[id];
  if (expression.operation == wire::Operation::ReadVariable)
    names.insert(asset[asset.variables.rows()[expression.row].name]);
  if (expression.operation == wire::Operation::ReadFlag)
    names.insert(asset[asset.flags.rows()[expression.row].name]);
  add_names_read(asset, expression.left, names);
  add_names_read(asset, expression.right, names);
}

struct Footprint {
  NameSet written;
  NameSet touched;
};

Footprint footprint_of(const ir::Asset& asset, std::span<const Effect> effects) {
  Footprint footprint;
  for (const Effect& effect : effects) {
    const ir::Cue& cue = asset.cues[effect.cue];
    footprint.written.merge(names_written_by(asset, cue));
    if (const auto* assign = std::get_if<wire::Assign>(&cue.action))
      add_names_read(asset, assign->value, footprint.touched);
  }
  footprint.touched.insert(footprint.written.begin(), footprint.written.end());
  return footprint;
}

bool conflict(const Footprint& one, const Footprint& other) {
  const auto overlap = [](const NameSet& written, const NameSet& touched) {
    return std::ranges::any_of(written,
                               [&](std::string_view name) { return touched.contains(name); });
  };
  return overlap(one.written, other.touched) || overlap(other.written, one.touched);
}

/// An await does not hold back the other cues on its character, unless they hold the clock too.
std::vector<Effect> typed_effects(const ir::Asset& asset, const ir::Node& node) {
  std::vector<Effect> effects;
  std::vector<wire::CueId> open;
  std::uint32_t character = 0;
  bool has_waited = false;
  for (const wire::CueId id : node.embedded) {
    const ir::Cue& cue = asset.cues[id];
    const bool holds = is_any_of<wire::Await, wire::Wait>(cue);
    if (cue.at_char != character || (holds && !open.empty())) {
      has_waited = true;
      open.clear();
    }
    character = cue.at_char;
    if (is_any_of<wire::Await>(cue)) open.push_back(id);
    if (has_effect(cue)) effects.push_back({id, open, !has_waited});
  }
  return effects;
}

std::vector<Effect> timed_effects(const ir::Asset& asset, const ir::Node& node) {
  std::vector<Effect> effects;
  bool has_waited = false;
  for (const wire::CueId id : node.timeline) {
    const ir::Cue& cue = asset.cues[id];
    if (cue.at > node.end) break;
    if (has_effect(cue)) effects.push_back({id, {}, !has_waited && cue.at == 0});
    if (is_any_of<wire::Await>(cue)) effects.back().open_awaits = {id};
    has_waited = has_waited || is_any_of<wire::Await, wire::Wait, wire::Pause>(cue);
  }
  return effects;
}

}  // namespace

std::set<std::string_view> names_written_by(const ir::Asset& asset, const ir::Cue& cue) {
  const auto name_of = [&](wire::FlagId flag) { return asset[asset.flags[flag].name]; };
  if (const auto* set = std::get_if<wire::SetFlag>(&cue.action)) return {name_of(set->flag)};
  if (const auto* add = std::get_if<wire::AddToFlag>(&cue.action)) return {name_of(add->flag)};
  if (const auto* assign = std::get_if<wire::Assign>(&cue.action))
    return {assign->flag ? name_of(assign->flag) : asset[asset.variables[assign->variable].name]};
  NameSet names;
  if (const auto* await = std::get_if<wire::Await>(&cue.action)) {
    for (const wire::Value& name : asset.values[await->sets]) names.insert(asset[name.text]);
  } else if (const ir::Call* call = asset.call_of(cue);
             call != nullptr && call->callee != nullptr) {
    const ir::Asset& callee = *call->callee;
    for (const ir::Flag& flag : callee.flags.rows()) names.insert(callee[flag.name]);
    for (const wire::Variable& variable : callee.variables.rows()) {
      if (variable.owner != wire::Owner::Local) names.insert(callee[variable.name]);
    }
  }
  return names;
}

NodeEffects effects_of(const ir::Asset& asset, const ir::Node& node) {
  NodeEffects effects{typed_effects(asset, node), timed_effects(asset, node)};
  if (effects.typed.empty() || effects.timed.empty()) {
    effects.usual_order.assign(effects.typed.size() + effects.timed.size(), effects.timed.empty());
    return effects;
  }
  for (const schedule::Firing& firing : schedule::all_firings(asset, node)) {
    if (has_effect(asset.cues[firing.cue]))
      effects.usual_order.push_back(firing.cue.index - node.embedded.first < node.embedded.count);
  }
  effects.has_race =
      conflict(footprint_of(asset, effects.typed), footprint_of(asset, effects.timed));
  return effects;
}

}  // namespace cine::flow
