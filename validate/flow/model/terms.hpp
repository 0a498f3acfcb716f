#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/format/expressions.hpp"

namespace cine::flow {

using wire::kNone;
using wire::Operation;
using wire::ValueType;

using TermId = std::uint32_t;
using VariableId = std::uint32_t;

inline constexpr TermId kFalse = 0;
inline constexpr TermId kTrue = 1;

/// One operation of an expression over a program's variables. It means what a `wire::Expression`
/// does, but `Dice` and `Call` read their result from `variable`, which an earlier step has chosen.
struct Term {
  Operation operation = Operation::Constant;
  ValueType type = ValueType::Bool;
  TermId left = kNone;
  TermId right = kNone;
  VariableId variable = kNone;
  double number = 0;

  bool operator==(const Term&) const = default;
};

/// A throw of the dice or an answer of a function that an evaluation has used.
struct Draw {
  VariableId input = kNone;
  double value = 0;
  std::uint32_t sides = 0;  ///< 0 for a function.
  std::vector<double> arguments;
};

bool is_comparison(Operation operation);

/// All the terms of a program. Equal terms have one id, and a term's operands have lower ids than
/// it has. Every value is a double; for a text, that is its number among the interned texts.
class Terms {
 public:
  Terms();

  const Term& operator[](TermId id) const { return terms_[id]; }

  TermId add(const Term& term);
  TermId constant(ValueType type, double number);
  TermId read(VariableId variable, ValueType type);
  TermId compare(Operation operation, TermId left, TermId right);
  TermId compare_with(Operation operation, TermId left, double number);
  TermId negation(TermId condition);
  TermId conditional(TermId condition, TermId then, TermId otherwise);

  /// Joins two terms with `And`, `Or` or `Pair`. A pair evaluates both, and has no useful value.
  TermId join(Operation operation, TermId left, TermId right);

  /// Joins any number of them in order, as a balanced tree.
  TermId join_all(Operation operation, std::span<const TermId> parts);

  /// The text is cut as the runtime would cut it.
  double intern(std::string_view text) const;
  const std::string& text(double value) const { return texts_[static_cast<std::size_t>(value)]; }
  /// A value as the runtime writes it, which is also how `cine play` reads it.
  std::string as_text(ValueType type, double value) const;

  /// With `draws`, it also lists the dice and the functions in the order that the runtime uses
  /// them.
  double evaluate(TermId id, std::span<const double> values,
                  std::vector<Draw>* draws = nullptr) const;

  /// The variables on which a term's value depends, each once.
  std::vector<VariableId> variables_of(TermId id) const;

 private:
  struct Hash {
    std::size_t operator()(const Term& term) const;
  };

  double combine(const Term& term, double left, double right) const;

  std::vector<Term> terms_;
  std::unordered_map<Term, TermId, Hash> ids_;
  // Evaluation adds the texts that it joins.
  mutable std::vector<std::string> texts_;
  mutable std::unordered_map<std::string, double> text_ids_;
};

}  // namespace cine::flow
