#include "runtime/story/datum.hpp"

#include "runtime/format/frozen.hpp"
#include "runtime/format/verify.hpp"
#include "runtime/story/arithmetic.hpp"
#include "runtime/story/text_buffer.hpp"

namespace cine::story {
namespace {

using wire::ValueType;

bool is_numeric(ValueType type) {
  return type == ValueType::Int || type == ValueType::Number;
}

bool is_member(const char* members, const char* text) {
  const std::size_t size = std::strlen(text);
  while (const char* end = std::strchr(members, '\n')) {
    const auto length = static_cast<std::size_t>(end - members);
    if (length == size && std::memcmp(members, text, size) == 0) return true;
    members = end + 1;
  }
  return false;
}

/// How a snapshot holds a value, but for the text, which follows it.
struct SavedDatum {
  std::uint8_t type = 0;
  double number = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("type", type);
    visit("number", number, wire::Limit::Finite);
  }
};

// The snapshots of players and of stores both hold it.
static_assert(wire::is_frozen<SavedDatum, 9, 0x93C16E40>());

}  // namespace

void Cell::set(const Datum& value) {
  type = value.type;
  number = value.number;
  if (value.text != text) TextBuffer(text, capacity).append(value.text);
}

Declaration::Declaration(const wire::AssetView& asset, wire::VariableId id) {
  const wire::Variable row = asset[id];
  name = asset.name(row.name);
  start = {row.type, convert(row.type, row.start),
           row.start_text ? asset.name(row.start_text) : ""};
  min = row.min;
  max = row.max;
  members = asset.name(row.members);
  owner = row.owner;
  capacity = row.capacity;
}

std::optional<Datum> Declaration::accept(Datum value) const {
  const ValueType type = start.type;
  if (value.type != type && !(is_numeric(value.type) && is_numeric(type))) return {};
  if (type == ValueType::Int && value.number != std::floor(value.number)) return {};
  if (members != nullptr && !is_member(members, value.text)) return {};
  return Datum{type, convert(type, std::clamp(value.number, min, max)), value.text};
}

std::optional<Datum> Declaration::accept_unchanged(const Datum& value) const {
  return value.number >= min && value.number <= max ? accept(value) : std::nullopt;
}

void write_datum(wire::SnapshotWriter& writer, const Datum& value) {
  writer.write(SavedDatum{static_cast<std::uint8_t>(value.type), value.number});
  if (value.type == ValueType::Text) writer.write_text(value.text);
}

Datum read_datum(wire::ChunkReader& reader) {
  const auto saved = reader.read<SavedDatum>();
  const auto type = static_cast<ValueType>(saved.type % words(ValueType{}).size());
  return {type, convert(type, saved.number), type == ValueType::Text ? reader.read_text() : ""};
}

cine_value to_value(const char* name, const Datum& value) {
  cine_value result{};
  result.name = name;
  result.number = value.number;
  result.kind = value.type == ValueType::Bool ? CINE_VALUE_BOOL : CINE_VALUE_NUMBER;
  if (value.type == ValueType::Text) {
    result.kind = CINE_VALUE_TEXT;
    result.text = value.text;
  }
  return result;
}

std::optional<Datum> from_value(const cine_value& value) {
  if (value.kind == CINE_VALUE_BOOL) return Datum{ValueType::Bool, value.number != 0 ? 1.0 : 0.0};
  if (value.kind == CINE_VALUE_NUMBER && std::isfinite(value.number))
    return Datum{ValueType::Number, value.number};
  if (value.kind != CINE_VALUE_TEXT || value.text == nullptr) return {};
  const std::span bytes(reinterpret_cast<const std::byte*>(value.text), std::strlen(value.text));
  if (!wire::is_utf8(bytes)) return {};
  return Datum{ValueType::Text, 0, value.text};
}

}  // namespace cine::story
