#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "runtime/format/fields.hpp"

// Records to bytes and back: little-endian, with no padding and at any alignment.

namespace cine::wire {

template <std::unsigned_integral Word>
Word load_le(const std::byte* bytes) {
  Word word = 0;
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(&word, bytes, sizeof word);
  } else {
    for (std::size_t i = 0; i < sizeof word; ++i) word |= static_cast<Word>(bytes[i]) << (8 * i);
  }
  return word;
}

template <std::unsigned_integral Word>
void store_le(std::byte* bytes, Word word) {
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(bytes, &word, sizeof word);
  } else {
    for (std::size_t i = 0; i < sizeof word; ++i)
      bytes[i] = static_cast<std::byte>(word >> (8 * i));
  }
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// The unsigned integer that holds a scalar's bits.
template <Scalar T>
using Bits = std::conditional_t<
    sizeof(T) == 1, std::uint8_t,
    std::conditional_t<sizeof(T) == 2, std::uint16_t,
                       std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;

/// A visitor that breaks every field down to scalars and hands them to `Derived::scalar`.
/// Names go to `Derived::name`, which by default treats them as the numbers that they are.
template <class Derived>
class ScalarVisitor {
 public:
  template <class Field>
  constexpr void operator()(const char* /*label*/, Field& field, Limit /*limit*/ = Limit::Usual) {
    split(field);
  }

  constexpr void name(Name& field) { split(field.at); }

 private:
  template <Scalar T>
  constexpr void split(T& field) {
    static_cast<Derived*>(this)->scalar(field);
  }
  template <Section S>
  constexpr void split(Id<S>& field) {
    split(field.index);
  }
  template <Section S>
  constexpr void split(Range<S>& field) {
    split(field.first);
    split(field.count);
  }
  constexpr void split(Name& field) { static_cast<Derived*>(this)->name(field); }
  constexpr void split(Vec3& field) {
    split(field.x);
    split(field.y);
    split(field.z);
  }
  constexpr void split(Quat& field) {
    split(field.x);
    split(field.y);
    split(field.z);
    split(field.w);
  }
  template <class Record>
    requires std::is_class_v<Record>
  constexpr void split(Record& field) {
    field.fields(*static_cast<Derived*>(this));
  }
};

struct Measurer : ScalarVisitor<Measurer> {
  std::size_t size = 0;

  template <Scalar T>
  constexpr void scalar(T& /*field*/) {
    size += sizeof(T);
  }
};

/// How many bytes a record takes when it is stored.
template <class Record>
inline constexpr std::size_t kStoredSize = [] {
  Record record;
  Measurer measurer;
  record.fields(measurer);
  return measurer.size;
}();

struct Loader : ScalarVisitor<Loader> {
  explicit Loader(const std::byte* bytes) : cursor(bytes) {}

  template <Scalar T>
  void scalar(T& field) {
    const auto bits = load_le<Bits<T>>(cursor);
    if constexpr (std::is_same_v<T, bool>) {
      field = bits != 0;
    } else {
      field = std::bit_cast<T>(bits);
    }
    cursor += sizeof(T);
  }

  const std::byte* cursor;
};

struct Storer : ScalarVisitor<Storer> {
  explicit Storer(std::byte* bytes) : cursor(bytes) {}

  template <Scalar T>
  void scalar(T& field) {
    store_le(cursor, std::bit_cast<Bits<T>>(field));
    cursor += sizeof(T);
  }

  std::byte* cursor;
};

/// Reads a record from at least `kStoredSize<Record>` bytes, and leaves alone the members that are
/// not stored. `flatten` makes it a plain copy even at -Os, which would call a function a field.
template <class Record>
[[gnu::flatten]] void load_into(const std::byte* bytes, Record& record) {
  Loader loader(bytes);
  record.fields(loader);
}

template <class Record>
[[gnu::flatten]] Record load(const std::byte* bytes) {
  Record record;
  load_into(bytes, record);
  return record;
}

/// Writes a record to `kStoredSize<Record>` bytes.
template <class Record>
[[gnu::flatten]] void store(std::byte* bytes, Record record) {
  Storer storer(bytes);
  record.fields(storer);
}

}  // namespace cine::wire
