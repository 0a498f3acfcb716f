#include "runtime/lua/binding.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "runtime/lua/handlers.hpp"
#include "runtime/lua/plays.hpp"

namespace cine::lua {
namespace {

/// Its address is the binding's key in the registry.
constexpr char kBindingKey = 0;

/// Room for the few values that the library pushes outside a protected call.
constexpr int kStackRoom = 8;

/// Copies the members of a sized struct that both the host's header and ours know.
template <class Sized>
Sized known_part(const Sized& given) {
  Sized copy{};
  std::memcpy(&copy, &given,
              std::min<std::size_t>(given.size - given.size % sizeof(void*), sizeof copy));
  copy.size = sizeof copy;
  return copy;
}

int close_binding(lua_State* state) {
  auto& binding = *static_cast<Binding*>(lua_touserdata(state, 1));
  for (PlaySlot& play : binding.plays) drop(binding, play);
  return 0;
}

void set_tables(lua_State* state) {
  push_environment(state);
  push_camera_table(state);
  lua_setfield(state, -2, "camera");
  push_dialogue_table(state);
  lua_setfield(state, -2, "dialogue");
  push_cutscene_table(state);
  lua_setfield(state, -2, "cutscene");
  push_flags_table(state);
  lua_setfield(state, -2, "flags");
  push_events_table(state);
  lua_setfield(state, -2, "events");
}

int open_binding(lua_State* state) {
  const auto& host = *static_cast<const cine_lua_host*>(lua_touserdata(state, 1));
  auto* binding = new (lua_newuserdatauv(state, sizeof(Binding), kListenersValue)) Binding;
  binding->host = known_part(host);
  binding->world.size = sizeof binding->world;
  if (binding->host.world != nullptr) binding->world = known_part(*binding->host.world);
  lua_newtable(state);
  lua_setiuservalue(state, -2, kListenersValue);
  lua_newtable(state);
  lua_pushcfunction(state, close_binding);
  lua_setfield(state, -2, "__gc");
  lua_setmetatable(state, -2);
  lua_rawsetp(state, LUA_REGISTRYINDEX, &kBindingKey);
  set_tables(state);
  return 0;
}

struct StartCall {
  StartRequest request;
  cine_status status = CINE_ERROR_MEMORY;
};

int start_for_host(lua_State* state) {
  auto& call = *static_cast<StartCall*>(lua_touserdata(state, 1));
  call.status = start(state, call.request);
  return 0;
}

/// Whether the function, which can fail only for want of memory, ran to its end.
bool call_protected(lua_State* state, lua_CFunction function, const void* argument) {
  lua_pushcfunction(state, function);
  lua_pushlightuserdata(state, const_cast<void*>(argument));
  if (lua_pcall(state, 1, 0, 0) == LUA_OK) return true;
  lua_pop(state, 1);
  return false;
}

const cine_asset* find_in_pack(lua_State* state, const cine_pack* pack, const char* path) {
  if (const cine_asset* asset = cine_pack_find(pack, path)) return asset;
  const char* dot = std::strrchr(path, '.');
  if (dot == nullptr) return nullptr;
  const char* id = lua_pushlstring(state, path, static_cast<std::size_t>(dot - path));
  const cine_asset* asset = cine_pack_find(pack, id);
  lua_pop(state, 1);
  return asset;
}

cine_player* player_of(lua_State* state, PlayKind kind) {
  Binding* binding = find_binding(state);
  const PlaySlot* play = binding != nullptr ? live_play(*binding, kind) : nullptr;
  return play != nullptr ? play->player : nullptr;
}

}  // namespace

Binding* push_binding(lua_State* state) {
  lua_rawgetp(state, LUA_REGISTRYINDEX, &kBindingKey);
  return static_cast<Binding*>(lua_touserdata(state, -1));
}

Binding* find_binding(lua_State* state) {
  if (state == nullptr || lua_checkstack(state, kStackRoom) == 0) return nullptr;
  Binding* binding = push_binding(state);
  lua_pop(state, 1);
  return binding;
}

void push_environment(lua_State* state) {
  const int reference = binding_of(state).host.environment;
  lua_rawgeti(state, LUA_REGISTRYINDEX, reference != 0 ? reference : LUA_RIDX_GLOBALS);
}

cine_asset_info info_of(const cine_asset* asset) {
  auto info = with_size<cine_asset_info>();
  cine_asset_describe(asset, &info);
  return info;
}

const cine_asset* load_asset(lua_State* state, const char* path) {
  const cine_lua_host& host = binding_of(state).host;
  const char* reason = "there is no such asset";
  const cine_asset* asset = host.load != nullptr ? host.load(host.user, path, &reason)
                                                 : find_in_pack(state, host.pack, path);
  if (asset == nullptr) luaL_error(state, "cannot load `%s`: %s", path, reason);
  return asset;
}

void warn(lua_State* state, const char* format, const char* name) {
  const cine_lua_host& host = binding_of(state).host;
  if (host.on_warning == nullptr) return;
  luaL_where(state, 1);
  lua_pushfstring(state, format, name);
  lua_concat(state, 2);
  host.on_warning(host.user, lua_tostring(state, -1));
  lua_pop(state, 1);
}

}  // namespace cine::lua

