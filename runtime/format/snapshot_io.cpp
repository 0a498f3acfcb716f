#include "runtime/format/snapshot_io.hpp"

#include <algorithm>

#include "runtime/format/checksum.hpp"
#include "runtime/format/verify.hpp"

namespace cine::wire {
namespace {

std::uint64_t identity_of_row(const AssetView& asset, Section section, std::uint32_t row) {
  if (section == Section::Onces) return asset[OnceId{row}].identity;
  return identity_of(asset.name_of(section, row));
}

}  // namespace

std::byte* SnapshotWriter::claim(std::size_t bytes) {
  size_ += bytes;
  return size_ <= buffer_.size() ? buffer_.data() + size_ - bytes : nullptr;
}

void SnapshotWriter::write(const Packing& packing, const void* record) {
  if (std::byte* room = claim(packing.stored_size)) pack(packing, record, room);
}

void SnapshotWriter::write_number(std::uint64_t number) {
  if (std::byte* room = claim(sizeof number)) store_le(room, number);
}

void SnapshotWriter::write_identified(const AssetView& asset, Section section,
                                      const Packing& packing, const void* states,
                                      std::size_t stride) {
  for (std::uint32_t row = 0; row < asset.count(section); ++row) {
    write_number(identity_of_row(asset, section, row));
    write(packing, static_cast<const std::byte*>(states) + row * stride);
  }
}

void SnapshotWriter::write_text(const char* text) {
  const std::size_t bytes = std::strlen(text) + 1;
  if (std::byte* room = claim(bytes)) std::memcpy(room, text, bytes);
}

cine_status SnapshotWriter::seal(std::uint32_t magic, std::size_t& size) {
  size = size_;
  if (size_ > buffer_.size()) return CINE_ERROR_MEMORY;
  SnapshotHeader header{.magic = magic, .size = static_cast<std::uint32_t>(size_)};
  store(buffer_.data(), header);
  header.checksum = checksum_around(buffer_.first(size_), SnapshotHeader::kChecksumAt);
  store(buffer_.data(), header);
  return CINE_OK;
}

SnapshotReader::SnapshotReader(std::span<const std::byte> bytes, std::uint32_t magic)
    : rest_(bytes) {
  SnapshotHeader header;
  read(header);
  if (bytes.size() < sizeof magic || load_le<std::uint32_t>(bytes.data()) != magic) {
    status_ = CINE_ERROR_FORMAT;
  } else if (!good() || header.size != bytes.size() ||
             header.checksum != checksum_around(bytes, SnapshotHeader::kChecksumAt)) {
    status_ = CINE_ERROR_DAMAGED;
  } else if (header.version != kSnapshotVersion) {
    status_ = CINE_ERROR_VERSION;
  }
}

const std::byte* SnapshotReader::take(std::uint64_t size) {
  if (good() && size > rest_.size()) status_ = CINE_ERROR_DAMAGED;
  if (!good()) return nullptr;
  const std::byte* bytes = rest_.data();
  rest_ = rest_.subspan(static_cast<std::size_t>(size));
  return bytes;
}

void SnapshotReader::read(const Packing& packing, void* record) {
  if (const std::byte* bytes = take(packing.stored_size)) unpack(packing, bytes, record);
}

std::uint64_t SnapshotReader::read_number() {
  const std::byte* bytes = take(sizeof(std::uint64_t));
  return bytes != nullptr ? load_le<std::uint64_t>(bytes) : 0;
}

const char* SnapshotReader::read_text() {
  const auto length =
      static_cast<std::size_t>(std::ranges::find(rest_, std::byte{0}) - rest_.begin());
  if (good() && !is_utf8(rest_.first(length))) status_ = CINE_ERROR_DAMAGED;
  const std::byte* bytes = take(length + 1);
  return bytes != nullptr ? reinterpret_cast<const char*>(bytes) : "";
}

void StoredRows::take(SnapshotReader& reader, std::uint32_t count, const Packing& packing,
                      std::size_t identity_size) {
  packing_ = &packing;
  stride_ = static_cast<std::uint32_t>(identity_size + packing.stored_size);
  count_ = count;
  bytes_ = reader.take(std::uint64_t{count} * stride_);
}

void StoredRows::read(std::size_t index, void* record) const {
  unpack(*packing_, bytes_ + (index + 1) * stride_ - packing_->stored_size, record);
}

std::uint32_t StoredRows::find(const AssetView& asset, Section section, std::uint32_t row) const {
  const std::uint64_t identity = identity_of_row(asset, section, row);
  for (std::uint32_t tried = 0; tried < count_; ++tried) {
    const std::uint32_t index = (row + tried) % count_;
    if (load_le<std::uint64_t>(bytes_ + std::size_t{index} * stride_) == identity) return index;
  }
  return kNone;
}

void StoredRows::read_identified(const AssetView& asset, Section section, void* states,
                                 std::size_t stride) const {
  for (std::uint32_t row = 0; row < asset.count(section); ++row) {
    const std::uint32_t index = find(asset, section, row);
    if (index != kNone) read(index, static_cast<std::byte*>(states) + row * stride);
  }
}

}  // namespace cine::wire
