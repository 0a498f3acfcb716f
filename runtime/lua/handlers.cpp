#include "runtime/lua/handlers.hpp"

#include <algorithm>

#include "runtime/lua/table_writer.hpp"
#include "runtime/lua/values.hpp"
#include "runtime/trace/event_fields.hpp"

namespace cine::lua {
namespace {

struct EventDispatch {
  const Binding* binding;
  cine_player* player;
  std::uint64_t play;
  const cine_event* event;
  const char* kind;
};

/// An event that a host has made by hand may have no asset.
const cine_asset* asset_of(const cine_player* player, const cine_event& event) {
  return event.asset != nullptr ? event.asset : cine_player_asset(player);
}

/// The `kind` that scripts see for an event, or null for an event that only concerns the host.
const char* kind_of(const cine_player* player, const cine_event& event) {
  const bool is_dialogue =
      player != nullptr && info_of(asset_of(player, event)).kind == CINE_ASSET_DIALOGUE;
  switch (event.kind) {
    case CINE_EVENT_START: return is_dialogue ? "DialogueStarted" : "CutsceneStarted";
    case CINE_EVENT_END:
    case CINE_EVENT_RESET: return is_dialogue ? "DialogueEnded" : "CutsceneEnded";
    case CINE_EVENT_RETURN: return "DialogueEvent";
    case CINE_EVENT_LINE: return "DialogueLine";
    case CINE_EVENT_CHOICE: return "DialogueChoice";
    case CINE_EVENT_CHOSEN: return "DialogueChosen";
    case CINE_EVENT_TRACK_ENDED: return "TrackEnded";
    case CINE_EVENT_POINT_OF_INTEREST: return "PointOfInterest";
    case CINE_EVENT_BLIP: return nullptr;
    default: break;
  }
  if (trace::event_name(event).empty()) return nullptr;
  return is_dialogue ? "DialogueEvent" : "CutsceneEvent";
}

void write_own_fields(const EventDispatch& dispatch, TableWriter& table) {
  const cine_event& event = *dispatch.event;
  table.key("kind").text(dispatch.kind).key("time").seconds(dispatch.binding->now);
  if (!trace::event_name(event).empty()) table.key("event").text(trace::event_name(event));
  if (dispatch.player != nullptr)
    table.key("asset").text(info_of(asset_of(dispatch.player, event)).id);
  if (event.kind == CINE_EVENT_CALL) table.key("callee").text(info_of(event.as.call.asset).id);
  if (event.kind == CINE_EVENT_RETURN) table.key("event").text("return");
  if (event.skipped) table.key("skipped").flag(true);
  if (dispatch.play != 0) table.key("play").number(static_cast<double>(dispatch.play));
  if (event.token != 0)
    table.key("token").number(static_cast<double>((dispatch.play << kTokenBits) | event.token));
  if (event.kind == CINE_EVENT_RESET) table.key("stopped").flag(true);
  if (event.kind == CINE_EVENT_FLAG || event.kind == CINE_EVENT_ADD)
    table.key("flag").text(event.as.flag.name);
  if (event.kind == CINE_EVENT_SET) table.key("flag").text(event.as.variable.name);
}

void push_event(lua_State* state, const EventDispatch& dispatch) {
  TableWriter table(state);
  table.begin_object();
  trace::EventFields(dispatch.player, *dispatch.event, table, trace::Audience::Script).write();
  write_own_fields(dispatch, table);
  table.end_object();
}

int add_traceback(lua_State* state) {
  luaL_traceback(state, state, luaL_tolstring(state, 1, nullptr), 1);
  return 1;
}

/// Calls the function below the argument on the stack, and gives its error to the host.
void call_guarded(lua_State* state, const cine_lua_host& host) {
  const int handler = lua_gettop(state) - 1;
  lua_pushcfunction(state, host.describe_error != nullptr ? host.describe_error : add_traceback);
  lua_insert(state, handler);
  if (lua_pcall(state, 1, 0, handler) != LUA_OK && host.on_error != nullptr) {
    const bool is_text = lua_type(state, -1) == LUA_TSTRING;
    host.on_error(host.user, is_text ? lua_tostring(state, -1) : "an error that is not text");
  }
  lua_settop(state, handler - 1);
}

/// Pushes a global if it exists. The access is raw, as a strict environment raises an error for a
/// missing one.
bool push_global(lua_State* state, const char* name) {
  push_environment(state);
  lua_pushstring(state, name);
  const bool is_there = lua_rawget(state, -2) != LUA_TNIL;
  lua_remove(state, -2);
  if (!is_there) lua_pop(state, 1);
  return is_there;
}

void call_script_action(lua_State* state, const EventDispatch& dispatch) {
  const char* name = dispatch.event->as.named.name;
  if (!push_global(state, name))
    return warn(state, "a `Script` action calls `%s`, which is not defined", name);
  lua_pushstring(state, dispatch.event->as.named.arg);
  call_guarded(state, dispatch.binding->host);
}

/// A game's function may share its name with one of Lua's own, which must not answer it. The global
/// of that name is on top of the stack.
bool is_luas_own_function(lua_State* state, std::string_view name) {
  // A sandbox may have put functions written in Lua in the place of these.
  static constexpr auto kOftenWrapped =
      std::to_array<std::string_view>({"next", "pairs", "xpcall"});
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"assert",   "collectgarbage", "dofile",       "error",    "getmetatable", "ipairs", "load",
       "loadfile", "pcall",          "print",        "rawequal", "rawget",       "rawlen", "rawset",
       "require",  "select",         "setmetatable", "tonumber", "tostring",     "type",   "warn"});
  return std::ranges::count(kOftenWrapped, name) > 0 ||
         (std::ranges::count(kNames, name) > 0 && lua_iscfunction(state, -1) != 0);
}

