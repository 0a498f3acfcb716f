#include "compiler/syntax/markup.hpp"

#include <fmt/core.h>
#include <set>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax {
namespace {

using PieceKind = MarkupPiece::Kind;

constexpr std::string_view kBracketAdvice = "write `\\[` for the bracket itself";

/// Whether the `<` at the front begins an engine's tag: `<b>`, `</b>`, `<br/>`, `<#f80>`,
/// `<size=2>` or `<sprite name="x">`. Neither `a <b and c> d` nor `<3` has one.
bool begins_engine_tag(std::string_view rest) {
  const std::size_t end = rest.find_first_of("<>\n", 1);
  if (end == kNowhere || rest[end] != '>') return false;
  std::string_view inside = rest.substr(1, end - 1);
  if (inside.starts_with('/')) inside.remove_prefix(1);
  if (inside.ends_with('/')) inside = trim(inside.substr(0, inside.size() - 1));
  if (inside.empty() || !(is_ascii_letter(inside[0]) || inside[0] == '#')) return false;
  const std::string_view name = inside.substr(1, inside.find_first_of(" =") - 1);
  const auto is_name_part = [](char letter) { return is_ascii_name_part(letter) || letter == '-'; };
  return std::ranges::all_of(name, is_name_part) &&
         (name.size() + 1 == inside.size() || inside.find('=') != kNowhere);
}

void add_letter(std::vector<TextPart>& parts, char letter) {
  if (parts.empty() || parts.back().kind != TextPart::Kind::Letters) parts.emplace_back();
  parts.back().letters += letter;
}

class MarkupParser {
 public:
  MarkupParser(std::string_view text, MarkupOptions options, std::size_t begin)
      : text_(text), options_(options), at_(begin) {}

