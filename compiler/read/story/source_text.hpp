#pragma once

#include "compiler/diagnostics/diagnostic.hpp"

namespace cine::read {

/// A text that holds an expression or markup, and the place in a file that it was decoded from.
class SourceText {
 public:
  SourceText(std::string_view text, const Place& place, const SourceFile& file);

  /// For a syntax whose escapes are not followed: unless the file has the text as it stands, every
  /// part of it is placed at the whole.
  static SourceText unless_escaped(std::string_view text, const Place& place,
                                   const SourceFile& file);

  /// The whole of a file, as it stands.
  explicit SourceText(const SourceFile& file) : text_(file.text), verbatim_at_(0) {}

  /// For a whole file, sets the statement that is being read.
  void set_place(const Place& place) { place_ = place; }

  std::string_view text() const { return text_; }
  std::string_view spelling(Span part) const { return spelling_in(text_, part); }
  const Place& place() const { return place_; }

  /// The place in the file of a part of the text, through any escapes and folded lines. It is that
  /// of the whole text if the part is empty, or if the file spells some other text there.
  Place place_of(Span part) const;

 private:
  SourceText(std::string_view text, const Place& place, std::string_view spelling);

  std::string_view text_;
  Place place_;
  std::optional<std::uint32_t> verbatim_at_;  ///< Where the file has the text as it stands.
  std::vector<Span> spellings_;  ///< Otherwise, for each byte, where its character is spelt.
};

}  // namespace cine::read
