#include "compiler/bake/bake.hpp"

#include <algorithm>

#include "compiler/bake/pack_writer.hpp"

namespace cine::bake {
namespace {

template <class Record, class Table>
void add_rows(const Table& table, Sections& sections) {
  for (const Record& row : table.rows()) sections.add(row);
}

void add_level_blends(const ir::Asset& asset, Sections& sections) {
  for (const wire::ViewId id : asset.views.ids()) {
    if (asset.views[id].blend_in.is_level) sections.add(wire::LevelBlend{id});
  }
  if (asset.rig.size() > 0 && asset.rig.rows().front().blend.is_level)
    sections.add(wire::LevelBlend{});
}

}  // namespace

void add_sections(const ir::Asset& asset, Sections& sections) {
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
  add_rows<wire::Callee>(asset.callees, sections);
  add_level_blends(asset, sections);
  add_expressions(asset, sections);
  add_story(asset, sections);
  add_channels(asset, sections);
  if (asset.is_of_translated_game) sections.add_language();
  if (asset.bounds.entries.size() < 2) return;
  for (const wire::EntryBounds& bounds : asset.bounds.entries) sections.add_unhashed(bounds);
}

std::vector<std::string> bake_in_pieces(std::span<const ir::Asset* const> assets) {
  std::vector<const ir::Asset*> sorted(assets.begin(), assets.end());
  for (const ir::Asset* asset : assets)
    std::ranges::copy(asset->callee_assets, std::back_inserter(sorted));
  std::ranges::stable_sort(sorted, {}, &ir::Asset::id);
  sorted.erase(std::ranges::unique(sorted, {}, &ir::Asset::id).begin(), sorted.end());
  PackWriter writer(sorted);
  for (const ir::Asset* asset : sorted) {
    Sections sections(*asset, writer.pools());
    add_sections(*asset, sections);
    writer.add_asset(*asset, sections);
  }
  return writer.finish();
}

std::string bake(std::span<const ir::Asset* const> assets) {
  std::string file;
  for (const std::string& piece : bake_in_pieces(assets)) file += piece;
  return file;
}

}  // namespace cine::bake
