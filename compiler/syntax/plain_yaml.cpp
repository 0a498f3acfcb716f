#include <array>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/tree_builder.hpp"

// Most YAML files use little of the language: block and flow collections, comments, and scalars of
// one line with no escapes. This reads just that, at several times libyaml's speed. It reports
// nothing and guesses nothing: at anything else, right or wrong, it gives up, and libyaml reads the
// file. The `yaml` fuzzer and a property test hold the two to the same tree.

namespace cine::syntax {
namespace {

/// The ASCII characters that mean nothing in the middle of any scalar.
constexpr std::array<bool, 256> kInert = [] {
  std::array<bool, 256> inert{};
  for (std::size_t byte = '!'; byte <= '~'; ++byte) inert[byte] = true;
  for (const unsigned char special : std::string_view(":#,?[]{}\"'\\")) inert[special] = false;
  return inert;
}();

bool is_inert(char byte) {
  return kInert[static_cast<unsigned char>(byte)];
}

/// Whether every version of YAML allows this character, and none takes it for a line end.
bool is_usual(char32_t point) {
  if (point < 0xA0) return point >= ' ' && point <= '~';
  const bool is_noncharacter = (point >= 0xFDD0 && point <= 0xFDEF) || (point | 1U) == 0xFFFF;
  return point != 0x2028 && point != 0x2029 && point != 0xFEFF && !is_noncharacter;
}

/// Each step returns false to give up. One that reads a whole value in a block stops at the first
/// character of the next line that has any content.
class PlainYamlParser {
 public:
  explicit PlainYamlParser(TreeBuilder& builder) : builder_(builder), text_(builder.source()) {}

  bool run() {
    if (!skip_blank()) return false;
    if (column() == 0 && text_.substr(at_).starts_with("---")) {
      at_ += 3;
      if (!end_line()) return false;
    }
    const bool is_read = is_at_bracket() ? flow_value() && end_line() : block();
    return is_read && is_done();
  }

 private:
  enum class Within : std::uint8_t { Block, Flow };

  /// YAML's own limit is 1024 characters.
  static constexpr std::size_t kLongestKey = 1000;

  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n';
  }

  bool is_done() const { return at_ == text_.size(); }
  bool is_line_end(std::size_t ahead = 0) const {
    return peek(ahead) == '\n' || (peek(ahead) == '\r' && peek(ahead + 1) == '\n');
  }
  bool is_gap(std::size_t ahead) const { return peek(ahead) == ' ' || is_line_end(ahead); }
  bool is_at_dash() const { return peek() == '-' && is_gap(1); }
  bool is_at_colon() const { return peek() == ':' && is_gap(1); }
  bool is_at_bracket() const { return peek() == '[' || peek() == '{'; }
  bool is_at_comment() const { return peek() == '#' && (at_ == line_ || text_[at_ - 1] == ' '); }
  std::size_t column() const { return at_ - line_; }
  bool is_at_column(std::size_t wanted) const { return !is_done() && column() == wanted; }

  void skip_spaces() {
    at_ = skip_while(text_, at_, [](char byte) { return byte == ' '; });
  }

  void skip_inert() { at_ = skip_while(text_, at_, is_inert); }

  bool take_character() {
    const CodePoint point = code_point_at(text_, at_);
    at_ += point.bytes;
    return is_usual(point.value);
  }

  bool comment() {
    const std::size_t begin = at_;
    while (!is_line_end()) {
      if (!take_character()) return false;
    }
    builder_.add_comment(Span::of(begin, at_));
    return true;
  }

  /// Passes over spaces, comments and the ends of lines.
  bool skip_blank() {
    for (;;) {
      skip_spaces();
      if (is_at_comment() && !comment()) return false;
      if (is_done() || !is_line_end()) return true;
      line_ = at_ = std::min(at_ + (peek() == '\r' ? 2 : 1), text_.size());
    }
  }

  bool end_line() {
    skip_spaces();
    return (is_line_end() || is_at_comment()) && skip_blank();
  }

  bool quoted() {
    const char quote = peek();
    const std::size_t begin = at_++;
    for (skip_inert(); peek() != quote; skip_inert()) {
      if (peek() == '\\' || !take_character()) return false;
    }
    last_end_ = ++at_;
    builder_.add(Shape::Text, Span::of(begin, at_), text_.substr(begin + 1, at_ - begin - 2));
    return true;
  }

