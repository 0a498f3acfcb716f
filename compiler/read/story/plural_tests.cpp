#include "compiler/read/story/plural_tests.hpp"

namespace cine::read {
namespace {

using locale::PluralRelation;
using wire::Operation;
using wire::ValueType;

class PluralTestCompiler {
 public:
  PluralTestCompiler(const Typed& number, ExpressionBuilder& expressions)
      : expressions_(expressions),
        span_(number.span),
        size_(expressions.apply(Operation::Abs, number.type, number)) {}

  Typed run(const locale::PluralCategory& category) {
    std::vector<Typed> alternatives;
    for (const std::vector<PluralRelation>& relations : category.alternatives) {
      std::vector<Typed> tests;
      for (const PluralRelation& relation : relations) {
        if (!is_always_zero(relation.operand)) tests.push_back(test_of(relation));
      }
      const auto never_holds = [&](const PluralRelation& relation) {
        return is_always_zero(relation.operand) &&
               (relation.ranges.front().low == 0) == relation.is_negated;
      };
      if (std::ranges::none_of(relations, never_holds))
        alternatives.push_back(join(Operation::And, tests));
    }
    return join(Operation::Or, alternatives);
  }

 private:
  bool is_whole() const { return size_.type == ValueType::Int; }

  /// Numbers are never shown with an exponent.
  bool is_always_zero(char operand) const {
    return operand == 'e' || operand == 'c' || (is_whole() && operand != 'n' && operand != 'i');
  }

  Typed constant(double number) { return expressions_.constant(number, ValueType::Int, span_); }

  Typed calculate(Operation operation, const Typed& left, const Typed& right) {
    return expressions_.combine(operation, size_.type, left, right);
  }

  Typed compare(Operation operation, const Typed& left, const Typed& right) {
    return expressions_.combine(operation, ValueType::Bool, left, right);
  }

  Typed join(Operation operation, std::span<const Typed> tests) {
    if (tests.empty())
      return expressions_.constant(operation == Operation::And ? 1 : 0, ValueType::Bool, span_);
    return expressions_.combine_all(operation, ValueType::Bool, tests);
  }

  Typed has_at_most(int decimals) {
    return compare(Operation::Equal, calculate(Operation::RoundPlaces, size_, constant(decimals)),
                   size_);
  }

  /// One of four numbers, for none, one, two or more decimals.
  Typed by_decimals(const std::array<double, 4>& results) {
    Typed result = constant(results.back());
    for (int decimals = 2; decimals >= 0; --decimals) {
      const Typed own = constant(results.at(decimals));
      result = expressions_.conditional(has_at_most(decimals), own, result);
    }
    return result;
  }

  Typed operand_named(char letter) {
    if (letter == 'n' || is_whole()) return size_;
    if (letter == 'i') return expressions_.apply(Operation::Floor, size_.type, size_);
    if (letter == 'v' || letter == 'w') return by_decimals({0, 1, 2, 3});
    const Typed fraction = calculate(Operation::Remainder, size_, constant(1));
    return expressions_.apply(
        Operation::Round, size_.type,
        calculate(Operation::Multiply, fraction, by_decimals({1, 10, 100, 1000})));
  }

  /// A range holds only whole numbers.
  Typed is_in_range(const Typed& operand, char letter, PluralRelation::Range range) {
    if (range.low == range.high) return compare(Operation::Equal, operand, constant(range.low));
    std::vector tests{compare(Operation::GreaterOrEqual, operand, constant(range.low)),
                      compare(Operation::LessOrEqual, operand, constant(range.high))};
    if (letter == 'n' && !is_whole()) tests.push_back(has_at_most(0));
    return join(Operation::And, tests);
  }

  Typed test_of(const PluralRelation& relation) {
    Typed operand = operand_named(relation.operand);
    if (relation.modulus != 0)
      operand = calculate(Operation::Remainder, operand, constant(relation.modulus));
    std::vector<Typed> tests;
    tests.reserve(relation.ranges.size());
    for (const PluralRelation::Range& range : relation.ranges)
      tests.push_back(is_in_range(operand, relation.operand, range));
    const Typed is_in_any = join(Operation::Or, tests);
    return relation.is_negated ? expressions_.apply(Operation::Not, ValueType::Bool, is_in_any)
                               : is_in_any;
  }

  ExpressionBuilder& expressions_;
  Span span_;
  Typed size_;  ///< The number without its sign.
};

}  // namespace

Typed is_in_category(const Typed& number, const locale::PluralCategory& category,
                     ExpressionBuilder& expressions) {
  return number ? PluralTestCompiler(number, expressions).run(category) : Typed{};
}

}  // namespace cine::read
