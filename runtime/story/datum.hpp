#pragma once

#include <optional>

#include "cine/cine.h"
#include "runtime/format/snapshot_io.hpp"

// Values of any type, and which of them a variable can hold.

namespace cine::story {

/// A value that is being passed. It borrows its text.
struct Datum {
  wire::ValueType type = wire::ValueType::Bool;
  double number = 0;
  const char* text = "";
};

/// Memory for one value.
struct Cell {
  double number = 0;
  char* text = nullptr;  ///< Has room for `capacity` bytes and a NUL.
  std::uint8_t capacity = 0;
  wire::ValueType type = wire::ValueType::Bool;

  Datum get() const { return {type, number, text}; }

  /// Cuts a text that is too long.
  void set(const Datum& value);
};

/// What a variable may hold. It borrows its texts.
struct Declaration {
  Declaration() = default;
  Declaration(const wire::AssetView& asset, wire::VariableId id);

  /// The value as the variable would hold it, with a number stopped at the ends of the range. None
  /// for a value of another type, a fraction for an int, or a text that is no member.
  std::optional<Datum> accept(Datum value) const;

  /// Like `accept`, but also none for a number that is out of range. It is for saved values.
  std::optional<Datum> accept_unchanged(const Datum& value) const;

  const char* name = "";
  Datum start;
  double min = 0;
  double max = 0;
  const char* members = nullptr;
  wire::Owner owner = wire::Owner::Story;
  std::uint8_t capacity = 0;
};

void write_datum(wire::SnapshotWriter& writer, const Datum& value);

/// Whatever the bytes are, the result is a value of its type. Its text points into the snapshot.
Datum read_datum(wire::ChunkReader& reader);

cine_value to_value(const char* name, const Datum& value);

/// None unless the host's value is a bool, a finite number or UTF-8 text. A number keeps all its
/// digits, although its type is `Number`.
std::optional<Datum> from_value(const cine_value& value);

}  // namespace cine::story
