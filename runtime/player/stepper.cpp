#include "runtime/player/stepper.hpp"

#include "runtime/player/calls.hpp"
#include "runtime/player/cue_clocks.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/execute.hpp"
#include "runtime/player/languages.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/tasks.hpp"

namespace cine::play {
namespace {

enum class Progress : std::uint8_t { Event, Silent, None };

Progress event_if(bool filled) {
  return filled ? Progress::Event : Progress::Silent;
}

Progress enter(Player& player, PlayPhase phase, cine_event_kind kind, cine_event& event) {
  player.play.phase = phase;
  init_event(player, kind, event);
  return Progress::Event;
}

Progress run_node(Player& player, cine_event& event) {
  const NodeStep step = next_step(player);
  if (step.at > player.play.now) return Progress::None;
  NodeState& node = player.play.node;
  switch (step.kind) {
    case NodeStep::Kind::Reveal: return event_if(reveal_character(player, event));
    case NodeStep::Kind::TextCue:
      if (!has_fired(player, step.cue)) return event_if(fire(player, node.typing, step.cue, event));
      ++node.typing.fired;
      return Progress::Silent;
    case NodeStep::Kind::TimelineCue: return event_if(fire(player, node.timeline, step.cue, event));
    case NodeStep::Kind::Finish: return event_if(finish_node(player, event));
    case NodeStep::Kind::Held: break;
  }
  return Progress::None;
}

/// Does the next step of ending a play. The timed line is left alone, as the last frame shows it.
Progress end_play(Player& player, cine_event& event) {
  if (has_host_task(player)) {
    for (Task& task : player.tasks) {
      if (task.token != 0) end_early(player, task, player.play.now, TaskOutcome::Cancelled);
    }
    return Progress::Silent;
  }
  if (player.play.presentation.has_prepared) {
    player.play.presentation.has_prepared = false;
    return enter(player, PlayPhase::Ending, CINE_EVENT_UNPREPARE, event);
  }
  for (MemberState& member : player.members) member.face = {};
  enter(player, PlayPhase::Ended, player.caller != nullptr ? CINE_EVENT_RETURN : CINE_EVENT_END,
        event);
  event.as.end.reason = player.play.stuck ? CINE_END_STUCK : CINE_END_FINISHED;
  if (player.caller == nullptr) player.play.skipping = false;
  return Progress::Event;
}

/// Does one thing that is due now.
Progress step_instant(Player& player, cine_event& event) {
  PlayState& play = player.play;
  if (end_due_tasks(player, event)) return Progress::Event;
  switch (play.phase) {
    case PlayPhase::Armed:
      if (!cast_is_there(player)) break;
      begin(player, play.node.id);
      return Progress::Silent;
    case PlayPhase::Starting: return enter(player, PlayPhase::Entering, CINE_EVENT_START, event);
    case PlayPhase::Entering: return enter(player, PlayPhase::Opening, CINE_EVENT_NODE, event);
    case PlayPhase::Opening: return event_if(open_node(player, event));
    case PlayPhase::Running: return run_node(player, event);
    case PlayPhase::Complete:
      if (!play.node.press_queued && !play.skipping) break;
      return event_if(leave_node(player, event));
    case PlayPhase::Choosing:
      if (!falls_through(player)) break;
      fall_through(player);
      return Progress::Silent;
    case PlayPhase::Chosen: return event_if(take_chosen(player, event));
    case PlayPhase::Ending: return end_play(player, event);
    case PlayPhase::Ended:
      play.phase = PlayPhase::Done;
      free_slot(player, kLineSlot);
      break;
    case PlayPhase::Idle:
    case PlayPhase::Done: break;
  }
  return Progress::None;
}

/// Moves a skip forward. The host is asked to step the cast while it has a task, and for `settle`
/// after the last cue or task; other stretches are jumped over.
Progress skip_ahead(Player& player, cine_event& event) {
  PlayState& play = player.play;
  if (play.now >= play.skip_until || play.phase != PlayPhase::Running) {
    play.skipping = false;
    play.advanced_to = play.now;
    return Progress::Silent;
  }
  const Time stop = std::min(next_due(player), play.skip_until);
  const Time settled =
      has_host_task(player) ? kNever : later(play.quiet_since, player.settings.settle);
  if (play.now >= settled) {
    move_clock(play, stop);
    return Progress::Silent;
  }
  const Time before = play.now;
  move_clock(play, std::min({stop, settled, later(before, player.local.skip_step)}));
  init_event(player, CINE_EVENT_STEP, event);
  event.as.step.by = play.now - before;
  return Progress::Event;
}

Progress play_ahead(Player& player) {
  PlayState& play = player.play;
  if (!player.showing()) {
    play.advanced_to = play.now;  // Time before the start and after the end is not counted.
    return Progress::None;
  }
  const Time due = next_due(player);
  if (play.now < play.advanced_to) {
    move_clock(play, std::min(due, play.advanced_to));
    return Progress::Silent;
  }
  player.idle_until = must_watch_walks(player) ? 0 : due;
  return Progress::None;
}

}  // namespace

bool run_to_next_event(Player& player, cine_event& event) {
  if (player.caller != nullptr && player.play.phase >= PlayPhase::Ended) {
    end_call(*player.caller);
    return run_to_next_event(*player.caller, event);
  }
  player.idle_until = 0;
  player.question.function = {};
  if (player.settings.reset_event_pending) {
    player.settings.reset_event_pending = false;
    init_event(player, CINE_EVENT_RESET, event);
    return true;
  }
  Progress progress = Progress::Silent;
  while (progress == Progress::Silent) {
    progress = step_instant(player, event);
    if (progress != Progress::None) continue;
    progress = player.play.skipping ? skip_ahead(player, event) : play_ahead(player);
  }
  return progress == Progress::Event;
}

Time next_due(const Player& player) {
  const PlayState& play = player.play;
  if (player.settings.reset_event_pending) return play.now;
  switch (play.phase) {
    case PlayPhase::Idle: return kNever;
    case PlayPhase::Done: return player.caller != nullptr ? play.now : kNever;
    case PlayPhase::Running: return std::min(next_deadline(player), next_step(player).at);
    case PlayPhase::Choosing: return falls_through(player) ? play.now : next_deadline(player);
    case PlayPhase::Complete:
      return play.node.press_queued || play.skipping ? play.now : next_deadline(player);
    default: return play.now;
  }
}

}  // namespace cine::play
