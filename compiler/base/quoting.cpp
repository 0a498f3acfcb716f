#include "compiler/base/quoting.hpp"

#include <fmt/core.h>

#include "compiler/base/unicode.hpp"

namespace cine {

std::string shortened(std::string_view text) {
  constexpr std::size_t kLongestQuoted = 80;
  const std::string_view front = first_code_points(text, kLongestQuoted);
  return std::string(front) + (front.size() < text.size() ? "…" : "");
}

std::string quoted_list(std::span<const std::string_view> names, std::string_view conjunction) {
  std::string list;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) list += index + 1 < names.size() ? ", " : fmt::format(" {} ", conjunction);
    list += quoted(names[index]);
  }
  return list;
}

}  // namespace cine
