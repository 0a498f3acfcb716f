#include "tests/support/content.hpp"

// Parsers tend to notice a typo some lines late. It must be blamed where it was made.

namespace cine::test {
namespace {

struct Typo {
  std::string from;
  std::string to;
  std::string expected;  ///< Part of the message or the help.
};

void check_typos(const std::string& name, const std::string& text, const std::vector<Typo>& typos) {
  REQUIRE(listing_of(check_text(name, text)).empty());
  for (const Typo& typo : typos) {
    const Findings findings = check_text(name, replaced(text, typo.from, typo.to));
    INFO(typo.to << "\n" << listing_of(findings));
    const auto line = 1 + std::ranges::count(text.substr(0, text.find(typo.from)), '\n');
    CHECK(findings.size() == 1);
    CHECK(findings.at(0).line == line);
    CHECK(contains(findings.at(0).message + findings.at(0).help, typo.expected));
  }
}

}  // namespace

TEST_CASE("a YAML list that ends the file with a comma is blamed where it opens") {
  const Finding typo =
      only_finding(check_text("a.yaml", "id: a\nduration: 4\ntracks: [\n  {type: effect},\n\n"));
  CHECK(std::tie(typo.line, typo.marked) == std::tuple(3U, "["));
}

TEST_CASE("typos in YAML") {
  const std::string text = R"(speakers:
  - {name: Ada, speed: 1.5}
start: 0
nodes:
  - Line:
      id: 0
      speaker: Ada
      text: "Mind the coals."
      key: first
      next: 1
  - Line: {id: 1, text: "Hot.", next: 2}
  - End: {id: 2}
)";
  check_typos("a.yaml", text,
              {{"speaker: Ada", "speaker Ada", "colon"},
               {"speaker: Ada", "speaker:Ada", "space"},
               {"id: 0", "id 0", "colon"},
               {"start: 0", "start = 0", "colon"},
               {"speakers:", "```yaml\nspeakers:", "Markdown"},
               {"      key", "\tkey", "tab"},
               {"      key", "     key", "indentation"},
               {"      next", "       next", "indentation"},
               {"      next", repeated("\u00A0", 6) + "next", "no-break"},
               {"coals.\"", "coals.", "quote"},
               {"\"Mind the coals.\"", "Mind: the coals.", "colon"},
               {"\"Mind the coals.\"", "'Don't.'", "apostrophe"},
               {"\"Mind the coals.\"", "*sighs*", "*"},
               {"the coals", "the \"coals\"", "quote"},
               {"the coals", "the \\coals", "escape"},
               {"\"Hot.\"", "Hot, very", "comma"},
               {"1.5}", "1.5", "not closed"},
               {"1.5", "1,5", "decimal comma"},
               {"Ada, speed", "Ada speed", "comma"},
               {"key: first", "key:\u00A0first", "no-break"},
               {"start: 0", "<<<<<<< ours\nstart: 0\n=======\n>>>>>>> theirs", "merge"}});
}

TEST_CASE("typos in JSON") {
  const std::string text = R"({
  "speakers": [{"name": "Ada", "speed": 1.5}],
  "start": 0,
  "nodes": [
    {"Line": {"id": 0, "speaker": "Ada", "text": "Mind the coals.", "next": 1}},
    {"Line": {"id": 1, "text": "Hot.", "next": 2}},
    {"End": {"id": 2}}
  ]
})";
  check_typos("a.json", text,
              {{"\"start\": 0,", "\"start\": 0", "comma"},
               {"1}},", "1}}", "comma"},
               {"1}},", "1},", "not closed"},
               {"1.5}]", "1.5}", "not closed"},
               {"\"start\":", "\"start\"", "`:`"},
               {"\"start\"", "start", "quote"},
               {"coals.\"", "coals.", "quote"},
               {"\"Hot.\"", "'Hot.'", "quote"},
               {"\"Hot.\"", "“Hot.”", "curly"},
               {"1.5", "1,5", "decimal comma"},
               {"1.5", "−1.5", "minus"}});
}

