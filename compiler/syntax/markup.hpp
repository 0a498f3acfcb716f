#pragma once

#include <array>
#include <optional>

#include "compiler/syntax/expression.hpp"

// Text with Yarn's markup, or with an engine's own tags, as a flat list of pieces. Spans are
// offsets into the text that is parsed, not into its file.

namespace cine::syntax {

struct MarkupOptions {
  bool has_markup = false;       ///< `{values}` and `[markers]` are read.
  bool has_engine_tags = false;  ///< `<tags>` are read.

  // A translation differs in these.
  bool has_event_marks = false;      ///< `[cue=1/]` is read, even if no other markup is.
  bool has_numbered_values = false;  ///< A brace is a letter, except in a value such as `{0}`.

  // Yarn differs in these.
  bool has_markers = true;  ///< If false, markup is only `{values}`, and brackets are letters.
  std::string_view escapable = "[]{}<>\\";
  ExpressionNode (*parse_value)(std::string_view text,
                                std::size_t& offset) = parse_braced_expression;
};

/// A part of a property's value or of an engine's tag.
struct TextPart {
  enum class Kind : std::uint8_t { Letters, Value, Percent };

  Kind kind = Kind::Letters;
  std::string letters;  ///< "%" for a percent sign that is not escaped.
  ExpressionNode value;
};

struct MarkerProperty {
  std::string_view name;
  Span span;
  Span value_span;
  bool is_quoted = false;
  std::vector<TextPart> parts;
};

struct MarkupPiece {
  enum class Kind : std::uint8_t { Letters, Value, EngineTag, Open, Close, SelfClosing };

  Kind kind = Kind::Letters;
  Span span;
  std::string letters;          ///< The text of `Letters`, with its escapes resolved.
  ExpressionNode value;         ///< The expression of a `{value}`.
  std::vector<TextPart> parts;  ///< The text of an engine's tag, with its angle brackets.
  std::string_view name;        ///< A marker's name; empty for `[/]`, which closes all markers.
  std::vector<MarkerProperty> properties;
  bool is_event_mark = false;
};

/// The name of the marker that stands for an event in a string to translate.
inline constexpr std::string_view kEventMark = "cue";

/// A quick test. If it is false, the text is its own only piece.
bool may_have_markup(std::string_view text, MarkupOptions options);

/// Parses a text from the offset `begin`. Throws a `SyntaxError`. It does not match the markers
/// that close with those that open.
std::vector<MarkupPiece> parse_markup(std::string_view text, MarkupOptions options,
                                      std::size_t begin = 0);

/// The markers that choose among several texts, and then count as a value.
inline constexpr auto kReplacementMarkers =
    std::to_array<std::string_view>({"plural", "ordinal", "select"});

bool is_replacement_marker(std::string_view name);

/// The letters of a text, with `for_value` in the place of each value. Throws a `SyntaxError`.
std::string strip_markup(std::string_view text, MarkupOptions options, std::string_view for_value);

/// The letters of a text that has no markup but an engine's tags.
std::string strip_engine_tags(std::string_view text);

}  // namespace cine::syntax
