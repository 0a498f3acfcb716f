#include <lua.hpp>

#include "cine/cine.hpp"
#include "cine/lua.h"
#include "compiler/base/strings.hpp"
#include "tests/lua/lua_project.hpp"

// The library as a game opens it: on its own state, with a pack and none of the program's parts.

namespace cine::test {
namespace {

class ScriptedHost {
 public:
  ScriptedHost() {
    cine_build({"."}, "game.cine");
    bytes_ = read_text("game.cine");
    cine_lua_host host{
        .size = sizeof host, .user = this, .pack = Pack(bytes_.data(), bytes_.size()).get()};
    host.on_error = [](void* user, const char* message) {
      static_cast<ScriptedHost*>(user)->errors.emplace_back(message);
    };
    host.before_event = [](void* user, cine_player* /*player*/, const cine_event* event) {
      static_cast<ScriptedHost*>(user)->kinds.push_back(event->kind);
    };
    luaL_openlibs(state);
    REQUIRE(cine_lua_open(state, &host) == CINE_OK);
    CHECK(cine_lua_open(state, &host) == CINE_ERROR_STATE);
  }
  ScriptedHost(const ScriptedHost&) = delete;
  ScriptedHost& operator=(const ScriptedHost&) = delete;
  ~ScriptedHost() { lua_close(state); }

  /// Returns the script's result, or its error.
  std::string run(const char* script) const {
    static_cast<void>(luaL_dostring(state, script));
    std::string result = lua_gettop(state) > 0 ? luaL_tolstring(state, -1, nullptr) : "";
    lua_settop(state, 0);
    return result;
  }

  const cine_asset* asset(const char* id) const {
    return Pack(bytes_.data(), bytes_.size()).find(id);
  }

  lua_State* state = luaL_newstate();
  Names errors;
  std::vector<cine_event_kind> kinds;

 private:
  std::string bytes_;
};

}  // namespace

TEST_CASE("a game's scripts play from its pack, and an error in a handler loses no event") {
  const LuaProject project;
  ScriptedHost host;
  host.run(
      "function cue() error('no quest') end function on_event(ev) last = ev.flag or last end\n"
      "dialogue.start('talk.ron') collectgarbage()");
  CHECK(host.kinds.empty());
  CHECK(cine_lua_advance(host.state, CINE_SECOND) == CINE_OK);
  REQUIRE(host.errors.size() == 1);
  CHECK(contains(host.errors[0], "no quest\nstack traceback"));
  CHECK(host.run("return last") == "seen");
  CHECK(std::ranges::count(host.kinds, CINE_EVENT_BLIP) == 6);
  CHECK(cine_lua_due(host.state) == CINE_NEVER);
  CHECK(lua_gettop(host.state) == 0);

  cine_player_reset(cine_lua_dialogue(host.state));
  cine_lua_advance(host.state, 0);
  CHECK(cine_lua_dialogue(host.state) == nullptr);
  CHECK(contains(host.run("dialogue.start('tlak.ron')"), "cannot load `tlak.ron`"));
  CHECK(contains(host.run("camera.activate('home')"), "no rig"));
  CHECK(contains(host.run("flags.set('seen', true)"), "lets no script"));
}

TEST_CASE("a player that the game has slowed is met at its events all the same") {
  const LuaProject project;
  ScriptedHost host;
  host.run("function on_event(ev) if ev.flag then at = ev.time end end function cue() end");
  REQUIRE(cine_lua_start(host.state, host.asset("talk"), nullptr) == CINE_OK);
  auto settings = sized<cine_settings>();
  cine_player_settings(cine_lua_dialogue(host.state), &settings);
  settings.speed = 0.5;
  cine_player_configure(cine_lua_dialogue(host.state), &settings);
  cine_lua_advance(host.state, 3 * CINE_SECOND);
  CHECK(host.run("return at") == "1.6");
  CHECK(cine_lua_time(host.state) == 3 * CINE_SECOND);
}

TEST_CASE("a saved play resumes under the scripts, with no jump of their clock") {
  const LuaProject project;
  ScriptedHost host;
  Player saved(host.asset("talk"));
  saved.start();
  saved.advance(CINE_SECOND / 2);
  while (saved.next()) {
  }
  const std::vector<unsigned char> snapshot = saved.save();
  host.run("log = '' function on_event(ev) log = log .. ev.kind .. ev.time end");
  REQUIRE(cine_lua_restore(host.state, host.asset("talk"), snapshot.data(), snapshot.size(),
                           nullptr) == CINE_OK);
  cine_lua_advance(host.state, CINE_SECOND);
  CHECK(host.run("dialogue.stop() return log") == "DialogueEvent0.3DialogueEnded1");
}

TEST_CASE("a game can keep the API out of its globals") {
  lua_State* state = luaL_newstate();
  lua_newtable(state);
  const cine_lua_host host{.size = sizeof host, .environment = luaL_ref(state, LUA_REGISTRYINDEX)};
  REQUIRE(cine_lua_open(state, &host) == CINE_OK);
  CHECK(lua_getglobal(state, "camera") == LUA_TNIL);
  lua_rawgeti(state, LUA_REGISTRYINDEX, host.environment);
  CHECK(lua_getfield(state, -1, "camera") == LUA_TTABLE);
  lua_close(state);
}

TEST_CASE("a game can pass on the events of a player of its own") {
  const LuaProject project;
  ScriptedHost host;
  host.run("function cue(arg) got = arg end");
  Player player(host.asset("talk"));
  player.start();
  player.advance(CINE_SECOND);
  while (const std::optional<cine_event> event = player.next())
    cine_lua_tell(host.state, player.get(), &*event);
  CHECK(host.run("return got") == "two");
  CHECK(cine_lua_advance(nullptr, 0) == CINE_ERROR_ARGUMENT);
}

TEST_CASE("the annotations name every function of the API and no other") {
  const LuaProject project;
  const Outcome outcome = project.run(
      R"(for _, name in ipairs({"camera", "cutscene", "dialogue", "events", "expect", "flags", "world"}) do
      for key in pairs(_G[name]) do print("<" .. name .. "." .. key .. ">") end end)");
  const std::string notes = read_text(source_path("schemas/lua/cine.lua")) +
                            read_text(source_path("schemas/lua/cine_test.lua"));
  std::string unannotated = outcome.out;
  for (std::size_t at = notes.find("\nfunction "); at != kNowhere;
       at = notes.find("\nfunction ", at + 1)) {
    const std::string name = notes.substr(at + 10, notes.find('(', at) - at - 10);
    if (!contains(name, ".")) continue;
    unannotated = replaced(unannotated, fmt::format("<{}>", name), "");
    if (name.starts_with("cutscene."))
      unannotated = replaced(unannotated, fmt::format("<dialogue{}>", name.substr(8)), "");
  }
  INFO(unannotated);
  CHECK_FALSE(contains(unannotated, "<"));
}

}  // namespace cine::test
