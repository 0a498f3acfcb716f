#include "validate/flow/model/usage.hpp"

#include "runtime/story/arithmetic.hpp"

namespace cine::flow {
namespace {

void count_step(Usage& usage, std::int64_t by) {
  usage.largest_rise = std::max(usage.largest_rise, by);
  usage.largest_fall = std::max(usage.largest_fall, -by);
  usage.sum_of_steps += std::abs(by);
}

std::int32_t as_int(double value) {
  return static_cast<std::int32_t>(story::convert(ValueType::Int, value));
}

std::vector<double> sorted_without_repeats(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

/// Its start and the constants that it is given, as it would hold them.
std::vector<double> given_values(const Variable& variable, const Usage& usage) {
  std::vector<double> values{variable.start};
  for (const double value : usage.written)
    values.push_back(variable.after_writing(value, variable.start));
  return sorted_without_repeats(std::move(values));
}

/// Those values, and one in each stretch that comparisons with constants can tell apart.
std::vector<double> telling_values(const Variable& variable, const Usage& usage,
                                   const Terms& terms) {
  std::vector<double> values = given_values(variable, usage);
  const auto add = [&](double value) {
    values.push_back(variable.after_writing(value, variable.start));
  };
  for (const double value : usage.compared) {
    add(value);
    if (variable.type == ValueType::Text) continue;
    const auto rounded = static_cast<float>(story::convert(ValueType::Number, value));
    const bool is_number = variable.type == ValueType::Number;
    add(is_number ? std::nextafter(rounded, -FLT_MAX) : value - 1);
    add(is_number ? std::nextafter(rounded, FLT_MAX) : value + 1);
  }
  if (variable.type == ValueType::Text) {
    std::string other = "?";
    while (usage.compared.contains(terms.intern(other))) other += '?';
    add(terms.intern(other));
  } else if (variable.type != ValueType::Number) {
    add(0);
    add(1);
  }
  return sorted_without_repeats(std::move(values));
}

void describe_counter(Variable& variable, const Usage& usage) {
  constexpr std::int64_t kLeastMargin = 16;
  constexpr std::int64_t kUsualMargin = 256;
  Counter& counter = variable.counter;
  counter.step = std::max(usage.largest_rise, usage.largest_fall);
  counter.is_simple = counter.step > 0 && !usage.has_computed_read && !usage.has_computed_write;
  if (!usage.compared.empty()) {
    counter.lowest_tested = as_int(std::floor(*usage.compared.begin()));
    counter.highest_tested = as_int(std::ceil(*usage.compared.rbegin()));
  }
  const std::int64_t travel = counter.is_simple ? usage.sum_of_steps : kUsualMargin;
  const std::int64_t margin =
      kLeastMargin + std::max(2 * counter.step, std::min(travel, kUsualMargin));
  counter.window_low = as_int(variable.samples.front()) - margin;
  counter.window_high = as_int(variable.samples.back()) + margin;
}

void choose_range(Variable& variable, const Usage& usage, bool is_closed) {
  variable.is_tracked = !usage.counts_views;
  variable.low = as_int(variable.min);
  variable.high = as_int(variable.max);
  if (usage.ways > 0) {
    variable.low = 0;
    variable.high = static_cast<std::int32_t>(usage.ways);
  } else if (is_closed && !usage.has_computed_write && !variable.is_hidden) {
    const std::vector<double> given = given_values(variable, usage);
    if (usage.largest_fall == 0) variable.low = as_int(given.front());
    if (usage.largest_rise == 0) variable.high = as_int(given.back());
  }
  if (variable.type == ValueType::Int) describe_counter(variable, usage);
}

}  // namespace

void choose_domain(Variable& variable, const Usage& usage, bool is_new_game, const Terms& terms) {
  const bool is_closed = is_new_game && variable.role == Variable::Role::Story && !usage.is_awaited;
  variable.is_read = variable.is_hidden || usage.has_computed_read || !usage.compared.empty();
  variable.has_every_sample = variable.type == ValueType::Bool || variable.is_enumeration ||
                              (!usage.has_computed_read && usage.sum_of_steps == 0);
  variable.samples =
      variable.is_enumeration ? variable.table : telling_values(variable, usage, terms);
  if (variable.type == ValueType::Bool || variable.type == ValueType::Int)
    return choose_range(variable, usage, is_closed);

  // A fraction or a text is tracked only if a short list has all the values that matter.
  if (!variable.is_enumeration) {
    const bool is_computed = usage.has_computed_write || usage.sum_of_steps > 0;
    variable.is_tracked = !is_computed && (is_closed || !usage.has_computed_read);
    variable.table = is_closed ? given_values(variable, usage) : variable.samples;
  }
  variable.high = static_cast<std::int32_t>(variable.table.size() - 1);
}

void UsageSurvey::add(const ir::Asset& asset) {
  if (!assets_.insert(&asset).second) return;
  for (const ir::Asset* callee : asset.callee_assets) add(*callee);
  if (asset.flags.size() + asset.variables.size() + asset.functions.size() == 0) return;
  for (const wire::Test& test : asset.tests.rows()) {
    std::set<double>& compared = variables_[asset[asset.flags[test.flag].name]].compared;
    if (test.low != INT32_MIN || test.low == test.high) compared.insert(test.low);
    if (test.high != INT32_MAX || test.low == test.high) compared.insert(test.high);
  }
  for (const ir::Option& option : asset.options.rows()) {
    add_condition(asset, option.guard);
    if (option.views) variables_[asset[asset.variables[option.views].name]].counts_views = true;
  }
  for (const ir::Cue& cue : asset.cues.rows()) {
    if (!cue.faulty) add_cue(asset, cue);
  }
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.pick && node.pick->place)
      variables_[asset[asset.variables[node.pick->place].name]].ways = node.options.count;
  }
}

