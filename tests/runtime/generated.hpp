#pragma once

#include <random>

#include "tests/runtime/player_fixture.hpp"

// Random content, and a host that answers it at random.

namespace cine::test {

/// A random generator that gives the same numbers for a seed with any standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  unsigned below(std::size_t count) { return static_cast<unsigned>(engine_() % count); }
  bool one_in(unsigned count) { return below(count) == 0; }
  double between(double low, double high) {
    return low + (high - low) * below(1 << 30) / (1 << 30);
  }

  /// Replaces each `<a|b|c>` in `pattern` with one of its parts. They may not nest.
  std::string fill(std::string_view pattern);

 private:
  std::mt19937_64 engine_;
};

/// A YAML list of from none to `most` items.
std::string some(Random& random, unsigned most, const std::function<std::string()>& item);

/// Times come from a short list, so that things often fall on one instant.
std::string random_sheet_source(Random& random);
std::string random_scene_source(Random& random);

/// Each returns a baked pack.
std::string random_sheet(Random& random);
std::string random_scene(Random& random);
std::string random_dialogue(Random& random);

/// A cue sheet, a scene or a dialogue, depending on the seed.
std::string random_piece(unsigned seed);

enum class TaskPolicy : std::uint8_t { AtOnce, Never, Mixed };

/// A host that answers events by itself. Unless `decide` is given, its answers depend only on the
/// seed and the event, so two plays that raise the same events get the same answers.
struct AutoHost {
  unsigned seed = 0;
  TaskPolicy tasks = TaskPolicy::Mixed;
  bool presses_early = false;
  std::function<unsigned(unsigned count)> decide;

  /// Starts answering the fixture's events, and sets its world's flags, ground and cast movement.
  void attach(PlayerFixture& fixture) const;
};

/// Plays on until the end, in frames whose lengths `frame` gives.
void play_out(PlayerFixture& fixture, const std::function<cine_time()>& frame);
void play_out(PlayerFixture& fixture);

/// Plays to the end event, and gives the picture as it is handled.
std::string final_output(PlayerFixture& fixture, bool skips);

/// Whether a skip leaves out events of this kind.
bool is_cosmetic(const cine_event& event);

/// Whether a skip raised what it should have left out.
bool is_skipped_cosmetic(const cine_event& event);

/// Every event in full, from the one at index `first`.
Log full_log(const PlayerFixture& fixture, std::size_t first = 0);

}  // namespace cine::test
