#include "runtime/player/events.hpp"

#include <cstring>

#include "runtime/player/api_conversions.hpp"
#include "runtime/player/places.hpp"
#include "runtime/player/shown_text.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/tasks.hpp"

namespace cine::play {
namespace {

using namespace wire;

cine_vec3 position_of(const Player& player, const Target& target) {
  return to_public(resolve(player, target).value_or(Vec3{0}));
}

/// A forged file may have a NUL inside a text. The text ends there for a host.
std::uint32_t bytes_before_nul(const char* text, std::uint32_t at_most) {
  const auto* nul = static_cast<const char*>(std::memchr(text, '\0', at_most));
  return nul != nullptr ? static_cast<std::uint32_t>(nul - text) : at_most;
}

cine_line make_line(const Player& player, MemberId speaker, TextId words, Name audio) {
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
  line.shown_bytes = bytes_before_nul(line.text, text.size);
  return line;
}

/// What an event is, and whom it is about.
struct EventSubject {
  cine_event_kind kind;
  MemberId who;
};

/// Fills in the part of an event that depends on its action, which must be all zero before.
class ActionDescriber {
 public:
  ActionDescriber(const Player& player, CueId cue, cine_event& event)
      : player_(player), cue_(cue), as_(event.as) {}

  EventSubject operator()(const PlayClip& play) const {
    as_.clip = {text(play.clip), play.rate, play.holds};
    return {CINE_EVENT_PLAY, play.who};
  }
  EventSubject operator()(const Gesture& gesture) const {
    as_.clip = {text(gesture.clip), 1, false};
    return {CINE_EVENT_GESTURE, gesture.who};
  }
  EventSubject operator()(const Animate& animate) const {
    as_.clip = {text(animate.clip), 1, false};
    return {CINE_EVENT_ANIMATE, animate.who};
  }
  EventSubject operator()(const Walk& walk) const {
    describe_walk(player_, walk, as_.walk);
    return {CINE_EVENT_WALK, walk.who};
  }
  EventSubject operator()(const Face& face) const {
    as_.place.target = target(face.to);
    as_.place.position = position_of(player_, face.to);
    return {CINE_EVENT_FACE, face.who};
  }
  EventSubject operator()(const Say& say) const {
    as_.line = describe_say(player_, say);
    return {CINE_EVENT_SAY, say.who};
  }
  EventSubject operator()(const Wait& wait) const {
    if (wait.on) as_.wait.on = player_.asset.name_of(wait.on);
    return {CINE_EVENT_WAIT, wait.who};
  }
  EventSubject operator()(const Shot& shot) const {
    as_.shot.pos = target(shot.pos);
    as_.shot.look = target(shot.look);
    as_.shot.fov = shot.fov_degrees;
    as_.shot.head = shot.head;
    as_.shot.over = shot.over;
    as_.shot.follows = shot.follows.index;
    as_.shot.body_frame = shot.body_frame;
    return {CINE_EVENT_SHOT};
  }
  EventSubject operator()(const Fade& fade) const {
    return ramp(CINE_EVENT_FADE, fade.to, fade.over);
  }
  EventSubject operator()(const Bars& bars) const {
    return ramp(CINE_EVENT_BARS, bars.on ? 1 : 0, bars.over);
  }
  EventSubject operator()(const Shake& shake) const {
    return ramp(CINE_EVENT_SHAKE, shake.amp, shake.over);
  }
  EventSubject operator()(const Pause& pause) const {
    return ramp(CINE_EVENT_PAUSE, 0, pause.secs);
  }
  EventSubject operator()(const Sound& sound) const {
    const Target member{TargetKind::Member, sound.who.index};
    as_.sound.name = text(sound.cue);
    as_.sound.where = target(sound.where);
    as_.sound.position = position_of(player_, sound.who ? member : sound.where);
    as_.sound.volume = sound.volume;
    as_.sound.pitch = sound.pitch;
    return {CINE_EVENT_SOUND, sound.who};
  }
  EventSubject operator()(const Music& music) const { return named(CINE_EVENT_MUSIC, music.name); }
  EventSubject operator()(const Vfx& vfx) const { return named(CINE_EVENT_VFX, vfx.effect); }
  EventSubject operator()(const Script& script) const {
    return named(CINE_EVENT_SCRIPT, script.function, script.arg);
  }
  EventSubject operator()(const Signal& signal) const {
    return named(CINE_EVENT_SIGNAL, signal.name, signal.arg);
  }
  EventSubject operator()(const Go& go) const {
    as_.go = {text(go.scene), to_public(go.arrive), to_public(go.kinds)};
    return {CINE_EVENT_GO};
  }
  EventSubject operator()(const Prepare& prepare) const {
    as_.place.target = target(prepare.where);
    as_.place.position = to_public(player_.play.presentation.prepared);
    return {CINE_EVENT_PREPARE};
  }
  EventSubject operator()(const Custom& custom) const {
    as_.custom = {player_.asset.name_of(custom.kind), to_public(custom.values)};
    return {CINE_EVENT_CUSTOM, custom.who};
  }
  EventSubject operator()(const Particle& particle) const {
    as_.particle.count = particle.count;
    as_.particle.offset = to_public(particle.offset);
    as_.particle.speed = particle.speed;
    as_.particle.type = text(particle.type);
    return {CINE_EVENT_PARTICLE};
  }
  EventSubject operator()(const Act& act) const {
    as_.act = {text(act.pose), text(act.action), text(act.item_usage), to_public(act.equipment),
               act.turns_head, act.tilts_head,   act.head_yaw,         act.head_pitch};
    return {CINE_EVENT_ACT, act.who};
  }
  EventSubject operator()(const Camera& camera) const {
    cine_camera_order& order = as_.camera;
    order.op = static_cast<cine_camera_op>(camera.op);
    order.blend = to_public(camera.blend);
    order.shot = static_cast<cine_cover_shot>(camera.shot);
    order.vcam = text(camera.vcam);
    order.track = text(camera.track);
    order.level = player_.asset.style_of(cue_).is_level;

    const SpeakerAndListener covered = speaker_and_listener(player_);
    order.speaker = to_public(player_, covered.speaker);
    order.listener = to_public(player_, covered.listener);
    return {CINE_EVENT_CAMERA};
  }
  EventSubject operator()(const SetFlag& set) const {
    as_.flag = {player_.asset.name_of(set.flag), set.value, 0, set.boolean};
    return {CINE_EVENT_FLAG};
  }
  EventSubject operator()(const AddToFlag& add) const {
    const std::int32_t value = player_.flags[add.flag.index].value;
    as_.flag = {player_.asset.name_of(add.flag), value, add.by, false};
    return {CINE_EVENT_ADD};
  }
  /// A `Flag` or an `Add` raises the same event for a variable as for a flag, if its value fits
  /// one.
  EventSubject operator()(const Assign& assign) const {
    if (assign.flag) {
      const bool is_bool = player_.asset[assign.value].type == ValueType::Bool;
      as_.flag = {player_.asset.name_of(assign.flag), player_.flags[assign.flag.index].value, 0,
                  is_bool, true};
      return {CINE_EVENT_FLAG};
    }
    const char* name = written_variable_name(player_.asset.name_of(assign.variable)).data();
    const story::Datum value = player_.variables[assign.variable.index].value.get();
    if (assign.form == AssignForm::SetAction || value.type > ValueType::Int) {
      const cine_value described = story::to_value(name, value);
      as_.variable = {name, described.kind, described.number, described.text};
      return {CINE_EVENT_SET};
    }
    as_.flag = {name, static_cast<std::int32_t>(value.number), assign.by,
                value.type == ValueType::Bool};
    return {assign.form == AssignForm::AddAction ? CINE_EVENT_ADD : CINE_EVENT_FLAG};
  }

