#include "cine/cine.h"
#include "runtime/api/sized.hpp"
#include "runtime/format/field_check.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/player/snapshot.hpp"
#include "runtime/player/state_check.hpp"
#include "runtime/story/arena.hpp"

// Making a player, fitting it to the game, and saving it.

using namespace cine;
using play::Player;
using play::unwrap;

namespace {

cine_settings settings_of(const Player& player) {
  const play::SharedSettings& shared = player.settings;
  return {sizeof(cine_settings),
          to_public(shared.origin),
          shared.speed,
          shared.paused,
          shared.settle,
          to_public(shared.tremor.weights),
          to_public(shared.tremor.rates),
          player.local.skip_step,
          player.local.text_speed,
          player.local.shake_scale};
}

bool is_valid(const play::LocalSettings& local) {
  return local.skip_step > 0 && local.text_speed >= 1 / play::kMaxScale &&
         local.text_speed <= play::kMaxScale && local.shake_scale >= 0 &&
         local.shake_scale <= play::kMaxScale;
}

}  // namespace

size_t cine_player_size(const cine_asset* asset) {
  return asset != nullptr ? saturated_size(Player::size_for(unwrap(asset))) : 0;
}

cine_status cine_player_create(void* memory, size_t size, const cine_asset* asset,
                               const cine_world* world, cine_player** player) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  *player = nullptr;
  if (memory == nullptr || asset == nullptr) return CINE_ERROR_ARGUMENT;
  if (world != nullptr && !api::is_sized(world)) return CINE_ERROR_ARGUMENT;
  const std::uint64_t needed = Player::size_for(unwrap(asset));
  if (size < needed) return CINE_ERROR_MEMORY;
  const std::span bytes(static_cast<std::byte*>(memory), saturated_size(needed));
  *player =
      reinterpret_cast<cine_player*>(Player::create(bytes, unwrap(asset), api::copy_in(world)));
  return CINE_OK;
}

const cine_asset* cine_player_asset(const cine_player* player) {
  return player != nullptr ? play::wrap(unwrap(player).asset) : nullptr;
}

cine_status cine_player_bind(cine_player* player, const char* member, uint64_t entity) {
  if (player == nullptr || member == nullptr) return CINE_ERROR_ARGUMENT;
  cine_status status = CINE_ERROR_NOT_FOUND;
  for (Player* level = &unwrap(player); level != nullptr; level = level->callee) {
    const wire::MemberId found = level->asset.find<wire::Section::Members>(member);
    if (!found) continue;
    level->members[found.index].entity = entity;
    status = CINE_OK;
  }
  return status;
}

cine_status cine_player_place_mark(cine_player* player, const char* mark, cine_vec3 point) {
  if (player == nullptr || mark == nullptr) return CINE_ERROR_ARGUMENT;
  Player& self = play::current(player);
  const play::MarkState placed{true, from_public(point)};
  if (!wire::FieldCheck(self.asset).passes(placed)) return CINE_ERROR_ARGUMENT;
  const wire::MarkId found = self.asset.find<wire::Section::Marks>(mark);
  if (!found) return CINE_ERROR_NOT_FOUND;
  self.marks[found.index] = placed;
  return CINE_OK;
}

cine_status cine_player_settings(const cine_player* player, cine_settings* settings) {
  if (player == nullptr) return CINE_ERROR_ARGUMENT;
  return api::copy_out(settings_of(unwrap(player)), settings);
}

cine_status cine_player_configure(cine_player* player, const cine_settings* settings) {
  if (player == nullptr || !api::is_sized(settings)) return CINE_ERROR_ARGUMENT;
  Player& self = unwrap(player);
  cine_settings wanted = settings_of(self);
  api::copy_in(settings, wanted);
  const play::LocalSettings local{.skip_step = std::min(wanted.skip_step, kEndOfTime),
                                  .text_speed = wanted.text_speed,
                                  .shake_scale = wanted.shake_scale,
                                  .language = self.local.language};
  play::SharedSettings shared = self.settings;
  shared.origin = from_public(wanted.origin);
  shared.speed = wanted.speed;
  shared.paused = wanted.paused;
  shared.settle = wanted.settle;
  shared.tremor = {from_public(wanted.tremor_weights), from_public(wanted.tremor_rates)};
  if (!is_valid(local) || !play::is_valid(self.asset, shared)) return CINE_ERROR_ARGUMENT;
  // Making an unchanged rotation upright again would round it, and the players on different
  // machines would drift apart.
  if (shared.origin.rotation != self.settings.origin.rotation) {
    shared.origin.rotation = upright(shared.origin.rotation);
  }
  self.settings = shared;
  for (Player* level = &self; level != nullptr; level = level->callee) {
    level->settings.origin = shared.origin;
    level->local = local;
  }
  return CINE_OK;
}

cine_status cine_player_save(const cine_player* player, void* buffer, size_t capacity,
                             size_t* written) {
  if (player == nullptr || written == nullptr) return CINE_ERROR_ARGUMENT;
  const std::span room{static_cast<std::byte*>(buffer), buffer != nullptr ? capacity : 0};
  wire::SnapshotWriter writer(room, play::kPlayerSnapshot);
  play::save(unwrap(player), writer);
  return writer.finish(*written);
}

cine_status cine_player_restore(cine_player* player, const void* snapshot, size_t size,
                                cine_restored* restored) {
  if (player == nullptr || snapshot == nullptr) return CINE_ERROR_ARGUMENT;
  if (restored != nullptr && !api::is_sized(restored)) return CINE_ERROR_ARGUMENT;
  cine_restored outcome{0, false, ""};
  const wire::SnapshotReader reader({static_cast<const std::byte*>(snapshot), size},
                                    play::kPlayerSnapshot);
  const cine_status status = play::restore(unwrap(player), reader, outcome);
  api::copy_out(outcome, restored);
  return status;
}
