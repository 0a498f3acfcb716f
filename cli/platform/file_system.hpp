#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

// What `std::filesystem` cannot do, or not on every system.

namespace cine::cli {

/// Creates a file that must not exist yet, for writing. Returns null, with `errno` set, on failure.
std::FILE* create_new_file(const std::string& path);

/// Gives a new file the owner, group and permissions of the file at `path`, if there is one.
/// Returns false if this user may not give it that owner and group.
bool copy_attributes(const std::string& path, std::FILE* file);

/// The number in a path such as `/dev/fd/1`, which is where `/dev/stdout` leads.
std::optional<int> descriptor_named_by(const std::filesystem::path& path);

/// A second stream for writing to an open descriptor.
std::FILE* open_descriptor(int descriptor);

/// When a file or a folder was last written, as finely as the disk keeps it. The earliest time
/// stands for one that is missing.
std::filesystem::file_time_type last_written(const std::string& path);

}  // namespace cine::cli
