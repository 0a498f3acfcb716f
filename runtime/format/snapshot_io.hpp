#pragma once

#include <span>

#include "cine/cine.h"
#include "runtime/format/views.hpp"

// The frame of a snapshot: a magic number, a version, a checksum and a size, then records in a row.
// The state of one of an asset's rows may stand behind that row's identity, by which edited content
// finds it again.

namespace cine::wire {

inline constexpr std::uint32_t kSnapshotVersion = 1;

struct SnapshotHeader {
  static constexpr std::size_t kChecksumAt = 8;

  std::uint32_t magic = 0;
  std::uint32_t version = kSnapshotVersion;
  std::uint32_t checksum = 0;
  std::uint32_t size = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("magic", magic);
    visit("version", version);
    visit("checksum", checksum);
    visit("size", size);
  }
};

/// Writes what fits and counts it all, so that one pass both measures and saves.
class SnapshotWriter {
 public:
  explicit SnapshotWriter(std::span<std::byte> buffer) : buffer_(buffer) {}

  template <class Record>
  void write(const Record& record) {
    write(kPacking<Record>, &record);
  }

  void write(const Packing& packing, const void* record);
  void write_number(std::uint64_t number);

  /// Writes the state of each row of a section.
  template <class State>
  void write_identified(const AssetView& asset, Section section, std::span<State> states) {
    write_identified(asset, section, kPacking<State>, states.data(), sizeof(State));
  }

  /// Writes a string and its NUL.
  void write_text(const char* text);

  /// Adds the header, and gives the size of the whole.
  cine_status seal(std::uint32_t magic, std::size_t& size);

 private:
  std::byte* claim(std::size_t bytes);
  void write_identified(const AssetView& asset, Section section, const Packing& packing,
                        const void* states, std::size_t stride);

  std::span<std::byte> buffer_;
  std::size_t size_ = kStoredSize<SnapshotHeader>;
};

/// Reads untrusted bytes. Past their end it leaves records as they were, and is no longer `good`.
class SnapshotReader {
 public:
  /// Checks the header; `status` tells how that went.
  SnapshotReader(std::span<const std::byte> bytes, std::uint32_t magic);

  cine_status status() const { return status_; }
  bool good() const { return status_ == CINE_OK; }
  bool at_end() const { return rest_.empty(); }

  template <class Record>
  void read(Record& record) {
    read(kPacking<Record>, &record);
  }

  void read(const Packing& packing, void* record);

  /// Zero past the end.
  std::uint64_t read_number();

  /// A UTF-8 string in place.
  const char* read_text();

  /// The next `size` bytes, or null.
  const std::byte* take(std::uint64_t size);

 private:
  std::span<const std::byte> rest_;
  cine_status status_ = CINE_OK;
};

/// Records that lie in a row in a snapshot. None may be read unless the reader is still `good`, and
/// each `record` must be of the type that is stored.
class StoredRows {
 public:
  void take(SnapshotReader& reader, std::uint32_t count, const Packing& packing,
            std::size_t identity_size = 0);

  void take_identified(SnapshotReader& reader, std::uint32_t count, const Packing& packing) {
    take(reader, count, packing, sizeof(std::uint64_t));
  }

  std::uint32_t count() const { return count_; }
  void read(std::size_t index, void* record) const;

  /// The record that has the identity of the asset's row, or `kNone`. The search starts at the
  /// row's index, where it ends at once unless the content was edited.
  std::uint32_t find(const AssetView& asset, Section section, std::uint32_t row) const;

  /// Gives each row's state the saved one of the same identity, if there is one.
  template <class State>
  void read_identified(const AssetView& asset, Section section, std::span<State> states) const {
    read_identified(asset, section, states.data(), sizeof(State));
  }

 private:
  void read_identified(const AssetView& asset, Section section, void* states,
                       std::size_t stride) const;

  const Packing* packing_;
  const std::byte* bytes_;
  std::uint32_t stride_;
  std::uint32_t count_;
};

}  // namespace cine::wire
