#include "tests/support/content.hpp"

// Stories whose faults lie in their flags, and those with too many states to try one by one.

namespace cine::test {
namespace {

/// `count` once-only options that lead to node 2.
std::string topics(int count) {
  std::string options;
  for (int index = 0; index < count; ++index)
    options += fmt::format(R"((text: "Topic {}", next: 2, once: true), )", index);
  return options;
}

/// Topic `n` takes `n` seconds and opens after topic `n / 2`. The topic `rude` closes the last one.
std::string unlock_tree(int count, int rude, const std::string& way_out) {
  std::string resets = R"(Flag(key: "cross", value: false))";
  std::string options;
  Names nodes;
  for (int topic = 1; topic <= count; ++topic) {
    resets += fmt::format(R"(, Flag(key: "t{}", value: false))", topic);
    const std::string opens =
        topic == 1 ? "true"
                   : fmt::format("t{}{}", topic / 2, topic == count ? " and not cross" : "");
    options += fmt::format(R"((text: "Topic {}", next: {}, once: true, if: "{}"), )", topic,
                           100 + topic, opens);
    nodes.push_back(fmt::format(
        R"(Do(id: {}, actions: [Pause(secs: {}), Flag(key: "{}", value: true)], next: 1))",
        100 + topic, topic, topic == rude ? "cross" : fmt::format("t{}", topic)));
  }
  nodes.push_back("Do(id: 0, actions: [" + resets + "], next: 1)");
  nodes.push_back("Choice(id: 1, options: [" + options + R"((text: "Go", next: 99, if: ")" +
                  way_out + "\")])");
  return dialogue_with(nodes);
}

std::string last_row_of_play(const std::string& text) {
  const Sandbox box;
  const Outcome played = run_command({box.write("a.ron", text)}, [](const cli::Context& context) {
    return cli::run_play(context, {});
  });
  INFO(played.err);
  REQUIRE(played.status == Status::Success);
  return played.out.substr(played.out.rfind('\n', played.out.size() - 2) + 1);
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

TEST_CASE("a hub with an unlock tree has exact bounds, and play finds its way out") {
  const std::string text = unlock_tree(60, 0, "t60");
  const ir::Bounds bounds = bounds_of_text("a.ron", text);
  CHECK(bounds.exact);
  CHECK(to_seconds(bounds.shortest) == 60 + 30 + 15 + 7 + 3 + 1);
  CHECK(to_seconds(bounds.longest) == 60 * 61 / 2.0);
  CHECK(contains(last_row_of_play(text), "116.000  end"));
}

TEST_CASE("topics that close each other are bounded exactly") {
  const std::string text = replaced(unlock_tree(40, 39, "true"), R"(next: 139, once: true, if: ")",
                                    R"(next: 139, once: true, if: "not t40 and )");
  const ir::Bounds bounds = bounds_of_text("a.ron", text);
  CHECK(bounds.exact);
  CHECK(to_seconds(bounds.longest) == 40 * 41 / 2.0 - 39);
}

TEST_CASE("one topic that locks a large hub is found") {
  CHECK(only_finding(check_text("a.ron", unlock_tree(60, 59, "t60"))).rule == "empty-choice");
}

TEST_CASE("a trap behind a large hub is found, and so is a hub that can be used up") {
  const Names nodes{"Choice(id: 0, options: [" + topics(30) +
                        R"((text: "Go", next: 99, if: "paid"), ("Down", 3)]))",
                    R"(Line(id: 2, text: "So.", next: 0))",
                    R"(Line(id: 3, text: "Dark.", next: 3))"};
  CHECK(only_finding(check_text("a.ron", dialogue_with(nodes))).rule == "no-way-out");
  CHECK(only_finding(check_text("a.ron", replaced(dialogue_with({nodes[0], nodes[1]}),
                                                  R"(, ("Down", 3))", "")))
            .rule == "empty-choice");
}

TEST_CASE("play answers a long row of awaits") {
  Names nodes;
  for (int gate = 0; gate < 30; ++gate) {
    nodes.push_back(fmt::format(R"(Branch(id: {0}, if: "f{0}", then: {1}, else: {2}))", gate,
                                gate < 29 ? gate + 1 : 99, 100 + gate));
    nodes.push_back(fmt::format(
        R"(Line(id: {1}, text: "Pay up now", next: {0}, events: [(at_char: 0, action: Await(name: "pay", limit: 1, sets: ["f{0}"]))]))",
        gate, 100 + gate));
  }
  CHECK(contains(last_row_of_play(dialogue_with(nodes)), "60.000  end"));
}

TEST_CASE("a silent loop that counts is a fault only if it misses its goal", "[exhaustive]") {
  const auto rules_with_goal = [](const std::string& goal) {
    return rules_of(check_text(
        "a.ron", dialogue_with({R"(Do(id: 0, actions: [Flag(key: "m", value: 0)], next: 1))",
                                R"(Do(id: 1, actions: [Add(key: "m", by: 2)], next: 2))",
                                "Branch(id: 2, then: 99, else: 1, if: \"m " + goal + "\")"})));
  };
  CHECK(std::ranges::count(rules_with_goal("== 301"), "no-way-out") == 1);
  CHECK(rules_with_goal("== 300") == Names{});
  CHECK(rules_with_goal(">= 12001") == Names{});
}

TEST_CASE("an order of a race that only another text speed gives is followed too") {
  const std::string text = dialogue_with(
      {R"(Line(id: 0, text: "Hm", events: [(at_char: 2, action: Add(key: "n", by: 1))],
          timeline: [(at: 0, action: Flag(key: "n", value: 0)), (at: 0.1, action: Add(key: "n", by: 2))], next: 1))",
       R"(Choice(id: 1, options: [(text: "On", next: 99, if: "n == 3")]))"});
  CHECK(listing_of(check_text("a.ron", text)).empty());
  const Finding doubt = only_finding(check_text(
      "a.ron", replaced(text, R"(Add(key: "n", by: 2))", R"(Flag(key: "n", value: 2))")));
  CHECK((doubt.rule == "unproved" && contains(doubt.help, "text speed")));
}

