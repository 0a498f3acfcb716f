#include "compiler/base/paths.hpp"
#include "tests/cli/commands.hpp"

namespace cine::test {
namespace {

Outcome cine_convert(const std::string& path, const std::string& to,
                     const std::string& output = "") {
  return run_command({path}, [&](const cli::Context& call) {
    return run_convert(call, {to, output});
  });
}

Outcome cine_export(const Names& paths, const std::string& to, const cli::PlayOptions& route = {}) {
  return run_command(paths,
                     [&](const cli::Context& call) { return run_export(call, {to}, route); });
}

Outcome cine_graph(const std::string& path, const std::string& format) {
  return run_command({path}, [&](const cli::Context& call) { return run_graph(call, {format}); });
}

/// Takes a text that needs no project through every syntax, in both directions.
void check_round_trips(const Sandbox& box, const std::string& name, const std::string& text) {
  const std::string baked = bake_text(name, text);
  std::string path = box.write(name, text);
  for (const char* to : {"yaml", "json", "ron", "json", "yaml", "ron", "yaml"}) {
    const Outcome outcome = cine_convert(path, to);
    INFO(read_text(path) << outcome.err);
    REQUIRE(outcome.status == Status::Success);
    path = box.write(fmt::format("{}.{}", paths::without_extension(name), to), outcome.out);
    REQUIRE(bake_text(path, outcome.out) == baked);
  }
}

}  // namespace

TEST_CASE("every sample converts to every syntax") {
  Files files;
  const driver::Compilation samples(
      files, {.scripts = cli::lua_engine(), .paths = {source_path("samples")}});
  for (const driver::Unit& unit : samples.units()) {
    if (unit.input.is_yarn()) continue;
    for (const char* to : {"yaml", "json", "ron"}) {
      const Outcome outcome = cine_convert(unit.input.path, to);
      INFO(unit.input.path << outcome.err);
      CHECK(outcome.status == Status::Success);
    }
  }
}

TEST_CASE("text that looks like something else survives every conversion") {
  const Sandbox box;
  for (const char* text :
       {"No", "007", "1:30", "null", "~", "", " a ", "a: b #c", "- x", "[x]", "*a", "None", "1e3",
        "it's", "\\u{7f}", "\\\"\\\\", "a\\nb\\n", "\\t\\u{1b}\\u{85}\\u{a0}\\u{2028}😱"}) {
    check_round_trips(box, "a.ron",
                      dialogue_with({fmt::format(R"(Line(id: 0, text: "{0}", next: 99, events: [
        Embedded(at_char: 0, action: Event(name: "e", arg: "{0}")), Embedded(at_char: 0, action: Pause(secs: 1e-7))]))",
                                                 text)}));
  }
  check_round_trips(
      box, "b.ron",
      R"(Rig(cameras: [(name: "a", blend_in: (curve: Custom(0, 0.5, 1, 1), secs: 1), body: Fixed(position: (0, -0.0, 1), look_at: (0, 0, 0)))]))");
  check_round_trips(
      box, "c.yaml",
      scene_with("type: actor_action\n  actor-id: ada",
                 {"tick: 0, item_usage: NONE, equipment: {helmet: null}, x-note: {1: [yes, 2]}"}));
}

TEST_CASE("each syntax is written in its own idiom, and lost comments are told of") {
  const Sandbox box;
  box.write("a.yaml",
            "speakers: []  # nobody\nstart: a\nnodes:\n- Do: {id: a, next: 1, actions: [{Camera: "
            "{op: {cover: side}}}]}\n- End: {id: 1}\n");
  const Outcome ron = cine_convert("a.yaml", "ron");
  CHECK(contains(ron.out, R"(Do(id: "a", next: 1, actions: [Camera(op: Cover(shot: Side))]))"));
  CHECK(ron.out.starts_with("Dialogue(\n    speakers: [],\n"));
  CHECK(contains(ron.err, "comments are not carried over"));
  CHECK(contains(cine_convert("a.yaml", "json").out, R"({"End": {"id": 1}})"));
  CHECK(cine_convert(box.write("b.ron", ron.out), "yaml").err.empty());
  CHECK(cine_convert("a.yaml", "ron", "./a.yaml").status == Status::WrongCall);
  CHECK(cine_convert(box.write("c.ron", faulty_source()), "yaml").out.empty());
}

