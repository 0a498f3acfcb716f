#include "compiler/schema/scalars.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <limits>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/read_number.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::schema {
namespace {

using syntax::Node;
using syntax::Shape;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Each `parse_` function returns whether the whole of a text is a number, and then gives it. An
// optional result would be copied through memory at every level, and scenes are mostly numbers.

/// The result does not depend on the locale.
bool parse_decimal(std::string_view text, double& number) {
  const char* end = text.data() + text.size();
  const std::from_chars_result result = read_number(text.data(), end, number);
  if (result.ptr != end || text.empty()) return false;
  if (result.ec != std::errc::result_out_of_range) {
    number += 0.0;  // The sum turns -0 into 0.
    return true;
  }
  const std::size_t exponent = text.find_first_of("eE");
  const bool is_tiny = exponent != kNowhere ? text[exponent + 1] == '-'
                                            : text.find('.') < text.find_first_of("123456789");
  number = is_tiny ? 0 : kInfinity;
  return true;
}

bool is_decimal(std::string_view text) {
  double number = 0;
  return parse_decimal(text, number);
}

bool parse_based(std::string_view digits, int base, double& number) {
  std::uint64_t whole = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, whole, base);
  number = static_cast<double>(whole);
  return result.ec == std::errc{} && result.ptr == end;
}

int base_of(std::string_view digits) {
  if (digits.starts_with("0x")) return 16;
  if (digits.starts_with("0o")) return 8;
  return digits.starts_with("0b") ? 2 : 10;
}

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

bool has_leading_zero(std::string_view digits) {
  return digits.size() > 1 && digits[0] == '0' &&
         digits.find_first_not_of("0123456789_") == kNowhere &&
         digits.find_first_not_of('_', 1) != kNowhere;
}

bool parse_plain_magnitude(std::string_view text, double& number) {
  if (text.empty() || (!is_digit(text[0]) && text[0] != '.') || has_leading_zero(text))
    return false;
  if (parse_decimal(text, number)) return true;
  if (text.find('_') != kNowhere) {
    std::string bare(text);
    std::erase(bare, '_');
    return parse_plain_magnitude(bare, number);
  }
  if (const int base = base_of(text); base != 10) return parse_based(text.substr(2), base, number);
  number = kInfinity;
  return same_word(text, ".inf") || same_word(text, ".nan");
}

bool parse_plain(std::string_view text, double& number) {
  if (!parse_plain_magnitude(without_sign(text), number)) return false;
  if (text.starts_with('-')) number = 0 - number;
  return true;
}

/// Whether `text` is two numbers with `joint` between them.
bool joins_numbers(std::string_view text, char joint) {
  const std::size_t at = text.find(joint);
  return at != kNowhere && at + 1 < text.size() && is_decimal(text.substr(0, at)) &&
         (is_digit(text[at + 1]) || text[at + 1] == '-');
}

}  // namespace

bool read_as_number(const Node& node, double& number) {
  if (node.shape == Shape::Number) return parse_decimal(node.text, number);
  return node.shape == Shape::Plain && parse_plain(node.text, number);
}

std::optional<bool> as_flag(const Node& node) {
  if (node.shape == Shape::Bool) return node.text == "true";
  if (node.shape != Shape::Plain || node.text.size() > 5) return {};
  const std::string word = lower_case(node.text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return {};
}

std::string_view as_word(const Node* node) {
  return node != nullptr && node->is_textual() ? node->text : "";
}

std::optional<NumberError> explain_number(const Node& node) {
  if (!node.is_textual()) return {};
  const std::string_view text = node.text;
  const std::string_view digits = without_sign(text);
  if (double number = 0; node.shape == Shape::Text && parse_plain(trim(text), number)) {
    return NumberError{"is in quotes, which makes it text", "remove the quotes"};
  }
  if (has_leading_zero(digits)) {
    return NumberError{"has a leading zero, which some YAML parsers read as octal",
                       "remove the zero"};
  }
  if (const int base = base_of(lower_case(digits)); base != 10) {
    return NumberError{
        fmt::format("is not valid in base {}", base),
        "write the prefix in lower case, and then up to 64 bits of that base's digits"};
  }
  if (joins_numbers(digits, ':')) {
    return NumberError{"has a colon, which some YAML parsers read as base 60",
                       "write one plain number"};
  }
  if (joins_numbers(digits, ','))
    return NumberError{"has a decimal comma", "write it with a point"};
  if (joins_numbers(digits, ' ')) return NumberError{"is two numbers", "put a comma between them"};
  for (std::size_t at = 0; at < text.size(); at = syntax::character_at(text, at).end) {
    if (const std::optional<syntax::SyntaxError> error = syntax::pasted_character(text, at)) {
      return NumberError{"is not a number: " + error->message, error->help};
    }
  }
  const std::size_t unit = digits.find_first_not_of("0123456789. ");
  if (unit != kNowhere && is_decimal(trim(digits.substr(0, unit)))) {
    return NumberError{fmt::format("ends in {}", quoted(digits.substr(unit))),
                       "write the number alone"};
  }
  return {};
}

std::string describe(const Node& node) {
  switch (node.shape) {
    case Shape::Null: return node.span.size() == 0 ? "empty" : "null";
    case Shape::None: return "`None`";
    case Shape::Number: return fmt::format("the number {}", shortened(node.text));
    case Shape::Text: return fmt::format("the text {}", quoted(node.text));
    case Shape::Bool:
    case Shape::Plain:
    case Shape::Word: return quoted(node.text);
    case Shape::List:
    case Shape::Map:
      if (!node.text.empty()) return fmt::format("`{}(…)`", shortened(node.text));
      return node.shape == Shape::List ? "a list" : "a mapping";
    case Shape::Other: break;
  }
  return "a range or a byte string";
}

}  // namespace cine::schema
