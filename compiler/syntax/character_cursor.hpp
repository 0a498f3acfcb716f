#pragma once

#include <string_view>

namespace cine::syntax {

/// Turns libyaml's marks, which count characters, into byte offsets.
class CharacterCursor {
 public:
  explicit CharacterCursor(std::string_view text) : text_(text) {}

  /// The byte offset of a character's index. It is quick for an index near the last one.
  std::size_t offset_of(std::size_t index);

 private:
  std::string_view text_;
  std::size_t index_ = 0;
  std::size_t offset_ = 0;
  std::size_t ascii_ahead_ = 0;  ///< How many bytes from `offset_` are known to be ASCII.
};

}  // namespace cine::syntax
