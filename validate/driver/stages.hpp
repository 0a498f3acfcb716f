#pragma once

#include "compiler/read/cues/stage_finder.hpp"
#include "validate/driver/find.hpp"

namespace cine::driver {

/// The stages of one run: the one that was asked for, or else those that are found. Safe to use
/// from several threads.
class Stages {
 public:
  /// `paths` are all the files of the run, and must outlive this object. Unless `chosen` is empty
  /// it is the stage of every cue sheet, and a `Failure` is thrown if it is no stage.
  Stages(Files& files, read::ParsedFiles& parsed, std::span<const std::string> paths,
         const std::string& chosen);

  /// The stages that a cue sheet plays on.
  std::vector<const read::Stage*> of_sheet(const SourceFile& sheet, const ProjectState& project);

  read::StageFinder& finder() { return finder_; }

 private:
  read::StageFinder finder_;
  std::vector<const read::Stage*> chosen_;
};

}  // namespace cine::driver
