#include <algorithm>
#include <array>
#include <fmt/core.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/ron_literals.hpp"

// RON's structure, by recursive descent. It accepts what the `ron` crate's parser does, which
// differs from that crate's published grammar in a few places.

namespace cine::syntax {
namespace {

constexpr std::array<std::string_view, 4> kExtensions{
    "implicit_some", "unwrap_newtypes", "unwrap_variant_newtypes", "explicit_struct_names"};

bool is_rare_space(char32_t point) {
  return point == 0x85 || point == 0x200E || point == 0x200F || point == 0x2028 || point == 0x2029;
}

class RonParser {
 public:
  explicit RonParser(TreeBuilder& builder) : builder_(builder), text_(builder.source()) {}

  void document() {
    skip_space();
    while (peek() == '#') attribute();
    value();
    if (peek() == ':') fail("fields need brackets around them", "write `Name(field: value)`");
    if (at_ < text_.size()) expected("the end of the file");
  }

  /// An unclosed quote pairs up with the next one, and what breaks is whatever follows that.
  std::optional<SyntaxError> unclosed_text(const SyntaxError& error) const {
    if (long_text_.size() == 0 || error.is_limit) return {};
    if (std::max<std::size_t>(at_, error.span.begin) > line_end(text_, long_text_.end)) return {};
    const char after = long_text_.end < text_.size() ? text_[long_text_.end] : ' ';
    if (std::string_view(",)]}").find(after) != kNowhere) return {};
    return unclosed_quote(long_text_.begin);
  }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool ahead(std::string_view token) const { return text_.substr(at_).starts_with(token); }

  /// Moves to `end`, where a token ends, and on to the next one.
  void pass(std::size_t end) {
    at_ = last_end_ = end;
    skip_space();
  }

  bool take(char token) {
    if (peek() != token) return false;
    pass(at_ + 1);
    return true;
  }

  void require(char token) {
    if (!take(token)) expected(fmt::format("`{}`", token));
  }

  [[noreturn]] void fail(std::string message, std::string help = {}) const {
    throw SyntaxError{character_at(text_, at_), std::move(message), std::move(help)};
  }

  /// Throws a likelier cause than the token that was not expected, if there is one.
  void throw_likelier_cause() const {
    if (std::optional<SyntaxError> error = pasted_character(text_, at_)) throw SyntaxError(*error);
    if (std::optional<SyntaxError> error = decimal_comma(text_, at_)) throw SyntaxError(*error);
    if (peek() == '#') fail("`#` does not begin a comment in RON", "use `//`");
    if (peek() == '=') fail("RON has no `=`", "write `field: value`");
    if (ahead("::")) fail("RON has no paths", "write the variant's name alone");
    if (const Node* open = builder_.innermost()) {
      if (auto error = unclosed_bracket(text_, open->span.begin, "//")) throw SyntaxError(*error);
    }
  }

  [[noreturn]] void expected(std::string_view what, std::string help = {}) const {
    throw_likelier_cause();
    fail(fmt::format("expected {}, found {}", what, describe_token(text_, at_)), std::move(help));
  }

  void skip_space() {
    at_ = skip_while(text_, at_, is_ascii_space);
    if (peek() == '/' || !is_ascii_byte(peek())) skip_comments_and_rare_spaces();
  }

  void skip_comments_and_rare_spaces() {
    for (;;) {
      at_ = skip_while(text_, at_, is_ascii_space);
      if (peek() == '/' && (ahead("//") || ahead("/*"))) {
        skip_comment();
      } else if (!is_ascii_byte(peek())) {
        const CodePoint point = code_point_at(text_, at_);
        if (!is_rare_space(point.value)) return;
        at_ += point.bytes;
      } else {
        return;
      }
    }
  }

  void skip_comment() {
    const std::size_t begin = at_;
    at_ = ahead("//") ? line_end(text_, at_) : block_comment_end();
    // Looking ahead passes some comments twice.
    if (begin >= comments_seen_) builder_.add_comment(Span::of(begin, at_));
    comments_seen_ = std::max(comments_seen_, at_);
  }

