#pragma once

#include <functional>
#include <unordered_set>

#include "runtime/story/random.hpp"
#include "validate/flow/model/state.hpp"
#include "validate/flow/search/work.hpp"

namespace cine::flow {

/// Plays at random, with a fixed seed and with real values. It favours the steps that it has never
/// taken. Whatever it comes to is a fact, so it finds faults where diagrams grow too large, and it
/// spares them the questions about most content.
class RandomPlayer {
 public:
  /// It is asked after each move whether to stop.
  using Stop = std::function<bool(const Play&, const State&)>;

  RandomPlayer(const Program& program, Work& work)
      : program_(program), work_(work), taken_(program.conversations.size()) {}

  /// Plays one new game after another, each longer than the last, and returns the trace when `stop`
  /// says so. If it never does, it throws `OutOfSteps`: when the work runs out, or when a small
  /// story seems to have no more states. `focus` is a conversation to play more often.
  Trace search(const Stop& stop, std::uint32_t focus = kNone);

  /// Adds to a play until it cannot go on, has this many moves, or is stopped. Returns whether it
  /// was stopped.
  bool play_on(Play& play, State& state, std::size_t most_moves, const Stop& stop);

  /// `search` gives up on a play when it has this many moves.
  static std::size_t longest_play(const Conversation& conversation) {
    return 4 * conversation.steps.size() + 400;
  }

  /// Counts the steps of a play that was made in another way as taken.
  void add_taken(const Play& play);

  bool has_taken(std::uint32_t conversation, std::uint32_t step) const {
    return !taken_[conversation].empty() && taken_[conversation][step];
  }

  /// How many different steps it has taken.
  std::size_t coverage() const { return coverage_; }

 private:
  std::optional<Move> next_move(const Play& play, LocationId at, const State& state, bool lingers);
  void give_up_if_stale(const Play& play, const State& state);
  std::uint32_t below(std::size_t count) {
    return random_.below(static_cast<std::uint32_t>(count));
  }

  const Program& program_;
  Work& work_;
  story::Random random_;
  std::vector<std::vector<bool>> taken_;
  std::size_t coverage_ = 0;
  std::vector<std::uint32_t> candidates_;
  /// The states that `search` has come to, while they are few.
  std::unordered_set<std::uint64_t> states_;
  std::int64_t last_new_state_ = 0;  ///< The work that had been used at the last of them.
};

}  // namespace cine::flow
