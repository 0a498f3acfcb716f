#include "compiler/base/log_commands.hpp"

#include <fmt/core.h>

#include "compiler/base/ascii.hpp"

namespace cine {

bool LogCommandFilter::completes_marker(char letter) {
  // Unicode has more white space, and characters that a reader's comparison may pass over.
  if (static_cast<unsigned char>(letter) > 0x7F) return false;
  const bool is_last = (letter == ':' && follows_first_colon_) || (letter == '[' && hashes_ >= 2);

  follows_first_colon_ = letter == ':' && is_line_blank_;
  is_line_blank_ = letter == '\n' || letter == '\r' || (is_line_blank_ && letter <= ' ');

  const bool is_in_name = hashes_ >= 2 && is_ascii_letter(letter);
  if (letter == '#') {
    hashes_ = follows_name_ ? 1 : hashes_ + 1;
  } else if (!is_in_name) {
    hashes_ = 0;
  }
  follows_name_ = is_in_name;
  return is_last;
}

void LogCommandFilter::append(std::string& escaped, std::string_view part,
                              std::string_view format) {
  std::size_t copied = 0;
  for (std::size_t at = 0; at < part.size(); ++at) {
    if (!completes_marker(part[at])) continue;
    escaped += part.substr(copied, at - copied);
    escaped += fmt::format(fmt::runtime(format), static_cast<int>(part[at]));
    copied = at + 1;
  }
  escaped += part.substr(copied);
}

std::string escape_log_commands(std::string_view text, std::string_view format) {
  std::string escaped;
  LogCommandFilter().append(escaped, text, format);
  return escaped;
}

}  // namespace cine