  std::vector<MarkupPiece> run() {
    while (at_ < text_.size()) read_piece();
    if (literal_since_)
      throw SyntaxError{*literal_since_, "this `[nomarkup]` is not closed",
                        "add `[/nomarkup]` where it should end"};
    return std::move(pieces_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }

  bool take(std::string_view wanted) {
    if (!rest().starts_with(wanted)) return false;
    at_ += wanted.size();
    return true;
  }

  void skip_spaces() { at_ = std::min(text_.find_first_not_of(" \t\n", at_), text_.size()); }

  bool is_at_escape(std::string_view escapable) const {
    return rest().starts_with('\\') && rest().substr(1, 1).find_first_of(escapable) == 0;
  }

  /// Within `[nomarkup]`, a backslash escapes none of markup's own signs.
  bool is_at_literal_backslash() const { return literal_since_ && is_at_escape("[]<>\\"); }

  bool is_at_value() const {
    if (!options_.has_markup || !rest().starts_with('{')) return false;
    if (!options_.has_numbered_values) return true;
    const std::size_t end = rest().find_first_not_of("0123456789", 1);
    return end > 1 && end != kNowhere && rest()[end] == '}';
  }

  bool is_at_marker() const {
    if (options_.has_event_marks && rest().starts_with("[cue=")) return true;
    return options_.has_markup && options_.has_markers && !literal_since_;
  }

  void read_piece() {
    const std::size_t begin = at_;
    const char next = text_[at_];
    MarkupPiece piece;
    if (literal_since_ && take("[/nomarkup]")) {
      literal_since_.reset();
      piece = {.kind = PieceKind::Close, .name = "nomarkup"};
    } else if (is_at_value()) {
      piece = {.kind = PieceKind::Value, .value = options_.parse_value(text_, at_)};
    } else if (next == '[' && is_at_marker()) {
      piece = marker();
      piece.is_event_mark = options_.has_event_marks && piece.name == kEventMark;
    } else if (options_.has_engine_tags && next == '<' && begins_engine_tag(rest())) {
      piece = engine_tag();
    } else {
      return read_letter();
    }
    piece.span = Span::of(begin, at_);
    if (piece.kind == PieceKind::Open && piece.name == "nomarkup") literal_since_ = piece.span;
    pieces_.push_back(std::move(piece));
  }

  void read_letter() {
    if (pieces_.empty() || pieces_.back().kind != PieceKind::Letters)
      pieces_.push_back({.span = Span::of(at_, at_)});
    if (options_.has_markup && is_at_escape(options_.escapable) && !is_at_literal_backslash())
      ++at_;
    pieces_.back().letters += text_[at_++];
    pieces_.back().span.end = static_cast<std::uint32_t>(at_);
  }

  void read_value(std::vector<TextPart>& parts) {
    parts.push_back({.kind = TextPart::Kind::Value, .value = options_.parse_value(text_, at_)});
  }

  MarkupPiece engine_tag() {
    MarkupPiece tag{.kind = PieceKind::EngineTag};
    for (bool has_ended = false; !has_ended && at_ < text_.size();) {
      has_ended = text_[at_] == '>';
      if (is_at_value()) {
        read_value(tag.parts);
      } else {
        if (is_at_escape("#/:") && is_at_escape(options_.escapable)) ++at_;
        add_letter(tag.parts, text_[at_++]);
      }
    }
    return tag;
  }

  std::string_view take_name() {
    const std::size_t begin = at_;
    for (CodePoint point = code_point_at(text_, at_);
         is_word_part(point.value) || point.value == '-'; point = code_point_at(text_, at_))
      at_ += point.bytes;
    return text_.substr(begin, at_ - begin);
  }

  [[noreturn]] void expected(std::string_view what, std::size_t marker_begin) const {
    if (text_.find(']', at_) == kNowhere)
      throw SyntaxError{Span::of(marker_begin, marker_begin + 1), "this `[` is not closed",
                        fmt::format("end the marker with `]`, or {}", kBracketAdvice)};
    throw SyntaxError{
        character_at(text_, at_),
        fmt::format("expected {} in this marker, found {}", what, describe_token(text_, at_)),
        fmt::format("if it is not markup, {}", kBracketAdvice)};
  }

  MarkupPiece marker() {
    const std::size_t begin = at_++;
    skip_spaces();
    MarkupPiece piece{.kind = take("/") ? PieceKind::Close : PieceKind::Open};
    skip_spaces();
    const std::size_t name_begin = at_;
    piece.name = take_name();
    skip_spaces();
    if (piece.kind == PieceKind::Open) {
      if (piece.name.empty()) expected("a name", begin);
      if (rest().starts_with('=')) at_ = name_begin;  // `[wave=2]` is short for `[wave wave=2]`.
      read_properties(piece, begin);
      if (take("/")) piece.kind = PieceKind::SelfClosing;
      skip_spaces();
    }
    if (!take("]")) expected("`]`", begin);
    return piece;
  }

  void read_properties(MarkupPiece& piece, std::size_t marker_begin) {
    for (std::set<std::string_view> names;; skip_spaces()) {
      const std::size_t begin = at_;
      MarkerProperty property{.name = take_name()};
      if (property.name.empty()) return;
      property.span = Span::of(begin, at_);
      skip_spaces();
      if (!take("=")) expected(fmt::format("`=` after {}", quoted(property.name)), marker_begin);
      skip_spaces();
      const std::size_t value_begin = at_;
      read_property_value(property);
      if (at_ == value_begin) expected("a value", marker_begin);
      if (!names.insert(property.name).second)
        throw SyntaxError{property.span, fmt::format("{} is given twice", quoted(property.name)),
                          ""};
      property.value_span = Span::of(value_begin, at_);
      piece.properties.push_back(std::move(property));
    }
  }

  void read_property_value(MarkerProperty& property) {
    if (is_at_value()) return read_value(property.parts);
    property.is_quoted = rest().starts_with('"');
    if (property.is_quoted) return read_quoted(property.parts);
    if (rest().starts_with('\'') || rest().starts_with("“") || rest().starts_with("‘"))
      throw SyntaxError{character_at(text_, at_), "a property's value cannot begin with this quote",
                        "put it in straight double quotes"};
    if (is_at_escape("#") && is_at_escape(options_.escapable)) ++at_;
    const std::size_t end = std::min(text_.find_first_of(" \t\n/][{", at_), text_.size());
    property.parts.push_back({.letters = std::string(text_.substr(at_, end - at_))});
    at_ = end;
  }

  void read_quoted(std::vector<TextPart>& parts) {
    const std::size_t begin = at_++;
    while (!take("\"")) {
      if (at_ == text_.size()) throw unclosed_quote(begin);
      if (is_at_value()) {
        read_value(parts);
      } else if (take("%")) {
        parts.push_back({.kind = TextPart::Kind::Percent, .letters = "%"});
      } else {
        if (is_at_escape("[]{}%\"\\") || (is_at_escape("#/:") && is_at_escape(options_.escapable)))
          ++at_;
        add_letter(parts, text_[at_++]);
      }
    }
  }

  std::string_view text_;
  MarkupOptions options_;
  std::size_t at_;
  std::optional<Span> literal_since_;  ///< The `[nomarkup]` that is open, if any.
  std::vector<MarkupPiece> pieces_;
};

}  // namespace

bool may_have_markup(std::string_view text, MarkupOptions options) {
  const auto has = [&](char letter) { return text.find(letter) != kNowhere; };
  return (options.has_markup && (has('[') || has('{') || has('\\'))) ||
         (options.has_engine_tags && has('<')) || (options.has_event_marks && has('['));
}

std::vector<MarkupPiece> parse_markup(std::string_view text, MarkupOptions options,
                                      std::size_t begin) {
  return MarkupParser(text, options, begin).run();
}

bool is_replacement_marker(std::string_view name) {
  return std::ranges::count(kReplacementMarkers, name) > 0;
}

std::string strip_markup(std::string_view text, MarkupOptions options, std::string_view for_value) {
  std::string shown;
  for (const MarkupPiece& piece : parse_markup(text, options)) {
    const bool is_value = piece.kind == PieceKind::Value || is_replacement_marker(piece.name);
    shown += is_value ? for_value : piece.letters;
  }
  return shown;
}

std::string strip_engine_tags(std::string_view text) {
  return strip_markup(text, {.has_engine_tags = true}, "");
}

}  // namespace cine::syntax