  std::size_t block_comment_end() const {
    std::size_t depth = 0;
    std::size_t opened = 0;
    for (std::size_t at = at_; at + 1 < text_.size(); ++at) {
      const std::string_view pair = text_.substr(at, 2);
      if (pair != "/*" && pair != "*/") continue;
      ++at;
      if (pair == "*/" && --depth == 0) return at + 1;
      if (pair == "/*") opened = std::max(opened, ++depth);
    }
    throw SyntaxError{
        Span::of(at_, at_ + 2), "this comment is not closed",
        opened > 1 ? "comments nest, so each `/*` inside it needs a `*/` too" : "end it with `*/`"};
  }

  std::string_view take_name(std::string_view what) {
    const std::size_t begin = at_;
    const std::size_t end = ron::name_end(text_, at_);
    if (end == begin) expected(what, peek() == '"' ? "write it without quotes" : "");
    pass(end);
    return text_.substr(begin, end - begin);
  }

  void attribute() {
    if (text_.find_first_not_of(" \t\r\n", at_ + 1) == text_.find('[', at_)) {
      fail("an attribute begins with `#![`");
    }
    const std::size_t hash = at_;
    take('#');
    if (!take('!')) {
      at_ = hash;
      expected("`#![`");
    }
    require('[');
    const std::size_t begin = at_;
    const std::string_view name = take_name("`enable`, `type` or `schema`");
    if (name == "enable") {
      extensions();
    } else if (name == "type" || name == "schema") {
      require('=');
      if (!ron::begins_quoted(text_, at_)) expected("quoted text");
      pass(ron::scan_quoted(builder_, at_).span.end);
    } else {
      throw SyntaxError{Span::of(begin, begin + name.size()), "RON has no such attribute",
                        "the attributes are `enable`, `type` and `schema`"};
    }
    require(']');
  }

  void extensions() {
    require('(');
    do {
      const std::size_t begin = at_;
      const std::string_view name = take_name("an extension's name");
      if (std::ranges::find(kExtensions, name) == kExtensions.end()) {
        throw SyntaxError{Span::of(begin, last_end_), "RON has no such extension",
                          "the extensions are " + quoted_list(kExtensions, "and")};
      }
      unwraps_variants_ = unwraps_variants_ || name == "unwrap_variant_newtypes";
    } while (take(',') && peek() != ')');
    require(')');
  }

  void value() {
    if (peek() == '[') return sequence(Shape::List, at_, {}, ']', [this] { value(); });
    if (peek() == '{') return sequence(Shape::Map, at_, {}, '}', [this] { map_entry(); });
    if (peek() == '(') return parenthesised(at_, {});
    if (peek() == '"' || ron::begins_quoted(text_, at_)) return quoted_value();
    if (ron::begins_number(text_, at_) || ahead("..")) return number_or_range();
    named_value();
  }

  void quoted_value() {
    const Node node = ron::scan_quoted(builder_, at_);
    if (node.shape == Shape::Number && text_.substr(node.span.end).starts_with("..")) {
      return range(node.span.begin, node.span.end);
    }
    if (text_.substr(at_, node.span.size()).find('\n') != kNowhere) {
      long_text_ = node.span;
    }
    builder_.add(node.shape, node.span, node.text);
    pass(node.span.end);
  }

  void number_or_range() {
    if (ahead("..")) return range(at_, at_);
    const Node number = ron::scan_number(builder_, at_);
    if (text_.substr(number.span.end).starts_with("..")) return range(at_, number.span.end);
    builder_.add(number);
    pass(number.span.end);
    if (ahead("..")) fail_spaced_range(number.span.end);
  }

  void range(std::size_t begin, std::size_t dots) {
    at_ = dots + 2;
    const bool inclusive = peek() == '=';
    if (inclusive) ++at_;
    const std::size_t operator_end = at_;
    if (ron::begins_number(text_, at_)) {
      at_ = ron::scan_number(builder_, at_).span.end;
    } else if (ahead("b'")) {
      at_ = ron::scan_quoted(builder_, at_).span.end;
    }
    builder_.add(Shape::Other, Span::of(begin, at_));
    pass(at_);
    if (last_end_ > operator_end) return;
    if (ron::begins_number(text_, at_)) fail_spaced_range(operator_end);
    if (inclusive) expected("the number at which this range ends");
  }

  [[noreturn]] void fail_spaced_range(std::size_t space) const {
    throw SyntaxError{Span::of(space, at_), "a range cannot have spaces around its `..`",
                      "write it like `1..2`"};
  }

