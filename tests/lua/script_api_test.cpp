#include "tests/lua/lua_project.hpp"

namespace cine::test {
namespace {

constexpr const char* kKeepsLog = R"(log = {}
function on_event(ev) log[#log + 1] = (ev.event or ev.kind) .. "@" .. ev.time end
)";

Outcome play_script(const Names& paths, cli::PlayOptions options) {
  options.script = "game.lua";
  return run_command(paths, [&](const cli::Context& call) { return run_play(call, options); });
}

}  // namespace

TEST_CASE("scripts hear each event once, at its exact time, however time is sliced") {
  const LuaProject project;
  for (const char* steps :
       {"world.step(3)", "for _ = 1, 21 do world.step(1 / 7) end", "world.step(5000)"}) {
    project.passes(std::string(kKeepsLog) + R"(function cue(arg) log[#log + 1] = arg end
        dialogue.start("talk.ron") )" +
                   steps + R"(
        expect.equal(log, {"DialogueStarted@0", "line@0", "two", "script@0.2", "vfx@0.2", "flag@0.8"})
        expect.equal(dialogue.state(), "complete") expect.flag("seen"))");
  }
}

TEST_CASE("a handler that replaces or stops a dialogue loses none of the events behind it") {
  const LuaProject project;
  project.passes(std::string(kKeepsLog) + R"(function cue() dialogue.start("next.ron") end
      dialogue.start("talk.ron") world.step(0.3)
      expect.equal(log, {"DialogueStarted@0", "line@0", "script@0.2", "vfx@0.2", "flag@0.2",
                         "DialogueEnded@0.2", "DialogueStarted@0.2", "line@0.2"})
      expect.event({kind = "DialogueEnded", asset = "talk", stopped = true})
      expect.equal(dialogue.line().shown, "S"))");
  project.passes(R"(function cue() dialogue.stop() dialogue.stop() end
      dialogue.start("talk.ron") world.step(9)
      expect.event({effect = "spark"}) expect.equal(dialogue.active(), nil))");
  project.passes(
      R"(function on_event(ev) if ev.kind == "DialogueStarted" and not again then again = true flags.set("seen", true)
        for _ = 1, 9 do dialogue.start("next.ron") cutscene.start("walk.yaml") end end end
      dialogue.start("talk.ron")
      expect.equal({dialogue.active(), cutscene.active()}, {"next", "walk"}))");
}

TEST_CASE("a stopped dialogue enters no further node, and every play has its own end and tokens") {
  const LuaProject project;
  project.write(
      "do.ron",
      dialogue_with(
          {R"(Do(id: 0, actions: [Event(name: "halt"), Vfx(effect: "last")], next: 1))",
           R"(Line(id: 1, text: "No.", events: [Embedded(at_char: 0, action: Flag(key: "seen", value: true))], next: 99))"}));
  project.passes(R"(function on_event(ev) if ev.name == "halt" then dialogue.stop() end end
      dialogue.start("do.ron") world.step(1) expect.event({effect = "last"}) expect.flag("seen", false))");
  project.passes(R"(world.remove("bo") local first = cutscene.start("walk.yaml") world.step(1)
      world.place("bo", {0, 0, 0}) cutscene.start("walk.yaml") world.step(1)
      expect.event({kind = "CutsceneEnded", play = first, stopped = true})
      local token = expect.event({event = "walk"}).token
      cutscene.start("walk.yaml") world.step(1.5) assert(not cutscene.finish(token))
      assert(cutscene.finish(expect.event({event = "walk"}).token)))");
  project.passes(
      R"(function on_event(ev) if ev.kind == "DialogueStarted" then cutscene.start("walk.yaml") cutscene.skip() end end
      dialogue.start("talk.ron") expect.event({kind = "CutsceneEnded", skipped = true}))");
}

TEST_CASE("a handler can resume a coroutine that asks about the play") {
  LuaProject().passes(R"(local story = coroutine.wrap(function()
        dialogue.start("next.ron") while dialogue.active() do coroutine.yield() end over = true end)
      function on_event() if not over then story() end end
      story() world.step(1) assert(over))");
}

