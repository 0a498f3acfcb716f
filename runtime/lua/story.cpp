#include <cstring>

#include "runtime/lua/handlers.hpp"
#include "runtime/lua/plays.hpp"
#include "runtime/lua/table_writer.hpp"
#include "runtime/lua/values.hpp"

// The `dialogue` and `cutscene` tables. The functions that they share have the `PlayKind` as an
// upvalue.

namespace cine::lua {
namespace {

PlayKind play_kind_of(lua_State* state) {
  return static_cast<PlayKind>(lua_tointeger(state, lua_upvalueindex(1)));
}

/// Delivers the events that are due, and returns the live play or null. The pointer is only valid
/// until Lua next runs.
PlaySlot* current_play(lua_State* state) {
  deliver_to_caller(state);
  return live_play(binding_of(state), play_kind_of(state));
}

cine_player* current_player(lua_State* state) {
  const PlaySlot* play = current_play(state);
  return play != nullptr ? play->player : nullptr;
}

/// False for a cutscene, and for a dialogue while it plays one.
bool is_in_dialogue(const cine_player* player) {
  return info_of(cine_player_current_asset(player)).kind == CINE_ASSET_DIALOGUE;
}

/// Delivers the events that a call has caused, and pushes whether the call succeeded.
int deliver_and_push_result(lua_State* state, cine_status status) {
  deliver_to_caller(state);
  lua_pushboolean(state, status == CINE_OK ? 1 : 0);
  return 1;
}

int start_play(lua_State* state) {
  const char* path = luaL_checkstring(state, 1);
  const char* entry = luaL_optstring(state, 2, nullptr);
  const cine_asset* asset = load_asset(state, path);
  const cine_asset_kind kind = info_of(asset).kind;
  if (play_kind_of(state) == PlayKind::Dialogue && kind != CINE_ASSET_DIALOGUE)
    luaL_error(state, "`%s` is not a dialogue", path);
  if (play_kind_of(state) == PlayKind::Cutscene && kind != CINE_ASSET_SCENE &&
      kind != CINE_ASSET_CUES)
    luaL_error(state, "`%s` is not a scene or a cue sheet", path);
  const cine_status status = start(state, {asset, entry});
  if (status == CINE_ERROR_FULL)
    luaL_error(state, "too many plays have been started in one instant");
  if (status == CINE_ERROR_NOT_FOUND) luaL_error(state, "`%s` has no entry `%s`", path, entry);
  if (status != CINE_OK) luaL_error(state, "cannot start `%s`: %s", path, cine_status_text(status));
  lua_pushinteger(state, static_cast<lua_Integer>(binding_of(state).plays_begun));
  return 1;
}

int stop_play(lua_State* state) {
  PlaySlot* play = live_play(binding_of(state), play_kind_of(state));
  if (play != nullptr) stop(*play);
  return deliver_and_push_result(state, play != nullptr ? CINE_OK : CINE_ERROR_STATE);
}

int skip_play(lua_State* state) {
  PlaySlot* play = current_play(state);
  if (play == nullptr) return deliver_and_push_result(state, CINE_ERROR_STATE);
  play->skips = play->status == PlaySlot::Status::Waiting;
  const cine_status status = cine_player_skip(play->player);
  return deliver_and_push_result(state, play->skips ? CINE_OK : status);
}

int active_play(lua_State* state) {
  const cine_player* player = current_player(state);
  lua_pushstring(state, player != nullptr ? info_of(cine_player_asset(player)).id : nullptr);
  return 1;
}

int play_state(lua_State* state) {
  static constexpr std::array kWords{"idle", "waiting", "playing", "complete", "choosing", "idle"};
  lua_pushstring(state, kWords[static_cast<std::size_t>(cine_player_state(current_player(state)))]);
  return 1;
}

int play_time(lua_State* state) {
  const cine_player* player = current_player(state);
  TableWriter(state).seconds(player != nullptr ? cine_player_time(player) : CINE_NO_TIME);
  return 1;
}

cine_frame current_frame(lua_State* state) {
  auto frame = with_size<cine_frame>();
  cine_player_frame(current_player(state), &frame);
  return frame;
}

int shown_line(lua_State* state) {
  const cine_frame frame = current_frame(state);
  TableWriter table(state);
  if (!frame.has_line) {
    table.null();
    return 1;
  }
  const cine_line& line = frame.line;
  const cine_player* player = live_play(binding_of(state), play_kind_of(state))->player;
  const char* speaker = is_in_dialogue(player) ? line.name : line.speaker.id;
  table.begin_object().key("speaker").text_or_null(speaker).key("key").text(line.key);
  table.key("text").text(line.text).key("shown").text({line.text, line.shown_bytes});
  table.key("complete").flag(line.shown == line.length).end_object();
  return 1;
}

int fade_bars_and_music(lua_State* state) {
  const cine_frame frame = current_frame(state);
  TableWriter table(state);
  table.begin_object().key("fade").number(frame.fade).key("bars").number(frame.bars);
  table.key("music").text_or_null(frame.music).end_object();
  return 1;
}

int finish_task(lua_State* state) {
  const auto token = static_cast<std::uint64_t>(luaL_checkinteger(state, 1));
  const PlaySlot* play = current_play(state);
  // The tasks of a cutscene that a dialogue plays come in a `CutsceneEvent`, so either table will
  // do.
  const PlaySlot* caller = live_play(binding_of(state), PlayKind::Dialogue);
  if (caller != nullptr && caller->number == token >> kTokenBits && !is_in_dialogue(caller->player))
    play = caller;
  if (play == nullptr || play->number != token >> kTokenBits)
    return deliver_and_push_result(state, CINE_ERROR_NOT_FOUND);
  return deliver_and_push_result(state,
                                 cine_player_finish(play->player, static_cast<cine_token>(token)));
}

int press(lua_State* state) {
  return deliver_and_push_result(state, cine_player_press(current_player(state)));
}

int list_options(lua_State* state) {
  const cine_player* player = current_player(state);
  auto option = with_size<cine_option>();
  TableWriter table(state);
  table.begin_list();
  for (std::uint32_t index = 0; cine_player_option(player, index, &option) == CINE_OK; ++index) {
    if (!option.offered) continue;
    table.begin_object().key("option").number(index + 1).key("text").text(option.text);
    table.key("key").text(option.key).end_object();
  }
  table.end_list();
  return 1;
}

/// The option that the argument names by its written place, its text or its key; or none.
std::uint32_t named_option(lua_State* state, const cine_player* player) {
  if (lua_type(state, 1) != LUA_TSTRING) {
    const lua_Integer place = luaL_checkinteger(state, 1);
    return place >= 1 && place <= INT32_MAX ? static_cast<std::uint32_t>(place - 1) : CINE_NONE;
  }
  const char* words = lua_tostring(state, 1);
  auto option = with_size<cine_option>();
  for (std::uint32_t index = 0; cine_player_option(player, index, &option) == CINE_OK; ++index) {
    const bool fits = std::strcmp(option.text, words) == 0 || std::strcmp(option.key, words) == 0;
    if (fits && option.offered) return index;
  }
  return CINE_NONE;
}

int raise_unknown_option(lua_State* state, const cine_player* player) {
  const char* wanted = lua_tostring(state, 1);
  auto option = with_size<cine_option>();
  lua_pushstring(state, "");
  for (std::uint32_t index = 0; cine_player_option(player, index, &option) == CINE_OK; ++index) {
    if (!option.offered) continue;
    const char* joint = lua_rawlen(state, -1) > 0 ? ", " : "";
    lua_pushfstring(state, "%s%d \"%s\"", joint, static_cast<int>(index + 1), option.text);
    lua_concat(state, 2);
  }
  return luaL_error(state, "option `%s` is not on offer; these are: %s", wanted,
                    lua_tostring(state, -1));
}

int choose(lua_State* state) {
  cine_player* player = current_player(state);
  if (cine_player_state(player) != CINE_STATE_AWAITING_CHOICE)
    luaL_error(state, "there is no choice to make just now");
  if (cine_player_choose(player, named_option(state, player)) != CINE_OK)
    raise_unknown_option(state, player);
  deliver_to_caller(state);
  return 0;
}

/// Answers an await with the value on top of the stack. Returns false if it does not list the name.
bool answer_one(lua_State* state, cine_player* player, cine_token token, const char* name) {
  auto held = with_size<cine_value>();
  const cine_asset* asset = cine_player_asset(player);
  if (cine_player_variable(player, name, &held) != CINE_OK || is_flag_of(asset, name)) {
    const std::int32_t value = check_flag_value(state, -1, name);
    if (cine_player_answer(player, token, name, value) != CINE_OK) return false;
    store_flag(binding_of(state), asset, name, value);
    return true;
  }
  const cine_value value = to_variable_value(state, -1, held.kind);
  const cine_status status = cine_player_answer_value(player, token, name, &value);
  if (status == CINE_ERROR_ARGUMENT)
    raise_wrong_value(state, -1, "the variable `%s`", name, held.kind);
  return status == CINE_OK;
}

void set_answers(lua_State* state, cine_player* player, const cine_event& await) {
  for (lua_pushnil(state); lua_next(state, 1) != 0; lua_pop(state, 1)) {
    luaL_argcheck(state, lua_type(state, -2) == LUA_TSTRING, 1, "flags go by their names");
    const char* name = lua_tostring(state, -2);
    if (!answer_one(state, player, await.token, name))
      luaL_error(state, "the await `%s` does not list the flag `%s`", await.as.awaited.name, name);
  }
}

int answer(lua_State* state) {
  const bool has_flags = !lua_isnoneornil(state, 1);
  if (has_flags) luaL_checktype(state, 1, LUA_TTABLE);
  cine_player* player = current_player(state);
  auto task = with_size<cine_event>();
  for (std::uint32_t index = 0; cine_player_task(player, index, &task); ++index) {
    if (task.kind != CINE_EVENT_AWAIT) continue;
    if (has_flags) set_answers(state, player, task);
    cine_player_finish(player, task.token);
    deliver_to_caller(state);
    return 0;
  }
  return luaL_error(state, "the dialogue is not awaiting the game just now");
}

void add_functions(lua_State* state, PlayKind kind, const luaL_Reg* functions) {
  lua_pushinteger(state, static_cast<lua_Integer>(kind));
  luaL_setfuncs(state, functions, 1);
}

constexpr auto kPlayFunctions = std::to_array<luaL_Reg>({
    {"start", start_play},
    {"stop", stop_play},
    {"skip", skip_play},
    {"finish", finish_task},
    {"active", active_play},
    {"state", play_state},
    {"time", play_time},
    {"line", shown_line},
    {"picture", fade_bars_and_music},
    {},
});

constexpr auto kDialogueFunctions = std::to_array<luaL_Reg>(
    {{"advance", press}, {"options", list_options}, {"choose", choose}, {"answer", answer}, {}});

}  // namespace

void push_dialogue_table(lua_State* state) {
  lua_newtable(state);
  add_functions(state, PlayKind::Dialogue, kPlayFunctions.data());
  add_functions(state, PlayKind::Dialogue, kDialogueFunctions.data());
}

void push_cutscene_table(lua_State* state) {
  lua_newtable(state);
  add_functions(state, PlayKind::Cutscene, kPlayFunctions.data());
}

}  // namespace cine::lua
