#include "validate/driver/gitignore.hpp"

#include <algorithm>

#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"

namespace cine::driver {

std::optional<Gitignore::Pattern> Gitignore::parse(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  if (line.empty() || line.starts_with('#')) return {};
  Pattern pattern{.is_negated = line.starts_with('!'), .is_for_folders = line.ends_with('/')};
  line.remove_prefix(pattern.is_negated ? 1 : 0);
  line.remove_suffix(pattern.is_for_folders ? 1 : 0);
  pattern.glob = (line.find('/') == kNowhere ? "**/" : "") + std::string(line);
  // `a/**` is all that is inside `a`, and not `a` itself.
  if (line.ends_with("/**")) pattern.glob += "/*";
  return pattern;
}

void Gitignore::read(Files& files, const std::string& folder) {
  const SourceFile* file = files.source(paths::join(folder, ".gitignore"));
  if (file == nullptr) return;
  Layer layer{files.identity(folder)};
  if (!layer.folder.ends_with('/')) layer.folder += '/';
  for (std::string_view rest = file->text; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    if (std::optional<Pattern> pattern = parse(line)) layer.patterns.push_back(std::move(*pattern));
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
  Gitignore inner = *this;
  if (std::ranges::count(entries, ".gitignore", &FolderEntry::name) > 0) inner.read(files, folder);
  return inner;
}

bool Gitignore::ignores(const Files& files, const std::string& path, bool is_folder) const {
  if (layers_.empty()) return false;
  const std::string identity = files.identity(path);
  bool is_ignored = false;
  for (const std::shared_ptr<const Layer>& layer : layers_) {
    const std::string_view below = std::string_view(identity).substr(layer->folder.size());
    for (const Pattern& pattern : layer->patterns) {
      const bool could_change =
          pattern.is_negated == is_ignored && (is_folder || !pattern.is_for_folders);
      if (could_change && paths::matches(pattern.glob, below)) is_ignored = !is_ignored;
    }
  }
  return is_ignored;
}

}  // namespace cine::driver
