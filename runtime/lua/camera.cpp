#include <algorithm>

#include "runtime/lua/arguments.hpp"
#include "runtime/lua/plays.hpp"
#include "runtime/lua/table_writer.hpp"

// The `camera` table.

namespace cine::lua {
namespace {

constexpr const char* kNoCamera = "no camera that is enabled is named `%s`";
constexpr const char* kNoModifier = "neither the view nor the director has a modifier named `%s`";

cine_director* director_of(lua_State* state) {
  cine_director* director = binding_of(state).host.director;
  if (director == nullptr) luaL_error(state, "there is no rig, and so no camera to direct");
  return director;
}

/// Pushes whether a call succeeded. An unknown name is only a warning, as the game can go on
/// without it; any other failure raises an error.
int push_result(lua_State* state, cine_status status, const char* if_missing = "") {
  if (status == CINE_ERROR_NOT_FOUND) {
    warn(state, if_missing, lua_type(state, 1) == LUA_TSTRING ? lua_tostring(state, 1) : "");
  } else if (status == CINE_ERROR_ARGUMENT) {
    luaL_error(state, "a number is out of range");
  } else if (status != CINE_OK) {
    luaL_error(state, "%s", cine_status_text(status));
  }
  lua_pushboolean(state, status == CINE_OK ? 1 : 0);
  return 1;
}

/// Reads the `secs` option. If it is absent or negative, the director chooses the time.
cine_time blend_time(lua_State* state, int options) {
  const double seconds = number_option(state, options, "secs", -1);
  return seconds < 0 ? CINE_NO_TIME : cine_from_seconds(seconds);
}

void read_curve(lua_State* state, int options, cine_blend& blend) {
  const int type = push_option(state, options, "blend");
  if (type == LUA_TTABLE) {
    std::array<double, 4> points{};
    check_numbers(state, lua_gettop(state), "a custom `blend`", points.data(), 4);
    const auto part = [&](std::size_t index) { return static_cast<float>(points[index]); };
    blend = {CINE_CURVE_CUSTOM, blend.time, part(0), part(1), part(2), part(3)};
  } else if (type != LUA_TNIL) {
    static constexpr auto kCurves =
        std::to_array<std::string_view>({"Cut", "Linear", "EaseIn", "EaseOut", "EaseInOut"});
    blend.curve = CINE_CURVE_CUT + check_word(state, -1, "a blend", kCurves);
  }
  lua_pop(state, 1);
}

int activate(lua_State* state) {
  auto request = with_size<cine_request>();
  cine_request_init(&request, luaL_checkstring(state, 1));
  check_options(state, 2, {"blend", "secs", "priority", "duration"});
  read_curve(state, 2, request.blend);
  request.blend.time = blend_time(state, 2);
  request.duration = cine_from_seconds(number_option(state, 2, "duration", 0));
  const double priority = number_option(state, 2, "priority", CINE_OWN_PRIORITY);
  request.priority = static_cast<std::int32_t>(std::clamp<double>(priority, INT32_MIN, INT32_MAX));
  request.replaces = true;
  std::uint32_t id = 0;
  push_result(state, cine_director_request(director_of(state), &request, &id), kNoCamera);
  lua_pushinteger(state, id);
  return 1;
}

int release(lua_State* state) {
  check_options(state, 2, {"secs"});
  const cine_time time = blend_time(state, 2);
  if (lua_type(state, 1) == LUA_TNUMBER) {
    const auto id = static_cast<std::uint32_t>(luaL_checkinteger(state, 1));
    return push_result(state, cine_director_release(director_of(state), id, time));
  }
  const char* view = luaL_checkstring(state, 1);
  return push_result(state, cine_director_release_view(director_of(state), view, time), kNoCamera);
}

int play_track(lua_State* state) {
  const char* view = luaL_checkstring(state, 1);
  const char* path = luaL_checkstring(state, 2);
  const cine_asset* track = load_asset(state, path);
  if (info_of(track).kind != CINE_ASSET_TRACK) luaL_error(state, "`%s` is not a track", path);
  return push_result(state, cine_director_play_track(director_of(state), view, track, nullptr),
                     kNoCamera);
}

int set_player_view(lua_State* state) {
  const char* view = luaL_optstring(state, 1, nullptr);
  return push_result(state, cine_director_set_player_view(director_of(state), view), kNoCamera);
}

/// For the calls that take a name and a switch.
int switch_named(lua_State* state, cine_status (*call)(cine_director*, const char*, bool),
                 const char* if_missing) {
  const char* name = luaL_checkstring(state, 1);
  return push_result(state, call(director_of(state), name, check_boolean(state, 2)), if_missing);
}

int set_view_enabled(lua_State* state) {
  return switch_named(state, cine_director_enable_view, "no camera is named `%s`");
}

int set_volume_enabled(lua_State* state) {
  return switch_named(state, cine_director_enable_volume, "no volume is named `%s`");
}

int set_modifier_enabled(lua_State* state) {
  return switch_named(state, cine_director_enable_modifier, kNoModifier);
}

int set_modifier_weight(lua_State* state) {
  const char* name = luaL_checkstring(state, 1);
  const double weight = luaL_checknumber(state, 2);
  return push_result(state, cine_director_weigh_modifier(director_of(state), name, weight),
                     kNoModifier);
}

int add_trauma(lua_State* state) {
  return push_result(state,
                     cine_director_add_trauma(director_of(state), luaL_checknumber(state, 1)));
}

int add_recoil(lua_State* state) {
  const double pitch = luaL_checknumber(state, 1);
  const double yaw = luaL_optnumber(state, 2, 0);
  return push_result(state, cine_director_add_recoil(director_of(state), pitch, yaw));
}

int impulse(lua_State* state) {
  auto wanted = with_size<cine_impulse>();
  static constexpr auto kKinds = std::to_array<std::string_view>({"Shake", "Recoil", "Landing"});
  wanted.kind = check_word(state, 1, "an impulse", kKinds);
  check_options(state, 2, {"strength", "position", "radius", "pitch", "yaw"});
  wanted.strength = number_option(state, 2, "strength", 0.5);
  wanted.radius = number_option(state, 2, "radius", 0);
  wanted.pitch = number_option(state, 2, "pitch", 0);
  wanted.yaw = number_option(state, 2, "yaw", 0);
  if (push_option(state, 2, "position") != LUA_TNIL)
    wanted.position = check_point(state, lua_gettop(state), "`position`");
  return push_result(state, cine_director_impulse(director_of(state), &wanted));
}

int look(lua_State* state) {
  const double yaw = luaL_checknumber(state, 1);
  const double pitch = luaL_checknumber(state, 2);
  return push_result(state, cine_director_look(director_of(state), yaw, pitch));
}

int look_at(lua_State* state) {
  const char* point = luaL_optstring(state, 1, nullptr);
  const cine_status status = cine_director_look_at(director_of(state), point);
  if (status == CINE_OK || (status == CINE_ERROR_NOT_FOUND && point != nullptr))
    return push_result(state, status, "no point of interest is named `%s`");
  lua_pushboolean(state, 0);
  return 1;
}

int set_zoomed(lua_State* state) {
  return push_result(state, cine_director_set_zoomed(director_of(state), check_boolean(state, 1)));
}

int set_lean(lua_State* state) {
  return push_result(state, cine_director_set_lean(director_of(state), luaL_checknumber(state, 1)));
}

/// Delivers the events that are due, and then describes the director. The result is empty if there
/// is none.
cine_director_stats current_stats(lua_State* state) {
  Binding& binding = binding_of(state);
  deliver_to_caller(state);
  auto stats = with_size<cine_director_stats>();
  stats.blend = 1;
  cine_director_describe(binding.host.director, &stats);
  return stats;
}

int active_view(lua_State* state) {
  lua_pushstring(state, current_stats(state).view);
  return 1;
}

int player_view(lua_State* state) {
  lua_pushstring(state, current_stats(state).player_view);
  return 1;
}

int point_of_interest(lua_State* state) {
  lua_pushstring(state, current_stats(state).point_of_interest);
  return 1;
}

int is_blending(lua_State* state) {
  lua_pushboolean(state, current_stats(state).blend < 1 ? 1 : 0);
  return 1;
}

/// The cutscene's camera, or else the director's with the shake of what is playing.
bool showing_camera(Binding& binding, cine_camera& camera) {
  auto output = with_size<cine_output>();
  const bool is_directed = cine_director_output(binding.host.director, &output);
  camera = output.camera;
  for (const PlaySlot& play : binding.plays) {
    auto frame = with_size<cine_frame>();
    cine_player_frame(play.player, &frame);
    if (frame.has_camera) {
      camera = frame.camera;
      return true;
    }
    const cine_vec3 at = camera.position;
    camera.position = {at.x + frame.shake.x, at.y + frame.shake.y, at.z + frame.shake.z};
  }
  return is_directed;
}

int pose(lua_State* state) {
  Binding& binding = binding_of(state);
  deliver_to_caller(state);
  TableWriter table(state);
  cine_camera camera{};
  if (!showing_camera(binding, camera)) {
    table.null();
    return 1;
  }
  const cine_quat& turn = camera.rotation;
  table.begin_object().key("position").point(camera.position);
  table.key("rotation").numbers({turn.x, turn.y, turn.z, turn.w});
  table.key("fov").number(camera.fov).end_object();
  return 1;
}

constexpr auto kCameraFunctions = std::to_array<luaL_Reg>({
    {"activate", activate},
    {"release", release},
    {"play_track", play_track},
    {"set_player_view", set_player_view},
    {"set_view_enabled", set_view_enabled},
    {"set_volume_enabled", set_volume_enabled},
    {"set_modifier_enabled", set_modifier_enabled},
    {"set_modifier_weight", set_modifier_weight},
    {"add_trauma", add_trauma},
    {"add_recoil", add_recoil},
    {"impulse", impulse},
    {"look", look},
    {"look_at", look_at},
    {"set_zoomed", set_zoomed},
    {"set_lean", set_lean},
    {"active", active_view},
    {"player_view", player_view},
    {"point_of_interest", point_of_interest},
    {"is_blending", is_blending},
    {"pose", pose},
    {},
});

}  // namespace

void push_camera_table(lua_State* state) {
  lua_newtable(state);
  luaL_setfuncs(state, kCameraFunctions.data(), 0);
}

}  // namespace cine::lua
