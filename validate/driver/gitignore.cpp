#include "validate/driver/gitignore.hpp"

#include <algorithm>
#include <filesystem>

#include "compiler/base/disk.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/source/limits.hpp"

namespace cine::driver {

void Gitignore::read(Files& files, const std::string& folder) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::string path = paths::join(folder, ".gitignore");
  std::error_code error;
  // Git neither follows a link here nor decodes the file.
  if (std::filesystem::is_symlink(disk_path(path), error)) return;
  const std::string bytes = files.bytes(path, kMaxFileBytes, error);
  if (error) return;
  Layer layer{files.identity(folder)};
  if (!layer.folder.ends_with('/')) layer.folder += '/';
  std::string_view rest = bytes;
  if (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  while (!rest.empty()) {
    std::optional<GitPattern> pattern = GitPattern::parse(take_until(rest, '\n'));
    if (pattern) layer.patterns.push_back(std::move(*pattern));
  }
  layers_.push_back(std::make_shared<const Layer>(std::move(layer)));
}

Gitignore Gitignore::around(Files& files, const std::string& folder) {
  std::vector<std::string> way{folder};
  while (files.type(paths::join(way.back(), ".git")) == FileType::Missing) {
    const std::string above = paths::parent(way.back());
    if (files.identity(above) == files.identity(way.back())) break;
    way.push_back(above);
  }
  // Outside a repository, what is above the current folder has no say.
  const bool is_in_repository = files.type(paths::join(way.back(), ".git")) != FileType::Missing;
  while (!is_in_repository && way.size() > 1 && paths::relative(way.back(), ".").starts_with(".."))
    way.pop_back();
  Gitignore outer;
  for (std::size_t step = way.size() - 1; step > 0; --step) {
    outer.read(files, way[step]);
    if (outer.ignores(files, way[step - 1], true)) outer = {};
  }
  return outer;
}

Gitignore Gitignore::within(Files& files, const std::string& folder,
                            std::span<const FolderEntry> entries) const {
  const bool is_repository = std::ranges::count(entries, ".git", &FolderEntry::name) > 0;
  Gitignore inner = is_repository ? Gitignore() : *this;
  if (std::ranges::count(entries, ".gitignore", &FolderEntry::name) > 0) inner.read(files, folder);
  return inner;
}

bool Gitignore::ignores(const Files& files, const std::string& path, bool is_folder) const {
  if (layers_.empty()) return false;
  const std::string identity = files.identity(path);
  bool is_ignored = false;
  for (const std::shared_ptr<const Layer>& layer : layers_) {
    const std::vector<std::string_view> below =
        paths::components(std::string_view(identity).substr(layer->folder.size()));
    for (const GitPattern& pattern : layer->patterns) {
      if (pattern.is_negated == is_ignored && pattern.matches(below, is_folder))
        is_ignored = !is_ignored;
    }
  }
  return is_ignored;
}

}  // namespace cine::driver
