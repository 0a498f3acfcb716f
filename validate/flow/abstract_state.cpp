#include "validate/flow/abstract_state.hpp"

#include <algorithm>
#include <map>

#include "runtime/format/conditions.hpp"
#include "validate/schedule/firings.hpp"

namespace cine::flow {
namespace {

constexpr ValueRange kFalseOrTrue{0, 1};

/// Whether two effects leave a flag with the same value in either order.
bool commute(const FlagEffect& left, const FlagEffect& right) {
  return left.kind == right.kind &&
         (left.kind != FlagEffect::Kind::Set || left.value == right.value);
}

/// Adds the flags on which an effect of `first` and one of `second` disagree.
void find_races(std::span<const FlagEffect> first, std::span<const FlagEffect> second,
                std::vector<wire::FlagId>& racing) {
  std::map<wire::FlagId, std::pair<FlagEffect, bool>> alike;
  for (const FlagEffect& effect : first) {
    auto& [earliest, agree] = alike.try_emplace(effect.flag, effect, true).first->second;
    agree = agree && commute(earliest, effect);
  }
  for (const FlagEffect& effect : second) {
    const auto found = alike.find(effect.flag);
    if (found == alike.end() || (found->second.second && commute(found->second.first, effect)))
      continue;
    racing.push_back(effect.flag);
    alike.erase(found);
  }
}

}  // namespace

const Fact* find_fact(const AbstractState& facts, std::uint32_t variable) {
  const auto found = std::ranges::lower_bound(facts, variable, {}, &Fact::variable);
  return found != facts.end() && found->variable == variable ? &*found : nullptr;
}

FlagModel::FlagModel(const ir::Asset& asset) : asset_(asset), usage_(asset.flags.size()) {
  if (usage_.empty()) return;
  for (const wire::FlagId flag : asset.flags.ids()) by_name_[asset[asset.flags[flag].name]] = flag;
  for (const wire::Test& test : asset.tests.rows()) {
    VariableUsage& usage = usage_[test.flag.index];
    usage.is_tested = true;
    usage.is_boolean = usage.is_boolean && test.low == 0 && test.high == 0;
    for (const std::int64_t edge : {test.low, test.high}) {
      if (edge == INT32_MIN || edge == INT32_MAX) continue;
      usage.lowest_tested = std::min(usage.lowest_tested, edge);
      usage.highest_tested = std::max(usage.highest_tested, edge);
    }
    // A test at the very end of the range leaves nothing beyond it to merge.
    if (test.low == INT32_MAX) usage.highest_tested = INT32_MAX;
    if (test.high == INT32_MIN) usage.lowest_tested = INT32_MIN;
  }
  for (const ir::Cue& cue : asset.cues.rows()) {
    const auto* add = std::get_if<wire::AddToFlag>(&cue.action);
    if (add == nullptr || !add->flag) continue;
    VariableUsage& usage = usage_[add->flag.index];
    usage.is_boolean = false;
    usage.rises = usage.rises || add->by > 0;
    usage.falls = usage.falls || add->by < 0;
  }
}

void FlagModel::add_effects(wire::Range<wire::Section::Cues> cues,
                            std::vector<FlagEffect>& effects) const {
  for (const ir::Cue& cue : asset_.cues[cues]) {
    if (cue.faulty) continue;
    if (const auto* set = std::get_if<wire::SetFlag>(&cue.action)) {
      effects.push_back({FlagEffect::Kind::Set, set->flag, set->value});
    } else if (const auto* add = std::get_if<wire::AddToFlag>(&cue.action)) {
      effects.push_back({FlagEffect::Kind::Add, add->flag, add->by});
    } else if (const auto* await = std::get_if<wire::Await>(&cue.action)) {
      for (const wire::Value& name : asset_.values[await->sets]) {
        const auto flag = by_name_.find(asset_[name.text]);  // It may name a variable instead.
        if (flag != by_name_.end()) effects.push_back({FlagEffect::Kind::Answer, flag->second});
      }
    } else if (const auto* assign = std::get_if<wire::Assign>(&cue.action)) {
      if (assign->flag) effects.push_back({FlagEffect::Kind::Computed, assign->flag});
    } else if (const ir::Call* call = asset_.call_of(cue)) {
      for (const wire::FlagId flag : call->written_flags)
        effects.push_back({FlagEffect::Kind::Computed, flag});
    }
  }
}

NodeEffects FlagModel::effects_of(const ir::Node& node) const {
  NodeEffects effects;
  if (usage_.empty()) return effects;
  std::vector<FlagEffect>& all = effects.in_order;
  // An await does not hold back the cues on its own character, so its answer comes before or after
  // them.
  std::vector<FlagEffect> answers;
  std::uint32_t character = 0;
  for (const wire::CueId id : node.embedded) {
    if (asset_.cues[id].at_char != character) answers.clear();
    character = asset_.cues[id].at_char;
    const std::size_t first = all.size();
    add_effects({id.index, 1}, all);
    const std::span<const FlagEffect> own = std::span(all).subspan(first);
    find_races(answers, own, effects.racing);
    if (!own.empty() && own[0].kind == FlagEffect::Kind::Answer)
      answers.assign(own.begin(), own.end());
  }
  const std::size_t typed = all.size();
  add_effects(node.timeline, all);
  find_races(std::span(all).first(typed), std::span(all).subspan(typed), effects.racing);
  return effects;
}

NodeEffects FlagModel::effects_at_normal_speed(const ir::Node& node) const {
  NodeEffects effects = effects_of(node);
  const auto is_untimed = [](const ir::Cue& cue) {
    return cue.faulty || std::holds_alternative<wire::Await>(cue.action);
  };
  if (effects.racing.empty() || node.faulty || !node.delivery || node.delivery->speed <= 0 ||
      std::ranges::any_of(asset_.cues[node.embedded], is_untimed) ||
      std::ranges::any_of(asset_.cues[node.timeline], is_untimed))
    return effects;
  effects = {};
  for (const schedule::Firing& firing : schedule::all_firings(asset_, node))
    add_effects({firing.cue.index, 1}, effects.in_order);
  return effects;
}

ValueRange FlagModel::values_of(wire::FlagId flag, const AbstractState& facts) const {
  if (const Fact* fact = find_fact(facts, flag.index)) return fact->values;
  return usage_[flag.index].is_boolean ? kFalseOrTrue : ValueRange{};
}

ValueRange FlagModel::merged(wire::FlagId flag, ValueRange values) const {
  const VariableUsage& usage = usage_[flag.index];
  if (!usage.is_tested) return {};
  if (usage.is_boolean) return values == ValueRange{0, 0} ? values : ValueRange{1, 1};
  if (!usage.falls && values.high > usage.highest_tested) {
    values = {
        static_cast<std::int32_t>(std::min<std::int64_t>(values.low, usage.highest_tested + 1)),
        INT32_MAX};
  }
  if (!usage.rises && values.low < usage.lowest_tested) {
    values = {INT32_MIN, static_cast<std::int32_t>(
                             std::max<std::int64_t>(values.high, usage.lowest_tested - 1))};
  }
  return values;
}

void FlagModel::set_fact(std::uint32_t variable, ValueRange values, AbstractState& facts) const {
  auto place = std::ranges::lower_bound(facts, variable, {}, &Fact::variable);
  if (place != facts.end() && place->variable == variable) place = facts.erase(place);
  if (values != ValueRange{}) facts.insert(place, {variable, values});
}

void FlagModel::use(wire::OnceId once, AbstractState& facts) const {
  set_fact(variable_of(once), {1, 1}, facts);
}

void FlagModel::apply(const FlagEffect& effect, AbstractState& facts) const {
  if (effect.kind == FlagEffect::Kind::Answer || effect.kind == FlagEffect::Kind::Computed)
    return forget(effect.flag, facts);
  ValueRange values{effect.value, effect.value};
  if (effect.kind == FlagEffect::Kind::Add) {
    values = values_of(effect.flag, facts);
    const bool is_one_value = values.low == values.high;
    if (values.low != INT32_MIN || is_one_value)
      values.low = wire::add_to_counter(values.low, effect.value);
    if (values.high != INT32_MAX || is_one_value)
      values.high = wire::add_to_counter(values.high, effect.value);
  }
  set_fact(effect.flag.index, merged(effect.flag, values), facts);
}

bool FlagModel::split(wire::Condition condition, const AbstractState& facts,
                      std::vector<AbstractState>& holds, std::vector<AbstractState>& fails,
                      std::size_t& work) const {
  std::vector<std::pair<wire::Condition, AbstractState>> open{{condition, facts}};
  while (!open.empty()) {
    auto [at, part] = std::move(open.back());
    open.pop_back();
    if (work <= part.size()) return false;
    work -= part.size() + 1;
    if (at == wire::kAlways || at == wire::kNotAtAll) {
      (at == wire::kAlways ? holds : fails).push_back(std::move(part));
      continue;
    }
    const wire::Test& test = asset_.tests[wire::Id<wire::Section::Tests>{at}];
    const ValueRange values = values_of(test.flag, part);
    const auto follow = [&, &whole = part](wire::Condition next, std::int64_t low,
                                           std::int64_t high) {
      low = std::max<std::int64_t>(low, values.low);
      high = std::min<std::int64_t>(high, values.high);
      if (low > high) return;
      const ValueRange narrowed{static_cast<std::int32_t>(low), static_cast<std::int32_t>(high)};
      set_fact(test.flag.index, narrowed, open.emplace_back(next, whole).second);
    };
    follow(test.failed, INT32_MIN, std::int64_t{test.low} - 1);
    follow(test.failed, std::int64_t{test.high} + 1, INT32_MAX);
    follow(test.passed, test.low, test.high);
  }
  return true;
}

}  // namespace cine::flow
