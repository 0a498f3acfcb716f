#include "runtime/lua/plays.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/lua/handlers.hpp"
#include "runtime/lua/values.hpp"

namespace cine::lua {
namespace {

using Status = PlaySlot::Status;

/// How fast the host has set a player's clock to run.
double speed_of(const PlaySlot& play) {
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
  binding.now = saturating_add(binding.now, elapsed);
  cine_director_advance(binding.host.director, elapsed);
}

/// Tells the director whether this play has the camera, and where that camera is. A dialogue has it
/// while it plays a cutscene. Of two plays with a camera, the newer one counts.
void sync_play_camera(Binding& binding, const PlaySlot& play) {
  if (binding.host.director == nullptr || binding.camera_holder > play.number) return;
  const bool is_calling = cine_player_current_asset(play.player) != cine_player_asset(play.player);
  auto frame = with_size<cine_frame>();
  if (play.status != Status::Ended && (play.kind == PlayKind::Cutscene || is_calling))
    cine_player_frame(play.player, &frame);
  if (!frame.has_camera && binding.camera_holder != play.number) return;
  cine_director_sequence(binding.host.director, frame.has_camera ? &frame.camera : nullptr);
  binding.camera_holder = frame.has_camera ? play.number : 0;
}

/// A skip runs a player ahead, and the clock follows it, so that blends end as if they were
/// watched.
void catch_up_clock(Binding& binding, PlaySlot& play) {
  const cine_time ahead = cine_player_time(play.player) - play.synced_time;
  if (ahead > 0) {
    // If another play is skipping too, this stretch is not counted again.
    for (PlaySlot& each : binding.plays) each.synced_time = saturating_add(each.synced_time, ahead);
    move_clock(binding, ahead);
  }
  sync_play_camera(binding, play);
}

/// `play` is null for an event of the director.
void dispatch_event(lua_State* state, Binding& binding, const PlaySlot* play,
                    const cine_event& event) {
  const cine_lua_host& host = binding.host;
  cine_player* player = play != nullptr ? play->player : nullptr;
  if (event.kind == CINE_EVENT_FLAG || event.kind == CINE_EVENT_ADD)
    store_flag(binding, event.asset, event.as.flag.name, event.as.flag.value);
  if (host.before_event != nullptr) host.before_event(host.user, player, &event);
  if (play != nullptr) cine_director_follow(host.director, &event);
  call_handlers(state, binding, player, play != nullptr ? play->number : 0, event);
  if (host.after_event != nullptr) host.after_event(host.user, player, &event);
}

bool deliver_from_director(lua_State* state, Binding& binding) {
  auto event = with_size<cine_event>();
  bool has_any = false;
  while (cine_director_next(binding.host.director, &event)) {
    dispatch_event(state, binding, nullptr, event);
    has_any = true;
  }
  return has_any;
}

bool enters_new_content(const cine_event& event) {
  return event.kind == CINE_EVENT_NODE || event.kind == CINE_EVENT_LINE ||
         event.kind == CINE_EVENT_LINE_COMPLETE || event.kind == CINE_EVENT_CHOICE ||
         event.kind == CINE_EVENT_CALL;
}

/// Takes the next event of a stopped play. There always is one, and the last is an end or a reset.
void take_from_stopped(PlaySlot& play, cine_event& event) {
  bool has_event = cine_player_next(play.player, &event);
  if (!has_event && play.status == Status::Stopping) {
    play.status = Status::CompletingLine;
    if (cine_player_state(play.player) == CINE_STATE_PLAYING) cine_player_press(play.player);
    has_event = cine_player_next(play.player, &event);
  }
  if (has_event && !enters_new_content(event)) return;
  // A player that has not begun announces no reset, but a script may be waiting for its end.
  cine_player_reset(play.player);
  event = with_size<cine_event>();
  event.kind = CINE_EVENT_RESET;
  event.asset = cine_player_asset(play.player);
  event.node = "";
  event.index = event.who.index = CINE_NONE;
}

/// Hands out the play's next event, if it has one now.
bool deliver_from(lua_State* state, Binding& binding, PlaySlot& play) {
  auto event = with_size<cine_event>();
  const bool has_event = !play.is_live() || cine_player_next(play.player, &event);
  if (!play.is_live()) take_from_stopped(play, event);
  catch_up_clock(binding, play);
  if (!has_event) {
    // The host may have reset the player before it began, or taken its end event itself.
    const cine_state reached = cine_player_state(play.player);
    if (reached == CINE_STATE_IDLE || reached == CINE_STATE_DONE) stop(play);
    return !play.is_live();
  }
  if (play.status == Status::Waiting) {
    play.status = Status::Running;
    if (play.skips) cine_player_skip(play.player);
  }
  deliver_from_director(state, binding);
  const bool is_last = event.kind == CINE_EVENT_END || event.kind == CINE_EVENT_RESET;
  if (is_last) play.status = Status::Ended;
  dispatch_event(state, binding, &play, event);
  if (is_last) sync_play_camera(binding, play);
  if (is_last) drop(binding, play);
  return true;
}

/// The oldest play that is newer than this number.
PlaySlot* play_after(Binding& binding, std::uint64_t number) {
  PlaySlot* oldest = nullptr;
  for (PlaySlot& play : binding.plays) {
    if (play.player == nullptr || play.number <= number) continue;
    if (oldest == nullptr || play.number < oldest->number) oldest = &play;
  }
  return oldest;
}

bool deliver_next(lua_State* state, Binding& binding) {
  std::uint64_t tried = 0;
  while (PlaySlot* play = play_after(binding, tried)) {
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

cine_status begin(PlaySlot& play, cine_store* store, const StartRequest& request) {
  if (play.player == nullptr) return CINE_ERROR_MEMORY;
  const cine_status attached =
      store != nullptr ? cine_player_use_store(play.player, store) : CINE_OK;
  if (attached != CINE_OK) return attached;
  // It waits to start, so that it sees the flags which the play that it replaces has yet to set.
  if (request.snapshot == nullptr) return cine_player_start_when_ready(play.player, request.entry);
  const cine_status status =
      cine_player_restore(play.player, request.snapshot, request.snapshot_size, request.restored);
  play.synced_time = cine_player_time(play.player);
  return status;
}

}  // namespace

PlaySlot* live_play(Binding& binding, PlayKind kind) {
  for (PlaySlot& play : binding.plays) {
    if (play.is_live() && play.kind == kind) return &play;
  }
  return nullptr;
}

cine_status start(lua_State* state, const StartRequest& request) {
  const cine_asset_kind kind = info_of(request.asset).kind;
  if (kind == CINE_ASSET_RIG || kind == CINE_ASSET_TRACK) return CINE_ERROR_ARGUMENT;
  Binding& binding = *push_binding(state);
  PlaySlot fresh{push_player(state, binding, request.asset),
                 kind == CINE_ASSET_DIALOGUE ? PlayKind::Dialogue : PlayKind::Cutscene};
  const auto slot = std::ranges::find(binding.plays, nullptr, &PlaySlot::player);
  const cine_status status =
      slot != binding.plays.end() ? begin(fresh, binding.host.store, request) : CINE_ERROR_FULL;
  if (status != CINE_OK) {
    drop(binding, fresh);
    lua_pop(state, 2);
    return status;
  }
  if (PlaySlot* old = live_play(binding, fresh.kind)) stop(*old);
  fresh.number = ++binding.plays_begun;
  *slot = fresh;
  lua_setiuservalue(state, -2, static_cast<int>(slot - binding.plays.begin()) + 1);
  lua_pop(state, 1);
  return CINE_OK;
}

void stop(PlaySlot& play) {
  play.status = Status::Stopping;
  cine_player_stop_skipping(play.player);
}

void drop(Binding& binding, PlaySlot& play) {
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

void deliver_to_caller(lua_State* state) {
  const bool is_main = lua_pushthread(state) == 1;
  lua_pop(state, 1);
  if (is_main) deliver(state, binding_of(state));
}

cine_time time_to_next(const Binding& binding) {
  cine_time soonest = cine_director_quiet_for(binding.host.director);
  if (binding.host.director == nullptr) soonest = CINE_NEVER;
  for (const PlaySlot& play : binding.plays) {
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
    for (PlaySlot& play : binding.plays) {
      if (play.player == nullptr) continue;
      play.synced_time =
          saturating_add(cine_player_time(play.player), scaled(step, speed_of(play)));
      cine_player_advance(play.player, step);
    }
    move_clock(binding, step);
    deliver(state, binding);
  }
}

}  // namespace cine::lua
