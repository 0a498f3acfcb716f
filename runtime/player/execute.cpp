#include "runtime/player/execute.hpp"

#include "runtime/format/conditions.hpp"
#include "runtime/player/calls.hpp"
#include "runtime/player/evaluation.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/frame.hpp"
#include "runtime/player/places.hpp"
#include "runtime/player/shots.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/tasks.hpp"
#include "runtime/player/variables.hpp"
#include "runtime/story/arithmetic.hpp"

namespace cine::play {
namespace {

using namespace wire;

enum class FireResult : std::uint8_t { Event, NoEvent, Deferred, Asks };

template <class Action, class... Any>
concept OneOf = (std::is_same_v<Action, Any> || ...);

/// What each action does to the player's state.
class ActionExecutor {
 public:
  ActionExecutor(Player& player, CueClock& clock, CueId cue, cine_event& event)
      : player_(player),
        presentation_(player.play.presentation),
        clock_(clock),
        cue_(cue),
        event_(event) {}

  FireResult operator()(const OneOf<Script, Signal, Camera, Go> auto& /*for_the_game*/) const {
    return FireResult::Event;
  }
  FireResult operator()(const OneOf<PlayClip, Gesture, Animate, Act> auto& order) const {
    return event_unless(gone(order.who));
  }
  FireResult operator()(const OneOf<Particle, Vfx> auto& /*show*/) const {
    return event_unless(player_.play.skipping);
  }
  FireResult operator()(const Sound& sound) const {
    return event_unless(player_.play.skipping || gone(sound.who) || gone(sound.where.member()));
  }

  FireResult operator()(const Walk& walk) const {
    return task(walk_slot(walk.who), walk.limit, gone(walk.who) || gone(walk.to.member()));
  }
  FireResult operator()(const Custom& custom) const {
    if (custom.limit == kNoTime) return event_unless(gone(custom.who));
    return task(custom_slot(player_, custom.kind), custom.limit, gone(custom.who));
  }
  FireResult operator()(const OneOf<Await, Staging> auto& awaited) const {
    return holding_task(awaited.limit);
  }
  FireResult operator()(const Command& command) const {
    if (command.built && !player_.command.empty()) {
      Evaluation evaluation(player_, cue_);
      story::TextBuffer text(player_.command.data(), kMaxCommandBytes);
      evaluation.write(command.built, text);
      if (!evaluation.commit(event_)) return FireResult::Asks;
    }
    return command.limit == kNoTime ? FireResult::Event : holding_task(command.limit);
  }
  FireResult operator()(const Say& say) const {
    begin_task(player_, kLineSlot, cue_, say.lasts);
    presentation_.line_is_blank = gone(say.who);
    return event_unless(presentation_.line_is_blank);
  }
  FireResult operator()(const Wait& wait) const {
    const std::uint32_t unless_walk = wait.on ? custom_slot(player_, wait.on) : kLineSlot;
    hold(player_, clock_, wait.who ? walk_slot(wait.who) : unless_walk);
    return FireResult::Event;
  }
  FireResult operator()(const Pause& pause) const {
    clock_.origin = later(clock_.origin, pause.secs);
    return FireResult::Event;
  }

