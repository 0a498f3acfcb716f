#pragma once

#include "compiler/read/story/type_checker.hpp"
#include "compiler/syntax/markup.hpp"

namespace cine::read {

/// A `[pause=500/]` in a line.
struct TextPause {
  std::uint32_t at_char = 0;
  Time length = 0;
  Place place;
};

/// The cue that makes the pause.
inline ir::Cue cue_of(const TextPause& pause) {
  return {.at_char = pause.at_char,
          .action = wire::Pause{pause.length},
          .place = pause.place,
          .when = pause.place.span,
          .anchored_by_phrase = true};
}

/// A `[cue=1/]` in a translation.
struct EventMark {
  double number = 0;
  std::uint32_t at_char = 0;
  Place place;
};

/// A text without its markup, and the rows of the asset that the markup has become.
struct MarkedText {
  std::string_view text;  ///< It has a placeholder for each value.
  wire::Range<wire::Section::Inserts> inserts;
  wire::Range<wire::Section::Spans> spans;
  std::vector<TextPause> pauses;
  std::vector<EventMark> marks;
  ir::TextValues values;
  bool faulty = false;
};

/// Only a text that `is_typed` can pause; in any other, `pause` is a span like the rest.
MarkedText compile_markup(std::span<const syntax::MarkupPiece> pieces, bool is_typed,
                          ExpressionBuilder& expressions);

/// Likewise for a whole source text, with the expressions of YAML, JSON and RON.
MarkedText compile_markup(const SourceText& source, syntax::MarkupOptions options, bool is_typed,
                          ir::AssetBuilder& builder, Symbols& symbols);

}  // namespace cine::read
