#include "runtime/player/events.hpp"

#include "runtime/player/places.hpp"
#include "runtime/player/public_form.hpp"
#include "runtime/player/story.hpp"

namespace cine::play {
namespace {

using namespace wire;

cine_vec3 position_of(const Player& player, const Target& target) {
  return to_public(resolve(player, target).value_or(Vec3{0}));
}

cine_line spoken(const Player& player, MemberId speaker, TextId words, Name audio) {
  const AssetView& asset = player.asset;
  const Member member = speaker ? asset[speaker] : Member{};
  const Text text = asset[words];
  cine_line line{};
  line.speaker = to_public(player, speaker);
  line.name = asset.name(member.name);
  line.portrait = asset.name(member.portrait);
  line.color = to_public(member.color);
  line.key = asset.name(text.key);
  line.text = asset.pack().text(text);
  line.audio = player.play.skipping ? nullptr : asset.name(audio);
  line.length = text.length;
  line.shown = text.length;
  line.shown_bytes = text.size;
  return line;
}

/// Fills in the part of an event that depends on its action.
class Describer {
 public:
  Describer(const Player& player, cine_event& event) : player_(player), event_(event) {}

  void operator()(const PlayClip& play) const {
    about(CINE_EVENT_PLAY, play.who).clip = {text(play.clip), play.rate, play.holds};
  }
  void operator()(const Gesture& gesture) const {
    about(CINE_EVENT_GESTURE, gesture.who).clip = {text(gesture.clip), 1, false};
  }
  void operator()(const Animate& animate) const {
    about(CINE_EVENT_ANIMATE, animate.who).clip = {text(animate.clip), 1, false};
  }
  void operator()(const Walk& walk) const {
    about(CINE_EVENT_WALK, walk.who).walk = describe_walk(player_, walk);
  }
  void operator()(const Face& face) const {
    about(CINE_EVENT_FACE, face.who).place = {target(face.to), position_of(player_, face.to)};
  }
  void operator()(const Say& say) const {
    about(CINE_EVENT_SAY, say.who).line = describe_say(player_, say);
  }
  void operator()(const Wait& wait) const {
    about(CINE_EVENT_WAIT, wait.who).wait = {wait.on ? label(wait.on) : nullptr};
  }
  void operator()(const Shot& shot) const {
    about(CINE_EVENT_SHOT).shot = {target(shot.pos), target(shot.look), shot.fov_degrees,
                                   shot.head,        shot.over,         shot.follows.index,
                                   shot.body_frame};
  }
  void operator()(const Fade& fade) const { about(CINE_EVENT_FADE).ramp = {fade.to, fade.over}; }
  void operator()(const Bars& bars) const {
    about(CINE_EVENT_BARS).ramp = {bars.on ? 1.0 : 0.0, bars.over};
  }
  void operator()(const Shake& shake) const {
    about(CINE_EVENT_SHAKE).ramp = {shake.amp, shake.over};
  }
  void operator()(const Pause& pause) const { about(CINE_EVENT_PAUSE).ramp = {0, pause.secs}; }
  void operator()(const Sound& sound) const {
    const Target place = sound.who ? Target{TargetKind::Member, sound.who.index} : sound.where;
    about(CINE_EVENT_SOUND, sound.who).sound = {text(sound.cue), target(sound.where),
                                                position_of(player_, place), sound.volume,
                                                sound.pitch};
  }
  void operator()(const Music& music) const { named(CINE_EVENT_MUSIC, music.name); }
  void operator()(const Vfx& vfx) const { named(CINE_EVENT_VFX, vfx.effect); }
  void operator()(const Script& script) const {
    named(CINE_EVENT_SCRIPT, script.function, script.arg);
  }
  void operator()(const Signal& signal) const { named(CINE_EVENT_SIGNAL, signal.name, signal.arg); }
  void operator()(const Go& go) const { named(CINE_EVENT_GO, go.scene, {}, go.arrive); }
  void operator()(const Prepare& prepare) const {
    about(CINE_EVENT_PREPARE).place = {target(prepare.where),
                                       to_public(player_.play.picture.prepared)};
  }
  void operator()(const Custom& custom) const {
    about(CINE_EVENT_CUSTOM, custom.who).custom = {label(custom.kind), to_public(custom.values)};
  }
  void operator()(const Particle& particle) const {
    about(CINE_EVENT_PARTICLE).particle = {text(particle.type), particle.count,
                                           to_public(particle.offset), particle.speed};
  }
  void operator()(const Act& act) const {
    about(CINE_EVENT_ACT, act.who).act = {
        text(act.pose), text(act.action), text(act.item_usage), to_public(act.equipment),
        act.turns_head, act.tilts_head,   act.head_yaw,         act.head_pitch};
  }
  void operator()(const Camera& camera) const {
    cine_camera_order& order = about(CINE_EVENT_CAMERA).camera;
    const Pairing pairing = speaker_and_listener(player_);
    order.op = static_cast<cine_camera_op>(camera.op);
    order.vcam = text(camera.vcam);
    order.blend = to_public(camera.blend);
    order.track = text(camera.track);
    order.source = reinterpret_cast<const cine_asset*>(player_.asset.row());
    order.shot = static_cast<cine_cover_shot>(camera.shot);
    order.speaker = to_public(player_, pairing.speaker);
    order.listener = to_public(player_, pairing.listener);
  }
  void operator()(const SetFlag& set) const {
    about(CINE_EVENT_FLAG).flag = {label(set.flag), set.value, 0, set.boolean};
  }
  void operator()(const AddToFlag& add) const {
    const std::int32_t value = player_.flags[add.flag.index].value;
    about(CINE_EVENT_ADD).flag = {label(add.flag), value, add.by, false};
  }
  void operator()(const Await& await) const {
    about(CINE_EVENT_AWAIT).awaited = {text(await.name), to_public(await.sets)};
  }
  void operator()(const Staging& staging) const {
    about(CINE_EVENT_STAGING, staging.first).staging = {to_public(player_, staging.second)};
  }

