#include "compiler/source/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "compiler/base/disk.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/source/limits.hpp"

namespace cine {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

FileType type_of(const fs::directory_entry& entry) {
  std::error_code vanished;
  if (entry.is_regular_file(vanished)) return FileType::Regular;
  const bool is_folder = !entry.is_symlink(vanished) && entry.is_directory(vanished);
  return is_folder ? FileType::Folder : FileType::Other;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t most, std::error_code& error) {
  // This fails for all but regular files, so a pipe is never opened and waited on.
  const std::uintmax_t size = fs::file_size(disk_path(path), error);
  if (error) return {};
  const std::unique_ptr<std::FILE, CloseFile> file(open_file(path, "rb"));
  if (!file) {
    error.assign(errno, std::generic_category());
    return {};
  }
  std::string bytes(static_cast<std::size_t>(std::min<std::uintmax_t>(size, most)), '\0');
  static_cast<void>(std::setvbuf(file.get(), nullptr, _IONBF, 0));
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) error = std::make_error_code(std::errc::io_error);
  return bytes;
}

Files::Files() : current_folder_(paths::absolute(".")) {}

std::string Files::identity(const std::string& path) const {
  return paths::join(current_folder_, path);
}

void Files::set_unsaved(const std::string& path, std::string text) {
  unsaved_[identity(path)] = std::move(text);
}

void Files::forget(const std::string& path) {
  const std::string key = identity(path);
  const std::scoped_lock lock(mutex_);
  unsaved_.erase(key);
  sources_.erase(key);
  read_.erase(path);
}

std::string Files::bytes(const std::string& path, std::size_t most, std::error_code& error) {
  error.clear();
  const auto unsaved = unsaved_.empty() ? unsaved_.end() : unsaved_.find(identity(path));
  std::string content =
      unsaved != unsaved_.end() ? unsaved->second.substr(0, most) : read_file(path, most, error);
  const std::scoped_lock lock(mutex_);
  if (!error) read_.insert(path);
  if (error == std::errc::no_such_file_or_directory) probed_.try_emplace(path, FileType::Missing);
  return content;
}

std::ifstream Files::open(const std::string& path) {
  std::ifstream file(disk_path(path), std::ios::binary);
  const std::scoped_lock lock(mutex_);
  read_.insert(path);
  return file;
}

const SourceFile* Files::source(const std::string& path, std::error_code& error) {
  std::string key = identity(path);
  error.clear();
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = sources_.find(key); known != sources_.end()) return known->second.get();
  }
  std::string content = bytes(path, kMaxFileBytes + 1, error);
  if (error) return nullptr;
  auto file = std::make_unique<SourceFile>(SourceFile::decode(path, std::move(content)));
  const std::scoped_lock lock(mutex_);
  return sources_.try_emplace(std::move(key), std::move(file)).first->second.get();
}

const SourceFile* Files::source(const std::string& path) {
  std::error_code unreadable;
  return source(path, unreadable);
}

FileType Files::type(const std::string& path) const {
  const FileType found = type_now(path);
  const std::scoped_lock lock(mutex_);
  probed_.try_emplace(path, found);
  return found;
}

Files::Probes Files::probed_so_far() const {
  const std::scoped_lock lock(mutex_);
  return probed_;
}

FileType Files::type_now(const std::string& path) const {
  if (!unsaved_.empty()) {
    if (unsaved_.contains(identity(path))) return FileType::Regular;
    std::vector<FolderEntry> inside;
    list_unsaved(path, inside);
    if (!inside.empty()) return FileType::Folder;
  }
  std::error_code missing;
  const fs::file_status status = fs::status(disk_path(path), missing);
  if (fs::is_regular_file(status)) return FileType::Regular;
  if (fs::is_directory(status)) return FileType::Folder;
  return fs::exists(status) ? FileType::Other : FileType::Missing;
}

void Files::list_unsaved(const std::string& folder, std::vector<FolderEntry>& entries) const {
  std::string prefix = identity(folder);
  if (!prefix.ends_with('/')) prefix += '/';
  for (const auto& [path, text] : unsaved_) {
    if (!path.starts_with(prefix)) continue;
    const std::size_t slash = path.find('/', prefix.size());
    entries.push_back({path.substr(prefix.size(), slash - prefix.size()),
                       slash == std::string::npos ? FileType::Regular : FileType::Folder});
  }
}

std::vector<FolderEntry> Files::list(const std::string& folder, std::error_code& error) const {
  std::vector<FolderEntry> entries;
  list_unsaved(folder, entries);
  const bool has_unsaved = !entries.empty();
  for (const fs::directory_entry& entry : folder_entries(folder, error))
    entries.push_back({path_text(entry.path().filename()), type_of(entry)});
  if (has_unsaved) error.clear();
  std::ranges::sort(entries, {}, &FolderEntry::name);
  entries.erase(std::ranges::unique(entries, {}, &FolderEntry::name).begin(), entries.end());
  const std::scoped_lock lock(mutex_);
  listed_.try_emplace(folder, entries);
  return entries;
}

Files::Listings Files::listed_so_far() const {
  const std::scoped_lock lock(mutex_);
  return listed_;
}

std::vector<std::string> Files::read_so_far() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> paths(read_.begin(), read_.end());
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::string> Files::needed_so_far() const {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> needed(read_.begin(), read_.end());
  for (const auto& [path, type] : probed_) {
    if (type == FileType::Regular) needed.insert(path);
  }
  return {needed.begin(), needed.end()};
}

}  // namespace cine
