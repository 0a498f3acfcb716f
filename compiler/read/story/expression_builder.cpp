#include "compiler/read/story/expression_builder.hpp"

#include <ranges>

#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "runtime/story/arithmetic.hpp"

namespace cine::read {
namespace {

using wire::Operation;
using wire::ValueType;

std::string describe_type(const Typed& value) {
  if (value.is_flag) return "a flag, which holds an int";
  return value.enumeration != nullptr ? describe_members(*value.enumeration)
                                      : std::string(with_article(value.type));
}

}  // namespace

std::string_view with_article(ValueType type) {
  static constexpr auto kNames = wire::spellings("a bool", "an int", "a number", "text");
  return kNames.at(static_cast<std::size_t>(type));
}

std::string describe_members(const ir::VariableDeclaration& enumeration) {
  constexpr std::size_t kListed = 6;
  if (enumeration.members.size() > kListed) return "a member of " + quoted(enumeration.name);
  return "one of " + quoted_list(enumeration.members);
}

bool serves_as(const Typed& value, ValueType type) {
  return value.type == type || (type == ValueType::Number && value.type == ValueType::Int) ||
         (type == ValueType::Bool && value.is_flag);
}

Typed ExpressionBuilder::add(wire::Expression expression, Span span) {
  if (is_too_large_) return {};
  const Place place = source_.place_of(span);
  const wire::ExpressionId id = builder_.add_expression(expression, place.span);
  if (!id) {
    is_too_large_ = true;
    builder_.report()
        .at(rules::kLimit, place, "this expression has more than {} levels or {} operations",
            wire::kMaxExpressionDepth, wire::kMaxExpressionSize)
        .help("put a part of it in a variable first");
  }
  return {id, expression.type, span};
}

Typed ExpressionBuilder::noted_value(const syntax::ExpressionNode& node) {
  const Typed value = value_in_text(node);
  noted_values_.push_back(
      {source_.spelling(node.span), node.span, value.id, value.type, value.enumeration});
  return value;
}

Typed ExpressionBuilder::constant(double number, ValueType type, Span span) {
  return add({.type = type, .number = story::convert(type, number)}, span);
}

Typed ExpressionBuilder::constant(std::string_view text, Span span) {
  if (text.size() <= wire::kMaxTextBytes)
    return add({.type = ValueType::Text, .text = builder_.asset.add_name(builder_.keep(text))},
               span);
  builder_.report().at(rules::kLimit, source_.place_of(span),
                       "this text has {} bytes, and a value can hold {}", text.size(),
                       wire::kMaxTextBytes);
  return {};
}

Typed ExpressionBuilder::apply(Operation operation, ValueType type, const Typed& operand) {
  return operand ? add({operation, type, operand.id}, operand.span) : Typed{};
}

Typed ExpressionBuilder::combine(Operation operation, ValueType type, const Typed& left,
                                 const Typed& right) {
  if (!left || !right) return {};
  const Span span{std::min(left.span.begin, right.span.begin),
                  std::max(left.span.end, right.span.end)};
  return add({operation, type, left.id, right.id}, span);
}

Typed ExpressionBuilder::conditional(const Typed& condition, const Typed& then,
                                     const Typed& otherwise) {
  return combine(Operation::If, then.type, condition,
                 combine(Operation::Pair, then.type, then, otherwise));
}

Typed ExpressionBuilder::combine_all(Operation operation, ValueType type,
                                     std::span<const Typed> values) {
  if (values.size() == 1) return values[0];
  const Typed left = combine_all(operation, type, values.first(values.size() / 2));
  return combine(operation, type, left,
                 combine_all(operation, type, values.subspan(values.size() / 2)));
}

Typed ExpressionBuilder::bound(const Typed& value) {
  return value ? add({Operation::Bound, value.type}, value.span) : Typed{};
}

Reporter::Builder ExpressionBuilder::mismatch(const Typed& value, std::string_view what,
                                              std::string_view wanted) {
  return builder_.report().at(rules::kTypeMismatch, source_.place_of(value.span),
                              "{} must be {}, but {} is {}", what, wanted,
                              quoted(source_.spelling(value.span)), describe_type(value));
}

Typed ExpressionBuilder::require(const Typed& value, ValueType type, std::string_view what) {
  if (!value || serves_as(value, type)) return value;
  Reporter::Builder fault = mismatch(value, what, with_article(type));
  if (type == ValueType::Int && value.type == ValueType::Number) {
    fault.help("make it whole with `round`, `floor` or `ceil`");
  } else if (type == ValueType::Bool) {
    fault.help("write `true` or `false`, or compare it with something, as in `{}`",
               value.is_numeric() ? "… > 0" : "… == 'text'");
  } else if (type == ValueType::Text && value.is_numeric() && !value.is_flag) {
    fault.help("text is written in quotes, and a line can show any value as `{{…}}`");
  } else if (value.is_flag) {
    fault.help("to give it another type, declare it under `variables` in cine.yaml");
  }
  return {};
}

std::optional<std::string_view> ExpressionBuilder::require_member(
    std::string_view text, Span span, const ir::VariableDeclaration& enumeration) {
  if (const std::optional<std::size_t> place = find_member(enumeration, text))
    return enumeration.members[*place];
  builder_.report()
      .at(rules::kUnknownTarget, source_.place_of(span), "{} has no member {}",
          quoted(enumeration.name), quoted(text))
      .suggest(text, enumeration.members, "members");
  return {};
}

std::optional<std::size_t> ExpressionBuilder::find_member(
    const ir::VariableDeclaration& enumeration, std::string_view text) {
  const auto found = std::ranges::find(enumeration.members, text);
  if (found == enumeration.members.end()) return {};
  return static_cast<std::size_t>(found - enumeration.members.begin());
}

Typed ExpressionBuilder::call(const ir::FunctionDeclaration& function,
                              std::span<const Typed> arguments, Span span) {
  wire::ExpressionId list;
  for (const Typed& argument : std::views::reverse(arguments)) {
    if (argument) list = add({Operation::Pair, argument.type, argument.id, list}, argument.span).id;
    if (!argument || !list) return {};
  }
  return add({.operation = Operation::Call,
              .type = function.gives,
              .left = list,
              .row = builder_.function(function).index},
             span);
}

}  // namespace cine::read
