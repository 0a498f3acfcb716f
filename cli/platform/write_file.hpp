#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cine::cli {

/// Only root may give a new file to another user. `Keep` then overwrites the old file in place,
/// which is not atomic, and `KeepIfAllowed` replaces it with a file of this user's.
enum class Ownership : std::uint8_t { KeepIfAllowed, Keep };

/// Gives the file this content, making its folders if need be. At every moment it is either the old
/// file or the whole new one, and if it is the same already it is not touched. It keeps its
/// permissions, and a link keeps pointing to it. A signal that asks the program to end leaves no
/// temporary file. A device, a pipe or an open descriptor such as `/dev/stdout` is simply written
/// to.
///
/// Returns whether it was written; throws a `Failure` if it could not be.
bool write_file(const std::string& path, std::string_view content,
                Ownership ownership = Ownership::KeepIfAllowed);

/// Writes the chunks one after another as the file's content, with the guarantees above.
bool write_file(const std::string& path, std::span<const std::string_view> chunks,
                Ownership ownership = Ownership::KeepIfAllowed);

/// Whether this is the name of a file that `write_file` has yet to put in place.
bool is_temporary_name(std::string_view name);

}  // namespace cine::cli
