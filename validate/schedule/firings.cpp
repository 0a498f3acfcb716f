#include "validate/schedule/firings.hpp"

#include "runtime/math/typing.hpp"

namespace cine::schedule {

std::vector<Firing> all_firings(const ir::Asset& asset, const ir::Node& node) {
  std::vector<Firing> firings;
  Time paused = 0;
  Time paused_before = 0;  // Pauses on one character do not delay each other.
  std::uint32_t character = 0;
  for (const wire::CueId id : node.embedded) {
    const ir::Cue& cue = asset.cues[id];
    if (cue.at_char != character) paused_before = paused;
    character = cue.at_char;
    firings.push_back({id, later(paused_before, typing_time(character, node.delivery->speed))});
    if (const auto* pause = std::get_if<wire::Pause>(&cue.action))
      paused = later(paused, pause->secs);
  }
  std::ranges::copy(of_timeline(asset, node, TaskTiming::DoneAtOnce).firings,
                    std::back_inserter(firings));
  std::ranges::stable_sort(firings, {}, &Firing::at);
  return firings;
}

}  // namespace cine::schedule
