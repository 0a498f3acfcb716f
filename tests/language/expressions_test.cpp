#include <random>

#include "tests/language/story_project.hpp"

// Expressions: their grammar, their types and their values.

namespace cine::test {
namespace {

/// An expression on ints with the fewest brackets that it needs, and its value.
struct Calculation {
  std::string text;
  std::int64_t value = 0;
  int binding = 3;  ///< 1 for a sum, 2 for a product, and 3 for anything tighter.
};

Calculation random_calculation(std::mt19937& random, int depth) {
  if (depth == 0) {
    const auto number = static_cast<std::int64_t>(random() % 21) - 10;
    return number == 10 ? Calculation{"debt", -3} : Calculation{std::to_string(number), number};
  }
  const Calculation left = random_calculation(random, depth - 1);
  const Calculation right =
      random_calculation(random, static_cast<int>(random() % 2) * (depth - 1));
  const auto join = [&](char sign, int binding, std::int64_t value) {
    return Calculation{
        fmt::format("{} {} {}", left.binding < binding ? "(" + left.text + ")" : left.text, sign,
                    right.binding <= binding ? "(" + right.text + ")" : right.text),
        value, binding};
  };
  switch (random() % 7) {
    case 0: return join('+', 1, left.value + right.value);
    case 1: return join('-', 1, left.value - right.value);
    case 2: return join('*', 2, left.value * right.value);
    case 3: return join('/', 2, right.value == 0 ? 0 : left.value / right.value);
    case 4: return join('%', 2, right.value == 0 ? 0 : left.value % right.value);
    case 5: return {"-(" + left.text + ")", -left.value};
    default:
      return {fmt::format("max({}, {})", left.text, right.text), std::max(left.value, right.value)};
  }
}

}  // namespace

TEST_CASE("expressions have the values that the manual gives them") {
  const StoryProject project;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1 + 2 * 3", "7"},
      {"10 - 3 - 2", "5"},
      {"gold -1", "19"},
      {"7/2", "3"},
      {"-7 / 2", "-3"},
      {"-7 % 2", "-1"},
      {"7 / 0", "0"},
      {"7 / 2.0", "3.5"},
      {"7.5 / 0", "0"},
      {"0.1 + 0.2 == 0.3", "true"},
      {"2147483647 + 1", "2147483647"},
      {"-2147483648 / -1", "2147483647"},
      {"pace * 2", "3"},
      {"min(gold, pace)", "1.5"},
      {"abs(debt)", "3"},
      {"floor(-pace)", "-2"},
      {"ceil(pace)", "2"},
      {"round(2.5) + round(-0.5)", "2"},
      {"dice(1)", "1"},
      {"not gold > 30 and not met", "true"},
      {"true or false and false", "true"},
      {"met == false", "true"},
      {"'Sir ' + hero", "Sir Stranger"},
      {R"('it\'s' + " }")", "it's }"},
      {"'apple' < 'pear'", "true"},
      {"'wary' == manner and mood != manner", "true"},
      {"manner < 'angry' and mood < manner", "true"},
      {"season", "spring"},
      {"five + 1", "6"},
      {"five and not zero", "true"},
      {"five == true", "false"},
      {"same_text(mood)", "calm"},
      {"same_bool(five)", "true"},
  };
  for (const auto& [expression, value] : cases) {
    CAPTURE(expression);
    CHECK(project.show("{" + expression + "}").text == value);
  }
}

TEST_CASE("arithmetic binds and rounds as that of C++ does", "[property]") {
  const StoryProject project;
  for (unsigned seed = 0; seed < rounds(10); ++seed) {
    std::mt19937 random(seed);
    std::string text;
    std::string expected;
    for (int count = 0; count < 20; ++count) {
      const Calculation calculation = random_calculation(random, 3);
      text += "{" + calculation.text + "} ";
      expected += std::to_string(calculation.value) + " ";
    }
    CAPTURE(text);
    CHECK(project.show(text).text == expected);
  }
}

TEST_CASE("a write takes the type of its variable, and stops at its limits") {
  const StoryProject project;
  const auto after = [&](const std::string& key, const std::string& to) {
    return project.show("{" + key + "}", set_action(key, to)).text;
  };
  CHECK(after("gold", "gold * 100") == "999");
  CHECK(after("gold", "debt") == "0");
  CHECK(after("pace", "gold") == "20");
  CHECK(after("met", "five") == "true");
  CHECK(after("mood", "manner") == "wary");
  CHECK(after("hero", "mood") == "calm");
  CHECK(after("zero", "gold > 1") == "1");
  const std::string half = "'" + repeated("é", 100) + "'";
  CHECK(after("hero", half + " + " + half) == repeated("é", 127));
  CHECK(project
            .show("{gold} {pace} {met} {debt}",
                  R"(Add(key: "gold", by: -50), Add(key: "pace", by: 1),
                     Flag(key: "met", value: true), Set(key: "debt", value: 4))")
            .text == "0 2.5 true 4");
}

