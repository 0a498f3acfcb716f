#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Between cine's paths, which are UTF-8, and the system's. On Windows, `std::filesystem` would take
// a plain string to be in another encoding, so every path goes through `disk_path`.

namespace cine {

std::filesystem::path disk_path(std::string_view path);

/// The reverse, with forward slashes.
std::string path_text(const std::filesystem::path& path);

/// `fopen`, but on Windows it takes long paths too.
std::FILE* open_file(std::string_view path, const char* mode);

/// What a folder holds, in no order.
std::vector<std::filesystem::directory_entry> folder_entries(std::string_view folder,
                                                             std::error_code& error);

}  // namespace cine
