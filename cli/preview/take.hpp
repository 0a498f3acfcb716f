#pragma once

#include <set>

#include "cli/preview/cue_log.hpp"

namespace cine::cli::preview {

/// The time of the sample after one at `time`: every frame while things move, and ever more rarely
/// the longer it is since `stirred`, when something last began.
Time next_sample(Time time, Time stirred);

/// What a game shows during one node. Its times count from when it was made.
class Take {
 public:
  /// Make it as the node is entered.
  Take(const HeadlessGame& game, const ir::Asset& asset, const ir::Node& node);

  void follow(const sim::Session& session, const cine_event& event);
  void sample(const sim::Session& session);

  /// The game's time at which to sample next.
  Time due() const;

  /// The members of an open object.
  void write(const LineIndex& lines, JsonWriter& json) const;

 private:
  struct Line {
    Time from = 0;
    Time until = kNever;
    std::uint32_t speaker = CINE_NONE;
    const char* text = nullptr;
    std::uint32_t length = 0;
  };

  Time now() const { return game_.time() - began_; }
  bool sample_camera(const sim::CombinedFrame& picture);
  void sample_line(const sim::CombinedFrame& picture);

  const HeadlessGame& game_;
  Time began_;
  Time sampled_ = 0;
  Time stirred_ = 0;
  Time shakes_until_ = 0;
  Time still_since_ = 0;
  std::uint32_t shown_ = CINE_NONE;
  std::set<Time> corners_;  ///< Keys and the ends of ramps, for which the game does not stop.

  CueLog cues_;
  Curve camera_;
  Curve screen_;
  Curve clock_;
  Curve typed_;
  std::vector<Curve> cast_;
  std::vector<Line> lines_;
  std::vector<std::pair<Time, std::string_view>> views_;
};

}  // namespace cine::cli::preview
