#include "tests/language/story_project.hpp"
#include "tests/yarn/scripts.hpp"

namespace cine::test {
namespace {

void check_values(const std::string& setup,
                  const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [expression, value] : cases) {
    CAPTURE(expression);
    CHECK(play_body(fmt::format("{}\n={{{}}}", setup, expression)) == Names{"=" + value});
  }
}

}  // namespace

TEST_CASE("Yarn's operators have Yarn's precedence and spellings") {
  check_values("", {{"1 + 2 * 3 - 4 / 8", "6.5"},
                    {"7 % 4 + -7 % 4", "0"},
                    {"7.5 % 5", "3"},
                    {"true or true and false", "False"},
                    {"true xor true", "False"},
                    {"not true == false", "True"},
                    {"1 lt 2 is 3 gte 3", "True"},
                    {"\"a\" + \"b\" neq \"ab\"", "False"},
                    {"-(2 - 5) * 2", "6"},
                    {"0.1 + 0.2", "0.3"},
                    {"!(1 > 2) && 2 <= 2 || false", "True"}});
}

TEST_CASE("Yarn's own functions give what .NET's do") {
  check_values("<<declare $x = -2.5>>", {{"round(2.5) + round(3.5)", "6"},
                                         {"round($x)", "-2"},
                                         {"round_places(3.14159, 2)", "3.14"},
                                         {"floor($x)", "-3"},
                                         {"ceil($x)", "-2"},
                                         {"inc(2) + inc(2.2)", "6"},
                                         {"dec(2) + dec(2.2)", "3"},
                                         {"decimal($x)", "-0.5"},
                                         {"int($x) + int($x * 3)", "-9"},
                                         {"min($x, 1) + max(2, 3)", "0.5"},
                                         {"string(1.5) + string(true)", "1.5True"},
                                         {"number(\" 4.5\") + number(true)", "5.5"},
                                         {"bool(2) and bool(\"true\") and not bool(0)", "True"},
                                         {"format_invariant(1000.25)", "1000.25"},
                                         {"format(\"{0:F2} kg\", $x)", "-2.50 kg"},
                                         {"format(\"{0:N0}/{0}\", 1234567)", "1,234,567/1234567"},
                                         {"format(\"{0:D3}{{\", 7)", "007{"},
                                         {"format(\"{0:P1}\", 0.256)", "25.6 %"},
                                         {"format(\"{0:#,##0.0}\", 1234.56)", "1,234.6"},
                                         {"dice(1) + random_range(4, 4)", "5"}});
}

TEST_CASE("Yarn's dice cover their range and no more") {
  YarnGame game(open_text(
      "story.yarn",
      yarn_node(
          "Start",
          "{random_range(-1, 1)} {dice(2)} {random() < 1} {floor(random_range_float(2, 4))}")));
  std::set<std::string> seen;
  for (int play = 0; play < 300; ++play) seen.insert(game.play().at(0));
  std::set<std::string> possible;
  for (const int range : {-1, 0, 1}) {
    for (const int die : {1, 2})
      possible.insert(
          {fmt::format("{} {} True 2", range, die), fmt::format("{} {} True 3", range, die)});
  }
  CHECK(seen == possible);
}

TEST_CASE("enumerations stand for their raw values") {
  const std::string types =
      "<<enum Size>>\n<<case Small>>\n<<case Big>>\n<<endenum>>\n"
      "<<enum Dish>>\n<<case Big = \"stew\">>\n<<case Tea = \"tea\">>\n<<endenum>>\n<<declare "
      "$size = Size.Small>>";
  check_values(types + "\n<<set $size to .Big>>\n<<set $dish to .Tea>>",
               {{"$size", "1"},
                {"$dish", "tea"},
                {"$dish == .Big", "False"},
                {"number(Size.Big) + 1", "2"},
                {"string(Dish.Big)", "stew"}});
}

TEST_CASE("a smart variable has the value of its expression at each use") {
  CHECK(play_body("<<declare $rich = $gold > 5 and $awake>>\n<<declare $awake = not "
                  "false>>\n<<declare $gold = 0>>\n"
                  "{$rich}\n<<set $gold += 9>>\n{$rich}") == Names{"False", "True"});
}