TEST_CASE("a bracket that takes its parent's closer is found by the indentation") {
  const std::string text = R"({
  "speakers": [],
  "entries": {
    "again": 0
  },

// The story.
  "start": 0,
  "metadata": {"by": "}"},
  "nodes": [{"End": {"id": 0}}]
})";
  check_typos("a.json", text, {{"\"}\"}", "\"}\"", "not closed"}});
  CHECK(only_finding(check_text("a.json", replaced(text, "  },", "  ,"))).line == 3);
  CHECK(only_finding(check_text("a.json", replaced(text, "]\n}", "]\n"))).line == 1);
}

TEST_CASE("typos in RON") {
  const std::string text = R"(Dialogue(
    speakers: [Speaker(name: "Ada", speed: 1.5)],
    start: 0,
    nodes: [
        Line(id: 0, speaker: "Ada", text: "Mind the coals.", next: 1),
        Line(id: 1, text: "Hot.", next: 2),
        End(id: 2),
    ],
))";
  check_typos("a.ron", text,
              {{"start: 0,", "start: 0", "comma"},
               {"next: 1),", "next: 1)", "comma"},
               {"next: 1),", "next: 1,", "not closed"},
               {"1.5)]", "1.5)", "not closed"},
               {"start:", "start =", "="},
               {"start: 0,", "start: 0;", "semicolon"},
               {"\"Ada\", text", "\"Ada, text", "quote"},
               {"coals.\"", "coals.", "quote"},
               {"Hot.\"", "Hot.", "quote"},
               {"\"Hot.\"", "“Hot.”", "curly"},
               {"\"Ada\", speed", "Ada\", speed", "quote"},
               {"End(id: 2)", "End { id: 2 }", "braces"},
               {"start: 0,", "start: 0, # first", "#"},
               {"1.5", "1,5", "decimal comma"}});
}

TEST_CASE("a refusal of an unusual spelling names its true cause") {
  const std::vector<std::array<std::string, 3>> refusals{
      {"a.yaml", "-\ta: 1\n\tb: 2", "indentation of what follows"},
      {"a.yaml", "[a, # 'why'\n :-)]", "cannot begin with `:`"},
      {"a.yaml", "{a:[1]}", "needs a space"},
      {"a.json", "[0e400]", "exponent above 308"},
      {"a.json", "[1e400]", "too large"},
      {"a.ron", "[\x1B[32m1]", "control character"},
      {"a.ron", "1 .. 2", "range cannot have spaces"},
      {"a.ron", "[1 ..2]", "range cannot have spaces"},
      {"a.ron", "(a: 1.. 2)", "range cannot have spaces"},
      {"a.ron", "..= 2", "range cannot have spaces"}};
  for (const auto& [name, text, cause] : refusals) {
    const Finding finding = only_finding(check_text(name, text));
    CAPTURE(text, finding.message);
    CHECK(contains(finding.message, cause));
  }
}

TEST_CASE("a field that is cut off keeps its type and its default") {
  const std::string fields = GENERATE("keyframes:x, keyframs: ", "keyframes: a, b, keyframes: ");
  const Findings given_again =
      check_text("a.yaml", "{id: a, duration: 9, tracks: [{type: effect, " + fields +
                               "[{tick: 1, sound: x}]}]}");
  REQUIRE(!given_again.empty());
  CHECK(std::ranges::all_of(given_again, [](const Finding& each) { return each.column > 40; }));

  const Findings late = check_text("a.yaml",
                                   "{id: a, duration: 11, rate:30, tracks: [{type: effect, "
                                   "keyframes: [{tick: 12, sound: x}]}]}");
  CHECK(contains(listing_of(late), "a second is 20 ticks"));
}

}  // namespace cine::test
