#pragma once

#include <string_view>

// Fields that any record may have for the use of other tools. cine ignores them.

namespace cine::schema {

inline bool is_extension_field(std::string_view name) {
  return name.starts_with('$') || name.starts_with('_') || name.starts_with("x-") ||
         name == "metadata";
}

/// A regular expression for the names that `is_extension_field` accepts.
inline constexpr std::string_view kExtensionFields = "^([$_]|x-|metadata$)";

}  // namespace cine::schema
