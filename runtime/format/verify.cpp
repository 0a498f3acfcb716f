#include "runtime/format/verify.hpp"

#include "runtime/format/checksum.hpp"

// The container's checks. Sections may not overlap, which is what keeps verification linear.

namespace cine::wire {
namespace {

Features known_features(const PackSchema& schema) {
  Features features = 0;
  for (const RecordType& type : schema.rows) features |= type.features;
  for (const RecordType& type : schema.actions) features |= type.features;
  return features;
}

bool sections_fill_file(const PackView& pack) {
  const Header header = pack.header();
  std::uint64_t cursor =
      kStoredSize<Header> + std::uint64_t{header.sections} * kStoredSize<DirectoryEntry>;
  if (header.sections < kSharedSections || cursor > header.size) return false;
  for (std::uint32_t index = 0; index < header.sections; ++index) {
    const DirectoryEntry entry = pack.entry(index);
    if (entry.offset != cursor || entry.stride == 0) return false;
    if (index < kSharedSections && entry.tag != index) return false;
    cursor += std::uint64_t{entry.count} * entry.stride;
  }
  return cursor == header.size;
}

/// Whether a section is UTF-8 strings, each ended by a NUL.
bool holds_strings(const PackView& pack, Section section) {
  const DirectoryEntry entry = pack.shared(section);
  if (entry.stride != 1) return false;
  const std::span bytes{pack.file() + entry.offset, entry.count};
  return bytes.empty() || (bytes.back() == std::byte{0} && is_utf8(bytes));
}

/// Whether every character begins at the start of a UTF-8 sequence, so that typing never shows half
/// of one.
bool clusters_begin_at_code_points(const PackView& pack) {
  const Text all{.size = pack.count(Section::TextBytes)};
  const char* bytes = pack.text(all);
  for (std::uint32_t at = 0; at < all.size; ++at) {
    const bool is_inside = (static_cast<unsigned char>(bytes[at]) & 0xC0U) == 0x80;
    if (is_inside && pack.cluster(all, at) != Cluster::Continues) return false;
  }
  return true;
}

bool shared_sections_are_valid(const PackView& pack) {
  const std::uint64_t text_bytes = pack.count(Section::TextBytes);
  return holds_strings(pack, Section::Names) && holds_strings(pack, Section::TextBytes) &&
         pack.count(Section::Clusters) == (text_bytes + 3) / 4 &&
         clusters_begin_at_code_points(pack) &&
         pack.shared(Section::Assets).stride >= kStoredSize<Asset>;
}

/// Whether the asset's directory entries exist, from `first_free` on, with rising tags.
bool owns_its_sections(const PackView& pack, const Asset& asset, std::uint32_t first_free) {
  const std::uint64_t end = std::uint64_t{asset.first_section} + asset.sections;
  if (asset.first_section < first_free || end > pack.header().sections) return false;
  std::uint32_t lowest_tag = kSharedSections;
  for (std::uint32_t index = asset.first_section; index < end; ++index) {
    const std::uint16_t tag = pack.entry(index).tag;
    if (tag < lowest_tag) return false;
    lowest_tag = tag + 1U;
  }
  return true;
}

bool replaces_only_translated_sections(const PackView& pack, const Asset& translation) {
  for (std::uint32_t index = 0; index < translation.sections; ++index) {
    const auto tag = static_cast<Section>(pack.entry(translation.first_section + index).tag);
    // A section that is newer than this runtime is never read.
    if (tag <= kTranslatedSections.back() && std::ranges::count(kTranslatedSections, tag) == 0)
      return false;
  }
  return true;
}

/// Moves `first_free` past the directory entries of the asset's translations.
bool translations_are_valid(const AssetView& asset, const PackSchema& schema,
                            std::uint32_t& first_free) {
  const PackView& pack = asset.pack();
  const Asset own = asset.header();
  for (std::uint32_t index = 1; const std::byte* row = asset.translation_row(index); ++index) {
    const auto [header, asset_offset] = load<Translation>(row);
    if (index == kMaxLanguages || header.offset != static_cast<std::size_t>(row - pack.file()) ||
        asset_offset != own.offset || header.id != own.id ||
        header.cameras.count != own.cameras.count || !owns_its_sections(pack, header, first_free) ||
        !replaces_only_translated_sections(pack, header))
      return false;
    const AssetView translation(row);
    if (translation.count(Section::Members) != asset.count(Section::Members) ||
        !verify_asset(translation, schema))
      return false;
    first_free = header.first_section + header.sections;
  }
  return true;
}

bool assets_are_valid(const PackView& pack, const PackSchema& schema) {
  std::uint32_t first_free = kSharedSections;
  const char* previous_id = nullptr;
  for (std::uint32_t index = 0; index < pack.asset_count(); ++index) {
    const std::byte* row = pack.asset_row(index);
    const auto asset = load<Asset>(row);
    if (asset.offset != static_cast<std::size_t>(row - pack.file())) return false;
    if (!owns_its_sections(pack, asset, first_free) || !verify_asset(AssetView(row), schema))
      return false;
    const char* id = pack.name(asset.id);
    if (previous_id != nullptr && std::strcmp(previous_id, id) >= 0) return false;
    previous_id = id;
    first_free = asset.first_section + asset.sections;
    if (!translations_are_valid(AssetView(row), schema, first_free)) return false;
  }
  for (std::uint32_t index = 0; index < pack.asset_count(); ++index) {
    if (!verify_callees(AssetView(pack.asset_row(index)))) return false;
  }
  return pack.asset_count() > 0;
}

/// The length of the well-formed sequence that begins `text` with a byte above 127, or 0.
std::size_t sequence_length(std::span<const std::byte> text) {
  const auto lead = static_cast<std::uint32_t>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(lead)));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  std::uint32_t point = lead & (0x7FU >> length);
  for (const std::byte byte : text.subspan(1, length - 1)) {
    if ((byte & std::byte{0xC0}) != std::byte{0x80}) return 0;
    point = (point << 6U) | (static_cast<std::uint32_t>(byte) & 0x3FU);
  }
  constexpr std::array<std::uint32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
  return point >= kLeast[length] && point <= 0x10FFFF && !surrogate ? length : 0;
}

}  // namespace

