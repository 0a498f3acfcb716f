#include <random>

#include "cli/export/convert/writers.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "tests/support/content.hpp"

// Whatever text is written in YAML, in whatever style, is the text that is read.

namespace cine::test {
namespace {

/// Text that means something to YAML, to libyaml, or to the way that we prepare a file for it.
constexpr auto kAwkwardPieces = std::to_array<std::string_view>({
    // clang-format off
    " ", "  ", "\t", "\t", "\n", "\n", "\n\t", "\n-\t", "\n\t#", "a", "b", "é", "😀",
    "#", "-", "- ", "-\t", ":", ":-)", "?", "|", ">", "'", "\"", "[", "{", ",", "\\",
    "\\ud83d\\ude00", "\\uFDD0", "\\U0010FFFD", "\uFDD0", "\uFDD1", "\uFDD2", "\uFDD3", "\uFFFE",
    "\uFFFF", "\U0010FFFD", "\U0010FFFC", "\U0010FFFF", "\xC2\x85", "\u2028", "\u2029", "\uFEFF",
    // clang-format on
});

enum class ScalarStyle : std::uint8_t { Plain, Single, Double, Literal, Folded };

Names split_lines(std::string_view text) {
  Names lines(1);
  for (const char byte : text) {
    if (byte == '\n') {
      lines.emplace_back();
    } else {
      lines.back() += byte;
    }
  }
  return lines;
}

/// Whether line folding can carry the text: no line begins or ends with white space.
bool can_be_folded(const std::string& text) {
  return trim(text) == text && std::ranges::all_of(split_lines(text), [](const std::string& line) {
           return trim(line) == line;
         });
}

bool can_be_plain(const std::string& text, bool is_in_brackets) {
  if (text.empty() || !can_be_folded(text) || contains("#|>'\"[{,", text.substr(0, 1)))
    return false;
  if (contains("-?", text.substr(0, 1)) && trim(text.substr(1, 1)).empty()) return false;
  const auto has = [&](const char* part) { return contains(text + '\n', part); };
  if (std::ranges::any_of(std::array{": ", ":\t", ":\n", " #", "\t#", "\n#"}, has)) return false;
  // Within brackets libyaml refuses `:?`, and the error says to put the text in quotes.
  return !is_in_brackets || (text.find_first_of("[{,") == kNowhere && !has(":?"));
}

/// Writes a random text as the value of a field whose name is in column 2.
class ScalarWriter {
 public:
  explicit ScalarWriter(unsigned seed) : random_(seed) {}

  bool coin() { return random_() % 2 == 0; }
  std::string one_of(const Names& choices) { return choices[random_() % choices.size()]; }

  std::string text_for(ScalarStyle style, bool is_in_brackets) {
    for (;;) {
      std::string text;
      for (auto count = 1 + random_() % 8; count > 0; --count)
        text += kAwkwardPieces[random_() % kAwkwardPieces.size()];
      if (style == ScalarStyle::Plain && !can_be_plain(text, is_in_brackets)) continue;
      if (style != ScalarStyle::Single || can_be_folded(text)) return text;
    }
  }

  std::string write(ScalarStyle style, const std::string& text) {
    switch (style) {
      case ScalarStyle::Plain: return over_lines(text, "'");
      case ScalarStyle::Single: return "'" + over_lines(text, "''") + "'";
      case ScalarStyle::Double: return '"' + escaped(text) + '"';
      case ScalarStyle::Literal:
      case ScalarStyle::Folded: break;
    }
    return block(text, style == ScalarStyle::Folded);
  }

