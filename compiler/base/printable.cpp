#include "compiler/base/printable.hpp"

#include <fmt/core.h>

#include "compiler/base/unicode.hpp"

namespace cine {

bool is_unprintable(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

std::string printable(std::string_view text) {
  const std::string whole = repair_utf8(text);
  std::string safe;
  safe.reserve(whole.size());
  for (std::size_t at = 0; at < whole.size();) {
    const CodePoint point = code_point_at(whole, at);
    if (point.value == '\n') {
      safe += "\\n";
    } else if (is_unprintable(point.value)) {
      safe += fmt::format("\\u{{{:X}}}", static_cast<std::uint32_t>(point.value));
    } else {
      safe.append(whole, at, point.bytes);
    }
    at += point.bytes;
  }
  return safe;
}

std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return lines + printable(text);
}

std::string without_controls(std::string_view text) {
  const std::string whole = repair_utf8(text);
  std::string kept;
  for (std::size_t at = 0; at < whole.size(); at += code_point_at(whole, at).bytes) {
    const CodePoint point = code_point_at(whole, at);
    const std::string_view character = std::string_view(whole).substr(at, point.bytes);
    const bool is_kept = point.value == '\t' || point.value == '\n' || point.value >= 0xA0 ||
                         !is_unprintable(point.value);
    kept += is_kept ? std::string(character) : printable(character);
  }
  return kept;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  Graphemes graphemes(text);
  for (std::string_view cluster; !(cluster = graphemes.next()).empty();) {
    width += static_cast<std::size_t>(display_width(cluster));
  }
  return width;
}

}  // namespace cine
