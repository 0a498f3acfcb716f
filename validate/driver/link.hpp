#pragma once

#include "validate/driver/unit.hpp"

// The fourth step: what assets take from each other.

namespace cine::driver {

/// Adds the cameras of a rig to its project's index. Call it for every rig before any unit is
/// validated, and from one thread.
void declare_cameras(const Unit& rig);

/// Likewise, gives the index what it takes to film with a rig.
void declare_rig(const Unit& rig, read::TrackLibrary& tracks);

/// Copies into a unit's asset the tracks that it names.
void link_unit(Unit& unit, read::TrackLibrary& tracks);

/// Gives a dialogue or a cue sheet its languages, and its recordings in the first of them.
void link_languages(Unit& unit, LanguageLibrary& library, Files& files);

}  // namespace cine::driver
