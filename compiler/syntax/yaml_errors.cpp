#include "compiler/syntax/yaml_errors.hpp"

#include <fmt/core.h>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax {
namespace {

constexpr std::string_view kQuoteIt = "put the whole text in double quotes";

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != kNowhere;
}

/// A line without its indentation and its list dashes.
Span content_of_line(std::string_view text, std::size_t offset) {
  const std::size_t end = line_end(text, offset);
  std::size_t begin = std::min(text.find_first_not_of(' ', line_start(text, offset)), end);
  while (text.substr(begin).starts_with("- ")) {
    begin = std::min(text.find_first_not_of(' ', begin + 1), end);
  }
  return Span::of(begin, end);
}

/// The nearest line above that is neither blank nor a comment.
std::optional<Span> line_above(std::string_view text, std::size_t offset) {
  for (std::size_t start = line_start(text, offset); start > 0;) {
    start = line_start(text, start - 1);
    const Span line = content_of_line(text, start);
    const std::string_view content = trim(spelling_in(text, line));
    if (!content.empty() && !content.starts_with('#')) return line;
  }
  return {};
}

bool has_field(std::string_view line) {
  return mentions(line, ": ") || mentions(line, ":\t") || trim(line).ends_with(':');
}

std::optional<SyntaxError> pasted_in(std::string_view text, Span line) {
  for (std::size_t at = line.begin; at < line.end; at = character_at(text, at).end) {
    const bool is_structure = at == line.begin || text[at - 1] == ':' || text[at - 1] == '-';
    if (std::optional<SyntaxError> error = is_structure ? pasted_character(text, at) : std::nullopt)
      return error;
  }
  return {};
}

SyntaxError missing_colon(std::string_view text, Span line) {
  if (std::optional<SyntaxError> error = pasted_in(text, line)) return *error;
  const std::string_view content = spelling_in(text, line);
  if (const std::size_t colon = content.find(':'); colon != kNowhere) {
    return {character_at(text, line.begin + colon), "a space must follow this colon", ""};
  }
  const std::string_view name = content.substr(0, content.find_first_of(" \t="));
  return {Span::of(line.begin, line.begin + name.size()),
          fmt::format("a colon is missing after {}", quoted(name)), "write `field: value`"};
}

SyntaxError misaligned(std::string_view text, std::size_t offset) {
  const Span line = content_of_line(text, offset);
  if (std::optional<SyntaxError> error = pasted_in(text, line)) return *error;
  // A line that is indented with other spaces counts as not indented, and misplaces the next.
  const std::optional<Span> above = line_above(text, offset);
  if (auto error = above ? pasted_character(text, above->begin) : std::nullopt) return *error;
  return {line, "this line's indentation does not fit the lines above it",
          "line it up with the fields or the list items that it belongs with"};
}

/// A colon where no field can begin: in unquoted text, or after a line that ran on into this one.
SyntaxError stray_colon(std::string_view text, std::size_t colon) {
  const Span line = content_of_line(text, colon);
  const std::string_view before =
      text.substr(line.begin, colon - std::min<std::size_t>(line.begin, colon));
  if (mentions(before, ": ")) {
    if (auto error = pasted_character(text, line.begin + before.find(": ") + 2)) return *error;
    return {character_at(text, colon), "unquoted text cannot hold a colon and a space",
            std::string(kQuoteIt)};
  }
  const std::optional<Span> above = line_above(text, colon);
  if (above && !has_field(spelling_in(text, *above))) return missing_colon(text, *above);
  return misaligned(text, colon);
}

std::optional<SyntaxError> after_quoted(std::string_view text, const YamlFailure& failure) {
  const Span last = failure.last_quoted;
  const std::size_t at = failure.context.empty() || mentions(failure.context, "parsing")
                             ? failure.problem_at
                             : failure.context_at;
  if (last.size() == 0 || at < last.end || at > line_end(text, last.end)) return {};
  if (line_end(text, last.begin) < last.end) return unclosed_quote(last.begin);
  if (at != last.end || !is_word_part(code_point_at(text, at).value)) return {};
  if (text[last.begin] == '"') return missing_comma(text, last.end, at);
  return SyntaxError{Span::of(at - 1, at), "this apostrophe ends the quoted text",
                     "use double quotes around the text, or write the apostrophe twice"};
}

