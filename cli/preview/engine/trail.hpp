#pragma once

#include "cli/preview/engine/playthrough.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::cli::preview {

/// A route that has been played to its ending, and cut into steps. A step is a visit to a node, or
/// the rest of one after another asset has played in it.
///
/// No frame is stored. To show one, the route is played again as far as that.
class Trail {
 public:
  /// Writes the ending and the steps with their cues into an open object.
  Trail(Route route, JsonWriter& json);

  /// The play at a time into one of the steps. It is quickest when asked for later and later times.
  const Playthrough& at(std::size_t index, Time time);

 private:
  class Recorder;

  struct Step {
    Time began = 0;
    Time ended = 0;
    std::size_t events = 0;  ///< How many of the route's events have been taken in its last frame.
  };

  /// The cursor that has least to play to reach a time in a step; a new one if all are past it.
  Playthrough& nearest_before(const Step& step, Time time);

  Route route_;
  std::vector<Step> steps_;
  /// The page goes through each step twice, for its paths and then to show it. With a cursor for
  /// each, going on to the next step plays nothing again.
  std::array<std::optional<Playthrough>, 2> cursors_;
  std::size_t last_restarted_ = 0;
};

}  // namespace cine::cli::preview
