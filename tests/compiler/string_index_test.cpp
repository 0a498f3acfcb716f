#include "compiler/base/string_index.hpp"

#include <deque>
#include <map>
#include <random>

#include "tests/support/catch.hpp"

// `StringIndex` is compared with the standard library.

namespace cine::test {
namespace {

std::string random_letters(std::mt19937& random, std::size_t most) {
  std::string text(random() % (most + 1), ' ');
  for (char& letter : text) letter = "abc\xFF"[random() % 4];
  return text;
}

}  // namespace

TEST_CASE("strings are numbered in the order in which they first come") {
  std::mt19937 random(GENERATE(1U, 2U));
  std::deque<std::string> texts;
  std::map<std::string, std::uint32_t> numbers;
  StringIndex index;
  for (int round = 0; round < 3000; ++round) {
    const std::string& text = texts.emplace_back(random_letters(random, 6));
    REQUIRE(index.find(text).has_value() == numbers.contains(text));
    const auto [entry, is_new] = numbers.try_emplace(text, numbers.size());
    const StringIndex::Added added = index.add(text);
    REQUIRE((added.number == entry->second && added.is_new == is_new));
  }
  CHECK(index.strings().size() == numbers.size());
}

}  // namespace cine::test
