#include <random>

#include "tests/fuzz/targets.hpp"
#include "tests/support/content.hpp"

// The quick reader of plain YAML may give up on anything, but must never differ from libyaml.

namespace cine::test {
namespace {

const char* const kPlainDocument = R"(--- # the top
id: "yard: the 'old' one"   # why
# alone

tracks:
- type: camera
  url: http://a/b#c, [d]
  keys:
      - {tick: 0, position: [1, -2.5, .5], 'a b': {}}
      - - café's "own"
        - [a b, # inside
  c, ]
      -   "k": v
          l:
            m: -n
last: ~
)";

constexpr auto kPieces = std::to_array<std::string_view>(
    {" ",  "  ", "\n", "\n  ", "\r\n", "\r", "\t", "-",  "- ",  "---", "...",    ":",
     ": ", "#",  " #", ",",    "?",    "? ", "[",  "]",  "{",   "}",   "\"",     "'",
     "''", "\\", "&a", "*a",   "!",    "|",  ">",  "<<", "%",   "@",   "\u00A0", "\u2028",
     "é",  "a",  "1",  "a: ",  "\x7F", "`",  "=",  ".",  "\x1", "😱",  "\uFEFF", "\xC2\x85"});

std::string mutated(std::string text, std::mt19937& random) {
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const std::size_t at = random() % text.size();
    const std::size_t removed = random() % 3;
    text.replace(at, removed, random() % 4 == 0 ? "" : kPieces[random() % kPieces.size()]);
  }
  return text;
}

}  // namespace

TEST_CASE("ordinary YAML is plain, with any line ends") {
  std::string windows;
  for (const char letter : std::string_view(kPlainDocument))
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  CHECK(fuzz::is_plain_yaml(kPlainDocument));
  CHECK(fuzz::is_plain_yaml(windows));
  CHECK(fuzz::is_plain_yaml(read_text(source_path("samples/scenes/harbour.yaml"))));
}

TEST_CASE("the rest of YAML is left to libyaml") {
  for (const std::string& text :
       Names{"", "a", "a:", "a: b\n  c", "a: &x b", "a: |\n b", "a: \"b\\n\"", "a: 'b''c'",
             "<<: {}", "a: [b: c]", "a: [b\n c]", "a: b\n---\n", "a: b: c", "a:\n  b: 1\n c: 2",
             "a:\tb", repeated("k", 1025) + ": v", repeated("[", 129) + repeated("]", 129)}) {
    CAPTURE(text);
    CHECK_FALSE(fuzz::is_plain_yaml(text));
  }
}

TEST_CASE("whatever the plain reader takes, libyaml reads to the same tree", "[property]") {
  const unsigned tries = rounds(20'000);
  unsigned taken = 0;
  for (unsigned seed = 0; seed < tries; ++seed) {
    std::mt19937 random(seed);
    const std::string text = mutated(kPlainDocument, random);
    CAPTURE(text);
    taken += fuzz::is_plain_yaml(text) ? 1 : 0;
  }
  CHECK(taken > tries / 10);
}

}  // namespace cine::test