TEST_CASE("a malformed expression has one error, on the token at fault") {
  const StoryProject project;
  check_faults([&](const std::string& source) { return project.check_condition(source); },
               {{"gold = 3", "bad-value =", "`==`"},
                {"gold => 3", "bad-value =>", "`>=`"},
                {"met && five", "bad-value &&", "`and`"},
                {"!met", "bad-value !", "`not`"},
                {"$gold > 1", "bad-value $", "without `$`"},
                {"1 < gold < 3", "bad-value <", "`and`"},
                {"pace > .5", "bad-value .5", "0.5"},
                {"pace > 1.2.3", "bad-value 1.2.3"},
                {"gold > 2147483648", "bad-value 2147483648"},
                {"hero == 'Ann", "bad-value '"},
                {"hero == “Ann”", "bad-value “"},
                {"min(1 2) > 0", "bad-value 2"},
                {"gold >", "bad-value \"gold >\""},
                {"dice(0) > 0", "bad-value 0"}});
}

TEST_CASE("a type fault has one error, on the operand") {
  const StoryProject project;
  check_faults([&](const std::string& source) { return project.check_condition(source); },
               {{"hero > 3", "type-mismatch 3"},
                {"gold", "type-mismatch gold", "> 0"},
                {"(gold + 1) * (2 - debt)", "type-mismatch (gold + 1) * (2 - debt)"},
                {"met and -(gold)", "type-mismatch -(gold)"},
                {"not hero", "type-mismatch hero"},
                {"1 + met * 2 > 0", "type-mismatch met"},
                {"hero + gold == ''", "type-mismatch gold"},
                {"met == 1", "type-mismatch 1"},
                {"five == 'x'", "type-mismatch 'x'", "declare it"},
                {"mood == season", "type-mismatch season"},
                {"mood == hero", "type-mismatch hero"},
                {"dice(pace) > 1", "type-mismatch pace", "`round`"},
                {"min(1) > 1", "type-mismatch min(1)"},
                {"same_bool(4)", "type-mismatch 4"},
                {"same_bool()", "type-mismatch same_bool()"}});
}

TEST_CASE("an unknown name has one error, with a suggestion") {
  const StoryProject project;
  check_faults([&](const std::string& source) { return project.check_condition(source); },
               {{"(goldd) * 2 > 1", "unknown-target goldd", "`gold`?"},
                {"fiev", "unknown-target fiev", "`five`?"},
                {"gold-1 > 0", "unknown-target gold-1", "spaces"},
                {"mood == 'wery'", "unknown-target 'wery'", "`wary`?"},
                {"mood == wary", "unknown-target wary", "`'wary'`"},
                {"hero == Ann", "unknown-target Ann", "`'Ann'`"},
                {"met == True", "unknown-target True", "lower case"},
                {"same_bool", "unknown-target same_bool", "function"},
                {"(same_bol(met))", "unknown-target same_bol", "`same_bool`?"},
                {"flor(pace) > 0", "unknown-target flor", "`floor`?"}});
}

TEST_CASE("a faulty write has one error") {
  const StoryProject project;
  check_faults(
      [&](const std::string& action) {
        return project.check_nodes({"Do(id: 0, actions: [" + action + "], next: 99)"});
      },
      {{set_action("goldd", "1"), "unknown-target \"goldd\"", "`gold`?"},
       {set_action("gold", "pace"), "type-mismatch pace", "`round`"},
       {set_action("five", "'x'"), "type-mismatch 'x'"},
       {set_action("mood", "hero"), "type-mismatch hero"},
       {set_action("mood", "wary"), "unknown-target wary", "`'wary'`"},
       {set_action("hero", "Sir Ann"), "bad-value Ann", "quotes of its own"},
       {R"(Flag(key: "gold", value: true))", "type-mismatch true"},
       {R"(Flag(key: "new", value: true))", "unknown-target \"new\""},
       {R"(Add(key: "hero", by: 1))", "type-mismatch hero"},
       {R"(Await(name: "a", limit: 1, sets: ["herro"]))", "unknown-target \"herro\"", "`hero`?"}});
}

TEST_CASE("an expression past a limit has one error, and one within it has none") {
  const StoryProject project;
  const auto rules = [&](const std::string& condition) {
    Names found = rules_of(project.check_condition(condition));
    std::erase(found, "unreachable-option");  // Nothing in this project changes the variables.
    return found;
  };
  const auto nested = [](const std::string& opening, std::size_t levels) {
    return repeated(opening, levels) + "gold" + repeated(")", levels) + " > 0";
  };
  CHECK(rules(nested("abs(", 62)) == Names{});
  CHECK(rules(nested("abs(", 63)) == Names{"limit"});
  CHECK(rules(nested("(", 127)) == Names{});
  CHECK(rules(nested("(", 50'000)) == Names{"limit"});
  CHECK(rules(nested("abs(", 50'000)) == Names{"limit"});
  CHECK(rules(repeated("-", 50'000) + "gold > 0") == Names{"limit"});
  CHECK(rules(repeated("1 + ", 50'000) + "gold > 0") == Names{"limit"});
  CHECK(rules(repeated("not ", 50'000) + "met") == Names{});
  CHECK(rules(repeated("met or ", 2047) + "met") == Names{});
  CHECK(rules(repeated("met or ", 2048) + "met") == Names{"limit"});
  CHECK(rules("hero == '" + repeated("a", 255) + "'") == Names{});
  CHECK(rules("hero == '" + repeated("a", 256) + "'") == Names{"limit"});
}

}  // namespace cine::test
