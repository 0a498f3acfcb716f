#include "cli/lua/asset_library.hpp"

#include <filesystem>

#include "cli/lua/definitions.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/disk.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "validate/driver/bake.hpp"
#include "validate/driver/rigs.hpp"
#include "validate/driver/yarn_inputs.hpp"

namespace cine::cli {
namespace {

/// Whether the path is inside the folder once symbolic links are followed.
bool is_inside(const std::string& path, const std::string& folder) {
  std::error_code error;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(disk_path(paths::absolute(path)), error);
  if (error) return false;
  const std::filesystem::path way = real.lexically_relative(
      std::filesystem::weakly_canonical(disk_path(paths::absolute(folder)), error));
  return !error && !way.empty() && *way.begin() != "..";
}

[[noreturn]] void throw_unplayable(const driver::Compilation& compilation,
                                   const driver::Unit& unit) {
  if (!unit.unreadable.empty()) throw Failure(Status::FaultyContent, unit.unreadable);
  const Diagnostics faults =
      has_errors(unit.diagnostics) ? unit.diagnostics : compilation.diagnostics();
  const auto first = std::ranges::find(faults, Severity::Error, &Diagnostic::severity);
  if (first == faults.end()) throw Failure(Status::FaultyContent, "it is not an asset");
  Output line;
  write_short({*first}, line);
  throw Failure(Status::FaultyContent,
                fmt::format("it does not pass `cine check`: {}", trim(line.text())));
}

}  // namespace

AssetLibrary::AssetLibrary(Files& files, driver::Request request, const std::string& folder)
    : files_(files),
      request_(std::move(request)),
      projects_(files, request_),
      project_(projects_.of_folder(folder)),
      base_(project_.config ? project_.config->folder : folder) {
  request_.runs_house_rules = false;
  request_.proves_game = false;
}

bool AssetLibrary::may_read(const std::string& path) const {
  return is_inside(path, base_) || (!project_.config && is_inside(path, "."));
}

const cine_asset* AssetLibrary::bake(const driver::Compilation& compilation,
                                     const driver::Unit& unit) {
  const std::string identity = files_.identity(unit.input.path);
  if (!baked_.contains(identity)) {
    if (!unit.asset || !unit.can_play) throw_unplayable(compilation, unit);
    const BakedPack& pack = baked_.emplace(identity, driver::bake_unit(unit)).first->second;
    collect_names(*unit.asset);
    for (const ir::Asset* callee : unit.asset->callee_assets) {
      origins_[cine_pack_find(pack.handle(), std::string(callee->id).c_str())] = callee->file->path;
      collect_names(*callee);
    }
  }
  const cine_asset* asset = baked_.at(identity).assets().front();
  origins_[asset] = unit.input.path;
  return asset;
}

const cine_asset* AssetLibrary::load(std::string_view written) {
  const std::string path = paths::join(base_, paths::with_forward_slashes(written));
  const std::string identity = files_.identity(path);
  if (const auto known = baked_.find(identity); known != baked_.end())
    return known->second.assets().front();
  if (const auto unit = content_by_identity_.find(identity); unit != content_by_identity_.end())
    return bake(*content_, *unit->second);
  if (!may_read(path))
    throw Failure(Status::FaultyContent,
                  project_.config ? "it lies outside the project's folder"
                                  : "it lies outside the script's folder and the current one");
  const bool is_yarn_folder =
      files_.type(path) == FileType::Folder && !driver::scripts_in(files_, path).empty();
  if ((files_.type(path) != FileType::Regular && !is_yarn_folder) || read::is_project_file(path))
    throw Failure(Status::FaultyContent, "there is no such asset at " + quoted(path));
  request_.paths = {path};
  const driver::Compilation compilation(files_, request_);
  const auto is_meant = [&](const driver::Unit& unit) {
    return !is_yarn_folder ||
           (unit.input.is_yarn() && files_.identity(unit.input.folder()) == identity);
  };
  const auto unit = std::ranges::find_if(compilation.units(), is_meant);
  if (unit == compilation.units().end())
    throw Failure(Status::FaultyContent, "there is no such asset");
  return bake(compilation, *unit);
}

const SourceFile& AssetLibrary::script(std::string_view path) {
  const std::string identity = files_.identity(paths::join(base_, path));
  for (const SourceFile* script : project_.scripts) {
    if (files_.identity(script->path) == identity) return *script;
  }
  throw Failure(Status::FaultyContent,
                fmt::format("{} is not among the project's `scripts`", quoted(path)));
}

const driver::Compilation& AssetLibrary::content() {
  if (content_) return *content_;
  request_.paths = {base_};
  for (const driver::Unit& unit : content_.emplace(files_, request_).units()) {
    if (unit.asset) collect_names(*unit.asset);
    if (unit.role == driver::Unit::Role::Asset)
      content_by_identity_.emplace(files_.identity(unit.input.path), &unit);
  }
  return *content_;
}

void AssetLibrary::collect_names(const ir::Asset& asset) {
  for (const ir::Flag& flag : asset.flags.rows()) flags_.emplace(asset[flag.name]);
  for (const ir::Member& member : asset.members.rows()) members_.emplace(asset[member.id]);
}

bool AssetLibrary::is_named_by_script(std::string_view name) const {
  return std::ranges::any_of(project_.scripts, [&](const SourceFile* script) {
    return has_string_literal(script->text, name);
  });
}

const cine_asset* AssetLibrary::only_rig() {
  std::vector<const driver::Unit*> rigs;
  for (const driver::Unit& unit : content().units()) {
    const bool is_rig = unit.asset ? unit.asset->kind == wire::AssetKind::Rig
                                   : driver::is_rig_file(files_, unit.input.path);
    if (is_rig) rigs.push_back(&unit);
  }
  return rigs.size() == 1 ? bake(content(), *rigs.front()) : nullptr;
}

}  // namespace cine::cli