  void named_value() {
    const std::size_t begin = at_;
    const std::string_view name = take_name("a value");
    const Span span = Span::of(begin, last_end_);
    if (name == "true" || name == "false") return builder_.add(Shape::Bool, span, name);
    if (name == "None") return builder_.add(Shape::None, span);
    if (name == "Some") return some(begin);
    if (peek() == '(') return parenthesised(begin, ron::bare_name(name));
    if (peek() == '{') {
      fail("RON puts fields in round brackets, not Rust's braces",
           fmt::format("write `{}(field: value)`", shortened(name)));
    }
    builder_.add(Shape::Word, span, ron::bare_name(name));
  }

  /// `Some(x)` becomes `x`.
  void some(std::size_t begin) {
    if (peek() != '(') expected("`(` after `Some`");
    parenthesised(begin, {});
    const Node payload = builder_.last();
    if (payload.items().size() == 1) {
      builder_.last() = payload.items()[0];
    } else if (!unwraps_variants_) {
      throw SyntaxError{payload.span, "`Some` holds exactly one value",
                        "put a second pair of brackets inside"};
    }
  }

  void parenthesised(std::size_t begin, std::string_view name) {
    const std::size_t bracket = at_;
    pass(at_ + 1);
    const std::size_t end = ron::name_end(text_, at_);
    const bool has_name = end > at_;
    pass(end);
    // Two values in a row are a field that lacks its colon, which `field` will say.
    const bool lacks_colon = peek() == '"' || peek() == '[' || is_digit(peek());
    const bool has_fields =
        has_name && ((peek() == ':' && !ahead("::")) || (lacks_colon && at_ > end));
    at_ = bracket;
    if (has_fields) return sequence(Shape::Map, begin, name, ')', [this] { field(); });
    sequence(Shape::List, begin, name, ')', [this] { value(); });
  }

  void field() {
    const std::size_t begin = at_;
    const std::string_view name = take_name("a field's name");
    builder_.add(Shape::Word, Span::of(begin, last_end_), ron::bare_name(name));
    if (!take(':')) {
      expected(fmt::format("`:` after {}", quoted(name)),
               peek() == '-' ? "a name with `-` needs `r#` before it" : "");
    }
    value();
  }

  void map_entry() {
    value();
    require(':');
    value();
  }

  template <class ParseItem>
  void sequence(Shape shape, std::size_t begin, std::string_view name, char closer,
                const ParseItem& parse_item) {
    if (!builder_.open(shape, begin, name)) throw too_deep(at_);
    pass(at_ + 1);
    while (peek() != closer) {
      parse_item();
      if (!take(',') && peek() != closer) fail_after_item(closer);
    }
    builder_.close(at_ + 1);
    pass(at_ + 1);
  }

  [[noreturn]] void fail_after_item(char closer) const {
    if (peek() == ':' && closer == ')' && builder_.innermost()->shape == Shape::List) {
      throw_likelier_cause();
      fail("a field's name cannot stand here",
           "name every value or none, and do not quote the names");
    }
    if (at_ >= text_.size() || std::string_view(")]}:").find(peek()) != kNowhere) {
      expected(fmt::format("`,` or `{}`", closer));
    }
    if (peek() == '"' && at_ == last_end_ && builder_.last().shape == Shape::Word) {
      fail("this quote ends text that no quote begins", "put a `\"` before the text as well");
    }
    // A stray quote hides brackets too, so it is the likelier cause.
    const bool follows_quote = at_ == last_end_ && text_[at_ - 1] == '"';
    if (!follows_quote || !is_word_part(code_point_at(text_, at_).value)) throw_likelier_cause();
    throw missing_comma(text_, last_end_, at_);
  }

  TreeBuilder& builder_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t last_end_ = 0;
  std::size_t comments_seen_ = 0;
  Span long_text_;  ///< The last string that spanned lines.
  bool unwraps_variants_ = false;
};

}  // namespace

std::optional<SyntaxError> parse_ron(TreeBuilder& builder) {
  RonParser parser(builder);
  try {
    parser.document();
  } catch (const SyntaxError& error) {
    return parser.unclosed_text(error).value_or(error);
  }
  return {};
}

}  // namespace cine::syntax
