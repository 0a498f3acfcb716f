#pragma once

#include "runtime/format/snapshot_io.hpp"

// Edits to a snapshot's container. `Bytes` is a string or a vector of bytes.

namespace cine::test {

/// Makes the size and the checksum in a snapshot's header right again after an edit.
template <class Bytes>
void reseal_snapshot(Bytes& snapshot) {
  const std::span bytes = std::as_writable_bytes(std::span(snapshot));
  auto header = wire::load<wire::SnapshotHeader>(bytes.data());
  header.size = static_cast<std::uint32_t>(bytes.size());
  wire::store(bytes.data(), header);
  header.checksum = wire::checksum_around(bytes, wire::SnapshotHeader::kChecksumAt);
  wire::store(bytes.data(), header);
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
