#pragma once

#include <vector>

#include "cine/cine.hpp"
#include "runtime/player/player.hpp"

namespace cine::sim {

/// Proves that a play repeats a lap of nodes for ever, if its host goes on answering as it has.
///
/// A lap repeats when each flag either comes back to its value, or moves further from every test
/// that the lap made of it. So a counter that drifts does not hide a cycle. Laps are found by
/// Brent's algorithm.
class CycleDetector {
 public:
  /// Call it at each node event. Returns true once the play is sure never to leave its lap.
  bool repeats(const Player& player);

 private:
  struct FlagHistory {
    std::int32_t at_start = 0;
    bool rise_matters = false;  ///< A higher value could change a test that the lap has made.
    bool fall_matters = false;
  };

  void begin_lap(const play::Player& player);
  void record_tests(const play::Player& player);
  bool closes_lap(const play::Player& player) const;

  wire::NodeId start_;
  wire::NodeId previous_;
  std::vector<FlagHistory> flags_;
  std::ptrdiff_t used_onces_ = 0;
  std::size_t length_ = 0;
  std::size_t most_length_ = 0;  ///< When the lap grows this long, a new one is begun.
};

/// The most nodes that a play may enter with no end in sight, before it is taken to be endless.
inline constexpr std::size_t kMostAimlessVisits = 1'000'000;

/// What the host will do while `is_endless` plays ahead.
struct HostHabits {
  bool finishes_tasks_at_once = false;
  /// It takes the first option that is offered and answers no await. Otherwise there is no knowing
  /// what it will decide.
  bool takes_first_options = false;
};

/// Plays on from where `from` is, on a copy, to learn whether the play goes round for ever.
bool is_endless(const Player& from, const HostHabits& habits);

}  // namespace cine::sim
