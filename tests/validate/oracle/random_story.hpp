#pragma once

#include "tests/validate/oracle/brute_force.hpp"

namespace cine::test {

/// A small project, and what brute force needs to know of it.
struct RandomStory {
  enum class Family : std::uint8_t {
    Flags,      ///< There is no project file.
    Variables,  ///< One conversation, and any that it plays, with variables of every type.
    Counters,   ///< A counter of 32 bits rises and falls in loops.
    Game,       ///< Several conversations, with rules for starting them and with goals.
  };

  using Texts = std::map<std::string, std::string>;

  struct Start {
    std::string asset;
    std::string entry;
    std::string condition;
    bool is_once = false;
  };

  RandomStory(Family family, unsigned seed);

  std::string listing() const;

  Texts files;

  /// The files that brute force plays. `conditions.ron` has each condition and goal as an entry of
  /// that name, which sets `holds`. A counter of 32 bits has 6 to 10 there: its ends have the same
  /// remainders by every small step, so it leads to the same faults, though not to the same times.
  Texts files_to_play;
  bool has_narrowed_counter = false;

  std::vector<Start> starts;
  std::vector<std::string> goals;  ///< The one with index 0 is named `goal0`.
  Domains domains;
  std::set<std::string> owned_by_game;

  /// Those whose domain lacks some start value that would make a difference.
  std::set<std::string> sampled;

  bool needs_estimates = false;  ///< It has a race, or a calculation that diagrams do not follow.
};

}  // namespace cine::test
