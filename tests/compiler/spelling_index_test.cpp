#include <random>

#include "compiler/diagnostics/suggestions.hpp"
#include "tests/support/content.hpp"

namespace cine::test {
namespace {

std::size_t steps_to_correct_all(std::size_t count) {
  std::vector<std::string> names;
  names.reserve(count);
  for (std::size_t index = 0; index < count; ++index)
    names.push_back(fmt::format("met_the_smith_{}", index));
  const std::vector<std::string_view> known(names.begin(), names.end());
  SpellingIndex spellings(known);
  std::size_t corrected = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const std::string typed = fmt::format("met_teh_smith_{}", index);
    corrected += spellings.candidates(typed) == std::vector{known[index]} ? 1 : 0;
  }
  CHECK(corrected == count);
  return spellings.steps();
}

}  // namespace

TEST_CASE("the spelling index leads to the same guess as comparing every name") {
  std::size_t guesses = 0;
  for (unsigned seed = 0; seed < rounds(40); ++seed) {
    std::mt19937 random(seed);
    const auto random_name = [&] {
      std::string name(random() % 14, ' ');
      for (char& letter : name) letter = std::string_view("abcA_")[random() % 5];
      return name;
    };
    std::vector<std::string> names(1 + random() % 60);
    std::ranges::generate(names, random_name);
    const std::vector<std::string_view> known(names.begin(), names.end());
    SpellingIndex spellings(known);
    for (int round = 0; round < 30; ++round) {
      const std::string typed = random_name();
      CAPTURE(seed, typed);
      const std::optional<Guess> expected = guess(typed, known);
      const std::optional<Guess> found = guess(typed, spellings.candidates(typed));
      REQUIRE(found.has_value() == expected.has_value());
      if (!found || !expected) continue;
      ++guesses;
      REQUIRE(found->name == expected->name);
      REQUIRE(found->is_only_one == expected->is_only_one);
    }
  }
  CHECK(guesses > 100);
}

TEST_CASE("ten times as many misspelt names take about ten times as many steps") {
  CHECK(steps_to_correct_all(2000) < 15 * steps_to_correct_all(200));
}

}  // namespace cine::test