  FireResult operator()(const Face& face) const {
    const bool is_dropped = gone(face.who) || gone(face.to.member());
    const bool faces = !is_dropped && face.to.kind != TargetKind::None;
    player_.members[face.who.index].face = faces ? cue_ : CueId{};
    return event_unless(is_dropped);
  }
  FireResult operator()(const Shot& shot) const {
    if (!shot_camera(player_, shot)) return FireResult::NoEvent;
    CameraPose from;
    presentation_.dollies = shot.over > 0 && current_camera(player_, from);
    presentation_.dolly_from = from;
    if (!presentation_.dollies) {
      player_.last_cut = now();
      player_.outermost().new_cut = Player::NewCut::Unseen;
    }
    presentation_.shot = cue_;
    presentation_.shot_began = now();
    return FireResult::Event;
  }
  FireResult operator()(const Fade& fade) const {
    presentation_.fade = presentation_.fade.towards(fade.to, now(), fade.over);
    return FireResult::Event;
  }
  FireResult operator()(const Bars& bars) const {
    presentation_.bars = presentation_.bars.towards(bars.on ? 1 : 0, now(), bars.over);
    return FireResult::Event;
  }
  FireResult operator()(const Shake& shake) const {
    presentation_.shake = {shake.amp, now(), shake.over};
    return FireResult::Event;
  }
  FireResult operator()(const Music& /*music*/) const {
    presentation_.music = cue_;
    player_.callee_music = nullptr;
    return FireResult::Event;
  }
  FireResult operator()(const Prepare& prepare) const {
    const std::optional<Vec3> place = resolve(player_, prepare.where);
    if (!place) return FireResult::NoEvent;
    presentation_.has_prepared = true;
    presentation_.prepared = *place;
    return FireResult::Event;
  }

  FireResult operator()(const SetFlag& set) const {
    set_flag(player_, set.flag, set.value);
    return FireResult::Event;
  }
  FireResult operator()(const AddToFlag& add) const {
    set_flag(player_, add.flag, add_to_counter(player_.flags[add.flag.index].value, add.by));
    return FireResult::Event;
  }

  FireResult operator()(const Assign& assign) const {
    Evaluation evaluation(player_, cue_);
    story::TextRoom room;
    const story::Datum value = evaluation.value(assign.value, room);
    if (!evaluation.commit(event_)) return FireResult::Asks;
    if (assign.variable) {
      set_variable(player_, assign.variable, value);
      return event_unless(player_.asset[assign.variable].owner >= Owner::Hidden);
    }
    set_flag(player_, assign.flag,
             static_cast<std::int32_t>(story::convert(ValueType::Int, value.number)));
    return FireResult::Event;
  }

  FireResult operator()(const PlayAsset& play) const {
    if (begin_call(player_, play)) return FireResult::Event;
    end_as_stuck(player_);
    return FireResult::NoEvent;
  }

 private:
  static FireResult event_unless(bool silent) {
    return silent ? FireResult::NoEvent : FireResult::Event;
  }

  Time now() const { return player_.play.now; }
  bool gone(MemberId member) const { return is_gone(player_, member); }

  /// Begins a task. One that is dropped, because a member is gone, still ends the slot's earlier
  /// task.
  FireResult task(std::uint32_t slot, Time limit, bool is_dropped) const {
    if (Task& running = player_.tasks[slot]; running.cue) {
      const bool may_go_on = player_.asset.is<Custom>(running.cue);
      end_early(player_, running, now(),
                may_go_on ? TaskOutcome::Released : TaskOutcome::Cancelled);
      return FireResult::Deferred;
    }
    if (!is_dropped) begin_task(player_, slot, cue_, limit);
    return event_unless(is_dropped);
  }

  FireResult holding_task(Time limit) const {
    const std::uint32_t slot = await_slot(player_, clock_);
    const FireResult result = task(slot, limit, false);
    if (result == FireResult::Event) hold(player_, clock_, slot);
    return result;
  }

  Player& player_;
  Presentation& presentation_;
  CueClock& clock_;
  CueId cue_;
  cine_event& event_;  ///< Only for a question to the game.
};

}  // namespace

bool fire(Player& player, CueClock& clock, CueId cue, cine_event& event) {
  // This cue may change what another was evaluating, which must then ask the game afresh.
  if (player.question.step != cue) player.question = {};
  const FireResult result =
      player.asset.visit_action(player.asset[cue], ActionExecutor(player, clock, cue, event));
  if (result == FireResult::Deferred) return false;
  if (result == FireResult::Asks) return true;
  ++clock.fired;
  player.play.quiet_since = player.play.now;
  if (result != FireResult::Event) return false;
  if (const Task& task = player.tasks[player.newest_slot]; task.cue == cue && task.token != 0) {
    describe_task(player, task, event);
  } else {
    describe_cue(player, cue, event);
  }
  return true;
}

}  // namespace cine::play
