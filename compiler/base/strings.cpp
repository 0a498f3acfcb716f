#include "compiler/base/strings.hpp"

#include <algorithm>

#include "compiler/base/ascii.hpp"

namespace cine {

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), to_ascii_lower);
  return lowered;
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char each) {
    return each == ' ' || each == '\t' || each == '\r' || each == '\n';
  };
  text.remove_prefix(skip_while(text, 0, is_space));
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view front = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(front.size() + 1, rest.size()));
  return front;
}

bool same_word(std::string_view left, std::string_view right) {
  if (left == right) return true;
  // Most words that are compared differ at once.
  const bool both_begin =
      !left.empty() && !right.empty() && is_ascii_letter(left[0]) && is_ascii_letter(right[0]);
  if (both_begin && to_ascii_lower(left[0]) != to_ascii_lower(right[0])) return false;
  left = trim(left);
  right = trim(right);
  for (;; left.remove_prefix(1), right.remove_prefix(1)) {
    while (!left.empty() && is_word_separator(left[0])) left.remove_prefix(1);
    while (!right.empty() && is_word_separator(right[0])) right.remove_prefix(1);
    if (left.empty() || right.empty()) return left.empty() && right.empty();
    if (to_ascii_lower(left[0]) != to_ascii_lower(right[0])) return false;
  }
}

}  // namespace cine
