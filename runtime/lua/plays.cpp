#include "runtime/lua/plays.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/lua/handlers.hpp"

namespace cine::lua {
namespace {

using Course = Play::Course;

/// How fast the host has set a player's clock to run.
double speed_of(const Play& play) {
  auto settings = with_size<cine_settings>();
  cine_player_settings(play.player, &settings);
  return settings.paused ? 0 : settings.speed;
}

/// Rounds up, and leaves a time exact if the factor is 1.
cine_time scaled(cine_time time, double factor) {
  constexpr double kFarthest = 4e18;
  if (factor == 1) return time;
  return static_cast<cine_time>(std::min(std::ceil(static_cast<double>(time) * factor), kFarthest));
}

void move_clock(Binding& binding, cine_time elapsed) {
  binding.now = sum_of(binding.now, elapsed);
  cine_director_advance(binding.host.director, elapsed);
}

/// The director steps aside while a cutscene has the camera.
void lend_camera(Binding& binding, const Play* cutscene) {
  if (binding.host.director == nullptr) return;
  auto frame = with_size<cine_frame>();
  if (cutscene != nullptr) cine_player_frame(cutscene->player, &frame);
  if (frame.has_camera || binding.has_camera)
    cine_director_sequence(binding.host.director, frame.has_camera ? &frame.camera : nullptr);
  binding.has_camera = frame.has_camera;
}

/// A skip runs a player ahead, and the clock follows it, so that blends end as if they were
/// watched.
void keep_up_with(Binding& binding, Play& play) {
  const cine_time ahead = cine_player_time(play.player) - play.given;
  if (ahead > 0) {
    play.given += ahead;
    move_clock(binding, ahead);
  }
  if (play.sort == Sort::Cutscene) lend_camera(binding, &play);
}

void hand_out(lua_State* state, Binding& binding, cine_player* player, const cine_event& event) {
  const cine_lua_host& host = binding.host;
  if (event.kind == CINE_EVENT_FLAG || event.kind == CINE_EVENT_ADD)
    store_flag(binding, event.as.flag.name, event.as.flag.value);
  if (host.before_event != nullptr) host.before_event(host.user, player, &event);
  // The end of a cutscene does not release a conversation's coverage.
  if (event.kind == CINE_EVENT_CAMERA || live_play(binding, Sort::Dialogue) == nullptr)
    cine_director_follow(host.director, &event);
  call_handlers(state, binding, player, event);
  if (host.after_event != nullptr) host.after_event(host.user, player, &event);
}

bool deliver_from_director(lua_State* state, Binding& binding) {
  auto event = with_size<cine_event>();
  bool has_any = false;
  while (cine_director_next(binding.host.director, &event)) {
    hand_out(state, binding, nullptr, event);
    has_any = true;
  }
  return has_any;
}

/// Takes a stopped play one step towards its end.
void wind_down(Play& play) {
  if (play.course == Course::Hurried) {
    cine_player_reset(play.player);
    return;
  }
  play.course = Course::Hurried;
  if (cine_player_state(play.player) == CINE_STATE_PLAYING) cine_player_press(play.player);
}

/// Hands out the play's next event, if it has one now.
bool deliver_from(lua_State* state, Binding& binding, Play& play) {
  auto event = with_size<cine_event>();
  bool has_event = cine_player_next(play.player, &event);
  for (int tries = 0; !has_event && !play.is_live() && tries < 2; ++tries) {
    wind_down(play);
    has_event = cine_player_next(play.player, &event);
  }
  keep_up_with(binding, play);
  if (!has_event) {
    const cine_state reached = cine_player_state(play.player);
    // The host has reset it before it began, or has taken its end.
    if (reached == CINE_STATE_IDLE || reached == CINE_STATE_DONE) drop(binding, play);
    return false;
  }
  if (play.course == Course::Waiting) play.course = Course::Running;
  deliver_from_director(state, binding);
  const bool is_last = event.kind == CINE_EVENT_END || event.kind == CINE_EVENT_RESET;
  if (is_last) play.course = Course::Ended;
  hand_out(state, binding, play.player, event);
  if (is_last && play.sort == Sort::Cutscene) lend_camera(binding, nullptr);
  if (is_last) drop(binding, play);
  return true;
}

/// The oldest play that is newer than this number.
Play* play_after(Binding& binding, std::uint64_t number) {
  Play* oldest = nullptr;
  for (Play& play : binding.plays) {
    if (play.player == nullptr || play.number <= number) continue;
    if (oldest == nullptr || play.number < oldest->number) oldest = &play;
  }
  return oldest;
}

bool deliver_next(lua_State* state, Binding& binding) {
  std::uint64_t tried = 0;
  while (Play* play = play_after(binding, tried)) {
    tried = play->number;
    if (deliver_from(state, binding, *play)) return true;
  }
  return deliver_from_director(state, binding);
}

/// Leaves the player's memory on the stack, or nil if the host has made it.
cine_player* push_player(lua_State* state, const Binding& binding, const cine_asset* asset) {
  if (binding.host.make_player != nullptr) {
    lua_pushnil(state);
    return binding.host.make_player(binding.host.user, asset);
  }
  const std::size_t size = cine_player_size(asset);
  cine_player* player = nullptr;
  cine_player_create(lua_newuserdatauv(state, size, 0), size, asset, &binding.world, &player);
  return player;
}

}  // namespace

Play* live_play(Binding& binding, Sort sort) {
  for (Play& play : binding.plays) {
    if (play.is_live() && play.sort == sort) return &play;
  }
  return nullptr;
}

cine_status start(lua_State* state, const cine_asset* asset, const char* entry) {
  const cine_asset_kind kind = info_of(asset).kind;
  if (kind == CINE_ASSET_RIG || kind == CINE_ASSET_TRACK) return CINE_ERROR_ARGUMENT;
  Binding& binding = *push_binding(state);
  Play fresh{push_player(state, binding, asset),
             kind == CINE_ASSET_DIALOGUE ? Sort::Dialogue : Sort::Cutscene};
  // It waits to start, so that it sees the flags which the play that it replaces has yet to set.
  const cine_status status = fresh.player != nullptr
                                 ? cine_player_start_when_ready(fresh.player, entry)
                                 : CINE_ERROR_MEMORY;
  if (status != CINE_OK) {
    drop(binding, fresh);
    lua_pop(state, 2);
    return status;
  }
  if (Play* old = live_play(binding, fresh.sort)) stop(binding, *old);
  auto* slot = std::ranges::find(binding.plays, nullptr, &Play::player);
  fresh.number = ++binding.plays_begun;
  *slot = fresh;
  lua_setiuservalue(state, -2, static_cast<int>(slot - binding.plays.data()) + 1);
  lua_pop(state, 1);
  return CINE_OK;
}

void stop(Binding& binding, Play& play) {
  if (play.course == Course::Waiting) return drop(binding, play);
  play.course = Course::Stopping;
  cine_player_stop_skipping(play.player);
}

void drop(Binding& binding, Play& play) {
  if (play.player != nullptr && binding.host.drop_player != nullptr)
    binding.host.drop_player(binding.host.user, play.player);
  play = {};
}

void deliver(lua_State* state, Binding& binding) {
  if (binding.is_delivering) return;
  binding.is_delivering = true;
  while (deliver_next(state, binding)) {
  }
  binding.is_delivering = false;
}

cine_time time_to_next(const Binding& binding) {
  cine_time soonest = cine_director_quiet_for(binding.host.director);
  if (binding.host.director == nullptr) soonest = CINE_NEVER;
  for (const Play& play : binding.plays) {
    if (play.player == nullptr) continue;
    if (!play.is_live()) return 0;
    const cine_time due = cine_player_due(play.player);
    const double speed = speed_of(play);
    const bool awaits_cast = cine_player_state(play.player) == CINE_STATE_AWAITING_CAST;
    if (due == CINE_NEVER || speed == 0 || awaits_cast) continue;
    soonest = std::min(soonest, scaled(due - cine_player_time(play.player), 1 / speed));
  }
  return soonest;
}

void advance(lua_State* state, Binding& binding, cine_time elapsed) {
  deliver(state, binding);
  while (elapsed > 0) {
    const cine_time step = std::clamp<cine_time>(time_to_next(binding), 1, elapsed);
    elapsed -= step;
    for (Play& play : binding.plays) {
      if (play.player == nullptr) continue;
      play.given = sum_of(cine_player_time(play.player), scaled(step, speed_of(play)));
      cine_player_advance(play.player, step);
    }
    move_clock(binding, step);
    deliver(state, binding);
  }
}

}  // namespace cine::lua
