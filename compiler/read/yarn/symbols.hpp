#pragma once

#include <unordered_map>

#include "compiler/base/string_index.hpp"
#include "compiler/read/yarn/types.hpp"

namespace cine::read::yarn {

struct Variable {
  std::string_view name;  ///< With its `$`.
  Span first_use;
  const Statement* declaration = nullptr;
  std::vector<const Statement*> sets;
  bool is_read = false;
  const ir::VariableDeclaration* shared = nullptr;  ///< Its declaration in cine.yaml, if any.

  // Inference fills in these.
  TypeId type = kAnyType;
  bool is_whole = false;  ///< It is a number that only ever holds whole ones.

  /// A smart variable is declared with an expression, which each use evaluates anew.
  bool is_smart() const;

  /// Whether only the game can give it a value.
  bool is_the_games() const;
};

/// The variables of an asset, and what inference has found out about its expressions.
class Symbols {
 public:
  /// Gathers the variables, and reports those that are declared twice.
  explicit Symbols(const Source& source);

  /// Reports the variables that are likely to be misspelt.
  void warn_of_undeclared() const;

  /// Reports each variable that a line names without braces, and so shows as its name.
  void warn_of_missing_braces(const Statement& line) const;

  std::span<Variable> variables() { return variables_; }
  std::span<const Variable> variables() const { return variables_; }

  /// Returns null if the text is not the name of a variable.
  const Variable* find(std::string_view text) const {
    const std::optional<std::uint32_t> index = index_.find(text);
    return index ? &variables_[*index] : nullptr;
  }

  /// The name must be that of a variable in the scripts.
  std::uint32_t index_of(std::string_view name) const { return *index_.find(name); }
  const Variable& variable(std::string_view name) const { return variables_[index_of(name)]; }

  /// The game's functions that the scripts call.
  std::map<std::string_view, ir::FunctionDeclaration> functions;

  /// The enumeration of each use of a case, by the offset at which that begins.
  std::unordered_map<std::uint32_t, TypeId> case_types;

  /// The value of a literal or of a case.
  std::optional<Literal> constant_of(const ExpressionNode& expression, const Types& types) const;

 private:
  Variable& add(Span name);
  void declare(const Statement& declaration);
  void warn_if_misspelt(const Variable& variable, std::span<const std::string_view> known) const;

  const Source& source_;
  StringIndex index_;
  std::vector<Variable> variables_;
};

}  // namespace cine::read::yarn
