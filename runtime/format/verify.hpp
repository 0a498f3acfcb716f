#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "cine/cine.h"
#include "runtime/format/field_check.hpp"

namespace cine::wire {

/// What the verifier needs to know of one type of row or action.
struct RecordType {
  Section section = Section::Actions;
  std::size_t size = 0;
  Features features = 0;
  /// Checks the fields of one stored record, which must have at least `size` bytes.
  bool (*fields_are_valid)(const AssetView& asset, const std::byte* bytes) = nullptr;
};

template <class Record>
constexpr RecordType record_type() {
  RecordType type{.size = kStoredSize<Record>, .features = required_features<Record>()};
  if constexpr (SectionRow<Record>) type.section = Record::kSection;
  type.fields_are_valid = [](const AssetView& asset, const std::byte* bytes) {
    return FieldCheck(asset).passes(load<Record>(bytes));
  };
  return type;
}

template <class... Record>
constexpr auto record_types(RecordList<Record...> /*records*/) {
  return std::array{record_type<Record>()...};
}

/// The sections and actions that one release of the runtime knows.
struct PackSchema {
  std::span<const RecordType> rows;
  std::span<const RecordType> actions;  ///< Indexed by a cue's `action_kind`.
};

/// This release's schema, which is made from `Rows` and `Actions`.
PackSchema current_schema();

/// Checks that these bytes are safe to read through the views and to play, in time proportional to
/// their size. The checksum only catches accidents; no other check relies on it.
cine_status verify(std::span<const std::byte> bytes, const PackSchema& schema = current_schema());

/// Checks the rows of one asset, whose directory entries must already have been verified.
bool verify_asset(const AssetView& asset, const PackSchema& schema);

/// The part of `verify_asset` that relates variables, expressions and markup.
bool verify_story(const AssetView& asset);

/// Checks that the assets which this one plays are in the pack. All assets must have been verified.
bool verify_callees(const AssetView& asset);

/// Checks that the ranges which refer to one section rise and do not overlap, so that verification
/// visits no row twice.
class RowClaims {
 public:
  bool claim(std::uint32_t first, std::uint32_t count) {
    if (count == 0) return true;
    if (first < free_) return false;
    free_ = std::uint64_t{first} + count;
    return true;
  }

  template <Section S>
  bool claim(Range<S> range) {
    return claim(range.first, range.count);
  }

 private:
  std::uint64_t free_ = 0;
};

/// Whether `text` is well-formed UTF-8.
bool is_utf8(std::span<const std::byte> text);

}  // namespace cine::wire
