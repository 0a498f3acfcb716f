#pragma once

#include <array>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/math/pose.hpp"

namespace cine::sim {

enum class Walks : std::uint8_t { Paced, Instant, Never };

inline constexpr std::array<std::string_view, 3> kWalkWords{"paced", "instant", "never"};

/// What the stand-in for a game is told to do, in the spelling of `cine play`'s flags.
struct PlayInputs {
  std::vector<std::uint32_t> choices;
  std::vector<std::string> flags;  ///< Flags and answers are written `NAME=VALUE`.
  std::vector<std::string> answers;
  Walks walks = Walks::Paced;
};

using Flags = std::map<std::string, std::int32_t, std::less<>>;

/// Reads `NAME`, `NAME=true`, `NAME=false` or `NAME=` and a whole number. Throws a `Failure`
/// otherwise.
std::pair<std::string, std::int32_t> parse_flag(std::string_view setting);

/// The state that outlasts each play of a simulation, and the inputs that are not yet used.
struct WorldState {
  /// Throws a `Failure` for a flag's setting that makes no sense.
  explicit WorldState(const PlayInputs& inputs);

  std::int32_t flag(std::string_view name) const;

  Walks walks;
  Flags flags;
  std::deque<std::uint32_t> choices;
  std::map<std::string, std::deque<std::int32_t>, std::less<>> answers;
  /// Where a test has put each member, or a play has left them, by id.
  std::map<std::string, Transform, std::less<>> places;
  std::set<std::string, std::less<>> absent;
};

}  // namespace cine::sim
