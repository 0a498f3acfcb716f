#include "cli/commands/compile.hpp"
#include "cli/commands/playable.hpp"
#include "cli/report/bounds_json.hpp"
#include "cli/report/bounds_table.hpp"
#include "cli/report/messages.hpp"
#include "compiler/bake/pack.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/driver/bake.hpp"
#include "validate/rules/budgets.hpp"

// Bounds are always read from baked bytes, so a source and its output cannot disagree.

namespace cine::cli {
namespace {

class BoundsList {
 public:
  explicit BoundsList(std::optional<double> budget) : budget_(budget) {}

  void add(BakedPack pack, const std::string& file, std::optional<double> project_budget = {}) {
    for (const cine_asset* asset : pack.assets()) {
      if (play::unwrap(asset).header().kind == wire::AssetKind::Rig)
        continue;  // A rig has no bounds.
      rows_.push_back({play::unwrap(asset), file, budget_ ? budget_ : project_budget});
    }
    packs_.push_back(std::move(pack));
  }

  /// Adds a `.cine` file, which may hold several languages.
  void add_baked(BakedPack pack, const std::string& file, const driver::Request& request) {
    const std::size_t first = rows_.size();
    add(std::move(pack), file);
    for (BoundsRow& row : std::span(rows_).subspan(first))
      row.asset = play::unwrap(in_requested_language(play::wrap(row.asset), request));
  }

  std::span<const BoundsRow> rows() const { return rows_; }

 private:
  std::optional<double> budget_;
  std::vector<BakedPack> packs_;
  std::vector<BoundsRow> rows_;
};

Status add_sources(const Context& context, const driver::Request& request, BoundsList& list) {
  const driver::Compilation compilation(context.files, request);
  for (const driver::Unit& unit : compilation.units()) {
    // An asset that is only over its budget still has bounds, and they are just what is wanted.
    if (!unit.asset || !unit.can_play || any_blocks_bake(unit.diagnostics)) continue;
    const read::Budget* budget = validate::find_budget(*unit.asset, *unit.input.project->index);
    list.add(driver::bake_unit(unit), unit.input.path,
             budget != nullptr ? std::optional(budget->seconds) : std::nullopt);
  }
  return report_on_stderr(compilation, context.console);
}

}  // namespace

Status run_bounds(const Context& context, const BoundsOptions& options) {
  if (options.budget && !(*options.budget >= 0 && std::isfinite(*options.budget))) {
    throw Failure(Status::WrongCall, "`--budget` needs a number of seconds");
  }
  BoundsList list(options.budget);
  driver::Request sources = context.request;
  const auto is_baked = [&](const std::string& path) {
    return is_baked_path(path) && context.files.type(path) != FileType::Folder;
  };
  std::erase_if(sources.paths, is_baked);
  Status status = Status::Success;
  if (!sources.paths.empty() || context.request.paths.empty())
    status = add_sources(context, sources, list);
  for (const std::string& path : context.request.paths) {
    if (is_baked(path)) list.add_baked(BakedPack::load(context.files, path), path, context.request);
  }

  if (options.format == "json") {
    write_bounds_json(list.rows(), context.console.out);
  } else if (!list.rows().empty()) {
    write_bounds_table(list.rows(), context.console.out);
  }
  for (const BoundsRow& row : list.rows()) {
    if (!options.budget || !row.is_over_budget()) continue;
    write_error(context.console, fmt::format("{} ({}) is over the budget of {} s",
                                             quoted(row.asset.name(row.asset.header().id)),
                                             row.file, decimal(*options.budget)));
    status = std::max(status, Status::FaultyContent);
  }
  return status;
}

}  // namespace cine::cli
