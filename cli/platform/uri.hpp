#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cine::cli {

/// Percent-encodes all but unreserved characters and slashes.
std::string encode_uri_path(std::string_view path);

/// `path` is absolute.
std::string file_uri(std::string_view path);

/// The normal path that a `file:` URI names on this machine; none for any other URI.
std::optional<std::string> path_of_uri(std::string_view uri);

}  // namespace cine::cli
