#include <fmt/core.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/read_number.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"

// JSON, with comments and trailing commas. RapidJSON reports only where each token ends, so its
// start is found by skipping the space after the previous token.

namespace cine::syntax {
namespace {

/// RapidJSON also takes a word for a number if it has a fraction, an exponent or a false start, as
/// `NaN.5` and `NInf` do.
bool is_number(std::string_view token) {
  if (token.starts_with('-')) token.remove_prefix(1);
  return is_digit(token.front()) || token == "NaN" || token == "Inf" || token == "Infinity";
}

class JsonEvents : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonEvents> {
 public:
  JsonEvents(TreeBuilder& builder, const rapidjson::MemoryStream& stream)
      : builder_(builder), stream_(stream), text_(builder.source()) {}

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.
  bool Null() { return scalar(Shape::Null); }
  bool Bool(bool /*value*/) { return scalar(Shape::Bool); }
  bool RawNumber(const char* /*digits*/, rapidjson::SizeType /*size*/, bool /*copy*/) {
    scalar(Shape::Number);
    if (!is_number(builder_.last().text)) {
      refusal_ = SyntaxError{builder_.last().span,
                             fmt::format("{} is not a number", quoted(builder_.last().text)),
                             "text needs double quotes in JSON"};
    }
    return !refusal_;
  }
  bool String(const char* characters, rapidjson::SizeType size, bool /*copy*/) {
    return string({characters, size});
  }
  bool StartObject() { return open(Shape::Map); }
  bool StartArray() { return open(Shape::List); }
  bool EndObject(rapidjson::SizeType /*members*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*items*/) { return close(); }
  // NOLINTEND(readability-identifier-naming)

  /// Where the token after the last good one begins. Comments on the way are recorded.
  std::size_t next_token() {
    for (;;) {
      while (gap_ < text_.size() && is_between_tokens(text_[gap_])) ++gap_;
      if (gap_ + 1 >= text_.size() || text_[gap_] != '/') return gap_;
      const std::size_t end = comment_end(gap_);
      if (end == kNowhere) return gap_;
      builder_.add_comment(Span::of(gap_, end));
      gap_ = end;
    }
  }

  std::size_t last_end() const { return last_end_; }
  const std::optional<SyntaxError>& refusal() const { return refusal_; }

 private:
  static bool is_between_tokens(char byte) {
    return byte == ' ' || byte == ',' || byte == ':' || byte == '\n' || byte == '\r' ||
           byte == '\t';
  }

  std::size_t comment_end(std::size_t begin) const {
    if (text_[begin + 1] == '/') return line_end(text_, begin);
    const std::size_t close = text_[begin + 1] == '*' ? text_.find("*/", begin + 2) : kNowhere;
    return close == kNowhere ? kNowhere : close + 2;
  }

  Span take_token() {
    const std::size_t begin = next_token();
    gap_ = last_end_ = stream_.Tell();
    return Span::of(begin, last_end_);
  }

  bool scalar(Shape shape) {
    const Span span = take_token();
    builder_.add(shape, span, spelling_in(text_, span));
    return true;
  }

  bool string(std::string_view value) {
    const Span span = take_token();
    const bool has_escapes = value.size() + 2 != span.size();
    if (has_escapes && find_invalid_utf8(value) != kNowhere) {
      refusal_ =
          SyntaxError{span, "this text has half of a surrogate pair", "write the character itself"};
      return false;
    }
    builder_.add(Shape::Text, span,
                 has_escapes ? builder_.keep(value, span.begin + 1)
                             : text_.substr(span.begin + 1, value.size()));
    return true;
  }

  bool open(Shape shape) {
    const Span span = take_token();
    if (!builder_.open(shape, span.begin)) refusal_ = too_deep(span.begin);
    return !refusal_;
  }

  /// After a trailing comma, RapidJSON reports the end before it has taken the bracket.
  bool close() {
    gap_ = last_end_ = next_token() + 1;
    builder_.close(last_end_);
    return true;
  }

