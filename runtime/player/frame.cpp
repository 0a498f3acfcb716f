#include "runtime/player/frame.hpp"

#include "runtime/player/api_conversions.hpp"
#include "runtime/player/channels.hpp"
#include "runtime/player/cue_clocks.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/shots.hpp"

namespace cine::play {
namespace {

using namespace wire;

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
    const Time cut = presentation.shot
                         ? player.last_cut
                         : std::max(last_cut(*player.camera_leg, now), player.last_cut);
    frame.last_cut = player.began_at + cut;
    const Player& outermost = player.outermost();
    if (outermost.new_cut == Player::NewCut::Unseen) outermost.new_cut = Player::NewCut::Seen;
    frame.cut = frame.last_cut > outermost.last_frame || outermost.new_cut == Player::NewCut::Seen;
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
