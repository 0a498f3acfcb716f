#include "tests/language/story_project.hpp"

// A fault inside a string is marked where it is spelt, however the string is written.

namespace cine::test {
namespace {

/// `@` marks where in the file the one finding must begin.
void check_caret(const std::string& name, const std::string& marked_file, const std::string& mark) {
  const StoryProject project;
  const std::string before = marked_file.substr(0, marked_file.find('@'));
  CAPTURE(marked_file);
  const Finding finding =
      only_finding(check({project.write(name, replaced(marked_file, "@", ""))}));
  CHECK(finding.marked == mark);
  CHECK(finding.line == static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1));
  CHECK(finding.column == before.size() - before.rfind('\n'));
}

}  // namespace

TEST_CASE("a fault is marked inside every kind of YAML string") {
  for (const std::string spelling : {
           "goldd and {@goldd}",
           "goldd\n      and {@goldd}",
           "'it''s ''goldd'' {@goldd}'",
           R"("\"goldd\"\n\t\x67\u00e9\U0001F600\_\e\ \x20 {@goldd}")",
           "\"goldd \\\n      and\n\n      \\t{@goldd}\"",
           "> # {goldd}\n      goldd\n\n      and {@goldd}",
           "|-\r\n      'goldd\\n'\r\n        {@goldd}",
           R"(&name "\"{@goldd}")",
           R"(!!str "\"{@goldd}")",
       }) {
    check_caret("a.yaml",
                "speakers: []\nstart: 0\nnodes:\n- End: {id: 1}\n- Line:\n    id: 0\n    next: 1\n"
                "    text: " +
                    spelling + "\n",
                "goldd");
  }
}

TEST_CASE("an expression that YAML cuts at its commas has one error") {
  check_caret("a.yaml",
              "speakers: []\nstart: 0\nnodes:\n- End: {id: 1}\n"
              "- Branch: {id: 0, if: gold > max(1, @min(2, 3)), then: 1, else: 1}\n",
              "min(2");
}

TEST_CASE("a fault is marked inside every kind of JSON and RON string") {
  const auto json = [](const std::string& text) {
    return R"({"speakers": [], "start": 0, "nodes": [{"End": {"id": 1}},)"
           "\n"
           R"({"Line": {"id": 0, "next": 1, "text": )" +
           text + "}}]}";
  };
  const auto ron = [](const std::string& text) {
    return dialogue_with({"Line(id: 0, next: 99, text: " + text + ")"});
  };
  check_caret("a.json", json(R"("\ud83d\ude00\/\r\n{@goldd}")"), "goldd");
  check_caret("a.json", json(R"("{@\u0067old\u0064}")"), R"(\u0067old\u0064)");
  check_caret("a.json", json(R"("{mood == @\"wery\"}")"), R"(\"wery\")");
  check_caret("a.ron", ron(R"("\u{1F600}\\[b\\] @[b]")"), "[b]");
  check_caret("a.ron", ron(R"(r#"\[b\] "b" @[b]"#)"), "[b]");
  check_caret("a.ron", ron(R"(Some("\"b\" @[b]"))"), "[b]");
  check_caret("a.ron", ron("\"" + repeated("\\\"", 5000) + "@[b]\""), "[b]");
}

}  // namespace cine::test
