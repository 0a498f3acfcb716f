#pragma once

#include "cli/commands/commands.hpp"
#include "compiler/bake/pack.hpp"
#include "validate/sim/world_state.hpp"

// Loading the asset and the rig that a command plays or dumps. Each function throws a `Failure` if
// what it looks for does not exist.

namespace cine::cli {

/// A baked file, or a source that has just been baked.
struct LoadedPack {
  BakedPack pack;
  Status status = Status::Success;    ///< Not success for a source that plays despite errors.
  bool has_only_stuck_plays = false;  ///< Each of its errors is a way in which a play gets stuck.
  std::shared_ptr<const geometry::Scenery> set;  ///< That of the source; a baked file has none.
};

/// What the options tell the stand-in for a game, with the set of the asset or else of its rig.
sim::PlayInputs inputs_for(const PlayOptions& options, const std::optional<LoadedPack>& played,
                           const std::optional<LoadedPack>& rig);

/// Loads the request's only path. If that is a source that cannot play, prints its faults and
/// returns nothing.
std::optional<LoadedPack> load_pack(const Context& context);

/// The asset with this id, or if `id` is empty, the only playable asset that no other plays.
const cine_asset* choose_asset(const BakedPack& baked, const std::string& id);

/// An asset of a `.cine` file in the language that was asked for, if it has any text.
const cine_asset* in_requested_language(const cine_asset* asset, const driver::Request& request);

/// Like `choose_asset`, for the pack of the request's only path and in the language that it asks
/// for.
const cine_asset* choose_played_asset(const Context& context, const BakedPack& baked,
                                      const std::string& id);

/// Returns null if there is no rig. If the rig is not in `played`, which may be null, `holder`
/// keeps its bytes.
const cine_asset* find_rig(const Context& context, const PlayOptions& options,
                           const BakedPack* played, std::optional<LoadedPack>& holder);

/// Warns of each name in `--flag`, `--answer` and `--function` that the asset does not use.
void warn_of_unused_flags(const cine_asset* asset, const PlayOptions& options, Console& console);

/// A rig that is given, or a pack's, may not be the one that the asset was checked against.
void warn_of_unknown_cameras(const cine_asset* asset, const cine_asset* rig, Console& console);

/// Throws a `Failure` if a play got stuck, and warns of choices that it never came to.
void check_play_ended(bool has_ended, const sim::WorldState& world_state, Console& console);

}  // namespace cine::cli
