#include "tests/language/story_project.hpp"
#include "tests/yarn/scripts.hpp"

namespace cine::test {

TEST_CASE("each slip in a Yarn body is one finding, with a remedy") {
  check_faults(check_body,
               {{"<<jump Start", "syntax <<", ">>"},
                {"<<if true>>\nA", "syntax <<if true>>", "<<endif>>"},
                {"<<if true>>\nA\n<<endfi>>", "syntax endfi", "`endif`"},
                {"A\n<<endif>>", "syntax <<endif>>", "open one"},
                {"<<once>>\nA\n<<endif>>", "syntax <<endif>>", "<<endonce>>"},
                {"<<set gold to 1>>", "syntax gold", "begins with `$`"},
                {"<<set $a to 'b'>>", "syntax '", "double quotes"},
                {"<<if $a = 1>>\n<<endif>>", "syntax =", "=="},
                {"A {$b", "syntax {", "\\{"},
                {"A <<wait 1>>", "syntax <<wait 1>>", "line of its own"},
                {"A \\q", "syntax \\q", "backslash"},
                {"<<>>", "syntax <<>>", "name"},
                {"<<jump Strat>>", "unknown-target Strat", "`Start`"},
                {"A #line:a\nB #line:a", "duplicate-id a", "#shadow:a"},
                {"A #shadow:a", "unknown-target a", ""},
                {"A #line:a\nB #shadow:a", "bad-value B", "copy"},
                {"<wait 1>", "misplaced-command <wait 1>", "<<"},
                {"<<wait 1>> then", "misplaced-command then", ""},
                {"<<jmup Start>>", "misplaced-command jmup", "`jump`"},
                {"→ Go", "misplaced-command →", "`->`"},
                {"\u00A0Go", "indentation \u00A0", "spaces or tabs"},
                {"Room #5", "bad-markup 5", "\\#"},
                {"<<declare $n = 1>>\nPay $n or $5", "bad-markup $n", "{$n}"},
                {"<<jump \"Start\">>", "syntax \"", "without quotes"},
                {"<<if visted(\"Start\")>>\nA\n<<endif>>", "unknown-target visted", "`visited`"},
                {"<<wait>>", "bad-value <<wait>>", "<<wait 1.5>>"},
                {"[[Go|There]]", "bad-markup [[Go|There]]", "<<jump"},
                {"<<if visited(\"Strat\")>>\nA\n<<endif>>", "unknown-target Strat", "`Start`"},
                {"-> A\n    B\n\n    C", "indentation C", "empty line"}});
}

TEST_CASE("a tag may hold a web address") {
  CHECK(marks_of(check_body("A #see:https://a.b/c #line:a\nB #line:a")) == Names{"duplicate-id a"});
}

TEST_CASE("the parser goes on after a slip, and finds the next") {
  const Findings findings =
      check_text("story.yarn", yarn_node("Start", "<<set $a 1>>\nFine.\n{1 +}") +
                                   "title: Open\n---\nA\n" + yarn_node("Last", "<<jump>>"));
  std::vector<std::uint32_t> lines;
  for (const Finding& finding : findings) lines.push_back(finding.line);
  CHECK(lines == std::vector<std::uint32_t>{3, 5, 7, 12});
}

TEST_CASE("a Yarn script reads the same however it was saved") {
  const std::string plain =
      yarn_node("Start", "-> A\n    -> B // why\n        C: é #tag\n    D\nE");
  const auto every = [](std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
      text.replace(at, from.size(), to);
    return text;
  };
  const std::string bytes = bake_text("story.yarn", plain);
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + plain, every(plain, "\n", "\r\n"), every(plain, "\n", "\r"),
        every(plain, "    ", "\t"), every(plain, "    ", " "), every(plain, "\n", "  \n"),
        plain.substr(0, plain.size() - 1), "#file\n\n" + plain})
    CHECK(bake_text("story.yarn", saved) == bytes);
}

TEST_CASE("Yarn that is nested or joined without end is refused by a limit") {
  for (const std::string& body :
       {repeated("<<if true>>\n", 5000), "{" + repeated("(", 5000) + "}",
        "{1" + repeated(" + 1", 5000) + "}", "<<say " + repeated("x", 2000) + ">>"})
    CHECK(only_finding(check_body(body)).rule == "limit");
}

TEST_CASE("a speaker is what stands before the first plain colon") {
  const auto speaker_of = [](const std::string& line) {
    const BakedPack pack =
        open_text("story.yarn", yarn_node("Start", "<<declare $who = \"Bo\">>\n" + line));
    Player player(pack.assets().front());
    player.start();
    std::optional<cine_event> event = player.next();
    while (event.value().kind != CINE_EVENT_LINE) event = player.next();
    const char* name = event->as.line.name;
    return fmt::format("{}|{}", name != nullptr ? name : "", event->as.line.text);
  };
  CHECK(speaker_of("Old Mae: Look: a cat.") == "Old Mae|Look: a cat.");
  CHECK(speaker_of("{$who}: Me.") == "Bo|Me.");
  CHECK(speaker_of("[b]Mae[/b]: Hi.") == "Mae|Hi.");
  CHECK(speaker_of("[b]Mae: Hi.[/b]") == "Mae|Hi.");
  CHECK(speaker_of("Note\\: no one.") == "|Note: no one.");
  for (const std::string line : {"At 10:30 we left.", ":) hello", "Pick one:"})
    CHECK(speaker_of(line) == "|" + line);
}

TEST_CASE("Yarn's escapes and markup are resolved, and wrong markup is shown as it is written") {
  CHECK(play_body(R"(\<\<a\>\> \{b\} \#c \/\/d \[e\] \\)") == Names{R"(<<a>> {b} #c //d [e] \)"});
  CHECK(play_body("[plural value={1 + 1} one=\"% egg\" other=\"% eggs\"/] [select value={2 > 1} "
                  "true=yes false=no/]") == Names{"2 eggs yes"});
  CHECK(play_body("An [open {1} marker") == Names{"An [open 1 marker"});
  CHECK(play_body("An [b]open {1} span") == Names{"An [b]open 1 span"});
  CHECK_FALSE(only_finding(check_body("An [b]open span")).is_error);
}

TEST_CASE("an allowance in Yarn covers its line, the block below it, or its node") {
  const std::string dead = "<<if false>>\n  <wait 1>\n<<endif>>";
  CHECK(check_body(dead).size() == 2);
  CHECK(check_body("// cine: allow unreachable-node, misplaced-command\n" + dead).empty());
  CHECK(check_body("<wait 1> // cine: allow misplaced-command\n<wait 2>").size() == 1);
  CHECK(check_text("story.yarn", "// cine: allow misplaced-command\n" +
                                     yarn_node("Start", "<wait 1>") +
                                     yarn_node("Other", "<wait 2>"))
            .size() == 1);
  CHECK(only_finding(check_body("A // cine: allow indentation")).rule == "unused-allow");
}

}  // namespace cine::test
