#include "validate/schedule/timeline.hpp"

#include <map>

#include "runtime/math/typing.hpp"

namespace cine::schedule {
namespace {

/// The longest that an action holds the clock that fired it. Waits are not counted here.
Time own_hold(const ir::Action& action, TaskTiming timing) {
  if (const auto* pause = std::get_if<wire::Pause>(&action)) return pause->secs;
  if (timing == TaskTiming::DoneAtOnce) return 0;
  if (const auto* await = std::get_if<wire::Await>(&action)) return await->limit;
  if (const auto* staging = std::get_if<wire::Staging>(&action)) return staging->limit;
  if (const auto* command = std::get_if<wire::Command>(&action))
    return std::max<Time>(command->limit, 0);
  return 0;
}

/// The time spent in the assets that a node plays. All of the node stands still meanwhile.
Time time_in_callees(const ir::Asset& asset, const ir::Node& node, TaskTiming timing) {
  Time total = 0;
  for (const ir::Call* call : calls_of(asset, node)) {
    const Time longest =
        call->bounds.longest != kNoTime ? call->bounds.longest : call->longest_once;
    total = later(total, timing == TaskTiming::DoneAtOnce ? call->bounds.shortest : longest);
  }
  return total;
}

}  // namespace

Time own_duration(const ir::Asset& asset, const ir::Node& node, TaskTiming timing) {
  const Time timeline = node.timeline.count > 0 ? of_timeline(asset, node, timing).end : node.end;
  if (!node.delivery) return timeline;
  Time typing = typing_time(asset.texts[node.text].length, node.delivery->speed);
  for (const ir::Cue& cue : asset.cues[node.embedded])
    typing = later(typing, own_hold(cue.action, timing));
  return std::max({timeline, typing, asset.voiced_delivery(node).least});
}

std::vector<const ir::Call*> calls_of(const ir::Asset& asset, const ir::Node& node) {
  std::vector<const ir::Call*> calls;
  if (asset.calls.empty()) return calls;
  for (const auto cues : {node.embedded, node.timeline}) {
    for (const ir::Cue& cue : asset.cues[cues]) {
      const ir::Call* call = asset.call_of(cue);
      if (call != nullptr && cue.at <= node.end) calls.push_back(call);
    }
  }
  return calls;
}

std::optional<StartedTask> task_begun_by(const ir::Action& action) {
  if (const auto* say = std::get_if<wire::Say>(&action)) return StartedTask{{}, say->lasts};
  if (const auto* walk = std::get_if<wire::Walk>(&action))
    return StartedTask{{walk->who, {}}, walk->limit};
  if (const auto* custom = std::get_if<wire::Custom>(&action))
    return StartedTask{{{}, custom->kind}, std::max<Time>(custom->limit, 0)};
  return {};
}

Schedule of_timeline(const ir::Asset& asset, const ir::Node& node, TaskTiming timing) {
  Schedule result;
  result.firings.reserve(node.timeline.count);
  std::map<Awaited, Time> until;
  Time held = 0;
  for (const wire::CueId id : node.timeline) {
    const ir::Cue& cue = asset.cues[id];
    if (cue.at > node.end) break;
    const Time now = later(cue.at, held);
    Time holds = own_hold(cue.action, timing);
    if (const std::optional<StartedTask> task = task_begun_by(cue.action)) {
      const bool is_done = timing == TaskTiming::DoneAtOnce && !task->awaited.is_line();
      until[task->awaited] = later(now, is_done ? 0 : task->limit);
    } else if (const auto* wait = std::get_if<wire::Wait>(&cue.action)) {
      holds = std::max<Time>(until[{wait->who, wait->on}] - now, 0);
    }
    result.firings.push_back({id, now, holds});
    held = later(held, holds);
  }
  result.end = later(node.end, held);
  return result;
}

Time duration(const ir::Asset& asset, const ir::Node& node, TaskTiming timing) {
  return later(own_duration(asset, node, timing), time_in_callees(asset, node, timing));
}

Time coarse_bound(const ir::Asset& asset, const ir::Node& node) {
  std::map<Awaited, Time> most;
  const auto most_for = [&](const Awaited& awaited) -> Time& {
    return most[awaited.walker ? Awaited{{0}, {}} : awaited];  // All walks count as one.
  };
  for (const ir::Cue& cue : asset.cues[node.timeline]) {
    if (const std::optional<StartedTask> task = task_begun_by(cue.action))
      most_for(task->awaited) = std::max(most_for(task->awaited), task->limit);
  }
  Time total = node.end;
  for (const ir::Cue& cue : asset.cues[node.timeline]) {
    if (const auto* wait = std::get_if<wire::Wait>(&cue.action))
      total = later(total, most_for({wait->who, wait->on}));
  }
  return total;
}

}  // namespace cine::schedule
