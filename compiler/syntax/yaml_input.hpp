#pragma once

#include <string>
#include <string_view>

namespace cine::syntax {

/// A file's text as libyaml should see it, and the way back from libyaml's marks and scalars.
///
/// libyaml refuses lines of nothing but tabs and JSON's surrogate-pair escapes, and it breaks lines
/// at U+0085, U+2028 and U+2029. These are masked one character for one, so that its marks, which
/// count characters, still hold for the original.
class YamlInput {
 public:
  explicit YamlInput(std::string_view original);

  std::string_view text() const { return masked_.empty() ? original_ : masked_; }

  /// The byte offset in the original of a character's index. Quick for indexes near the last.
  std::size_t offset_of(std::size_t index);

  bool needs_unmasking() const { return has_stand_ins_; }
  std::string unmask(std::string_view scalar, bool double_quoted) const;

 private:
  void mask_tabs();
  void mask_characters();

  std::string_view original_;
  std::string masked_;
  std::size_t ascii_ahead_ = 0;  ///< Of the cursor.
  bool has_stand_ins_ = false;
  std::size_t cursor_index_ = 0;
  std::size_t cursor_offset_ = 0;
};

}  // namespace cine::syntax
