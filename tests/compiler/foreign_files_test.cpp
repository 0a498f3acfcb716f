#include "tests/support/content.hpp"

// Other tools' files may have the fields by which cine recognises a kind.

namespace cine::test {

TEST_CASE("another tool's file gets one error, which says how to exclude it") {
  const Names files{
      R"({"start": "a", "nodes": {"a": {"speaker": "Guard", "text": ["Halt."]}}})",
      R"({"start": "a", "nodes": {"a": {"next": "end"}, "end": {"text": "Bye."}}})",
      R"({"start": 1, "nodes": [{"id": 1, "line": "Halt.", "choices": [{"to": 2}]}, {"id": 2}]})",
      R"({"id": "mix", "name": "Road trip", "duration": 3600, "tracks": [{"title": "One"}]})",
      R"({"id": 7, "duration": 1.5, "fps": 30, "tracks": [{"type": "camera", "times": [0, 1]}]})",
      R"({"id": "clip", "duration": 12.5, "codec": "vorbis"})",
      R"({"end": 90, "cues": [{"start": 0, "text": "Hello"}, {"start": 2, "text": "Bye"}]})",
      R"({"title": "Vertigo", "director": "Hitchcock", "cameras": ["VistaVision"]})",
      R"({"name": "patrol", "speed": 2, "points": [{"x": 0, "y": 1}, {"x": 4, "y": 1}, {"x": 9}]})"};
  for (const std::string& text : files) {
    CAPTURE(text);
    const Sandbox box;
    box.write("cine.yaml", "");
    box.write("data/theirs.json", text);
    const Finding finding = only_finding(check());
    CHECK(finding.is_error);
    CHECK(contains(finding.message, "another tool's"));
    CHECK(contains(finding.help, "`data/theirs.json` under `exclude`"));
    box.write("cine.yaml", "exclude: [data/theirs.json]");
    CHECK(check().empty());
  }
}

TEST_CASE("the error for another tool's file shows its faults as notes") {
  const Sandbox box;
  box.write("a.yaml", "start: a\nnodes: {a: {text: Halt.}}");
  const std::string report =
      run_command({"."}, [](const cli::Context& call) { return run_check(call, {}); }).out;
  CHECK(contains(report, "another tool's"));
  CHECK(contains(report, "needs `speakers`"));
  CHECK(contains(report, "`nodes` must be a list"));
}

TEST_CASE("a file with any sign of cine keeps its own findings") {
  const std::vector<std::pair<std::string, std::string>> files{
      {"a.yaml", "start: a\nnodes: {a: {End: {id: a}}}"},
      {"a.yaml", "start: a\nnodes:\n  End: {id: a}"},
      {"a.yaml", "start: a\nnodes:\n- Lien:\n  id: a"},
      {"a.yaml", "speakers: []\nstart: a\nnodes: [{id: a, text: Halt.}]"},
      {"a.yaml", "start: a\nnodes: []"},
      {"a.yaml", "# yaml-language-server: $schema=.schemas/a.json\nstart: a\nnodes: [1]"},
      {"a.ron", R"(Dialogue(start: "a", nodes: {"a": (text: "Halt.")}))"},
      {"a.yaml", "id: a\nduration: 9\nby: me\ntracks: [{type: crane, keys: [{tick: 0}]}]"},
      {"a.yaml", "id: a\nduration: 9\ntraks: []"},
      {"a.yaml", "end: 1\ncues: [{do: walk}]"},
      {"a.yaml", "end: 1\nreach: 1\nstop: 0\npace: 1\ncues: [walk]"},
      {"a.rig.yaml", "cameras: [front]\nby: me"},
      {"a.yaml", "points: [[0, 0, 0]]\nsecs: 2\nloop: true"}};
  for (const auto& [name, text] : files) {
    const Findings findings = check_text(name, text);
    INFO(text << "\n" << listing_of(findings));
    CHECK(std::ranges::any_of(findings, &Finding::is_error));
    CHECK(std::ranges::count(findings, "unknown-document", &Finding::rule) == 0);
  }
}

}  // namespace cine::test
