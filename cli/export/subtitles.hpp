#pragma once

#include "cli/lua/headless_game.hpp"

namespace cine::cli {

struct Subtitle {
  cine_time from = 0;
  cine_time until = 0;
  std::string speaker;
  std::string text;
};

/// Plays an asset, and gives each line for as long as it shows; none if the play gets stuck.
std::optional<std::vector<Subtitle>> subtitles_of(HeadlessGame& game, const cine_asset* asset,
                                                  const std::string& entry);

std::string as_srt(const std::vector<Subtitle>& subtitles);
std::string as_vtt(const std::vector<Subtitle>& subtitles);

}  // namespace cine::cli
