#pragma once

#include <span>

#include "cine/cine.h"
#include "runtime/format/checksum.hpp"
#include "runtime/format/views.hpp"

// The container that the player's and the director's snapshots share: a header, and then tagged,
// length-prefixed chunks of records. docs/binary-format.md describes the layout.

namespace cine::wire {

inline constexpr std::uint32_t kSnapshotVersion = 2;

/// This version has no chunk headers: the contents of the core chunk follow the header directly.
inline constexpr std::uint32_t kUnchunkedSnapshotVersion = 1;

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

struct ChunkHeader {
  static constexpr std::uint16_t kRequiredFlag = 1;

  std::uint16_t tag = 0;
  std::uint16_t flags = 0;
  std::uint32_t size = 0;  ///< The number of bytes that follow this header in the chunk.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("tag", tag);
    visit("flags", flags);
    visit("size", size);
  }
};

struct ChunkType {
  std::uint16_t tag = 0;
  /// A reader that does not know a required chunk refuses the snapshot. It skips an optional one.
  bool required = false;
};

/// Holds all the state that version 1 had. Its layout is frozen, so new state needs a new chunk.
inline constexpr ChunkType kCoreChunk{.tag = 1, .required = true};

/// Describes the snapshots of one kind of object: a player or a director.
struct SnapshotFormat {
  std::uint32_t magic = 0;
  std::span<const ChunkType> known_chunks;
};

/// The hash by which a row's saved state is found again after the content has been edited.
template <Section S>
std::uint64_t identity_of_row(const AssetView& asset, Id<S> row) {
  if constexpr (S == Section::Onces) {
    return asset[row].identity;
  } else {
    return identity_of(asset.name_of(row));
  }
}

/// Writes what fits in the buffer and counts everything, so that one pass both measures and saves.
class SnapshotWriter {
 public:
  SnapshotWriter(std::span<std::byte> buffer, const SnapshotFormat& format)
      : buffer_(buffer), magic_(format.magic) {}

  /// Makes a chunk of all that `write_contents()` writes. Chunks must come in rising order of tag.
  template <class WriteContents>
  void write_chunk(ChunkType type, const WriteContents& write_contents) {
    std::byte* header = reserve(kStoredSize<ChunkHeader>);
    const std::size_t start = size_;
    write_contents();
    const std::uint16_t flags = type.required ? ChunkHeader::kRequiredFlag : 0;
    const auto size = static_cast<std::uint32_t>(size_ - start);
    if (header != nullptr) store(header, ChunkHeader{type.tag, flags, size});
  }

  template <class Record>
  void write(const Record& record) {
    if (std::byte* room = reserve(kStoredSize<Record>)) store(room, record);
  }

  void write_number(std::uint64_t number);

  /// Writes a string and its NUL.
  void write_text(const char* text) { write_text(text, std::strlen(text)); }
  void write_text(const char* text, std::size_t size);

  /// Writes a whole snapshot of the same format, whose chunks `write_chunks(writer)` gives.
  template <class WriteChunks>
  void write_nested(const WriteChunks& write_chunks) {
    SnapshotWriter nested(buffer_.subspan(std::min(size_, buffer_.size())), {magic_});
    write_chunks(nested);
    std::size_t size = 0;
    nested.finish(size);
    size_ += size;
  }

  /// Writes the state of each row of a section, each after that row's identity.
  template <Section S, class State>
  void write_identified(const AssetView& asset, std::span<State> states) {
    for (const Id<S> row : asset.all<S>()) {
      write_number(identity_of_row(asset, row));
      write(states[row.index]);
    }
  }

  /// Writes the header. `size` gets the snapshot's size, even if the buffer is too small for it.
  cine_status finish(std::size_t& size);

 private:
  /// Counts `bytes` more, and returns where they go, or null if they do not fit.
  std::byte* reserve(std::size_t bytes);

