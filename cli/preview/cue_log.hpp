#pragma once

#include <map>

#include "cli/lua/headless_game.hpp"
#include "cli/preview/json_values.hpp"

namespace cine::cli::preview {

/// The cues that fire in one node: when, from where in the source, and how long each is waited for.
class CueLog {
 public:
  CueLog(const ir::Asset& asset, const ir::Node& node) : asset_(asset), node_(node) {}

  void follow(const HeadlessGame& game, const sim::Session& session, const cine_event& event,
              Time time);

  /// Ends the holds of the clocks that are running again.
  void release_holds(const sim::Session& session, Time time);

  /// Writes the cues as a list. A task or a hold that has not ended lasts until `end`.
  void write(const LineIndex& lines, Time end, JsonWriter& json) const;

 private:
  struct Fired {
    Time time = 0;
    Time until = kNoTime;  ///< When its task or its hold ends.
    bool holds = false;
    std::string_view name;
    std::string fields;  ///< This and `candidates` are JSON.
    std::string candidates;
    const Place* place = nullptr;
  };

  /// The progress of one of the node's two cue clocks: its timeline or its typing.
  struct ClockState {
    std::uint32_t fired = 0;
    std::optional<std::size_t> holder;
  };

  const ir::Asset& asset_;
  const ir::Node& node_;
  std::vector<Fired> fired_;
  std::array<ClockState, 2> clocks_;
  std::map<cine_token, std::size_t> tasks_;
  std::optional<std::size_t> call_;  ///< The cue that last played another asset.
};

}  // namespace cine::cli::preview
