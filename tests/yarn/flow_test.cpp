#include "tests/yarn/scripts.hpp"

namespace cine::test {

TEST_CASE("a detour comes back, and a jump out of one does not") {
  const std::string nodes = yarn_node("Aside", "Aside\n<<return>>") +
                            yarn_node("Away", "<<jump End>>") +
                            yarn_node("End", "End {visited(\"Start\")}");
  CHECK(play_body("<<detour Aside>>\nBack\n<<detour Away>>\nNever", {}, nodes) ==
        Names{"Aside", "Back", "End True"});
}

TEST_CASE("a node can detour into itself, as deep as the warning says", "[exhaustive]") {
  const std::string body =
      "<<declare $n = 0>>\n<<if $n < 500>>\n<<set $n += 1>>\nIn\n<<detour Start>>\nOut\n<<endif>>";
  const Names rows = play_body(body);
  CHECK(std::ranges::count(rows, "Out") == 500);
  CHECK(contains(check_body(replaced(body, "500", "20")).back().message, "4000 levels"));
  CHECK(check_body("-> Again\n    <<detour Start>>\n-> Leave").empty());
}

TEST_CASE("a destination can be computed") {
  const std::string rooms = yarn_node("Room1", "One") + yarn_node("Room2", "Two");
  CHECK(play_body("<<declare $n = 1>>\n<<detour {\"Room\" + string($n)}>>\n<<set $to to "
                  "\"Room2\">>\n<<jump {$to}>>",
                  {}, rooms) == Names{"One", "Two"});
  const Finding finding = only_finding(check_text(
      "story.yarn", yarn_node("Start", "<<jump {\"Room\" + string(dice(3))}>>") + rooms));
  CHECK((finding.rule == "unknown-target" && finding.is_error && finding.line == 3));
}

TEST_CASE("a destination with a negative number names no node") {
  const Finding finding = only_finding(
      check_text("story.yarn", yarn_node("Start", "<<jump {\"Room\" + string(dice(2) - 2)}>>") +
                                   yarn_node("Room0", "Zero")));
  CHECK((finding.rule == "unknown-target" && finding.is_error && finding.line == 3));
}

TEST_CASE("a group can be asked whether it has anything to play") {
  const std::string group = yarn_node("Bark", "Woof", "when: once\nsubtitle: first") +
                            yarn_node("Bark", "Grr", "when: $angry");
  const std::string ask =
      "{has_any_content(\"Bark\")} {visited_count(\"Bark.first\")} {has_any_content($name)}\n";
  CHECK(play_body("<<declare $angry = false>>\n<<declare $name = \"Bark\">>\n" + ask +
                      "<<detour Bark>>\n" + ask + "<<detour Bark>>",
                  {}, group) == Names{"True 0 True", "Woof", "False 1 False"});
}

TEST_CASE("by default, a line group plays every line before it repeats one") {
  YarnGame game(open_text("story.yarn", yarn_node("Start", "=> A\n=> B\n=> C")));
  std::set<Names> orders;
  for (int lap = 0; lap < 20; ++lap) {
    Names order{game.play().at(0), game.play().at(0), game.play().at(0)};
    CHECK(std::ranges::is_permutation(order, Names{"A", "B", "C"}));
    orders.insert(order);
  }
  CHECK(orders.size() > 2);
}

TEST_CASE("a save finds its line, its detour and its marks after the script is edited") {
  const auto script = [](const std::string& more) {
    return yarn_node("Start", more + "Hello <<once>>\n<<detour Aside>>\nBack") +
           yarn_node("Aside", more + "First\nSecond");
  };
  YarnGame before(open_text("story.yarn", script("")));
  before.most_rows = 2;
  REQUIRE(before.play() == Names{"Hello", "First"});
  YarnGame after(
      open_text("story.yarn", yarn_node("New", "<<detour Aside>>") + script("Added <<once>>\n")));
  REQUIRE(after.store.restore(before.store.save()) == CINE_OK);
  const Names rest = after.resume(before.last_snapshot);
  CHECK(Names(rest.end() - 2, rest.end()) == Names{"Second", "Back"});
  CHECK(after.play() == Names{"Added", "Added", "First", "Second", "Back"});
}

TEST_CASE("a mark of `once` stays with its content when something alike is added above it") {
  const auto rows_after_edit = [](const std::string& before, const std::string& after) {
    YarnGame old_game(open_text("story.yarn", before));
    old_game.play();
    YarnGame new_game(open_text("story.yarn", after));
    REQUIRE(new_game.store.restore(old_game.store.save()) == CINE_OK);
    return new_game.play();
  };
  const std::string gift = "<<once>>\n<<gift>>\n<<endonce>>";
  CHECK(rows_after_edit(yarn_node("Start", gift),
                        yarn_node("Start", "<<once>>\n<<bell>>\n<<endonce>>\n" + gift)) ==
        Names{"<<bell>>"});
  CHECK(rows_after_edit(yarn_node("Start", "Hi <<once>>"),
                        yarn_node("Start", "Hi\nA\nHi <<once>>")) == Names{"Hi", "A"});
  const std::string old_scene = yarn_node("Start", "<<show>>\nOld", "when: once");
  CHECK(rows_after_edit(old_scene, yarn_node("Start", "<<show>>\nNew", "when: once") + old_scene) ==
        Names{"<<show>>", "New"});
}

TEST_CASE("a computed jump is evaluated before its node counts as visited") {
  CHECK(play_body("<<jump {\"R\" + string(visited_count(\"Start\"))}>>", {},
                  yarn_node("R0", "Zero") + yarn_node("R1", "One")) == Names{"Zero"});
}

TEST_CASE("a title that the game gives is only warned of") {
  const Findings findings =
      check_text("story.yarn", yarn_node("Start", "Hi\n<<jump {next()}>>") + yarn_node("A", "A"));
  CHECK((findings.front().rule == "unknown-target" && !findings.front().is_error));
}

TEST_CASE("the lines after a detour that always jumps away are dead") {
  const Finding finding = only_finding(
      check_text("story.yarn", yarn_node("Start", "<<detour A>>\nAfter") +
                                   yarn_node("A", "<<jump B>>") + yarn_node("B", "End")));
  CHECK((finding.rule == "unreachable-node" && finding.marked == "After"));
}

TEST_CASE("the way to a trap that random play has found ends where the trap closes") {
  const Finding finding = only_finding(
      check_body("<<declare $gold = 10>>\nHi\n-> Tax\n    <<set $gold to floor($gold / 2)>>\n"
                 "-> Go <<if $gold >= 5>>\n    <<stop>>\n<<jump Start>>"));
  CHECK(contains(finding.help, "--choose 0,0`"));
}

TEST_CASE("findings about Yarn name the writer's nodes and lines") {
  const Findings findings =
      check_text("story.yarn", yarn_node("Start", "<<detour Aside>>\n<<jump Cell>>\nLost") +
                                   yarn_node("Aside", "A") +
                                   yarn_node("Cell", "-> Wait\n<<detour Aside>>\n<<jump Cell>>"));
  REQUIRE(rules_of(findings) == Names{"unreachable-node", "no-way-out"});
  CHECK(findings[0].marked == "Lost");
  CHECK(contains(findings[1].message, "`Cell`"));
  CHECK_FALSE(contains(listing_of(findings), "\x1F"));
}

TEST_CASE("a Yarn fault is an error only if the order of plays that shows it is certain") {
  const std::string script =
      yarn_node("Start", "<<set $key to true>>\n<<jump Door>>") +
      yarn_node("Door", "Locked.\n<<if not $key>>\n<<jump Door>>\n<<endif>>");
  const Sandbox box;
  box.write("story.yarn", script);
  CHECK_FALSE(only_finding(check()).is_error);
  box.write("cine.yaml", "conversations: {Start: , Door: }\n");
  CHECK(only_finding(check()).is_error);
  box.write("cine.yaml", "conversations: {Start: }\n");
  CHECK(rules_of(check()) == Names{"unreachable-node"});
}

TEST_CASE("a choice with nothing open is passed, with a warning") {
  const std::string body = "-> Ask <<once>>\n    <<jump Start>>\nBye";
  CHECK(play_body(body) == Names{"-> Ask", "-> (Ask)", "Bye"});
  const Finding finding = only_finding(check_body(body));
  CHECK((finding.rule == "empty-choice" && !finding.is_error));
}

}  // namespace cine::test
