#include "compiler/base/search.hpp"

#include <deque>
#include <map>
#include <random>

#include "compiler/base/string_index.hpp"
#include "tests/support/catch.hpp"

// `find_in` and `StringIndex` are compared with the standard library.

namespace cine::test {
namespace {

std::string random_letters(std::mt19937& random, std::size_t most) {
  std::string text(random() % (most + 1), ' ');
  for (char& letter : text) letter = "abc\xFF"[random() % 4];
  return text;
}

}  // namespace

TEST_CASE("a word is found where the standard search finds it") {
  std::mt19937 random(GENERATE(1U, 2U));
  for (int round = 0; round < 5000; ++round) {
    const std::string text = random_letters(random, 60);
    const std::string word = random_letters(random, 4) + 'a';
    const std::size_t from = random() % 20;
    if (find_in(text, word, from) != text.find(word, from)) FAIL(word << " in " << text);
  }
  CHECK(find_in("a director's cut", "director") == 2);
}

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