bool is_utf8(std::span<const std::byte> text) {
  while (!text.empty()) {
    const std::size_t length = text[0] < std::byte{0x80} ? 1 : sequence_length(text);
    if (length == 0) return false;
    text = text.subspan(length);
  }
  return true;
}

PackSchema current_schema() {
  static constexpr auto kRowTypes = record_types(Rows{});
  static constexpr auto kActionTypes = record_types(Actions{});
  return {kRowTypes, kActionTypes};
}

cine_status verify(std::span<const std::byte> bytes, const PackSchema& schema) {
  if (bytes.size() < sizeof kMagic || load_le<std::uint32_t>(bytes.data()) != kMagic) {
    return CINE_ERROR_FORMAT;
  }
  if (bytes.size() < kStoredSize<Header>) return CINE_ERROR_DAMAGED;
  const PackView pack(bytes.data());
  const Header header = pack.header();
  // Every version keeps the header's shape, so damage is never mistaken for a newer file.
  if (header.size != bytes.size() || header.checksum != checksum_around(bytes, kChecksumAt)) {
    return CINE_ERROR_DAMAGED;
  }
  if (header.major != kMajorVersion || (header.required_features & ~known_features(schema)) != 0) {
    return CINE_ERROR_VERSION;
  }
  const bool is_valid =
      sections_fill_file(pack) && shared_sections_are_valid(pack) && assets_are_valid(pack, schema);
  return is_valid ? CINE_OK : CINE_ERROR_DAMAGED;
}

}  // namespace cine::wire
