#include "cine/cine.h"
#include "runtime/api/sized.hpp"
#include "runtime/format/field_check.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/player/events.hpp"
#include "runtime/player/frame.hpp"
#include "runtime/player/places.hpp"
#include "runtime/player/shots.hpp"

// Asking a player what there is to draw and to do.

using namespace cine;
using play::current;
using play::Player;

namespace {

template <class Value, class Public>
bool copy_if_present(const std::optional<Value>& value, Public* host) {
  if (!value || host == nullptr) return false;
  *host = to_public(*value);
  return true;
}

}  // namespace

cine_status cine_player_frame(const cine_player* player, cine_frame* frame) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  return api::copy_out(play::sample_frame(current(player)), frame);
}

bool cine_player_pose(const cine_player* player, cine_camera* camera) {
  CameraPose pose;
  if (player == nullptr || camera == nullptr || !play::current_camera(current(player), pose))
    return false;
  *camera = to_public(pose);
  return true;
}

bool cine_player_view(const cine_player* player, const cine_shot* shot, cine_camera* camera) {
  if (player == nullptr || shot == nullptr) return false;
  const Player& self = current(player);
  const wire::Shot still_shot{
      from_public(shot->pos), from_public(shot->look), shot->fov, shot->head, 0,
      {shot->follows},        shot->body_frame};
  return wire::FieldCheck(self.asset).passes(still_shot) &&
         copy_if_present(play::shot_camera(self, still_shot), camera);
}

cine_vec3 cine_player_shaken(const cine_player* player) {
  return to_public(player != nullptr ? play::shake_offset(current(player)) : Vec3{0});
}

bool cine_player_resolve(const cine_player* player, const cine_target* target,
                         cine_vec3* position) {
  if (player == nullptr || target == nullptr) return false;
  const Player& self = current(player);
  const wire::Target place = from_public(*target);
  return wire::FieldCheck(self.asset).passes(place) &&
         copy_if_present(play::resolve(self, place), position);
}

bool cine_player_actor(const cine_player* player, uint32_t member, cine_transform* stance) {
  if (player == nullptr || member >= current(player).members.size()) return false;
  return copy_if_present(play::actor_transform(current(player), {member}), stance);
}

cine_status cine_player_orders(const cine_player* player, uint32_t member, cine_orders* orders) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  const Player& self = current(player);
  if (member >= self.members.size()) return CINE_ERROR_NOT_FOUND;
  cine_orders filled{};
  play::describe_orders(self, {member}, filled);
  return api::copy_out(filled, orders);
}

cine_status cine_player_choice(const cine_player* player, cine_event* event) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  if (current(player).play.phase != play::PlayPhase::Choosing) return CINE_ERROR_STATE;
  cine_event filled;
  play::describe_choice(current(player), filled);
  return api::copy_out(filled, event);
}

bool cine_player_task(const cine_player* player, uint32_t index, cine_event* event) {
  if (player == nullptr) return false;
  for (const Player* level = &play::unwrap(player); level != nullptr; level = level->callee) {
    for (const play::Task& task : level->tasks) {
      if (task.token == 0 || index-- > 0) continue;
      cine_event filled;
      play::describe_task(*level, task, filled);
      return api::copy_out(filled, event) == CINE_OK;
    }
  }
  return false;
}