TEST_CASE("subtitles follow the waits, and end when their line does") {
  const Sandbox box;
  box.write(
      "a.yaml",
      sheet_with({"at: 0, do: walk, who: ada, to: well, gear: null", "at: 0, do: wait, who: ada",
                  R"(at: 1, do: say, who: ada, text: "One\n\n<i>--> & two", for: 5)",
                  "at: 3, do: say, who: bo, text: Last, for: 60"}));
  CHECK(cine_export({"a.yaml"}, "srt").out ==
        "1\n00:00:06,000 --> 00:00:08,000\nOne\n<\u2060i>--\u2060> & two\n\n2\n00:00:08,000 --> "
        "00:00:15,000\nLast\n\n");
  CHECK(cine_export({"a.yaml"}, "vtt", {.walks = sim::Walks::Instant})
            .out.starts_with("WEBVTT\n\n1\n00:00:01.000 --> 00:00:03.000\n<v "
                             "Ada>One\n&lt;i&gt;--&gt; &amp; two\n\n2\n"));
  box.write("b.ron", dialogue_with({R"(Choice(id: 0, options: [("a", 99), ("b", 1)]))",
                                    R"(Line(id: 1, text: "Hello", next: 99))"}));
  CHECK(cine_export({"b.ron"}, "srt", {.choices = {1}}).out ==
        "1\n00:00:00,000 --> 00:00:00,500\nHello\n\n");
  CHECK(contains(cine_export({"b.ron"}, "srt", {.choices = {1, 0}}).err, "left over"));
  box.write("c.ron", dialogue_with({R"(Line(id: 0, speaker: 0, text: "Hm", next: 99))"},
                                   R"(speakers: [(name: "Ada--")])"));
  CHECK(contains(cine_export({"c.ron"}, "vtt").out, "<v Ada-- >Hm"));
}

TEST_CASE("a recording script has every line, with formulas kept as text") {
  const Sandbox box;
  box.write("a.ron",
            dialogue_with({R"(Line(id: 0, speaker: 0, text: " =1,\"x\"", key: "+k", next: 1))",
                           R"(Choice(id: 1, options: [("Go", 99)]))"},
                          R"(speakers: [(name: "@Zoë")])"));
  box.write("b.yaml", sheet_with({"at: 1, do: say, who: bo, text: Hi, for: 1.5"}));
  CHECK(cine_export({}, "csv").out ==
        "\uFEFFkey,speaker,text,seconds,tags,asset,file,line,previous,recording,recording_seconds"
        "\r\n"
        R"("'+k","'@Zoë","' =1,""x""",0.7,"","a","a.ron",2,"","",)"
        "\r\n"
        R"("a.1.0","","Go",,"","a","a.ron",3,"' =1,""x""","",)"
        "\r\n"
        R"("b.0","Bo","Hi",1.5,"","b","b.yaml",11,"","",)"
        "\r\n");
}

