#include "validate/driver/left_out.hpp"

#include <deque>
#include <unordered_set>

#include "compiler/base/log.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/read/parsed_files.hpp"
#include "compiler/syntax/parse.hpp"
#include "compiler/syntax/yarn/parser.hpp"

namespace cine::driver {
namespace {

constexpr std::size_t kPageBytes = 4096;
constexpr std::size_t kCostLimit = 2000;
constexpr std::size_t kCostLimitPerOmission = 400;

/// Whether a name is that of something which tools make, and which is never a user's content.
bool is_made_by_tools(std::string_view name) {
  return name == ".git" || name == ".hg" || name == ".svn" || name == "node_modules" ||
         name.ends_with(".schema.json");
}

/// Each Yarn script counts as one.
bool is_asset(const SourceFile& file) {
  if (!syntax::syntax_of(file.path)) return syntax::yarn::is_script_path(file.path);
  return read::recognise_text(file) &&
         read::parse_file(file).kind.value_or(read::Kind::Stage) != read::Kind::Stage;
}

class LeftOutCounter {
 public:
  explicit LeftOutCounter(std::span<const std::string> taken) : taken_(taken) {}

  /// Searches breadth first and in order of name, so a search that is cut short is repeatable.
  void search(const Omission& top) {
    const std::size_t limit = std::min(result.cost + kCostLimitPerOmission, kCostLimit);
    for (std::deque<Omission> queue{top}; !queue.empty(); queue.pop_front()) {
      const Omission& next = queue.front();
      if (is_made_by_tools(paths::file_name(next.path)) || is_excluded(*top.project, next.path))
        continue;
      if (result.cost >= limit) {
        result.is_exact = false;
        return;
      }
      ++result.cost;
      if (next.is_folder) {
        add_entries(next, queue);
      } else if (is_source_path(*top.project, next.path, top.pattern)) {
        count_file(next.path);
      }
    }
  }

  LeftOut result;

 private:
  void add_entries(const Omission& folder, std::deque<Omission>& queue) {
    std::error_code unreadable;
    for (const FolderEntry& entry : files_.list(folder.path, unreadable)) {
      if (entry.type == FileType::Other) continue;
      if (queue.size() > kCostLimitPerOmission) {
        result.is_exact = false;
        return;
      }
      queue.push_back({paths::join(folder.path, entry.name), entry.type == FileType::Folder});
    }
  }

  /// A large file is judged by the fields that its beginning shows.
  void count_file(const std::string& path) {
    constexpr std::size_t kMostRead = 64 * kPageBytes;
    if (seen_.empty()) {
      for (const std::string& input : taken_) seen_.insert(files_.identity(input));
    }
    if (!seen_.insert(files_.identity(path)).second) return;
    std::error_code unreadable;
    const SourceFile file = SourceFile::decode(path, read_file(path, kMostRead, unreadable));
    result.cost += file.text.size() / kPageBytes;
    if (!is_asset(file)) return;
    log("left out the asset {}", path);
    ++result.assets;
  }

  std::span<const std::string> taken_;
  Files files_;
  std::unordered_set<std::string> seen_;
};

}  // namespace

LeftOut count_left_out(std::span<const Omission> omissions, std::span<const std::string> taken) {
  LeftOutCounter counter(taken);
  // Single files come first, so that large folders cannot use up the limit before them.
  for (const bool is_folder : {false, true}) {
    for (const Omission& omission : omissions) {
      if (omission.is_folder == is_folder) counter.search(omission);
    }
  }
  return counter.result;
}

}  // namespace cine::driver
