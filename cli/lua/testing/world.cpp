#include "cli/lua/testing/world.hpp"

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "runtime/lua/arguments.hpp"
#include "runtime/lua/table_writer.hpp"
#include "runtime/player/api_conversions.hpp"

namespace cine::cli {
namespace {

TestWorld& test_world_of(lua_State* state) {
  return *static_cast<TestWorld*>(lua_touserdata(state, lua_upvalueindex(1)));
}

/// Turns a `Failure` into a Lua error, once the exception is gone.
template <class Work>
void raise_failure_of(lua_State* state, const Work& work) {
  std::array<char, 1024> message{};
  try {
    return work();
  } catch (const Failure& failure) {
    std::string_view(failure.what()).copy(message.data(), message.size() - 1);
  }
  luaL_error(state, "%s", message.data());
}

const char* check_id(lua_State* state) {
  const char* id = luaL_checkstring(state, 1);
  LuaSandbox& sandbox = LuaSandbox::of(state);
  sandbox.charge(10 * std::strlen(id) + 200);
  TestWorld& world = test_world_of(state);
  const bool is_noted =
      world.library.members().contains(id) ||
      std::ranges::find(world.unresolved_ids, id, &UnresolvedId::id) != world.unresolved_ids.end();
  if (!is_noted) world.unresolved_ids.push_back({id, sandbox.current_line(state)});
  return id;
}

/// Time passes in frames, as in a game, since volumes and lagging cameras sample once a frame.
int step_world(lua_State* state) {
  constexpr Time kFrame = kSecond / 60;
  constexpr Time kMostFrames = 3600;
  const double seconds = luaL_checknumber(state, 1);
  luaL_argcheck(state, seconds >= 0 && seconds <= 1e9, 1, "from 0 to 10^9 seconds");
  LuaSandbox& sandbox = LuaSandbox::of(state);
  Time left = cine_from_seconds(seconds);
  const Time frame = std::max(kFrame, left / kMostFrames);
  do {
    const Time step = std::min(left, frame);
    left -= step;
    if (cine_lua_advance(state, step) != CINE_OK)
      luaL_error(state, "a handler cannot step the world");
    sandbox.charge(20);
    sandbox.enforce(state);
  } while (left > 0);
  return 0;
}

int world_time(lua_State* state) {
  lua::TableWriter(state).seconds(cine_lua_time(state));
  return 1;
}

int place_member(lua_State* state) {
  const char* id = check_id(state);
  const Vec3 position = from_public(lua::check_point(state, 2, "a position"));
  const double yaw = luaL_optnumber(state, 3, 0);
  luaL_argcheck(state, std::abs(yaw) <= 1e9, 3, "an angle in degrees");
  test_world_of(state).game.simulation().place(id, {position, figure_rotation({yaw, 0})});
  return 0;
}

int remove_member(lua_State* state) {
  const char* id = check_id(state);
  test_world_of(state).game.simulation().remove(id);
  return 0;
}

int member_position(lua_State* state) {
  const char* id = check_id(state);
  const std::optional<Transform> stance =
      test_world_of(state).game.simulation().locate(id, cine_lua_time(state));
  stance ? lua::TableWriter(state).point(to_public(stance->position))
         : lua::TableWriter(state).null();
  return 1;
}

int set_walks(lua_State* state) {
  const int walks = lua::check_word(state, 1, "a way to walk", sim::kWalkWords);
  test_world_of(state).game.simulation().world_state().walks = static_cast<sim::Walks>(walks);
  return 0;
}

int choose_rig(lua_State* state) {
  const char* path = luaL_checkstring(state, 1);
  const cine_asset* rig = nullptr;
  raise_failure_of(state, [&] { rig = test_world_of(state).library.load(path); });
  if (describe(rig).kind != CINE_ASSET_RIG) luaL_error(state, "`%s` is not a rig", path);
  test_world_of(state).game.use_rig(rig);
  return 0;
}

int run_game_script(lua_State* state) {
  const char* path = luaL_checkstring(state, 1);
  const SourceFile* script = nullptr;
  raise_failure_of(state, [&] { script = &test_world_of(state).library.script(path); });
  LuaSandbox::of(state).push_script(state, *script);
  lua_call(state, 0, 1);
  return 1;
}

int is_known_flag(lua_State* state) {
  const char* name = luaL_checkstring(state, 1);
  const TestWorld& world = test_world_of(state);
  const bool is_known = world.game.simulation().world_state().variables.has(name) ||
                        world.library.flags().contains(name);
  lua_pushboolean(state, is_known ? 1 : 0);
  return 1;
}

constexpr auto kWorldFunctions = std::to_array<luaL_Reg>({
    {"step", step_world},
    {"time", world_time},
    {"place", place_member},
    {"remove", remove_member},
    {"position", member_position},
    {"walks", set_walks},
    {"rig", choose_rig},
    {"run", run_game_script},
    {},
});

}  // namespace

std::optional<ScriptFault> unknown_id_fault(std::span<const UnresolvedId> ids,
                                            const AssetLibrary& library) {
  constexpr std::size_t kMostListed = 5;
  for (const auto& [id, location] : ids) {
    if (library.members().contains(id) || library.is_named_by_script(id)) continue;
    const std::vector<std::string_view> known(library.members().begin(), library.members().end());
    std::string message = fmt::format("no cast, rig or script has the id {}", quoted(id));
    if (const std::optional<Guess> meant = guess(id, known)) {
      message += fmt::format("; did you mean {}?", quoted(meant->name));
    } else if (!known.empty()) {
      message += "; the nearest are " + quoted_list(nearest(id, known, kMostListed), "and");
    }
    return ScriptFault{location.file, location.line, message};
  }
  return {};
}

void open_world_table(lua_State* state, TestWorld& world) {
  lua_newtable(state);
  lua_pushlightuserdata(state, &world);
  luaL_setfuncs(state, kWorldFunctions.data(), 1);
  lua_setglobal(state, "world");
}

void push_is_known_flag(lua_State* state, TestWorld& world) {
  lua_pushlightuserdata(state, &world);
  lua_pushcclosure(state, is_known_flag, 1);
}

int time_to_next_event(lua_State* state) {
  const Time due = cine_lua_due(state);
  lua::TableWriter(state).seconds(due == kNever ? kNever : due - cine_lua_time(state));
  return 1;
}

}  // namespace cine::cli
