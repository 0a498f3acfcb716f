#pragma once

#include <string>
#include <string_view>

namespace cine::cli {

/// Gives the file this content, making its folders if need be. At every moment it is either the old
/// file or the whole new one, and if it is the same already it is not touched.
///
/// Returns whether it was written; throws a `Failure` if it could not be.
bool write_file(const std::string& path, std::string_view content);

}  // namespace cine::cli
