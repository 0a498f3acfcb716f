#include "cli/commands/play/run.hpp"
#include "cli/commands/play/state_file.hpp"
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

/// The state is kept however the play goes, unless the call was wrong and will be made again.
bool play_and_save(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
                   Console& console) {
  const auto save = [&] {
    if (options.state.empty()) return;
    write_state_file(paths::normal(options.state),
                     game.simulation().world_state().variables.save());
  };
  bool has_succeeded = false;
  try {
    has_succeeded = play_to_end(game, script, options, console);
  } catch (const Failure& failure) {
    if (failure.status() != Status::WrongCall) save();
    throw;
  }
  save();
  return has_succeeded;
}

/// All the variables of the pack and the project exist, whether or not this play uses them, so that
/// the state holds them with their own types.
void declare_variables(const Context& context, const BakedPack& played, sim::Variables& variables) {
  for (const cine_asset* asset : played.assets()) variables.declare(asset);
  const std::string& path = context.request.paths.front();
  if (is_baked_path(path)) return;
  driver::Request request = context.request;
  request.runs_house_rules = false;
  driver::Projects projects(context.files, request);
  const driver::ProjectState& project = projects.of_folder(
      context.files.type(path) == FileType::Folder ? paths::normal(path)
                                                   : paths::parent(paths::normal(path)));
  if (project.config) variables.declare(project.config->declarations);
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
    Context for_play = context;
    for_play.request.proves_game = false;
    loaded = load_pack(for_play);
    if (!loaded) return Status::FaultyContent;
  } else if (script == nullptr) {
    throw Failure(Status::WrongCall, "name a file to play, or give `--script`");
  } else if (!options.entry.empty() || !options.asset.empty()) {
    throw Failure(Status::WrongCall, "`--entry` and `--asset` need a file to play");
  }
  const cine_asset* asset =
      loaded ? choose_played_asset(context, loaded->pack, options.asset) : nullptr;
  if (script == nullptr) warn_of_unused_flags(asset, options, context.console);

  std::optional<LoadedPack> rig_holder;
  const cine_asset* rig = find_rig(context, options, loaded ? &loaded->pack : nullptr, rig_holder);
  std::optional<AssetLibrary> library;
  if (script != nullptr)
    library.emplace(context.files, context.request, paths::parent(script->path));
  if (library && rig == nullptr) rig = library->only_rig();
  if (asset != nullptr && rig != nullptr) warn_of_unknown_cameras(asset, rig, context.console);
  HeadlessGame game(inputs_for(options, loaded, rig_holder), rig, library ? &*library : nullptr);
  sim::Variables& variables = game.simulation().world_state().variables;
  variables.on_warning = [&](std::string_view message) { write_warning(context.console, message); };
  if (!options.state.empty()) variables.restore(read_state_file(paths::normal(options.state)));
  if (loaded) declare_variables(context, loaded->pack, variables);
  if (asset != nullptr) game.start(asset, options.entry);
  context.console.err.flush();
  if (!play_and_save(game, script, options, context.console)) return Status::FaultyContent;
  // This is one play of a longer game, so it answers only for its own way through the story.
  if (!loaded || (!options.state.empty() && loaded->has_only_stuck_plays)) return Status::Success;
  return loaded->status;
}

}  // namespace cine::cli
