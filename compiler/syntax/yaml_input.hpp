#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/character_cursor.hpp"

namespace cine::syntax {

/// A file's text as libyaml should see it, and the way back from libyaml's marks and scalars.
///
/// libyaml refuses or misreads some characters that are only text: U+0085, U+2028, U+2029, U+FFFE,
/// U+FFFF, surrogate-pair escapes, and a `:` or `?` that begins unquoted text within brackets. Each
/// is replaced with a placeholder, a character that the file has nowhere, and restored afterwards.
/// Tabs are the business of `mask_tabs`.
class YamlInput {
 public:
  /// Throws a `SyntaxError` if the text leaves no characters free to be placeholders.
  explicit YamlInput(std::string_view original);

  std::string_view text() const { return masked_.empty() ? original_ : masked_; }

  /// The byte offset in the original of a character's index in `text()`.
  std::size_t offset_of(std::size_t index);

  bool needs_unmasking() const { return !placeholders_.empty(); }
  std::string unmask(std::string_view scalar, bool double_quoted) const;

 private:
  void mask_characters();

  std::string_view original_;
  std::string masked_;                     ///< Empty if nothing had to be changed.
  std::vector<std::string> placeholders_;  ///< One for each character that can be masked, or none.
  std::vector<std::size_t> insertions_;    ///< The indexes of characters that the original lacks.
  CharacterCursor cursor_;
};

}  // namespace cine::syntax