 private:
  decltype(cine_event::as)& about(cine_event_kind kind, MemberId who = {}) const {
    event_.kind = kind;
    event_.who = to_public(player_, who);
    return event_.as;
  }

  void named(cine_event_kind kind, Name name, Name arg = {}, Values values = {}) const {
    about(kind).named = {text(name), text(arg), to_public(values)};
  }

  const char* text(Name name) const { return player_.asset.name(name); }
  cine_target target(const Target& place) const { return to_public(player_.asset, place); }

  template <Section S>
  const char* label(Id<S> id) const {
    return text(player_.asset[id].name);
  }

  const Player& player_;
  cine_event& event_;
};

}  // namespace

void announce(const Player& player, cine_event_kind kind, cine_event& event) {
  std::memset(&event, 0, sizeof event);
  event.size = sizeof event;
  event.kind = kind;
  event.time = player.play.now;
  event.node = player.play.node.id ? player.asset.name(player.node().id) : "";
  event.index = CINE_NONE;
  event.skipped = player.play.skipping;
  event.who = to_public(player, {});
}

void describe_cue(const Player& player, CueId cue, cine_event& event) {
  const Cue row = player.asset[cue];
  announce(player, 0, event);
  event.name = player.asset.name(row.name);
  event.index = row.index;
  player.asset.visit_action(row, Describer(player, event));
  for (const Task& task : player.tasks) {
    if (task.cue != cue || task.token == 0) continue;
    event.token = task.token;
    event.limit = task.until - player.play.now;
  }
}

void describe_task_end(const Player& player, const Task& task, cine_event& event) {
  describe_cue(player, task.cue, event);
  std::memset(&event.as, 0, sizeof event.as);
  event.kind = CINE_EVENT_TASK_ENDED;
  event.token = task.token;
  event.as.task_ended.outcome = static_cast<cine_task_outcome>(task.outcome);
}

void describe_choice(const Player& player, cine_event& event) {
  const Node node = player.node();
  announce(player, CINE_EVENT_CHOICE, event);
  event.as.choice.options = node.options.count;
  if (!node.text) return;
  const Text prompt = player.asset[node.text];
  event.as.choice.prompt = player.asset.pack().text(prompt);
  event.as.choice.key = player.asset.name(prompt.key);
}

cine_walk describe_walk(const Player& player, const Walk& walk) {
  return {to_public(player.asset, walk.to), position_of(player, walk.to), walk.radius,
          player.asset.name(walk.gear), walk.pace};
}

cine_line describe_say(const Player& player, const Say& say) {
  cine_line line = spoken(player, say.who, say.text, say.voice);
  line.lasts = say.lasts;
  return line;
}

cine_line describe_line(const Player& player, const Node& node) {
  const Delivery delivery = player.asset[node.delivery];
  cine_line line = spoken(player, delivery.speaker, node.text, delivery.audio);
  line.shown = player.play.node.shown;
  line.shown_bytes = player.play.node.shown_bytes;
  line.lasts = delivery.least;
  return line;
}

}  // namespace cine::play
