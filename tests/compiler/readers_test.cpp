#include "cine/cine.hpp"
#include "tests/support/content.hpp"

// The decoder's rules, and those of each reader.

namespace cine::test {
namespace {

/// A piece of a source, and the rule that it breaks; none if it is legal.
using Verdicts = std::vector<std::pair<std::string, std::string>>;

/// Puts each piece in place of the `@` of `frame`.
void check_pieces(const std::string& frame, const Verdicts& verdicts) {
  const std::string name = frame.starts_with("Dialogue") ? "a.ron" : "a.yaml";
  for (const auto& [piece, rule] : verdicts) {
    const Findings findings = check_text(name, replaced(frame, "@", piece));
    INFO(piece << "\n" << listing_of(findings));
    CHECK(rules_of(findings) == (rule.empty() ? Names{} : Names{rule}));
  }
}

}  // namespace

TEST_CASE("numbers are held to their ranges on both sides, and nothing is coerced") {
  check_pieces(sheet_with({"at: 0, do: fade, over: 0, to: @"}), {{"0", ""},
                                                                 {"1", ""},
                                                                 {"1e-1", ""},
                                                                 {".5", ""},
                                                                 {"-0.001", "bad-value"},
                                                                 {"1.001", "bad-value"},
                                                                 {"'1'", "bad-value"},
                                                                 {"true", "bad-value"},
                                                                 {"null", "bad-value"},
                                                                 {".nan", "bad-value"},
                                                                 {"[1]", "bad-value"}});
  check_pieces(replaced(sheet_with({}), "fov: 50", "fov: @"),
               {{"0.1", ""}, {"179.9", ""}, {"0", "bad-value"}, {"180", "bad-value"}});
  check_pieces(replaced(sheet_with({}), "end: 10", "end: @"),
               {{"0", ""}, {"1e8", ""}, {"100000001", "limit"}, {".inf", "bad-value"}});
  check_pieces(sheet_with({"at: 0, do: prepare, where: @"}), {{"[-1e9, 1e9]", ""},
                                                              {"[1, 2, 3]", ""},
                                                              {"[0, -1.1e9]", "limit"},
                                                              {"[1]", "bad-value"},
                                                              {"[1, 2, 3, 4]", "bad-value"},
                                                              {"[1, x]", "bad-value"}});
  check_pieces(sheet_with({"at: 0, do: bars, over: 0, on: @"}),
               {{"yes", ""}, {"off", ""}, {"1", "bad-value"}, {"'true'", "bad-value"}});
}

TEST_CASE("a YAML number that parsers disagree on is refused with the cause") {
  const std::map<std::string, std::string> causes{{"010", "leading zero"}, {"0_10", "leading zero"},
                                                  {"0o18", "base 8"},      {"0xG", "base 16"},
                                                  {"1:30", "colon"},       {"0,5", "comma"}};
  for (const auto& [number, cause] : causes) {
    const Finding finding =
        only_finding(check_text("a.yaml", replaced(sheet_with({}), "10", number)));
    CAPTURE(finding.message);
    CHECK(finding.marked == number);
    CHECK(contains(finding.message, cause));
  }
}

TEST_CASE("fields are exact, but for those of other tools") {
  check_pieces(sheet_with({"at: 0, do: music, name: calm, @"}),
               {{"$id: 1, _note: 2, x-by: 3, metadata: {any: [thing]}", ""},
                {"name: calm", "duplicate-key"},
                {"Name: calm", "misspelt-field"},
                {"reviewer: me", "unknown-field"}});
  CHECK_FALSE(only_finding(check_text("a.yaml", sheet_with({}) + "reviewer: me")).is_error);
  CHECK(only_finding(
            check_text("a.ron", dialogue_with({R"(Line(id: 0, text: "", next: 99, reviewer: 1))"})))
            .is_error);
}

TEST_CASE("the rules of a cue sheet's cues") {
  const std::string shot = "do: shot, name: a, look: well, over: 0, ";
  check_pieces(sheet_with({"at: 0, @"}),
               {{shot + "pos: [0, 2, -3], follows: ada, frame: body", ""},
                {shot + "pos: [0, 2], follows: ada", "bad-value"},
                {shot + "pos: ada, frame: world", "bad-value"},
                {shot + "pos: ada, fov: null", "bad-value"},
                {shot + "pos: [0, 2, -3], follows: well", "unknown-target"},
                {replaced(shot, "over: 0", "over: 1") + "pos: ada", "first-shot-moves"},
                {"do: sound, cue: a, who: ada, where: well", "bad-value"},
                {"do: walk, who: ada, to: well", "missing-field"},
                {"do: walk, who: Ada, to: well, gear: null", "unknown-target"},
                {"do: walk, who: ada, to: null, gear: null", "bad-value"},
                {"do: face, who: ada, to: null", ""},
                {"do: play, who: ada, clip: a, holds: true, rate: 0", "bad-value"},
                {"do: shake, amp: 1, over: 0", "bad-value"},
                {"do: wait", "missing-field"},
                {"do: wait, who: ada, on: open", "bad-value"},
                {"do: Music, name: a", "bad-value"},
                {"name: a", "missing-field"}});
  check_pieces(replaced(sheet_with({}), "cast: {", "cast: {@"),
               {{"line: {kind: a, name: b}, ", "bad-value"}, {"cy: {kind: a}, ", "missing-field"}});
}

TEST_CASE("the first shot is the one that fires first") {
  const std::string shot = "do: shot, name: a, pos: [0, 2, 9], look: well, ";
  check_pieces(sheet_with({shot + "at: 2, over: 1", shot + "at: @, over: 0"}),
               {{"1", ""}, {"2", "first-shot-moves"}, {"soon", "bad-value"}});
}

TEST_CASE("the rules of a scene's keys and tracks") {
  const std::string first = "tick: 0, position: [0, 2, 0]";
  check_pieces(scene_with("type: camera", {"position: [1, 2, 0], @", first}),
               {{"tick: 100", ""},
                {"tick: 0", "duplicate-tick"},
                {"tick: 1.5", "bad-value"},
                {"tick: -1", "bad-value"},
                {"tick: 100, pitch: -90.5", "bad-value"},
                {"tick: 100, interpolation: EaseInOut", ""},
                {"fov: 70", "missing-field"}});
  check_pieces(scene_with("type: camera\n  look-at: {@}",
                          {"tick: 0, position: [0, 2, 5]", "tick: 100, position: [1, 2, 5]"}),
               {{"mode: forward", ""},
                {"mode: actor, target-actor: ada", ""},
                {"mode: sideways", "bad-value"},
                {"mode: static", "missing-field"},
                {"mode: actor, target-actor: bo", "unknown-target"}});
  check_pieces(scene_with("type: @", {first}), {{"actor\n  id: bo", ""},
                                                {"actor_motion\n  actor-id: ada", ""},
                                                {"actor_motion\n  actor_id: bo", "unknown-target"},
                                                {"camera", "bad-value"},
                                                {"crane", "bad-value"}});
  check_pieces(scene_with("type: effect", {"tick: 3, sound: a", "tick: 3, @"}),
               {{"play_sound: b", ""}, {"sound: {volume: 1}", "missing-field"}});
}

TEST_CASE("a line's anchors count what a reader calls characters") {
  check_pieces(dialogue_with({"Line(id: 0, next: 99, text: \"No, no, no! e\u0301 🇳🇴\", "
                              "events: [Embedded(action: Pause(secs: 1), @)])"}),
               {{"at_char: 15", ""},
                {"at_char: 16", "cue-past-text"},
                {"at_char: -1", "bad-value"},
                {R"(at_text: "no!")", ""},
                {R"(at_text: "no")", "bad-value"},
                {R"(at_text: "yes")", "bad-value"},
                {R"(at_text: "")", "bad-value"},
                {R"(at_char: 1, at_text: "no!")", "bad-value"},
                {"", "missing-field"}});
}

TEST_CASE("the rules of a dialogue's nodes") {
  check_pieces(
      dialogue_with({"@"}),
      {{R"(Line(id: 0, text: "a", next: 99, speaker: 0))", "unknown-target"},
       {R"(Line(id: 0, text: "a", next: 99, speed: 0))", "bad-value"},
       {R"(Line(id: 0, text: "a"))", "missing-field"},
       {R"(Lien(id: 0, text: "a", next: 99))", "bad-value"},
       {R"(Choice(id: 0, options: []))", "bad-value"},
       {R"(Choice(id: 0, options: [("a", 99), ("b", 98)]))", "unknown-target"},
       {R"(Choice(id: 0, prompt: "a", key: "k", options: [(text: "b", next: 99, key: "k")]))",
        "duplicate-id"},
       {R"(Do(id: 0, actions: [Await(name: "a")], next: 99))", "missing-field"},
       {R"(Do(id: 0, actions: [Flag(key: "a", value: 1.5)], next: 99))", "bad-value"},
       {R"(Do(id: 0, actions: [Animate(who: "Cy", clip: "a")], next: 99))", "unknown-target"}});
}

TEST_CASE("a condition is refused unless it is well formed") {
  check_pieces(dialogue_with({R"(Branch(id: 0, if: "@", then: 99, else: 99))"}),
               {{"not (a or b) and n >= -2", ""},
                {"order != 3 or nothing", ""},
                {"", "bad-value"},
                {"a and", "bad-value"},
                {"(a", "bad-value"},
                {"a b", "bad-value"},
                {"n > 1.5", ""},
                {"n > m", ""},
                {"n > m > 1", "bad-value"},
                {"n + 1", "type-mismatch"},
                {"n > 9999999999", "bad-value"}});
  const std::string deep = repeated("(", 50'000) + "a" + repeated(")", 50'000);
  CHECK(
      only_finding(check_text("a.ron", dialogue_with({R"(Branch(id: 0, then: 99, else: 99, if: ")" +
                                                      deep + "\")"})))
          .is_error);
}

