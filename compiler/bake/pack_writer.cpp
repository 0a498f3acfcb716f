#include "compiler/bake/pack_writer.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace cine::bake {
namespace {

using wire::kStoredSize;
using wire::Section;

std::byte* at(std::string& bytes, std::size_t offset) {
  return reinterpret_cast<std::byte*>(bytes.data()) + offset;
}

[[noreturn]] void throw_too_large() {
  throw std::length_error("a .cine file cannot hold more than 4 GiB");
}

/// Gives each entry its offset, and returns the header and the directory with no checksum yet.
std::string lay_out(std::vector<wire::DirectoryEntry>& directory,
                    wire::Features required_features) {
  std::string front(
      kStoredSize<wire::Header> + directory.size() * kStoredSize<wire::DirectoryEntry>, '\0');
  std::uint64_t size = front.size();
  std::size_t entry_at = kStoredSize<wire::Header>;
  for (wire::DirectoryEntry& entry : directory) {
    entry.offset = static_cast<std::uint32_t>(size);
    wire::store(at(front, entry_at), entry);
    entry_at += kStoredSize<wire::DirectoryEntry>;
    size += std::uint64_t{entry.count} * entry.stride;
  }
  if (size > UINT32_MAX) throw_too_large();
  wire::store(at(front, 0), wire::Header{.required_features = required_features,
                                         .size = static_cast<std::uint32_t>(size),
                                         .sections = static_cast<std::uint32_t>(directory.size())});
  return front;
}

wire::DirectoryEntry shared_entry(Section section, std::size_t rows, std::uint16_t stride = 1) {
  if (rows > UINT32_MAX) throw_too_large();
  return {.tag = static_cast<std::uint16_t>(section),
          .stride = stride,
          .count = static_cast<std::uint32_t>(rows)};
}

/// Encodes the assets' rows. `offset` is where the first of them will lie in the file.
std::string store_rows(std::span<const wire::Asset> rows, std::uint32_t offset) {
  std::string bytes(rows.size() * kStoredSize<wire::Asset>, '\0');
  std::uint32_t next = 0;
  for (wire::Asset row : rows) {
    row.offset = offset + next;
    wire::store(at(bytes, next), row);
    next += kStoredSize<wire::Asset>;
  }
  return bytes;
}

void write_checksum(std::vector<std::string>& pieces) {
  std::uint32_t checksum =
      wire::checksum_around(std::as_bytes(std::span(pieces[0])), wire::kChecksumAt);
  for (const std::string& piece : std::span(pieces).subspan(1))
    checksum = wire::extend_checksum(checksum, std::as_bytes(std::span(piece)));
  wire::store_le(at(pieces[0], wire::kChecksumAt), checksum);
}

}  // namespace

PackWriter::PackWriter(std::span<const ir::Asset* const> assets) {
  std::size_t texts = 0;
  std::size_t key_bytes = 0;
  std::size_t text_bytes = 0;
  for (const ir::Asset* asset : assets) {
    texts += asset->texts.size();
    for (const ir::Text& text : asset->texts.rows()) {
      key_bytes += text.key.size();
      text_bytes += text.text.size();
    }
  }
  pools_.reserve(texts, key_bytes, text_bytes);
  asset_rows_.reserve(assets.size());
}

void PackWriter::add_asset(const ir::Asset& asset, Sections& sections) {
  const ir::Bounds& bounds = asset.bounds;
  std::string encoded;
  sections.append(encoded, wire::Asset{.kind = asset.kind,
                                       .starts_itself = asset.starts_itself,
                                       .exact = bounds.exact,
                                       .shortest = bounds.shortest,
                                       .longest = bounds.longest,
                                       .longest_once = bounds.longest_once,
                                       .coarse = bounds.coarse,
                                       .cameras = asset.cameras,
                                       .style = asset.style,
                                       .settle = asset.settle,
                                       .tremor = asset.tremor});
  auto row = wire::load<wire::Asset>(at(encoded, 0));
  row.id = pools_.add_name(asset.id);
  row.fingerprint = sections.fingerprint();
  row.first_section = static_cast<std::uint32_t>(directory_.size());
  std::string& own = asset_bytes_.emplace_back();
  own.reserve(sections.size());
  for (std::uint16_t tag = wire::kSharedSections; tag < Sections::kTagLimit; ++tag) {
    const Sections::Rows& rows = sections[static_cast<Section>(tag)];
    if (rows.bytes.empty()) continue;
    directory_.push_back({.tag = tag, .stride = rows.stride, .count = rows.count()});
    own += rows.bytes;
  }
  row.sections = static_cast<std::uint32_t>(directory_.size()) - row.first_section;
  asset_rows_.push_back(row);
  required_features_ |= sections.required_features();
}

std::vector<std::string> PackWriter::finish() {
  auto [names, texts, clusters] = pools_.finish();
  directory_[0] = shared_entry(Section::Names, names.size());
  directory_[1] = shared_entry(Section::Assets, asset_rows_.size(), kStoredSize<wire::Asset>);
  directory_[2] = shared_entry(Section::TextBytes, texts.size());
  directory_[3] = shared_entry(Section::Clusters, clusters.size());

  std::vector<std::string> pieces;
  pieces.reserve(1 + wire::kSharedSections + asset_bytes_.size());
  pieces.push_back(lay_out(directory_, required_features_));
  pieces.push_back(std::move(names));
  pieces.push_back(store_rows(asset_rows_, directory_[1].offset));
  pieces.push_back(std::move(texts));
  pieces.push_back(std::move(clusters));
  std::ranges::move(asset_bytes_, std::back_inserter(pieces));
  write_checksum(pieces);
  return pieces;
}

}  // namespace cine::bake
