#pragma once

#include "compiler/diagnostics/diagnostic.hpp"

namespace cine::read {

/// A text that holds an expression or markup, and the place in a file that it was decoded from.
class SourceText {
 public:
  SourceText(std::string_view text, const Place& place, const SourceFile& file);

  std::string_view text() const { return text_; }
  const Place& place() const { return place_; }

  /// The place in the file of a part of the text. It is that of the whole text if the part is
  /// empty, or if escapes or folded lines make it impossible to tell.
  Place place_of(Span part) const;

 private:
  std::string_view text_;
  Place place_;
  std::string_view spelling_;
  std::size_t verbatim_at_;  ///< Where the spelling has the text as it stands, if it does.
};

}  // namespace cine::read
