#include "compiler/read/story/type_checker.hpp"

#include <ranges>
#include <utility>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "runtime/story/arithmetic.hpp"

namespace cine::read {
namespace {

using syntax::ExpressionNode;
using wire::Operation;
using wire::ValueType;

std::string_view with_article(ValueType type) {
  static constexpr auto kNames = wire::spellings("a bool", "an int", "a number", "text");
  return kNames.at(static_cast<std::size_t>(type));
}

std::string describe_members(const ir::VariableDeclaration& enumeration) {
  constexpr std::size_t kListed = 6;
  if (enumeration.members.size() > kListed) return "a member of " + quoted(enumeration.name);
  return "one of " + quoted_list(enumeration.members);
}

std::string describe_type(const Typed& value) {
  if (value.is_flag) return "a flag, which holds an int";
  return value.enumeration != nullptr ? describe_members(*value.enumeration)
                                      : std::string(with_article(value.type));
}

bool is_numeric(const Typed& value) {
  return value.type == ValueType::Int || value.type == ValueType::Number;
}

bool serves_as(const Typed& value, ValueType type) {
  return value.type == type || (type == ValueType::Number && value.type == ValueType::Int) ||
         (type == ValueType::Bool && value.is_flag);
}

bool has_members_of(const Typed& value, const ir::VariableDeclaration& enumeration) {
  return value.enumeration == &enumeration ||
         (value.enumeration != nullptr && value.enumeration->members == enumeration.members);
}

Operation operation_of(std::string_view word) {
  using enum Operation;
  static constexpr auto kOperations = std::to_array<std::pair<std::string_view, Operation>>({
      {"+", Add},
      {"-", Subtract},
      {"*", Multiply},
      {"/", Divide},
      {"%", Remainder},
      {"==", Equal},
      {"!=", NotEqual},
      {"<", Less},
      {"<=", LessOrEqual},
      {">", Greater},
      {">=", GreaterOrEqual},
      {"abs", Abs},
      {"ceil", Ceil},
      {"dice", Dice},
      {"floor", Floor},
      {"max", Max},
      {"min", Min},
      {"round", Round},
  });
  return std::ranges::find(kOperations, word, &std::pair<std::string_view, Operation>::first)
      ->second;
}

Span name_span(const ExpressionNode& node) {
  return Span::of(node.span.begin, node.span.begin + node.word.size());
}

}  // namespace

Typed TypeChecker::add(wire::Expression expression, Span span) {
  if (is_too_large_) return {};
  const Place place = source_.place_of(span);
  const wire::ExpressionId id = builder_.add_expression(expression, place.span);
  if (!id) {
    is_too_large_ = true;
    builder_.report()
        .at(rules::kLimit, place, "this expression has more than {} levels or {} operations",
            wire::kMaxExpressionDepth, wire::kMaxExpressionSize)
        .help("compute a part of it first, with `Set`");
  }
  return {id, expression.type, span};
}

Typed TypeChecker::constant(double number, ValueType type, Span span) {
  return add({.type = type, .number = story::convert(type, number)}, span);
}

Typed TypeChecker::constant(std::string_view text, Span span) {
  if (text.size() <= wire::kMaxTextBytes)
    return add({.type = ValueType::Text, .text = builder_.asset.add_name(builder_.keep(text))},
               span);
  builder_.report().at(rules::kLimit, source_.place_of(span),
                       "this text has {} bytes, and a value can hold {}", text.size(),
                       wire::kMaxTextBytes);
  return {};
}

Typed TypeChecker::combine(Operation operation, ValueType type, const Typed& left,
                           const Typed& right) {
  if (!left || !right) return {};
  const Span span{std::min(left.span.begin, right.span.begin),
                  std::max(left.span.end, right.span.end)};
  return add({operation, type, left.id, right.id}, span);
}

Typed TypeChecker::conditional(const Typed& condition, const Typed& then, const Typed& otherwise) {
  return combine(Operation::If, then.type, condition,
                 combine(Operation::Pair, then.type, then, otherwise));
}

Typed TypeChecker::combine_all(Operation operation, ValueType type, std::span<const Typed> values) {
  if (values.size() == 1) return values[0];
  const Typed left = combine_all(operation, type, values.first(values.size() / 2));
  return combine(operation, type, left,
                 combine_all(operation, type, values.subspan(values.size() / 2)));
}

Typed TypeChecker::bound(const Typed& value) {
  return value ? add({Operation::Bound, value.type}, value.span) : Typed{};
}

Reporter::Builder TypeChecker::mismatch(const Typed& value, std::string_view what,
                                        std::string_view wanted) {
  return builder_.report().at(rules::kTypeMismatch, source_.place_of(value.span),
                              "{} must be {}, but {} is {}", what, wanted,
                              quoted(source_.text().substr(value.span.begin, value.span.size())),
                              describe_type(value));
}

Typed TypeChecker::require(const Typed& value, ValueType type, std::string_view what) {
  if (!value || serves_as(value, type)) return value;
  Reporter::Builder fault = mismatch(value, what, with_article(type));
  if (type == ValueType::Int && value.type == ValueType::Number) {
    fault.help("make it whole with `round`, `floor` or `ceil`");
  } else if (type == ValueType::Bool) {
    fault.help("write `true` or `false`, or compare it with something, as in `{}`",
               is_numeric(value) ? "… > 0" : "… == 'text'");
  } else if (type == ValueType::Text && is_numeric(value) && !value.is_flag) {
    fault.help("text is written in quotes, and a line can show any value as `{{…}}`");
  } else if (value.is_flag) {
    fault.help("to give it another type, declare it under `variables` in cine.yaml");
  }
  return {};
}

/// Like `require`, for a value that is stored or handed to the game. There, a flag that serves as a
/// bool has to become one.
Typed TypeChecker::convert(const Typed& value, ValueType type, std::string_view what) {
  if (type != ValueType::Bool || !value.is_flag) return require(value, type, what);
  return combine(Operation::NotEqual, type, value, constant(0, ValueType::Int, value.span));
}

std::optional<std::string_view> TypeChecker::require_member(
    std::string_view text, Span span, const ir::VariableDeclaration& enumeration) {
  if (const std::optional<std::size_t> place = symbols_.find_member(enumeration, text))
    return enumeration.members[*place];
  builder_.report()
      .at(rules::kUnknownTarget, source_.place_of(span), "{} has no member {}",
          quoted(enumeration.name), quoted(text))
      .suggest(text, enumeration.members, "members");
  return {};
}

/// A quoted text becomes a member of the enumeration; anything else must be one already.
Typed TypeChecker::as_member(Typed value, const ir::VariableDeclaration& enumeration) {
  if (!value || has_members_of(value, enumeration)) return value;
  const ir::Expression& row = builder_.asset.expressions[value.id];
  if (row.operation != Operation::Constant || row.type != ValueType::Text) {
    mismatch(value, fmt::format("a value for {}", quoted(enumeration.name)),
             describe_members(enumeration));
    return {};
  }
  const std::optional<std::string_view> member =
      require_member(builder_.asset[row.text], value.span, enumeration);
  if (!member) return {};
  builder_.asset.names[row.text.at] = *member;  // Its accents may be encoded differently.
  value.enumeration = &enumeration;
  return value;
}

/// The place of a member among those that are declared, by which members are ordered.
Typed TypeChecker::rank_of(const Typed& member) {
  if (!member) return {};
  const std::vector<std::string_view>& members = member.enumeration->members;
  if (const ir::Expression& row = builder_.asset.expressions[member.id];
      row.operation == Operation::Constant) {
    const std::size_t rank =
        symbols_.find_member(*member.enumeration, builder_.asset[row.text]).value_or(0);
    return constant(static_cast<double>(rank), ValueType::Int, member.span);
  }
  std::vector<Typed> terms;
  for (std::size_t rank = 0; rank < members.size(); ++rank) {
    const Typed is_it =
        combine(Operation::Equal, ValueType::Bool, member, constant(members[rank], member.span));
    terms.push_back(combine(Operation::Multiply, ValueType::Int, is_it,
                            constant(static_cast<double>(rank), ValueType::Int, member.span)));
  }
  return combine_all(Operation::Add, ValueType::Int, terms);
}

Typed TypeChecker::check(const ExpressionNode& node) {
  Typed value = check_operation(node);
  if (!value) return {};
  // The spans of the operands leave out their brackets, so they do not add up to that of the whole.
  value.span = node.span;
  builder_.asset.expressions[value.id].span = source_.place_of(node.span).span;
  return value;
}

Typed TypeChecker::check_operation(const ExpressionNode& node) {
  using Kind = ExpressionNode::Kind;
  switch (node.kind) {
    case Kind::Bool: return constant(node.number, ValueType::Bool, node.span);
    case Kind::Int: return constant(node.number, ValueType::Int, node.span);
    case Kind::Number: return constant(node.number, ValueType::Number, node.span);
    case Kind::Text: return constant(node.text, node.span);
    case Kind::Name: return check_name(node);
    case Kind::Binary: return check_binary(node);
    case Kind::All: return check_logic(node, Operation::And);
    case Kind::Any: return check_logic(node, Operation::Or);
    case Kind::Call:
      return std::ranges::count(built_in_functions(), node.word) > 0 ? check_built_in(node)
                                                                     : check_call(node);
    case Kind::Not:
    case Kind::Negate: break;
  }
  const bool is_not = node.kind == Kind::Not;
  const Typed operand =
      require(check(node.operands[0]), is_not ? ValueType::Bool : ValueType::Number,
              is_not ? "what follows `not`" : "what follows `-`");
  if (!operand) return {};
  return add({is_not ? Operation::Not : Operation::Negate, is_not ? ValueType::Bool : operand.type,
              operand.id},
             node.span);
}

Typed TypeChecker::check_name(const ExpressionNode& node, const NameAdvice& advice) {
  const Symbol symbol = symbols_.for_reading(node.word, source_.place_of(node.span), advice);
  if (!symbol) return {};
  Typed value = symbol.flag ? add({.operation = Operation::ReadFlag,
                                   .type = ValueType::Int,
                                   .row = symbol.flag.index},
                                  node.span)
                            : add({.operation = Operation::ReadVariable,
                                   .type = symbol.declaration->type,
                                   .row = symbol.variable.index},
                                  node.span);
  if (!value) return {};
  value.is_flag = static_cast<bool>(symbol.flag);
  if (symbol.variable && !symbol.declaration->members.empty())
    value.enumeration = symbol.declaration;
  return value;
}

/// Checks what is assigned to a text, or compared with one. An unknown name there is often meant to
/// be text.
Typed TypeChecker::check_beside(const ExpressionNode& node,
                                const ir::VariableDeclaration* enumeration) {
  if (node.kind != ExpressionNode::Kind::Name) return check(node);
  const std::string as_text = quoted(fmt::format("'{}'", node.word));
  const bool is_member = enumeration != nullptr && symbols_.find_member(*enumeration, node.word);
  return check_name(node, {is_member ? "a member is written as text, as in " + as_text
                                     : "if it is meant as text, write " + as_text,
                           is_member});
}

Typed TypeChecker::check_assigned(const ExpressionNode& node, const Symbol& target) {
  if (!target.variable) {
    const Typed value = check(node);
    if (!target) return {};
    return value.type == ValueType::Bool ? value
                                         : require(value, ValueType::Int, "a value for a flag");
  }
  const ir::VariableDeclaration& declared = *target.declaration;
  Typed value = declared.type == ValueType::Text ? check_beside(node, &declared) : check(node);
  if (!declared.members.empty()) value = as_member(value, declared);
  return convert(value, declared.type, fmt::format("a value for {}", quoted(declared.name)));
}

Typed TypeChecker::check_logic(const ExpressionNode& node, Operation operation) {
  const std::string what = fmt::format("each side of `{}`", node.word);
  std::vector<Typed> operands;
  operands.reserve(node.operands.size());
  for (const ExpressionNode& operand : node.operands)
    operands.push_back(require(check(operand), ValueType::Bool, what));
  return combine_all(operation, ValueType::Bool, operands);
}

Typed TypeChecker::check_binary(const ExpressionNode& node) {
  const Operation operation = operation_of(node.word);
  const bool compares = operation >= Operation::Equal;
  const Typed left = check(node.operands[0]);
  const Typed right = left && left.type == ValueType::Text
                          ? check_beside(node.operands[1], left.enumeration)
                          : check(node.operands[1]);
  if (!left || !right) return {};
  if (compares) return check_comparison(operation, left, right);
  if (operation != Operation::Add || left.type != ValueType::Text)
    return check_arithmetic(operation, left, right, node.word);
  return combine(Operation::Join, ValueType::Text, left,
                 require(right, ValueType::Text, "what is joined to text"));
}

Typed TypeChecker::check_comparison(Operation operation, Typed left, Typed right) {
  if (const ir::VariableDeclaration* enumeration =
          left.enumeration != nullptr ? left.enumeration : right.enumeration) {
    left = as_member(left, *enumeration);
    right = as_member(right, *enumeration);
    if (operation != Operation::Equal && operation != Operation::NotEqual) {
      left = rank_of(left);
      right = rank_of(right);
    }
  } else if (!serves_as(right, left.type) && !serves_as(left, right.type)) {
    const std::string_view other = source_.text().substr(left.span.begin, left.span.size());
    Reporter::Builder fault = mismatch(
        right, fmt::format("what is compared with {}", quoted(other)), with_article(left.type));
    if (left.is_flag)
      fault.help("{} is a flag; to give it another type, declare it under `variables` in cine.yaml",
                 quoted(other));
    return {};
  }
  return combine(operation, ValueType::Bool, left, right);
}

Typed TypeChecker::check_arithmetic(Operation operation, const Typed& left, const Typed& right,
                                    std::string_view word) {
  const std::string what = fmt::format("each operand of `{}`", word);
  if (!require(left, ValueType::Number, what) || !require(right, ValueType::Number, what))
    return {};
  return combine(operation, left.type == right.type ? left.type : ValueType::Number, left, right);
}

bool TypeChecker::has_arguments(const ExpressionNode& call, std::size_t count) {
  if (call.operands.size() == count) return true;
  builder_.report().at(rules::kTypeMismatch, source_.place_of(call.span),
                       "{} takes {}, but is given {}", quoted(call.word),
                       counted(count, "argument"), call.operands.size());
  return false;
}

Typed TypeChecker::check_built_in(const ExpressionNode& call) {
  const Operation operation = operation_of(call.word);
  const bool takes_two = operation == Operation::Min || operation == Operation::Max;
  if (!has_arguments(call, takes_two ? 2 : 1)) return {};
  Typed first = check(call.operands[0]);
  if (takes_two) return check_arithmetic(operation, first, check(call.operands[1]), call.word);
  const bool is_dice = operation == Operation::Dice;
  first = require(first, is_dice ? ValueType::Int : ValueType::Number,
                  fmt::format("the argument of `{}`", call.word));
  if (!first) return {};
  if (is_dice && call.operands[0].kind == ExpressionNode::Kind::Int &&
      call.operands[0].number < 1) {
    builder_.report().at(rules::kBadValue, source_.place_of(first.span),
                         "a die must have at least one side");
    return {};
  }
  return add({operation, operation == Operation::Abs ? first.type : ValueType::Int, first.id},
             call.span);
}

Typed TypeChecker::check_call(const ExpressionNode& call) {
  const ir::FunctionDeclaration* function =
      symbols_.function(call.word, source_.place_of(name_span(call)));
  if (function == nullptr || !has_arguments(call, function->takes.size())) return {};
  std::vector<Typed> arguments;
  for (std::size_t index = 0; index < call.operands.size(); ++index) {
    const ValueType type = function->takes[index];
    const Typed given = type == ValueType::Text ? check_beside(call.operands[index], nullptr)
                                                : check(call.operands[index]);
    arguments.push_back(
        convert(given, type, fmt::format("argument {} of {}", index + 1, quoted(call.word))));
  }
  wire::ExpressionId list;
  for (const Typed& argument : std::views::reverse(arguments)) {
    if (argument) list = add({Operation::Pair, argument.type, argument.id, list}, argument.span).id;
    if (!argument || !list) return {};
  }
  return add({.operation = Operation::Call,
              .type = function->gives,
              .left = list,
              .row = builder_.function(*function).index},
             call.span);
}

}  // namespace cine::read
