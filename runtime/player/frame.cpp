#include "runtime/player/frame.hpp"

#include "runtime/player/api_conversions.hpp"
#include "runtime/player/channels.hpp"
#include "runtime/player/cue_clocks.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/places.hpp"

namespace cine::play {
namespace {

using namespace wire;

std::optional<Vec3> eye_of(const Player& player, const Shot& shot) {
  if (!shot.follows) return resolve(player, shot.pos, shot.head);
  const std::optional<Transform> stance = locate(player, shot.follows);
  if (!stance) return {};
  const Quat turn = shot.body_frame ? upright(stance->rotation) : player.settings.origin.rotation;
  return stance->position + turn * shot.pos.point;
}

bool current_shot_camera(const Player& player, CameraPose& camera) {
  const Presentation& presentation = player.play.presentation;
  const auto shot = player.asset.action<Shot>(presentation.shot);
  const std::optional<CameraPose> goal = shot_camera(player, shot);
  if (!goal) return false;
  const double passed =
      presentation.dollies ? progress(player.play.now - presentation.shot_began, shot.over) : 1;
  camera = mix_poses(presentation.dolly_from, *goal, ease(Easing::InOut, passed));
  return true;
}

void add_line(const Player& player, cine_frame& frame) {
  const PlayPhase phase = player.play.phase;
  const CueId say = player.tasks[kLineSlot].cue;
  if (say && !player.play.presentation.line_is_blank) {
    frame.has_line = true;
    frame.line = describe_say(player, player.asset.action<Say>(say));
  } else if ((phase == PlayPhase::Running || phase == PlayPhase::Complete) &&
             player.node().delivery) {
    frame.has_line = true;
    frame.line = describe_line(player, player.node());
  }
}

}  // namespace

std::optional<CameraPose> shot_camera(const Player& player, const Shot& shot) {
  const std::optional<Vec3> eye = eye_of(player, shot);
  const std::optional<Vec3> point = resolve(player, shot.look, shot.head);
  if (!eye || !point) return {};
  // Aimed in the piece's own space, so that even a look straight down turns with the origin.
  const Quat& turn = player.settings.origin.rotation;
  const Quat aim = look_at(kZero, turned_back(turn, *point - *eye));
  return CameraPose{*eye, turn * aim, shot.fov_degrees};
}

bool current_camera(const Player& player, CameraPose& camera) {
  if (player.play.phase < PlayPhase::Starting) return false;
  if (player.play.presentation.shot) return current_shot_camera(player, camera);
  if (player.camera_leg == nullptr ||
      !sample_camera(player.asset, player.play.now, *player.camera_leg, camera))
    return false;
  const Transform& origin = player.settings.origin;
  // Few origins are rotated, and rotating would take a third of the frame's time.
  if (origin.rotation.y != 0) {
    camera.position = origin.rotation * camera.position;
    camera.rotation = origin.rotation * camera.rotation;
  }
  camera.position += origin.position;
  return true;
}

std::optional<Transform> actor_transform(const Player& player, MemberId actor) {
  const std::optional<Transform> local = sample_actor(player.asset, actor, player.play.now);
  if (!local) return {};
  return placed_in(player.settings.origin, *local);
}

Vec3 shake_offset(const Player& player) {
  const Vec3 offset =
      player.play.presentation.shake.offset(player.play.now, player.settings.tremor);
  return player.settings.origin.rotation * offset * player.local.shake_scale;
}

const char* own_music(const Player& player) {
  const CueId cue = player.play.presentation.music;
  if (player.callee_music != nullptr || !cue) return player.callee_music;
  return player.asset.name(player.asset.action<Music>(cue).name);
}

cine_frame sample_frame(const Player& player) {
  const Presentation& presentation = player.play.presentation;
  const Time now = player.play.now;
  cine_frame frame{};
  frame.time = player.elapsed();
  frame.cue_time = cue_time(player);
  for (const Player* level = &player; level != nullptr && frame.music == nullptr;
       level = level->caller)
    frame.music = own_music(*level);
  if (!player.showing()) return frame;

  const Vec3 shake = shake_offset(player);
  if (CameraPose camera; !presentation.camera_released && current_camera(player, camera)) {
    camera.position += shake;
    frame.has_camera = true;
    frame.camera = to_public(camera);
  }
  frame.shake = to_public(shake);
  frame.fade = presentation.fade.level(now);
  frame.bars = presentation.bars.level(now);
  frame.has_prepared = presentation.has_prepared;
  frame.prepared = to_public(presentation.prepared);
  add_line(player, frame);
  return frame;
}

}  // namespace cine::play
