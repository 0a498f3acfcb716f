#pragma once

#include "cine/cine.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::cli::preview {

/// Writes what a play holds and what it can ask the game for, in the shape of `StoryValues` in
/// page/requests.d.ts. It covers the assets that the player's own plays.
void write_story_values(const Player& player, JsonWriter& json);

}  // namespace cine::cli::preview
