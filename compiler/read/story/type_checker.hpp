#pragma once

#include "compiler/read/story/source_text.hpp"
#include "compiler/read/story/symbols.hpp"
#include "compiler/syntax/expression.hpp"

namespace cine::read {

/// An expression of the asset, with what the checker knows of it. Without an id it is faulty: that
/// has been reported, and nothing more is said of it or of what it is part of.
struct Typed {
  wire::ExpressionId id;
  wire::ValueType type = wire::ValueType::Bool;
  Span span;                                             ///< In the source text, not in its file.
  const ir::VariableDeclaration* enumeration = nullptr;  ///< The variable whose members it has.
  bool is_flag = false;  ///< A flag is an int that serves as a bool too.

  explicit operator bool() const { return static_cast<bool>(id); }
};

/// Gives types to the expressions in one source text, and adds them to the asset.
class TypeChecker {
 public:
  TypeChecker(ir::AssetBuilder& builder, Symbols& symbols, const SourceText& source)
      : builder_(builder), symbols_(symbols), source_(source) {}

  Typed check(const syntax::ExpressionNode& node);

  /// Checks a value for a variable or a flag.
  Typed check_assigned(const syntax::ExpressionNode& node, const Symbol& target);

  /// Returns the value, or reports that it is not of the type and returns a faulty one. An int
  /// serves as a number. `what` begins the message, as in "a condition".
  Typed require(const Typed& value, wire::ValueType type, std::string_view what);

  /// Returns the member as it is declared, or reports that the enumeration has none of this text.
  std::optional<std::string_view> require_member(std::string_view text, Span span,
                                                 const ir::VariableDeclaration& enumeration);

  // These add operations that were not written, and check no types.
  Typed constant(double number, wire::ValueType type, Span span);
  Typed constant(std::string_view text, Span span);
  Typed combine(wire::Operation operation, wire::ValueType type, const Typed& left,
                const Typed& right);
  Typed conditional(const Typed& condition, const Typed& then, const Typed& otherwise);

  /// Joins values with `And`, `Or` or `Join`, as a balanced tree. There must be at least one.
  Typed combine_all(wire::Operation operation, wire::ValueType type, std::span<const Typed> values);

  /// What stands for `value` inside a `Let` of it.
  Typed bound(const Typed& value);

 private:
  Typed add(wire::Expression expression, Span span);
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
  Reporter::Builder mismatch(const Typed& value, std::string_view what, std::string_view wanted);

  ir::AssetBuilder& builder_;
  Symbols& symbols_;
  const SourceText& source_;
  bool is_too_large_ = false;
};

}  // namespace cine::read
