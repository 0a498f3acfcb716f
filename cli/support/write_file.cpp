#include "cli/support/write_file.hpp"

#include <cerrno>
#include <filesystem>
#include <fmt/core.h>
#include <random>

#include "cli/support/failure.hpp"
#include "compiler/source/files.hpp"
#include "compiler/source/paths.hpp"

namespace cine::cli {
namespace {

namespace fs = std::filesystem;

bool already_holds(const std::string& path, std::string_view content) {
  std::error_code error;
  return fs::file_size(path, error) == content.size() && !error &&
         read_file(path, content.size(), error) == content && !error;
}

/// Creates the file, which must not exist.
std::error_code write_new(const std::string& path, std::string_view content) {
  std::FILE* file = std::fopen(path.c_str(), "wbx");
  if (file == nullptr) return {errno, std::generic_category()};
  const bool whole = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  const int reason = errno;
  if (std::fclose(file) != 0) return {errno, std::generic_category()};
  return whole ? std::error_code{} : std::error_code{reason, std::generic_category()};
}

}  // namespace

bool write_file(const std::string& path, std::string_view content) {
  if (already_holds(path, content)) return false;
  thread_local std::mt19937_64 random(std::random_device{}());
  const std::string folder = paths::parent(path);
  const std::string temporary = paths::join(folder, fmt::format(".cine-{:016x}.tmp", random()));
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) error = write_new(temporary, content);
  if (!error) fs::rename(temporary, path, error);
  if (!error) return true;
  std::error_code ignored;
  fs::remove(temporary, ignored);
  throw Failure(Status::WrongCall, fmt::format("cannot write {}: {}", path, error.message()));
}

}  // namespace cine::cli
