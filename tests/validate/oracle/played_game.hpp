#pragma once

#include "compiler/bake/pack.hpp"
#include "tests/validate/oracle/random_story.hpp"

namespace cine::test {

/// Every play of a whole game, by brute force: any conversations that its rules allow, in any
/// order. Any member may throw `TooManyStates`.
class PlayedGame {
 public:
  static constexpr std::size_t kNewGame = 0;

  /// The story must outlive it.
  PlayedGame(const RandomStory& story, std::size_t most_states);

  /// Its finished states are those between conversations.
  const StateGraph& graph() const { return graph_; }

  /// The states between conversations in which the game's own variables can make a condition hold.
  StateSet states_meeting(const std::string& condition);

  /// The state that the game is in with these saved values, after plays from these starts.
  std::optional<std::size_t> find(const sim::StoryValues& saved,
                                  const std::set<std::size_t>& used_starts) const;

  struct Times {
    std::optional<Time> shortest;
    std::optional<Time> longest;
    bool has_every_start = true;  ///< If not, the true times may lie further apart.
  };

  /// Over any values at the start, and not just those that the game can come to.
  Times times(const std::string& asset, const std::string& entry);

  /// Whether the first play of a new game can finish, with the chance of a plain `cine play`.
  bool can_finish_with_seed_zero(const std::string& asset) const;

 private:
  /// A state of one conversation, and what the rest of the game holds meanwhile.
  struct Origin {
    const BruteForce* plays = nullptr;
    std::size_t state = 0;
    const sim::StoryValues* rest = nullptr;

    auto operator<=>(const Origin&) const = default;
  };

  const cine_asset* asset_named(const std::string& id) const;
  BruteForce& plays_of(const std::string& asset);
  std::vector<sim::StoryValues> with_game_values(const sim::StoryValues& values,
                                                 const BruteForce& user) const;
  bool holds(const std::string& condition, const sim::StoryValues& values);
  std::size_t add_state(PlayedState state, const Origin& origin);
  std::size_t state_between(sim::StoryValues values);
  std::size_t state_of(const Origin& origin);
  std::vector<Transition> ways_to_start(const sim::StoryValues& values);

  const RandomStory& story_;
  std::size_t most_states_;
  BakedPack pack_;
  std::map<std::string, BruteForce> plays_;
  StateGraph graph_;
  std::vector<Origin> origins_;
  std::set<sim::StoryValues> rests_;
  std::map<Origin, std::size_t> states_within_;
  std::map<sim::StoryValues, std::size_t> states_between_;
};

}  // namespace cine::test
