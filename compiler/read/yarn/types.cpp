#include "compiler/read/yarn/types.hpp"

#include <cmath>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"

namespace cine::read::yarn {

TypeId type_of(wire::ValueType type) {
  if (type == wire::ValueType::Bool) return kBoolType;
  return type == wire::ValueType::Text ? kTextType : kNumberType;
}

std::optional<Literal> literal_of(const ExpressionNode& expression) {
  using enum ExpressionNode::Kind;
  if (expression.kind == Bool) return Literal{kBoolType, expression.number};
  if (expression.kind == Number) return Literal{kNumberType, expression.number};
  if (expression.kind == Text) return Literal{kTextType, 0, expression.text};
  if (expression.kind == Negate && expression.operands[0].kind == Number)
    return Literal{kNumberType, -expression.operands[0].number};
  return {};
}

std::optional<std::string> constant_text_of(const ExpressionNode& expression) {
  if (expression.kind == ExpressionNode::Kind::Text) return expression.text;
  if (expression.kind != ExpressionNode::Kind::Binary || expression.word != "+") return {};
  const std::optional<std::string> left = constant_text_of(expression.operands[0]);
  const std::optional<std::string> right = left ? constant_text_of(expression.operands[1]) : left;
  return right ? std::optional(*left + *right) : std::nullopt;
}

bool is_whole(double number) {
  return number == std::floor(number) && std::abs(number) <= INT32_MAX;
}

Types::Types(const Source& source) : source_(source) {
  source.for_each_statement([&](const Statement& statement) {
    if (statement.kind == Statement::Kind::Enum) add(statement);
  });
}

void Types::add(const Statement& declaration) {
  const std::string_view name = source_[declaration.name];
  const auto [known, is_new] = by_name_.try_emplace(name, count());
  if (!is_new) {
    source_
        .at(rules::kDuplicateId, declaration.name, "another enumeration is named {}", quoted(name))
        .note(enumeration(known->second)->span, "it is declared here");
    return;
  }
  Enumeration& added = enumerations_.emplace_back(Enumeration{name, declaration.name});
  if (declaration.body.empty())
    source_.at(rules::kBadValue, declaration.name, "this enumeration has no cases")
        .help("add one, as in `<<case First>>`");
  std::map<Literal, Span> taken;
  for (const Statement& each : declaration.body) {
    if (!add_case(added, each, taken)) break;
    by_case_[source_[each.name]].push_back(count());
  }
  names_.push_back(name);
}

/// A case with no raw value has the number after that of the case before it.
std::optional<Literal> Types::raw_value(const Enumeration& enumeration,
                                        const Statement& written) const {
  if (written.values.empty()) {
    if (enumeration.cases.empty()) return Literal{};
    return Literal{kNumberType, enumeration.cases.at(enumeration.case_names.back()).number + 1};
  }
  const std::optional<Literal> literal = literal_of(written.values[0]);
  if (literal && literal->type != kBoolType) return literal;
  source_
      .at(rules::kBadValue, written.values[0].span, "a case's value must be a plain number or text")
      .help("write it out, as in `<<case {0} = 1>>` or `<<case {0} = \"one\">>`",
            source_[written.name]);
  return {};
}

bool Types::add_case(Enumeration& enumeration, const Statement& written,
                     std::map<Literal, Span>& taken) {
  const std::string_view name = source_[written.name];
  const std::optional<Literal> value = raw_value(enumeration, written);
  if (!value) return false;
  if (enumeration.cases.empty()) enumeration.raw_type = value->type;
  if (value->type != enumeration.raw_type) {
    source_
        .at(rules::kTypeMismatch, written.name, "the first case is {}, and this one is not",
            describe(enumeration.raw_type))
        .help("give every case a text, or give none of them one");
    return false;
  }
  if (!enumeration.cases.try_emplace(name, *value).second) {
    source_.at(rules::kDuplicateId, written.name, "{} already has the case {}",
               quoted(enumeration.name), quoted(name));
    return false;
  }
  enumeration.case_names.push_back(name);
  enumeration.has_whole_cases = enumeration.has_whole_cases && is_whole(value->number);
  const auto [first, is_new] = taken.try_emplace(*value, written.name);
  if (!is_new)
    source_.at(rules::kDuplicateId, written.name, "another case has the same value")
        .note(first->second, "this is that case");
  return is_new;
}

const Enumeration* Types::enumeration(TypeId type) const {
  return type > kTextType && type != kAnyType ? &enumerations_[type - kTextType - 1] : nullptr;
}

TypeId Types::raw(TypeId type) const {
  return enumeration(type) != nullptr ? enumeration(type)->raw_type : type;
}

std::optional<TypeId> Types::resolve(Span name) const {
  const std::string_view written = source_[name];
  if (const auto found = by_name_.find(written); found != by_name_.end()) return found->second;
  for (const TypeId basic : {kBoolType, kNumberType, kTextType}) {
    if (same_word(written, names_[basic])) return basic;
  }
  source_.at(rules::kUnknownTarget, name, "no type is named {}", quoted(written))
      .suggest(written, names_, "types");
  return {};
}

std::span<const TypeId> Types::with_case(std::string_view name) const {
  const auto found = by_case_.find(name);
  return found != by_case_.end() ? std::span(found->second) : std::span<const TypeId>{};
}

std::string Types::describe(TypeId type) const {
  if (type > kTextType) return "a case of " + quoted(names_[type]);
  return fmt::format("a {}", names_[type]);
}

}  // namespace cine::read::yarn
