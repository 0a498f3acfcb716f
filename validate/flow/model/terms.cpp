#include "validate/flow/model/terms.hpp"

#include <bit>
#include <unordered_set>

#include "runtime/format/checksum.hpp"
#include "runtime/story/arithmetic.hpp"
#include "runtime/story/text_buffer.hpp"

namespace cine::flow {

bool is_comparison(Operation operation) {
  return operation >= Operation::Equal && operation <= Operation::GreaterOrEqual;
}

std::size_t Terms::Hash::operator()(const Term& term) const {
  wire::Fingerprint hash;
  hash.add((std::uint64_t{term.left} << 32U) | term.right);
  hash.add((std::uint64_t{term.variable} << 8U) | static_cast<std::uint8_t>(term.operation));
  hash.add(std::bit_cast<std::uint64_t>(term.number));
  return static_cast<std::size_t>(hash.value());
}

Terms::Terms() : terms_{Term{}, Term{.number = 1}}, texts_{""} {}

TermId Terms::add(const Term& term) {
  if (term.operation == Operation::Constant && term.type == ValueType::Bool)
    return term.number != 0 ? kTrue : kFalse;
  const auto [known, is_new] = ids_.try_emplace(term, static_cast<TermId>(terms_.size()));
  if (is_new) terms_.push_back(term);
  return known->second;
}

TermId Terms::constant(ValueType type, double number) {
  return add({.type = type, .number = number});
}

TermId Terms::read(VariableId variable, ValueType type) {
  return add({.operation = Operation::ReadVariable, .type = type, .variable = variable});
}

TermId Terms::compare(Operation operation, TermId left, TermId right) {
  return add({operation, ValueType::Bool, left, right});
}

TermId Terms::compare_with(Operation operation, TermId left, double number) {
  return compare(operation, left, constant(ValueType::Int, number));
}

TermId Terms::negation(TermId condition) {
  if (condition <= kTrue) return condition == kTrue ? kFalse : kTrue;
  return add({Operation::Not, ValueType::Bool, condition});
}

TermId Terms::conditional(TermId condition, TermId then, TermId otherwise) {
  if (condition <= kTrue) return condition == kTrue ? then : otherwise;
  if (then == kTrue && otherwise == kFalse) return condition;
  const TermId pair = add({Operation::Pair, ValueType::Bool, then, otherwise});
  return add({Operation::If, terms_[then].type, condition, pair});
}

TermId Terms::join(Operation operation, TermId left, TermId right) {
  const TermId neutral = operation == Operation::Or ? kFalse : kTrue;
  if (left == neutral) return right;
  // A constant on the right is kept, since the left may throw dice before it is come to.
  if (right == neutral || (left <= kTrue && operation != Operation::Pair)) return left;
  return add({operation, ValueType::Bool, left, right});
}

TermId Terms::join_all(Operation operation, std::span<const TermId> parts) {
  if (parts.empty()) return operation == Operation::Or ? kFalse : kTrue;
  if (parts.size() == 1) return parts.front();
  const TermId left = join_all(operation, parts.first(parts.size() / 2));
  return join(operation, left, join_all(operation, parts.subspan(parts.size() / 2)));
}

double Terms::intern(std::string_view text) const {
  if (text.empty()) return 0;
  story::TextRoom room;
  story::TextBuffer(room.data(), wire::kMaxTextBytes).append(text.data(), text.size());
  const auto [known, is_new] =
      text_ids_.try_emplace(room.data(), static_cast<double>(texts_.size()));
  if (is_new) texts_.push_back(known->first);
  return known->second;
}

std::string Terms::as_text(ValueType type, double value) const {
  if (type == ValueType::Text) return text(value);
  story::TextRoom room;
  story::TextBuffer(room.data(), wire::kMaxTextBytes).append(type, value);
  return room.data();
}

double Terms::combine(const Term& term, double left, double right) const {
  if (term.operation == Operation::Join)
    return intern(as_text(terms_[term.left].type, left) + as_text(terms_[term.right].type, right));
  if (term.operation == Operation::ParseNumber)
    return story::convert(term.type, story::parse_number(text(left).c_str()));
  if (term.operation == Operation::Format) {
    story::TextRoom room;
    const auto code = static_cast<std::int32_t>(story::convert(ValueType::Int, right));
    story::TextBuffer(room.data(), wire::kMaxTextBytes)
        .append(left, story::NumberFormat::of_code(code));
    return intern(room.data());
  }
  if (is_comparison(term.operation) && terms_[term.left].type == ValueType::Text)
    return story::calculate(term.operation, text(left).compare(text(right)), 0);
  return story::convert(term.type, story::calculate(term.operation, left, right));
}

double Terms::evaluate(TermId id, std::span<const double> values, std::vector<Draw>* draws) const {
  const auto value_of = [&](TermId operand) {
    return operand != kNone ? evaluate(operand, values, draws) : 0.0;
  };
  // A condition on flags is a chain of these, which may be of any length.
  while (terms_[id].operation == Operation::If) {
    const Term& ways = terms_[terms_[id].right];
    id = value_of(terms_[id].left) != 0 ? ways.left : ways.right;
  }
  const Term& term = terms_[id];
  switch (term.operation) {
    case Operation::Constant: return term.number;
    case Operation::ReadVariable: return values[term.variable];
    case Operation::And: return value_of(term.left) != 0 ? value_of(term.right) : 0;
    case Operation::Or: return value_of(term.left) != 0 ? 1 : value_of(term.right);
    case Operation::Call: {
      if (draws == nullptr) return values[term.variable];
      Draw call{term.variable, values[term.variable]};
      for (TermId pair = term.left; pair != kNone; pair = terms_[pair].right)
        call.arguments.push_back(value_of(terms_[pair].left));
      return draws->emplace_back(std::move(call)).value;
    }
    case Operation::Dice: {
      const double sides = std::max(story::convert(ValueType::Int, value_of(term.left)), 1.0);
      const double thrown = std::min(values[term.variable], sides);
      if (draws != nullptr)
        draws->push_back({term.variable, thrown, static_cast<std::uint32_t>(sides)});
      return thrown;
    }
    default: break;
  }
  const double left = value_of(term.left);
  return combine(term, left, value_of(term.right));
}

std::vector<VariableId> Terms::variables_of(TermId id) const {
  std::vector<VariableId> variables;
  if (id <= kTrue) return variables;
  std::unordered_set<TermId> seen;
  for (std::vector<TermId> open{id}; !open.empty();) {
    const TermId next = open.back();
    open.pop_back();
    if (next == kNone || !seen.insert(next).second) continue;
    const Term& term = terms_[next];
    if (term.variable != kNone) variables.push_back(term.variable);
    if (term.operation != Operation::Call) open.insert(open.end(), {term.right, term.left});
  }
  std::ranges::sort(variables);
  variables.erase(std::ranges::unique(variables).begin(), variables.end());
  return variables;
}

}  // namespace cine::flow
