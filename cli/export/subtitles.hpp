#pragma once

#include "cli/lua/headless_game.hpp"
#include "validate/rules/reading_time.hpp"

namespace cine::cli {

struct Subtitle {
  cine_time from = 0;
  cine_time until = 0;
  std::string speaker;
  std::string text;
  bool waits_for_player = false;  ///< A dialogue's line does, and a cue sheet's does not.
};

/// Plays an asset, and gives each line for as long as it shows; none if the play gets stuck.
std::optional<std::vector<Subtitle>> subtitles_of(HeadlessGame& game, const cine_asset* asset,
                                                  const std::string& entry);

/// Lengthens each line that waits for the player to its reading time, and delays those after it.
void add_reading_time(std::vector<Subtitle>& subtitles, const validate::ReadingTime& reading_time);

/// These leave out the subtitles that show for under a millisecond.
std::string as_srt(const std::vector<Subtitle>& subtitles);
std::string as_vtt(const std::vector<Subtitle>& subtitles);

}  // namespace cine::cli
