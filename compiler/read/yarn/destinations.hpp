#pragma once

#include <set>

#include "compiler/read/yarn/expressions.hpp"

namespace cine::read::yarn {

/// The texts that variables can hold, each worked out once.
class VariableTexts {
 public:
  explicit VariableTexts(const Source& source) : source_(source) {}

  /// Returns null if the texts are not plain to see.
  const std::set<std::string>* of(const Variable& variable);

 private:
  const Source& source_;
  std::map<const Variable*, std::optional<std::set<std::string>>> known_;
};

/// The expression of a computed jump or detour, such as `"Room" + string($n)`, as a fixed
/// beginning, a middle and a fixed end. The prover cannot follow joined texts, so only the middle
/// is compared.
class Destination {
 public:
  explicit Destination(const ExpressionNode& expression);

  /// The titles that it may name. They have its beginning and its end; and if the middle is a
  /// variable that is only given constants, they have one of those between.
  std::vector<std::uint32_t> possible_titles(const Titles& titles, const Symbols& symbols,
                                             VariableTexts& texts) const;

  /// Compiles the middle to a text; or to an int, if the middle is `string(…)` of one.
  Typed compile_middle(Expressions& expressions) const;

  /// Whether a possible title is the one that is named, when the middle has this value.
  Typed names(std::string_view title, const Typed& middle, Expressions& expressions) const;

 private:
  void add_terms(const ExpressionNode& sum);

  std::string prefix_;
  std::vector<const ExpressionNode*> middle_;
  std::string suffix_;
};

}  // namespace cine::read::yarn
