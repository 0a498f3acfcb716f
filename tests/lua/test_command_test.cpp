#include "compiler/base/strings.hpp"
#include "tests/lua/lua_project.hpp"

namespace cine::test {

TEST_CASE("a failed test shows its line, both values and the last events") {
  LuaProject().fails(
      "test('the spark', function()\n  dialogue.start('talk.ron') world.step(0.5)\n  "
      "expect.flag('seen')\nend)",
      {"FAIL a.test.lua: the spark", "a.test.lua:3:3", "expected: true", "actual: false",
       "0.200  vfx      effect=spark", "1 failed"});
}

TEST_CASE("a rig that does not parse fails the tests, and is named as the cause") {
  const Sandbox box;
  box.write("a.rig.yaml", "director: {}\ncameras: [\n");
  box.write("a.test.lua", "expect.equal(1, 1)");
  const Outcome outcome =
      run_command({"."}, [](const cli::Context& call) { return run_test(call, {}); });
  CHECK(outcome.status == Status::FaultyContent);
  CHECK(contains(outcome.out, "cannot load the rig"));
}

TEST_CASE("every expectation can fail") {
  const LuaProject project;
  for (const char* wrong :
       {"expect.equal({1, {2}}, {1, {3}})", "expect.equal({1, 2}, {1})", "expect.equal(0 / 0, 1)",
        "expect.near(1, 1.1)", "expect.line('Hello')", "expect.line('0 2 4 6 89', 'Ada')",
        "expect.options({'Wait'})", "expect.flag('seen', 2)", "expect.camera('Cut_Sweep')",
        "expect.event({event = 'vfx', effect = 'smoke'})", "expect.no_event({event = 'line'})",
        "world.play(3, 3)"}) {
    project.fails(fmt::format("dialogue.start('talk.ron') world.step(1)\n{}", wrong),
                  {"a.test.lua:2", "expected: ", "actual: "});
  }
}

TEST_CASE("each case has a fresh world, and one that fails stops no other") {
  const LuaProject project;
  const std::string script = R"(flags.set("rich", true) runs = (runs or 0) + 1
      test("first", function() flags.set("seen", true) world.step(2) error({}) end)
      test("second", function() expect.equal({runs, world.time(), flags.get("seen"), flags.get("rich")}, {1, 0, false, true}) end))";
  project.fails(script, {"FAIL a.test.lua: first", "a table was raised", "ok   a.test.lua: second",
                         "Ran 2 tests: 1 failed"});
  CHECK(project.run(script, {.filter = "second"}).status == Status::Success);
  CHECK(project.run(script, {.filter = "third"}).status == Status::WrongCall);
  project.fails("test('a', print)\ntest('a', print)",
                {"a.test.lua:2", "another case has this name"});
  project.fails("test('a', function() test('b', error) end)", {"inside another"});
  project.fails("function on_event() error('late') end dialogue.start('talk.ron')", {"late"});
  project.fails("expect.flag('sene', false)", {"no dialogue uses a flag `sene`"});
  project.fails("dialogue.start('talk.ron') world.play('Levae')", {"error[test]: option `Levae`"});
  project.fails("\n\nlocal = 1", {"a.test.lua:3"});
}

TEST_CASE("an id that nothing has fails the case, on its line and with a suggestion") {
  const LuaProject project;
  for (const char* call :
       {"world.place('adda', {0, 0, 0})", "world.remove('adda')", "world.position('adda')"})
    project.fails(fmt::format("\n{}", call),
                  {"a.test.lua:2", "the id `adda`; did you mean `ada`?"});
  project.fails(
      "world.place('adda', {1, 0, 0})\nexpect.equal(world.position('ada'), {1, 0, 0})",
      {"a.test.lua:1:1", "did you mean `ada`?", "failed at a.test.lua:2: the values differ"});
  project.fails("world.remove('lighthouse')", {"the nearest are "});
}

