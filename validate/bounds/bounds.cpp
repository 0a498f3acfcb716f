#include "validate/bounds/bounds.hpp"

#include "validate/schedule/timeline.hpp"

namespace cine::bounds {
namespace {

using schedule::TaskTiming;

/// The longest path through the components of the links, each charged the sum of its nodes.
Time longest_once(const ir::Asset& asset, const flow::Links& links) {
  const Components& components = links.components;
  std::vector<Time> onward(components.count());
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    Time own = 0;
    Time rest = 0;
    for (const std::uint32_t node : components.members(component)) {
      own = later(
          own, schedule::duration(asset, asset.nodes.rows()[node], TaskTiming::RunToTheirLimits));
      for (const Edge& edge : links.graph.edges(node))
        rest = std::max(rest, onward[components.of(edge.to)]);
    }
    onward[component] = later(own, rest);
  }
  Time longest = 0;
  for (const std::uint32_t entry : links.entries)
    longest = std::max(longest, onward[components.of(entry)]);
  return longest;
}

/// A single timeline is explained by the waits that hold it.
void explain_by_waits(const ir::Asset& asset, ir::Bounds& bounds) {
  constexpr wire::NodeId kOnly{0};
  bounds.route.clear();
  for (const schedule::Firing& firing :
       schedule::of_timeline(asset, asset.nodes[kOnly], TaskTiming::RunToTheirLimits).firings) {
    if (firing.holds > 0)
      bounds.route.push_back({.node = kOnly, .wait = firing.cue, .takes = firing.holds});
  }
  if (asset.kind == wire::AssetKind::Cues)
    bounds.coarse = schedule::coarse_bound(asset, asset.nodes[kOnly]);
}

/// Fills in the bounds over all entries from those of each. An entry from which no play ends has no
/// shortest time, and is given 0.
void combine_entries(ir::Bounds& bounds) {
  std::optional<Time> shortest;
  bounds.longest = 0;
  for (wire::EntryBounds& entry : bounds.entries) {
    if (entry.shortest != kNoTime)
      shortest = std::min(entry.shortest, shortest.value_or(entry.shortest));
    entry.shortest = std::max<Time>(entry.shortest, 0);
    const bool is_bounded = bounds.longest != kNoTime && entry.longest != kNoTime;
    bounds.longest = is_bounded ? std::max(bounds.longest, entry.longest) : kNoTime;
    bounds.exact = bounds.exact && entry.exact;
  }
  bounds.shortest = shortest.value_or(0);
}

}  // namespace

ir::Bounds measure(const ir::Asset& asset, const flow::Links& links, const flow::Prover& prover) {
  flow::PlayTimes times = prover.times();
  ir::Bounds bounds{.route = std::move(times.route),
                    .loop = std::move(times.loop),
                    .entries = std::move(times.entries)};
  combine_entries(bounds);
  bounds.longest_once = longest_once(asset, links);
  if (bounds.longest != kNoTime)
    bounds.longest_once = std::min(bounds.longest_once, bounds.longest);
  if (asset.kind != wire::AssetKind::Dialogue) explain_by_waits(asset, bounds);
  return bounds;
}

}  // namespace cine::bounds
