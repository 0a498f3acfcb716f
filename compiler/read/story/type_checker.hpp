#pragma once

#include "compiler/read/story/expression_builder.hpp"
#include "compiler/read/story/symbols.hpp"

namespace cine::read {

/// Gives types to the expressions in one source text, and adds them to the asset.
class TypeChecker : public ExpressionBuilder {
 public:
  TypeChecker(ir::AssetBuilder& builder, Symbols& symbols, const SourceText& source)
      : ExpressionBuilder(builder, source), symbols_(symbols) {}

  Typed check(const syntax::ExpressionNode& node);
  Typed value_in_text(const syntax::ExpressionNode& node) override { return check(node); }

  /// Checks a value for a variable or a flag.
  Typed check_assigned(const syntax::ExpressionNode& node, const Symbol& target);

 private:
  std::optional<std::size_t> find_member(const ir::VariableDeclaration& enumeration,
                                         std::string_view text) override;
  Typed check_operation(const syntax::ExpressionNode& node);
  Typed check_name(const syntax::ExpressionNode& node, const NameAdvice& advice = {});
  Typed check_logic(const syntax::ExpressionNode& node, wire::Operation operation);
  Typed check_binary(const syntax::ExpressionNode& node);
  Typed check_comparison(wire::Operation operation, Typed left, Typed right);
  Typed check_arithmetic(wire::Operation operation, const Typed& left, const Typed& right,
                         std::string_view word);
  Typed check_built_in(const syntax::ExpressionNode& call);
  Typed check_call(const syntax::ExpressionNode& call);
  Typed check_beside(const syntax::ExpressionNode& node,
                     const ir::VariableDeclaration* enumeration);
  bool has_arguments(const syntax::ExpressionNode& call, std::size_t count);
  Typed convert(const Typed& value, wire::ValueType type, std::string_view what);
  Typed as_member(Typed value, const ir::VariableDeclaration& enumeration);
  Typed rank_of(const Typed& member);

  Symbols& symbols_;
};

}  // namespace cine::read