TEST_CASE("a test may place what only a rig, a script or an asset that it loads later names") {
  const LuaProject project;
  project.write("cine.yaml", "scripts: [game.lua]\nexclude: [extra]\n");
  project.write("game.lua", "prop = 'crate' -- 'barrel'");
  project.write("main.rig.yaml",
                "director: {}\ncameras: [{name: eyes, body: {first_person: {target: hero}}}]");
  project.write("extra/late.yaml",
                "director: {}\ncameras: [{name: eyes, body: {first_person: {target: guest}}}]");
  project.passes(
      "world.remove('hero') world.remove('crate') world.remove('guest') "
      "world.rig('extra/late.yaml')");
  project.fails("world.remove('guest')", {"the id `guest`"});
  project.fails("world.remove('barrel')", {"the id `barrel`"});
}

TEST_CASE("errors are placed in files whose paths Lua shortens") {
  const LuaProject project;
  const std::string path =
      project.write(repeated("long folder/", 8) + "a.test.lua", "\nassert(false, 'no')\n");
  const Outcome outcome = cine_test();
  CHECK(contains(outcome.out, path + ":2:1"));
  project.write(path, "local function f() error('no', 2) end\n\nf()");
  CHECK(contains(cine_test().out, "error[test]: no\n  --> " + path + ":3:1"));
}

TEST_CASE("the summary names the nodes and options that no test reached") {
  const Outcome outcome = LuaProject().run("dialogue.start('talk.ron') world.play('Leave')");
  CHECK(contains(outcome.out, "reach 3 of 7 nodes and 1 of 3 options"));
  CHECK(contains(outcome.out, "next.ron: all of it"));
  CHECK(contains(outcome.out, "option 2 of `1`, \"Wait\""));
  CHECK(contains(outcome.out, ": node `2`"));
  CHECK_FALSE(contains(outcome.out, "Leave"));
}

TEST_CASE("a test's messages stay text in JUnit and on the terminal") {
  const LuaProject project;
  const std::string script =
      R"(test("<&\">", function() print("\27[2J") error("]]>\0\255") end) test("b", print))";
  const Outcome report = project.run(script, {.format = "junit"});
  CHECK(report.status == Status::FaultyContent);
  CHECK(contains(report.out, R"(tests="2" failures="1")"));
  CHECK(contains(report.out, R"(name="&lt;&amp;&quot;&gt;")"));
  CHECK(report.out.ends_with("</testsuites>\n"));
  for (const std::string& printed : {report.out, project.run(script).out})
    CHECK(printed.find_first_of(std::string("\x1b\xff\0", 3)) == kNowhere);
}

TEST_CASE("a case's name and message give no command to a CI server, and JUnit names differ") {
  const LuaProject project;
  // The second name is how the first is shown.
  const std::string script = R"(
      local function fail() print("::error::printed") error("\n::error::told\r##[error]\a", 0) end
      test("\n::error::named\27", fail)
      test("\\n::error::named\\u{1B}", fail))";
  const Outcome report = project.run(script, {.format = "junit"});
  for (const std::string& printed : {report.out, report.err, project.run(script).out}) {
    CAPTURE(printed);
    for (const char* word : {"error::named", "error::printed", "error::told"})
      CHECK(contains(printed, word));
    CHECK(printed.find_first_of("\x1b\r\a") == kNowhere);
    CHECK_FALSE(contains(printed, "##["));
    for (std::string_view rest = printed; !rest.empty();)
      CHECK_FALSE(trim(take_until(rest, '\n')).starts_with("::"));
  }
  CAPTURE(report.out);
  CHECK(contains(report.out, R"(<testcase name="\n::error::named\u{1B}" )"));
  CHECK(contains(report.out, R"x(<testcase name="\n::error::named\u{1B} (2)" )x"));
}

TEST_CASE("no tests is a wrong call, and faulty content fails the test that plays it") {
  const LuaProject project;
  CHECK(cine_test().status == Status::WrongCall);
  project.write("bad.ron", faulty_source());
  project.passes("dialogue.start('talk.ron')");
  project.fails("dialogue.start('bad.ron')", {"bad.ron:2:", "unknown-target"});
}

}  // namespace cine::test