TEST_CASE("not binds tighter than and, which binds tighter than or") {
  const auto is_possible = [](const std::string& condition) {
    const std::string option = R"((text: "b", next: 99, if: ")" + condition + "\")";
    return check_text("a.ron",
                      dialogue_with({R"(Choice(id: 0, options: [("a", 99), )" + option + "])"}))
        .empty();
  };
  CHECK_FALSE(is_possible("not a and a"));
  CHECK(is_possible("not (a and a)"));
  CHECK(is_possible("a or a and not a"));
  CHECK_FALSE(is_possible("(a or a) and not a"));
}

TEST_CASE("an actor track with no id declares an actor by its default id") {
  const BakedPack baked =
      open_text("a.yaml", scene_with("type: actor", {"tick: 0, position: [1, 2, 3]"}));
  auto member = sized<cine_member_info>();
  REQUIRE(cine_asset_member(baked.assets().front(), 1, &member) == CINE_OK);
  CHECK(std::string(member.id) == "actor_track");
}

TEST_CASE("a YAML number may be in base 2, 8 or 16") {
  const auto ending_at = [](const std::string& end) {
    return bake_text("a.yaml", replaced(sheet_with({}), "10", end));
  };
  for (const char* fifteen : {"0b1111", "0o17", "0xF"})
    CHECK((ending_at(fifteen) == ending_at("15")));
}

TEST_CASE("a camera with one key is told how to hold a shot, and that advice works") {
  const std::string key = "tick: 0, position: [0, 2, 9]";
  const Finding finding = only_finding(check_text("a.yaml", scene_with("type: camera", {key})));
  CHECK(finding.is_error);
  CHECK(contains(finding.help, "to hold a shot, repeat its key with a later `tick`"));
  CHECK(check_text("a.yaml", scene_with("type: camera", {key, replaced(key, "0", "100")})).empty());
}

}  // namespace cine::test
