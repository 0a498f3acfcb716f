#pragma once

#include <deque>
#include <span>

#include "cine/cine.hpp"
#include "validate/flow/end_guide.hpp"
#include "validate/sim/function_answers.hpp"
#include "validate/sim/tested_values.hpp"

namespace cine::sim {

/// What the host does where a dialogue waits for it: takes an option, or answers an await.
struct Decision {
  std::uint32_t option = CINE_NONE;
  StoryValues answer;

  bool operator==(const Decision&) const = default;
};

/// Whether the rest of the play can depend on what the host does about this event.
bool is_decision_point(const cine_event& event);

void decide(Player& player, const cine_event& event, const Decision& decision);

void choose_first_offered(Player& player);

/// The headless world needs no stepping, so a skip need not stop between cues.
void let_skips_go_from_cue_to_cue(Player& player);

struct PlannedDecision {
  Decision decision;
  std::uint64_t state = 0;  ///< The `story_state_hash` that the play is expected to have there.
};

using Plan = std::deque<PlannedDecision>;

/// Finds the path to an end through the fewest nodes, by playing ahead with the real player. Awaits
/// are left unanswered unless no end can be reached without an answer.
class Navigator {
 public:
  /// With a `goal`, the path leads to that node of the asset instead.
  explicit Navigator(const cine_asset* asset, wire::NodeId goal = {});

  /// The decisions from the one that `event` asks for to the end. The path takes the given
  /// `choices` first, unless they lead to no end. It is empty if no path was found.
  Plan plan(const Player& from, const cine_event& event, const std::deque<std::uint32_t>& choices,
            const FunctionAnswers& functions) const;

 private:
  class Search;

  Plan search(const Player& from, const cine_event& event, const std::deque<std::uint32_t>& choices,
              const FunctionAnswers& functions, bool answers_awaits) const;

  const cine_asset* asset_;
  wire::NodeId goal_;
  /// For the asset and its callees, from each node to an end or the goal, ignoring conditions.
  std::map<const cine_asset*, std::vector<std::uint32_t>> distances_;
  std::size_t nodes_ = 0;
  CandidateAnswers candidate_answers_;
  std::vector<TestedRange> ranges_;
  mutable std::optional<flow::EndGuide> guide_;  ///< Made when a search without it first gives up.
};

}  // namespace cine::sim
