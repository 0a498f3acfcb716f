#pragma once

#include <functional>

#include "compiler/read/story/expression_builder.hpp"
#include "compiler/read/yarn/symbols.hpp"
#include "compiler/read/yarn/titles.hpp"

namespace cine::read::yarn {

/// Adds Yarn's expressions to the asset. Their types must have been inferred without error.
class Expressions : public ExpressionBuilder {
 public:
  /// Adds every variable to the asset, and reports smart variables that depend on themselves.
  Expressions(ir::AssetBuilder& builder, SourceText& text, const Source& source, const Types& types,
              const Symbols& symbols, const Titles& all_titles);

  /// Sets the statement that faults are reported in.
  void begin(const Place& place);

  Typed compile(const ExpressionNode& node);
  Typed value_in_text(const ExpressionNode& node) override { return shown(compile(node)); }

  /// A value as Yarn writes it in a text, where a bool has a capital.
  Typed shown(const Typed& value);

  /// The action of a `<<set>>`. Its value is none if it is faulty.
  wire::Assign assignment(const Statement& set);

  Typed read(wire::VariableId variable, Span span = {});
  Typed whole(double number, Span span = {}) {
    return constant(number, wire::ValueType::Int, span);
  }
  /// Like `combine`, with a result that is an int if both operands are.
  Typed calculate(wire::Operation operation, const Typed& left, const Typed& right);

  /// The nearest int. A half goes to the even neighbour, as in .NET.
  Typed rounded(const Typed& number);

  /// Gives `use` something that stands for the value, and that it may use more than once.
  Typed with_value(const Typed& value, const std::function<Typed(const Typed&)>& use);

  /// The count of visits to a title, or to a `Title.Subtitle`, which must be tracked.
  wire::VariableId visits(std::string_view name);

  /// The mark of a node with `when: once`; none for any other.
  wire::VariableId mark_of(const TitledNode& member);

  /// Whether all the tests in a node's `when` headers hold; none if it has no tests.
  std::optional<Typed> tests_of(const TitledNode& member);

  const Source& scripts;
  const Titles& titles;

 private:
  struct Stored {
    ir::VariableDeclaration declaration;
    wire::VariableId id;
  };

  Typed literal(const Literal& value, Span span);
  Typed variable(const ExpressionNode& name);
  Typed game_call(const ExpressionNode& node);
  Typed operate(std::string_view sign, const Typed& left, const Typed& right);
  Typed compare(bool is_equal, const Typed& left, const Typed& right);
  void check_member(const Typed& value, const ir::VariableDeclaration& variable);

  /// Compiles a smart variable or a node's tests only once, and refuses one that needs itself.
  Typed compile_once(Span definition, std::string_view what,
                     const std::function<Typed()>& compile_it);

  SourceText& text_;
  const Types& types_;
  const Symbols& symbols_;
  std::vector<Stored> stored_;  ///< In the order of the symbols' variables.

  /// By where each begins. One that is being compiled has no value yet.
  std::unordered_map<std::uint32_t, std::optional<Typed>> definitions_;
  std::size_t depth_ = 0;  ///< How many levels of expression are being compiled.
};

}  // namespace cine::read::yarn