  bool can_begin_plain() const {
    switch (peek()) {
      case '-': return is_inert(peek(1)) && peek(1) != '-';
      case '.': return peek(1) != '.';
      case '&':
      case '*':
      case '!':
      case '|':
      case '>':
      case '<':
      case '%':
      case '@':
      case '`': return false;
      default: return is_inert(peek()) || static_cast<unsigned char>(peek()) >= 0x80;
    }
  }

  bool ends_plain(Within within) const {
    switch (peek()) {
      case ':': return within == Within::Flow || is_gap(1);
      case ',':
      case '[':
      case ']':
      case '{':
      case '}':
      case '?': return within == Within::Flow;
      default: return is_line_end() || is_at_comment();
    }
  }

  bool plain(Within within) {
    if (!can_begin_plain()) return false;
    const std::size_t begin = at_;
    for (skip_inert(); !ends_plain(within); skip_inert()) {
      if (!take_character()) return false;
    }
    while (text_[at_ - 1] == ' ') --at_;
    last_end_ = at_;
    builder_.add(Shape::Plain, Span::of(begin, at_), text_.substr(begin, at_ - begin));
    return true;
  }

  bool scalar(Within within) { return peek() == '"' || peek() == '\'' ? quoted() : plain(within); }

  bool key(Within within) {
    if (!scalar(within) || !is_at_colon() || builder_.last().span.size() > kLongestKey)
      return false;
    ++at_;
    return true;
  }

  bool flow_entry(Shape shape) {
    if (shape == Shape::Map && !(key(Within::Flow) && skip_blank())) return false;
    return flow_value() && skip_blank();
  }

  bool flow_value() {
    if (!is_at_bracket()) return scalar(Within::Flow);
    const Shape shape = peek() == '[' ? Shape::List : Shape::Map;
    const char closer = shape == Shape::List ? ']' : '}';
    if (!builder_.open(shape, at_++) || !skip_blank()) return false;
    while (peek() != closer) {
      if (!flow_entry(shape)) return false;
      if (peek() == closer) break;
      if (peek() != ',') return false;
      ++at_;
      if (!skip_blank()) return false;
    }
    last_end_ = ++at_;
    builder_.close(last_end_);
    return true;
  }

  bool rest_of_line() {
    return (is_at_bracket() ? flow_value() : scalar(Within::Block)) && end_line();
  }

  bool field_value(std::size_t indent) {
    skip_spaces();
    if (!is_line_end() && !is_at_comment()) return rest_of_line();
    if (!skip_blank() || is_done()) return false;
    // A list may have the same indentation as its key.
    return column() > indent ? block() : column() == indent && is_at_dash() && block_list();
  }

  bool block_map() {
    const std::size_t indent = column();
    if (!builder_.open(Shape::Map, at_)) return false;
    do {
      if (!key(Within::Block) || !field_value(indent)) return false;
    } while (is_at_column(indent));
    builder_.close(last_end_);
    return true;
  }

  /// Only what follows a scalar shows whether it was a map's first key.
  bool list_item() {
    if (is_at_dash()) return block_list();
    if (is_at_bracket()) return rest_of_line();
    const std::size_t begin = at_;
    if (!scalar(Within::Block)) return false;
    if (!is_at_colon()) return end_line();
    builder_.drop_last();
    at_ = begin;
    return block_map();
  }

  bool block_list() {
    const std::size_t indent = column();
    if (!builder_.open(Shape::List, at_)) return false;
    do {
      ++at_;
      skip_spaces();
      if (!list_item()) return false;
    } while (is_at_column(indent) && is_at_dash());
    builder_.close(last_end_);
    return true;
  }

  /// A line that fits no open block is left over at the end, which gives up.
  bool block() { return is_at_dash() ? block_list() : block_map(); }

  TreeBuilder& builder_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 0;      ///< Where the present line begins.
  std::size_t last_end_ = 0;  ///< The end of the last scalar or bracket, and so of its block.
};

}  // namespace

bool parse_plain_yaml(TreeBuilder& builder) {
  return PlainYamlParser(builder).run();
}

}  // namespace cine::syntax
