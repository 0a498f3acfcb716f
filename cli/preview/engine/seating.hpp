#pragma once

#include "validate/sim/session.hpp"

namespace cine::cli::preview {

/// Speakers have no place of their own, and `cine play` leaves those without a stand-in at the
/// origin. This puts those of the dialogue that has just begun in a ring, unless someone may walk
/// from there, which would then take another time. `rig` may be null.
void seat_speakers(sim::Session& session, const cine_asset* rig);

}  // namespace cine::cli::preview
