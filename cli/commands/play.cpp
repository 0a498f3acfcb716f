#include "cli/commands/shared.hpp"
#include "cli/play/run.hpp"
#include "cli/report/report.hpp"
#include "cli/support/log.hpp"
#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"
#include "validate/validate.hpp"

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

std::vector<const cine_asset*> assets_of(const Baked& baked, bool rigs) {
  std::vector<const cine_asset*> assets = baked.assets();
  std::erase_if(assets, [&](const cine_asset* asset) {
    const cine_asset_kind kind = describe(asset).kind;
    return rigs ? kind != CINE_ASSET_RIG : kind == CINE_ASSET_RIG || kind == CINE_ASSET_TRACK;
  });
  return assets;
}

/// The path of the only rig of the played file's project; empty if it has none, or several.
std::string project_rig(const Context& context, const std::string& played) {
  Projects projects(context.files, context.request.project);
  Home& home = projects.of_folder(paths::parent(played));
  if (!home.project) return {};
  std::vector<Input> rigs = project_inputs(context.files, projects, home).files;
  std::erase_if(rigs, [&](const Input& input) { return !may_be_rig(context.files, input); });
  if (rigs.size() > 1) log("the project has {} rigs, so none is used without `--rig`", rigs.size());
  return rigs.size() == 1 ? rigs.front().path : "";
}

/// Null for none. If the rig is not in `played`, which may be null, `holder` keeps its bytes.
const cine_asset* find_rig(const Context& context, const PlayOptions& options, const Baked* played,
                           std::optional<Opened>& holder) {
  const std::vector<const cine_asset*> packed =
      played != nullptr ? assets_of(*played, true) : std::vector<const cine_asset*>{};
  const std::string& anchor = played != nullptr ? context.request.paths.front() : options.script;
  if (options.rig.empty() && packed.size() == 1) return packed.front();
  Context for_rig = context;
  for_rig.request.paths = {options.rig.empty() ? project_rig(context, anchor) : options.rig};
  const std::string& path = for_rig.request.paths.front();
  if (path.empty()) return nullptr;
  holder = open_one(for_rig);
  if (!holder)
    throw Failure(Status::FaultyContent, fmt::format("the rig {} has errors", quoted(path)));
  const std::vector<const cine_asset*> rigs = assets_of(holder->pack, true);
  if (rigs.size() != 1)
    throw Failure(Status::WrongCall,
                  fmt::format("{} holds {}, not one", quoted(path), counted(rigs.size(), "rig")));
  return rigs.front();
}

const cine_asset* choose_asset(const Baked& baked, const std::string& id) {
  constexpr std::size_t kListed = 10;
  std::vector<std::string_view> ids;
  const cine_asset* chosen = nullptr;
  for (const cine_asset* asset : assets_of(baked, false)) {
    ids.emplace_back(describe(asset).id);
    if (id.empty() || ids.back() == id) chosen = asset;
  }
  if (chosen != nullptr && (!id.empty() || ids.size() == 1)) return chosen;
  if (ids.empty())
    throw Failure(Status::WrongCall,
                  "a rig or a track does not play by itself; play a dialogue that uses it");
  const std::string some =
      quoted_list(nearest(id, ids, kListed)) + (ids.size() > kListed ? ", among others" : "");
  if (id.empty())
    throw Failure(Status::WrongCall,
                  fmt::format("this file holds several assets; give `--asset` {}", some));
  throw Failure(Status::WrongCall,
                fmt::format("there is no asset {}; give `--asset` {}", quoted(id), some));
}

void warn_of_unused_flags(const cine_asset* asset, const PlayOptions& options, Console& console) {
  std::vector<std::string_view> used;
  for (std::uint32_t index = 0; index < describe(asset).flags; ++index)
    used.emplace_back(cine_asset_flag(asset, index));
  std::vector<std::string> settings = options.flags;
  settings.insert(settings.end(), options.answers.begin(), options.answers.end());
  for (const std::string& setting : settings) {
    const std::string_view name = std::string_view(setting).substr(0, setting.rfind('='));
    if (std::ranges::find(used, name) != used.end()) continue;
    const std::optional<Guess> meant = guess(name, used);
    write_warning(console,
                  fmt::format("this asset has no flag {}{}", quoted(name),
                              meant ? fmt::format("; did you mean {}?", quoted(meant->name)) : ""));
  }
  console.err.flush();
}

/// Returns whether no script failed.
bool play_out(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
              Console& console) {
  game.on_warning = [&](std::string_view message) { write_warning(console, message); };
  const bool tries_out = options.is_interactive && options.format == "text" && !options.frames;
  try {
    if (!(tries_out ? run_try_out : run_unattended)(game, script, options, console.out))
      throw Failure(Status::FaultyContent, "the play got stuck before reaching an end");
  } catch (const ScriptError& error) {
    Diagnostics faults;
    report_fault(error.fault, validate::lua_error_rule(), faults);
    write_text(faults, console.err);
    return false;
  }
  if (const std::size_t unused = game.surroundings().choices.size(); unused > 0) {
    write_warning(console, fmt::format("the play ended with {} of `--choose` left over",
                                       counted(unused, "choice")));
  }
  return true;
}

}  // namespace

Status run_play(const Context& context, const PlayOptions& options) {
  check_options(options);
  const SourceFile* script = options.script.empty()
                                 ? nullptr
                                 : &require_source(context.files, paths::normal(options.script));
  std::optional<Opened> opened;
  if (!context.request.paths.empty()) {
    opened = open_one(context);
    if (!opened) return Status::FaultyContent;
  } else if (script == nullptr) {
    throw Failure(Status::WrongCall, "name a file to play, or give `--script`");
  } else if (!options.entry.empty() || !options.asset.empty()) {
    throw Failure(Status::WrongCall, "`--entry` and `--asset` need a file to play");
  }
  const cine_asset* asset = opened ? choose_asset(opened->pack, options.asset) : nullptr;
  if (script == nullptr) warn_of_unused_flags(asset, options, context.console);

  std::optional<Opened> rig_holder;
  const cine_asset* rig = find_rig(context, options, opened ? &opened->pack : nullptr, rig_holder);
  std::optional<Library> library;
  if (script != nullptr)
    library.emplace(context.files, context.request, paths::parent(script->path));
  if (library && rig == nullptr) rig = library->only_rig();
  HeadlessGame game(options, rig, library ? &*library : nullptr);
  if (asset != nullptr) game.start(asset, options.entry);
  if (!play_out(game, script, options, context.console)) return Status::FaultyContent;
  return opened ? opened->status : Status::Success;
}

}  // namespace cine::cli
