#include "validate/flow/model/enumeration.hpp"

#include <map>

namespace cine::flow {
namespace {

constexpr double kMostCombinations = 4096;

/// How a term's value depends on one variable, from the strongest claim to the weakest.
enum class Dependence : std::uint8_t {
  Shifted,    ///< It is the variable plus something, stopped at some limits.
  Monotonic,  ///< It only rises, or only falls, as the variable rises.
  Any,
};

using Dependences = std::map<VariableId, Dependence>;

Dependence dependence_on_operand(const Term& term, bool is_left) {
  if (term.type != ValueType::Int && term.type != ValueType::Number) return Dependence::Any;
  const Dependence shifted =
      term.type == ValueType::Int ? Dependence::Shifted : Dependence::Monotonic;
  switch (term.operation) {
    case Operation::Add:
    case Operation::Min:
    case Operation::Max: return shifted;
    case Operation::Subtract: return is_left ? shifted : Dependence::Monotonic;
    case Operation::RoundPlaces:
    case Operation::Divide: return is_left ? Dependence::Monotonic : Dependence::Any;
    case Operation::Negate:
    case Operation::Multiply:
    case Operation::Floor:
    case Operation::Ceil:
    case Operation::Round: return Dependence::Monotonic;
    default: return Dependence::Any;
  }
}

void find_dependences(const Terms& terms, TermId id, Dependence so_far, Dependences& found) {
  if (id == kNone) return;
  const Term& term = terms[id];
  if (term.variable != kNone) {
    const auto [known, is_new] = found.try_emplace(term.variable, so_far);
    if (!is_new) known->second = Dependence::Any;
  }
  if (term.operation == Operation::Call) return;
  find_dependences(terms, term.left, std::max(so_far, dependence_on_operand(term, true)), found);
  find_dependences(terms, term.right, std::max(so_far, dependence_on_operand(term, false)), found);
}

std::optional<Enumeration> list_all_but(const Program& program, const Dependences& found,
                                        VariableId pivot) {
  Enumeration enumeration{.pivot = pivot};
  double combinations = 1;
  for (const auto& [id, dependence] : found) {
    const Variable& variable = program.variables[id];
    if (!variable.is_tracked) return {};
    if (id == pivot) continue;
    enumeration.listed.push_back(id);
    combinations *= static_cast<double>(variable.size());
  }
  if (combinations > kMostCombinations) return {};
  return enumeration;
}

}  // namespace

std::optional<Enumeration> enumerate_comparison(const Program& program, TermId comparison) {
  Dependences found;
  find_dependences(program.terms, program.terms[comparison].left, Dependence::Monotonic, found);
  find_dependences(program.terms, program.terms[comparison].right, Dependence::Monotonic, found);
  VariableId pivot = kNone;
  for (const auto& [id, dependence] : found) {
    const Variable& variable = program.variables[id];
    if (dependence == Dependence::Any || variable.type == ValueType::Text) continue;
    if (pivot == kNone || variable.size() > program.variables[pivot].size()) pivot = id;
  }
  return list_all_but(program, found, pivot);
}

std::optional<Enumeration> enumerate_assignment(const Program& program, VariableId target,
                                                TermId value) {
  Dependences found;
  find_dependences(program.terms, value, Dependence::Shifted, found);
  // An enumeration keeps its value when it is given a text that is no member.
  if (program.variables[target].is_enumeration && !found.empty()) found[target] = Dependence::Any;
  const auto own = found.find(target);
  const bool is_shift = own != found.end() && own->second == Dependence::Shifted &&
                        program.variables[target].type == ValueType::Int;
  return list_all_but(program, found, is_shift ? target : kNone);
}

}  // namespace cine::flow
