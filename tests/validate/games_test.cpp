#include "tests/support/content.hpp"

// Dialogues that share variables, proved together.

namespace cine::test {
namespace {

std::string setting(const std::string& key, const std::string& value, int id = 0, int next = 99) {
  return fmt::format(R"(Do(id: {}, actions: [Set(key: "{}", to: "{}")], next: {}))", id, key, value,
                     next);
}

/// Sets a variable if a condition holds.
std::string setting_if(const std::string& condition, const std::string& key,
                       const std::string& value) {
  return dialogue_with({fmt::format(R"(Branch(id: 0, if: "{}", then: 1, else: 99))", condition),
                        setting(key, value, 1)});
}

std::string needing(const std::string& condition) {
  return dialogue_with(
      {fmt::format(R"(Choice(id: 0, options: [(text: "On", next: 99, if: "{}")]))", condition)});
}

}  // namespace

TEST_CASE(
    "a dialogue is judged by the values that the rest of the game leaves, even when checked "
    "alone") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {coins: {start: 3, min: 0, max: 9}}");
  box.write("toll.ron", needing("coins > 0"));
  box.write("work.ron", dialogue_with({setting("coins", "coins + 1")}));
  CHECK(listing_of(check()).empty());

  box.write("inn.ron", dialogue_with({setting("coins", "coins - 2")}));
  const Finding fault = only_finding(check({"toll.ron"}));
  CHECK(fault.rule == "empty-choice");
  CHECK(contains(fault.help, "cine play inn.ron --state new-game.json"));
  CHECK(check({"inn.ron"}).empty());

  box.write("cine.yaml",
            "variables: {coins: {start: 3, min: 0, max: 9}}\nconversations: {toll: , work: {}, "
            "inn: {once: true}}");
  CHECK(listing_of(check()).empty());
}

TEST_CASE("a dialogue that is checked alone is unproved if it needs a file that has errors") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {coins: 3}");
  box.write("toll.ron", needing("coins > 0"));
  box.write("inn.ron", dialogue_with({setting("coins", "coins -")}));
  const Finding doubt = only_finding(check({"toll.ron"}));
  CHECK((doubt.rule == "unproved" && contains(doubt.message, "inn.ron")));
  CHECK(rules_of(check()) == Names{"bad-value"});
}

TEST_CASE("content that is dead because other content is has one finding") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {oil: false, lit: false, stage: 0}");
  box.write("a.ron", setting_if("lit", "oil", "true"));
  box.write("b.ron", setting_if("oil", "lit", "true"));
  box.write("c.ron", setting_if("lit", "stage", "1"));
  const Finding circle = only_finding(check());
  CHECK((circle.rule == "unreachable-node" && circle.file == "a.ron"));
  CHECK(contains(circle.message, "the 2 nodes behind it"));
  CHECK(contains(circle.help, "`lit` is only ever false"));

  box.write("d.ron", setting_if("stage == 2", "stage", "3"));
  CHECK(check().size() == 2);
}

TEST_CASE("a goal is unreachable, lost or kept, as the conversations allow") {
  const Sandbox box;
  const auto rules_with = [&](const std::string& conversations) {
    box.write("cine.yaml",
              "variables: {key: false, free: false}\ngoals: {escape: free}\nrules: "
              "{unreachable-node: off, unreachable-option: off}\nconversations: {" +
                  conversations + "}");
    return rules_of(check());
  };
  box.write("well.ron", dialogue_with({setting("key", "true")}));
  box.write("shop.ron", dialogue_with({setting("key", "false")}));
  box.write("door.ron", setting_if("key", "free", "true"));
  CHECK(rules_with("well: {}, shop: {}, door: {}").empty());
  CHECK(rules_with("shop: {}, door: {}") == Names{"goal-unreachable"});
  CHECK(rules_with("well: {once: true}, shop: {}, door: {}") == Names{"goal-lost"});
  CHECK(only_finding(check()).file == "shop.ron");
  CHECK(rules_with("well: {once: true}, shop: {if: free}, door: {}").empty());
}

TEST_CASE("a goal that has been met may be undone") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {stage: 0}\ngoals: {middle: 'stage == 1'}");
  box.write("on.ron", setting_if("stage < 2", "stage", "stage + 1"));
  CHECK(listing_of(check()).empty());
  box.write("skip.ron", dialogue_with({setting("stage", "2")}));
  CHECK(only_finding(check()).rule == "goal-lost");
}

