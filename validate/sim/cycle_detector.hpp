#pragma once

#include <string>
#include <vector>

#include "cine/cine.hpp"
#include "runtime/player/player.hpp"
#include "validate/sim/function_answers.hpp"

namespace cine::sim {

/// Proves that a play repeats a lap of nodes for ever, if its host goes on answering as it has.
///
/// Where tests of flags decide everything, a lap repeats when each flag either comes back to its
/// value, or moves further from every test that the lap made of it. So a counter that drifts does
/// not hide a cycle. In any other asset, the whole `story_state` must come back. Laps are found by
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

  bool repeats_exactly(const Player& player);
  void begin_lap(const play::Player& player);
  void record_tests(const play::Player& player);
  bool closes_lap(const play::Player& player) const;

  wire::NodeId start_;
  wire::NodeId previous_;
  std::string state_at_start_;
  std::vector<FlagHistory> flags_;
  std::ptrdiff_t used_onces_ = 0;
  std::size_t length_ = 0;
  std::size_t most_length_ = 0;  ///< When the lap grows this long, a new one is begun.
};

/// The most nodes that a play may enter with no end in sight, before it is given up.
inline constexpr std::size_t kMostAimlessVisits = 1'000'000;

enum class Outlook : std::uint8_t {
  MayEnd,
  Endless,
  TooLong,  ///< It is not proved endless, but does not end within `kMostAimlessVisits`.
};

/// What the host will do while `look_ahead` plays.
struct HostHabits {
  bool finishes_tasks_at_once = false;
  /// It takes the first option that is offered and answers no await. Otherwise there is no knowing
  /// what it will decide.
  bool takes_first_options = false;
  /// Null if there is no knowing what the game's functions will give.
  const FunctionAnswers* functions = nullptr;
};

/// Plays on from where `from` is, on a copy, to learn whether the play goes round for ever.
Outlook look_ahead(const Player& from, const HostHabits& habits);

}  // namespace cine::sim
