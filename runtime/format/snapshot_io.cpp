#include "runtime/format/snapshot_io.hpp"

#include <algorithm>

#include "runtime/format/verify.hpp"

namespace cine::wire {
namespace {

/// Checks that chunks fill `body` in rising order of tag, and that every required one is known.
cine_status verify_chunks(std::span<const std::byte> body, std::span<const ChunkType> known) {
  ChunkReader reader(body);
  std::uint16_t previous_tag = 0;
  while (!reader.at_end()) {
    const auto chunk = reader.read<ChunkHeader>();
    if (reader.take(chunk.size) == nullptr || chunk.tag <= previous_tag) return CINE_ERROR_DAMAGED;
    const bool is_known = std::ranges::find(known, chunk.tag, &ChunkType::tag) != known.end();
    if (!is_known && (chunk.flags & ChunkHeader::kRequiredFlag) != 0) return CINE_ERROR_VERSION;
    previous_tag = chunk.tag;
  }
  return CINE_OK;
}

}  // namespace

std::byte* SnapshotWriter::reserve(std::size_t bytes) {
  size_ += bytes;
  return size_ <= buffer_.size() ? buffer_.data() + size_ - bytes : nullptr;
}

void SnapshotWriter::write_number(std::uint64_t number) {
  if (std::byte* room = reserve(sizeof number)) store_le(room, number);
}

void SnapshotWriter::write_text(const char* text, std::size_t size) {
  std::byte* room = reserve(size + 1);
  if (room == nullptr) return;
  std::memcpy(room, text, size);
  room[size] = std::byte{0};
}

cine_status SnapshotWriter::finish(std::size_t& size) {
  size = size_;
  if (size_ > buffer_.size()) return CINE_ERROR_MEMORY;
  store(buffer_.data(), SnapshotHeader{.magic = magic_, .size = static_cast<std::uint32_t>(size_)});
  store_le(buffer_.data() + SnapshotHeader::kChecksumAt,
           checksum_around(buffer_.first(size_), SnapshotHeader::kChecksumAt));
  return CINE_OK;
}

const std::byte* ChunkReader::take(std::uint64_t size) {
  if (size > rest_.size()) failed_ = true;
  if (failed_) return nullptr;
  const std::byte* bytes = rest_.data();
  rest_ = rest_.subspan(static_cast<std::size_t>(size));
  return bytes;
}

std::uint64_t ChunkReader::read_number() {
  const std::byte* bytes = take(sizeof(std::uint64_t));
  return bytes != nullptr ? load_le<std::uint64_t>(bytes) : 0;
}

const char* ChunkReader::read_text() {
  const auto length =
      static_cast<std::size_t>(std::ranges::find(rest_, std::byte{0}) - rest_.begin());
  if (!is_utf8(rest_.first(length))) failed_ = true;
  const std::byte* bytes = take(length + 1);
  return bytes != nullptr ? reinterpret_cast<const char*>(bytes) : "";
}

cine_status SnapshotReader::open(std::span<const std::byte> bytes, const SnapshotFormat& format) {
  if (bytes.size() < sizeof format.magic || load_le<std::uint32_t>(bytes.data()) != format.magic) {
    return CINE_ERROR_FORMAT;
  }
  if (bytes.size() < kStoredSize<SnapshotHeader>) return CINE_ERROR_DAMAGED;
  const auto header = load<SnapshotHeader>(bytes.data());
  if (header.size != bytes.size() ||
      header.checksum != checksum_around(bytes, SnapshotHeader::kChecksumAt)) {
    return CINE_ERROR_DAMAGED;
  }
  has_chunks_ = header.version != kUnchunkedSnapshotVersion;
  if (has_chunks_ && header.version != kSnapshotVersion) return CINE_ERROR_VERSION;
  const std::span body = bytes.subspan(kStoredSize<SnapshotHeader>);
  const cine_status status = has_chunks_ ? verify_chunks(body, format.known_chunks) : CINE_OK;
  if (status == CINE_OK) body_ = body;
  return status;
}

ChunkReader SnapshotReader::chunk(ChunkType type) const {
  if (!has_chunks_) return type.tag == kCoreChunk.tag ? ChunkReader(body_) : ChunkReader();
  for (ChunkReader reader(body_); !reader.at_end();) {
    const auto header = reader.read<ChunkHeader>();
    const std::byte* contents = reader.take(header.size);
    if (header.tag == type.tag) return ChunkReader({contents, header.size});
  }
  return ChunkReader();
}

}  // namespace cine::wire
