#include <atomic>

#include "cli/commands/build/prune.hpp"
#include "cli/commands/compile.hpp"
#include "cli/commands/output_files.hpp"
#include "cli/export/depfile.hpp"
#include "cli/export/id_header.hpp"
#include "cli/platform/write_file.hpp"
#include "cli/report/messages.hpp"
#include "compiler/bake/bake.hpp"
#include "compiler/bake/pack.hpp"
#include "compiler/base/log.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/rules/pipeline.hpp"

namespace cine::cli {
namespace {

/// One file to write, and the assets that go in it.
struct BuildTarget {
  std::string path;
  std::vector<const ir::Asset*> assets;
};

std::string output_of(std::string_view source, const std::string& folder) {
  return paths::join(folder, std::string(paths::without_extension(source)) + ".cine");
}

/// Neither of two sources that would share an output is built.
void report_shared_outputs(driver::Compilation& compilation, const std::string& folder) {
  std::map<std::string, driver::Unit*> owners;
  for (driver::Unit& unit : compilation.units()) {
    if (unit.role != driver::Unit::Role::Asset) continue;
    const auto [entry, is_new] = owners.try_emplace(output_of(unit.input.below, folder), &unit);
    if (is_new) continue;
    driver::Unit& owner = *entry->second;
    owner.can_play = false;
    Reporter(*unit.file, unit.diagnostics)
        .at(validate::duplicate_output_rule(), unit.asset ? unit.asset->head : Span{},
            "{} and {} would both be baked to {}", quoted(owner.file->path),
            quoted(unit.file->path), quoted(entry->first))
        .help("rename one of them");
  }
}

/// The inputs' assets that have a warning, or that would be baked with one that has.
std::set<const ir::Asset*> assets_with_warnings(const driver::Compilation& compilation) {
  std::set<const ir::Asset*> warned;
  for (const driver::Unit& unit : compilation.units()) {
    if (unit.asset && !unit.diagnostics.empty()) warned.insert(&*unit.asset);
  }
  const auto is_warned = [&](const ir::Asset* asset) { return warned.contains(asset); };
  for (const driver::Unit& unit : compilation.units()) {
    if (unit.asset && std::ranges::any_of(unit.asset->callee_assets, is_warned))
      warned.insert(&*unit.asset);
  }
  return warned;
}

/// Adds the assets that those of a pack play. Throws a `Failure` if one of them shares its id with
/// an asset from another project or folder, as a `Play` would then find the wrong one.
void add_callees(BuildTarget& pack) {
  std::map<std::string_view, const ir::Asset*> by_id;
  for (const ir::Asset* asset : pack.assets) by_id.emplace(asset->id, asset);
  for (const ir::Asset* caller : std::vector(pack.assets)) {
    for (const ir::Asset* callee : caller->callee_assets) {
      const auto [known, is_new] = by_id.emplace(callee->id, callee);
      if (is_new) pack.assets.push_back(callee);
      if (known->second == callee) continue;
      throw Failure(
          Status::FaultyContent,
          fmt::format("{} plays {}, whose id {} is also that of {}; give one another `id`",
                      quoted(caller->file->path), quoted(callee->file->path), quoted(callee->id),
                      quoted(known->second->file->path)));
    }
  }
}

std::vector<BuildTarget> plan_targets(const driver::Compilation& compilation,
                                      const std::string& output, Status status,
                                      bool denies_warnings) {
  std::vector<BuildTarget> targets;
  const bool is_pack = is_baked_path(output);
  // A pack is all or nothing; in a folder, each source that passes is baked.
  if (is_pack && status != Status::Success) return targets;
  const std::set<const ir::Asset*> denied =
      denies_warnings ? assets_with_warnings(compilation) : std::set<const ir::Asset*>{};
  for (const driver::Unit& unit : compilation.units()) {
    if (!unit.asset || !unit.passes() || denied.contains(&*unit.asset)) continue;
    if (!is_pack || targets.empty())
      targets.push_back({is_pack ? output : output_of(unit.input.below, output), {}});
    targets.back().assets.push_back(&unit.played());
  }
  if (is_pack && !targets.empty()) add_callees(targets.front());
  return targets;
}

/// Returns how many of the files already had the right content.
std::size_t write_targets(const std::vector<BuildTarget>& targets, const Workers& workers) {
  std::atomic<std::size_t> unchanged = 0;
  for_each_index(targets.size(), workers, "Baked", [&](std::size_t index) {
    const BuildTarget& target = targets[index];
    const std::vector<std::string> pieces = bake::bake_in_pieces(target.assets);
    const bool written =
        write_file(target.path, std::vector<std::string_view>(pieces.begin(), pieces.end()));
    log("{} {}", written ? "wrote" : "unchanged:", target.path);
    unchanged += written ? 0 : 1;
  });
  return unchanged;
}

void write_build_summary(const driver::Compilation& compilation,
                         const std::vector<BuildTarget>& targets, std::size_t unchanged,
                         const std::string& output, Output& out) {
  const bool is_pack = is_baked_path(output);
  const std::size_t assets = is_pack ? targets.front().assets.size() : targets.size();
  const std::string same =
      unchanged > 0 ? fmt::format(" ({} unchanged)", counted(unchanged, "file")) : "";
  const std::size_t skipped = compilation.count(driver::Unit::Role::Skipped);
  const std::string others =
      skipped > 0 ? fmt::format("; skipped {}", counted(skipped, "other file")) : "";
  out.write(fmt::format("Baked {} to {}{}{}{}.\n", counted(assets, "asset"),
                        is_pack ? "" : "the folder ", printable(output), same, others));
}

void prune_outputs(const Context& context, const driver::Compilation& compilation,
                   const std::string& output) {
  std::set<std::string> kept;
  for (const driver::Unit& unit : compilation.units())
    kept.insert(output_of(unit.input.below, output));
  const KeptOutputs outputs(std::move(kept));
  const auto has_source = [&](const std::string& path) { return outputs.contains(path); };
  for (const std::string& path : prune(context.files, output, has_source))
    context.console.out.write(fmt::format("Removed {}\n", printable(path)));
}

void write_depfile(const Context& context, const driver::Compilation& compilation,
                   const std::vector<BuildTarget>& targets, const BuildOptions& options) {
  std::vector<std::string> outputs;
  outputs.reserve(targets.size());
  for (const BuildTarget& target : targets) outputs.push_back(target.path);
  std::vector<std::string> prerequisites = context.files.needed_so_far();
  // A folder's time changes when a file is added; but also with each build, if it gets an output.
  std::set<std::string> written;
  for (const std::string& path : {options.depfile, options.depfile_target, options.header})
    if (!path.empty()) written.insert(context.files.identity(paths::parent(path)));
  for (const std::string& path : outputs)
    written.insert(context.files.identity(paths::parent(path)));
  for (const std::string& folder : compilation.folders()) {
    if (!written.contains(context.files.identity(folder)))
      prerequisites.push_back(folder_in_depfile(folder));
  }
  if (!options.depfile_target.empty()) {
    // The build system cannot know a folder's outputs, so this is how it misses one that is
    // deleted.
    if (!is_baked_path(options.output))
      prerequisites.insert(prerequisites.end(), outputs.begin(), outputs.end());
    outputs = {options.depfile_target};
  }
  write_file(options.depfile, depfile_text(outputs, prerequisites));
  std::set<std::string> named(prerequisites.begin(), prerequisites.end());
  named.insert(outputs.begin(), outputs.end());
  for (const std::string& path : named) {
    if (is_misread_in_depfiles(path))
      write_warning(context.console,
                    fmt::format("Make or Ninja misreads {} in a depfile; rename it", quoted(path)));
  }
}

void require_valid_options(const Context& context, const BuildOptions& options) {
  const auto refuse = [](const std::string& reason) { throw Failure(Status::WrongCall, reason); };
  const auto is_file = [&](const std::string& path) {
    return context.files.type(path) == FileType::Regular && !read::is_project_file(path);
  };
  if (options.output.empty()) refuse("`-o` needs a file or a folder");
  if (options.prunes && is_baked_path(options.output))
    refuse("`--prune` is for a folder of outputs");
  if (options.prunes && std::ranges::any_of(context.request.paths, is_file))
    refuse("`--prune` must know every source, so name folders and not files");
  if (options.depfile.empty() && !options.depfile_target.empty())
    refuse("`--depfile-target` needs `--depfile`");
  if (is_baked_path(options.depfile) || is_baked_path(options.header))
    refuse("only what is baked may end in `.cine`");
  if (!options.header.empty() &&
      context.files.identity(options.header) == context.files.identity(options.depfile))
    refuse(fmt::format("{} is named for two outputs", quoted(options.header)));
}

}  // namespace

Status run_build(const Context& context, const BuildOptions& options) {
  require_valid_options(context, options);
  const std::string output = paths::normal(options.output);
  driver::Compilation& compilation = compile(context);
  for (const std::string& path : {output, options.depfile, options.header})
    require_not_a_source(context, path);
  if (is_baked_path(output)) {
    compilation.require_unique_ids();
  } else {
    report_shared_outputs(compilation, output);
  }
  Status status = report_on_stderr(compilation, context.console);
  if (status == Status::Success && options.deny_warnings && !compilation.diagnostics().empty())
    status = Status::FaultyContent;
  const std::vector<BuildTarget> targets =
      plan_targets(compilation, output, status, options.deny_warnings);
  if (targets.empty() && status == Status::Success)
    throw Failure(Status::WrongCall, "there is no asset to bake");
  if (targets.empty()) return status;

  write_build_summary(compilation, targets, write_targets(targets, context.request.workers), output,
                      context.console.out);
  if (status != Status::Success) return status;
  if (options.prunes) prune_outputs(context, compilation, output);
  if (!options.header.empty()) write_file(options.header, id_header(compilation, options.header));
  if (!options.depfile.empty()) write_depfile(context, compilation, targets, options);
  return status;
}

}  // namespace cine::cli
