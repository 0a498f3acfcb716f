#include "cli/lsp/tolerant_scanner.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"

namespace cine::lsp {

bool TolerantScanner::is_blank_at(std::size_t at) const {
  return at >= text_.size() || std::string_view(" \t\r\n").find(text_[at]) != kNowhere;
}

std::size_t TolerantScanner::end_of_line(std::size_t at) const {
  return std::min(text_.find_first_of("\r\n", at), text_.size());
}

bool TolerantScanner::at_any(std::string_view marks) const {
  return !at_end() && marks.find(text_[at_]) != kNowhere;
}

bool TolerantScanner::at_dash() const {
  return at_any("-") && is_blank_at(at_ + 1);
}

bool TolerantScanner::at_colon() const {
  return at_any(":");
}

bool TolerantScanner::at_opener() const {
  return at_any(syntax_ == syntax::Syntax::Ron ? "{[(" : "{[");
}

bool TolerantScanner::at_closer() const {
  return at_any(syntax_ == syntax::Syntax::Ron ? "}])" : "}]");
}

bool TolerantScanner::at_key(bool in_flow) const {
  if (at_end() || at_opener()) return false;
  TolerantScanner ahead = *this;
  ahead.take_scalar(in_flow);
  return ahead.at_colon() && !ahead.is_first_on_line();
}

bool TolerantScanner::at_container() const {
  if (at_opener()) return true;
  if (syntax_ != syntax::Syntax::Ron || at_end() || at_any("\"'")) return false;
  TolerantScanner ahead = *this;
  ahead.take_scalar(true);
  return ahead.at_any("(") && !ahead.is_first_on_line();
}

/// The end of the comment, directive, anchor or tag that starts here; otherwise the current offset.
std::size_t TolerantScanner::end_of_trivia() const {
  const std::string_view rest = text_.substr(at_);
  if (is_yaml()) {
    if (at_any("#") || (column() == 0 && (at_any("%") || rest.starts_with("---"))))
      return end_of_line(at_);
    return at_any("&!") ? std::min(text_.find_first_of(" \t\r\n", at_), text_.size()) : at_;
  }
  if (rest.starts_with("//") || rest.starts_with("#!")) return end_of_line(at_);
  if (!rest.starts_with("/*")) return at_;
  const std::size_t close = text_.find("*/", at_ + 2);
  return close == kNowhere ? text_.size() : close + 2;
}

void TolerantScanner::skip_trivia() {
  while (!at_end()) {
    if (text_[at_] == '\n') {
      line_start_ = at_ + 1;
      is_first_on_line_ = true;
    }
    const std::size_t next = is_blank_at(at_) ? at_ + 1 : end_of_trivia();
    if (next == at_) return;
    at_ = next;
  }
}

void TolerantScanner::move_past(std::size_t end) {
  at_ = last_end_ = end;
  is_first_on_line_ = false;
  skip_trivia();
}

char TolerantScanner::take_punctuation() {
  const char mark = text_[at_];
  move_past(at_ + 1);
  return mark;
}

std::size_t TolerantScanner::end_of_word(std::size_t at, bool in_flow) const {
  if (!is_yaml()) return std::min(text_.find_first_of(" \t\r\n,:{}[]()\"", at), text_.size());
  std::size_t end = at;
  for (; at < text_.size() && text_[at] != '\n'; ++at) {
    const bool is_stop = (text_[at] == ':' && is_blank_at(at + 1)) ||
                         (text_[at] == '#' && is_blank_at(at - 1)) ||
                         (in_flow && std::string_view(",{}[]").find(text_[at]) != kNowhere);
    if (is_stop) break;
    if (!is_blank_at(at)) end = at + 1;
  }
  return end;
}

/// A text that is not closed ends with its line, or with the word that the caret is in.
syntax::Node TolerantScanner::quoted_text() const {
  const char quote = text_[at_];
  std::size_t end = at_ + 1;
  while (end < text_.size() && text_[end] != quote && text_[end] != '\n' && text_[end] != '\r')
    end += text_[end] == '\\' && quote == '"' && !is_blank_at(end + 1) ? 2 : 1;
  bool is_closed = text_.substr(end).starts_with(quote);
  if (const std::size_t caret = text_.substr(0, end).find(kCaret, at_); caret != kNowhere) {
    // A quote that a word follows opens the next text, and does not close this one.
    if (is_closed && end + 1 < text_.size() && is_ascii_letter(text_[end + 1])) is_closed = false;
    if (!is_closed) end = std::min(text_.find_first_of(" \t,:}])", caret), end);
  }
  return {.text = text_.substr(at_ + 1, end - at_ - 1),
          .span = Span::of(at_, is_closed ? end + 1 : end),
          .shape = syntax::Shape::Text};
}

syntax::Node TolerantScanner::take_scalar(bool in_flow) {
  syntax::Node node;
  if (at_any("\"'")) {
    node = quoted_text();
  } else {
    const std::size_t end = std::max(end_of_word(at_, in_flow), at_ + 1);
    node = {.text = text_.substr(at_, end - at_),
            .span = Span::of(at_, end),
            .shape = syntax::Shape::Plain};
  }
  move_past(node.span.end);
  return node;
}

syntax::Node TolerantScanner::take_lines_deeper_than(std::ptrdiff_t indent) {
  const std::size_t begin = at_;
  do {
    move_past(std::max(end_of_line(at_), at_ + 1));
  } while (!at_end() && column() > indent);
  return {.span = Span::of(begin, last_end_), .shape = syntax::Shape::Other};
}

}  // namespace cine::lsp
