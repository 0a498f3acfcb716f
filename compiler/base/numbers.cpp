#include "compiler/base/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "compiler/base/ascii.hpp"

namespace cine {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string decimal(double number) {
  if (std::abs(number) >= 1e15) return fmt::format("{}", number);
  std::string text = fmt::format("{:.6f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string thousandths(double number) {
  return decimal(std::round(number * 1000) / 1000);
}

bool is_numbered(std::string_view id) {
  constexpr std::size_t kExactDigits = 15;
  const bool padded = id.size() > 1 && id[0] == '0';
  return !id.empty() && !padded && id.size() <= kExactDigits && std::ranges::all_of(id, is_digit);
}

}  // namespace cine
