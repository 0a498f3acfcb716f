#include "compiler/bake/bake.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "compiler/bake/sections.hpp"

namespace cine::bake {
namespace {

using wire::kStoredSize;
using wire::Section;

/// The directory of a file and the sections of its assets, as they are made. The shared sections
/// go between the two at the end.
struct Layout {
  std::vector<wire::DirectoryEntry> directory{wire::kSharedSections};  ///< With no offsets yet.
  std::vector<std::string> own_sections;                               ///< Those of each asset.
};

std::byte* at(std::string& bytes, std::size_t offset) {
  return reinterpret_cast<std::byte*>(bytes.data()) + offset;
}

[[noreturn]] void refuse_size() {
  throw std::length_error("a .cine file cannot hold more than 4 GiB");
}

template <class Record, class Table>
void add_rows(const Table& table, Sections& sections) {
  for (const Record& row : table.rows()) sections.add(row);
}

/// Appends the asset's sections to `layout`, and gives its row, complete but for its offset.
wire::Asset add_asset(const ir::Asset& asset, Pools& pools, Layout& layout) {
  Sections sections(asset, pools);
  add_rows<wire::Mark>(asset.marks, sections);
  add_rows<wire::Flag>(asset.flags, sections);
  add_rows<wire::CustomKind>(asset.custom_kinds, sections);
  add_rows<wire::Entry>(asset.entries, sections);
  add_rows<wire::Once>(asset.onces, sections);
  add_rows<wire::Test>(asset.tests, sections);
  add_rows<wire::Track>(asset.tracks, sections);
  add_rows<wire::Point>(asset.points, sections);
  add_rows<wire::Rig>(asset.rig, sections);
  add_rows<wire::View>(asset.views, sections);
  add_rows<wire::Modifier>(asset.modifiers, sections);
  add_rows<wire::Volume>(asset.volumes, sections);
  add_rows<wire::Interest>(asset.interests, sections);
  add_rows<wire::Obstacle>(asset.obstacles, sections);
  add_story(asset, sections);
  add_channels(asset, sections);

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
  row.id = pools.add_name(asset.id);
  row.fingerprint = sections.fingerprint();
  row.first_section = static_cast<std::uint32_t>(layout.directory.size());
  std::string& own = layout.own_sections.emplace_back();
  own.reserve(sections.size());
  for (std::uint16_t tag = wire::kSharedSections; tag < wire::kKnownSections; ++tag) {
    const Sections::Rows& rows = sections[static_cast<Section>(tag)];
    if (rows.bytes.empty()) continue;
    layout.directory.push_back({.tag = tag, .stride = rows.stride, .count = rows.count()});
    own += rows.bytes;
  }
  row.sections = static_cast<std::uint32_t>(layout.directory.size()) - row.first_section;
  return row;
}

/// Gives each entry its offset, and returns the header and the directory with no checksum yet.
std::string lay_out(std::vector<wire::DirectoryEntry>& directory) {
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
  if (size > UINT32_MAX) refuse_size();
  wire::store(at(front, 0), wire::Header{.size = static_cast<std::uint32_t>(size),
                                         .sections = static_cast<std::uint32_t>(directory.size())});
  return front;
}

wire::DirectoryEntry shared_entry(Section section, std::size_t rows, std::uint16_t stride = 1) {
  if (rows > UINT32_MAX) refuse_size();
  return {.tag = static_cast<std::uint16_t>(section),
          .stride = stride,
          .count = static_cast<std::uint32_t>(rows)};
}

/// `offset` is where the first will lie in the file.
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

void seal(std::vector<std::string>& pieces) {
  std::uint32_t checksum =
      wire::checksum_around(std::as_bytes(std::span(pieces[0])), wire::kChecksumAt);
  for (const std::string& piece : std::span(pieces).subspan(1))
    checksum = wire::extend_checksum(checksum, std::as_bytes(std::span(piece)));
  wire::store_le(at(pieces[0], wire::kChecksumAt), checksum);
}

Pools pools_for(std::span<const ir::Asset* const> assets) {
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
  Pools pools;
  pools.reserve(texts, key_bytes, text_bytes);
  return pools;
}

}  // namespace

std::vector<std::string> bake_in_pieces(std::span<const ir::Asset* const> assets) {
  std::vector<const ir::Asset*> sorted(assets.begin(), assets.end());
  std::ranges::sort(sorted, {}, &ir::Asset::id);

  Pools pools = pools_for(assets);
  Layout layout;
  std::vector<wire::Asset> rows;
  rows.reserve(sorted.size());
  for (const ir::Asset* asset : sorted) rows.push_back(add_asset(*asset, pools, layout));
  auto [names, texts, clusters] = pools.finish();
  std::vector<wire::DirectoryEntry>& directory = layout.directory;
  directory[0] = shared_entry(Section::Names, names.size());
  directory[1] = shared_entry(Section::Assets, rows.size(), kStoredSize<wire::Asset>);
  directory[2] = shared_entry(Section::TextBytes, texts.size());
  directory[3] = shared_entry(Section::Clusters, clusters.size());

  std::vector<std::string> pieces;
  pieces.reserve(1 + wire::kSharedSections + layout.own_sections.size());
  pieces.push_back(lay_out(directory));
  pieces.push_back(std::move(names));
  pieces.push_back(store_rows(rows, directory[1].offset));
  pieces.push_back(std::move(texts));
  pieces.push_back(std::move(clusters));
  std::ranges::move(layout.own_sections, std::back_inserter(pieces));
  seal(pieces);
  return pieces;
}

std::string bake(std::span<const ir::Asset* const> assets) {
  std::string file;
  for (const std::string& piece : bake_in_pieces(assets)) file += piece;
  return file;
}

}  // namespace cine::bake