TEST_CASE("money with no range can always be earned back") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {coins: 0, ship: false}\ngoals: {sail: ship}");
  box.write("work.ron", dialogue_with({setting("coins", "coins + 5")}));
  box.write("dice.ron", dialogue_with({setting("coins", "coins - 7")}));
  box.write("yard.ron", setting_if("coins >= 100", "ship", "true"));
  CHECK(listing_of(check()).empty());
}

TEST_CASE("a slip in `conversations` or `goals` has one located error") {
  const Sandbox box;
  box.write("shop.ron",
            dialogue_with({setting("open", "true")}, R"(speakers: [], entries: {"late": 99})"));
  const auto fault_of = [&](const std::string& text) {
    box.write("cine.yaml", "variables: {open: false}\n" + text);
    const Finding finding = only_finding(check());
    CHECK(finding.file == "cine.yaml");
    return finding.rule + " " + finding.marked;
  };
  CHECK(fault_of("conversations: {shpo: {}}") == "unknown-target shpo");
  CHECK(fault_of("conversations: {shop#lat: {}}") == "unknown-target shop#lat");
  CHECK(fault_of("conversations: {shop: {if: opne}}") == "unknown-target opne");
  CHECK(fault_of("goals: {buy: open + 1}") == "type-mismatch open");
}

TEST_CASE(
    "a fraction that decides the way out is unproved, and the report counts that even if it is "
    "allowed",
    "[exhaustive]") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {pace: 1.5}");
  box.write(
      "run.ron",
      dialogue_with(
          {R"(Choice(id: 0, options: [("Train", 1), (text: "Run", next: 99, if: "pace > 3")]))",
           setting("pace", "pace * 1.5", 1, 0)}));
  const Finding doubt = only_finding(check());
  CHECK((doubt.rule == "unproved" && contains(doubt.help, "`pace`")));
  box.write("cine.yaml", "variables: {pace: 1.5}\nrules: {unproved: off}");
  const Outcome checked =
      run_command({"."}, [](const cli::Context& context) { return cli::run_check(context, {}); });
  CHECK(contains(checked.out, "1 asset unproved"));
}

TEST_CASE("a fault that needs a function to change its result is unproved, and no error") {
  const Sandbox box;
  box.write("cine.yaml", "functions: {gold: {gives: int}}");
  const std::string choice =
      R"(Choice(id: 1, options: [(text: "Pay", next: 99, if: "gold() >= 5")]))";
  box.write("a.ron",
            dialogue_with({R"(Branch(id: 0, if: "gold() >= 5", then: 1, else: 99))", choice}));
  const Finding doubt = only_finding(check());
  CHECK((doubt.rule == "unproved" && contains(doubt.message, "`gold` changes")));
  box.write("a.ron",
            dialogue_with({R"(Branch(id: 0, if: "gold() >= 4", then: 1, else: 99))", choice}));
  CHECK(only_finding(check()).rule == "empty-choice");
}

TEST_CASE("a loop that spends a counter with a range is bounded") {
  const Sandbox box;
  box.write(
      "a.ron",
      dialogue_with(
          {R"(Choice(id: 0, options: [(text: "Buy", next: 1, if: "coins >= 4"), ("Bye", 99)]))",
           setting("coins", "coins - 4", 1, 2), R"(Line(id: 2, text: "Thank you.", next: 0))"}));
  const std::string variables = "variables: {coins: {start: 10, min: 0, max: 999}}\n";
  box.write("cine.yaml", variables + "budgets: {a: 249}");
  CHECK(listing_of(check()).empty());
  box.write("cine.yaml", variables + "budgets: {a: 248.9}");
  CHECK(only_finding(check()).rule == "over-budget");
}

TEST_CASE("a value that a variable is never given is named as the reason") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {stage: 0, job: none}\ngoals: {hired: \"job == 'smith'\"}");
  box.write("a.ron", dialogue_with({setting("stage", "2", 0, 1), setting("job", "'smtih'", 1)}));
  box.write("b.ron", setting_if("stage == 3", "stage", "1"));
  const std::string listing = listing_of(check());
  CHECK(contains(listing, "`stage` is only ever 0 or 2"));
  CHECK(contains(listing, "`smtih`"));
}

