#pragma once

#include <set>
#include <unordered_map>

#include "runtime/player/player.hpp"
#include "tests/validate/oracle/state_graph.hpp"

namespace cine::test {

/// For each variable, flag and function, the values that the game tries giving it.
using Domains = std::map<std::string, std::vector<sim::StoryValue>, std::less<>>;

/// Brute force gives up with this.
struct TooManyStates : std::exception {};

/// Every play of one small dialogue, made on the real runtime. It knows nothing of the prover.
///
/// A state is the whole of a player as a node begins. From each, the node is played once for every
/// combination of what the player, the game and the dice can do in it.
class BruteForce {
 public:
  enum class Chance : std::uint8_t {
    Any,
    SeedZero,  ///< The dice and the functions are those of a plain `cine play`.
  };

  BruteForce(const cine_asset* asset, const Domains& domains, std::size_t most_states,
             Chance chance = Chance::Any);

  /// The flags and variables of the dialogue and of those that it plays, as a new game has them.
  const sim::StoryValues& start_values() const { return start_values_; }

  /// Adds all the plays from one beginning, and returns its state. The entry may be empty.
  std::size_t explore(const std::string& entry, const sim::StoryValues& values);

  const StateGraph& graph() const { return graph_; }

 private:
  /// One play of one node.
  struct Attempt {
    Transition transition;
    std::vector<std::size_t> decisions;     ///< Those that it lacks are 0.
    std::vector<std::size_t> alternatives;  ///< How many there were at each decision so far.
    std::map<std::string, sim::StoryValue> results;  ///< Of the calls in the current evaluation.
    std::map<cine_token, std::vector<std::string>> unanswered;  ///< What each open await sets.

    std::size_t decide(std::size_t count);

    /// Moves on to the next combination of decisions, and returns false after the last.
    bool advance();
  };

  sim::StoryValues values() const;
  std::string fingerprint() const;
  std::size_t state_after(const cine_event& event, std::size_t from);

  void expand(std::size_t from, std::vector<std::uint32_t> throws, std::set<Transition>& found);
  void play_node(std::size_t from, std::uint64_t seed, Attempt& attempt);
  bool choose_speed(Attempt& attempt);
  void respond(const cine_event& event, Attempt& attempt);
  void answer_function(const cine_event& event, Attempt& attempt);
  void begin_await(const cine_event& event, Attempt& attempt);
  void answer_await(cine_token token, const std::vector<std::string>& names, Attempt& attempt);

  Player player_;
  play::Player& inside_;
  const Domains& domains_;
  std::size_t most_states_;
  std::size_t plays_ = 0;
  Chance chance_;
  sim::StoryValues start_values_;
  StateGraph graph_;
  std::vector<std::vector<std::byte>> memories_;  ///< For each state that is yet to be expanded.
  std::unordered_map<std::string, std::size_t> states_;
};

}  // namespace cine::test
