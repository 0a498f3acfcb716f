#include "tests/translation/game.hpp"

// Texts are measured in a font that is made here, so that each width is known.

namespace cine::test {
namespace {

std::string shorts(std::initializer_list<std::uint32_t> numbers) {
  std::string bytes;
  for (const std::uint32_t number : numbers) bytes += big_endian_bytes(number, 2);
  return bytes;
}

std::string font_of_tables(const std::map<std::string, std::string>& tables) {
  const auto count = static_cast<std::uint32_t>(tables.size());
  std::string directory = shorts({1, 0, count, 0, 0, 0});
  std::string body;
  for (const auto& [tag, table] : tables) {
    const auto offset = static_cast<std::uint32_t>(12 + 16 * count + body.size());
    directory += tag + shorts({0, 0, 0, offset, 0, static_cast<std::uint32_t>(table.size())});
    body += table + std::string((4 - table.size() % 4) % 4, '\0');
  }
  return directory + body;
}

/// A TrueType font with empty glyphs, whose widths are in tenths of an em. Its `kern` table moves
/// two of its last character together by half an em.
std::string font_of(const std::map<char32_t, std::uint32_t>& widths) {
  const auto last = static_cast<std::uint32_t>(widths.size());
  std::string metrics = shorts({0, 0});
  std::string map = shorts({0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * last, 0, 0, 0, last});
  std::uint32_t glyph = 0;
  for (const auto& [point, width] : widths) {
    metrics += shorts({100 * width, 0});
    map += shorts({0, point, 0, point, 0, ++glyph});
  }
  return font_of_tables({
      {"cmap", map},
      {"glyf", shorts({0, 0})},
      {"head", shorts({1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000}) + std::string(34, '\0')},
      {"hhea", shorts({1}) + std::string(32, '\0') + shorts({last + 1})},
      {"hmtx", metrics},
      {"kern", shorts({0, 1, 0, 20, 1, 1, 6, 0, 0, last, last, 0x10000 - 500})},
      {"loca", std::string(std::size_t{2} * (last + 2), '\0')},
      {"maxp", shorts({1, 0, last + 1}) + std::string(26, '\0')},
  });
}

/// A box of two lines, each as wide as five `m` or ten `i`.
class BoxedGame : public TranslatedGame {
 public:
  BoxedGame()
      : TranslatedGame("{strings: de.csv, font: [body.ttf, kana.ttf]}",
                       "text_box: {font: body.ttf, size: 20, width: 100, lines: 2}\n"
                       "variables: {gold: 1}\nrules: {missing-translation: off}") {
    write("body.ttf",
          font_of({{' ', 5}, {'-', 5}, {'0', 10}, {'i', 5}, {'m', 10}, {U'é', 5}, {U'ŵ', 10}}));
    write("kana.ttf", font_of({{U'。', 10}, {U'あ', 10}, {U'ん', 10}}));
  }

  bool fits(const std::string& text) const {
    say("i");
    translate({{"hi", text}});
    const Names rules = rules_of(check());
    CHECK((rules.empty() || rules == Names{"text-overflow"}));
    return rules.empty();
  }
};

}  // namespace

TEST_CASE("a text is broken where Unicode allows, and measured in its font") {
  const BoxedGame game;
  CHECK(game.fits("mmmmm mmmmm"));
  CHECK(game.fits("iiii iiiii iiiiiiiiii"));
  CHECK_FALSE(game.fits("mmm mmm mmm"));
  CHECK(game.fits("mm mm-mm mm"));
  CHECK_FALSE(game.fits("i mmm\u00A0mm mmmm"));
  CHECK_FALSE(game.fits("i\ni\ni"));
  CHECK(game.fits("[b]mmmmm[/b] mmmmm"));
  CHECK(game.fits(repeated("m", 10)));
  CHECK_FALSE(game.fits(repeated("m", 11)));
  CHECK(game.fits(repeated("e\u0301", 20)));
}

TEST_CASE("kerning counts, and a line of Japanese does not begin with a full stop") {
  const BoxedGame game;
  CHECK(game.fits("ŵŵŵŵŵŵŵŵŵ mmmmm"));
  CHECK_FALSE(game.fits("ŵŵŵŵŵŵŵŵŵŵ mmmmm"));
  CHECK(game.fits("ああああ。あああああ"));
  CHECK_FALSE(game.fits("あああああ。ああああ"));
}

TEST_CASE("a value is as wide as a digit, and a choice among forms as the widest") {
  const BoxedGame game;
  const auto rules_for = [&](const std::string& text) {
    game.say(text);
    return rules_of(check());
  };
  CHECK(rules_for("mmmm{gold} mmmmm") == Names{});
  CHECK(rules_for(R"(mmmmm [plural value={gold} one="iiiiiiiiii" other="%mmmm"/])") == Names{});
  CHECK(rules_for(R"(mmmmm [plural value={gold} one="iiiiiiiiii" other="%mmmmm"/])") ==
        Names{"text-overflow"});
  CHECK(rules_for(R"([plural value={gold} one="x" other="mm"/])") == Names{"missing-glyph"});
}

TEST_CASE("a character that no font of its language has is named") {
  const BoxedGame game;
  game.say("miあ\u200D");
  game.translate({{"hi", "miあ"}});
  const Finding finding = only_finding(check());
  CHECK(finding.file == "talk.ron");
  CHECK(contains(finding.message, "U+3042"));
}

TEST_CASE("a font that is missing or damaged is an error in the project's file") {
  const BoxedGame game;
  game.say("i");
  const std::string whole = read_text("kana.ttf");
  for (const std::string& bytes : {std::string(), whole.substr(0, whole.size() / 2)}) {
    game.write("kana.ttf", bytes);
    CHECK(marks_of(check()) == Names{"bad-value kana.ttf"});
  }
  std::filesystem::remove("kana.ttf");
  CHECK(marks_of(check()) == Names{"missing-file kana.ttf"});
}

}  // namespace cine::test