TEST_CASE("a fault or a doubt is never lost in a file that is not being checked") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {pass: true, pace: 1.0}");
  box.write("gate.ron", needing("pass"));
  box.write("main.ron", dialogue_with({setting("pass", "false", 0, 1),
                                       R"(Do(id: 1, actions: [Play(asset: "gate")], next: 99))"}));
  const Finding in_caller = only_finding(check({"main.ron"}));
  CHECK((in_caller.rule == "empty-choice" && in_caller.file == "main.ron" && in_caller.line == 3));
  CHECK(only_finding(check()).file == "gate.ron");

  box.write("main.ron",
            dialogue_with({setting("pace", "pace * 1.5", 0, 1), setting("pass", "pace > 0", 1)}));
  const Finding doubt = only_finding(check({"gate.ron"}));
  CHECK((doubt.rule == "unproved" && doubt.file == "gate.ron"));
}

TEST_CASE("a trap is blamed on the caller, however long a play stays in its callee") {
  const Sandbox box;
  Names questions;
  for (int index = 0; index < 20; ++index)
    questions.push_back(
        fmt::format(R"(Choice(id: {}, options: [("Right", {}), ("Wrong", 0), ("Pass", 0)]))", index,
                    index < 19 ? index + 1 : 99));
  box.write("quiz.ron", dialogue_with(questions));
  box.write(
      "main.ron",
      R"(Dialogue(speakers: [], start: 0, nodes: [Do(id: 0, actions: [Play(asset: "quiz")], next: 0)]))");
  const Finding trap = only_finding(check());
  CHECK((trap.rule == "no-way-out" && trap.file == "main.ron"));
}

TEST_CASE("a goal that cannot be followed is counted as unproved, even with no dialogue to play") {
  const Sandbox box;
  box.write("cine.yaml",
            "variables: {a: {start: 0, owner: game}, b: {start: 0, owner: game}}\ngoals: {more: a "
            "> b}\nrules: {unproved: off}");
  box.write("talk.ron", dialogue_with({R"(Line(id: 0, text: "Hello.", next: 99))"}));
  CHECK(contains(
      run_command({"."}, [](const cli::Context& context) { return cli::run_check(context, {}); })
          .out,
      "1 goal unproved"));
}

TEST_CASE("a branch that asks a function again and again is a silent cycle") {
  const Sandbox box;
  box.write("cine.yaml", "functions: {ready: {gives: bool}}");
  box.write("a.ron", dialogue_with({R"x(Branch(id: 0, if: "ready()", then: 99, else: 0))x"}));
  CHECK(only_finding(check()).rule == "silent-cycle");
}

TEST_CASE("a cutscene that is played counts in a check, and is replayed with a witness") {
  const Sandbox box;
  box.write("walk.yaml", sheet_with({"at: 0, do: walk, who: ada, to: well, gear: null",
                                     "at: 0, do: wait, who: ada"}));
  box.write(
      "talk.ron",
      dialogue_with({R"(Do(id: 0, actions: [Play(asset: "walk")], next: 1))",
                     R"x(Choice(id: 1, options: [(text: "On", next: 99, if: "ready()")]))x"}));
  box.write("cine.yaml", "functions: {ready: {gives: bool}}\nbudgets: {talk: 1}");
  const Outcome checked =
      run_command({"."}, [](const cli::Context& context) { return cli::run_check(context, {}); });
  CHECK(contains(checked.out + checked.err, "can play for 18"));
  CHECK(contains(checked.out + checked.err, "error[empty-choice]"));
}

TEST_CASE("options that cover every order of two unbounded numbers are proved") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {likes: 0, dislikes: 0}");
  box.write("gift.ron", dialogue_with({setting("likes", "likes + 1")}));
  box.write("snub.ron", dialogue_with({setting("dislikes", "dislikes + 1")}));
  const std::string text = dialogue_with(
      {R"(Choice(id: 0, options: [(text: "Hug", next: 99, if: "likes > dislikes"), (text: "Nod", next: 99, if: "dislikes >= likes")]))"});
  box.write("meet.ron", text);
  CHECK(listing_of(check()).empty());
  box.write("meet.ron", replaced(text, ">=", ">"));
  CHECK(only_finding(check()).rule == "empty-choice");
}

}  // namespace cine::test
