#include "cli/lua/headless_game.hpp"
#include "cli/lua/house_rules/engine.hpp"
#include "tests/lua/lua_project.hpp"

namespace cine::test {
namespace {

/// The wall clock has no say, so each stop is the work of the limit that is being tested.
constexpr cli::ScriptLimits kTightLimits{.steps = 1'000'000,
                                         .memory = 16 << 20,
                                         .time = std::chrono::hours(1),
                                         .operation_time = std::chrono::milliseconds(100)};

}  // namespace

TEST_CASE("every way round a plain instruction hook is stopped, on its line") {
  const LuaProject project;
  for (const char* runaway : {
           "while true do end",
           "while true do pcall(function() while true do end end) end",
           "while true do xpcall(function() while true do end end, function() while true do end "
           "end) end",
           "xpcall(error, function() while true do end end) while true do end",
           "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
           "coroutine.wrap(function() local x <close> = setmetatable({}, {__close = function() "
           "while true do end end}) while true do end end)()",
           "local x <close> = setmetatable({}, {__close = function() while true do end end}) while "
           "true do end",
           "error(setmetatable({}, {__tostring = function() while true do end end}))",
           "string.rep('', math.maxinteger)",
           "pcall(string.rep, 'x', 1 << 30)",
           "table.move({}, 1, math.maxinteger - 1, 2)",
           "table.move({}, math.maxinteger // 2, math.maxinteger // 2 + 1e9, 1)",
           "table.concat(setmetatable({}, {__index = table.concat}), '', 1, math.maxinteger)",
           "table.sort(setmetatable({}, {__len = function() return 1e9 end}))",
           "local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end table.insert(t, 1, 0) while true "
           "do end",
           "('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40))",
           "('a'):rep(300):match('.-.-.-.-.-.-.-b')",
           "('a'):rep(300):gsub('(.*)(.*)(.*)(.*)%1b', '')",
           "for _ in ('a'):rep(300):gmatch('a*a*a*a*a*b') do end",
           "('('):rep(1e5):find('%b()')",
           "('a'):rep(1e6):find(('a'):rep(1e5) .. 'b', 1, true)",
           "('a'):rep(1e5):gsub('', ('%0'):rep(1e5))",
           "local s = 'x' while true do s = s .. s end",
           "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(1e5) .. #t end) end",
           "while true do print('again') end",
           "('b' .. ('a'):rep(300)):gsub('a*a*a*a*a*b', function() return ('x'):find('x') end)",
           "pcall(coroutine.wrap(function() ('a'):rep(300):match('.-.-.-.-.-.-b') end))",
           "function on_event() ('a'):rep(300):match('.-.-.-.-.-.-b') end "
           "dialogue.start('talk.ron') world.step(1)",
           "table.insert(setmetatable({}, {__len = function() return 1e15 end}), 1, 1)",
           "local t = {} for _ = 1, 99 do t = setmetatable({}, {__index = t}) end table.move(t, 1, "
           "9e17, 1, {})",
           "local s = ('x'):rep(1e6) s = s..s..s..s..s..s..s..s..s..s..s..s..s..s..s..s..s..s",
           "function on_event() while true do end end dialogue.start('talk.ron') pcall(world.step, "
           "1)",
           "function on_event(ev) if ev.kind == 'DialogueEnded' then dialogue.start('next.ron') "
           "end end dialogue.start('next.ron') world.step(0)",
       }) {
    project.fails(fmt::format("\n{}", runaway), {"stopped ", "a.test.lua:2"},
                  {.limits = kTightLimits});
  }
}

TEST_CASE("a script that holds the collector is stopped on its line, and the next case runs") {
  const LuaProject project;
  cli::ScriptLimits limits = kTightLimits;
  limits.steps = UINT64_MAX;
  limits.memory = 64 << 20;
  for (const char* collects : {"collectgarbage()", "repeat until collectgarbage('step')",
                               "while true do local garbage = {} end"}) {
    project.fails(fmt::format("test('stuck', function() {}\n{} end)\ntest('next', print)",
                              weak_chain(1 << 16), collects),
                  {"in one library call or garbage collection", "a.test.lua:2",
                   "ok   a.test.lua: next", "Ran 2 tests: 1 failed"},
                  {.limits = limits});
  }
}

TEST_CASE("a handler that is stuck in a pattern ends a play with its line") {
  const LuaProject project;
  Files files;
  const SourceFile& script = *files.source(
      project.write("game.lua", "function on_event()\n('a'):rep(300):match('.-.-.-.-.-.-b') end"));
  cli::AssetLibrary library(files, {.scripts = cli::lua_engine()}, ".");
  cli::HeadlessGame game({}, nullptr, &library, kTightLimits);
  game.start(library.load("talk.ron"), "");
  game.run(script);
  CHECK_THROWS_AS(game.advance(kSecond), cli::ScriptError);
  CHECK(game.sandbox().halted()->line == 2);
  CHECK(game.foreground() == nullptr);
  CHECK_THROWS_AS(game.advance(kSecond), cli::ScriptError);
  CHECK_THROWS_AS(game.run(script), cli::ScriptError);
}

TEST_CASE("garbage does not count against the limit on memory, in any coroutine") {
  const Outcome outcome = LuaProject().run(
      R"(local big = ("x"):rep(1e6)
      local function churn() for _ = 1, 3 do local s for i = 1, 50 do s = big .. i end pcall(coroutine.yield) end end
      local resume = coroutine.wrap(churn) resume() churn() resume()
      local weak = setmetatable({{}}, {__mode = "v"}) while weak[1] do local garbage = {} end)",
      {.limits = {.memory = 16 << 20}});
  INFO(outcome.out);
  CHECK(outcome.status == Status::Success);
}

