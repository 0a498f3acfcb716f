#include "compiler/syntax/errors.hpp"

#include <fmt/core.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/diagnostics/reading_rules.hpp"

namespace cine::syntax {
namespace {

bool is_opener(char character) {
  return character == '(' || character == '[' || character == '{';
}

bool is_closer(char character) {
  return character == ')' || character == ']' || character == '}';
}

/// The next bracket or line feed outside comments and double quotes, which end with their line.
std::size_t next_structure(std::string_view text, std::size_t at, std::string_view comment_marker) {
  for (bool in_quotes = false; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '"') {
      in_quotes = !in_quotes;
    } else if (in_quotes) {
      if (text[at] == '\\') ++at;
    } else if (text.substr(at).starts_with(comment_marker)) {
      return text.find('\n', at);
    } else if (is_opener(text[at]) || is_closer(text[at])) {
      return at;
    }
  }
  return at < text.size() ? at : kNowhere;
}

/// The number of opening brackets minus the number of closing ones.
std::ptrdiff_t bracket_balance(std::string_view text, std::string_view comment_marker) {
  std::ptrdiff_t balance = 0;
  for (std::size_t at = next_structure(text, 0, comment_marker); at != kNowhere;
       at = next_structure(text, at + 1, comment_marker)) {
    if (is_opener(text[at])) ++balance;
    if (is_closer(text[at])) --balance;
  }
  return balance;
}

/// A bracket that is not closed takes its parent's closer, and so on outwards, so the parser may
/// miss only the outermost. The real one is the first within it that the indentation closes.
std::size_t closed_by_indentation(std::string_view text, std::size_t outermost,
                                  std::string_view comment_marker) {
  struct Opener {
    std::size_t at;
    std::size_t indent;  ///< The indentation of its line.
  };
  const std::size_t first_line = line_start(text, outermost);
  std::size_t indent = text.find_first_not_of(" \t", first_line) - first_line;
  std::vector<Opener> open;
  for (std::size_t at = outermost; at != kNowhere;
       at = next_structure(text, at + 1, comment_marker)) {
    if (is_opener(text[at])) open.push_back({at, indent});
    if (is_closer(text[at])) open.pop_back();
    if (open.empty()) break;
    if (text[at] != '\n') continue;
    const std::size_t first = text.find_first_not_of(" \t\r", at + 1);
    if (first == kNowhere) break;
    if (text[first] == '\n' || text.substr(first).starts_with(trim(comment_marker))) continue;
    indent = first - (at + 1);
    if (indent < open.back().indent + (is_closer(text[first]) ? 0 : 1)) return open.back().at;
  }
  return outermost;
}

}  // namespace

Span character_at(std::string_view text, std::size_t offset) {
  return Span::of(offset, offset + code_point_at(text, offset).bytes);
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  // Decoding has left no carriage return but those before line feeds.
  const std::size_t feed = std::min(text.find('\n', offset), text.size());
  return feed > offset && text[feed - 1] == '\r' ? feed - 1 : feed;
}

std::string describe_token(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return "the end of the file";
  if (text[offset] == '"') return "quoted text";
  std::size_t end = offset;
  for (CodePoint point;
       (point = code_point_at(text, end)).bytes > 0 && is_word_part(point.value);) {
    end += point.bytes;
  }
  return quoted(
      text.substr(offset, std::max<std::size_t>(end - offset, character_at(text, offset).size())));
}

SyntaxError too_deep(std::size_t offset) {
  return {Span::of(offset, offset + 1),
          fmt::format("more than {} levels are nested here", kMaxDepth), "", true};
}

SyntaxError unclosed_quote(std::size_t offset) {
  return {Span::of(offset, offset + 1), "this quote is not closed",
          "end the text with the same quote mark"};
}

SyntaxError unclosed_brace(std::size_t offset) {
  return {Span::of(offset, offset + 1), "this `{` is not closed",
          "end the value with `}`, or write `\\{` for the brace itself"};
}

SyntaxError missing_comma(std::string_view text, std::size_t last_end, std::size_t next) {
  std::size_t last = last_end - 1;
  while (last > 0 && code_point_at(text, last).bytes == 0) --last;
  const Span span = Span::of(last, last_end);
  if (text.substr(next).starts_with(';'))
    return {character_at(text, next), "a semicolon stands for a comma", "write `,`"};
  if (next == last_end && text[last] == '"' && !text.substr(next).starts_with('"')) {
    return {span, "the text ends at this quote, but more follows it",
            "look for a quote that is not closed; one inside text is written `\\\"`"};
  }
  return {span, fmt::format("a comma is missing between this and {}", describe_token(text, next)),
          ""};
}

