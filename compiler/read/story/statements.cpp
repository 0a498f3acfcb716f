#include "compiler/read/story/statements.hpp"

#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/read/story/flag_tests.hpp"
#include "compiler/read/story/type_checker.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::read {
namespace {

std::optional<syntax::ExpressionNode> parse_or_report(const SourceText& source, Reporter& report,
                                                      std::string_view advice = {}) {
  try {
    return syntax::parse_expression(source.text());
  } catch (const syntax::SyntaxError& error) {
    Reporter::Builder fault =
        syntax::report_error(report, rules::kBadValue, source.place_of(error.span), error);
    if (error.help.empty() && !error.is_limit) fault.help("{}", advice);
    return {};
  }
}

}  // namespace

std::optional<CompiledCondition> compile_condition(const SourceText& source,
                                                   ir::AssetBuilder& builder, Symbols& symbols) {
  const std::optional<syntax::ExpressionNode> node = parse_or_report(source, builder.report());
  if (!node) return {};
  if (node->kind == syntax::ExpressionNode::Kind::Bool)
    return CompiledCondition{node->number != 0 ? wire::kAlways : wire::kNotAtAll};
  if (has_only_flag_tests(*node, symbols))
    return CompiledCondition{add_flag_tests(*node, source, symbols, builder.asset)};
  TypeChecker checker(builder, symbols, source);
  const Typed condition =
      checker.require(checker.check(*node), wire::ValueType::Bool, "a condition");
  if (!condition) return {};
  return CompiledCondition{.guard = condition.id};
}

wire::ExpressionId compile_assigned_value(const Symbol& target, const SourceText& value,
                                          ir::AssetBuilder& builder, Symbols& symbols) {
  const bool is_text = target.variable && target.declaration->type == wire::ValueType::Text;
  const std::optional<syntax::ExpressionNode> node = parse_or_report(
      value, builder.report(),
      is_text ? "`to` is an expression, so text has quotes of its own: `to: \"'like this'\"`" : "");
  return node ? TypeChecker(builder, symbols, value).check_assigned(*node, target).id
              : wire::ExpressionId{};
}

wire::ExpressionId compile_increment(const SourceText& name, std::int32_t by,
                                     ir::AssetBuilder& builder, Symbols& symbols) {
  TypeChecker checker(builder, symbols, name);
  const Typed variable = checker.require(checker.check(syntax::parse_expression(name.text())),
                                         wire::ValueType::Number, "what `Add` counts");
  return checker
      .combine(wire::Operation::Add, variable.type, variable,
               checker.constant(by, wire::ValueType::Int, variable.span))
      .id;
}

}  // namespace cine::read
