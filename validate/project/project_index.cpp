#include "validate/project/project_index.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/diagnostics/suggestions.hpp"

namespace cine::validate {

void DeclaredNames::add(std::string name) {
  const auto [entry, is_new] = names_.insert(std::move(name));
  if (is_new) listed_.emplace_back(*entry);
}

bool DeclaredNames::contains(std::string_view name) const {
  return names_.contains(name) || (!is_ascii(name) && names_.contains(compose(name)));
}

ProjectIndex::ProjectIndex(Files& files, const read::ProjectConfig* config)
    : files_(files), config_(config) {
  if (config == nullptr) return;
  folder_identity_ = files.identity(config->folder);
  for (const auto& [vocabulary, list] : config->names) {
    DeclaredNames& names = names_[vocabulary];
    for (const read::Written& name : list.names) names.add(std::string(name.text));
    for (const read::Written& pattern : list.patterns) {
      for (const std::string& path : files_matching(pattern.text))
        names.add(name_from_bytes(paths::without_extension(paths::file_name(path))));
    }
    if (!list.complete) mark_incomplete(vocabulary);
  }
}

const DeclaredNames* ProjectIndex::names(ir::Vocabulary vocabulary) const {
  const auto found = names_.find(vocabulary);
  return found != names_.end() && !incomplete_.contains(vocabulary) ? &found->second : nullptr;
}

void ProjectIndex::declare(ir::Vocabulary vocabulary, std::string_view name) {
  names_[vocabulary].add(std::string(name));
}

void ProjectIndex::mark_incomplete(ir::Vocabulary vocabulary) {
  incomplete_.insert(vocabulary);
}

std::string ProjectIndex::project_path(const std::string& path) const {
  return config_ != nullptr ? paths::relative(files_.identity(path), folder_identity_) : path;
}

const std::vector<FolderEntry>& ProjectIndex::listing(const std::string& folder) const {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = listings_.try_emplace(folder);
  std::error_code absent;  // A folder that is not there holds no names.
  if (is_new) entry->second = files_.list(folder, absent);
  return entry->second;
}

/// Goes down one component of the pattern at a time, so that only folders which can fit are read.
void ProjectIndex::add_matches(const std::string& folder, std::string_view pattern,
                               std::vector<std::string>& found) const {
  const std::size_t slash = pattern.find('/');
  const std::string_view first = pattern.substr(0, slash);
  const bool is_last = slash == std::string_view::npos;
  const std::string_view rest = is_last ? "*" : pattern.substr(slash + 1);
  if (!is_last && first.find_first_of("*?[") == std::string_view::npos) {
    return add_matches(paths::join(folder, first.empty() ? "/" : first), rest, found);
  }
  if (first == "**") add_matches(folder, rest, found);
  if (first.find_first_of("*?[") != std::string_view::npos && !listing(folder).empty())
    searched_.insert(folder);
  for (const FolderEntry& entry : listing(folder)) {
    if (entry.name.starts_with('.') || !paths::matches(first, entry.name)) continue;
    if (entry.type == FileType::Regular && is_last) {
      found.push_back(paths::join(folder, entry.name));
    } else if (entry.type == FileType::Folder && (!is_last || first == "**")) {
      add_matches(paths::join(folder, entry.name), first == "**" ? pattern : rest, found);
    }
  }
}

std::vector<std::string> ProjectIndex::files_matching(std::string_view pattern) const {
  std::vector<std::string> found;
  add_matches(config_->folder, pattern, found);
  return found;
}

ProjectIndex::FileSearch ProjectIndex::find_under(std::string folder, std::string_view path) const {
  FileSearch search{.found = true};
  const std::string normal = paths::normal(path);
  if (normal.starts_with("../")) return {};
  for (const std::string_view part : paths::components(normal)) {
    const std::vector<FolderEntry>& entries = listing(folder);
    std::string_view taken = part;
    if (!std::ranges::binary_search(entries, part, {}, &FolderEntry::name)) {
      std::vector<std::string_view> present;
      present.reserve(entries.size());
      for (const FolderEntry& entry : entries) present.emplace_back(entry.name);
      // Some file systems store accents decomposed, whatever was typed.
      const auto same = std::ranges::find(present, compose(part),
                                          [](std::string_view name) { return compose(name); });
      const std::optional<Guess> meant = guess(part, present);
      if (same == present.end() && !meant) return {};
      search.found = search.found && same != present.end();
      taken = same != present.end() ? *same : meant->name;
    }
    folder = paths::join(folder, taken);
    search.nearest = paths::join(search.nearest.empty() ? "." : search.nearest, taken);
  }
  return files_.type(folder) == FileType::Regular ? search : FileSearch{};
}

bool ProjectIndex::has_folder(std::string_view path) const {
  return files_.type(paths::join(config_->folder, path)) == FileType::Folder;
}

ProjectIndex::FileSearch ProjectIndex::find_asset(std::string_view path) const {
  FileSearch best;
  if (config_ == nullptr || !config_->assets) return best;
  for (const read::Written& root : *config_->assets) {
    FileSearch search = find_under(paths::join(config_->folder, root.text), path);
    if (search.found) return search;
    if (best.nearest.empty()) best = std::move(search);
  }
  return best;
}

}  // namespace cine::validate