TEST_CASE("a graph has times, conditions, the longest route and the faults") {
  const Sandbox box;
  box.write("a.ron", dialogue_with({R"(Branch(id: 0, if: "rich", then: 1, else: 99))",
                                    R"(Line(id: 1, text: "\"]; <b>", next: 99))", "End(id: 2)"}));
  const std::string dot = cine_graph("a.ron", "dot").out;
  CHECK(contains(dot, R"(n1 [label="1\n\"]; <b>\n0.7 s")"));
  CHECK(contains(dot, R"(n0 -> n1 [label="[if rich]", penwidth=3)"));
  CHECK(contains(dot, R"(n0 -> n3 [label="[else]"])"));
  CHECK(contains(dot, R"(warning: unreachable-node", shape=oval, style=filled)"));
  CHECK(contains(cine_graph("a.ron", "mermaid").out,
                 R"(n1["1<br>#34;#93;#59; #60;b#62;<br>0.7 s"])"));
  const Outcome faulty = cine_graph(box.write("b.ron", faulty_source()), "dot");
  CHECK(faulty.status == Status::FaultyContent);
  CHECK(contains(faulty.out, "error: unknown-target"));
  box.write("c.yaml", sheet_with({"at: 0, do: walk, who: ada, to: well, gear: null",
                                  "at: 1, do: wait, who: ada"}));
  CHECK(contains(cine_graph("c.yaml", "dot").out, "holds for up to 7 s"));
}

TEST_CASE("converting keeps other tools' digits, and says what it cannot keep") {
  const Sandbox box;
  const std::string fields = R"(speakers: [], metadata: (version: 1.10, by: Author(name: "Ada")))";
  const Outcome outcome = cine_convert(
      box.write("a.ron", dialogue_with({"Do(id: 0, actions: [], next: 99)"}, fields)), "json");
  CHECK(contains(outcome.out, "1.10"));
  CHECK(contains(outcome.err, "Author(name"));
  CHECK(cine_convert("a.ron", "json", "a.yaml").status == Status::WrongCall);
}

TEST_CASE("a preview reports a rig that is broken") {
  const Sandbox box;
  box.write("cine.yaml", "");
  box.write("a.rig.yaml", "cameras: 7");
  const Outcome outcome =
      run_command({box.write("a.ron", valid_source())},
                  [](const cli::Context& call) { return run_preview(call, {"a.html"}); });
  CHECK(outcome.status == Status::FaultyContent);
  CHECK(contains(read_text("a.html"), "`a.rig.yaml` has errors"));
}

TEST_CASE("an export warns of a flag that its asset lacks") {
  const Sandbox box;
  CHECK(contains(
      cine_export({box.write("a.ron", valid_source())}, "srt", {.flags = {"rich=true"}}).err,
      "no flag `rich`"));
  box.write("b.ron", dialogue_with({R"(Branch(id: 0, if: "café", then: 99, else: 99))"}));
  CHECK(cine_export({"b.ron"}, "srt", {.flags = {"cafe\u0301=true"}}).err.empty());
}

TEST_CASE("subtitles can give each line its reading time, at the project's rates") {
  const Sandbox box;
  box.write("a.json", R"({"speakers": [], "start": 0, "nodes": [
      {"Line": {"id": 0, "text": "No.", "speed": 30, "next": 1}},
      {"Line": {"id": 1, "text": "The tide will not wait for either of us.", "speed": 100, "next": 2}},
      {"Line": {"id": 2, "text": "Wait", "speed": 1, "next": 3}},
      {"Line": {"id": 3, "text": "潮は待たない潮は待", "speed": 90, "next": 4}},
      {"End": {"id": 4}}]})");
  const auto with_reading_time = [](const std::string& path, const std::string& to) {
    return run_command({path}, [&](const cli::Context& call) {
      return run_export(call, {.to = to, .adds_reading_time = true}, {});
    });
  };
  // The least is 5/6 s; 40 characters at 20 a second take 2 s; the typing of 4 s is long enough;
  // and 9 wide characters take 1 s.
  const std::string subtitles = with_reading_time("a.json", "srt").out;
  for (const char* timing : {"00:00:00,000 --> 00:00:00,833", "00:00:00,833 --> 00:00:02,833",
                             "00:00:02,833 --> 00:00:06,833", "00:00:06,833 --> 00:00:07,833"})
    CHECK(contains(subtitles, timing));
  CHECK(contains(cine_export({"a.json"}, "srt").out, "00:00:00,000 --> 00:00:00,100"));

  box.write("cine.yaml", "rules: {reading-speed: {per_second: 10}, brief-line: {least_secs: 0}}");
  CHECK(contains(with_reading_time("a.json", "vtt").out, "00:00:00.300 --> 00:00:04.300"));
  CHECK(with_reading_time("a.json", "csv").status == Status::WrongCall);
}

TEST_CASE("a graph that is past one of Mermaid's limits is written, with a warning") {
  const Sandbox box;
  const auto chain = [&](int lines, const std::string& text) {
    std::string nodes;
    for (int id = 0; id < lines; ++id)
      nodes += fmt::format(R"(Line(id: {}, text: "{}", next: {}),)", id, text, id + 1);
    return box.write(
        "a.ron",
        fmt::format("Dialogue(start: 0, speakers: [], nodes: [{} End(id: {})])", nodes, lines));
  };
  // One more edge leads from the entry to the first line.
  CHECK(cine_graph(chain(499, "a"), "mermaid").err.empty());
  const Outcome many = cine_graph(chain(500, "a"), "mermaid");
  CHECK(contains(many.err, "it has 501 edges, and the limit is 500; raise `maxEdges`"));
  CHECK(contains(many.out, "n499 ==> n500"));
  CHECK(many.status == Status::Success);
  CHECK(cine_graph("a.ron", "dot").err.empty());

  const Outcome wordy = cine_graph(chain(450, std::string(80, 'a')), "mermaid");
  CHECK(contains(wordy.err,
                 fmt::format("it has {} characters, and the limit is 50000", wordy.out.size())));
  CHECK_FALSE(contains(wordy.err, "edges"));
}

}  // namespace cine::test
