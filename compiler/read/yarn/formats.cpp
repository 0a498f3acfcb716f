#include "compiler/read/yarn/formats.hpp"

#include <charconv>
#include <utility>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "runtime/story/text_buffer.hpp"

namespace cine::read::yarn {
namespace {

using story::NumberFormat;

/// A letter, and perhaps a count of digits.
std::optional<NumberFormat> standard_format(std::string_view code) {
  const char letter = lower_case(code)[0];
  int digits = letter == 'd' ? 1 : 2;
  const char* end = code.data() + code.size();
  const std::from_chars_result read = std::from_chars(code.data() + 1, end, digits);
  if (read.ptr != end || read.ec == std::errc::result_out_of_range) return {};
  if (digits < 0 || digits > NumberFormat::kMostDigits) return {};
  if (letter == 'd') return NumberFormat{.whole_digits = std::max(digits, 1)};
  if (letter != 'f' && letter != 'n' && letter != 'p') return {};
  return NumberFormat{.decimals = digits, .groups_thousands = letter != 'f'};
}

std::optional<NumberFormat> pattern_format(std::string_view code) {
  const std::string_view whole = take_until(code, '.');
  const auto zeros = static_cast<int>(std::ranges::count(whole, '0'));
  const auto decimals = static_cast<int>(code.size());
  if (whole.find_first_not_of("#,0") != kNowhere || !whole.ends_with('0') ||
      code.find_first_not_of('0') != kNowhere ||
      std::max(zeros, decimals) > NumberFormat::kMostDigits)
    return {};
  return NumberFormat{decimals, zeros, whole.find(',') != kNowhere};
}

class FormatCompiler {
 public:
  FormatCompiler(Span pattern, const Typed& value, Expressions& expressions)
      : pattern_(pattern), value_(value), expressions_(expressions) {}

  Typed run(std::string_view rest) {
    while (!rest.empty()) {
      const bool is_doubled_brace = rest.starts_with("{{") || rest.starts_with("}}");
      if (rest[0] != '{' || is_doubled_brace) {
        letters_ += rest[0];
        rest.remove_prefix(is_doubled_brace ? 2 : 1);
      } else if (rest.find('}') == kNowhere) {
        expressions_.scripts.at(rules::kBadValue, pattern_, "a `{{` in this format is not closed")
            .help("end it with `}}`, or write `{{{{` for the brace itself");
        return {};
      } else if (!add_item(take_until(rest, '}').substr(1))) {
        return {};
      }
    }
    end_letters();
    return expressions_.combine_all(wire::Operation::Join, wire::ValueType::Text, parts_);
  }

 private:
  void end_letters() {
    parts_.push_back(expressions_.constant(std::exchange(letters_, {}), pattern_));
  }

  /// `item` is what stands between the braces.
  bool add_item(std::string_view item) {
    std::string_view code = item;
    const bool names_the_value = take_until(code, ':') == "0";
    end_letters();
    if (names_the_value && (code.empty() || !value_.is_numeric())) {
      parts_.push_back(expressions_.shown(value_));
      return true;
    }
    std::optional<NumberFormat> format;
    if (names_the_value)
      format = code[0] == '0' || code[0] == '#' ? pattern_format(code) : standard_format(code);
    if (format) {
      add_number(*format, code[0] == 'p' || code[0] == 'P');
    } else {
      expressions_.scripts
          .at(rules::kBadValue, pattern_, "cine does not know the format {}",
              quoted(fmt::format("{{{}}}", item)))
          .help(
              "it knows `{{0}}`, and forms such as `{{0:F2}}`, `{{0:N0}}`, `{{0:D3}}`, `{{0:P1}}` "
              "and `{{0:#,##0.00}}`");
    }
    return format.has_value();
  }

  void add_number(NumberFormat format, bool is_percentage) {
    Typed number = value_;
    if (is_percentage) {
      number = expressions_.calculate(wire::Operation::Multiply, value_,
                                      expressions_.whole(100, pattern_));
      letters_ = " %";
    }
    parts_.push_back(expressions_.combine(wire::Operation::Format, wire::ValueType::Text, number,
                                          expressions_.whole(format.code(), pattern_)));
  }

  Span pattern_;
  Typed value_;
  Expressions& expressions_;
  std::string letters_;
  std::vector<Typed> parts_;
};

}  // namespace

Typed compile_format(const ExpressionNode& call, Expressions& expressions) {
  const ExpressionNode& pattern = call.operands[0];
  const std::optional<std::string> text = constant_text_of(pattern);
  if (!text) {
    expressions.scripts
        .at(rules::kBadValue, pattern.span, "cine needs the format to be written out here")
        .help("write it as text, as in `format(\"{{0:F2}}\", …)`");
    return {};
  }
  return expressions.with_value(expressions.compile(call.operands[1]), [&](const Typed& value) {
    return FormatCompiler(pattern.span, value, expressions).run(*text);
  });
}

}  // namespace cine::read::yarn
