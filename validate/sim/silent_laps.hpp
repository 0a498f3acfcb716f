#pragma once

#include <map>
#include <unordered_set>

#include "validate/sim/navigator.hpp"

namespace cine::sim {

/// Finds a lap with no line or choice that the same throws, answers and results of functions would
/// repeat for ever. Other ones might leave it, so `CycleDetector` does not count it as endless.
class SilentLaps {
 public:
  /// Call it at each node event. Returns whether the play has just gone round such a lap.
  bool closes(const Player& player);

  /// Call it for each await that sets something, also if the answer is empty.
  void note_answer(const StoryValues& answer) { answers_.push_back(answer); }

  /// Call it at each function event, once the function has its result.
  void note_result(const Player& player);

 private:
  /// How far the play had come when it entered a node.
  struct Visit {
    std::size_t nodes = 0;
    std::size_t answers = 0;
    std::size_t results = 0;
    std::uint64_t random = 0;
  };

  bool repeats_for_ever(const Player& from, const Visit& start) const;

  // These go back to the last line or choice.
  std::size_t nodes_ = 0;
  std::vector<StoryValues> answers_;
  std::vector<StoryValue> results_;
  std::unordered_set<std::uint64_t> states_;
  std::map<std::string, std::vector<Visit>> visits_;  ///< By `story_position`.
};

}  // namespace cine::sim
