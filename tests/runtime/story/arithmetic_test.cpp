#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <charconv>
#include <cmath>

#include "runtime/story/text_buffer.hpp"
#include "tests/runtime/story/generated_story.hpp"
#include "tests/support/content.hpp"

// The expected values here are worked out by hand, or with 64-bit integers and plain floats, none
// of which the runtime uses.

namespace cine::test {
namespace {

struct Sum {
  std::string expression;
  std::string shown;
};

/// Plays a line for each expression, and expects it to show as given.
void expect_sums(const std::vector<Sum>& sums, std::string_view project = "") {
  std::string nodes = "\n- Do: {id: first, actions: [], next: 0}";
  for (std::size_t index = 0; index < sums.size(); ++index) {
    nodes += fmt::format("\n- Line: {{id: {}, next: {}, text: {}}}", index, index + 1,
                         yaml_text("{" + sums[index].expression + "}"));
  }
  nodes += fmt::format("\n- End: {{id: {}}}", sums.size());
  const Log lines = StoryFixture(baked_story(project, {{"main", dialogue_source(nodes)}})).lines();
  REQUIRE(lines.size() == sums.size());
  for (std::size_t index = 0; index < sums.size(); ++index) {
    CAPTURE(sums[index].expression);
    CHECK(lines[index] == sums[index].shown);
  }
}

template <class Number>
struct Worked {
  std::string expression;
  Number value;
};

Worked<std::int64_t> random_int_sum(Random& random, int depth) {
  constexpr auto kOperands =
      std::to_array<std::int64_t>({0, 1, -1, 2, 7, -13, 46341, 2147483647, -2147483647});
  if (depth == 0) {
    const std::int64_t value = kOperands[random.below(kOperands.size())];
    return {fmt::format("({})", value), value};
  }
  const auto [left_text, left] = random_int_sum(random, depth - 1);
  const auto [right_text, right] = random_int_sum(random, depth - 1);
  const std::array results{left + right, left - right, left * right, right != 0 ? left / right : 0,
                           right != 0 ? left % right : 0};
  const unsigned operation = random.below(results.size());
  return {fmt::format("({} {} {})", left_text, "+-*/%"[operation], right_text),
          std::clamp<std::int64_t>(results[operation], INT32_MIN, INT32_MAX)};
}

Worked<float> random_float_sum(Random& random, int depth) {
  if (depth == 0) {
    const std::string text = random.fill("<|-><0|0|1|3|4000>.<0|1|25|7>");
    return {"(" + text + ")", std::stof(text)};
  }
  const auto [left_text, left] = random_float_sum(random, depth - 1);
  const auto [right_text, right] = random_float_sum(random, depth - 1);
  const std::array results{left + right, left - right, left * right,
                           right != 0 ? left / right : 0.F};
  const unsigned operation = random.below(results.size());
  return {fmt::format("({} {} {})", left_text, "+-*/"[operation], right_text), results[operation]};
}

/// The standard library's shortest digits for a float, written out with no exponent.
std::string in_shortest_digits(float number) {
  if (number == 0) return "0";
  std::array<char, 32> room{};
  std::to_chars(room.data(), room.data() + room.size(), std::abs(number),
                std::chars_format::scientific);
  std::string digits = room.data();
  const int whole = std::stoi(digits.substr(digits.find('e') + 1)) + 1;
  digits.erase(digits.find('e'));
  std::erase(digits, '.');
  const auto places = static_cast<std::size_t>(std::abs(whole));
  if (whole <= 0) {
    digits.insert(0, "0." + std::string(places, '0'));
  } else if (places < digits.size()) {
    digits.insert(places, ".");
  } else {
    digits.resize(places, '0');
  }
  return (number < 0 ? "-" : "") + digits;
}

}  // namespace

TEST_CASE("ints stop at their ends, and divide towards zero") {
  expect_sums({{"7 / 2", "3"},
               {"-7 / 2", "-3"},
               {"7 / -2", "-3"},
               {"-7 % 3", "-1"},
               {"7 % -3", "1"},
               {"7 / 0", "0"},
               {"7 % 0", "0"},
               {"2147483647 + 1", "2147483647"},
               {"2147483647 + 1 - 1", "2147483646"},
               {"least - 1", "-2147483648"},
               {"-least", "2147483647"},
               {"abs(least)", "2147483647"},
               {"least / -1", "2147483647"},
               {"least % -1", "0"},
               {"least * least", "2147483647"},
               {"2 + 3 * 4 - 10 / 5", "12"},
               {"10 - 3 - 2", "5"},
               {"min(3, -4) * max(3, -4)", "-12"},
               {"dice(1) + dice(least)", "2"}},
              "variables: {least: -2147483648}");
}

TEST_CASE("numbers are 32-bit floats that are never infinite") {
  expect_sums({{"7 / 2.0", "3.5"},
               {"1.0 / 3", "0.33333334"},
               {"0.1 + 0.2", "0.3"},
               {"16777216.0 + 1", "16777216"},
               {"1.5 / 0", "0"},
               {"-5.5 % 2", "-1.5"},
               {"0.0 * -1", "0"},
               {"huge * huge", "34028235" + std::string(31, '0')},
               {"-huge * huge + huge * huge", "0"},
               {"1 / huge / huge", "0"},
               {"round(2.5)", "3"},
               {"round(-2.5)", "-3"},
               {"round(0.49999997)", "0"},
               {"floor(-0.5)", "-1"},
               {"ceil(-0.5)", "0"},
               {"floor(huge)", "2147483647"},
               {"3 == 3.0", "true"}},
              "variables: {huge: {type: number, start: 1.0e30}}");
}

TEST_CASE("texts compare by their bytes, and members by their order") {
  expect_sums({{"'Zoe' < 'ann'", "true"},
               {"'é' > 'z'", "true"},
               {"'a' + 'b' == 'ab'", "true"},
               {"mood < 'angry'", "true"},
               {"mood < 'calm'", "false"}},
              "variables: {mood: {start: wary, one_of: [calm, wary, angry]}}");
}

TEST_CASE("an expression of the greatest depth is evaluated") {
  expect_sums({{"1" + repeated(" + 1", wire::kMaxExpressionDepth - 1), "64"}});
}

TEST_CASE("random sums have the values that plain arithmetic gives", "[property]") {
  for (unsigned seed = 0; seed < rounds(3); ++seed) {
    Random random(seed);
    std::vector<Sum> sums;
    for (int count = 0; count < 60; ++count) {
      const Worked<std::int64_t> whole = random_int_sum(random, 1 + count % 3);
      sums.push_back({whole.expression, std::to_string(whole.value)});
      const Worked<float> fraction = random_float_sum(random, 1 + count % 3);
      sums.push_back({fraction.expression, in_shortest_digits(fraction.value)});
    }
    expect_sums(sums);
  }
}

TEST_CASE("a number is shown with the fewest digits that identify it", "[property]") {
  std::vector<float> numbers{FLT_MAX,     -FLT_MIN, FLT_TRUE_MIN, 1e10F,
                             9.999999e9F, 0.001F,   4004.03125F};
  Random random(0);
  while (numbers.size() < rounds(5000))
    numbers.push_back(std::bit_cast<float>(random.below(0x7F800000)));
  for (const float number : numbers) {
    story::TextRoom room;
    story::TextBuffer(room.data(), CINE_MAX_TEXT).append(wire::ValueType::Number, number);
    REQUIRE(room.data() == in_shortest_digits(number));
  }
}

TEST_CASE("a write stops at the end of its variable's range") {
  StoryFixture story(baked_story(
      "variables: {gold: {start: 5, min: 0, max: 9}, pace: {start: 0.0, min: -1.5, max: 0.25}}",
      {{"main", acting(R"({Set: {key: gold, to: gold * 2}}, {Add: {key: gold, by: -10}},
                          {Set: {key: pace, to: gold + 1}}, {Set: {key: pace, to: "-7 / 2"}})")}}));
  CHECK(story.start() ==
        Log{"0 start", "0 set gold 9", "0 gold=0", "0 set pace 0.25", "0 set pace -1.5", "0 end"});
}

TEST_CASE("a flag that is assigned to a bool is true unless it is 0") {
  StoryFixture story(baked_story("variables: {met: false}\nnames: {flags: [visits]}",
                                 {{"main", acting("{Set: {key: met, to: visits}}")}}));
  story.game.flags["visits"] = 2;
  CHECK(story.start() == Log{"0 start", "0 set met true", "0 end"});
}

TEST_CASE("a text is cut at a whole code point") {
  StoryFixture story(baked_story("variables: {name: {start: x, owner: game}, long: x}",
                                 {{"main", acting(R"({Set: {key: long, to: "name + '灯' + '!'"}})",
                                                  "{long}|{name + name}")}}));
  const auto shown_for = [&](const std::string& name) {
    REQUIRE(story.store.set("name", text_value(name.c_str())) == CINE_OK);
    return story.lines().at(0);
  };
  const auto letters = [](std::size_t count) { return std::string(count, 'a'); };
  CHECK(shown_for(letters(251)) == letters(251) + "灯!|" + letters(255));
  CHECK(shown_for(letters(252)) == letters(252) + "灯|" + letters(255));
  CHECK(shown_for(letters(253)) == letters(253) + "|" + letters(255));
  CHECK(shown_for(repeated("👍", 70)) == repeated("👍", 63) + "灯|" + repeated("👍", 63));
}

TEST_CASE("dice follow the published sequence of SplitMix64") {
  // For the seed 0 it begins E220A8397B1DCDAF, 6E789E6AA1B965F4, 06C45D188009454F.
  expect_sums({{"dice(65536)", std::to_string(0xCDAF + 1)},
               {"dice(65536)", std::to_string(0x65F4 + 1)},
               {"dice(65536)", std::to_string(0x454F + 1)}});
}

}  // namespace cine::test
