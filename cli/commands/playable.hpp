#pragma once

#include "cli/commands/shared.hpp"
#include "validate/sim/world_state.hpp"

// Finding what to play, for the commands that do. Each throws a `Failure` if there is no such
// thing.

namespace cine::cli {

/// By its id, or if that is empty the only one that plays.
const cine_asset* choose_asset(const BakedPack& baked, const std::string& id);

/// Null for none. If the rig is not in `played`, which may be null, `holder` keeps its bytes.
const cine_asset* find_rig(const Context& context, const PlayOptions& options,
                           const BakedPack* played, std::optional<Opened>& holder);

/// Of those in `--flag` and `--answer`.
void warn_of_unused_flags(const cine_asset* asset, const PlayOptions& options, Console& console);

/// A rig that is given, or a pack's, may not be the one that the asset was checked against.
void warn_of_unknown_cameras(const cine_asset* asset, const cine_asset* rig, Console& console);

/// Throws a `Failure` if a play got stuck, and warns of choices that it never came to.
void close_play(bool has_ended, const sim::WorldState& world_state, Console& console);

}  // namespace cine::cli
