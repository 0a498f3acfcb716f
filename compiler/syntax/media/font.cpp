#include "compiler/syntax/media/font.hpp"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <mutex>
#include <vector>

namespace cine::syntax {

struct Font::Face {
  Face() { FT_Init_FreeType(&library); }
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;
  ~Face() { FT_Done_FreeType(library); }

  /// Returns false if the font has no characters, or lacks the width of one.
  bool read_advances() {
    constexpr FT_ULong kLastCodePoint = 0x10FFFF;
    FT_UInt glyph = 0;
    for (FT_ULong point = FT_Get_First_Char(face, &glyph); glyph != 0 && point <= kLastCodePoint;
         point = FT_Get_Next_Char(face, point, &glyph)) {
      // A font of pictures, as for emoji, has no outlines to measure.
      FT_Fixed units = 1;
      if (FT_IS_SCALABLE(face) && FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &units) != 0)
        return false;
      advances.resize(std::max<std::size_t>(advances.size(), point + 1), kNoGlyph);
      advances[point] = static_cast<std::int32_t>(std::max<FT_Fixed>(units, 0));
    }
    units_an_em = FT_IS_SCALABLE(face) ? std::max<double>(face->units_per_EM, 1) : 1;
    return !advances.empty();
  }

  static constexpr std::int32_t kNoGlyph = -1;

  std::string bytes;
  FT_Library library = nullptr;  ///< It owns `face`.
  FT_Face face = nullptr;
  std::mutex mutex;                    ///< A face is for one thread at a time.
  std::vector<std::int32_t> advances;  ///< In the font's units, by code point.
  double units_an_em = 1;
};

Font::Font(std::unique_ptr<Face> face) : face_(std::move(face)) {}

Font::~Font() = default;

std::unique_ptr<Font> Font::open(std::string bytes) {
  auto face = std::make_unique<Face>();
  face->bytes = std::move(bytes);
  if (FT_New_Memory_Face(face->library, reinterpret_cast<const FT_Byte*>(face->bytes.data()),
                         static_cast<FT_Long>(face->bytes.size()), 0, &face->face) != 0 ||
      !face->read_advances())
    return nullptr;
  return std::unique_ptr<Font>(new Font(std::move(face)));
}

std::optional<double> Font::advance(char32_t point) const {
  if (point >= face_->advances.size() || face_->advances[point] == Face::kNoGlyph) return {};
  return face_->advances[point] / face_->units_an_em;
}

double Font::kerning(char32_t left, char32_t right) const {
  FT_Face face = face_->face;
  if (!FT_HAS_KERNING(face)) return 0;
  const std::scoped_lock lock(face_->mutex);
  FT_Vector gap{};
  FT_Get_Kerning(face, FT_Get_Char_Index(face, left), FT_Get_Char_Index(face, right),
                 FT_KERNING_UNSCALED, &gap);
  return static_cast<double>(gap.x) / face_->units_an_em;
}

}  // namespace cine::syntax
