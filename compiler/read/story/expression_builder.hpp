#pragma once

#include <utility>

#include "compiler/ir/asset_builder.hpp"
#include "compiler/read/story/source_text.hpp"
#include "compiler/syntax/expression.hpp"

namespace cine::read {

/// An expression of the asset, with what is known of it. Without an id it is faulty: that has been
/// reported, and nothing more is said of it or of what it is part of.
struct Typed {
  wire::ExpressionId id;
  wire::ValueType type = wire::ValueType::Bool;
  Span span;                                             ///< In the source text, not in its file.
  const ir::VariableDeclaration* enumeration = nullptr;  ///< The variable whose members it has.
  bool is_flag = false;  ///< A flag is an int that serves as a bool too.

  explicit operator bool() const { return static_cast<bool>(id); }
  bool is_numeric() const {
    return type == wire::ValueType::Int || type == wire::ValueType::Number;
  }
};

/// Adds the expressions of one source text to the asset. Each language of expressions derives from
/// it. Markup is compiled through it, so one markup compiler serves them all.
///
/// At most one argument of a call may add an expression. Compilers evaluate arguments in different
/// orders, and the order of the rows is in the baked bytes.
class ExpressionBuilder {
 public:
  ExpressionBuilder(ir::AssetBuilder& builder, const SourceText& source)
      : builder_(builder), source_(source) {}
  ExpressionBuilder(const ExpressionBuilder&) = delete;
  ExpressionBuilder& operator=(const ExpressionBuilder&) = delete;
  virtual ~ExpressionBuilder() = default;

  ir::AssetBuilder& builder() { return builder_; }
  const SourceText& source() const { return source_; }

  /// Compiles a `{value}` in a text.
  virtual Typed value_in_text(const syntax::ExpressionNode& node) = 0;

  /// Calls `value_in_text`, and notes the result for `take_noted_values`.
  Typed noted_value(const syntax::ExpressionNode& node);
  std::vector<ir::TextValue> take_noted_values() { return std::exchange(noted_values_, {}); }

  /// Returns the value, or reports that it is not of the type and returns a faulty one. An int
  /// serves as a number. `what` begins the message, as in "a condition".
  Typed require(const Typed& value, wire::ValueType type, std::string_view what);

  /// Returns the member as it is declared, or reports that the enumeration has none of this text.
  std::optional<std::string_view> require_member(std::string_view text, Span span,
                                                 const ir::VariableDeclaration& enumeration);

  // These add operations, and check no types.
  Typed add(wire::Expression expression, Span span);
  Typed constant(double number, wire::ValueType type, Span span);
  Typed constant(std::string_view text, Span span);
  Typed apply(wire::Operation operation, wire::ValueType type, const Typed& operand);
  Typed combine(wire::Operation operation, wire::ValueType type, const Typed& left,
                const Typed& right);
  Typed conditional(const Typed& condition, const Typed& then, const Typed& otherwise);

  /// Joins values with `And`, `Or`, `Add` or `Join`, as a balanced tree. There must be at least
  /// one.
  Typed combine_all(wire::Operation operation, wire::ValueType type, std::span<const Typed> values);

  /// What stands for `value` inside a `Let` of it.
  Typed bound(const Typed& value);

  Typed call(const ir::FunctionDeclaration& function, std::span<const Typed> arguments, Span span);

 protected:
  /// The place of a member among those of its enumeration; none if it is not one of them.
  virtual std::optional<std::size_t> find_member(const ir::VariableDeclaration& enumeration,
                                                 std::string_view text);

  Reporter::Builder mismatch(const Typed& value, std::string_view what, std::string_view wanted);

  /// Lets the next expression that is too large be reported, as the first was.
  void begin_statement() { is_too_large_ = false; }

 private:
  ir::AssetBuilder& builder_;
  const SourceText& source_;
  std::vector<ir::TextValue> noted_values_;
  bool is_too_large_ = false;
};

/// Names a type for a message, as in "an int".
std::string_view with_article(wire::ValueType type);

std::string describe_members(const ir::VariableDeclaration& enumeration);

bool serves_as(const Typed& value, wire::ValueType type);

}  // namespace cine::read
