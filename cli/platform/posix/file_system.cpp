#include "cli/platform/file_system.hpp"

#include <charconv>
#include <sys/stat.h>
#include <unistd.h>

namespace cine::cli {

namespace fs = std::filesystem;

std::FILE* create_new_file(const std::string& path) {
  return std::fopen(path.c_str(), "wbx");
}

bool copy_attributes(const std::string& path, std::FILE* file) {
  constexpr auto kSameOwner = static_cast<uid_t>(-1);
  struct stat old {};
  if (stat(path.c_str(), &old) != 0) return true;
  const bool has_group = fchown(fileno(file), kSameOwner, old.st_gid) == 0;
  const bool has_owner = fchown(fileno(file), old.st_uid, old.st_gid) == 0;
  fchmod(fileno(file), old.st_mode & static_cast<mode_t>(fs::perms::mask));
  return has_group && has_owner;
}

std::optional<int> descriptor_named_by(const fs::path& path) {
  const std::string name = path.filename().string();
  const char* end = name.data() + name.size();
  int number = 0;
  std::error_code ignored;
  if (std::from_chars(name.data(), end, number).ptr != end || name.empty()) return {};
  if (!fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return {};
  return number;
}

std::FILE* open_descriptor(int descriptor) {
  return fdopen(dup(descriptor), "wb");
}

fs::file_time_type last_written(const std::string& path) {
  std::error_code missing;
  return fs::last_write_time(path, missing);
}

}  // namespace cine::cli
