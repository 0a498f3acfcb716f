#include "tests/language/story_project.hpp"

// Sources that use nothing of the story language mean what they meant in the first release.

namespace cine::test {
namespace {

/// A condition's records, each as "flag low..high passed failed", where a number is another record.
/// There must be no expression, which the first release's runtime could not play.
Names flag_tests_of(const std::string& condition) {
  const Sandbox box;
  const std::string node =
      "Branch(id: 0, then: 99, else: 99, if: " + string_literal(condition) + ")";
  Files files;
  const driver::Compilation compilation(
      files, {.scripts = cli::lua_engine(), .paths = {box.write("a.ron", dialogue_with({node}))}});
  const auto& units = compilation.units();
  REQUIRE(units.front().passes());
  const ir::Asset& asset = units.front().asset.value();
  CHECK(asset.expressions.size() == 0);
  const auto outcome = [](wire::Condition next) -> std::string {
    return next == wire::kAlways ? "yes" : next == wire::kNotAtAll ? "no" : std::to_string(next);
  };
  const auto bound = [](std::int32_t value) {
    return value == INT32_MIN || value == INT32_MAX ? "" : std::to_string(value);
  };
  Names tests;
  for (const wire::Test& test : asset.tests.rows()) {
    tests.push_back(fmt::format("{} {}..{} {} {}", asset[asset.flags[test.flag].name],
                                bound(test.low), bound(test.high), outcome(test.passed),
                                outcome(test.failed)));
  }
  return tests;
}

}  // namespace

TEST_CASE("a flag may have any name that it could have before there were expressions") {
  for (const std::string name : {"met-osk", "act.1", "quest:gate/open", "gold-1", "x/2", "a-", "_",
                                 "min", "dice", "round", "not-yet", "or.else", "True", "été"}) {
    CAPTURE(name);
    CHECK(flag_tests_of(name) == Names{name + " 0..0 no yes"});
    CHECK(flag_tests_of("(" + name + ">=2)") == Names{name + " 2.. yes no"});
  }
}

TEST_CASE("conditions on flags alone are the records of the first release") {
  CHECK(flag_tests_of("a == true") == Names{"a 1..1 yes no"});
  CHECK(flag_tests_of("a != false") == Names{"a 0..0 no yes"});
  CHECK(flag_tests_of("a > false") == Names{"a ..0 no yes"});
  CHECK(flag_tests_of("a<-007") == Names{"a -7.. no yes"});
  CHECK(flag_tests_of("a <= -2147483648") == Names{"a .. yes no"});
  CHECK(flag_tests_of("not not a == 3") == Names{"a 3..3 yes no"});
  CHECK(flag_tests_of("min or(max)and not(dice)") ==
        Names{"min 0..0 1 yes", "max 0..0 no 2", "dice 0..0 yes no"});
  CHECK(flag_tests_of(repeated("(", 127) + "a" + repeated(")", 127)).size() == 1);
  CHECK(flag_tests_of(repeated("a or ", 5000) + "a").size() == 5001);
}

TEST_CASE("a project without variables keeps its flags, also in expressions") {
  const Sandbox box;
  box.write("cine.yaml", "functions: {ask: {gives: bool}}\n");
  box.write("a.ron",
            dialogue_with({"Do(id: 0, next: 1, actions: [" + set_action("n", "five * 2") + "])",
                           R"(Branch(id: 1, if: "n > five", then: 2, else: 99))",
                           line_node(2, "More.", 99)}));
  CHECK(play_file("a.ron").texts() == Names{"More."});
}

TEST_CASE("without markup, brackets, braces and backslashes are letters") {
  const std::string text = R"([sighs] {gold} \[ [pause=500/] <b> [/)";
  const StoryProject project;
  project.write("a.ron", dialogue_with({line_node(0, text, 99)}, "speakers: [], markup: false"));
  CHECK(play_file("a.ron").texts() == Names{text});
  project.write("cine.yaml", "variables: {gold: 1}\n");
  CHECK(project.show(text).text == text);
  project.write("a.ron", dialogue_with({line_node(0, "{gold}", 99)}, "speakers: [], markup: true"));
  CHECK(play_file("a.ron").texts() == Names{"1"});
}

}  // namespace cine::test
