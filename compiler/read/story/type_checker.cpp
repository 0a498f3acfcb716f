#include "compiler/read/story/type_checker.hpp"

#include <utility>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"

namespace cine::read {
namespace {

using syntax::ExpressionNode;
using wire::Operation;
using wire::ValueType;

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

}  // namespace

/// Like `require`, for a value that is stored or handed to the game. There, a flag that serves as a
/// bool has to become one.
Typed TypeChecker::convert(const Typed& value, ValueType type, std::string_view what) {
  if (type != ValueType::Bool || !value.is_flag) return require(value, type, what);
  return combine(Operation::NotEqual, type, value, constant(0, ValueType::Int, value.span));
}

/// A quoted text becomes a member of the enumeration; anything else must be one already.
Typed TypeChecker::as_member(Typed value, const ir::VariableDeclaration& enumeration) {
  if (!value || has_members_of(value, enumeration)) return value;
  const ir::Expression& row = builder().asset.expressions[value.id];
  if (row.operation != Operation::Constant || row.type != ValueType::Text) {
    mismatch(value, fmt::format("a value for {}", quoted(enumeration.name)),
             describe_members(enumeration));
    return {};
  }
  const std::optional<std::string_view> member =
      require_member(builder().asset[row.text], value.span, enumeration);
  if (!member) return {};
  builder().asset.names[row.text.at] = *member;  // Its accents may be encoded differently.
  value.enumeration = &enumeration;
  return value;
}

/// The place of a member among those that are declared, by which members are ordered.
Typed TypeChecker::rank_of(const Typed& member) {
  if (!member) return {};
  const std::vector<std::string_view>& members = member.enumeration->members;
  if (const ir::Expression& row = builder().asset.expressions[member.id];
      row.operation == Operation::Constant) {
    const std::size_t rank =
        symbols_.find_member(*member.enumeration, builder().asset[row.text]).value_or(0);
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

std::optional<std::size_t> TypeChecker::find_member(const ir::VariableDeclaration& enumeration,
                                                    std::string_view text) {
  return symbols_.find_member(enumeration, text);
}

Typed TypeChecker::check(const ExpressionNode& node) {
  Typed value = check_operation(node);
  if (!value) return {};
  // The spans of the operands leave out their brackets, so they do not add up to that of the whole.
  value.span = node.span;
  builder().asset.expressions[value.id].span = source().place_of(node.span).span;
  return value;
}

Typed TypeChecker::check_operation(const ExpressionNode& node) {
  using Kind = ExpressionNode::Kind;
  switch (node.kind) {
    case Kind::Bool: return constant(node.number, ValueType::Bool, node.span);
    case Kind::Int: return constant(node.number, ValueType::Int, node.span);
    case Kind::Number: return constant(node.number, ValueType::Number, node.span);
    case Kind::Text: return constant(node.text, node.span);
    case Kind::Name:
    case Kind::Member: return check_name(node);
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
  const Symbol symbol = symbols_.for_reading(node.word, source().place_of(node.span), advice);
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
    const std::string_view other = source().spelling(left.span);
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
  builder().report().at(rules::kTypeMismatch, source().place_of(call.span),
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
    builder().report().at(rules::kBadValue, source().place_of(first.span),
                          "a die must have at least one side");
    return {};
  }
  return add({operation, operation == Operation::Abs ? first.type : ValueType::Int, first.id},
             call.span);
}

Typed TypeChecker::check_call(const ExpressionNode& call) {
  const ir::FunctionDeclaration* function =
      symbols_.function(call.word, source().place_of(syntax::leading_name(call)));
  if (function == nullptr || !has_arguments(call, function->takes.size())) return {};
  std::vector<Typed> arguments;
  for (std::size_t index = 0; index < call.operands.size(); ++index) {
    const ValueType type = function->takes[index];
    const Typed given = type == ValueType::Text ? check_beside(call.operands[index], nullptr)
                                                : check(call.operands[index]);
    arguments.push_back(
        convert(given, type, fmt::format("argument {} of {}", index + 1, quoted(call.word))));
  }
  return ExpressionBuilder::call(*function, arguments, call.span);
}

}  // namespace cine::read
