#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "compiler/geometry/scenery.hpp"
#include "runtime/math/pose.hpp"
#include "validate/sim/function_answers.hpp"
#include "validate/sim/variables.hpp"

namespace cine::sim {

enum class Walks : std::uint8_t { Paced, Instant, Never };

inline constexpr std::array<std::string_view, 3> kWalkWords{"paced", "instant", "never"};

/// What the stand-in for a game is told to do, in the spelling of `cine play`'s flags.
struct PlayInputs {
  std::vector<std::uint32_t> choices;
  std::vector<std::string> flags;  ///< Flags, answers and functions are written `NAME=VALUE`.
  std::vector<std::string> answers;
  Walks walks = Walks::Paced;
  std::vector<std::string> functions;
  std::optional<std::uint64_t> seed;  ///< Without it, the generator is at 0 or as it was saved.
  bool stops_at_silent_laps = false;  ///< A play fails at a lap that `SilentLaps` finds.
  std::shared_ptr<const geometry::Scenery> set;  ///< Null for flat ground with nothing on it.
};

/// The state that outlasts each play of a simulation, and the inputs that are not yet used.
class WorldState {
 public:
  explicit WorldState(const PlayInputs& inputs);

  /// Declares the variables of an asset that is about to be played, and applies the inputs. Throws
  /// a `Failure` if a variable or an input does not fit it.
  void prepare_for(const cine_asset* asset);

  /// Sets the seed and the flags of the inputs, and reads their answers, unless that has been done.
  /// A name that is not a declared variable by then is a flag. Throws a `Failure` for a value that
  /// does not fit.
  void apply_inputs();

  /// Sets a variable or a flag from `NAME=VALUE`, and returns its name and the value. Throws as
  /// `apply_inputs` does.
  std::pair<std::string, StoryValue> apply_setting(std::string_view setting);

  Walks walks;
  bool stops_at_silent_laps;
  Variables variables;
  FunctionAnswers functions;
  bool has_script = false;  ///< A script may give other results than `functions` does.
  std::deque<std::uint32_t> choices;
  std::map<std::string, std::deque<StoryValue>, std::less<>> answers;
  /// Where a test has put each member, or a play has left them, by id.
  std::map<std::string, Transform, std::less<>> places;
  std::set<std::string, std::less<>> absent;
  const cine_asset* rig = nullptr;
  std::shared_ptr<const geometry::Scenery> set;

 private:
  std::optional<PlayInputs> unapplied_;
};

}  // namespace cine::sim
