#include "cli/platform/uri.hpp"

#include <charconv>
#include <fmt/core.h>

#include "cli/platform/process.hpp"
#include "compiler/base/ascii.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {
namespace {

/// A `%` that two hex digits do not follow stands for itself.
std::string decode_uri_path(std::string_view uri) {
  std::string path;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool is_escape =
        uri.size() >= 3 && uri.front() == '%' &&
        std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    path += is_escape ? static_cast<char>(byte) : uri.front();
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return path;
}

/// What the path of a file on another host begins with. It is empty but on Windows.
std::string start_of_shares() {
  const std::string start = own_path("\\\\");
  return start.starts_with('/') ? start : "";
}

bool has_drive(std::string_view path) {
  return path.size() >= 2 && path[1] == ':';
}

}  // namespace

std::string encode_uri_path(std::string_view path) {
  std::string uri;
  for (const char letter : path) {
    if (is_ascii_letter(letter) || is_digit(letter) ||
        std::string_view("-._~/").find(letter) != kNowhere) {
      uri += letter;
    } else {
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
  }
  return uri;
}

std::string file_uri(std::string_view path) {
  if (const std::string shares = start_of_shares(); !shares.empty() && path.starts_with(shares))
    return "file://" + encode_uri_path(path.substr(shares.size()));
  if (kIsWindows && has_drive(path))
    return fmt::format("file:///{}{}", path.substr(0, 2), encode_uri_path(path.substr(2)));
  return "file://" + encode_uri_path(path);
}

std::optional<std::string> path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file:///", "file://localhost/", "file:/"}) {
    if (lower_case(uri.substr(0, start.size())) != start) continue;
    const std::string path = decode_uri_path(uri.substr(start.size() - 1));
    const bool names_a_host = path.starts_with("//");
    if ((names_a_host && start_of_shares().empty()) || path.find('\0') != kNowhere) return {};
    if (names_a_host) return paths::normal(start_of_shares() + path.substr(2));
    return paths::normal(kIsWindows && has_drive(path.substr(1)) ? path.substr(1) : path);
  }
  return {};
}

}  // namespace cine::cli