TEST_CASE("a fault that needs a late answer to an await is an error") {
  const Finding fault = only_finding(check_text(
      "a.ron",
      dialogue_with(
          {R"(Line(id: 0, text: "Hm", next: 1, events: [(at_char: 0, action: Await(name: "a", limit: 1, sets: ["n"])),
          (at_char: 0, action: Flag(key: "n", value: 1))]))",
           R"(Choice(id: 1, options: [(text: "On", next: 99, if: "n")]))"})));
  CHECK((fault.rule == "empty-choice" && contains(fault.help, "answers an `Await` after")));
}

TEST_CASE("a part that nothing leads to is one finding, and allowances within it stay in use") {
  const Names nodes{"End(id: 0)", R"(Line(id: 1, text: "Two.", next: 99))",
                    R"(Line(id: 2, text: "One.", next: 1))"};
  const Finding finding = only_finding(check_text("a.ron", dialogue_with(nodes)));
  CHECK((finding.line == 4 && contains(finding.message, "the 2 nodes behind it")));
  const std::string allow = "// cine: allow unreachable-node\n";
  CHECK(
      listing_of(check_text("a.ron", dialogue_with({nodes[0], allow + nodes[1], allow + nodes[2]})))
          .empty());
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

TEST_CASE("a counter that rises and falls with no range is proved") {
  const Names nodes{
      R"(Choice(id: 0, options: [("Up", 2), ("Down", 3), (text: "Go", next: 99, if: "n == 2")]))",
      R"(Do(id: 2, actions: [Add(key: "n", by: 1)], next: 0))",
      R"(Do(id: 3, actions: [Add(key: "n", by: -1)], next: 0))"};
  CHECK(listing_of(check_text("a.ron", dialogue_with(nodes))).empty());
  CHECK(only_finding(check_text("a.ron", replaced(dialogue_with(nodes), "by: -1", "by: 0"))).rule ==
        "no-way-out");
}

}  // namespace cine::test
