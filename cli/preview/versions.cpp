#include "cli/preview/versions.hpp"

#include "cli/preview/asset_data.hpp"
#include "cli/preview/rig_data.hpp"
#include "compiler/bake/bake.hpp"

namespace cine::cli::preview {
namespace {

using driver::Unit;
using Group = std::vector<const Unit*>;
using Neighbours = std::map<const Unit*, Group>;

/// Adds the callees that are not among the units. Gives each unit's callers and callees.
Neighbours add_callees(Group& units) {
  Neighbours neighbours;
  for (const Unit* unit : units) neighbours[unit];
  for (std::size_t index = 0; index < units.size(); ++index) {
    const Unit* caller = units[index];
    if (!caller->can_play) continue;
    for (const auto& [name, callee] : caller->callees) {
      if (!neighbours.contains(callee)) units.push_back(callee);
      neighbours[callee].push_back(caller);
      neighbours[caller].push_back(callee);
    }
  }
  return neighbours;
}

/// The connected components among the units that can play.
std::vector<Group> group_by_calls(const Group& units, const Neighbours& neighbours) {
  std::vector<Group> groups;
  std::set<const Unit*> found;
  for (const Unit* unit : units) {
    if (!unit->can_play || !found.insert(unit).second) continue;
    Group& group = groups.emplace_back(Group{unit});
    for (std::size_t index = 0; index < group.size(); ++index) {
      for (const Unit* other : neighbours.at(group[index])) {
        if (found.insert(other).second) group.push_back(other);
      }
    }
  }
  return groups;
}

/// The piece is in the shape of `PackData` in page/data.d.ts.
PiecePtr make_pack(const Group& group, const std::map<const Unit*, Version>& versions) {
  std::vector<const ir::Asset*> assets;
  std::vector<PiecePtr> parts;
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("assets").begin_list();
  for (const Unit* unit : group) {
    const Version& version = versions.at(unit);
    assets.push_back(&unit->played());
    parts.push_back(version.data);
    json.begin_list().text(version.id).text(version.data->key).end_list();
  }
  const bool is_track = assets.front()->kind == wire::AssetKind::Track;
  parts.push_back(
      make_piece_of_bytes(is_track ? bake_with_rider(*assets.front()) : bake::bake(assets)));
  json.end_list().key("bytes").text(parts.back()->key).end_object();
  return make_piece(json.take(), std::move(parts));
}

}  // namespace

std::map<const Unit*, Version> make_versions(Group units, MediaLibrary& media,
                                             const Workers& workers) {
  std::erase_if(units, [](const Unit* unit) { return !unit->asset; });
  const Neighbours neighbours = add_callees(units);
  std::map<const Unit*, Version> versions;
  std::vector<AssetMedia> all_media;
  for (const Unit* unit : units) {
    versions[unit] = {.id = std::string(unit->asset->id), .kind = unit->asset->kind};
    if (unit->can_play) versions[unit].bounds = unit->played().bounds;
    all_media.push_back(media.media_of(*unit));
  }
  for_each_index(units.size(), workers, "Described", [&](std::size_t index) {
    versions.at(units[index]).data = make_asset_piece(*units[index], all_media[index]);
  });
  const std::vector<Group> groups = group_by_calls(units, neighbours);
  for_each_index(groups.size(), workers, "Baked", [&](std::size_t index) {
    const PiecePtr pack = make_pack(groups[index], versions);
    for (const Unit* unit : groups[index]) versions.at(unit).pack = pack;
  });
  return versions;
}

}  // namespace cine::cli::preview
