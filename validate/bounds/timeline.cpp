#include "validate/bounds/timeline.hpp"

#include "runtime/math/typing.hpp"

namespace cine::bounds {
namespace {

/// The longest that an action holds the clock that fired it, a wait aside.
Time own_hold(const ir::Action& action, Tasks tasks) {
  if (const auto* pause = std::get_if<wire::Pause>(&action)) return pause->secs;
  if (tasks == Tasks::DoneAtOnce) return 0;
  if (const auto* await = std::get_if<wire::Await>(&action)) return await->limit;
  if (const auto* staging = std::get_if<wire::Staging>(&action)) return staging->limit;
  return 0;
}

/// A time for each thing that a wait can be on.
struct Slots {
  Time line = 0;
  std::unordered_map<std::uint32_t, Time> walks;
  std::unordered_map<std::uint32_t, Time> customs;

  Time& awaited_by(const wire::Wait& wait) {
    if (wait.who) return walks[wait.who.index];
    return wait.on ? customs[wait.on.index] : line;
  }
};

}  // namespace

Schedule schedule(const ir::Asset& asset, const ir::Node& node, Tasks tasks) {
  const auto task_time = [&](Time limit) {
    return tasks == Tasks::DoneAtOnce ? 0 : std::max<Time>(limit, 0);
  };
  Schedule result;
  result.firings.reserve(node.timeline.count);
  Slots until;
  Time held = 0;
  for (const wire::CueId id : node.timeline) {
    const ir::Cue& cue = asset.cues[id];
    if (cue.at > node.end) break;
    const Time now = later(cue.at, held);
    Time holds = own_hold(cue.action, tasks);
    if (const auto* say = std::get_if<wire::Say>(&cue.action)) {
      until.line = later(now, say->lasts);
    } else if (const auto* walk = std::get_if<wire::Walk>(&cue.action)) {
      until.walks[walk->who.index] = later(now, task_time(walk->limit));
    } else if (const auto* custom = std::get_if<wire::Custom>(&cue.action)) {
      until.customs[custom->kind.index] = later(now, task_time(custom->limit));
    } else if (const auto* wait = std::get_if<wire::Wait>(&cue.action)) {
      holds = std::max<Time>(until.awaited_by(*wait) - now, 0);
    }
    result.firings.push_back({id, now, holds});
    held = later(held, holds);
  }
  result.end = later(node.end, held);
  return result;
}

Time duration(const ir::Asset& asset, const ir::Node& node, Tasks tasks) {
  const Time timeline = node.timeline.count > 0 ? schedule(asset, node, tasks).end : node.end;
  if (!node.delivery) return timeline;
  Time typing = typing_time(asset.texts[node.text].length, node.delivery->speed);
  for (const ir::Cue& cue : asset.cues[node.embedded])
    typing = later(typing, own_hold(cue.action, tasks));
  return std::max({timeline, typing, node.delivery->least});
}

Time coarse_bound(const ir::Asset& asset, const ir::Node& node) {
  Slots most;
  Time longest_walk = 0;
  for (const ir::Cue& cue : asset.cues[node.timeline]) {
    if (const auto* say = std::get_if<wire::Say>(&cue.action)) {
      most.line = std::max(most.line, say->lasts);
    } else if (const auto* walk = std::get_if<wire::Walk>(&cue.action)) {
      longest_walk = std::max(longest_walk, walk->limit);
    } else if (const auto* custom = std::get_if<wire::Custom>(&cue.action)) {
      Time& longest = most.customs[custom->kind.index];
      longest = std::max(longest, custom->limit);
    }
  }
  Time total = node.end;
  for (const ir::Cue& cue : asset.cues[node.timeline]) {
    const auto* wait = std::get_if<wire::Wait>(&cue.action);
    if (wait != nullptr) total = later(total, wait->who ? longest_walk : most.awaited_by(*wait));
  }
  return total;
}

}  // namespace cine::bounds
