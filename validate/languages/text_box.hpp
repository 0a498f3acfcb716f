#pragma once

#include <string>
#include <vector>

#include "compiler/read/language_settings.hpp"
#include "compiler/syntax/media/font.hpp"

namespace cine::validate {

/// Lays out texts as a game's text box would. A `{value}` counts as one digit, and ligatures are
/// not formed.
class TextBox {
 public:
  /// The fonts must outlive it.
  TextBox(const read::TextBoxSetting& setting, std::vector<const syntax::Font*> fonts,
          std::string language);

  std::uint32_t lines() const { return lines_; }
  double width_in_ems() const { return width_; }
  std::uint32_t lines_needed(std::string_view text) const;

  /// In ems, on one line and without kerning.
  double width(std::string_view text) const { return width_of(text, Kerning::Off); }

  /// The first character that no font has; none if they have all.
  std::optional<char32_t> missing_glyph(std::string_view text) const;

 private:
  enum class Kerning : bool { Off, On };

  const syntax::Font* font_with(char32_t point) const;
  std::optional<char32_t> first_missing(std::string_view text) const;
  double width_of(std::string_view text, Kerning kerning) const;
  std::uint32_t count_lines(std::string_view text, Kerning kerning) const;

  std::vector<const syntax::Font*> fonts_;
  std::string language_;
  double width_;  ///< This and all other widths are in ems.
  std::uint32_t lines_;
};

}  // namespace cine::validate
