#include "cli/platform/write_file.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <optional>
#include <random>

#include "cli/platform/file_system.hpp"
#include "cli/platform/signals.hpp"
#include "compiler/base/disk.hpp"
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

std::size_t total_size(Chunks content) {
  std::size_t size = 0;
  for (const std::string_view chunk : content) size += chunk.size();
  return size;
}

bool already_holds(const std::string& path, Chunks content) {
  std::error_code error;
  if (fs::file_size(disk_path(path), error) != total_size(content) || error) return false;
  std::ifstream file(disk_path(path), std::ios::binary);
  return std::ranges::all_of(content,
                             [&](std::string_view chunk) { return continues_with(file, chunk); });
}

std::error_code last_error() {
  return {errno, std::generic_category()};
}

/// `file` is null if it could not be opened, and `errno` then says why.
std::error_code write_and_close(std::FILE* file, Chunks content) {
  if (file == nullptr) return last_error();
  const bool whole = std::ranges::all_of(content, [&](std::string_view chunk) {
    return chunk.empty() || std::fwrite(chunk.data(), 1, chunk.size(), file) == chunk.size();
  });
  const std::error_code reason = whole ? std::error_code{} : last_error();
  return std::fclose(file) != 0 ? last_error() : reason;
}

/// The file or the open descriptor that a path leads to. The file need not exist yet.
std::string resolve_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks; ++links) {
    if (!fs::is_symlink(path, error) || descriptor_named_by(path)) break;
    path = fs::canonical(fs::absolute(path).parent_path(), error) / fs::read_symlink(path, error);
  }
  return path_text(path);
}

/// Does not empty the file first, so that it needs new room only where it grows.
std::error_code overwrite(const std::string& path, Chunks content) {
  std::error_code error = write_and_close(open_file(path, "r+b"), content);
  if (!error) fs::resize_file(disk_path(path), total_size(content), error);
  return error;
}

std::error_code replace(const std::string& path, Chunks content, Ownership ownership) {
  thread_local std::mt19937_64 random(std::random_device{}());
  const std::string folder = paths::parent(path);
  const std::string temporary = paths::join(folder, fmt::format(".cine-{:016x}.tmp", random()));
  std::error_code error;
  fs::create_directories(disk_path(folder), error);
  if (error) return error;

  const DeferredStop deferred;
  std::FILE* file = create_new_file(temporary);
  if (file == nullptr) return last_error();
  const bool may_rename = copy_attributes(path, file) || ownership == Ownership::KeepIfAllowed;
  error = write_and_close(file, content);
  if (!error && may_rename) fs::rename(disk_path(temporary), disk_path(path), error);
  std::error_code ignored;
  if (error || !may_rename) fs::remove(disk_path(temporary), ignored);
  // The temporary file has shown that the disk has room for the content.
  return error || may_rename ? error : overwrite(path, content);
}

}  // namespace

bool write_file(const std::string& path, std::string_view content, Ownership ownership) {
  return write_file(path, Chunks(&content, 1), ownership);
}

bool write_file(const std::string& path, Chunks chunks, Ownership ownership) {
  std::error_code error;
  const fs::file_status old = fs::status(disk_path(path), error);
  const std::string resolved = resolve_links(disk_path(path));
  if (const std::optional<int> descriptor = descriptor_named_by(disk_path(resolved))) {
    // Opening the path anew would empty a file that the descriptor is redirected to.
    error = write_and_close(open_descriptor(*descriptor), chunks);
  } else if (fs::is_other(old)) {
    error = write_and_close(open_file(path, "wb"), chunks);
  } else if (fs::is_regular_file(old) && already_holds(path, chunks)) {
    return false;
  } else {
    error = replace(resolved, chunks, ownership);
  }
  if (error)
    throw Failure(Status::WrongCall, fmt::format("cannot write {}: {}", path, error.message()));
  return true;
}

bool is_temporary_name(std::string_view name) {
  return name.starts_with(".cine-") && name.ends_with(".tmp");
}

}  // namespace cine::cli
