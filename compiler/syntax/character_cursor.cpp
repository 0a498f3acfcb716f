#include "compiler/syntax/character_cursor.hpp"

#include "compiler/base/unicode.hpp"

namespace cine::syntax {

std::size_t CharacterCursor::offset_of(std::size_t index) {
  // Within a run of ASCII, characters are bytes.
  if (index >= index_ && index - index_ <= ascii_ahead_) return offset_ + (index - index_);
  if (index > index_) {
    index_ += ascii_ahead_;
    offset_ += ascii_ahead_;
  }
  for (; index_ < index && offset_ < text_.size(); ++index_) {
    ++offset_;
    while (offset_ < text_.size() && is_continuation_byte(text_[offset_])) ++offset_;
  }
  for (; index_ > index; --index_) {
    --offset_;
    while (is_continuation_byte(text_[offset_])) --offset_;
  }
  constexpr std::size_t kLookAhead = 1024;
  ascii_ahead_ = ascii_prefix(text_.substr(offset_, kLookAhead));
  return offset_;
}

}  // namespace cine::syntax
