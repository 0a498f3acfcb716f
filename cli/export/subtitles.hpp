#pragma once

#include "cine/cine.h"
#include "cli/play/options.hpp"

namespace cine::cli {

struct Subtitle {
  cine_time from = 0;
  cine_time until = 0;
  std::string speaker;
  std::string text;
};

/// The lines of one play without a game, each for as long as it shows. Throws a `Failure` if the
/// play gets stuck.
std::vector<Subtitle> subtitles_of(const cine_asset* asset, const cine_asset* rig,
                                   const PlayOptions& options);

std::string as_srt(const std::vector<Subtitle>& subtitles);
std::string as_vtt(const std::vector<Subtitle>& subtitles);

}  // namespace cine::cli
