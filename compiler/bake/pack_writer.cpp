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

/// The header's own fields count towards the fingerprint too.
wire::Asset encode_header(const ir::Asset& asset, Sections& sections) {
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
  return wire::load<wire::Asset>(at(encoded, 0));
}

/// A translation has its source's fingerprint, even in a pack that lacks the source, so that a
/// snapshot fits the asset in every language.
std::uint64_t fingerprint_of(const ir::Asset& source) {
  Pools unused;
  Sections sections(source, unused);
  add_sections(source, sections);
  encode_header(source, sections);
  return sections.fingerprint();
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

wire::Asset PackWriter::header_of(const ir::Asset& asset, Sections& sections) {
  wire::Asset row = encode_header(asset, sections);
  row.id = pools_.add_name(asset.id);
  row.fingerprint = sections.fingerprint();
  required_features_ |= sections.required_features();
  return row;
}

void PackWriter::add_rows(Sections& sections, std::span<const Section> tags, wire::Asset& owner) {
  owner.first_section = static_cast<std::uint32_t>(directory_.size());
  owner.sections = static_cast<std::uint32_t>(tags.size());
  std::size_t size = 0;
  for (const Section tag : tags) size += sections[tag].bytes.size();
  std::string& own = asset_bytes_.emplace_back();
  own.reserve(size);
  for (const Section tag : tags) {
    const Sections::Rows& rows = sections[tag];
    directory_.push_back(
        {.tag = static_cast<std::uint16_t>(tag), .stride = rows.stride, .count = rows.count()});
    own += rows.bytes;
  }
}

void PackWriter::add_translation(const ir::Asset& translation, Sections& of_asset) {
  Sections sections(translation, pools_);
  add_sections(translation, sections);
  wire::Asset& row = translations_.back()
                         .rows.emplace_back(wire::Translation{header_of(translation, sections)})
                         .header;
  row.fingerprint = asset_rows_.back().fingerprint;
  std::vector<Section> tags;
  std::ranges::copy_if(wire::kTranslatedSections, std::back_inserter(tags),
                       [&](Section tag) { return sections[tag].bytes != of_asset[tag].bytes; });
  add_rows(sections, tags, row);
}

void PackWriter::add_asset(const ir::Asset& asset, Sections& sections) {
  wire::Asset& row = asset_rows_.emplace_back(header_of(asset, sections));
  if (asset.source != nullptr) row.fingerprint = fingerprint_of(*asset.source);
  constexpr std::uint16_t kStride = kStoredSize<wire::Translation>;
  sections[Section::Translations] = {std::string(asset.translations.size() * kStride, '\0'),
                                     kStride};
  std::vector<Section> tags;
  for (std::uint16_t tag = wire::kSharedSections; tag < Sections::kTagLimit; ++tag) {
    if (!sections[static_cast<Section>(tag)].bytes.empty())
      tags.push_back(static_cast<Section>(tag));
  }
  add_rows(sections, tags, row);
  if (asset.translations.empty()) return;
  const auto position = std::ranges::find(tags, Section::Translations) - tags.begin();
  translations_.push_back(
      {.asset = asset_rows_.size() - 1,
       .directory_entry = row.first_section + static_cast<std::size_t>(position),
       .piece = asset_bytes_.size() - 1});
  for (const ir::Asset* translation : asset.translations) add_translation(*translation, sections);
}

void PackWriter::store_translation_rows(const TranslationRows& translations) {
  const std::uint32_t piece_offset =
      directory_[asset_rows_[translations.asset].first_section].offset;
  std::uint32_t offset = directory_[translations.directory_entry].offset;
  for (wire::Translation row : translations.rows) {
    row.header.offset = offset;
    row.asset_offset = directory_[1].offset +
                       static_cast<std::uint32_t>(translations.asset * kStoredSize<wire::Asset>);
    wire::store(at(asset_bytes_[translations.piece], offset - piece_offset), row);
    offset += kStoredSize<wire::Translation>;
  }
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
  for (const TranslationRows& translations : translations_) store_translation_rows(translations);
  pieces.push_back(std::move(names));
  pieces.push_back(store_rows(asset_rows_, directory_[1].offset));
  pieces.push_back(std::move(texts));
  pieces.push_back(std::move(clusters));
  std::ranges::move(asset_bytes_, std::back_inserter(pieces));
  write_checksum(pieces);
  return pieces;
}

}  // namespace cine::bake
