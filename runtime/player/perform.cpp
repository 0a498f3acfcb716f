#include "runtime/player/perform.hpp"

#include "runtime/format/conditions.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/frame.hpp"
#include "runtime/player/places.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/tasks.hpp"

namespace cine::play {
namespace {

using namespace wire;

enum class Firing : std::uint8_t { Told, Silent, Deferred };

template <class Action, class... Any>
concept OneOf = (std::is_same_v<Action, Any> || ...);

/// What each action does to the player's state.
class Performer {
 public:
  Performer(Player& player, Lane& lane, CueId cue)
      : player_(player), picture_(player.play.picture), lane_(lane), cue_(cue) {}

  Firing operator()(const OneOf<Script, Signal, Camera, Go> auto& /*for_the_game*/) const {
    return Firing::Told;
  }
  Firing operator()(const OneOf<PlayClip, Gesture, Animate, Act> auto& order) const {
    return told_unless(gone(order.who));
  }
  Firing operator()(const OneOf<Particle, Vfx> auto& /*show*/) const {
    return told_unless(player_.play.skipping);
  }
  Firing operator()(const Sound& sound) const {
    return told_unless(player_.play.skipping || gone(sound.who) || gone(sound.where.member()));
  }

  Firing operator()(const Walk& walk) const {
    return task(walk_slot(walk.who), walk.limit, gone(walk.who) || gone(walk.to.member()));
  }
  Firing operator()(const Custom& custom) const {
    if (custom.limit == kNoTime) return told_unless(gone(custom.who));
    return task(custom_slot(player_, custom.kind), custom.limit, gone(custom.who));
  }
  Firing operator()(const OneOf<Await, Staging> auto& awaited) const {
    const std::uint32_t slot = await_slot(player_, lane_);
    const Firing firing = task(slot, awaited.limit, false);
    if (firing == Firing::Told) hold(player_, lane_, slot);
    return firing;
  }
  Firing operator()(const Say& say) const {
    begin_task(player_, kLineSlot, cue_, say.lasts);
    picture_.line_is_blank = gone(say.who);
    return told_unless(picture_.line_is_blank);
  }
  Firing operator()(const Wait& wait) const {
    const std::uint32_t unless_walk = wait.on ? custom_slot(player_, wait.on) : kLineSlot;
    hold(player_, lane_, wait.who ? walk_slot(wait.who) : unless_walk);
    return Firing::Told;
  }
  Firing operator()(const Pause& pause) const {
    lane_.origin = later(lane_.origin, pause.secs);
    return Firing::Told;
  }

  Firing operator()(const Face& face) const {
    const bool lapses = gone(face.who) || gone(face.to.member());
    const bool faces = !lapses && face.to.kind != TargetKind::None;
    player_.members[face.who.index].face = faces ? cue_ : CueId{};
    return told_unless(lapses);
  }
  Firing operator()(const Shot& shot) const {
    if (!view(player_, shot)) return Firing::Silent;
    CameraPose from;
    picture_.dollies = shot.over > 0 && pose(player_, from);
    picture_.dolly_from = from;
    picture_.shot = cue_;
    picture_.shot_began = now();
    return Firing::Told;
  }
  Firing operator()(const Fade& fade) const {
    picture_.fade = picture_.fade.towards(fade.to, now(), fade.over);
    return Firing::Told;
  }
  Firing operator()(const Bars& bars) const {
    picture_.bars = picture_.bars.towards(bars.on ? 1 : 0, now(), bars.over);
    return Firing::Told;
  }
  Firing operator()(const Shake& shake) const {
    picture_.quake = {shake.amp, now(), shake.over};
    return Firing::Told;
  }
  Firing operator()(const Music& /*music*/) const {
    picture_.music = cue_;
    return Firing::Told;
  }
  Firing operator()(const Prepare& prepare) const {
    const std::optional<Vec3> place = resolve(player_, prepare.where);
    if (!place) return Firing::Silent;
    picture_.has_prepared = true;
    picture_.prepared = *place;
    return Firing::Told;
  }

  Firing operator()(const SetFlag& set) const {
    set_flag(player_, set.flag, set.value);
    return Firing::Told;
  }
  Firing operator()(const AddToFlag& add) const {
    set_flag(player_, add.flag, add_to_counter(player_.flags[add.flag.index].value, add.by));
    return Firing::Told;
  }

 private:
  static Firing told_unless(bool silent) { return silent ? Firing::Silent : Firing::Told; }

  Time now() const { return player_.play.now; }
  bool gone(MemberId member) const { return is_gone(player_, member); }

  /// A task that lapses still takes its slot from the last, and is over at once.
  Firing task(std::uint32_t slot, Time limit, bool lapses) const {
    if (Task& running = player_.tasks[slot]; running.cue) {
      const bool may_go_on = player_.asset.is<Custom>(running.cue);
      end_early(player_, running, now(), may_go_on ? Outcome::Released : Outcome::Cancelled);
      return Firing::Deferred;
    }
    if (!lapses) begin_task(player_, slot, cue_, limit);
    return told_unless(lapses);
  }

  Player& player_;
  Picture& picture_;
  Lane& lane_;
  CueId cue_;
};

}  // namespace

bool fire(Player& player, Lane& lane, CueId cue, cine_event& event) {
  const Firing firing = player.asset.visit_action(player.asset[cue], Performer(player, lane, cue));
  if (firing == Firing::Deferred) return false;
  ++lane.fired;
  player.play.quiet_since = player.play.now;
  if (firing == Firing::Told) describe_cue(player, cue, event);
  return firing == Firing::Told;
}

}  // namespace cine::play
