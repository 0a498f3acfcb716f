#pragma once

#include <string>
#include <vector>

#include "compiler/source/source_file.hpp"

namespace cine::syntax {

/// The inside of a scalar, with the place in the file of each of its bytes. It is made from the
/// spelling, so it serves for a half-typed scalar too. It is only for finding names and
/// punctuation: lines are not folded, each line end or tab is a space, and an escape for any other
/// control character is `?`.
class ScalarText {
 public:
  ScalarText(const SourceFile& file, Span scalar);

  std::string_view text() const { return text_; }

  /// Where a part of `text()` is written.
  Span span_of(std::string_view part) const;

 private:
  void add(std::string_view bytes, std::size_t written_at);
  std::size_t add_escape(std::string_view rest, std::size_t written_at);

  std::string text_;
  std::vector<std::size_t> offsets_;  ///< One for each byte of the text, and one for its end.
};

}  // namespace cine::syntax
