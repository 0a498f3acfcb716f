#include "runtime/player/stepper.hpp"

#include "runtime/player/events.hpp"
#include "runtime/player/lanes.hpp"
#include "runtime/player/perform.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/tasks.hpp"

namespace cine::play {
namespace {

enum class Progress : std::uint8_t { Event, Silent, None };

Progress event_if(bool filled) {
  return filled ? Progress::Event : Progress::Silent;
}

Progress enter(Player& player, Phase phase, cine_event_kind kind, cine_event& event) {
  player.play.phase = phase;
  announce(player, kind, event);
  return Progress::Event;
}

Progress run_node(Player& player, cine_event& event) {
  const Beat beat = next_beat(player);
  if (beat.at > player.play.now) return Progress::None;
  NodeState& node = player.play.node;
  switch (beat.what) {
    case Beat::What::Reveal: return event_if(reveal(player, event));
    case Beat::What::TextCue: return event_if(fire(player, node.typing, beat.cue, event));
    case Beat::What::TimelineCue: return event_if(fire(player, node.timeline, beat.cue, event));
    case Beat::What::Finish: return event_if(finish_node(player, event));
    case Beat::What::Held: break;
  }
  return Progress::None;
}

/// The timed line is left alone: the last frame shows it.
Progress wind_up(Player& player, cine_event& event) {
  if (is_busy(player)) {
    for (Task& task : player.tasks) {
      if (task.token != 0) end_early(player, task, player.play.now, Outcome::Cancelled);
    }
    return Progress::Silent;
  }
  if (player.play.picture.has_prepared) {
    player.play.picture.has_prepared = false;
    return enter(player, Phase::Ending, CINE_EVENT_UNPREPARE, event);
  }
  for (MemberState& member : player.members) member.face = {};
  enter(player, Phase::Ended, CINE_EVENT_END, event);
  event.as.end.reason = player.play.stuck ? CINE_END_STUCK : CINE_END_FINISHED;
  player.play.skipping = false;
  return Progress::Event;
}

/// Does one thing that is due now.
Progress step_instant(Player& player, cine_event& event) {
  Play& play = player.play;
  if (end_due_tasks(player, event)) return Progress::Event;
  switch (play.phase) {
    case Phase::Armed:
      if (!cast_is_there(player)) break;
      begin(player, play.node.id);
      return Progress::Silent;
    case Phase::Starting: return enter(player, Phase::Entering, CINE_EVENT_START, event);
    case Phase::Entering: return enter(player, Phase::Opening, CINE_EVENT_NODE, event);
    case Phase::Opening: return event_if(open_node(player, event));
    case Phase::Running: return run_node(player, event);
    case Phase::Complete:
      if (!play.node.press_queued && !play.skipping) break;
      return event_if(leave_node(player, event));
    case Phase::Chosen: return event_if(take_chosen(player, event));
    case Phase::Ending: return wind_up(player, event);
    case Phase::Ended:
      play.phase = Phase::Done;
      player.tasks[kLineSlot] = {};
      break;
    case Phase::Idle:
    case Phase::Choosing:
    case Phase::Done: break;
  }
  return Progress::None;
}

void move_clock(Play& play, Time to) {
  play.now = to;
  play.horizon = std::max(play.horizon, to);
  play.node.press_queued = false;
}

/// The cast is stepped while it has a task, and for the first `settle` of each quiet stretch.
Progress skip_ahead(Player& player, cine_event& event) {
  Play& play = player.play;
  if (play.now >= play.skip_until || play.phase != Phase::Running) {
    play.skipping = false;
    play.horizon = play.now;
    return Progress::Silent;
  }
  const Time stop = std::min(next_due(player), play.skip_until);
  const Time settled = is_busy(player) ? kNever : later(play.quiet_since, player.setting.settle);
  if (play.now >= settled) {
    move_clock(play, stop);
    return Progress::Silent;
  }
  const Time before = play.now;
  move_clock(play, std::min({stop, settled, later(before, player.seat.skip_step)}));
  announce(player, CINE_EVENT_STEP, event);
  event.as.step.by = play.now - before;
  return Progress::Event;
}

Progress play_ahead(Player& player) {
  Play& play = player.play;
  if (!player.showing()) {
    play.horizon = play.now;  // Time before the start and after the end is not counted.
    return Progress::None;
  }
  const Time due = next_due(player);
  if (play.now < play.horizon) {
    move_clock(play, std::min(due, play.horizon));
    return Progress::Silent;
  }
  const bool must_watch = player.world.locate != nullptr && is_walking(player);
  player.calm_until = must_watch ? 0 : due;
  return Progress::None;
}

}  // namespace

bool next_event(Player& player, cine_event& event) {
  if (player.play.horizon < player.calm_until) {
    if (player.play.now < player.play.horizon) move_clock(player.play, player.play.horizon);
    return false;
  }
  player.calm_until = 0;
  if (player.setting.announces_reset) {
    player.setting.announces_reset = false;
    announce(player, CINE_EVENT_RESET, event);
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
  const Play& play = player.play;
  if (player.setting.announces_reset) return play.now;
  switch (play.phase) {
    case Phase::Idle:
    case Phase::Done: return kNever;
    case Phase::Running: return std::min(next_deadline(player), next_beat(player).at);
    case Phase::Choosing: return next_deadline(player);
    case Phase::Complete:
      return play.node.press_queued || play.skipping ? play.now : next_deadline(player);
    default: return play.now;
  }
}

}  // namespace cine::play
