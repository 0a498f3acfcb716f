#pragma once

#include <limits>

#include "runtime/format/checksum.hpp"
#include "runtime/format/codec.hpp"

// Compile-time checks that a released record or enumeration is still stored as it was released.

namespace cine::wire {

/// A visitor that hashes the label, limit and type of each field, in stored order.
class LayoutHasher {
 public:
  template <class Field>
  constexpr void operator()(std::string_view label, Field& field, Limit limit = Limit::Usual) {
    hash_.add_text(label);
    hash_.add(static_cast<std::uint64_t>(limit));
    add_type(field);
  }

  constexpr std::uint32_t value() const { return static_cast<std::uint32_t>(hash_.value()); }

 private:
  constexpr void add(std::string_view type, std::uint64_t detail = 0) {
    hash_.add_text(type);
    hash_.add(detail);
  }

  constexpr void add_type(Name& /*field*/) { add("name"); }
  constexpr void add_type(Vec3& /*field*/) { add("vector"); }
  constexpr void add_type(Quat& /*field*/) { add("rotation"); }

  template <Section S>
  constexpr void add_type(Id<S>& /*field*/) {
    add("id", static_cast<std::uint64_t>(S));
  }

  template <Section S>
  constexpr void add_type(Range<S>& /*field*/) {
    add("range", static_cast<std::uint64_t>(S));
  }

  template <class Field>
  constexpr void add_type(Field& field) {
    if constexpr (std::is_class_v<Field>) {
      field.fields(*this);
    } else if constexpr (std::is_enum_v<Field>) {
      for (const std::string_view word : words(Field{})) add(word, sizeof field);
    } else if constexpr (std::is_floating_point_v<Field>) {
      add("float", sizeof field);
    } else {
      add(std::is_signed_v<Field> ? "signed" : "unsigned", std::numeric_limits<Field>::digits);
    }
  }

  Fingerprint hash_;
};

template <class Record>
constexpr std::uint32_t layout_hash() {
  Record record;
  LayoutHasher hasher;
  record.fields(hasher);
  return hasher.value();
}

/// Fails to compile if a field has been added, removed, moved, relabelled or retyped, or if an
/// enumeration in the record has gained a value.
template <class Record, std::size_t kSize, std::uint32_t kLayoutHash>
constexpr bool is_frozen() {
  static_assert(kStoredSize<Record> == kSize && layout_hash<Record>() == kLayoutHash,
                "This record is released, so changing its fields would break stored files. Put new "
                "data in a new section or action of a pack, or in a new chunk of a snapshot: see "
                "\"Growing the formats\" in docs/binary-format.md.");
  return true;
}

/// Fails to compile unless these values of an enumeration are numbered 0, 1, 2 and so on.
template <auto... kValues>
constexpr bool keep_their_numbers() {
  constexpr bool kAreInOrder = [] {
    std::size_t expected = 0;
    return ((static_cast<std::size_t>(kValues) == expected++) && ...);
  }();
  static_assert(kAreInOrder,
                "Stored files hold these values by number, so put them back in their order.");
  return true;
}

}  // namespace cine::wire
