#pragma once

#include <map>

#include "compiler/read/yarn/source.hpp"

namespace cine::read::yarn {

/// One of Yarn's three basic types, or one of the enumerations, which are numbered after them.
using TypeId = std::uint32_t;

inline constexpr TypeId kBoolType = 0;
inline constexpr TypeId kNumberType = 1;
inline constexpr TypeId kTextType = 2;
inline constexpr TypeId kAnyType = UINT32_MAX;

TypeId type_of(wire::ValueType type);

/// A value that is written out.
struct Literal {
  TypeId type = kNumberType;
  double number = 0;
  std::string_view text;

  auto operator<=>(const Literal&) const = default;
};

/// None unless the expression is a bool, a text, or a number with any minus sign.
std::optional<Literal> literal_of(const ExpressionNode& expression);

/// None unless the expression is a text, or a sum of texts.
std::optional<std::string> constant_text_of(const ExpressionNode& expression);

/// Whether an int holds the number exactly.
bool is_whole(double number);

struct Enumeration {
  std::string_view name;
  Span span;
  TypeId raw_type = kNumberType;
  std::vector<std::string_view> case_names;  ///< In the written order.
  std::map<std::string_view, Literal> cases;
  bool has_whole_cases = true;
};

/// The types of an asset.
class Types {
 public:
  /// Reads the enumerations, and reports their faults.
  explicit Types(const Source& source);

  TypeId count() const { return static_cast<TypeId>(names_.size()); }

  /// Null for a basic type.
  const Enumeration* enumeration(TypeId type) const;

  /// The basic type of a type's values.
  TypeId raw(TypeId type) const;

  /// The type of this name, as `as` or `Name.Case` writes it. Reports an unknown one.
  std::optional<TypeId> resolve(Span name) const;

  /// The enumerations that have a case of this name.
  std::span<const TypeId> with_case(std::string_view name) const;

  /// Names a type for a message, as in "a number".
  std::string describe(TypeId type) const;

 private:
  void add(const Statement& declaration);
  bool add_case(Enumeration& enumeration, const Statement& written, std::map<Literal, Span>& taken);
  std::optional<Literal> raw_value(const Enumeration& enumeration, const Statement& written) const;

  const Source& source_;
  std::vector<std::string_view> names_{"bool", "number", "string"};
  std::vector<Enumeration> enumerations_;
  std::map<std::string_view, TypeId> by_name_;
  std::map<std::string_view, std::vector<TypeId>> by_case_;
};

}  // namespace cine::read::yarn
