#pragma once

#include "compiler/read/camera/track_library.hpp"
#include "compiler/read/cues/stage.hpp"
#include "validate/driver/find.hpp"

namespace cine::driver {

/// One input, and what the steps have made of it so far.
struct Unit {
  enum class Role : std::uint8_t {
    Skipped,  ///< It was found in a folder, and is not cine content.
    Asset,
    Other,  ///< A stage, or a file that cannot be read or that was named but is not content.
  };

  Input input;
  Diagnostics diagnostics;

  // From parsing.
  const SourceFile* file = nullptr;  ///< Null if it cannot be read.
  std::string unreadable;            ///< Why it cannot be read.

  // From reading.
  Role role = Role::Skipped;
  std::optional<ir::Asset> asset;  ///< None if the file is no asset, or does not parse.
  std::vector<const read::Stage*> stages;

  // From linking.
  std::vector<const read::TrackFile*> tracks;

  // From validation.
  bool can_play = false;               ///< It can be baked, though a play may get stuck.
  bool has_faulty_dependency = false;  ///< Its stage, its project or one of its tracks has errors.

  /// Whether it may be handed to a game.
  bool passes() const { return can_play && !has_faulty_dependency && !has_errors(diagnostics); }
};

}  // namespace cine::driver
