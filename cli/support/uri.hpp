#pragma once

#include <string>
#include <string_view>

namespace cine::cli {

/// Percent-encodes all but unreserved characters and slashes.
std::string encode_uri_path(std::string_view path);

}  // namespace cine::cli