using namespace cine::lua;

cine_status cine_lua_open(lua_State* state, const cine_lua_host* host) {
  if (state == nullptr || host == nullptr || host->size <= sizeof host->size)
    return CINE_ERROR_ARGUMENT;
  const cine_lua_host known = known_part(*host);
  if ((known.make_player == nullptr) != (known.drop_player == nullptr)) return CINE_ERROR_ARGUMENT;
  if (lua_checkstack(state, kStackRoom) == 0) return CINE_ERROR_MEMORY;
  if (find_binding(state) != nullptr) return CINE_ERROR_STATE;
  const bool has_table = lua_rawgeti(state, LUA_REGISTRYINDEX, known.environment) == LUA_TTABLE;
  lua_pop(state, 1);
  if (known.environment != 0 && !has_table) return CINE_ERROR_ARGUMENT;
  return call_protected(state, open_binding, host) ? CINE_OK : CINE_ERROR_MEMORY;
}

cine_status cine_lua_set_director(lua_State* state, cine_director* director) {
  Binding* binding = find_binding(state);
  if (binding == nullptr) return CINE_ERROR_ARGUMENT;
  binding->host.director = director;
  return CINE_OK;
}

cine_status cine_lua_set_store(lua_State* state, cine_store* store) {
  Binding* binding = find_binding(state);
  if (binding == nullptr) return CINE_ERROR_ARGUMENT;
  binding->host.store = store;
  cine_status result = CINE_OK;
  for (const PlaySlot& play : binding->plays) {
    const cine_status status =
        play.player != nullptr ? cine_player_use_store(play.player, store) : CINE_OK;
    if (status == CINE_OK) continue;
    cine_player_use_store(play.player, nullptr);  // The old store may be about to go.
    result = status;
  }
  return result;
}

cine_status cine_lua_advance(lua_State* state, cine_time elapsed) {
  Binding* binding = find_binding(state);
  if (binding == nullptr || elapsed < 0) return CINE_ERROR_ARGUMENT;
  if (binding->is_delivering) return CINE_ERROR_STATE;
  advance(state, *binding, elapsed);
  return CINE_OK;
}

cine_time cine_lua_time(lua_State* state) {
  const Binding* binding = find_binding(state);
  return binding != nullptr ? binding->now : 0;
}

cine_time cine_lua_due(lua_State* state) {
  const Binding* binding = find_binding(state);
  return binding != nullptr ? saturating_add(binding->now, time_to_next(*binding)) : 0;
}

cine_status cine_lua_start(lua_State* state, const cine_asset* asset, const char* entry) {
  if (find_binding(state) == nullptr || asset == nullptr) return CINE_ERROR_ARGUMENT;
  StartCall call{{asset, entry}};
  call_protected(state, start_for_host, &call);
  return call.status;
}

cine_status cine_lua_restore(lua_State* state, const cine_asset* asset, const void* snapshot,
                             size_t size, cine_restored* restored) {
  if (find_binding(state) == nullptr || asset == nullptr || snapshot == nullptr)
    return CINE_ERROR_ARGUMENT;
  StartCall call{{asset, nullptr, snapshot, size, restored}};
  call_protected(state, start_for_host, &call);
  return call.status;
}

cine_player* cine_lua_dialogue(lua_State* state) {
  return player_of(state, PlayKind::Dialogue);
}

cine_player* cine_lua_cutscene(lua_State* state) {
  return player_of(state, PlayKind::Cutscene);
}

cine_status cine_lua_tell(lua_State* state, const cine_player* player, const cine_event* event) {
  Binding* binding = find_binding(state);
  if (binding == nullptr || player == nullptr || event == nullptr ||
      event->size <= sizeof event->size)
    return CINE_ERROR_ARGUMENT;
  if (binding->is_delivering) return CINE_ERROR_STATE;
  binding->is_delivering = true;
  call_handlers(state, *binding, const_cast<cine_player*>(player), 0, known_part(*event));
  binding->is_delivering = false;
  return CINE_OK;
}
