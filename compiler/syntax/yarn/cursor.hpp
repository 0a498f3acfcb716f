#pragma once

#include <algorithm>
#include <string_view>

#include "compiler/base/strings.hpp"
#include "compiler/syntax/tree_builder.hpp"

namespace cine::syntax::yarn {

/// The characters that a backslash can escape in a line.
inline constexpr std::string_view kEscapable = "[]{}<>\\#/:";

/// The size of the identifier at the front of a text, or 0. Yarn allows nearly any character beyond
/// ASCII in one, emoji included.
std::size_t identifier_size(std::string_view text);

inline bool is_identifier(std::string_view text) {
  return !text.empty() && identifier_size(text) == text.size();
}

/// A position in one line of Yarn.
struct Cursor {
  std::string_view text;  ///< The whole source, up to the end of the line.
  std::size_t at = 0;

  std::string_view rest() const { return text.substr(at); }
  bool is_at_end() const { return at == text.size(); }
  bool is_at(std::string_view wanted) const {
    return at + wanted.size() <= text.size() && std::equal(wanted.begin(), wanted.end(), &text[at]);
  }

  /// Whether nothing but a comment is left.
  bool is_done() const { return is_at_end() || is_at("//"); }

  Span since(std::size_t begin) const { return Span::of(begin, at); }
  std::string_view spelling(Span span) const { return spelling_in(text, span); }

  /// The span without the white space at its ends.
  Span trimmed(Span span) const;
  Span trimmed_rest() const { return trimmed(Span::of(at, text.size())); }

  void skip_spaces() {
    at = skip_while(text, at, [](char each) { return each == ' ' || each == '\t'; });
  }

  /// These skip spaces first. `take_word` takes only a whole identifier.
  bool take(std::string_view wanted) {
    skip_spaces();
    if (!is_at(wanted)) return false;
    at += wanted.size();
    return true;
  }
  bool take_word(std::string_view wanted);

  /// The span is empty if there is none.
  Span take_identifier();

  /// The identifier or else the one character that is next.
  Span next_token() const;

  /// An error that says what was found instead.
  SyntaxError expected(std::string_view what, std::string help = {}) const;
};

}  // namespace cine::syntax::yarn