TEST_CASE("a listener that stops listening hides no other") {
  LuaProject().passes(R"(local calls, once = {}, nil
      once = events.listen(function() calls[#calls + 1] = "once" events.unlisten(once) end)
      events.listen(function() calls[#calls + 1] = "ever" end)
      dialogue.start("talk.ron") world.step(0)
      expect.equal(calls, {"once", "ever", "ever"}))");
}

TEST_CASE("options go by their written place from 1, and an answer sets the game's flag") {
  const LuaProject project;
  project.passes(R"(dialogue.start("talk.ron") dialogue.advance() dialogue.advance()
      expect.equal(dialogue.options()[1].option, 2)
      expect.event({kind = "DialogueChoice", options = {{option = 2, text = "Wait"}}})
      dialogue.choose(2) dialogue.answer({rich = true}) expect.flag("rich", 1)
      expect.options({"Bribe", "Wait", "Leave"}) dialogue.choose("Bribe")
      expect.event({kind = "DialogueChosen", option = 1}) expect.equal(world.time(), 0))");
  project.fails("dialogue.start('talk.ron') dialogue.skip()\ndialogue.choose(1)",
                {"a.test.lua:2", R"(2 "Wait", 3 "Leave")"});
  project.fails(
      "dialogue.start('talk.ron') dialogue.skip() dialogue.choose(2) dialogue.answer({seen = "
      "true})",
      {"does not list the flag `seen`"});
}

TEST_CASE("cameras blend, ride and come back, with the end of a track at its exact time") {
  LuaProject().passes(R"(
      local id = camera.activate("Cut_Reveal", { blend = "EaseInOut", secs = 0.8 })
      world.step(0.2) expect.near(camera.pose().position[1], 10 * 0.15625) assert(camera.is_blending())
      camera.play_track("Cut_Sweep", "tracks/reveal.ron") expect.camera("Cut_Reveal")
      camera.release(id, {secs = 0}) world.step(0.625) expect.near(camera.pose().position, {4, 2, 0})
      function on_event(ev) if ev.kind == "TrackEnded" then camera.release(ev.vcam) end end
      world.step(0.625 + 0.51) expect.event({kind = "TrackEnded", time = 1.45})
      expect.near(camera.pose().position, {8 * 0.49, 2 * 0.49, 0}) expect.camera("home")
      world.step(1) camera.add_trauma(1) world.step(0.1) assert(camera.pose().rotation[2] ~= 0)
      camera.set_modifier_enabled("quake", false) expect.near(camera.pose().rotation, {0, 0, 0, 1}, 1e-9))");
}

TEST_CASE("an unknown camera is a warning, and a wrong call an error") {
  const LuaProject project;
  const Outcome outcome = project.run("expect.equal(camera.activate('Cut_Revel'), 0)");
  CHECK(outcome.status == Status::Success);
  CHECK(contains(outcome.out,
                 "warning: a.test.lua:1: no camera that is enabled is named `Cut_Revel`"));
  project.fails("camera.activate('home', {sec = 1})", {"`sec` is not an option here"});
  project.fails("camera.activate('home', {blend = 'Smooth'})", {"`EaseInOut`"});
  project.fails("camera.activate('home', {secs = 0 / 0})", {"finite"});
  project.fails("camera.add_trauma(1 / 0)", {"out of range"});
  project.fails("dialogue.start('walk.yaml')", {"not a dialogue"});
  project.fails("dialogue.start('talk.ron', 'again')", {"no entry `again`"});
  project.fails("flags.set('x', 1.5)", {"whole number"});
}

TEST_CASE("a cutscene takes the camera, walks its cast, and can be skipped") {
  const LuaProject project;
  project.passes(R"(cutscene.start("walk.yaml") world.step(3)
      expect.near(camera.pose().position, {0, 2, 9}) expect.near(world.position("ada"), {1.2, 0, 1.6})
      cutscene.skip() expect.event({kind = "CutsceneEnded", time = 15})
      world.step(0.5) expect.near(camera.pose().position, {0, 1, 4.5}) expect.near(world.position("ada"), {3, 0, 4}))");
  project.passes(R"(world.remove("bo") cutscene.start("walk.yaml") world.step(3)
      expect.equal(cutscene.state(), "waiting") world.place("bo", {1, 0, 1}) world.place("ada", {3, 0, 2})
      world.play() expect.near(world.time(), 3 + 10 + 2))");
}

TEST_CASE("play runs a script with a file or by itself") {
  const LuaProject project;
  project.write("game.lua", R"(function cue(arg) print("cue", arg) end
      function on_event(ev) if ev.kind == "DialogueChoice" then dialogue.choose("Leave") end
        if ev.kind == "DialogueEnded" and ev.asset == "talk" then dialogue.start("next.ron") end end)");
  CHECK(play_script({}, {}).out.empty());
  const Outcome outcome = play_script({"talk.ron"}, {.format = "jsonl"});
  CHECK(outcome.status == Status::Success);
  CHECK(contains(outcome.out, R"({"time":0.2,"event":"print","text":"cue two"})"));
  CHECK(contains(outcome.out, R"({"time":1,"event":"start","asset":"next"})"));
  CHECK(outcome.out.ends_with("{\"time\":1.5,\"event\":\"end\",\"node\":99}\n"));

  project.write("game.lua", "dialogue.start('talk.ron')\nfunction cue()\n  quest:advance()\nend");
  const Outcome failed = play_script({}, {});
  CHECK(failed.status == Status::FaultyContent);
  CHECK(contains(failed.err, "game.lua:3:3"));

  project.write("game.lua",
                "function on_event(ev) if ev.kind == 'DialogueEnded' then "
                "dialogue.start('next.ron') end end");
  CHECK(contains(play_script({"next.ron"}, {}).err, "may never end"));
}

}  // namespace cine::test
