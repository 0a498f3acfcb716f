#include "cli/report/xml_escape.hpp"

#include "compiler/base/log_commands.hpp"
#include "compiler/base/printable.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::cli {

std::string escape_element(std::string_view text) {
  const std::string shown = without_controls(text);
  std::string escaped;
  for (std::size_t at = 0; at < shown.size();) {
    const CodePoint point = code_point_at(shown, at);
    switch (point.value) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;

      case 0xFFFE:
      case 0xFFFF: append_utf8(escaped, 0xFFFD); break;
      default: escaped.append(shown, at, point.bytes);
    }
    at += point.bytes;
  }
  return escape_log_commands(escaped, kCharacterReference);
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char letter : escape_element(text))
    escaped += letter == '"' ? "&quot;" : std::string(1, letter);
  return escaped;
}

}  // namespace cine::cli
