#include "cli/commands/play/run.hpp"
#include "cli/commands/playable.hpp"
#include "cli/report/messages.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/paths.hpp"
#include "validate/rules/pipeline.hpp"

namespace cine::cli {
namespace {

void check_options(const PlayOptions& options) {
  // Written so that NaN fails too.
  if (!(options.fps >= 0.001 && options.fps <= 100'000)) {
    throw Failure(Status::WrongCall, "`--fps` must be from 0.001 to 100000");
  }
  if (options.skip_at && !(*options.skip_at >= 0))
    throw Failure(Status::WrongCall, "`--skip-at` cannot be negative");
}

/// Returns whether no script failed.
bool play_to_end(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
                 Console& console) {
  game.on_warning = [&](std::string_view message) { write_warning(console, message); };
  const bool is_interactive = options.is_interactive && options.format == "text" && !options.frames;
  try {
    const auto run = is_interactive ? run_interactive : run_unattended;
    check_play_ended(run(game, script, options, console.out), game.simulation().world_state(),
                     console);
  } catch (const ScriptError& error) {
    Diagnostics faults;
    report_fault(error.fault, validate::lua_error_rule(), faults);
    write_text(faults, console.err);
    return false;
  }
  return true;
}

}  // namespace

Status run_play(const Context& context, const PlayOptions& options) {
  check_options(options);
  const SourceFile* script =
      options.script.empty()
          ? nullptr
          : &driver::require_source(context.files, paths::normal(options.script));
  std::optional<LoadedPack> loaded;
  if (!context.request.paths.empty()) {
    loaded = load_pack(context);
    if (!loaded) return Status::FaultyContent;
  } else if (script == nullptr) {
    throw Failure(Status::WrongCall, "name a file to play, or give `--script`");
  } else if (!options.entry.empty() || !options.asset.empty()) {
    throw Failure(Status::WrongCall, "`--entry` and `--asset` need a file to play");
  }
  const cine_asset* asset = loaded ? choose_asset(loaded->pack, options.asset) : nullptr;
  if (script == nullptr) warn_of_unused_flags(asset, options, context.console);

  std::optional<LoadedPack> rig_holder;
  const cine_asset* rig = find_rig(context, options, loaded ? &loaded->pack : nullptr, rig_holder);
  std::optional<AssetLibrary> library;
  if (script != nullptr)
    library.emplace(context.files, context.request, paths::parent(script->path));
  if (library && rig == nullptr) rig = library->only_rig();
  if (asset != nullptr && rig != nullptr) warn_of_unknown_cameras(asset, rig, context.console);
  HeadlessGame game(options.inputs(), rig, library ? &*library : nullptr);
  if (asset != nullptr) game.start(asset, options.entry);
  if (!play_to_end(game, script, options, context.console)) return Status::FaultyContent;
  return loaded ? loaded->status : Status::Success;
}

}  // namespace cine::cli
