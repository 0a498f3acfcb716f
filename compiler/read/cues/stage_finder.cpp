#include "compiler/read/cues/stage_finder.hpp"

#include <algorithm>

#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/kinds.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::read {
namespace {

constexpr int kFoldersAbove = 2;

std::string_view url_path(const Stage& stage) {
  return stage.url.substr(0, stage.url.find_first_of("?#"));
}

/// How well a file fits a stage's url; less is better.
struct Fit {
  std::ptrdiff_t unmatched = 0;  ///< The negated length of the common tail.
  std::size_t distance = 0;      ///< Steps from the stage's folder.

  auto operator<=>(const Fit&) const = default;
};

/// `stage` and `path` must be absolute.
Fit fit_of(std::string_view url, std::string_view stage, std::string_view path) {
  const std::vector<std::string_view> wanted = paths::components(url);
  const std::vector<std::string_view> from = paths::components(stage);
  const std::vector<std::string_view> parts = paths::components(path);
  const auto tail_end =
      std::mismatch(parts.rbegin(), parts.rend(), wanted.rbegin(), wanted.rend()).first;
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(parts, from).in1 - parts.begin());
  return {parts.rbegin() - tail_end, parts.size() + from.size() - 2 * shared};
}

/// Whether `stage` is only a part of `other`: the partial that it extends, or the same scene read
/// without its manager.
bool is_part_of(const Stage& stage, const Stage& other) {
  return stage.file == other.extends ||
         (stage.file == other.file && stage.layers.size() < other.layers.size());
}

void drop_parts(std::vector<const Stage*>& stages) {
  const std::vector<const Stage*> all = stages;
  std::erase_if(stages, [&](const Stage* stage) {
    return std::ranges::any_of(
        all, [&](const Stage* other) { return other != stage && is_part_of(*stage, *other); });
  });
}

}  // namespace

void StageFinder::add_candidates(const std::string& path, Stages& stages) {
  const SourceFile* file = syntax::syntax_of(path) ? files_.source(path) : nullptr;
  if (file == nullptr) return;
  // An input is met again in its folder.
  const auto [known, is_new] = may_be_stage_.try_emplace(file);
  if (is_new) known->second = may_be_stage(*file);
  if (!known->second) return;
  for (const Stage& stage : reader_.stages_in(*file)) stages.push_back(&stage);
}

const StageFinder::Stages& StageFinder::among_inputs() {
  if (among_inputs_) return *among_inputs_;
  Stages& stages = among_inputs_.emplace();
  for (const std::string& path : inputs_) {
    add_candidates(path, stages);
    inputs_by_name_.emplace(paths::file_name(path), &path);
  }
  return stages;
}

const StageFinder::Stages& StageFinder::in_folder(const std::string& folder) {
  const auto [entry, is_new] = by_folder_.try_emplace(files_.identity(folder));
  if (!is_new) return entry->second;
  std::error_code unreadable;  // An unreadable folder above the inputs is not an error.
  for (const FolderEntry& item : files_.list(folder, unreadable)) {
    if (item.type == FileType::Regular)
      add_candidates(paths::join(folder, item.name), entry->second);
  }
  return entry->second;
}

/// The cue sheet that best fits a stage's url, or none. The disk is asked as well as the inputs, so
/// that checking one file finds the same stage as checking its whole folder.
const std::string& StageFinder::best_for(const Stage& stage) {
  const auto [entry, is_new] = best_.try_emplace(&stage);
  if (!is_new) return entry->second;
  std::vector<std::string> candidates;
  const auto [first, last] = inputs_by_name_.equal_range(paths::file_name(url_path(stage)));
  for (auto input = first; input != last; ++input) candidates.push_back(*input->second);
  std::string folder = stage.file->path;
  for (int up = 0; up <= kFoldersAbove; ++up) {
    folder = paths::parent(folder);
    for (std::string_view tail = url_path(stage); !tail.empty();) {
      candidates.push_back(paths::normal(folder + '/' + std::string(tail)));
      tail.remove_prefix(std::min(tail.find('/', 1), tail.size()));
    }
  }
  const std::string own = files_.identity(stage.file->path);
  const auto fit = [&](const std::string& path) {
    return fit_of(url_path(stage), own, files_.identity(path));
  };
  std::vector<std::pair<Fit, std::string>> ranked;
  ranked.reserve(candidates.size());
  for (const std::string& path : candidates) ranked.emplace_back(fit(path), path);
  std::ranges::sort(ranked);
  for (const auto& [rank, path] : ranked) {
    const SourceFile* file = files_.source(path);
    if (file == nullptr || parsed_.kind_of(*file) != Kind::Cues) continue;
    entry->second = files_.identity(path);
    break;
  }
  return entry->second;
}

bool StageFinder::names(const Stage& stage, const SourceFile& sheet) {
  const std::string_view name = paths::file_name(sheet.path);
  // Of a stage that does not parse, only the text is known.
  if (stage.url.empty())
    return has_errors(stage.diagnostics) && stage.file->text.find(name) != kNowhere;
  if (paths::file_name(url_path(stage)) != name) return false;
  const std::string own = files_.identity(stage.file->path);
  const std::string& best = best_for(stage);
  return best.empty() || fit_of(url_path(stage), own, files_.identity(sheet.path)) <=
                             fit_of(url_path(stage), own, best);
}

StageFinder::Stages StageFinder::around(const SourceFile& file,
                                        const std::function<bool(const Stage&)>& fits) {
  const std::scoped_lock lock(mutex_);
  Stages found;
  const auto consider = [&](const Stages& stages) {
    for (const Stage* stage : stages) {
      if (fits(*stage) && std::ranges::find(found, stage) == found.end()) found.push_back(stage);
    }
  };
  consider(among_inputs());
  std::string folder = file.path;
  for (int up = 0; up <= kFoldersAbove; ++up) {
    folder = paths::parent(folder);
    consider(in_folder(folder));
  }
  drop_parts(found);
  std::ranges::stable_sort(found, {},
                           [&](const Stage* stage) { return files_.identity(stage->file->path); });
  return found;
}

std::vector<const Stage*> StageFinder::find(const SourceFile& sheet) {
  return around(sheet, [&](const Stage& stage) { return names(stage, sheet); });
}

std::vector<const Stage*> StageFinder::stages_using(const SourceFile& file) {
  return around(file,
                [&](const Stage& stage) { return std::ranges::count(stage.layers, &file) > 0; });
}

std::vector<const Stage*> StageFinder::stages_in(const SourceFile& file) {
  const std::scoped_lock lock(mutex_);
  Stages found;
  for (const Stage& stage : reader_.stages_in(file)) found.push_back(&stage);
  return found;
}

}  // namespace cine::read