  EventSubject operator()(const PlayAsset& play) const {
    as_.call.asset = wrap(player_.callee->asset);
    as_.call.entry = play.entry ? text(play.entry) : "start";
    return {CINE_EVENT_CALL};
  }

  EventSubject operator()(const Command& command) const {
    const bool is_built = command.built && !player_.command.empty();
    as_.command.text = is_built ? player_.command.data() : text(command.text);
    return {CINE_EVENT_COMMAND};
  }
  EventSubject operator()(const Await& await) const {
    as_.awaited = {text(await.name), to_public(await.sets)};
    return {CINE_EVENT_AWAIT};
  }
  EventSubject operator()(const Staging& staging) const {
    as_.staging.partner = to_public(player_, staging.second);
    return {CINE_EVENT_STAGING, staging.first};
  }

 private:
  EventSubject ramp(cine_event_kind kind, double to, Time over) const {
    as_.ramp = {to, over};
    return {kind};
  }

  EventSubject named(cine_event_kind kind, Name name, Name arg = {}) const {
    as_.named.name = text(name);
    as_.named.arg = text(arg);
    return {kind};
  }

  const char* text(Name name) const { return player_.asset.name(name); }
  cine_target target(const Target& place) const { return to_public(player_.asset, place); }

  const Player& player_;
  CueId cue_;
  decltype(cine_event::as)& as_;
};

}  // namespace

void init_event(const Player& player, cine_event_kind kind, cine_event& event) {
  std::memset(&event, 0, sizeof event);
  event.size = sizeof event;
  event.kind = kind;
  event.time = player.elapsed();
  event.asset = wrap(player.asset);
  event.node = "";
  if (const NodeId node = player.play.node.id)
    event.node = written_node_name(player.asset.name_of(node)).data();
  event.index = CINE_NONE;
  event.skipped = player.play.skipping;
  event.who.index = CINE_NONE;
}

void describe_cue(const Player& player, CueId cue, cine_event& event) {
  const Cue row = player.asset[cue];
  init_event(player, 0, event);
  event.name = player.asset.name(row.name);
  event.index = row.index;
  const EventSubject subject = player.asset.visit_action(row, ActionDescriber(player, cue, event));
  event.kind = subject.kind;
  event.who = to_public(player, subject.who);
}

void describe_task(const Player& player, const Task& task, cine_event& event) {
  describe_cue(player, task.cue, event);
  event.token = task.token;
  event.limit = task.until - player.play.now;
}

void describe_task_end(const Player& player, const Task& task, cine_event& event) {
  describe_cue(player, task.cue, event);
  std::memset(&event.as, 0, sizeof event.as);
  event.kind = CINE_EVENT_TASK_ENDED;
  event.token = task.token;
  event.as.task_ended.outcome = static_cast<cine_task_outcome>(task.outcome);
}

void describe_orders(const Player& player, MemberId member, cine_orders& orders) {
  if (const Task& walk = player.tasks[walk_slot(member)]; walk.cue) {
    orders.token = walk.token;
    describe_walk(player, player.asset.action<Walk>(walk.cue), orders.walk);
  }
  const CueId face = player.members[member.index].face;
  if (!face) return;
  const std::optional<Vec3> facing = resolve(player, player.asset.action<Face>(face).to);
  orders.faces = facing.has_value();
  if (facing) orders.facing = to_public(*facing);
}

void describe_choice(const Player& player, cine_event& event) {
  const Node node = player.node();
  init_event(player, falls_through(player) ? CINE_EVENT_EMPTY_CHOICE : CINE_EVENT_CHOICE, event);
  event.as.choice.options = node.options.count;
  if (!node.text) return;
  event.as.choice.prompt = ShownText(player, kMainText).text();
  event.as.choice.key = player.asset.name_of(node.text);
}

void describe_walk(const Player& player, const Walk& walk, cine_walk& described) {
  described.to = to_public(player.asset, walk.to);
  described.position = position_of(player, walk.to);
  described.radius = walk.radius;
  described.gear = player.asset.name(walk.gear);
  described.pace = walk.pace;
}

cine_line describe_say(const Player& player, const Say& say) {
  cine_line line = make_line(player, say.who, say.text, say.voice);
  line.lasts = say.lasts;
  return line;
}

cine_line describe_line(const Player& player, const Node& node) {
  const Delivery delivery = player.asset[node.delivery];
  cine_line line = make_line(player, delivery.speaker, node.text, delivery.audio);
  const ShownText shown(player, kMainText);
  line.text = shown.text();
  if (delivery.speaker) line.name = ShownText(player, kSpeakerText).text();
  line.shown = player.play.node.shown;
  line.shown_bytes = bytes_before_nul(line.text, shown.offset_of(player.play.node.shown_bytes));
  line.lasts = delivery.least;
  return line;
}

}  // namespace cine::play
