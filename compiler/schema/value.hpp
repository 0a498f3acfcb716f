#pragma once

#include <vector>

#include "compiler/schema/fields.hpp"
#include "compiler/syntax/tree.hpp"
#include "runtime/math/time.hpp"
#include "runtime/math/vector.hpp"

namespace cine::schema {

/// What one field turned out to hold.
struct Value {
  enum class State : std::uint8_t {
    Absent,
    Faulty,  ///< Already reported: use nothing of it, and say no more about it.
    Null,
    Good,
  };

  /// Which alternative a type with several holds.
  enum class Held : std::uint8_t { Text, Number, Flag, Numbers, Container };

  State state = State::Absent;
  Held held = Held::Text;
  std::uint8_t count = 0;  ///< How many of `numbers` are used.
  const Type* type = nullptr;
  const syntax::Node* node = nullptr;
  const syntax::Node* key = nullptr;
  std::string_view text;  ///< An enumerated value has its canonical spelling here.
  /// A number, a flag or a word's index is the first. An absent field has its default here.
  std::array<double, 4> numbers{};

  explicit operator bool() const { return state == State::Good; }
  bool is_absent() const { return state == State::Absent; }
  bool is_faulty() const { return state == State::Faulty; }

  Span span() const { return node != nullptr ? node->span : Span{}; }
  double number() const { return numbers[0]; }
  double number_or(double other) const { return *this ? number() : other; }
  bool flag() const { return number() != 0; }
  std::int32_t integer() const { return static_cast<std::int32_t>(number()); }

  template <class Enum>
  Enum word() const {
    return static_cast<Enum>(integer());
  }

  /// The number as a time. A positive number never rounds down to zero.
  Time seconds() const { return std::max<Time>(from_seconds(number()), number() > 0 ? 1 : 0); }

  /// The numbers as a point. If there are only two, they are x and z.
  Vec3 point() const {
    return count == 2 ? Vec3{numbers[0], 0, numbers[1]} : Vec3{numbers[0], numbers[1], numbers[2]};
  }

  /// A list's items, and the number of a map's entries; none unless the value is good.
  std::span<const syntax::Node> items() const {
    return *this ? node->items() : std::span<const syntax::Node>{};
  }
  std::size_t entries() const { return *this ? node->entries() : 0; }
};

/// The fields of one mapping, matched to their table.
struct Record {
  const Table* table = nullptr;  ///< Null if the node was no record, or no known variant.
  Span head;                     ///< Where to blame it as a whole.
  std::vector<Value> values;     ///< In the table's order.
  bool is_valid = false;         ///< None of its own fields is faulty.

  /// Tables that the same reader code serves, such as the other variants of a type.
  std::span<const Table* const> related;

  explicit operator bool() const { return table != nullptr; }

  /// The field of this name. It is absent if there is no record, or if only a related table has the
  /// field. Any other name is a mistake in the reader, and throws `std::logic_error`.
  const Value& operator[](std::string_view name) const {
    const std::size_t position = table != nullptr ? table->position_of(name) : values.size();
    return position < values.size() ? values[position] : absent_field(name);
  }

 private:
  const Value& absent_field(std::string_view name) const;
};

}  // namespace cine::schema