TEST_CASE("a variable that only holds whole numbers is an int, and any other a number") {
  YarnGame game(open_text(
      "story.yarn", yarn_node("Start",
                              "<<declare $count = 0>>\n<<declare $half = 1>>\n<<declare $more = "
                              "0>>\n<<declare $unset = 3>>\n<<declare $point = 1.0>>\n"
                              "<<set $count += dice(6) * round($half)>>\n<<set $more to $half + "
                              "1>>\n<<set $half /= 2>>\n<<set $point += 1>>")));
  for (const char* name : {"half", "more", "unset", "point"}) {
    REQUIRE(game.store.set(name, value_from_number(0.5)) == CINE_OK);
    CHECK(game.store.variable(name).value().number == 0.5);
  }
  game.store.set("count", value_from_number(0.5));
  CHECK(game.store.variable("count").value().number == 0);
}

TEST_CASE("types are inferred from uses that come later") {
  CHECK(play_body("<<set $a to echo(2)>>\n<<set $b to $a>>\n{$b}\n<<if $b > "
                  "1>>\n{say(\"hi\")}\n<<endif>>\n<<call ask(true)>>") == Names{"2", "hi"});
}

TEST_CASE("each fault in Yarn's types is one error") {
  const std::string size = "<<enum Size>>\n<<case Big>>\n<<case Tiny>>\n<<endenum>>\n";
  const std::string both = size + "<<enum Dish>>\n<<case Big>>\n<<endenum>>\n";
  check_faults(
      check_body,
      {{"<<declare $a = 1>>\n<<set $a to \"x\">>", "type-mismatch \"x\"", "without quotes"},
       {"<<declare $a = 1>>\n<<if $a>>\n<<endif>>", "type-mismatch $a", "> 0"},
       {"<<declare $a = 1 as string>>", "type-mismatch 1", "double quotes"},
       {"<<declare $a = 1 as numbr>>", "unknown-target numbr", "`number`"},
       {"<<declare $a = 1>>\n<<declare $a = 2>>", "duplicate-id $a", "<<set>>"},
       {"<<declare $a = true>>\n<<set $a += true>>", "type-mismatch $a", ""},
       {"<<declare $a = 1 + 1>>\n<<set $a to 3>>", "bad-value $a", "plain value"},
       {"<<declare $a = $b>>\n<<declare $b = not $a>>", "bad-value $a", "cycle"},
       {"<<set $a to f()>>", "type-mismatch $a", "<<declare $a"},
       {"{\"a\" + 1}", "type-mismatch 1", "string("},
       {"{floor(1, 2)}", "type-mismatch floor(1, 2)", ""},
       {"<<call f(1)>>\n<<call f(\"a\")>>", "type-mismatch \"a\"", ""},
       {"<<call f(1, 2, 3, 4, 5, 6, 7, 8, 9)>>", "limit f(1, 2, 3, 4, 5, 6, 7, 8, 9)", ""},
       {"{format(\"{0:X}\", 1)}", "bad-value \"{0:X}\"", "F2"},
       {"{format(\"{0:F99999999999}\", 1)}", "bad-value \"{0:F99999999999}\"", "F2"},
       {"{format(\"{0:F2\", 1)}", "bad-value \"{0:F2\"", "end it with"},
       {size + "{Size.Bigg}", "unknown-target Bigg", "`Big`"},
       {size + "{Sise.Big}", "unknown-target Sise", "`Size`"},
       {size + "{.Huge}", "unknown-target Huge", ""},
       {size + "{Size.Big == 0}", "type-mismatch 0", ""},
       {both + "{.Big}", "type-mismatch .Big", "Size.Big"},
       {both + "{Size.Big == Dish.Big}", "type-mismatch Dish.Big", ""},
       {"<<enum E>>\n<<case A = 1>>\n<<case B = 1>>\n<<endenum>>", "duplicate-id B", ""},
       {"<<enum E>>\n<<case A = 1>>\n<<case B = \"b\">>\n<<endenum>>", "type-mismatch B",
        "every case"}});
}

TEST_CASE("a variable that nothing declares or sets is a warning, and may hold anything") {
  const Finding finding =
      only_finding(check_body("<<declare $has_key = false>>\n<<if $has_kye>>\nOpen.\n<<endif>>"));
  CHECK((finding.rule == "undeclared-variable" && !finding.is_error &&
         contains(finding.help, "`$has_key`")));
  CHECK(check_body("<<set $told_the_game to true>>").empty());
}

TEST_CASE("a long chain of smart variables is refused, and overflows nothing") {
  std::string body;
  for (int index = 0; index < 3000; ++index)
    body += fmt::format("<<declare $v{} = not $v{}>>\n", index, index + 1);
  const Findings findings = check_body(body + "<<declare $v3000 = true>>");
  REQUIRE_FALSE(findings.empty());
  CHECK(std::ranges::all_of(findings, [](const Finding& each) { return each.rule == "limit"; }));
}

}  // namespace cine::test
