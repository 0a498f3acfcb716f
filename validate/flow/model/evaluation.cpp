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
  if (expression.operation == Operation::And || expression.operation == Operation::Or) {
    const TermId second = as_condition(right);
    return terms_.join(expression.operation, as_condition(left), second);
  }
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
  const auto result_in = [&](VariableId input) {
    return terms_.add({Operation::Call, function.gives, arguments, kNone, input});
  };
  std::vector<Call>& earlier = calls_[expression.row];
  const auto known = std::ranges::find(earlier, arguments, &Call::arguments);
  if (known != earlier.end()) return known->result;

  const VariableId input =
      variables_.function_result(asset_[function.name], function.gives, draws_);
  draw(input);
  TermId result = result_in(input);
  // Arguments that are written differently may have the same values, and then the first call
  // counts.
  for (std::size_t index = earlier.size(); index-- > 0;) {
    const TermId are_same = are_equal(arguments, earlier[index].arguments);
    if (are_same == kFalse) continue;
    result = terms_.conditional(are_same, result_in(earlier[index].input), result);
    shared_results_.insert(result);
  }
  earlier.push_back({arguments, input, result});
  return result;
}

/// Compares two lists of arguments. Those with dice or calls in them count as different, as the
/// comparison would use them a second time.
TermId Evaluation::are_equal(TermId arguments, TermId others) {
  if (arguments == kNone) return kTrue;
  const Term one = terms_[arguments];
  const Term other = terms_[others];
  const bool are_constant = terms_[one.left].operation == Operation::Constant &&
                            terms_[other.left].operation == Operation::Constant;
  if (are_constant && terms_[one.left].number != terms_[other.left].number) return kFalse;
  const TermId rest = are_equal(one.right, other.right);
  if (are_constant || rest == kFalse) return rest;
  const TermId first = terms_.compare(Operation::Equal, one.left, other.left);
  for (const VariableId id : terms_.variables_of(first)) {
    if (variables_.program().variables[id].role == Variable::Role::Input) return kFalse;
  }
  return one.left == other.left ? rest : terms_.join(Operation::And, first, rest);
}

/// Tracks a condition that is, or directly compares, a result which may be that of an earlier call.
/// Returns none for any other.
TermId Evaluation::tracked_by_cases(TermId condition) {
  const Term term = terms_[condition];
  const bool is_whole = shared_results_.contains(condition);
  if (!is_whole && !is_comparison(term.operation)) return kNone;
  const bool is_left = shared_results_.contains(term.left);
  if (!is_whole && !is_left && !shared_results_.contains(term.right)) return kNone;
  const Term cases = is_whole ? term : terms_[is_left ? term.left : term.right];
  const auto tracked_with = [&](TermId result) {
    if (is_whole) return tracked(result);
    return tracked(terms_.compare(term.operation, is_left ? result : term.left,
                                  is_left ? term.right : result));
  };
  const TermId are_same = tracked(cases.left);
  const TermId then = tracked_with(terms_[cases.right].left);
  return terms_.conditional(are_same, then, tracked_with(terms_[cases.right].right));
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
    const TermId at_most = terms_.compare_with(Operation::LessOrEqual, flag, test.high);
    const TermId at_least = terms_.compare_with(Operation::GreaterOrEqual, flag, test.low);
    const TermId passes = terms_.join(Operation::And, at_least, at_most);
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
  if (const TermId by_cases = tracked_by_cases(condition); by_cases != kNone) return by_cases;
  // The only other conditions that are an `If` come from tests of flags, which are always tracked.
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
    const TermId one = terms_.constant(ValueType::Int, 1);
    const TermId unless_less =
        terms_.conditional(terms_.compare(Operation::Equal, first, second), zero, one);
    const TermId minus_one = terms_.constant(ValueType::Int, -1);
    const TermId order =
        terms_.conditional(terms_.compare(Operation::Less, first, second), minus_one, unless_less);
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