std::optional<SyntaxError> pasted_character(std::string_view text, std::size_t offset) {
  const char32_t point = code_point_at(text, offset).value;
  const Span span = character_at(text, offset);
  const auto number = static_cast<std::uint32_t>(point);
  if ((point >= 0x2018 && point <= 0x201F) || point == 0xAB || point == 0xBB) {
    return SyntaxError{span, "a curly quote cannot begin or end text", "use a straight `\"`"};
  }
  if (point > 0 && point < ' ' && !is_white_space(point)) {
    return SyntaxError{span, fmt::format("a control character (U+{:04X}) stands here", number),
                       "delete it"};
  }
  if (point == 0x2212 || point == 0x2013) {
    return SyntaxError{span, fmt::format("this dash (U+{:04X}) is not a minus sign", number),
                       "type `-`"};
  }
  if ((point >= 0x200B && point <= 0x200D) || point == 0x2060 || point == 0xFEFF) {
    return SyntaxError{span,
                       fmt::format("an invisible zero-width space (U+{:04X}) stands here", number),
                       "delete it"};
  }
  if (point >= 0xA0 && is_white_space(point)) {
    const std::string_view sort = point == 0xA0 || point == 0x202F ? "no-break" : "typographic";
    return SyntaxError{span, fmt::format("a {} space (U+{:04X}) stands here", sort, number),
                       "replace it with an ordinary space"};
  }
  return {};
}

std::optional<SyntaxError> decimal_comma(std::string_view text, std::size_t offset) {
  if (offset > 0 && offset < text.size() && text[offset] != ',') --offset;
  if (offset == 0 || offset + 1 >= text.size() || text[offset] != ',') return {};
  if (!is_digit(text[offset - 1]) || !is_digit(text[offset + 1])) return {};
  return SyntaxError{Span::of(offset, offset + 1), "a decimal comma splits this number in two",
                     "write it with a point"};
}

std::optional<SyntaxError> unclosed_bracket(std::string_view text, std::size_t opening,
                                            std::string_view comment_marker) {
  opening = text.find_first_of("([{", opening);
  if (opening == kNowhere || bracket_balance(text, comment_marker) <= 0) return {};
  opening = closed_by_indentation(text, opening, comment_marker);
  const char closer = std::string_view(")]}")[std::string_view("([{").find(text[opening])];
  return SyntaxError{Span::of(opening, opening + 1),
                     fmt::format("this `{}` is not closed", text[opening]),
                     fmt::format("add `{}` where it should end", closer)};
}

std::optional<SyntaxError> find_tool_artifact(std::string_view text) {
  if (text.starts_with("version https://git-lfs.")) {
    return SyntaxError{Span::of(0, line_end(text, 0)),
                       "this is a Git LFS pointer, not the file itself", "run `git lfs pull`"};
  }
  if (text.starts_with("```")) {
    return SyntaxError{Span::of(0, line_end(text, 0)),
                       "this is a Markdown fence, copied along with the text",
                       "remove this line, and the one that closes it"};
  }
  constexpr std::string_view kMarker = "<<<<<<<";
  for (std::size_t at = text.find(kMarker); at != kNowhere; at = text.find(kMarker, at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    if (text.find("\n>>>>>>>", at) == kNowhere) break;
    return SyntaxError{Span::of(at, at + kMarker.size()), "a merge conflict is still marked here",
                       "keep one side, and remove the three marker lines"};
  }
  return {};
}

Reporter::Builder report_error(Reporter& report, const Rule& rule, const Place& place,
                               const SyntaxError& error) {
  return report.at(error.is_limit ? rules::kLimit : rule, place, "{}", error.message)
      .help("{}", error.help);
}

Reporter::Builder report_error(Reporter& report, const SyntaxError& error, const Subject& subject) {
  return report_error(report, rules::kSyntax, {error.span, subject}, error);
}

Reporter::Builder report_text_fault(Reporter& report, const TextFault& fault, std::uint32_t begin) {
  const Rule& rule = fault.is_too_large ? rules::kLimit : rules::kEncoding;
  const Span span{begin + fault.span.begin, begin + fault.span.end};
  return report.at(rule, span, "{}", fault.message).help("{}", fault.help);
}

}  // namespace cine::syntax
