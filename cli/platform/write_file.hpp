#pragma once

#include <span>
#include <string>
#include <string_view>

namespace cine::cli {

/// Gives the file this content, making its folders if need be. At every moment it is either the old
/// file or the whole new one, and if it is the same already it is not touched. It keeps its
/// permissions, and a link keeps pointing to it. A device or a pipe is simply written to.
///
/// Returns whether it was written; throws a `Failure` if it could not be.
bool write_file(const std::string& path, std::string_view content);

/// Writes the chunks one after another as the file's content, with the guarantees above.
bool write_file(const std::string& path, std::span<const std::string_view> chunks);

/// Whether this is the name of a file that `write_file` has yet to put in place.
bool is_temporary_name(std::string_view name);

}  // namespace cine::cli
