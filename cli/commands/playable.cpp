#include "cli/commands/playable.hpp"

#include "cine/cine.hpp"
#include "cli/commands/arguments.hpp"
#include "cli/commands/compile.hpp"
#include "cli/report/messages.hpp"
#include "compiler/bake/pack.hpp"
#include "compiler/base/log.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "runtime/player/player.hpp"
#include "validate/driver/bake.hpp"
#include "validate/driver/rigs.hpp"
#include "validate/rules/story.hpp"

namespace cine::cli {
namespace {

std::vector<const cine_asset*> assets_of(const BakedPack& baked, bool rigs) {
  std::vector<const cine_asset*> assets(baked.assets().begin(), baked.assets().end());
  std::erase_if(assets, [&](const cine_asset* asset) {
    const cine_asset_kind kind = describe(asset).kind;
    return rigs ? kind != CINE_ASSET_RIG : kind == CINE_ASSET_RIG || kind == CINE_ASSET_TRACK;
  });
  return assets;
}

/// The path of the only rig of the played file's project; empty if it has none, or several.
std::string project_rig(const Context& context, const std::string& played) {
  const std::vector<std::string> rigs =
      driver::rigs_of_project(context.files, context.request, played);
  if (rigs.size() > 1) log("the project has {} rigs, so none is used without `--rig`", rigs.size());
  return rigs.size() == 1 ? rigs.front() : "";
}

/// Returns null unless exactly one of the assets is played by none of the others.
const cine_asset* only_outermost(const std::vector<const cine_asset*>& assets) {
  std::set<const cine_asset*> outermost(assets.begin(), assets.end());
  for (const cine_asset* asset : assets) {
    for (const cine_asset* callee : asset_and_callees(asset)) {
      if (callee != asset) outermost.erase(callee);
    }
  }
  return outermost.size() == 1 ? *outermost.begin() : nullptr;
}

bool has_only_stuck_plays(const Diagnostics& diagnostics) {
  const auto& rules = validate::story_rules();
  return std::ranges::all_of(diagnostics, [&](const Diagnostic& each) {
    return each.severity != Severity::Error || each.rule == &rules.no_way_out ||
           each.rule == &rules.empty_choice || each.rule == &rules.silent_cycle;
  });
}

/// `lack` says what the asset lacks, such as "has no flag".
void warn_of_unknown_names(std::span<const std::string> settings,
                           std::span<const std::string_view> known, std::string_view lack,
                           Console& console) {
  std::set<std::string> reported;
  for (const std::string& setting : settings) {
    const std::string name = name_from_bytes(setting.substr(0, setting.find('=')));
    // A flag's name may hold `=`.
    const std::string longest = name_from_bytes(setting.substr(0, setting.rfind('=')));
    if (std::ranges::count(known, name) > 0 || std::ranges::count(known, longest) > 0) continue;
    if (!reported.insert(name).second) continue;
    const std::optional<Guess> meant = guess(name, known);
    write_warning(console,
                  fmt::format("this asset {} {}{}", lack, quoted(name),
                              meant ? fmt::format("; did you mean {}?", quoted(meant->name)) : ""));
  }
}

}  // namespace

std::optional<LoadedPack> load_pack(const Context& context) {
  const std::string& path = single_path(context);
  if (is_baked_path(path) && context.request.saliency)
    throw Failure(Status::WrongCall,
                  "`--saliency` needs the source, as a baked file has its own built in");
  if (is_baked_path(path)) return LoadedPack{BakedPack::load(context.files, path)};
  const driver::Compilation compilation(context.files, context.request);
  const Status status = report_on_stderr(compilation, context.console);
  const driver::Unit& unit = single_unit(compilation);
  if (status == Status::WrongCall) throw Failure(status, "nothing was done");
  if (unit.asset && unit.can_play)
    return LoadedPack{driver::bake_unit(unit), status,
                      has_only_stuck_plays(compilation.diagnostics()), unit.asset->set};
  if (status == Status::Success) {
    throw Failure(Status::WrongCall,
                  fmt::format("{} is not an asset; name the content itself", quoted(path)));
  }
  return {};
}

sim::PlayInputs inputs_for(const PlayOptions& options, const std::optional<LoadedPack>& played,
                           const std::optional<LoadedPack>& rig) {
  sim::PlayInputs inputs = options.inputs();
  if (played) inputs.set = played->set;
  const bool takes_rigs_set =
      !played || describe(played->pack.assets().front()).kind == CINE_ASSET_DIALOGUE;
  if (rig && takes_rigs_set) inputs.set = rig->set;
  return inputs;
}

const cine_asset* find_rig(const Context& context, const PlayOptions& options,
                           const BakedPack* played, std::optional<LoadedPack>& holder) {
  const std::vector<const cine_asset*> packed =
      played != nullptr ? assets_of(*played, true) : std::vector<const cine_asset*>{};
  const std::string& anchor = played != nullptr ? context.request.paths.front() : options.script;
  if (options.rig.empty() && packed.size() == 1) return packed.front();
  Context for_rig = context;
  for_rig.request.saliency.reset();
  for_rig.request.paths = {options.rig.empty() ? project_rig(context, anchor) : options.rig};
  const std::string& path = for_rig.request.paths.front();
  if (path.empty()) return nullptr;
  holder = load_pack(for_rig);
  if (!holder)
    throw Failure(Status::FaultyContent, fmt::format("the rig {} has errors", quoted(path)));
  const std::vector<const cine_asset*> rigs = assets_of(holder->pack, true);
  if (rigs.size() != 1)
    throw Failure(Status::WrongCall,
                  fmt::format("{} holds {}, not one", quoted(path), counted(rigs.size(), "rig")));
  return rigs.front();
}

const cine_asset* choose_asset(const BakedPack& baked, const std::string& id) {
  constexpr std::size_t kListed = 10;
  std::vector<std::string_view> ids;
  const std::vector<const cine_asset*> playable = assets_of(baked, false);
  const cine_asset* chosen = id.empty() ? only_outermost(playable) : nullptr;
  for (const cine_asset* asset : playable) {
    ids.emplace_back(describe(asset).id);
    if (ids.back() == id) chosen = asset;
  }
  if (chosen != nullptr) return chosen;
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

const cine_asset* in_requested_language(const cine_asset* asset, const driver::Request& request) {
  const cine_asset_kind kind = describe(asset).kind;
  if (!request.languages || request.languages->empty() ||
      (kind != CINE_ASSET_DIALOGUE && kind != CINE_ASSET_CUES))
    return asset;
  const std::string& code = request.languages->front();
  if (const cine_asset* found = cine_asset_in_language(asset, code.c_str())) return found;
  std::vector<std::string_view> codes;
  for (std::uint32_t index = 0;
       const char* known = cine_asset_language(cine_asset_translation(asset, index)); ++index)
    codes.emplace_back(known);
  throw Failure(Status::WrongCall,
                fmt::format("{} was not baked in {}{}", quoted(describe(asset).id), quoted(code),
                            codes.empty() ? "" : ", only in " + quoted_list(codes, "and")));
}

const cine_asset* choose_played_asset(const Context& context, const BakedPack& baked,
                                      const std::string& id) {
  const cine_asset* asset = choose_asset(baked, id);
  return is_baked_path(single_path(context)) ? in_requested_language(asset, context.request)
                                             : asset;
}

void warn_of_unknown_cameras(const cine_asset* asset, const cine_asset* rig, Console& console) {
  std::set<std::string_view> reported;
  for (const cine_asset* each : asset_and_callees(asset)) {
    const wire::AssetView played = play::unwrap(each);
    for (const wire::CueId cue : played.all<wire::Section::Cues>()) {
      if (!played.is<wire::Camera>(cue)) continue;
      const char* name = played.name(played.action<wire::Camera>(cue).vcam);
      if (name == nullptr || play::unwrap(rig).find<wire::Section::Views>(name)) continue;
      if (!reported.insert(name).second) continue;
      write_warning(
          console, fmt::format("the rig has no camera {}, so its orders do nothing", quoted(name)));
    }
  }
  console.err.flush();
}

void check_play_ended(bool has_ended, const sim::WorldState& world_state, Console& console) {
  if (!has_ended) throw Failure(Status::FaultyContent, "the play got stuck before reaching an end");
  if (const std::size_t unused = world_state.choices.size(); unused > 0) {
    write_warning(console, fmt::format("the play ended with {} of `--choose` left over",
                                       counted(unused, "choice")));
  }
}

void warn_of_unused_flags(const cine_asset* asset, const PlayOptions& options, Console& console) {
  const wire::AssetView view = play::unwrap(asset);
  std::vector<std::string_view> used;
  for (const wire::VariableId id : view.all<wire::Section::Variables>()) {
    if (view[id].owner < wire::Owner::Hidden)
      used.push_back(wire::written_variable_name(view.name_of(id)));
  }
  const std::string_view lack = used.empty() ? "has no flag" : "has no variable or flag";
  for (const wire::FlagId id : view.all<wire::Section::Flags>())
    used.emplace_back(view.name_of(id));
  warn_of_unknown_names(options.flags, used, lack, console);
  warn_of_unknown_names(options.answers, used, lack, console);

  std::vector<std::string_view> called;
  for (const cine_asset* each : asset_and_callees(asset)) {
    const wire::AssetView caller = play::unwrap(each);
    for (const wire::FunctionId id : caller.all<wire::Section::Functions>())
      called.emplace_back(caller.name_of(id));
  }
  warn_of_unknown_names(options.functions, called, "calls no function", console);
  console.err.flush();
}

}  // namespace cine::cli
