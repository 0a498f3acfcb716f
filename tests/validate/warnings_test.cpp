#include "tests/support/content.hpp"

// Each warning, beside the nearest content that is free of it.

namespace cine::test {
namespace {

/// `text` is free of findings, and has just this one once `from` is changed to `to`.
void check_edge(const std::string& rule, const std::string& text, std::string_view from,
                std::string_view to) {
  const std::string name = text.starts_with("Dialogue") ? "a.ron" : "a.yaml";
  CAPTURE(text, std::string(to));
  CHECK(listing_of(check_text(name, text)).empty());
  const Finding finding = only_finding(check_text(name, replaced(text, from, to)));
  CHECK(finding.rule == rule);
  CHECK_FALSE(finding.is_error);
}

std::string saying(const std::string& text) {
  return sheet_with({"at: 0, do: say, who: ada, for: 1, text: \"" + text + "\""});
}

}  // namespace

TEST_CASE("reading speed counts what is seen, and wide scripts at their own rate") {
  check_edge("reading-speed", saying(repeated("x", 20)), "\"x", "\"xx");
  check_edge("reading-speed", saying(repeated("e\u0301", 20) + "\\n"), "\"e", "\"ee");
  check_edge("reading-speed", saying(repeated("x", 19) + "\\n\u200Bx"), "\"x", "\"xx");
  check_edge("reading-speed", saying(repeated("山", 9)), "山", "山山");
}

TEST_CASE("a timed line needs five sixths of a second, unless it only clears the screen") {
  check_edge("brief-line", replaced(saying("Ho"), "for: 1", "for: 0.834"), "0.834", "0.83");
  check_edge("brief-line", replaced(saying(""), "for: 1", "for: 0.1"), "\"\"", "H");
}

TEST_CASE("a line is cut off only if no wait can save it") {
  const std::string first = "at: 1, do: say, who: ada, text: One, for: 2";
  const std::string second = "at: 3, do: say, who: ada, text: Two, for: 7";
  check_edge("line-cut-off", sheet_with({first, second}), "at: 3", "at: 2.9");
  check_edge("line-cut-off", sheet_with({first, second}), "for: 7", "for: 7.1");
  check_edge(
      "line-cut-off",
      sheet_with({"at: 9, do: say, who: ada, text: One, for: 5", "at: 9, do: wait, who: line"}),
      "wait, who: line", "music, name: calm");
}

TEST_CASE("cues and ramps may reach the end but not pass it") {
  check_edge("cue-past-end", sheet_with({"at: 10, do: music, name: calm"}), "at: 10", "at: 10.001");
  check_edge("cut-off-by-end", sheet_with({"at: 8, do: fade, to: 1, over: 2"}), "over: 2",
             "over: 2.1");
  check_edge("cut-off-by-end",
             sheet_with({"at: 7, do: fade, to: 1, over: 9", "at: 8, do: fade, to: 0, over: 1"}),
             "at: 8", "at: 6");
}

TEST_CASE("a wait is idle once what it waits for must be over") {
  const std::string walk = "at: 0, do: walk, who: ada, to: well, gear: null";
  const std::string text = sheet_with({walk, "at: 7.9, do: wait, who: ada"});
  check_edge("idle-wait", text, "7.9", "8");
  check_edge("idle-wait", text, "wait, who: ada", "wait, who: bo");
  check_edge("idle-wait", text, "wait, who: ada", "wait, who: line");
}

TEST_CASE("a walk is too far only where its start, its goal and its pace are known") {
  const std::string text =
      sheet_with({"at: 0, do: walk, who: ada, to: [0, 0], gear: null", "at: 0, do: wait, who: ada",
                  "at: 1, do: walk, who: ada, to: well, limit: 5, gear: null"});
  check_edge("walk-too-far", text, "limit: 5", "limit: 4.9");
  check_edge("walk-too-far", replaced(text, "5, gear: null", "1, gear: run"), "run", "null");
}

TEST_CASE("a member is used by being named anywhere") {
  check_edge("unused-cast", sheet_with({}), "to: bo", "to: well");
  check_edge("unused-cast",
             dialogue_with({R"(Line(id: 0, speaker: "A", to: "B", text: "Hm.", next: 99))"},
                           R"(speakers: [(name: "A"), (name: "B")])"),
             R"(to: "B",)", "");
}

TEST_CASE("an anchor may be at a word's edge, on a pause, or in a script without spaces") {
  const std::string text = dialogue_with({R"(Line(id: 0, text: "Hot iron", next: 99,
          events: [(at_char: 3, action: Vfx(effect: "a"))]))"});
  check_edge("anchor-inside-word", text, "at_char: 3", "at_char: 2");
  check_edge("anchor-inside-word", replaced(text, "Hot iron", "山の上の村"), "山の上の村", "Anvil");
  check_edge("anchor-inside-word",
             replaced(replaced(text, "Hot iron", "Anvil"), R"(Vfx(effect: "a"))", "Pause(secs: 1)"),
             "Pause(secs: 1)", R"(Vfx(effect: "a"))");
}

TEST_CASE("a node or an option is reached if any entry and any flags lead there") {
  check_edge("unreachable-node",
             dialogue_with({"End(id: 0)"}, R"(speakers: [], entries: {"b": 99})"), "99}", "0}");
  check_edge("unreachable-option", dialogue_with({R"(Choice(id: 0, options: [("Go", 99),
                               (text: "Pay", next: 99, if: "n > 2 and n < 4")]))"}),
             "n < 4", "n < 3");
}

TEST_CASE("a scene's doubtful keys and options are warned of") {
  const std::string text = scene_with("type: camera\n  path-mode: catmull-rom",
                                      {"tick: 0, position: [0, 2, 0], yaw: 170, fov: 70",
                                       "tick: 90, position: [1, 2, 0], yaw: 180"});
  check_edge("fov-reset", text, "fov: 70", "fov: 69");
  check_edge("yaw-out-of-range", text, "yaw: 180", "yaw: 181");
  check_edge("unknown-path-mode", text, "catmull-rom", "bezier");
  check_edge("overridden-field", text, "rom\n", "rom\n  data: {path-mode: linear}\n");
}

TEST_CASE("a comment or a field for other tools is no slip") {
  check_edge("text-cut-short", sheet_with({}) + "go: dock # 4\n", "# 4", "#4");
  check_edge("unknown-field", sheet_with({}) + "x-reviewer: me\n", "x-reviewer", "reviewer");
}

}  // namespace cine::test
