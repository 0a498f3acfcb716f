#pragma once

#include <memory>
#include <optional>
#include <string>

namespace cine::syntax {

/// The widths of a font's characters, in ems. It is safe to use from several threads.
class Font {
 public:
  /// Takes the bytes of any font that FreeType reads; of a collection, it uses the first. Returns
  /// null if they are not such a font.
  static std::unique_ptr<Font> open(std::string bytes);

  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;
  ~Font();

  /// None if the font has no glyph for it.
  std::optional<double> advance(char32_t point) const;

  /// What the font's `kern` table adds between two characters. This is slow.
  double kerning(char32_t left, char32_t right) const;

 private:
  struct Face;

  explicit Font(std::unique_ptr<Face> face);

  std::unique_ptr<Face> face_;
};

}  // namespace cine::syntax
