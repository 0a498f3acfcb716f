#include <atomic>

#include "cli/commands/shared.hpp"
#include "cli/support/log.hpp"
#include "cli/support/write_file.hpp"
#include "compiler/bake/bake.hpp"
#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"
#include "validate/validate.hpp"

namespace cine::cli {
namespace {

/// One file to write, and the assets that go in it.
struct Target {
  std::string path;
  std::vector<const ir::Asset*> assets;
};

std::string output_of(const Unit& unit, const std::string& folder) {
  return paths::join(folder, std::string(paths::without_extension(unit.input.below)) + ".cine");
}

/// Neither of two sources that would share an output is built.
void report_shared_outputs(Compilation& compilation, const std::string& folder) {
  std::map<std::string, Unit*> owners;
  for (Unit& unit : compilation.units()) {
    if (unit.role != Unit::Role::Asset) continue;
    const auto [entry, is_new] = owners.try_emplace(output_of(unit, folder), &unit);
    if (is_new) continue;
    Unit& owner = *entry->second;
    owner.can_play = false;
    Reporter(*unit.file, unit.diagnostics)
        .at(validate::duplicate_output_rule(), unit.asset ? unit.asset->head : Span{},
            "{} and {} would both be baked to {}", quoted(owner.file->path),
            quoted(unit.file->path), quoted(entry->first))
        .help("rename one of them");
  }
}

std::vector<Target> plan(const Compilation& compilation, const std::string& output, Status status) {
  std::vector<Target> targets;
  const bool is_pack = is_baked_path(output);
  // A pack is all or nothing; in a folder, each source that passes is baked.
  if (is_pack && status != Status::Success) return targets;
  for (const Unit& unit : compilation.units()) {
    if (!unit.asset || !unit.passes()) continue;
    if (!is_pack || targets.empty())
      targets.push_back({is_pack ? output : output_of(unit, output), {}});
    targets.back().assets.push_back(&*unit.asset);
  }
  return targets;
}

}  // namespace

Status run_build(const Context& context, const BuildOptions& options) {
  if (options.output.empty()) throw Failure(Status::WrongCall, "`-o` needs a file or a folder");
  Compilation compilation(context.files, context.request);
  const std::string output = paths::normal(options.output);
  if (is_baked_path(output)) {
    compilation.require_unique_ids();
  } else {
    report_shared_outputs(compilation, output);
  }
  const Status status = report_aside(compilation, context.console);
  const std::vector<Target> targets = plan(compilation, output, status);
  if (targets.empty() && status == Status::Success)
    throw Failure(Status::WrongCall, "there is no asset to bake");
  if (targets.empty()) return status;

  std::atomic<std::size_t> assets = 0;
  std::atomic<std::size_t> unchanged = 0;
  for_each_index(targets.size(), context.request.workers, "Baked", [&](std::size_t index) {
    const Target& target = targets[index];
    const bool written = write_file(target.path, bake::bake(target.assets));
    log("{} {}", written ? "wrote" : "unchanged:", target.path);
    assets += target.assets.size();
    unchanged += written ? 0 : 1;
  });
  const std::string same =
      unchanged > 0 ? fmt::format(" ({} unchanged)", counted(unchanged, "file")) : "";
  const std::size_t skipped = compilation.count(Unit::Role::Skipped);
  const std::string others =
      skipped > 0 ? fmt::format("; skipped {}", counted(skipped, "other file")) : "";
  const std::string_view into = is_baked_path(output) ? "" : "the folder ";
  context.console.out.write(fmt::format("Baked {} to {}{}{}{}.\n", counted(assets, "asset"), into,
                                        printable(output), same, others));
  return status;
}

}  // namespace cine::cli
