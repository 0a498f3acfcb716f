#include "validate/languages/text_box.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/locale/line_breaks.hpp"

namespace cine::validate {
namespace {

/// Takes the first code point, with a digit for the placeholder of a value.
char32_t take_shown(std::string_view& rest) {
  const CodePoint point = code_point_at(rest, 0);
  rest.remove_prefix(std::max<std::size_t>(point.bytes, 1));
  return point.value == U'\uFFFC' ? U'0' : point.value;
}

bool has_arabic(std::string_view text) {
  return text.find_first_of("\xD8\xD9\xDA\xDB") != kNowhere;  // They begin U+0600 to U+06FF.
}

/// Arabic letters are narrower where they join, so they are measured in those forms if the font has
/// them.
template <class HasGlyphs>
std::string as_drawn(std::string_view text, const HasGlyphs& has_glyphs) {
  std::string drawn = is_ascii(text) ? std::string(text) : compose(text);
  if (!has_arabic(drawn)) return drawn;
  std::string joined = locale::join_arabic_letters(drawn);
  return has_glyphs(joined) ? joined : drawn;
}

}  // namespace

TextBox::TextBox(const read::TextBoxSetting& setting, std::vector<const syntax::Font*> fonts,
                 std::string language)
    : fonts_(std::move(fonts)),
      language_(std::move(language)),
      width_(setting.width / setting.size + 1e-9),
      lines_(setting.lines) {}

const syntax::Font* TextBox::font_with(char32_t point) const {
  for (const syntax::Font* font : fonts_) {
    if (font->advance(point)) return font;
  }
  return nullptr;
}

std::optional<char32_t> TextBox::first_missing(std::string_view text) const {
  while (!text.empty()) {
    const char32_t point = take_shown(text);
    if (font_with(point) == nullptr && !locale::is_invisible(point) && !is_white_space(point))
      return point;
  }
  return {};
}

/// A font may have a letter with its accent, and lack the accent alone.
std::optional<char32_t> TextBox::missing_glyph(std::string_view text) const {
  return first_missing(text) ? first_missing(compose(text)) : std::nullopt;
}

double TextBox::width_of(std::string_view text, Kerning kerning) const {
  double width = 0;
  for (char32_t last = 0; !text.empty();) {
    const char32_t point = take_shown(text);
    const syntax::Font* font = font_with(point);
    if (font == nullptr || (point > '~' && locale::is_invisible(point))) continue;
    width += font->advance(point).value_or(0);
    if (kerning == Kerning::On && last != 0) width += font->kerning(last, point);
    last = point;
  }
  return width;
}

/// White space may hang over the end of a line. A word that is wider than a line is broken between
/// its characters.
std::uint32_t TextBox::count_lines(std::string_view text, Kerning kerning) const {
  std::uint32_t lines = 1;
  double used = 0;
  const auto place = [&](std::string_view part) {
    const std::string_view word = part.substr(0, part.find_last_not_of(" \t\r\n") + 1);
    const double width = width_of(word, kerning);
    if (used > 0 && width > 0 && used + width > width_) {
      ++lines;
      used = 0;
    }
    used += width + width_of(part.substr(word.size()), kerning);
  };
  for (const locale::Unbroken& part : locale::divide_at_line_breaks(text, language_)) {
    if (width_of(trim(part.text), kerning) <= width_) {
      place(part.text);
    } else {
      Graphemes graphemes(part.text);
      for (std::string_view next = graphemes.next(); !next.empty(); next = graphemes.next())
        place(next);
    }
    if (!part.ends_line || part.text.end() == text.end()) continue;
    ++lines;
    used = 0;
  }
  return lines;
}

/// Kerning nearly always narrows a text, so it is only worked out for one that seems not to fit.
std::uint32_t TextBox::lines_needed(std::string_view text) const {
  if (text.find('\n') == kNowhere && width_of(text, Kerning::Off) <= width_) return 1;
  const std::string drawn =
      as_drawn(text, [&](std::string_view joined) { return !first_missing(joined); });
  const std::uint32_t needed = count_lines(drawn, Kerning::Off);
  return needed <= lines_ ? needed : count_lines(drawn, Kerning::On);
}

}  // namespace cine::validate
