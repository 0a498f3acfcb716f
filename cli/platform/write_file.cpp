#include "cli/platform/write_file.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <random>

#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"

namespace cine::cli {
namespace {

namespace fs = std::filesystem;

using Chunks = std::span<const std::string_view>;

/// Whether these are the stream's next bytes. It reads a little at a time, as a pack may be large.
bool continues_with(std::ifstream& file, std::string_view content) {
  std::array<char, 1U << 16U> read;
  while (!content.empty()) {
    const std::size_t size = std::min(read.size(), content.size());
    file.read(read.data(), static_cast<std::streamsize>(size));
    if (!file || !content.starts_with({read.data(), size})) return false;
    content.remove_prefix(size);
  }
  return true;
}

bool already_holds(const std::string& path, Chunks content) {
  std::size_t size = 0;
  for (const std::string_view chunk : content) size += chunk.size();
  std::error_code error;
  if (fs::file_size(path, error) != size || error) return false;
  std::ifstream file(path, std::ios::binary);
  return std::ranges::all_of(content,
                             [&](std::string_view chunk) { return continues_with(file, chunk); });
}

std::error_code write_whole(const std::string& path, const char* mode, Chunks content) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return {errno, std::generic_category()};
  const bool whole = std::ranges::all_of(content, [&](std::string_view chunk) {
    return chunk.empty() || std::fwrite(chunk.data(), 1, chunk.size(), file) == chunk.size();
  });
  const int reason = errno;
  if (std::fclose(file) != 0) return {errno, std::generic_category()};
  return whole ? std::error_code{} : std::error_code{reason, std::generic_category()};
}

/// The file that a path leads to, which need not exist yet.
std::string resolve_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links)
    path = fs::canonical(fs::absolute(path).parent_path(), error) / fs::read_symlink(path, error);
  return path.generic_string();
}

std::error_code replace(const std::string& path, const fs::file_status& old, Chunks content) {
  thread_local std::mt19937_64 random(std::random_device{}());
  const std::string folder = paths::parent(path);
  const std::string temporary = paths::join(folder, fmt::format(".cine-{:016x}.tmp", random()));
  std::error_code error;
  std::error_code ignored;
  fs::create_directories(folder, error);
  if (!error) error = write_whole(temporary, "wbx", content);
  if (!error && fs::is_regular_file(old)) fs::permissions(temporary, old.permissions(), ignored);
  if (!error) fs::rename(temporary, path, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

}  // namespace

bool write_file(const std::string& path, std::string_view content) {
  return write_file(path, Chunks(&content, 1));
}

bool write_file(const std::string& path, Chunks chunks) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::is_regular_file(old) && already_holds(path, chunks)) return false;
  if (fs::is_other(old)) {
    error = write_whole(path, "wb", chunks);
  } else {
    error = replace(resolve_links(path), old, chunks);
  }
  if (error)
    throw Failure(Status::WrongCall, fmt::format("cannot write {}: {}", path, error.message()));
  return true;
}

bool is_temporary_name(std::string_view name) {
  return name.starts_with(".cine-") && name.ends_with(".tmp");
}

}  // namespace cine::cli