 private:
  /// A run of line ends in the text is that many blank lines.
  std::string over_lines(const std::string& text, const std::string& apostrophe) {
    std::string written;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] != '\n') {
        written += text[at] == '\'' ? apostrophe : text.substr(at, 1);
        continue;
      }
      written += "\n" + one_of({"", "\t", "     \t "});
      if (text[at + 1] != '\n') written += "\n   " + one_of({"", "\t", " \t"});
    }
    return written;
  }

  std::string escaped(std::string_view text) {
    std::string written;
    for (CodePoint point; !text.empty(); text.remove_prefix(point.bytes)) {
      point = code_point_at(text, 0);
      const auto number = static_cast<std::uint32_t>(point.value);
      if (point.value > ' ' && random_() % 4 == 0) written += "\\\n   " + one_of({"", "\t"});
      if (!contains("\n\"\\", text.substr(0, 1)) && random_() % 4 > 0) {
        written += text.substr(0, point.bytes);
      } else if (point.value == '\\') {
        written += "\\\\";
      } else if (number <= 0xFFFF) {
        written += fmt::format("\\u{:04X}", number);
      } else {
        written +=
            coin() ? fmt::format("\\U{:08X}", number)
                   : fmt::format("\\u{:x}\\u{:X}", 0xD7C0 + number / 1024, 0xDC00 + number % 1024);
      }
    }
    return written;
  }

  std::string block(const std::string& text, bool is_folded) {
    const bool ends_line = text.ends_with('\n');
    const Names lines = split_lines(ends_line ? text.substr(0, text.size() - 1) : text);
    const std::size_t indent = 1 + random_() % 4;
    const auto first = std::ranges::find_if_not(lines, &std::string::empty);
    const bool needs_digit =
        first != lines.end() && (first->front() == ' ' || trim(*first).empty());
    std::string written = is_folded ? ">" : "|";
    written += !ends_line ? "-" : lines.back().empty() || coin() ? "+" : "";
    if (needs_digit || coin()) written += std::to_string(indent);
    written += one_of({"", "\t", " # why"});
    bool follows_text = false;
    for (const std::string& line : lines) {
      const bool is_text = !line.empty() && !trim(line.substr(0, 1)).empty();
      if (is_folded && is_text && follows_text) written += '\n';
      if (!line.empty()) follows_text = is_text;
      written += '\n' + (line.empty() ? one_of({"", "\t"}) : std::string(2 + indent, ' ') + line);
    }
    return written;
  }

  std::mt19937 random_;
};

std::string with_crlf(const std::string& text) {
  std::string changed;
  for (const char byte : text) changed += byte == '\n' ? "\r\n" : std::string{byte};
  return changed;
}

}  // namespace

TEST_CASE("random text reads back from every style of YAML scalar", "[property]") {
  for (unsigned seed = 0; seed < rounds(5000); ++seed) {
    ScalarWriter writer(seed);
    const auto style = static_cast<ScalarStyle>(seed % 5);
    const bool is_in_brackets = style < ScalarStyle::Literal && writer.coin();
    std::string yaml = writer.one_of({"", "\t\n", " \t# a comment |\n"});
    Names texts;
    for (int item = 0; item < 2; ++item) {
      texts.push_back(writer.text_for(style, is_in_brackets));
      const std::string scalar =
          writer.one_of({"", "&anchor "}) + writer.write(style, texts.back());
      yaml += is_in_brackets ? writer.one_of({"- ", "-\t"}) + "{text: " + scalar + "}\n"
                             : "- text: " + scalar + "\n";
    }
    yaml += writer.one_of({"- ", "-\t", "- \t"}) + "last\n";
    if (writer.coin()) yaml = with_crlf(yaml);
    CAPTURE(seed, yaml);
    const ParsedText parsed("a.yaml", yaml);
    REQUIRE(Names{parsed.text({"0", "text"}), parsed.text({"1", "text"})} == texts);
    REQUIRE(parsed.file.spelling(parsed.node({"2"}).span) == "last");
  }
}

TEST_CASE("random text reads back from the YAML that convert writes", "[property]") {
  for (unsigned seed = 0; seed < rounds(500); ++seed) {
    ScalarWriter writer(seed);
    const std::string text = writer.text_for(ScalarStyle::Double, false) +
                             writer.one_of({"", "\\x00", "\x7F", std::string(1, '\0')});
    const read::Outline field{.form = read::Outline::Form::Text, .text = text, .key = text};
    const ParsedText parsed(
        "a.yaml", cli::write_yaml({.form = read::Outline::Form::Map, .children = {field}}));
    CAPTURE(parsed.file.text);
    REQUIRE(parsed.text({text}) == text);
  }
}

TEST_CASE("YAML that libyaml alone would refuse or change is read as it is written") {
  const std::vector<std::pair<std::string, std::string>> sources{
      {"- |\n  a\n  \t#1 fan\n", "a\n\t#1 fan\n"},
      {"- |\n  \tfirst\n  -\tsecond\n  \t\n", "\tfirst\n-\tsecond\n\t\n"},
      {"- \"a\\uFDD0b \\uD83D\\uDE00\"", "a\uFDD0b 😀"},
      {"- a\uFDD1\u2028b", "a\uFDD1\u2028b"},
      {"- |\n  a\n\t\t\t# a comment\n", "a\n"},
      {"-\titem", "item"},
      {"[:-) hi]", ":-) hi"},
      {"[?what]", "?what"},
      {"[really:?]", "really:?"}};
  for (const auto& [yaml, text] : sources) CHECK(ParsedText("a.yaml", yaml).text({"0"}) == text);
  CHECK(ParsedText("a.yaml", "{text: :-) hi}").text({"text"}) == ":-) hi");
  CHECK(ParsedText("a.yaml", R"({"a" :1, "b":2})").text({"a"}) == "1");
}

}  // namespace cine::test
