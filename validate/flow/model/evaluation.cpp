#include "validate/flow/model/evaluation.hpp"

#include <utility>

#include "runtime/story/arithmetic.hpp"
#include "validate/flow/model/enumeration.hpp"

namespace cine::flow {

TermId Evaluation::value(wire::ExpressionId id) {
  if (!id) return kNone;
  const wire::Expression& expression = asset_.expressions[id];
  const ValueType type = expression.type;
  switch (expression.operation) {
    case Operation::Constant:
      return terms_.constant(type, type == ValueType::Text
                                       ? terms_.intern(asset_[expression.text])
                                       : story::convert(type, expression.number));
    case Operation::ReadVariable:
      return terms_.read(variables_.of(asset_, wire::VariableId{expression.row}), type);
    case Operation::ReadFlag: {
      const TermId flag =
          terms_.read(variables_.of(asset_, wire::FlagId{expression.row}), ValueType::Int);
      return type == ValueType::Bool ? as_condition(flag) : flag;
    }
    case Operation::Bound: return bound_;
    case Operation::Let: {
      const TermId outer = std::exchange(bound_, value(expression.left));
      const TermId body = value(expression.right);
      bound_ = outer;
      return body;
    }
    case Operation::Dice: return dice(expression);
    case Operation::Call: return call(expression);
    default: break;
  }
  const TermId left = value(expression.left);
  const TermId right = value(expression.right);
  if (expression.operation == Operation::And || expression.operation == Operation::Or)
    return terms_.join(expression.operation, as_condition(left), as_condition(right));
  return terms_.add({expression.operation, type, left, right});
}

TermId Evaluation::as_condition(TermId term) {
  return terms_[term].type == ValueType::Bool ? term
                                              : terms_.compare_with(Operation::NotEqual, term, 0);
}

void Evaluation::draw(VariableId input) {
  ++draws_;
  choices_.push_back(
      {.action = Step::Action::Choose, .cause = Step::Cause::Draw, .variable = input});
}

TermId Evaluation::dice(const wire::Expression& expression) {
  const TermId sides = value(expression.left);
  const double most = terms_.variables_of(sides).empty() ? terms_.evaluate(sides, {}) : INT32_MAX;
  const VariableId input = variables_.input(
      1, static_cast<std::int32_t>(std::clamp<double>(most, 1, INT32_MAX)), draws_);
  draw(input);
  return terms_.add({Operation::Dice, ValueType::Int, sides, kNone, input});
}

TermId Evaluation::call(const wire::Expression& expression) {
  const wire::Function& function = asset_.functions.rows()[expression.row];
  const TermId arguments = value(expression.left);
  const auto [known, is_new] = calls_.try_emplace({expression.row, arguments});
  if (is_new)
    draw(known->second = variables_.function_result(asset_[function.name], function.gives, draws_));
  return terms_.add({Operation::Call, function.gives, arguments, kNone, known->second});
}

TermId Evaluation::from_tests(wire::Condition first) {
  // A condition's tests are consecutive, and each leads only to later ones.
  const std::span<const wire::Test> tests = asset_.tests.rows();
  std::uint32_t end = first + 1;
  for (std::uint32_t at = first; at < end; ++at) {
    for (const wire::Condition next : {tests[at].passed, tests[at].failed}) {
      if (next < tests.size()) end = std::max(end, next + 1);
    }
  }
  std::vector<TermId> from(end - first);
  const auto onward = [&](wire::Condition next) {
    if (next < tests.size()) return from[next - first];
    return next == wire::kAlways ? kTrue : kFalse;
  };
  for (std::uint32_t at = end; at-- > first;) {
    const wire::Test& test = tests[at];
    const TermId flag = terms_.read(variables_.of(asset_, test.flag), ValueType::Int);
    const TermId passes =
        terms_.join(Operation::And, terms_.compare_with(Operation::GreaterOrEqual, flag, test.low),
                    terms_.compare_with(Operation::LessOrEqual, flag, test.high));
    from[at - first] = terms_.conditional(passes, onward(test.passed), onward(test.failed));
  }
  return from.front();
}

TermId Evaluation::condition(wire::Condition tests, wire::ExpressionId guard) {
  if (guard) return as_condition(value(guard));
  if (tests == wire::kAlways || tests == wire::kNotAtAll)
    return tests == wire::kAlways ? kTrue : kFalse;
  return from_tests(tests);
}

TermId Evaluation::tracked(TermId condition) {
  const Term term = terms_[condition];
  if (term.operation == Operation::Constant) return term.number != 0 ? kTrue : kFalse;
  if (term.operation == Operation::Not) return terms_.negation(tracked(term.left));
  if (term.operation == Operation::And || term.operation == Operation::Or) {
    const TermId left = tracked(term.left);
    return terms_.join(term.operation, left, tracked(term.right));
  }
  // The only conditions that are an `If` come from tests of flags, which are always tracked.
  if (term.operation == Operation::If) return condition;
  if (!is_comparison(term.operation))
    condition = terms_.compare_with(Operation::NotEqual, condition, 0);
  return enumerate_comparison(variables_.program(), condition) ? condition : estimated(condition);
}

TermId Evaluation::estimated(TermId comparison) {
  const Term term = terms_[comparison];
  const auto [first, second] = std::minmax(term.left, term.right);
  const auto [known, is_new] = orders_.try_emplace({first, second});
  const TermId zero = terms_.constant(ValueType::Int, 0);
  if (is_new) {
    known->second = variables_.input(-1, 1, static_cast<std::uint32_t>(estimates_.size()));
    const TermId unless_less = terms_.conditional(terms_.compare(Operation::Equal, first, second),
                                                  zero, terms_.constant(ValueType::Int, 1));
    const TermId order = terms_.conditional(terms_.compare(Operation::Less, first, second),
                                            terms_.constant(ValueType::Int, -1), unless_less);
    estimates_.push_back(
        {.action = Step::Action::Estimate, .variable = known->second, .term = order});
  }
  const TermId order = terms_.read(known->second, ValueType::Int);
  return first == term.left ? terms_.compare(term.operation, order, zero)
                            : terms_.compare(term.operation, zero, order);
}

void Evaluation::record(TermId term) {
  recorded_.push_back(term);
}

std::vector<Step> Evaluation::preparations() const {
  std::vector<Step> steps = choices_;
  if (has_draws() && !recorded_.empty())
    steps.push_back(
        {.action = Step::Action::Record, .term = terms_.join_all(Operation::Pair, recorded_)});
  steps.insert(steps.end(), estimates_.begin(), estimates_.end());
  return steps;
}

}  // namespace cine::flow