TEST_CASE("work outside the library is not interrupted, after an error in a pattern either") {
  cli::ScriptLimits limits{.steps = 30'000'000, .time = std::chrono::hours(1)};
  limits.operation_time = std::chrono::milliseconds(8);
  LuaProject().fails("pcall(string.find, 'a', '[a') while true do end", {"steps of work"},
                     {.limits = limits});
}

TEST_CASE("steps that are slow are stopped by the clock") {
  LuaProject().fails("local s = ('x'):rep(1e7) while true do utf8.len(s) end",
                     {"stopped after 50 ms"},
                     {.limits = {.steps = UINT64_MAX, .time = std::chrono::milliseconds(50)}});
  LuaProject().fails("local a if a then " + repeated("elseif a then ", 300'000) + " end",
                     {"stopped after 50 ms"}, {.limits = {.time = std::chrono::milliseconds(50)}});
}

TEST_CASE("scripts have no files, processes, environment, modules, bytecode or finalizers") {
  const LuaProject project;
  project.passes(
      R"(expect.equal({io, os, debug, package, require, dofile, loadfile, string.dump}, {})
      local chunk, why = load("\27Lua", "x", "b") assert(not chunk and why:find("binary chunk"))
      expect.equal(load("return a", "x", "t", {a = 1})(), 1) expect.equal(load("return math.pi")(), math.pi))");
  project.fails("setmetatable({}, {__gc = true})", {"`__gc` is not allowed"});
  project.fails("load(('x = 1 '):rep(1e5))", {"64 KB"});
  project.fails("\x1bLua", {"binary chunk"});
  project.fails("local function f() return 1 + f() end\nf()", {"a.test.lua:1", "stack overflow"});

  project.write("../secret.json", "{\"cues\": [], \"end\": \"hunter2\"}");
  std::filesystem::create_symlink("../secret.json", "link.txt");
  project.fails("cutscene.start('../secret.json')", {"it lies outside"});
  project.fails("cutscene.start('link.txt')", {"it lies outside"});
  std::filesystem::create_symlink("../secret.json", "link.test.lua");
  CHECK_FALSE(contains(cine_test().out, "hunter2"));
  project.fails("world.run('a.test.lua')", {"not among the project's `scripts`"});
}

TEST_CASE("the guarded library gives Lua's own results, the same on every run") {
  const LuaProject project;
  project.passes(
      R"lua(local list = {5, 3, 9, 1, 3} table.sort(list) expect.equal(list, {1, 3, 3, 5, 9})
      local words = {"bb", "a", "cc", "d"} table.sort(words, function(a, b) return #a < #b end)
      expect.equal(words, {"a", "d", "bb", "cc"})
      table.insert(list, 1, 0) table.insert(list, 10) assert(table.remove(list, 2) == 1 and table.remove(list) == 10)
      local keys = {} for key in pairs({b = 1, a = 1, [2] = 1, [1] = 1}) do keys[#keys + 1] = key end
      expect.equal(keys, {1, 2, "a", "b"})
      local t = {z = 1, k = 2, m = 3} expect.equal({next(t), next(t, "k"), (next(t, "z"))}, {"k", "m"})
      expect.equal({("f(a(b))"):match("^(%w+)(%b())$")}, {"f", "(a(b))"})
      expect.equal({("a b"):gsub("%f[%w].", "<%0>")}, {"<a> <b>", 2})
      assert(not pcall(string.find, "a", "[a") and not pcall(string.find, "a", "a%"))
      assert((("word "):rep(2000) .. "end"):find("word.*word.*end"))
      local counter = coroutine.wrap(function(n) while true do n = n + coroutine.yield(n) end end)
      expect.equal({counter(1), counter(2)}, {1, 3})
      expect.equal({xpcall(error, string.upper, "x", 0)}, {false, "X"}))lua");
  const std::string dice = "print(math.random(1e9)) math.randomseed() print(math.random(1e9))";
  CHECK(project.run(dice).out == project.run(dice).out);
}

}  // namespace cine::test