void UsageSurvey::add_condition(const ir::Asset& asset, wire::ExpressionId condition) {
  add_reads(asset, condition, true);
}

void UsageSurvey::add_cue(const ir::Asset& asset, const ir::Cue& cue) {
  if (const auto* set = std::get_if<wire::SetFlag>(&cue.action)) {
    variables_[asset[asset.flags[set->flag].name]].written.insert(set->value);
  } else if (const auto* add = std::get_if<wire::AddToFlag>(&cue.action)) {
    count_step(variables_[asset[asset.flags[add->flag].name]], add->by);
  } else if (const auto* await = std::get_if<wire::Await>(&cue.action)) {
    for (const wire::Value& name : asset.values[await->sets])
      variables_[asset[name.text]].is_awaited = true;
  } else if (const auto* assign = std::get_if<wire::Assign>(&cue.action)) {
    add_assignment(asset, *assign);
  }
}

void UsageSurvey::add_assignment(const ir::Asset& asset, const wire::Assign& assign) {
  Usage& usage = variables_[asset[assign.variable ? asset.variables[assign.variable].name
                                                  : asset.flags[assign.flag].name]];
  if (const std::optional<double> constant = constant_of(asset, assign.value)) {
    usage.written.insert(*constant);
    return;
  }
  const wire::Expression& value = asset.expressions[assign.value];
  const bool is_sum = value.operation == Operation::Add || value.operation == Operation::Subtract;
  if (is_sum && value.type == ValueType::Int && usage_read_by(asset, value.left) == &usage) {
    if (const std::optional<double> by = constant_of(asset, value.right))
      return count_step(usage, std::llround(value.operation == Operation::Add ? *by : -*by));
  }
  usage.has_computed_write = true;
  add_reads(asset, assign.value, value.type == ValueType::Bool);
}

void UsageSurvey::add_reads(const ir::Asset& asset, wire::ExpressionId id, bool is_condition) {
  if (!id) return;
  const wire::Expression& expression = asset.expressions[id];
  if (Usage* usage = usage_read_by(asset, id)) {
    if (is_condition) usage->compared.insert(0);
    usage->has_computed_read |= !is_condition;
    return;
  }
  if (is_comparison(expression.operation)) {
    const bool is_ordered_text = asset.expressions[expression.left].type == ValueType::Text &&
                                 expression.operation > Operation::NotEqual;
    for (const auto& [one, other] : {std::pair(expression.left, expression.right),
                                     std::pair(expression.right, expression.left)}) {
      Usage* usage = usage_read_by(asset, one);
      const std::optional<double> constant = constant_of(asset, other);
      if (usage == nullptr || !constant || is_ordered_text) continue;
      usage->compared.insert(*constant);
      return;
    }
  }
  const bool is_logic = expression.operation == Operation::Not ||
                        expression.operation == Operation::And ||
                        expression.operation == Operation::Or;
  add_reads(asset, expression.left, is_logic);
  add_reads(asset, expression.right, is_logic);
}

/// Returns null unless the expression is just a variable, a flag or a call.
Usage* UsageSurvey::usage_read_by(const ir::Asset& asset, wire::ExpressionId id) {
  const wire::Expression& expression = asset.expressions[id];
  switch (expression.operation) {
    case Operation::ReadVariable:
      return &variables_[asset[asset.variables.rows()[expression.row].name]];
    case Operation::ReadFlag: return &variables_[asset[asset.flags.rows()[expression.row].name]];
    case Operation::Call: return &functions_[asset[asset.functions.rows()[expression.row].name]];
    default: return nullptr;
  }
}

/// The value of a literal, which may have a minus sign.
std::optional<double> UsageSurvey::constant_of(const ir::Asset& asset,
                                               wire::ExpressionId id) const {
  const wire::Expression& expression = asset.expressions[id];
  if (expression.operation == Operation::Constant) {
    return expression.type == ValueType::Text ? terms_.intern(asset[expression.text])
                                              : story::convert(expression.type, expression.number);
  }
  if (expression.operation != Operation::Negate) return {};
  const std::optional<double> operand = constant_of(asset, expression.left);
  if (!operand) return {};
  return story::convert(expression.type, -*operand);
}

}  // namespace cine::flow
