#pragma once

#include <istream>
#include <string>

#include "runtime/math/time.hpp"

namespace cine::syntax {

struct AudioLength {
  Time length = 0;
  std::string fault;  ///< Empty if it is a recording that can play; else as in "is empty".
};

/// Measures a WAV, Ogg Vorbis, Opus, FLAC or MP3 file by its headers. Its name does not matter.
AudioLength measure_audio(std::istream& file);

/// Whether a path has the extension of one of those.
bool is_audio_path(std::string_view path);

}  // namespace cine::syntax
