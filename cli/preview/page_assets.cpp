#include "cli/preview/page_assets.hpp"

#include <utility>

#include "cli/preview/asset_data.hpp"
#include "compiler/bake/bake.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "runtime/format/checksum.hpp"
#include "validate/driver/rigs.hpp"
#include "validate/rules/budgets.hpp"

namespace cine::cli::preview {
namespace {

/// The paths of the rigs of a unit's project, or without a project of the inputs.
std::vector<std::string> rigs_for(const driver::Unit& unit, Files& files,
                                  const driver::Request& request,
                                  const driver::Compilation& compilation) {
  if (unit.input.project->config) return driver::rigs_of_project(files, request, unit.input.path);
  std::vector<driver::Input> inputs;
  for (const driver::Unit& other : compilation.units()) {
    if (other.input.project == unit.input.project) inputs.push_back(other.input);
  }
  return driver::rigs_among(files, inputs);
}

/// Returns `before`, which may be null, if the asset and its rig have not changed since it was
/// made.
std::shared_ptr<const AssetData> make_asset_data(driver::Unit& unit, const cine_asset* rig,
                                                 std::string_view rig_key,
                                                 const std::shared_ptr<const AssetData>& before) {
  ir::Asset& asset = unit.played();
  const std::string baked = unit.can_play ? bake::bake(std::array{&std::as_const(asset)}) : "";
  AssetData data{.key = key_of({unit.file->path, unit.file->text, baked, rig_key}),
                 .id = std::string(asset.id),
                 .kind = asset.kind};
  if (before && before->key == data.key) return before;
  if (unit.can_play) data.bounds = asset.bounds;
  data.json = asset_json(asset, unit.can_play, rig);
  return std::make_shared<AssetData>(std::move(data));
}

}  // namespace

std::string key_of(std::initializer_list<std::string_view> texts) {
  wire::Fingerprint hash;
  for (const std::string_view text : texts) hash.add_text(text);
  return fmt::format("{:016x}", hash.value());
}

const PageAssets::LoadedRig* PageAssets::load_rig(Files& files, driver::Request request,
                                                  driver::Compilation& compilation,
                                                  const std::string& path) {
  const std::span<driver::Unit> units = compilation.units();
  const auto found = std::ranges::find_if(
      units, [&](const driver::Unit& unit) { return unit.input.path == path; });
  std::optional<driver::Compilation> separate;
  request.paths = {path};
  driver::Unit& unit =
      found != units.end() ? *found : separate.emplace(files, request).units().front();
  const auto known = rigs_.find(path);
  const LoadedRig* before = known != rigs_.end() ? &known->second : nullptr;
  if (separate && !unit.passes())
    failures_.push_back(
        fmt::format("the rig {} has errors, which `cine check` lists", quoted(path)));
  if (!unit.can_play || unit.asset->kind != wire::AssetKind::Rig) return before;
  LoadedRig rig{BakedPack::bake(std::array{&std::as_const(*unit.asset)}),
                make_asset_data(unit, nullptr, "", before != nullptr ? before->data : nullptr)};
  last_good_[unit.input.path] = rig.data;
  return &rigs_.insert_or_assign(path, std::move(rig)).first->second;
}

Listing PageAssets::list(driver::Unit& unit, const LoadedRig* rig) const {
  const auto known = last_good_.find(unit.input.path);
  Listing listing{.file = unit.input.path, .scripts = unit.input.scripts};
  if (known != last_good_.end()) listing.data = known->second;
  listing.is_stale = listing.data && !unit.can_play;
  if (unit.asset) {
    const wire::AssetKind kind = unit.asset->kind;
    if (kind == wire::AssetKind::Rig || kind == wire::AssetKind::Track) rig = nullptr;
    if (const read::Budget* budget = validate::find_budget(*unit.asset, *unit.input.project->index))
      listing.budget = budget->seconds;
  }
  if (rig != nullptr) listing.rig = rig->data;
  if (!unit.asset || listing.is_stale) return listing;
  listing.data = rig != nullptr ? make_asset_data(unit, rig->baked.assets().front(), rig->data->key,
                                                  listing.data)
                                : make_asset_data(unit, nullptr, "", listing.data);
  return listing;
}

void PageAssets::update(Files& files, const driver::Request& request,
                        driver::Compilation& compilation, const std::string& rig) {
  if (!rig.empty()) {
    driver::require_source(files, rig);
    if (!driver::is_rig_file(files, rig) && !rigs_.contains(rig))
      throw Failure(Status::WrongCall, fmt::format("{} is not a rig", quoted(rig)));
  }
  failures_.clear();
  warnings_.clear();
  std::vector<driver::Unit*> units;
  std::map<const driver::ProjectState*, const LoadedRig*> rig_of;
  for (driver::Unit& unit : compilation.units()) {
    const bool has_broken = last_good_.contains(unit.input.path) && has_errors(unit.diagnostics);
    if (unit.role != driver::Unit::Role::Asset && !has_broken) continue;
    units.push_back(&unit);
    if (rig_of.contains(unit.input.project)) continue;
    const std::vector<std::string> rigs =
        rig.empty() ? rigs_for(unit, files, request, compilation) : std::vector{rig};
    if (rigs.size() > 1)
      warnings_.push_back(
          fmt::format("there are {} rigs, so none is used without `--rig`", rigs.size()));
    rig_of[unit.input.project] =
        rigs.size() == 1 ? load_rig(files, request, compilation, rigs.front()) : nullptr;
  }

  std::vector<Listing> fresh(units.size());
  for_each_index(units.size(), request.workers, "Sampled", [&](std::size_t index) {
    fresh[index] = list(*units[index], rig_of.at(units[index]->input.project));
  });
  listings_ = std::move(fresh);
  for (const Listing& listing : listings_) {
    if (listing.data && listing.data->bounds) last_good_[listing.file] = listing.data;
  }
}

}  // namespace cine::cli::preview
