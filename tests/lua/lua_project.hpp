#pragma once

#include "tests/cli/commands.hpp"

namespace cine::test {

/// A small project for scripts to play. Text is typed at 10 characters a second.
class LuaProject : public Sandbox {
 public:
  LuaProject() {
    write("cine.yaml", "sources: [.]\n");
    write("talk.ron",
          dialogue_with(
              {R"(Line(id: 0, text: "0 2 4 6 89", next: 1, events: [
              Embedded(at_char: 2, action: Script(fn_name: "cue", arg: "two")),
              Embedded(at_char: 2, action: Vfx(effect: "spark")),
              Embedded(at_char: 8, action: Flag(key: "seen", value: true))]))",
               R"(Choice(id: 1, options: [(text: "Bribe", next: 99, if: "rich"),
              ("Wait", 2), ("Leave", 99)]))",
               R"(Do(id: 2, actions: [Await(name: "shop", limit: 5, sets: ["rich"])], next: 1))"}));
    write("next.ron", dialogue_with({R"(Branch(id: 0, if: "seen", then: 1, else: 99))",
                                     R"(Line(id: 1, text: "Seen.", next: 99))"}));
    write("walk.yaml",
          sheet_with({"at: 0, do: shot, name: wide, pos: [0, 2, 9], look: well, over: 0",
                      "at: 1, do: walk, who: ada, to: well, gear: null",
                      "at: 1, do: wait, who: ada"}));
    write("main.rig.yaml", R"(director: {player_view: home, blend: {curve: linear, secs: 1},
  modifiers: [{shake: {name: quake}}]}
cameras:
  - {name: home, body: {fixed: {position: [0, 0, 0], look_at: [0, 0, -1]}}}
  - {name: Cut_Reveal, body: {fixed: {position: [10, 0, 0], look_at: [10, 0, -1]}}}
  - {name: Cut_Sweep, priority: 40, body: {fixed: {position: [0, 5, 0], look_at: [0, 5, -1]}}}
)");
    write("tracks/reveal.ron", "Track(points: [(0, 2, 0), (8, 2, 0)], secs: 1.25, ease: Linear)");
  }

  Outcome run(const std::string& script, const cli::TestOptions& options = {}) const {
    return cine_test({write("a.test.lua", script)}, options);
  }

  void passes(const std::string& script) const {
    const Outcome outcome = run(script);
    INFO(outcome.out << outcome.err);
    CHECK(outcome.status == Status::Success);
  }

  /// Checks that the script fails, and that the output has each of `texts`.
  void fails(const std::string& script, const Names& texts,
             const cli::TestOptions& options = {}) const {
    const Outcome outcome = run(script, options);
    INFO(script << '\n' << outcome.out << outcome.err);
    CHECK(outcome.status == Status::FaultyContent);
    for (const std::string& text : texts) {
      CAPTURE(text);
      CHECK(contains(outcome.out, text));
    }
  }
};

}  // namespace cine::test