  TreeBuilder& builder_;
  const rapidjson::MemoryStream& stream_;
  std::string_view text_;
  std::size_t gap_ = 0;
  std::size_t last_end_ = 0;
  std::optional<SyntaxError> refusal_;
};

/// Finds what is wrong with the string that begins at `quote`.
SyntaxError string_error(std::string_view text, std::size_t quote) {
  for (std::size_t at = quote + 1; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
    if (text[at] == '"') {
      return {Span::of(quote, at + 1), "this text has a broken `\\u` escape",
              "write the character itself, or `\\u` and four hex digits"};
    }
    if (static_cast<unsigned char>(text[at]) < ' ') {
      return {character_at(text, at), "JSON text cannot hold a tab or a control character",
              "write a tab as `\\t`"};
    }
    if (text[at] != '\\' || ++at == text.size()) continue;
    if (std::string_view("\"\\/bfnrtu").find(text[at]) == kNowhere) {
      return {Span::of(at - 1, character_at(text, at).end), "JSON has no such escape",
              "write a backslash as `\\\\`; in a path, use `/`"};
    }
  }
  return unclosed_quote(quote);
}

SyntaxError expected(std::string_view text, std::size_t offset, std::string_view what) {
  SyntaxError error{character_at(text, offset),
                    fmt::format("expected {}, found {}", what, describe_token(text, offset)), ""};
  const char32_t found = code_point_at(text, offset).value;
  if (found == '\'' || is_letter(found)) error.help = "text and names need double quotes in JSON";
  if (found == '#') error.help = "comments begin with `//`";
  if (found == '.' || found == '+') error.help = "a number begins with a digit or `-`";
  return error;
}

SyntaxError after_value(std::string_view text, std::size_t last_end, std::size_t offset) {
  if (offset == last_end && offset < text.size() && is_digit(text[offset])) {
    return {Span::of(offset - 1, offset + 1), "a number cannot begin with a zero", "remove it"};
  }
  if (offset < text.size() && std::string_view("]}:").find(text[offset]) != kNowhere) {
    return expected(text, offset, "`,` or the bracket that matches");
  }
  return missing_comma(text, last_end, offset);
}

/// RapidJSON judges a number by its exponent and its count of digits, whatever its value is.
SyntaxError oversized_number(std::string_view text, std::size_t begin) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789+-.eE", begin), text.size());
  double value = 0;
  if (read_number(text.data() + begin, text.data() + end, value).ec != std::errc{})
    return {Span::of(begin, end), "this number is too large to be finite", "", true};
  return {Span::of(begin, end),
          "a JSON number cannot have an exponent above 308, or more than 308 digits",
          fmt::format("write it as `{}`", value), true};
}

SyntaxError explain(const rapidjson::ParseResult& result, JsonEvents& events,
                    const TreeBuilder& builder) {
  using namespace rapidjson;
  const std::string_view text = builder.source();
  const std::size_t token = events.next_token();
  const std::size_t offset = std::min(result.Offset(), text.size());
  const ParseErrorCode code = result.Code();
  if (code >= kParseErrorStringUnicodeEscapeInvalidHex &&
      code <= kParseErrorStringInvalidEncoding) {
    return string_error(text, token);
  }
  if (code == kParseErrorNumberTooBig) return oversized_number(text, token);
  if (text.substr(token).starts_with("/*")) {
    return {Span::of(token, token + 2), "this comment is not closed", "end it with `*/`"};
  }
  if (std::optional<SyntaxError> error = pasted_character(text, offset)) return *error;
  if (std::optional<SyntaxError> error = decimal_comma(text, offset)) return *error;
  // A stray quote hides brackets too, so it is the likelier cause.
  const bool follows_quote = offset > 0 && offset == events.last_end() && text[offset - 1] == '"';
  if (follows_quote && is_word_part(code_point_at(text, offset).value))
    return missing_comma(text, offset, offset);
  if (const Node* open = builder.innermost()) {
    if (std::optional<SyntaxError> error = unclosed_bracket(text, open->span.begin, "//"))
      return *error;
  }
  switch (code) {
    case kParseErrorObjectMissCommaOrCurlyBracket:
    case kParseErrorArrayMissCommaOrSquareBracket:
      return after_value(text, events.last_end(), offset);
    case kParseErrorObjectMissName: return expected(text, offset, "a field's name");
    case kParseErrorObjectMissColon: return expected(text, offset, "`:` after the field's name");
    case kParseErrorDocumentRootNotSingular: return expected(text, offset, "the end of the file");
    case kParseErrorNumberMissFraction:
    case kParseErrorNumberMissExponent: return expected(text, offset, "a digit");
    default: return expected(text, std::min(token, offset), "a value");
  }
}

}  // namespace

std::optional<SyntaxError> parse_json(TreeBuilder& builder) {
  // Numbers stay text for the decoder to convert; the source is known to be UTF-8 with no NUL.
  constexpr unsigned kFlags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                              rapidjson::kParseNumbersAsStringsFlag |
                              rapidjson::kParseNanAndInfFlag;
  const std::string_view text = builder.source();
  rapidjson::MemoryStream stream(text.data(), text.size());
  JsonEvents events(builder, stream);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, events);
  if (events.refusal()) return events.refusal();
  if (result.IsError()) return explain(result, events, builder);
  events.next_token();
  return {};
}

}  // namespace cine::syntax
