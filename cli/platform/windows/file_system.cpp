#include "cli/platform/file_system.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include "compiler/base/disk.hpp"

// Only the wide functions of Windows take long paths.

namespace cine::cli {

namespace fs = std::filesystem;

std::FILE* create_new_file(const std::string& path) {
  const int descriptor = _wopen(disk_path(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY,
                                _S_IREAD | _S_IWRITE);
  return descriptor >= 0 ? _fdopen(descriptor, "wb") : nullptr;
}

/// A new file takes its permissions from its folder.
bool copy_attributes(const std::string& /*path*/, std::FILE* /*file*/) {
  return true;
}

std::optional<int> descriptor_named_by(const fs::path& /*path*/) {
  return {};
}

std::FILE* open_descriptor(int descriptor) {
  return _fdopen(_dup(descriptor), "wb");
}

/// MinGW's `last_write_time` gives whole seconds.
fs::file_time_type last_written(const std::string& path) {
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  const auto ticks_of = [](const FILETIME& time) {
    return Ticks((std::int64_t{time.dwHighDateTime} << 32) + time.dwLowDateTime);
  };
  // The two clocks differ by a constant, which is found once so that a file's time stays the same.
  static const fs::file_time_type epoch_of_1970 = [&] {
    const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
    return fs::file_time_type::clock::now() - since_1970;
  }();
  constexpr std::chrono::seconds kFrom1601To1970{11'644'473'600};
  WIN32_FILE_ATTRIBUTE_DATA found;
  if (GetFileAttributesExW(disk_path(path).c_str(), GetFileExInfoStandard, &found) == 0)
    return fs::file_time_type::min();
  return epoch_of_1970 + (ticks_of(found.ftLastWriteTime) - kFrom1601To1970);
}

}  // namespace cine::cli
