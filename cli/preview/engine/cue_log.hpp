#pragma once

#include "cli/preview/engine/playthrough.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::cli::preview {

/// The cues that fire in one step: when, which they are, and how long each is waited for.
class CueLog {
 public:
  /// `level` is the player of the step's asset. It is read only until the step is over.
  CueLog(const play::Player& level, Time began);

  void follow(const Playthrough& playthrough, const cine_event& event);

  /// Ends the holds of the clocks that are running again.
  void release_holds(Time now);

  /// Writes the cues as a list. A task or a hold that has not ended lasts until `end`.
  void write(Time end, JsonWriter& json) const;

 private:
  struct Fired {
    Time time = 0;
    Time until = kNoTime;  ///< When its task, its hold or its line ends.
    bool holds = false;
    std::string_view name;
    std::string fields;  ///< This and `candidates` are JSON.
    std::string candidates;
    std::uint32_t timeline_row = CINE_NONE;
    std::uint32_t event_index = CINE_NONE;  ///< Among the written events of a line.
  };

  /// The progress of one of the node's two cue clocks: its timeline or its typing.
  struct ClockState {
    std::uint32_t fired = 0;
    std::optional<std::size_t> holder;
  };

  std::array<play::CueClock, 2> running_clocks() const;
  void find_origin(const cine_event& event, Fired& cue);

  const play::Player* level_;
  Time began_;
  std::vector<Fired> fired_;
  std::array<ClockState, 2> clocks_;
  std::map<cine_token, std::size_t> tasks_;
  std::optional<std::size_t> last_say_;
};

}  // namespace cine::cli::preview
