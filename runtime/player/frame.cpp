#include "runtime/player/frame.hpp"

#include "runtime/player/channels.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/lanes.hpp"
#include "runtime/player/places.hpp"
#include "runtime/player/public_form.hpp"

namespace cine::play {
namespace {

using namespace wire;

std::optional<Vec3> eye_of(const Player& player, const Shot& shot) {
  if (!shot.follows) return resolve(player, shot.pos, shot.head);
  const std::optional<Transform> stance = locate(player, shot.follows);
  if (!stance) return {};
  const Quat turn = shot.body_frame ? upright(stance->rotation) : player.setting.origin.rotation;
  return stance->position + turn * shot.pos.point;
}

bool shot_pose(const Player& player, CameraPose& camera) {
  const Picture& picture = player.play.picture;
  const auto shot = player.asset.action<Shot>(picture.shot);
  const std::optional<CameraPose> goal = view(player, shot);
  if (!goal) return false;
  const double passed =
      picture.dollies ? progress(player.play.now - picture.shot_began, shot.over) : 1;
  camera = mix_poses(picture.dolly_from, *goal, ease(Easing::InOut, passed));
  return true;
}

void add_line(const Player& player, cine_frame& frame) {
  const Phase phase = player.play.phase;
  const CueId say = player.tasks[kLineSlot].cue;
  if (say && !player.play.picture.line_is_blank) {
    frame.has_line = true;
    frame.line = describe_say(player, player.asset.action<Say>(say));
  } else if ((phase == Phase::Running || phase == Phase::Complete) && player.node().delivery) {
    frame.has_line = true;
    frame.line = describe_line(player, player.node());
  }
}

}  // namespace

std::optional<CameraPose> view(const Player& player, const Shot& shot) {
  const std::optional<Vec3> eye = eye_of(player, shot);
  const std::optional<Vec3> point = resolve(player, shot.look, shot.head);
  if (!eye || !point) return {};
  // Aimed in the piece's own space, so that even a look straight down turns with the origin.
  const Quat& turn = player.setting.origin.rotation;
  const Quat aim = look_at(kZero, turned_back(turn, *point - *eye));
  return CameraPose{*eye, turn * aim, shot.fov_degrees};
}

bool pose(const Player& player, CameraPose& camera) {
  if (player.play.phase < Phase::Starting) return false;
  if (player.play.picture.shot) return shot_pose(player, camera);
  if (player.camera_leg == nullptr ||
      !sample_camera(player.asset, player.play.now, *player.camera_leg, camera))
    return false;
  const Transform& origin = player.setting.origin;
  // Few pieces are turned, and turning would take a third of the time.
  if (origin.rotation.y != 0) {
    camera.position = origin.rotation * camera.position;
    camera.rotation = origin.rotation * camera.rotation;
  }
  camera.position += origin.position;
  return true;
}

std::optional<Transform> actor_stance(const Player& player, MemberId actor) {
  const std::optional<Transform> local = sample_actor(player.asset, actor, player.play.now);
  if (!local) return {};
  return placed_in(player.setting.origin, *local);
}

Vec3 shaken(const Player& player) {
  const Vec3 offset = player.play.picture.quake.offset(player.play.now, player.setting.tremor);
  return player.setting.origin.rotation * offset * player.seat.shake_scale;
}

cine_frame sample_frame(const Player& player) {
  const Picture& picture = player.play.picture;
  const Time now = player.play.now;
  cine_frame frame{};
  frame.time = now;
  frame.cue_time = cue_time(player);
  if (picture.music)
    frame.music = player.asset.name(player.asset.action<Music>(picture.music).name);
  if (!player.showing()) return frame;

  const Vec3 shake = shaken(player);
  if (CameraPose camera; !picture.camera_released && pose(player, camera)) {
    camera.position += shake;
    frame.has_camera = true;
    frame.camera = to_public(camera);
  }
  frame.shake = to_public(shake);
  frame.fade = picture.fade.level(now);
  frame.bars = picture.bars.level(now);
  frame.has_prepared = picture.has_prepared;
  frame.prepared = to_public(picture.prepared);
  add_line(player, frame);
  return frame;
}

}  // namespace cine::play
