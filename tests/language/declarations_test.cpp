#include "tests/language/story_project.hpp"

// The variables and functions of a project file.

namespace cine::test {
namespace {

/// Checks a project with these declarations, and a dialogue that shows `v`.
Findings check_declarations(const StoryProject& project, const std::string& declarations) {
  project.write("cine.yaml", "markup: true\n" + declarations + "\n");
  return project.check_line("{v}");
}

}  // namespace

TEST_CASE("a variable has the type that is named, or that its start shows") {
  struct Case {
    std::string declaration;
    std::string expression;
    std::string value;
  };
  const std::vector<Case> cases = {
      {"true", "not v", "false"},
      {"7", "v / 2", "3"},
      {"7.0", "v / 2", "3.5"},
      {"{start: 7, type: number}", "v / 2", "3.5"},
      {"{start: 7, max: 1e3}", "v / 2", "3"},
      {"{start: 7, min: 0.5}", "v / 2", "3.5"},
      {"{min: 3}", "v", "3"},
      {"{type: bool, start: yes}", "v", "true"},
      {"{type: text}", "v + 'x'", "x"},
      {"{type: text, start: 007}", "v", "007"},
      {"'no'", "v", "no"},
      {"3 wishes", "v", "3 wishes"},
      {"{one_of: [no, yes], start: yes}", "v > 'no'", "true"},
      {"{type: enum, one_of: [1, 2]}", "v == '1'", "true"},
      {"{one_of: [a, e\u0301], start: e\u0301}", "v == 'é' and v >= 'e\u0301'", "true"},
  };
  const StoryProject project;
  for (const Case& each : cases) {
    CAPTURE(each.declaration);
    project.write("cine.yaml", "markup: true\nvariables:\n  v: " + each.declaration + "\n");
    CHECK(project.show("{" + each.expression + "}").text == each.value);
  }
}

TEST_CASE("a faulty variable has one error, and its uses have none") {
  const StoryProject project;
  check_faults(
      [&](const std::string& source) {
        return check_declarations(project, "variables:\n  v: " + source);
      },
      {{"{start: 5, min: 6}", "bad-value 5"},
       {"{start: 5, max: 4}", "bad-value 5"},
       {"{start: 5, min: 9, max: 1}", "bad-value 1"},
       {"{start: 1.5, type: int}", "bad-value 1.5"},
       {"{start: 1, type: int, max: 2.5}", "bad-value 2.5"},
       {"{start: 2, type: bool}", "bad-value 2"},
       {"{start: a, min: 0}", "bad-value min"},
       {"{start: 1, type: numbr}", "bad-value numbr", "`number`?"},
       {"{start: 1, owner: host}", "bad-value host"},
       {"{start: wery, one_of: [calm, wary]}", "bad-value wery", "`wary`?"},
       {"{one_of: [a, b, a]}", "duplicate-id a"},
       {"{one_of: []}", "bad-value []"},
       {"{one_of: [a], type: int}", "bad-value one_of"},
       {"{strat: 1}", "misspelt-field strat"},
       {"3000000000", "bad-value 3000000000"},
       {"no", "bad-value no", "`false`"},
       {"1,5", "bad-value 1,5", "point"},
       {"010", "bad-value 010"},
       {repeated("a", 256), "limit " + repeated("a", 256)}});
  for (const std::string source : {"{owner: game}", "{type: enum}", "", "[a, b]"}) {
    CAPTURE(source);
    CHECK(only_finding(check_declarations(project, "variables:\n  v: " + source)).is_error);
  }
}

TEST_CASE("a declared name must be one that an expression can use, and be declared once") {
  const StoryProject project;
  check_faults(
      [&](const std::string& source) { return check_declarations(project, source); },
      {{"variables: {v: 1, my gold: 1}", "bad-value my gold"},
       {"variables: {v: 1, not: 1}", "bad-value not"},
       {"variables: {v: 1, v: 2}", "duplicate-key v"},
       {"variables: [v]", "bad-value [v]"},
       {"variables: {v: 1}\nnames: {flags: [v]}", "duplicate-id v"},
       {"variables: {v: 1}\nfunctions: {dice: {gives: int}}", "duplicate-id dice"},
       {"variables: {v: 1}\nfunctions: {f: {takes: [txt], gives: int}}", "bad-value txt"}});
  const auto taking = [&](std::size_t count) {
    return rules_of(
        check_declarations(project, "variables: {v: 1}\nfunctions: {f: {gives: int, takes: [" +
                                        repeated("int, ", count) + "]}}"));
  };
  CHECK(taking(8) == Names{});
  CHECK(taking(9) == Names{"limit"});
}

TEST_CASE("a project may have thousands of variables, and a name has one form of its accents") {
  const StoryProject project;
  std::string declarations = "markup: true\nvariables:\n  e\u0301te\u0301: 1\n";
  std::string text = "{été}";
  std::string expected = "1";
  for (int index = 0; index < 2000; ++index) {
    declarations += fmt::format("  v{0}: {0}\n", index);
    text += fmt::format(" {{v{}}}", index);
    expected += fmt::format(" {}", index);
  }
  project.write("cine.yaml", declarations);
  CHECK(project.show(text).text == expected);
}

}  // namespace cine::test
