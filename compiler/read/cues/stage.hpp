#pragma once

#include <map>
#include <set>

#include "compiler/read/marks.hpp"
#include "compiler/read/parsed_files.hpp"
#include "compiler/source/files.hpp"

namespace cine::read {

/// What the original engine draws the bars, the fade and the line on.
inline constexpr std::string_view kTopPanel = "cutscene.top";
inline constexpr std::string_view kBottomPanel = "cutscene.bottom";
inline constexpr std::string_view kVeilPanel = "cutscene.veil";
inline constexpr std::string_view kLinePanel = "cutscene.line";

/// A span in one of a stage's files.
struct StageLocation {
  const SourceFile* file = nullptr;
  Span span;
};

struct StageActor {
  std::string_view kind;
  std::string_view name;
  std::optional<Vec3> position;
  bool has_own_position = false;  ///< That of its kind is a default, which a game may override.
  double yaw_radians = 0;
  bool precedes_cutscene = false;
  StageLocation location;
};

/// What a game's scene file says about the cutscene that it plays, with its layers combined.
struct Stage {
  const SourceFile* file = nullptr;
  const SourceFile* extends = nullptr;
  std::vector<const SourceFile*> layers;  ///< Every file that was read for it.
  std::string_view url;                   ///< The url of the cue sheet.

  std::optional<std::vector<std::string_view>> kinds;
  StageLocation kinds_location;
  bool starts = false;  ///< Its cutscene actor starts the sheet, as `auto` would.
  std::optional<Time> settle;
  std::optional<Tremor> tremor;
  Marks marks;
  std::optional<std::vector<StageActor>> actors;
  std::optional<std::vector<std::string_view>> panels;
  StageLocation panels_location;
  bool lacks_a_layer = false;

  Diagnostics diagnostics;
};

/// Reads stages, each file once. The stages live as long as it does. Not for several threads.
class StageReader {
 public:
  StageReader(Files& files, ParsedFiles& parsed) : files_(files), parsed_(parsed) {}

  /// The stage in a file, or for a manager scene those of its children that play a cutscene. A
  /// broken file that looks like a stage gives one with its error and no url.
  const std::vector<Stage>& stages_in(const SourceFile& file);

 private:
  class Composer;

  const ParsedFile& parsed(const SourceFile& file);
  std::vector<Stage> read(const SourceFile& file);

  Files& files_;
  ParsedFiles& parsed_;
  Arena strings_;
  std::set<std::shared_ptr<const ParsedFile>> documents_;  ///< The stages point into these.
  std::map<const SourceFile*, std::vector<Stage>> stages_;
};

}  // namespace cine::read
