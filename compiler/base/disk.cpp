#include "compiler/base/disk.hpp"

#include <algorithm>

#ifdef _WIN32
#include <windows.h>
#endif

namespace cine {

namespace fs = std::filesystem;

fs::path disk_path(std::string_view path) {
  return std::u8string_view(reinterpret_cast<const char8_t*>(path.data()), path.size());
}

std::string path_text(const fs::path& path) {
  // MinGW's generic form would drop the first slash of `//server/share`.
  std::u8string text = path.u8string();
  std::ranges::replace(text, static_cast<char8_t>(fs::path::preferred_separator), u8'/');
  return {text.begin(), text.end()};
}

#ifdef _WIN32

std::FILE* open_file(std::string_view path, const char* mode) {
  return _wfopen(disk_path(path).c_str(), disk_path(mode).c_str());
}

/// MinGW's own listing of a folder with a long path is empty, with no error.
std::vector<fs::directory_entry> folder_entries(std::string_view folder, std::error_code& error) {
  error.clear();
  std::vector<fs::directory_entry> entries;
  WIN32_FIND_DATAW found;
  HANDLE search = FindFirstFileW((disk_path(folder) / "*").c_str(), &found);
  for (bool has_more = search != INVALID_HANDLE_VALUE; has_more;
       has_more = FindNextFileW(search, &found) != 0) {
    const std::wstring_view name = found.cFileName;
    std::error_code vanished;
    if (name != L"." && name != L"..") entries.emplace_back(disk_path(folder) / name, vanished);
  }
  if (const DWORD reason = GetLastError();
      reason != ERROR_NO_MORE_FILES && reason != ERROR_FILE_NOT_FOUND)
    error.assign(static_cast<int>(reason), std::system_category());
  FindClose(search);
  return entries;
}

#else

std::FILE* open_file(std::string_view path, const char* mode) {
  return std::fopen(std::string(path).c_str(), mode);
}

std::vector<fs::directory_entry> folder_entries(std::string_view folder, std::error_code& error) {
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator at(disk_path(folder), error);
       !error && at != fs::directory_iterator(); at.increment(error))
    entries.push_back(*at);
  return entries;
}

#endif

}  // namespace cine
