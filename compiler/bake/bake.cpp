#include "compiler/bake/bake.hpp"

#include <algorithm>
#include <stdexcept>

#include "compiler/bake/sections.hpp"
#include "runtime/format/views.hpp"

namespace cine::bake {
namespace {

using wire::kStoredSize;
using wire::Section;

struct PlacedSection {
  Section tag;
  Sections::Rows rows;
};

std::byte* at(std::string& bytes, std::size_t offset) {
  return reinterpret_cast<std::byte*>(bytes.data()) + offset;
}

template <class Record, class Table>
void add_rows(const Table& table, Sections& sections) {
  for (const Record& row : table.rows()) sections.add(row);
}

/// Appends the asset's sections to `placed`, and gives its row, complete but for its offset.
wire::Asset add_asset(const ir::Asset& asset, Pools& pools, std::vector<PlacedSection>& placed) {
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
  row.first_section = static_cast<std::uint32_t>(placed.size());
  for (std::uint32_t tag = wire::kSharedSections; tag < wire::kKnownSections; ++tag) {
    Sections::Rows& rows = sections[static_cast<Section>(tag)];
    if (!rows.bytes.empty()) placed.push_back({static_cast<Section>(tag), std::move(rows)});
  }
  row.sections = static_cast<std::uint32_t>(placed.size()) - row.first_section;
  return row;
}

std::string assemble(const std::vector<PlacedSection>& placed) {
  const std::size_t directory_end =
      kStoredSize<wire::Header> + placed.size() * kStoredSize<wire::DirectoryEntry>;
  std::size_t size = directory_end;
  for (const PlacedSection& section : placed) size += section.rows.bytes.size();
  if (size > UINT32_MAX) throw std::length_error("a .cine file cannot hold more than 4 GiB");

  std::string file(directory_end, '\0');
  file.reserve(size);
  wire::store(at(file, 0), wire::Header{.size = static_cast<std::uint32_t>(size),
                                        .sections = static_cast<std::uint32_t>(placed.size())});
  std::size_t entry_at = kStoredSize<wire::Header>;
  for (const auto& [tag, rows] : placed) {
    wire::store(at(file, entry_at),
                wire::DirectoryEntry{static_cast<std::uint16_t>(tag), rows.stride,
                                     static_cast<std::uint32_t>(file.size()), rows.count()});
    entry_at += kStoredSize<wire::DirectoryEntry>;
    file += rows.bytes;
  }
  return file;
}

}  // namespace

std::string bake(std::span<const ir::Asset* const> assets) {
  std::vector<const ir::Asset*> sorted(assets.begin(), assets.end());
  std::ranges::sort(sorted, {}, &ir::Asset::id);

  Pools pools;
  std::vector<PlacedSection> placed(wire::kSharedSections);
  std::vector<wire::Asset> rows;
  rows.reserve(sorted.size());
  for (const ir::Asset* asset : sorted) rows.push_back(add_asset(*asset, pools, placed));
  placed[0] = {Section::Names, {pools.names()}};
  placed[1] = {
      Section::Assets,
      {std::string(rows.size() * kStoredSize<wire::Asset>, '\0'), kStoredSize<wire::Asset>}};
  placed[2] = {Section::TextBytes, {pools.texts()}};
  placed[3] = {Section::Clusters, {pools.clusters()}};

  std::string file = assemble(placed);
  const wire::PackView pack(at(file, 0));
  std::uint32_t offset = pack.shared(Section::Assets).offset;
  for (wire::Asset& row : rows) {
    row.offset = offset;
    wire::store(at(file, offset), row);
    offset += kStoredSize<wire::Asset>;
  }
  wire::store_le(at(file, wire::kChecksumAt),
                 wire::checksum_around({at(file, 0), file.size()}, wire::kChecksumAt));
  return file;
}

}  // namespace cine::bake
