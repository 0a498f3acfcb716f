#pragma once

#include "validate/driver/projects.hpp"
#include "validate/languages/language.hpp"

namespace cine::driver {

/// The file that a line's `audio` names; empty if there is none.
std::string find_own_audio(std::string_view audio, const read::ProjectConfig& config, Files& files);

/// Gives each line of an asset its recording in the asset's language, which must have been loaded.
/// It reports those that cannot be measured.
void attach_recordings(ir::Asset& asset, const validate::Language& language,
                       const ProjectState& project, Files& files, Diagnostics& diagnostics);

}  // namespace cine::driver
