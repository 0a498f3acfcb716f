#pragma once

#include <string>
#include <string_view>

// CI servers take commands from a job's log. GitHub Actions obeys a line that begins with `::`
// after any white space, and `##[` anywhere in a line. Azure Pipelines and TeamCity obey `##vso[`
// and `##teamcity[`. Escaping the last character of such a marker leaves it as text.

namespace cine {

/// Formats of an escape, which take the character's number.
inline constexpr std::string_view kUnicodeEscape = "\\u{{{:X}}}";
inline constexpr std::string_view kCharacterReference = "&#{};";

/// Escapes the markers in a text that arrives in parts, even where one spans two parts.
class LogCommandFilter {
 public:
  void append(std::string& escaped, std::string_view part,
              std::string_view format = kUnicodeEscape);

 private:
  bool completes_marker(char letter);

  bool is_line_blank_ = true;
  bool follows_first_colon_ = false;
  std::size_t hashes_ = 0;
  bool follows_name_ = false;
};

std::string escape_log_commands(std::string_view text, std::string_view format = kUnicodeEscape);

}  // namespace cine
