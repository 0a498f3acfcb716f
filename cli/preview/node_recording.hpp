#pragma once

#include <set>

#include "cli/preview/cue_log.hpp"

namespace cine::cli::preview {

/// The time of the sample after one at `time`: every frame while things move, and ever more rarely
/// the longer it is since `last_event`.
Time next_sample(Time time, Time last_event);

/// What a game shows during one node. Its times count from when it was made.
class NodeRecording {
 public:
  /// Construct it as the node is entered.
  NodeRecording(const HeadlessGame& game, const ir::Asset& asset, const ir::Node& node);

  void follow(const sim::Session& session, const cine_event& event);
  void sample(const sim::Session& session);

  /// The game's time at which to sample next.
  Time due() const;

  /// Writes its members into an open object.
  void write(const LineIndex& lines, JsonWriter& json) const;

 private:
  struct ShownLine {
    Time from = 0;
    Time until = kNever;
    std::uint32_t speaker = CINE_NONE;  ///< Among the members of the asset that is recorded.
    std::string name;                   ///< Empty unless it differs from that member's.
    std::string text;
    bool is_typed = false;
  };

  Time now() const { return game_.time() - began_; }
  bool sample_camera(const sim::CombinedFrame& frame);
  ShownLine describe_line(const sim::Session& session, const cine_line& line) const;
  void sample_line(const sim::Session& session, const sim::CombinedFrame& frame);
  void add_key_times(const ir::Asset& asset);

  const HeadlessGame& game_;
  const ir::Asset& asset_;
  Time began_;
  Time sampled_ = 0;
  Time last_event_ = 0;
  Time shakes_until_ = 0;
  Time still_since_ = 0;
  std::uint32_t shown_ = CINE_NONE;
  std::set<Time> breakpoints_;  ///< Keys and the ends of ramps, for which the game does not stop.

  CueLog cues_;
  SampledCurve camera_;
  SampledCurve screen_;
  SampledCurve clock_;
  SampledCurve typed_;
  std::vector<SampledCurve> cast_;
  std::vector<ShownLine> lines_;
  std::vector<std::pair<Time, std::string_view>> views_;
};

}  // namespace cine::cli::preview