/// A global that is a function is called, and one that is a plain value is the result itself. Nil
/// leaves the host's answer.
int answer_function(lua_State* state) {
  const auto& dispatch = *static_cast<const EventDispatch*>(lua_touserdata(state, 1));
  const auto& asked = dispatch.event->as.function;
  if (!push_global(state, asked.name) || is_luas_own_function(state, asked.name)) return 0;
  if (lua_isfunction(state, -1)) {
    auto argument = with_size<cine_value>();
    std::uint32_t count = 0;
    for (; cine_player_argument(dispatch.player, count, &argument) == CINE_OK; ++count)
      push_value(state, argument);
    lua_call(state, static_cast<int>(count), 1);
  } else if (to_value(state, -1).kind == CINE_VALUE_NULL) {
    return 0;
  }
  const cine_value result = to_value(state, -1);
  if (lua_isnil(state, -1) || cine_player_give(dispatch.player, &result) != CINE_ERROR_ARGUMENT)
    return 0;
  return raise_wrong_value(state, -1, "the result of `%s`", asked.name, asked.gives);
}

/// Pushes every handler before any is called, so that removing a listener does not make another
/// miss the event.
void push_handlers(lua_State* state) {
  push_global(state, "on_event");
  push_binding(state);
  lua_getiuservalue(state, -1, kListenersValue);
  lua_remove(state, -2);
  const int listeners = lua_gettop(state);
  const auto count = static_cast<int>(lua_rawlen(state, listeners));
  luaL_checkstack(state, count + LUA_MINSTACK, "too many listeners");
  for (int index = 1; index <= count; ++index) lua_rawgeti(state, listeners, index);
  lua_remove(state, listeners);
}

int run_handlers(lua_State* state) {
  const auto& dispatch = *static_cast<const EventDispatch*>(lua_touserdata(state, 1));
  lua_settop(state, 0);
  push_handlers(state);
  const int handlers = lua_gettop(state);
  // The table is made first, as a handler may steer the player that it describes.
  if (handlers > 0) push_event(state, dispatch);
  if (dispatch.event->kind == CINE_EVENT_SCRIPT) call_script_action(state, dispatch);
  for (int handler = 1; handler <= handlers; ++handler) {
    lua_pushvalue(state, handler);
    lua_pushvalue(state, handlers + 1);
    call_guarded(state, dispatch.binding->host);
  }
  return 0;
}

void push_listeners(lua_State* state) {
  luaL_checktype(state, 1, LUA_TFUNCTION);
  lua_settop(state, 1);
  push_binding(state);
  lua_getiuservalue(state, -1, kListenersValue);
}

int listen(lua_State* state) {
  push_listeners(state);
  lua_pushvalue(state, 1);
  lua_rawseti(state, -2, static_cast<lua_Integer>(lua_rawlen(state, -2)) + 1);
  lua_settop(state, 1);
  return 1;
}

int unlisten(lua_State* state) {
  push_listeners(state);
  const int listeners = lua_gettop(state);
  const auto count = static_cast<lua_Integer>(lua_rawlen(state, listeners));
  lua_Integer kept = 0;
  for (lua_Integer index = 1; index <= count; ++index) {
    lua_rawgeti(state, listeners, index);
    lua_pushnil(state);
    lua_rawseti(state, listeners, index);
    if (lua_rawequal(state, -1, 1) == 0) lua_rawseti(state, listeners, ++kept);
    lua_settop(state, listeners);
  }
  return 0;
}

}  // namespace

void call_handlers(lua_State* state, const Binding& binding, cine_player* player,
                   std::uint64_t play, const cine_event& event) {
  EventDispatch dispatch{&binding, player, play, &event, kind_of(player, event)};
  const bool is_question = event.kind == CINE_EVENT_FUNCTION;
  if (dispatch.kind == nullptr && !is_question) return;
  lua_pushcfunction(state, is_question ? answer_function : run_handlers);
  lua_pushlightuserdata(state, &dispatch);
  call_guarded(state, binding.host);
}

void push_events_table(lua_State* state) {
  static constexpr auto kFunctions =
      std::to_array<luaL_Reg>({{"listen", listen}, {"unlisten", unlisten}, {}});
  lua_newtable(state);
  luaL_setfuncs(state, kFunctions.data(), 0);
}

}  // namespace cine::lua
