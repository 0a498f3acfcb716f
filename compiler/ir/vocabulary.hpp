#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cine::ir {

/// The sorts of name that content hands to the game. Each is checked once a project declares it.
enum class Vocabulary : std::uint8_t {
  Cameras,
  Sounds,
  Music,
  Clips,
  Effects,
  Events,
  Styles,
  Scenes,
  Flags,
  Files,
  Tracks,
  Functions,
  // These two are known only for the sake of advice.
  LocalFunctions,  ///< Lua functions that no action can call.
  LiveCameras,     ///< Cameras that are active from the start.
  None,
};

struct VocabularyWords {
  std::string_view plural;  ///< Also its field under `names` in the project file.
  std::string_view singular;
};

/// The vocabularies that a project lists under `names`, in the enumeration's order.
inline constexpr std::array<VocabularyWords, 9> kListedVocabularies{{
    {"cameras", "camera"},
    {"sounds", "sound"},
    {"music", "music"},
    {"clips", "clip"},
    {"effects", "effect"},
    {"events", "event"},
    {"styles", "style"},
    {"scenes", "scene"},
    {"flags", "flag"},
}};

}  // namespace cine::ir
