#include "tests/support/content.hpp"

// Stories whose faults lie in their flags, and those with too many states to try.

namespace cine::test {
namespace {

/// `count` once-only options that lead to node 2.
std::string topics(int count) {
  std::string options;
  for (int index = 0; index < count; ++index)
    options += fmt::format(R"((text: "Topic {}", next: 2, once: true), )", index);
  return options;
}

/// A story from node 1 to node 98, with so many flags to remember meanwhile that the search runs
/// out of work after few states.
std::string burdened(Names nodes) {
  std::string actions = R"(Flag(key: "n", value: 0))";
  std::string condition = "n > 0";
  for (int index = 0; index < 400; ++index) {
    actions += fmt::format(R"(, Flag(key: "f{}", value: true))", index);
    condition += fmt::format(" or f{}", index);
  }
  nodes.push_back("Do(id: 0, actions: [" + actions + "], next: 1)");
  nodes.push_back(R"(Branch(id: 98, then: 99, else: 99, if: ")" + condition + "\")");
  return dialogue_with(nodes);
}

}  // namespace

TEST_CASE("a choice whose only way out needs a flag traps a player who lacks it") {
  const std::string text = dialogue_with(
      {R"(Choice(id: 0, options: [("Knock", 0), (text: "Unlock", next: 99, if: "has_key")]))"});
  CHECK(only_finding(check_text("a.ron", text)).rule == "no-way-out");
  const Finding inverse =
      only_finding(check_text("a.ron", replaced(text, "has_key", "not cursed")));
  CHECK(contains(inverse.help, "--flag cursed=true"));
}

TEST_CASE("so does one that only leads on towards the way out with a flag") {
  const Names nodes{
      R"(Choice(id: 0, options: [("Knock", 0), (text: "Unlock", next: 1, if: "key")]))",
      R"(Choice(id: 1, options: [("Back", 0), ("Leave", 99)]))"};
  CHECK(only_finding(check_text("a.ron", dialogue_with(nodes))).rule == "no-way-out");

  const Names with_search{
      replaced(nodes[0], "\"Knock\", 0", "\"Search\", 2"), nodes[1],
      R"(Do(id: 2, actions: [Await(name: "look", limit: 1, sets: ["key"])], next: 0))"};
  CHECK(check_text("a.ron", dialogue_with(with_search)).empty());
}

TEST_CASE("many ways out of one choice, each with its own flag, are still proved") {
  std::string options = R"(("Search", 1))";
  for (int index = 0; index < 40; ++index)
    options += fmt::format(R"(, (text: "Door {0}", next: 99, if: "key{0}"))", index);
  const std::string text =
      dialogue_with({"Choice(id: 0, options: [" + options + "])",
                     R"(Do(id: 1, actions: [Flag(key: "key39", value: true)], next: 0))"});
  CHECK(listing_of(check_text("a.ron", text)).empty());
}

TEST_CASE("a circle that ends in an empty choice is reported once") {
  const std::string text = dialogue_with(
      {R"(Do(id: 0, actions: [Await(name: "look", limit: 1, sets: ["on"])], next: 1))",
       R"(Choice(id: 1, options: [(text: "Again", next: 0, if: "on")]))"},
      R"(speakers: [], entries: {"out": 99})");
  CHECK(rules_of(check_text("a.ron", text)) == Names{"empty-choice"});
}

TEST_CASE("the witness of a silent cycle goes all the way round it") {
  const std::string text = dialogue_with(
      {R"(Do(id: 0, actions: [Await(name: "pay", limit: 5, sets: ["paid"])], next: 1))",
       R"(Branch(id: 1, if: "paid", then: 99, else: 2))",
       R"(Do(id: 2, actions: [Await(name: "beg", limit: 5, sets: ["paid"])], next: 3))",
       R"(Branch(id: 3, if: "paid", then: 0, else: 99))"});
  const Finding finding = only_finding(check_text("a.ron", text));
  CHECK(finding.rule == "silent-cycle");
  CHECK(contains(finding.help, "--answer paid=false --answer paid=true"));
}

TEST_CASE("where the search stops short, bounds still hold and stay finite") {
  const ir::Bounds bounds =
      bounds_of_text("a.ron", burdened({"Choice(id: 1, options: [" + topics(30) + R"(("Go", 98)]))",
                                        "Do(id: 2, actions: [Pause(secs: 1)], next: 1)"}));
  CHECK_FALSE(bounds.exact);
  CHECK(bounds.shortest == 0);
  CHECK(to_seconds(bounds.longest) >= 30);
  CHECK(to_seconds(bounds.longest) <= 31);
}

TEST_CASE("where the search stops short, a real trap is still found") {
  const std::string text =
      burdened({"Choice(id: 1, options: [" + topics(30) + R"(("Go", 98), ("Down", 3)]))",
                R"(Line(id: 2, text: "So.", next: 1))", R"(Line(id: 3, text: "Dark.", next: 3))"});
  CHECK(rules_of(check_text("a.ron", text)) == Names{"unproved", "no-way-out"});
}

TEST_CASE("where the search stops short, a hub that can be used up is still found") {
  const Names nodes{
      "Choice(id: 1, options: [" + topics(30) + R"((text: "Go", next: 98, if: "paid")]))",
      R"(Line(id: 2, text: "So.", next: 1))"};
  const std::string text = burdened(nodes);
  CHECK(rules_of(check_text("a.ron", text)) == Names{"unproved", "empty-choice"});
  CHECK(rules_of(check_text("a.ron", replaced(text, R"(, if: "paid")", ""))) == Names{"unproved"});
}

TEST_CASE("a silent counter that misses its goal is found, though it never repeats itself") {
  const auto rules_with_goal = [](const std::string& goal) {
    return rules_of(check_text(
        "a.ron", dialogue_with({R"(Do(id: 0, actions: [Flag(key: "m", value: 0)], next: 1))",
                                R"(Do(id: 1, actions: [Add(key: "m", by: 2)], next: 2))",
                                "Branch(id: 2, then: 99, else: 1, if: \"m == " + goal + "\")"})));
  };
  CHECK(rules_with_goal("300001") == Names{"unproved", "silent-cycle"});
  CHECK(rules_with_goal("300") == Names{});
}

TEST_CASE("a race that plain reading always loses is a trap, and one that it wins is not") {
  // The third character shows after 0.3 s.
  const auto rules_with_key_at = [](const std::string& at) {
    return rules_of(check_text(
        "a.ron",
        dialogue_with({
            R"(Line(id: 0, text: "Hello", next: 1, events: [Embedded(at_char: 3, action: Flag(key: "busy", value: false))],
           timeline: [Key(action: Flag(key: "busy", value: true), at: )" +
                at + ")])",
            R"(Branch(id: 1, if: "busy", then: 0, else: 99))"})));
  };
  CHECK(std::ranges::count(rules_with_key_at("0.3"), "no-way-out") == 1);
  CHECK(std::ranges::count(rules_with_key_at("0.29"), "no-way-out") == 0);
}

TEST_CASE("a counter that rises and falls without end is given up on, with no error made up") {
  const std::string text = burdened(
      {R"(Choice(id: 1, options: [("Up", 2), ("Down", 3), (text: "Go", next: 98, if: "n == 2")]))",
       R"(Do(id: 2, actions: [Add(key: "n", by: 1)], next: 1))",
       R"(Do(id: 3, actions: [Add(key: "n", by: -1)], next: 1))"});
  CHECK(rules_of(check_text("a.ron", text)) == Names{"unproved"});
}

}  // namespace cine::test
