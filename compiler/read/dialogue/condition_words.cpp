#include "compiler/read/dialogue/condition_words.hpp"

#include <algorithm>

#include "compiler/base/unicode.hpp"
#include "runtime/format/fields.hpp"

namespace cine::read::dialogue {
namespace {

bool is_name_part(char32_t point) {
  return is_word_part(point) || point == '.' || point == '-' || point == ':' || point == '/';
}

bool is_operator_part(char32_t point) {
  return std::u32string_view(U"<>=!&|").find(point) != std::u32string_view::npos;
}

}  // namespace

std::string_view take_word(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\n"), rest.size()));
  const CodePoint first = code_point_at(rest, 0);
  const auto continues = is_name_part(first.value) ? is_name_part : is_operator_part;
  std::size_t size = first.bytes;
  while (continues(first.value) && size < rest.size() && continues(code_point_at(rest, size).value))
    size += code_point_at(rest, size).bytes;
  const std::string_view word = rest.substr(0, size);
  rest.remove_prefix(size);
  return word;
}

bool is_flag_name(std::string_view word) {
  static constexpr auto kReserved = wire::spellings("and", "or", "not", "true", "false");
  const char32_t first = code_point_at(word, 0).value;
  return (is_letter(first) || first == '_') && std::ranges::count(kReserved, word) == 0;
}

std::vector<std::string_view> flags_in(std::string_view condition) {
  std::vector<std::string_view> flags;
  while (!condition.empty()) {
    const std::string_view word = take_word(condition);
    if (is_flag_name(word)) flags.push_back(word);
  }
  return flags;
}

}  // namespace cine::read::dialogue
