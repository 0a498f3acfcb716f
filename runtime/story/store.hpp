#pragma once

#include <span>

#include "cine/story.h"
#include "runtime/story/datum.hpp"
#include "runtime/story/random.hpp"

namespace cine::story {

inline constexpr auto kStoreChunks = std::to_array({wire::kCoreChunk});
inline constexpr wire::SnapshotFormat kStoreSnapshot{0x534E4943, kStoreChunks};  // "CINS"

/// The object behind a `cine_store` handle: a hash table from names to variables, in the host's
/// memory. It copies all that it needs of a pack. Its entries grow from the front of that memory,
/// and their strings from the back.
class Store {
 public:
  struct Entry {
    Declaration declaration;
    Cell value;
    std::uint32_t next_in_bucket = wire::kNone;
  };

  /// The memory that a store needs for this pack's variables. The sum serves for several packs.
  static std::uint64_t size_for(const wire::PackView& pack);

  /// Returns null if the memory is too small even for an empty store.
  static Store* create(void* memory, std::size_t size);

  /// Adds the variables that it does not have yet, at their start values. It takes no local ones.
  cine_status add(const wire::AssetView& asset);
  cine_status add(Declaration declaration);

  /// Returns every variable to its start value.
  void reset();

  Entry* find(const char* name) const;

  /// Like `find`, but an asset's own variable and the name that it is written by also match.
  Entry* find_as_written(const char* name) const;

  std::span<Entry> entries() const { return entries_; }

  void save(wire::SnapshotWriter& writer) const;

  /// Puts the names of the saved variables that it could not take in `dropped`, as far as they fit,
  /// and their number in `dropped_count`. It changes nothing unless it succeeds.
  cine_status restore(const wire::SnapshotReader& snapshot, std::span<const char*> dropped,
                      std::uint32_t& dropped_count);

  Random random;

 private:
  std::uint32_t& bucket_of(const char* name) const;
  char* take_bytes(std::size_t count);
  const char* copy(const char* text);

  std::span<std::uint32_t> buckets_;
  std::span<Entry> entries_;
  char* strings_ = nullptr;  ///< The first byte that strings have taken.
};

inline Store& unwrap(cine_store* handle) {
  return *reinterpret_cast<Store*>(handle);
}

inline const Store& unwrap(const cine_store* handle) {
  return *reinterpret_cast<const Store*>(handle);
}

}  // namespace cine::story
