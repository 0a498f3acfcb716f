#include "cli/support/uri.hpp"

#include <fmt/core.h>

#include "compiler/source/spelling.hpp"

namespace cine::cli {

std::string encode_uri_path(std::string_view path) {
  std::string uri;
  for (const char letter : path) {
    if (is_ascii_letter(letter) || is_digit(letter) ||
        std::string_view("-._~/").find(letter) != std::string_view::npos) {
      uri += letter;
    } else {
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
  }
  return uri;
}

}  // namespace cine::cli