SyntaxError bad_start(std::string_view text, std::size_t at) {
  return {character_at(text, at),
          fmt::format("unquoted text cannot begin with {}", describe_token(text, at)),
          std::string(kQuoteIt)};
}

SyntaxError misplaced_tab(std::string_view text, std::size_t at) {
  const std::size_t line = line_start(text, at);
  if (trim(text.substr(line, at - line)).empty())
    return {character_at(text, at), "YAML cannot be indented with a tab", "use spaces"};
  return {character_at(text, at),
          "a tab cannot stand here, as it would set the indentation of what follows it",
          "use a space"};
}

SyntaxError in_brackets(std::string_view text, const YamlFailure& failure, std::size_t opening) {
  if (std::optional<SyntaxError> error = unclosed_bracket(text, opening, " #")) return *error;
  const std::size_t at = failure.problem_at;
  if (mentions(failure.problem, "node content") && text.substr(at).starts_with(':'))
    return bad_start(text, at);
  if (at < text.size() && text[at] == ':') {
    return {character_at(text, at),
            "a comma is missing before this field, or its text needs quotes", ""};
  }
  if (at >= text.size() || mentions("]},?", text.substr(at, 1))) {
    return {character_at(text, at), fmt::format("{} cannot stand here", describe_token(text, at)),
            "check the brackets; if it is part of some text, " + std::string(kQuoteIt)};
  }
  return missing_comma(text, text.find_last_not_of(" \t\r\n", at - 1) + 1, at);
}

SyntaxError unexpected_in_block(std::string_view text, std::size_t at) {
  const Span line = content_of_line(text, at);
  if (at <= line.begin) return misaligned(text, at);
  return {character_at(text, at),
          fmt::format("{} cannot follow the value before it", describe_token(text, at)),
          "if it is all one text, " + std::string(kQuoteIt)};
}

}  // namespace

SyntaxError explain_yaml(std::string_view text, const YamlFailure& failure) {
  const auto& [problem, context, at, context_at, last_quoted, open_at] = failure;
  if (std::optional<SyntaxError> error = after_quoted(text, failure)) return *error;
  if (mentions(problem, "escape") || mentions(problem, "hexdecimal")) {
    return {character_at(text, text.rfind('\\', at)), "YAML has no such escape",
            "write a backslash as `\\\\`; in a path, use `/`"};
  }
  if (mentions(context, "quoted scalar")) return unclosed_quote(context_at);
  if (mentions(problem, "tab character") || text.substr(at).starts_with('\t'))
    return misplaced_tab(text, at);
  if (mentions(problem, "control characters")) {
    return {character_at(text, at), "YAML cannot hold this control character", "delete it"};
  }
  if (mentions(problem, "cannot start any token") ||
      mentions(problem, "not allowed in this context")) {
    return text.substr(at).starts_with(':') ? stray_colon(text, at) : bad_start(text, at);
  }
  if (mentions(problem, "unexpected ':'")) {
    return {character_at(text, at), "within brackets, this colon needs a space after it",
            "if it is part of some text, " + std::string(kQuoteIt)};
  }
  if (mentions(problem, "expected ':'"))
    return missing_colon(text, content_of_line(text, context_at));
  if (mentions(context, "flow"))
    return in_brackets(text, failure, context_at < text.size() ? context_at : open_at);
  if (mentions(context, "scanning")) return bad_start(text, context_at);
  if (mentions(problem, "node content")) return bad_start(text, at);
  if (mentions(context, "block") || mentions(problem, "document start")) {
    return unexpected_in_block(text, at);
  }
  return {character_at(text, at), fmt::format("this is not YAML: {}", problem), ""};
}

}  // namespace cine::syntax
