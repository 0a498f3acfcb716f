#pragma once

#include <functional>
#include <mutex>
#include <unordered_map>

#include "compiler/read/cues/stage.hpp"

namespace cine::read {

/// Finds the stages that play a cue sheet, which does not name them. Safe for several threads.
class StageFinder {
 public:
  /// `inputs` are the paths of all the files of this run, and must outlive the finder.
  StageFinder(Files& files, ParsedFiles& parsed, std::span<const std::string> inputs)
      : files_(files), parsed_(parsed), inputs_(inputs), reader_(files, parsed) {}

  /// The stages that name the sheet, in order of path. They are sought among the inputs, the
  /// sheet's folder and the two above it.
  std::vector<const Stage*> find(const SourceFile& sheet);

  /// The stages that this file is a layer of: as the scene itself, a partial, a list of actors or a
  /// manager. They are sought where `find` seeks.
  std::vector<const Stage*> stages_using(const SourceFile& file);

  std::vector<const Stage*> stages_in(const SourceFile& file);

 private:
  using Stages = std::vector<const Stage*>;

  Stages around(const SourceFile& file, const std::function<bool(const Stage&)>& fits);
  void add_candidates(const std::string& path, Stages& stages);
  const Stages& among_inputs();
  const Stages& in_folder(const std::string& folder);
  bool names(const Stage& stage, const SourceFile& sheet);
  const std::string& best_for(const Stage& stage);

  Files& files_;
  ParsedFiles& parsed_;
  std::span<const std::string> inputs_;
  std::mutex mutex_;
  StageReader reader_;
  std::optional<Stages> among_inputs_;
  std::unordered_map<const SourceFile*, bool> may_be_stage_;
  std::unordered_multimap<std::string_view, const std::string*> inputs_by_name_;
  std::unordered_map<std::string, Stages> by_folder_;
  std::unordered_map<const Stage*, std::string> best_;
};

}  // namespace cine::read
