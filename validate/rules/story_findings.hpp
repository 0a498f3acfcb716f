#pragma once

#include <functional>

#include "validate/rules/story.hpp"

namespace cine::validate {

/// Words the prover's answers as diagnostics. Each fault is reported once, in the asset that it is
/// in, even if several conversations come to it. If that is a callee which is not being reported,
/// the fault goes on the node that plays it: no verdict on a conversation is ever dropped.
class StoryFindings {
 public:
  /// `diagnostics_of` returns null for an asset whose faults are not to be reported.
  explicit StoryFindings(std::function<Diagnostics*(const ir::Asset&)> diagnostics_of)
      : diagnostics_of_(std::move(diagnostics_of)) {}

  /// Whether `unproved` is reported. A play that rests on estimates counts only once it has been
  /// replayed, which needs assets that can be baked.
  bool reports_doubts = true;
  bool can_replay = true;

  void add(const flow::StuckVerdict& verdict);
  void add(const flow::DeadContent& dead);

  /// With `is_guess`, the play rests on a guess at which nodes the game starts, so it is a warning.
  void add(const flow::StuckPlay& play, const ir::Asset& conversation, bool is_guess = false);

  /// `project` gets what is to be reported in the project file, unless it is null.
  void add(const ir::Goal& goal, const flow::GoalVerdict& verdict, const SourceFile& project_file,
           Diagnostics* project);

 private:
  bool is_shown(const flow::Witness& witness, bool gets_stuck) const;
  void add_doubt(const flow::Doubt& doubt, const ir::Asset& conversation, std::string_view claim);
  void keep_allowances(const flow::DeadContent& dead);

  std::function<Diagnostics*(const ir::Asset&)> diagnostics_of_;
  std::set<std::tuple<const ir::Asset*, const Rule*, std::uint32_t>> reported_;
};

}  // namespace cine::validate
