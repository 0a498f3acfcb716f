#pragma once

#include "runtime/player/snapshot.hpp"

// Edits to a snapshot's container. `Bytes` is a string or a vector of bytes.

namespace cine::test {

/// Makes the size and the checksum in a snapshot's header right again after an edit, and likewise
/// those of the callees' snapshots inside it.
inline void reseal_snapshot_bytes(std::span<std::byte> bytes) {
  constexpr std::size_t kHeaderSize = wire::kStoredSize<wire::SnapshotHeader>;
  if (bytes.size() < kHeaderSize) return;
  auto header = wire::load<wire::SnapshotHeader>(bytes.data());
  const bool may_have_callee =
      header.magic == play::kPlayerSnapshot.magic && header.version == wire::kSnapshotVersion;
  for (wire::ChunkReader reader(bytes.subspan(kHeaderSize));
       may_have_callee && reader.has_more();) {
    const auto chunk = reader.read<wire::ChunkHeader>();
    const std::span rest = bytes.last(reader.rest().size());
    if (reader.take(chunk.size) != nullptr && chunk.tag == play::kCalleeChunk.tag)
      reseal_snapshot_bytes(rest.first(chunk.size));
  }
  header.size = static_cast<std::uint32_t>(bytes.size());
  wire::store(bytes.data(), header);
  header.checksum = wire::checksum_around(bytes, wire::SnapshotHeader::kChecksumAt);
  wire::store(bytes.data(), header);
}

template <class Bytes>
void reseal_snapshot(Bytes& snapshot) {
  reseal_snapshot_bytes(std::as_writable_bytes(std::span(snapshot)));
}

/// Whether the first `size` bytes of a snapshot are all of it but some optional chunks. With its
/// header made right, that part is what an older release would have saved.
template <class Bytes>
bool lacks_only_optional_chunks(const Bytes& snapshot, std::size_t size) {
  const auto* bytes = reinterpret_cast<const std::byte*>(snapshot.data());
  if (wire::load<wire::SnapshotHeader>(bytes).version != wire::kSnapshotVersion) return false;
  bool is_between_chunks = false;
  for (std::size_t at = wire::kStoredSize<wire::SnapshotHeader>; at < snapshot.size();) {
    const auto chunk = wire::load<wire::ChunkHeader>(bytes + at);
    if (at >= size && (chunk.flags & wire::ChunkHeader::kRequiredFlag) != 0) return false;
    if (at == size) is_between_chunks = true;
    at += wire::kStoredSize<wire::ChunkHeader> + chunk.size;
  }
  return is_between_chunks;
}

/// Converts a snapshot that has just been saved to the given version. Version 1 is the contents of
/// the core chunk alone.
template <class Bytes>
Bytes in_version(std::uint32_t version, Bytes snapshot) {
  if (version == wire::kSnapshotVersion) return snapshot;
  constexpr std::size_t kHeaderSize = wire::kStoredSize<wire::SnapshotHeader>;
  auto* bytes = reinterpret_cast<std::byte*>(snapshot.data());
  auto header = wire::load<wire::SnapshotHeader>(bytes);
  header.version = version;
  wire::store(bytes, header);
  const auto core = wire::load<wire::ChunkHeader>(bytes + kHeaderSize);
  const auto body = snapshot.begin() + kHeaderSize;
  snapshot.erase(body, body + wire::kStoredSize<wire::ChunkHeader>);
  snapshot.resize(kHeaderSize + core.size);
  reseal_snapshot(snapshot);
  return snapshot;
}

}  // namespace cine::test
