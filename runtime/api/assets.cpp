#include "cine/story.h"
#include "runtime/api/sized.hpp"
#include "runtime/format/verify.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/player/languages.hpp"

// A pack's handle is the address of its bytes, and an asset's is that of its row in them.

using namespace cine;
using play::unwrap;
using wire::Section;

namespace {

template <Section S>
const char* name_of_row(const cine_asset* asset, std::uint32_t index) {
  if (asset == nullptr) return nullptr;
  const wire::AssetView view = unwrap(asset);
  return index < view.count(S) ? view.name_of(wire::Id<S>{index}) : nullptr;
}

}  // namespace

cine_status cine_pack_open(const void* bytes, size_t size, const cine_pack** pack) {
  if (pack == nullptr) return CINE_ERROR_ARGUMENT;
  *pack = nullptr;
  if (bytes == nullptr && size > 0) return CINE_ERROR_ARGUMENT;
  const cine_status status = wire::verify({static_cast<const std::byte*>(bytes), size});
  if (status == CINE_OK) *pack = static_cast<const cine_pack*>(bytes);
  return status;
}

uint32_t cine_pack_count(const cine_pack* pack) {
  return pack != nullptr ? unwrap(pack).asset_count() : 0;
}

const cine_asset* cine_pack_asset(const cine_pack* pack, uint32_t index) {
  if (index >= cine_pack_count(pack)) return nullptr;
  return reinterpret_cast<const cine_asset*>(unwrap(pack).asset_row(index));
}

const cine_asset* cine_pack_find(const cine_pack* pack, const char* id) {
  if (pack == nullptr || id == nullptr) return nullptr;
  return reinterpret_cast<const cine_asset*>(unwrap(pack).find_asset(id));
}

cine_status cine_asset_describe(const cine_asset* asset, cine_asset_info* info) {
  if (asset == nullptr) return CINE_ERROR_ARGUMENT;
  const wire::AssetView view = unwrap(asset);
  const wire::Asset header = view.header();
  cine_asset_info filled{};
  filled.kind = static_cast<cine_asset_kind>(header.kind);
  filled.id = view.name(header.id);
  filled.style = view.name(header.style);
  filled.shortest = header.shortest;
  filled.longest = header.longest < 0 ? CINE_NEVER : header.longest;
  filled.longest_once = header.longest_once;
  filled.exact = header.exact;
  filled.starts_itself = header.starts_itself;
  filled.members = view.count(Section::Members);
  filled.marks = view.count(Section::Marks);
  filled.flags = view.count(Section::Flags);
  filled.entries = view.count(Section::Entries);
  return api::copy_out(filled, info);
}

cine_status cine_asset_member(const cine_asset* asset, uint32_t index, cine_member_info* info) {
  if (asset == nullptr) return CINE_ERROR_ARGUMENT;
  const wire::AssetView view = unwrap(asset);
  if (index >= view.count(Section::Members)) return CINE_ERROR_NOT_FOUND;
  const wire::Member member = view[wire::MemberId{index}];
  cine_member_info filled{};
  filled.id = view.name(member.id);
  filled.name = view.name(member.name);
  filled.kind = view.name(member.kind);
  filled.placed = member.placed;
  filled.start = to_public(Transform{member.position, figure_rotation(member.heading)});
  filled.skin = view.name(member.skin);
  filled.portrait = view.name(member.portrait);
  filled.voice = view.name(member.voice);
  filled.color = to_public(member.color);
  filled.equipment = to_public(member.equipment);
  return api::copy_out(filled, info);
}

cine_status cine_asset_mark(const cine_asset* asset, uint32_t index, cine_mark_info* info) {
  if (asset == nullptr) return CINE_ERROR_ARGUMENT;
  const wire::AssetView view = unwrap(asset);
  if (index >= view.count(Section::Marks)) return CINE_ERROR_NOT_FOUND;
  const wire::Mark mark = view[wire::MarkId{index}];
  return api::copy_out({0, view.name(mark.name), mark.placed, to_public(mark.point)}, info);
}

const char* cine_asset_flag(const cine_asset* asset, uint32_t index) {
  return name_of_row<Section::Flags>(asset, index);
}

const char* cine_asset_entry(const cine_asset* asset, uint32_t index) {
  return name_of_row<Section::Entries>(asset, index);
}

cine_status cine_asset_describe_entry(const cine_asset* asset, uint32_t index,
                                      cine_entry_info* info) {
  if (asset == nullptr) return CINE_ERROR_ARGUMENT;
  const wire::AssetView view = unwrap(asset);
  if (index >= view.count(Section::Entries)) return CINE_ERROR_NOT_FOUND;
  // Without a row of its own, an entry has the bounds of the asset, which cover all its entries.
  const wire::Asset header = view.header();
  wire::EntryBounds bounds{header.shortest, header.longest,
                           header.exact && view.count(Section::Entries) == 1};
  if (index < view.count(Section::EntryBounds))
    bounds = view[wire::Id<Section::EntryBounds>{index}];
  return api::copy_out({0, cine_asset_entry(asset, index), bounds.shortest,
                        bounds.longest < 0 ? CINE_NEVER : bounds.longest, bounds.exact},
                       info);
}

const cine_asset* cine_asset_callee(const cine_asset* asset, uint32_t index) {
  const char* id = name_of_row<Section::Callees>(asset, index);
  if (id == nullptr) return nullptr;
  const wire::AssetView caller = unwrap(asset);
  return play::wrap(
      play::in_language(wire::AssetView(caller.pack().find_asset(id)), caller.language()));
}

cine_status cine_asset_value(const cine_asset* asset, cine_values values, uint32_t index,
                             cine_value* value) {
  if (asset == nullptr) return CINE_ERROR_ARGUMENT;
  const wire::AssetView view = unwrap(asset);
  if (index >= values.count || uint64_t{values.first} + index >= view.count(Section::Values)) {
    return CINE_ERROR_NOT_FOUND;
  }
  const wire::Value row = view[wire::Id<Section::Values>{values.first + index}];
  return api::copy_out({0, static_cast<cine_value_kind>(row.kind), view.name(row.name), row.number,
                        view.name(row.text), to_public(view, row.target)},
                       value);
}
