#pragma once

#include "compiler/syntax/parse.hpp"

namespace cine::lsp {

/// The inside of a scalar, with the place in the file of each of its bytes. It is made from the
/// spelling, so it serves for a half-typed scalar too. It is only for finding names and
/// punctuation: each line end, tab or other control character, escaped or not, is a space.
class ScalarText {
 public:
  ScalarText(const SourceFile& file, syntax::Syntax syntax, Span scalar);

  std::string_view text() const { return text_; }

  /// Where a part of `text()` is written.
  Span span_of(std::string_view part) const;

 private:
  void add(std::string_view bytes, std::size_t written_at);
  std::size_t add_escape(std::string_view rest, std::size_t written_at);

  std::string text_;
  std::vector<std::size_t> offsets_;  ///< One for each byte of the text, and one for its end.
};

}  // namespace cine::lsp
