#include "validate/sim/story_value.hpp"

#include <cmath>
#include <fmt/core.h>

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/read_number.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "runtime/trace/short_number.hpp"

namespace cine::sim {
namespace {

template <class Number>
std::optional<StoryValue> parse_number(std::string_view word) {
  Number number = 0;
  const char* end = word.data() + word.size();
  std::from_chars_result result{};
  if constexpr (std::is_integral_v<Number>)
    result = std::from_chars(word.data(), end, number);
  else
    result = read_number(word.data(), end, number);
  if (result.ec != std::errc{} || result.ptr != end || !std::isfinite(number)) return {};
  return static_cast<double>(number);
}

}  // namespace

cine_value as_cine_value(const StoryValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return value_from_text(text->c_str());
  if (const auto* truth = std::get_if<bool>(&value)) return value_from_bool(*truth);
  return value_from_number(std::get<double>(value));
}

story::Datum as_datum(const StoryValue& value) {
  return story::from_value(as_cine_value(value)).value_or(story::Datum{});
}

StoryValue copy_of(const story::Datum& value) {
  if (value.type == wire::ValueType::Text) return std::string(value.text);
  if (value.type == wire::ValueType::Bool) return value.number != 0;
  return trace::short_number(value.number);
}

std::optional<std::int32_t> as_flag_value(const StoryValue& value) {
  if (std::holds_alternative<std::string>(value)) return {};
  const double number = as_cine_value(value).number;
  if (number != std::floor(number) || number < INT32_MIN || number > INT32_MAX) return {};
  return static_cast<std::int32_t>(number);
}

std::optional<StoryValue> parse_value(wire::ValueType type, std::string_view word) {
  switch (type) {
    case wire::ValueType::Bool:
      if (same_word(word, "true") || word == "1") return true;
      if (same_word(word, "false") || word == "0") return false;
      break;
    case wire::ValueType::Int: return parse_number<std::int32_t>(word);
    case wire::ValueType::Number: return parse_number<double>(word);
    case wire::ValueType::Text: return name_from_bytes(word);
  }
  return {};
}

std::string_view describe_type(wire::ValueType type) {
  switch (type) {
    case wire::ValueType::Bool: return "`true` or `false`";
    case wire::ValueType::Int: return "a whole number of 32 bits";
    case wire::ValueType::Number: return "a number";
    case wire::ValueType::Text: break;
  }
  return "a text";
}

void throw_wrong_value(std::string_view setting, std::string_view wanted) {
  throw Failure(Status::WrongCall,
                fmt::format("in {}, the value must be {}", quoted(setting), wanted));
}

std::string spell_value(const StoryValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  return fmt::format("{}", std::get<double>(value));
}

std::string show_value(const StoryValue& value) {
  return std::holds_alternative<std::string>(value) ? '"' + spell_value(value) + '"'
                                                    : spell_value(value);
}

}  // namespace cine::sim
