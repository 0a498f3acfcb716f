#include "cli/preview/page_assets.hpp"

#include "compiler/base/failure.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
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

using RigsByProject = std::map<const driver::ProjectState*, std::string>;

/// The paths of the chosen rigs that are not among the units, and so have not been compiled.
std::set<std::string> separate_rigs(const RigsByProject& rigs,
                                    std::span<const driver::Unit* const> units) {
  std::set<std::string> paths;
  for (const auto& [project, path] : rigs) {
    if (!path.empty()) paths.insert(path);
  }
  for (const driver::Unit* unit : units) paths.erase(unit->input.path);
  return paths;
}

std::string left_out_warning(std::size_t files) {
  return fmt::format(
      "a page holds {} MiB of recordings and fonts, so {} {} left out; preview fewer files or "
      "languages",
      MediaLibrary::kMostBytes >> 20U, counted(files, "file"), files == 1 ? "is" : "are");
}

}  // namespace

/// A file that was a rig before a save broke it still passes.
void PageAssets::require_rig(Files& files, const std::string& path) const {
  driver::require_source(files, path);
  if (!driver::is_rig_file(files, path) && !last_good_.contains(path))
    throw Failure(Status::WrongCall, fmt::format("{} is not a rig", quoted(path)));
}

std::string PageAssets::choose_rig(const std::vector<std::string>& rigs) {
  if (rigs.size() > 1)
    warnings_.push_back(
        fmt::format("there are {} rigs, so none is used without `--rig`", rigs.size()));
  return rigs.size() == 1 ? rigs.front() : "";
}

void PageAssets::load_separate_rig(Files& files, driver::Request request, const std::string& path) {
  request.paths = {path};
  const driver::Compilation compilation(files, request);
  const driver::Unit& unit = compilation.units().front();
  if (!unit.passes())
    failures_.push_back(
        fmt::format("the rig {} has errors, which `cine check` lists", quoted(path)));
  MediaLibrary media(files);
  if (unit.can_play) last_good_[path] = make_versions({&unit}, media, request.workers).at(&unit);
}

Listing PageAssets::list(const driver::Unit& unit, const Version* version,
                         const std::string& rig) const {
  Listing listing{.file = unit.input.path, .scripts = unit.input.scripts};
  const auto good = last_good_.find(listing.file);
  if (good != last_good_.end())
    listing.version = good->second;
  else if (version != nullptr)
    listing.version = *version;
  listing.is_stale = good != last_good_.end() && !unit.can_play;
  if (unit.asset) {
    if (const read::Budget* budget = validate::find_budget(*unit.asset, *unit.input.project->index))
      listing.budget = budget->seconds;
  }
  if (!listing.version || listing.version->kind == wire::AssetKind::Rig ||
      listing.version->kind == wire::AssetKind::Track)
    return listing;
  listing.rig_file = rig;
  const auto loaded = last_good_.find(rig);
  if (loaded != last_good_.end() && loaded->second.kind == wire::AssetKind::Rig)
    listing.rig = loaded->second;
  return listing;
}

void PageAssets::update(Files& files, const driver::Request& request,
                        const driver::Compilation& compilation, const std::string& rig) {
  if (!rig.empty()) require_rig(files, rig);
  failures_.clear();
  warnings_.clear();
  std::vector<const driver::Unit*> units;
  RigsByProject rig_of;
  for (const driver::Unit& unit : compilation.units()) {
    if (unit.role != driver::Unit::Role::Asset && !last_good_.contains(unit.input.path)) continue;
    units.push_back(&unit);
    const auto [chosen, is_new] = rig_of.try_emplace(unit.input.project, rig);
    if (is_new && rig.empty())
      chosen->second = choose_rig(rigs_for(unit, files, request, compilation));
  }

  MediaLibrary media(files);
  const std::map<const driver::Unit*, Version> versions =
      make_versions(units, media, request.workers);
  if (media.files_left_out() > 0) warnings_.push_back(left_out_warning(media.files_left_out()));
  for (const driver::Unit* unit : units) {
    if (unit->can_play) last_good_[unit->input.path] = versions.at(unit);
  }
  for (const std::string& path : separate_rigs(rig_of, units))
    load_separate_rig(files, request, path);

  listings_.clear();
  for (const driver::Unit* unit : units) {
    Listing& listing = listings_.emplace_back(
        list(*unit, unit->asset ? &versions.at(unit) : nullptr, rig_of.at(unit->input.project)));
    listing.needs_rig_option = listing.rig && (!rig.empty() || !unit->input.project->config);
  }
}

PiecesByKey PageAssets::pieces() const {
  PiecesByKey all;
  for (const Listing& listing : listings_) {
    if (listing.version) collect(listing.version->data, all);
    if (listing.version) collect(listing.version->pack, all);
    if (listing.rig) collect(listing.rig->pack, all);
  }
  return all;
}

}  // namespace cine::cli::preview
