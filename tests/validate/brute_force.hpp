#pragma once

#include <map>
#include <set>

#include "validate/sim/session.hpp"

namespace cine::test {

/// Every play of a small dialogue, made on the real runtime. It knows nothing of the validator.
class BruteForce {
 public:
  /// Flag values above `ceiling` count as one; none of them may ever fall again.
  BruteForce(const cine_asset* asset, std::int32_t ceiling) : asset_(asset), ceiling_(ceiling) {}

  /// Adds the plays that start with these settings of `--flag`.
  void explore(const std::vector<std::string>& flags);

  std::set<std::string> reached_nodes() const;
  const std::set<std::string>& stuck_nodes() const { return stuck_nodes_; }

  /// Whether a play can come to where it can neither finish nor get stuck.
  bool has_trap() const;

  /// Whether a play can come back to a state through these nodes alone.
  bool has_cycle_among(const std::set<std::string>& nodes) const;

  Time shortest() const;

  /// The story must have no cycle.
  Time longest() const;

 private:
  /// The first three states belong to no node.
  enum : std::uint8_t { kFinished, kStuck, kBeginning };

  struct Step {
    std::size_t to = 0;
    Time takes = 0;
  };

  struct PlayedState {
    std::string node;
    std::vector<unsigned char> snapshot;
    Time entered = 0;
    std::vector<Step> steps;
  };

  std::size_t state_at(const Player& player, const cine_event& event);
  void play_on(Player& player, std::size_t from);
  void try_options(Player& player, std::size_t from);
  void try_answers(Player& player, std::size_t from, const cine_event& event);

  /// For each state, the least or the greatest time from it to the finish.
  std::vector<std::optional<Time>> times_to_finish(bool greatest) const;

  const cine_asset* asset_;
  std::int32_t ceiling_;
  std::vector<PlayedState> states_{3};
  std::map<std::pair<std::string, std::vector<std::int32_t>>, std::size_t> state_ids_;
  std::set<std::string> stuck_nodes_;
};

}  // namespace cine::test
