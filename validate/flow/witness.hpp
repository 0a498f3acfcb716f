#pragma once

#include "validate/flow/model/state.hpp"

namespace cine::flow {

/// What `cine play` needs in order to make one play.
struct Route {
  const ir::Asset* asset = nullptr;
  std::string entry;  ///< Empty for the default one.
  std::vector<std::uint32_t> choices;
  std::vector<std::string> flags;  ///< These three are written `NAME=VALUE`.
  std::vector<std::string> answers;
  std::vector<std::string> functions;
  std::optional<std::uint64_t> seed;
  bool finishes_tasks_at_once = false;

  /// The nodes that it enters, those of callees included.
  std::vector<std::string_view> nodes;
  bool has_silent_lap = false;  ///< It comes back to a node with no line or choice on the way.

  /// The arguments of `cine`, from `play` on.
  std::vector<std::string> arguments() const;
};

/// Plays that lead from a new game to a fault, when they share one state.
struct Witness {
  /// Why `cine play` cannot make the plays, although a game can.
  enum class Obstacle : std::uint8_t { None, LateAnswer, RareChance };

  std::vector<Route> plays;
  Obstacle obstacle = Obstacle::None;

  /// The plays depend on texts, fractions or the results of functions.
  bool rests_on_estimates = false;

  /// A function that gives two results for the same arguments within one play, with no await
  /// between. Only the game's makers know whether it can.
  std::string_view changing_function;
};

Witness witness_of(const Program& program, const Trace& trace);

/// The plays as one command line for a POSIX shell.
std::string shell_command(std::span<const Route> plays);

}  // namespace cine::flow
