#pragma once

#include "compiler/syntax/parse.hpp"

namespace cine::lsp {

/// A placeholder for the caret, so that there is a word to complete even where nothing is typed.
inline constexpr char kCaret = '\x01';

/// Splits text that may be half typed into scalars and punctuation. It never fails.
class TolerantScanner {
 public:
  TolerantScanner(std::string_view text, syntax::Syntax syntax) : text_(text), syntax_(syntax) {}

  bool is_yaml() const { return syntax_ == syntax::Syntax::Yaml; }

  /// Whether the last thing passed was a line's end and its indentation.
  bool is_first_on_line() const { return is_first_on_line_; }
  std::ptrdiff_t column() const { return static_cast<std::ptrdiff_t>(at_ - line_start_); }
  std::size_t offset() const { return at_; }
  std::size_t last_end() const { return last_end_; }

  bool at_end() const { return at_ == text_.size(); }
  bool at_any(std::string_view marks) const;
  bool at_dash() const;
  bool at_colon() const;
  bool at_opener() const;
  bool at_closer() const;
  bool at_key(bool in_flow) const;

  /// Whether a bracket follows, perhaps after a RON name.
  bool at_container() const;

  /// Each of these also skips the white space and comments behind what it takes.
  char take_punctuation();
  syntax::Node take_scalar(bool in_flow);
  syntax::Node take_lines_deeper_than(std::ptrdiff_t indent);
  void skip_trivia();

 private:
  bool is_blank_at(std::size_t at) const;
  std::size_t end_of_line(std::size_t at) const;
  std::size_t end_of_trivia() const;
  std::size_t end_of_word(std::size_t at, bool in_flow) const;
  syntax::Node quoted_text() const;
  void move_past(std::size_t end);

  std::string_view text_;
  syntax::Syntax syntax_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  std::size_t last_end_ = 0;
  bool is_first_on_line_ = true;
};

}  // namespace cine::lsp
