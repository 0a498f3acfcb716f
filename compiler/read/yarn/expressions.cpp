#include "compiler/read/yarn/expressions.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/read/yarn/built_in_calls.hpp"
#include "compiler/read/yarn/built_ins.hpp"
#include "compiler/read/yarn/storage.hpp"

namespace cine::read::yarn {

using wire::Operation;
using wire::ValueType;

Expressions::Expressions(ir::AssetBuilder& builder, SourceText& text, const Source& source,
                         const Types& types, const Symbols& symbols, const Titles& all_titles)
    : ExpressionBuilder(builder, text),
      scripts(source),
      titles(all_titles),
      text_(text),
      types_(types),
      symbols_(symbols) {
  for (const Variable& each : symbols.variables()) {
    Stored& stored = stored_.emplace_back();
    if (each.is_smart()) continue;
    stored.declaration = storage_of(each, scripts, types, symbols, builder);
    stored.id = builder.variable(stored.declaration);
  }
  for (const Variable& each : symbols.variables()) {
    if (!each.is_smart()) continue;
    begin(scripts.place(each.declaration->span));
    variable({.span = each.declaration->name, .word = each.name});
    if (each.shared != nullptr)
      scripts.at(rules::kDuplicateId, each.declaration->name,
                 "cine.yaml declares {}, so it cannot be a smart variable",
                 quoted(each.shared->name));
  }
}

void Expressions::begin(const Place& place) {
  text_.set_place(place);
  begin_statement();
}

Typed Expressions::compile_once(Span definition, std::string_view what,
                                const std::function<Typed()>& compile_it) {
  // The operators of one expression are limited, so this limits the recursion as a whole.
  constexpr std::size_t kMostLevels = 512;
  const auto [known, is_new] = definitions_.try_emplace(definition.begin);
  std::optional<Typed>& result = known->second;
  if (result) return *result;
  if (!is_new) {
    scripts.at(rules::kBadValue, definition, "{} depends on itself", what)
        .help("use a plain variable somewhere in the cycle");
    result.emplace();
  } else if (depth_ > kMostLevels) {
    scripts.at(rules::kLimit, definition, "{} is used through too many others", what);
    result.emplace();
  } else {
    result = compile_it();
  }
  return *result;
}

Typed Expressions::read(wire::VariableId variable, Span span) {
  return add({.operation = Operation::ReadVariable,
              .type = builder().asset.variables[variable].type,
              .row = variable.index},
             span);
}

Typed Expressions::variable(const ExpressionNode& name) {
  const std::uint32_t index = symbols_.index_of(name.word);
  if (stored_[index].id) return read(stored_[index].id, name.span);
  const Statement& declaration = *symbols_.variables()[index].declaration;
  Typed value = compile_once(declaration.name, "this smart variable",
                             [&] { return compile(declaration.values[0]); });
  value.span = name.span;
  return value;
}

Typed Expressions::literal(const Literal& value, Span span) {
  if (value.type == kTextType) return constant(value.text, span);
  if (value.type == kBoolType) return constant(value.number, ValueType::Bool, span);
  return constant(value.number, is_whole(value.number) ? ValueType::Int : ValueType::Number, span);
}

Typed Expressions::calculate(Operation operation, const Typed& left, const Typed& right) {
  const bool are_whole = left.type == ValueType::Int && right.type == ValueType::Int;
  return combine(operation, are_whole ? ValueType::Int : ValueType::Number, left, right);
}

Typed Expressions::rounded(const Typed& number) {
  if (number.type == ValueType::Int) return number;
  return apply(Operation::Floor, ValueType::Int,
               combine(Operation::RoundPlaces, ValueType::Number, number, whole(0, number.span)));
}

Typed Expressions::with_value(const Typed& value, const std::function<Typed(const Typed&)>& use) {
  if (!value) return {};
  if (!builder().asset.expressions[value.id].left &&
      builder().asset.expressions[value.id].operation != Operation::Call)
    return use(value);
  const Typed result = use(bound(value));
  return combine(Operation::Let, result.type, value, result);
}

/// A comparison with `true` or `false` becomes the other operand, which the prover follows best.
Typed Expressions::compare(bool is_equal, const Typed& left, const Typed& right) {
  if (right && right.type == ValueType::Bool) {
    const ir::Expression& value = builder().asset.expressions[right.id];
    if (value.operation == Operation::Constant)
      return is_equal == (value.number != 0) ? left : apply(Operation::Not, ValueType::Bool, left);
  }
  return combine(is_equal ? Operation::Equal : Operation::NotEqual, ValueType::Bool, left, right);
}

Typed Expressions::operate(std::string_view sign, const Typed& left, const Typed& right) {
  if (sign == "==" || sign == "!=" || sign == "^") return compare(sign == "==", left, right);
  if (sign == "<") return combine(Operation::Less, ValueType::Bool, left, right);
  if (sign == "<=") return combine(Operation::LessOrEqual, ValueType::Bool, left, right);
  if (sign == ">") return combine(Operation::Greater, ValueType::Bool, left, right);
  if (sign == ">=") return combine(Operation::GreaterOrEqual, ValueType::Bool, left, right);
  if (sign == "/") return combine(Operation::Divide, ValueType::Number, left, right);
  if (sign == "%") {
    const Typed dividend = rounded(left);
    return calculate(Operation::Remainder, dividend, rounded(right));
  }
  if (left.type == ValueType::Text) return combine(Operation::Join, ValueType::Text, left, right);
  if (sign == "+") return calculate(Operation::Add, left, right);
  return calculate(sign == "-" ? Operation::Subtract : Operation::Multiply, left, right);
}

Typed Expressions::game_call(const ExpressionNode& node) {
  const ir::FunctionDeclaration& function = symbols_.functions.at(node.word);
  std::vector<Typed> arguments;
  for (std::size_t index = 0; index < node.operands.size(); ++index) {
    const Typed argument = compile(node.operands[index]);
    arguments.push_back(
        index < function.takes.size()
            ? require(argument, function.takes[index], "this argument of " + quoted(node.word))
            : argument);
  }
  return call(function, arguments, node.span);
}

Typed Expressions::compile(const ExpressionNode& node) {
  using Kind = ExpressionNode::Kind;
  if (const std::optional<Literal> value = symbols_.constant_of(node, types_))
    return literal(*value, node.span);
  ++depth_;
  Typed result;
  if (node.kind == Kind::Name) {
    result = variable(node);
  } else if (node.kind == Kind::Call) {
    result = find_built_in(node.word) != nullptr ? compile_built_in(node, *this) : game_call(node);
  } else {
    std::vector<Typed> operands;
    operands.reserve(node.operands.size());
    for (const ExpressionNode& operand : node.operands) operands.push_back(compile(operand));
    if (node.kind == Kind::Binary) {
      result = operate(node.word, operands[0], operands[1]);
    } else if (node.kind == Kind::All || node.kind == Kind::Any) {
      result = combine_all(node.kind == Kind::All ? Operation::And : Operation::Or, ValueType::Bool,
                           operands);
    } else {
      result = apply(node.kind == Kind::Not ? Operation::Not : Operation::Negate, operands[0].type,
                     operands[0]);
    }
  }
  --depth_;
  result.span = node.span;
  return result;
}

Typed Expressions::shown(const Typed& value) {
  if (!value || value.type != ValueType::Bool) return value;
  const Typed if_true = constant("True", value.span);
  return conditional(value, if_true, constant("False", value.span));
}

void Expressions::check_member(const Typed& value, const ir::VariableDeclaration& variable) {
  const ir::Asset& asset = builder().asset;
  if (value && !variable.members.empty() &&
      asset.expressions[value.id].operation == Operation::Constant)
    require_member(asset[asset.expressions[value.id].text], value.span, variable);
}

wire::Assign Expressions::assignment(const Statement& set) {
  const Stored& target = stored_[symbols_.index_of(scripts[set.name])];
  const std::string_view sign = scripts[set.text];
  Typed value = compile(set.values[0]);
  if (sign != "=" && sign != "to")
    value = operate(sign.substr(0, 1), read(target.id, set.name), value);
  check_member(value, target.declaration);
  value = require(value, target.declaration.type,
                  "as cine.yaml declares it, a value for " + quoted(scripts[set.name]));
  return {.variable = target.id, .value = value.id};
}

wire::VariableId Expressions::visits(std::string_view name) {
  return builder().add_hidden_variable(fmt::format("visits:{}", name), ValueType::Int);
}

wire::VariableId Expressions::mark_of(const TitledNode& member) {
  if (std::ranges::none_of(member.node->whens, &Condition::is_once)) return {};
  return builder().add_hidden_variable("once:" + member.name, ValueType::Bool);
}

std::optional<Typed> Expressions::tests_of(const TitledNode& member) {
  const std::vector<Condition>& whens = member.node->whens;
  if (std::ranges::none_of(whens, [](const Condition& when) { return when.test.has_value(); }))
    return {};
  return compile_once(whens.front().span, "this condition", [&] {
    std::vector<Typed> tests;
    for (const Condition& when : whens) {
      if (when.test) tests.push_back(compile(*when.test));
    }
    return combine_all(Operation::And, ValueType::Bool, tests);
  });
}

}  // namespace cine::read::yarn