  std::span<std::byte> buffer_;
  std::uint32_t magic_;
  std::size_t size_ = kStoredSize<SnapshotHeader>;
};

/// Reads the untrusted contents of one chunk. A read past the end gives a default value and makes
/// the reader fail, so the caller need only check `is_complete` after the last read.
class ChunkReader {
 public:
  explicit ChunkReader(std::span<const std::byte> bytes = {}) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  /// Whether every read has succeeded so far, and there is more to read.
  bool has_more() const { return !failed_ && !at_end(); }

  /// The bytes that have not been read.
  std::span<const std::byte> rest() const { return rest_; }

  /// Whether every read has succeeded, and nothing is left over.
  bool is_complete() const { return !failed_ && at_end(); }

  template <class Record>
  Record read() {
    const std::byte* bytes = take(kStoredSize<Record>);
    return bytes != nullptr ? load<Record>(bytes) : Record{};
  }

  std::uint64_t read_number();

  /// Returns a UTF-8 string that points into the snapshot.
  const char* read_text();

  /// Returns the next `size` bytes, or null if there are not so many.
  const std::byte* take(std::uint64_t size);

 private:
  std::span<const std::byte> rest_;
  bool failed_ = false;
};

/// Verifies a snapshot's header and the framing of its chunks, and then finds chunks by their type.
class SnapshotReader {
 public:
  SnapshotReader(std::span<const std::byte> bytes, const SnapshotFormat& format)
      : status_(open(bytes, format)) {}

  cine_status status() const { return status_; }

  /// A chunk that the snapshot lacks is empty, and the caller then keeps its defaults.
  ChunkReader chunk(ChunkType type) const;

 private:
  cine_status open(std::span<const std::byte> bytes, const SnapshotFormat& format);

  std::span<const std::byte> body_;  ///< All that follows the header, once it has been verified.
  bool has_chunks_ = true;
  cine_status status_;
};

/// An array of records in a chunk, each after `kPrefix` bytes. It may be read only if its reader
/// has not failed.
template <class Record, std::size_t kPrefix = 0>
class SavedArray {
 public:
  SavedArray(ChunkReader& reader, std::uint32_t count)
      : bytes_(reader.take(std::uint64_t{count} * kStride)), count_(count) {}

  std::uint32_t count() const { return count_; }

  /// Returns `record` with its stored fields replaced by the saved ones.
  Record read(std::size_t index, Record record = {}) const {
    load_into(item(index) + kPrefix, record);
    return record;
  }

 protected:
  const std::byte* item(std::size_t index) const { return bytes_ + index * kStride; }

 private:
  static constexpr std::size_t kStride = kPrefix + kStoredSize<Record>;

  const std::byte* bytes_;
  std::uint32_t count_;
};

/// The states that `SnapshotWriter::write_identified` wrote for the rows of section `S`.
template <Section S, class State>
class IdentifiedArray : public SavedArray<State, sizeof(std::uint64_t)> {
 public:
  using SavedArray<State, sizeof(std::uint64_t)>::SavedArray;

  /// Returns the index of the state that was saved for this row, or `kNone`. The search starts at
  /// the row's own index, which is the answer unless the content has been edited.
  std::uint32_t find(const AssetView& asset, Id<S> row) const {
    const std::uint64_t identity = identity_of_row(asset, row);
    for (std::uint32_t tried = 0; tried < this->count(); ++tried) {
      const std::uint32_t index = (row.index + tried) % this->count();
      if (load_le<std::uint64_t>(this->item(index)) == identity) return index;
    }
    return kNone;
  }

  /// Restores the state of each row that was saved, and leaves the others alone.
  void restore(const AssetView& asset, std::span<State> states) const {
    for (const Id<S> row : asset.all<S>()) {
      const std::uint32_t index = find(asset, row);
      if (index != kNone) states[row.index] = this->read(index, states[row.index]);
    }
  }
};

}  // namespace cine::wire
