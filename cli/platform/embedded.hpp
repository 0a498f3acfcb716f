#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <string_view>

// The text files that are compiled into the program, so that it needs nothing from a checkout.
// cli/CMakeLists.txt lists them.

namespace cine::cli {

struct EmbeddedFile {
  std::string_view path;  ///< Relative to the folder `cli`.
  std::string_view text;
};

std::span<const EmbeddedFile> embedded_files();

inline std::string_view embedded(std::string_view path) {
  const auto found = std::ranges::find(embedded_files(), path, &EmbeddedFile::path);
  assert(found != embedded_files().end());
  return found->text;
}

}  // namespace cine::cli
