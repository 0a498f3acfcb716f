#pragma once

#include "cli/lua/headless_game.hpp"

namespace cine::cli {

struct GltfOptions {
  std::string entry;
  double fps = 60;
  bool is_binary = false;
};

/// One play as a glTF animation of its camera and its cast; none if the play gets stuck. Throws a
/// `Failure` if it has too many frames, or nothing to show.
std::optional<std::string> play_as_gltf(HeadlessGame& game, const cine_asset* asset,
                                        const GltfOptions& options);

}  // namespace cine::cli
