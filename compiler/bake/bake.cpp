#include "compiler/bake/bake.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "compiler/bake/sections.hpp"
#include "runtime/format/views.hpp"

namespace cine::bake {
namespace {

using wire::kStoredSize;
using wire::Section;

/// The directory of a file and the sections of its assets, as they are made. The shared sections
/// go between the two at the end.
struct Layout {
  std::vector<wire::DirectoryEntry> directory{wire::kSharedSections};  ///< With no offsets yet.
  std::string own_sections;
};

std::byte* at(std::string& bytes, std::size_t offset) {
  return reinterpret_cast<std::byte*>(bytes.data()) + offset;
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
  for (std::uint16_t tag = wire::kSharedSections; tag < wire::kKnownSections; ++tag) {
    const Sections::Rows& rows = sections[static_cast<Section>(tag)];
    if (rows.bytes.empty()) continue;
    layout.directory.push_back({.tag = tag, .stride = rows.stride, .count = rows.count()});
    layout.own_sections += rows.bytes;
  }
  row.sections = static_cast<std::uint32_t>(layout.directory.size()) - row.first_section;
  return row;
}

/// `shared` is in the order of the tags. Each part is freed as it is copied, as a game's are large.
std::string assemble(std::array<std::string, wire::kSharedSections> shared, Layout layout) {
  const std::size_t directory_end =
      kStoredSize<wire::Header> + layout.directory.size() * kStoredSize<wire::DirectoryEntry>;
  std::size_t size = directory_end + layout.own_sections.size();
  for (std::uint16_t tag = 0; tag < wire::kSharedSections; ++tag) {
    const std::uint16_t stride =
        static_cast<Section>(tag) == Section::Assets ? kStoredSize<wire::Asset> : 1;
    layout.directory[tag] = {.tag = tag,
                             .stride = stride,
                             .count = static_cast<std::uint32_t>(shared[tag].size() / stride)};
    size += shared[tag].size();
  }
  if (size > UINT32_MAX) throw std::length_error("a .cine file cannot hold more than 4 GiB");

  std::string file(directory_end, '\0');
  file.reserve(size);
  wire::store(at(file, 0),
              wire::Header{.size = static_cast<std::uint32_t>(size),
                           .sections = static_cast<std::uint32_t>(layout.directory.size())});
  std::size_t entry_at = kStoredSize<wire::Header>;
  auto offset = static_cast<std::uint32_t>(directory_end);
  for (wire::DirectoryEntry entry : layout.directory) {
    entry.offset = offset;
    wire::store(at(file, entry_at), entry);
    entry_at += kStoredSize<wire::DirectoryEntry>;
    offset += entry.count * entry.stride;
  }
  for (std::string& section : shared) file += std::exchange(section, {});
  file += layout.own_sections;
  return file;
}

Pools pools_for(std::span<const ir::Asset* const> assets) {
  std::size_t texts = 0;
  std::size_t bytes = 0;
  for (const ir::Asset* asset : assets) {
    texts += asset->texts.size();
    for (const ir::Text& text : asset->texts.rows()) bytes += text.text.size();
  }
  Pools pools;
  pools.reserve(texts, bytes);
  return pools;
}

}  // namespace

std::string bake(std::span<const ir::Asset* const> assets) {
  std::vector<const ir::Asset*> sorted(assets.begin(), assets.end());
  std::ranges::sort(sorted, {}, &ir::Asset::id);

  Pools pools = pools_for(assets);
  Layout layout;
  std::vector<wire::Asset> rows;
  rows.reserve(sorted.size());
  for (const ir::Asset* asset : sorted) rows.push_back(add_asset(*asset, pools, layout));
  auto [names, texts, clusters] = pools.finish();
  std::string room_for_rows(rows.size() * kStoredSize<wire::Asset>, '\0');
  std::string file =
      assemble({std::move(names), std::move(room_for_rows), std::move(texts), std::move(clusters)},
               std::move(layout));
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
