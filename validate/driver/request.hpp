#pragma once

#include <functional>

#include "compiler/base/parallel.hpp"
#include "validate/driver/script_engine.hpp"

namespace cine::driver {

/// What to compile, and how.
struct Request {
  /// It has no default, as a check that left out the house rules would pass in silence.
  std::reference_wrapper<const ScriptEngine> scripts;

  std::vector<std::string> paths;
  std::string stage;                     ///< Unless it is empty, the stage of every cue sheet.
  std::string project;                   ///< Unless it is empty, the project of every file.
  std::optional<ir::Saliency> saliency;  ///< If it is given, it overrides the project's.
  Workers workers;
  bool runs_house_rules = true;

  /// If false, a dialogue is only proved for the first play of a new game, and with little effort.
  /// The other dialogues of its project then need not be read.
  bool proves_game = true;

  /// The languages to check and to bake, in that order; none for all. With an empty list, it is
  /// only that of the sources.
  std::optional<std::vector<std::string>> languages;

  /// If false, the diagnostics are all that is wanted: each cutscene gives up its cues and keys
  /// once it is checked, so that the next can use memory that is already in the cache.
  bool keeps_assets = true;

  /// For an editor: a project file selects only itself, and what it excludes is left out.
  bool only_named = false;
};

}  // namespace cine::driver
