#include <utility>

#include "cli/commands/check/fixes.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/printable.hpp"
#include "compiler/base/strings.hpp"

// No fix adds or removes a line end, so the lines of the two versions pair off.

namespace cine::cli {
namespace {

constexpr std::size_t kContext = 3;

using DiffLines = std::vector<std::string>;

DiffLines lines_of(const std::string& bytes) {
  DiffLines lines;
  for (std::string_view rest = bytes; !rest.empty(); rest.remove_prefix(lines.back().size()))
    lines.emplace_back(rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1));
  return lines;
}

std::string marked(char mark, const std::string& line) {
  return mark + line + (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

std::string hunk(const DiffLines& before, const DiffLines& after, std::size_t first,
                 std::size_t end) {
  std::string text = fmt::format("@@ -{0},{1} +{0},{1} @@\n", first + 1, end - first);
  std::string added;
  for (std::size_t line = first; line < end; ++line) {
    if (before[line] == after[line]) {
      text += std::exchange(added, {}) + marked(' ', before[line]);
    } else {
      text += marked('-', before[line]);
      added += marked('+', after[line]);
    }
  }
  return text + added;
}

}  // namespace

bool can_be_patched(const FixedFile& file) {
  const Encoding encoding = SourceFile::decode("", file.before).encoding;
  return encoding == Encoding::Utf8 || encoding == Encoding::Utf8WithBom;
}

std::string unified_diff(const FixedFile& file) {
  const DiffLines before = lines_of(file.before);
  DiffLines after = lines_of(file.after);
  after.resize(before.size());
  // The tab tells `patch` where a name with spaces ends.
  std::string text =
      fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n",
                  printable(paths::relative(paths::absolute(file.path), paths::absolute("."))),
                  file.path.find(' ') != kNowhere ? "\t" : "");
  for (std::size_t line = 0; line < before.size(); ++line) {
    if (before[line] == after[line]) continue;
    const std::size_t first = line - std::min(line, kContext);
    for (std::size_t next = line; next < before.size() && next <= line + 2 * kContext + 1; ++next) {
      if (before[next] != after[next]) line = next;
    }
    text += hunk(before, after, first, std::min(line + kContext + 1, before.size()));
  }
  return text;
}

}  // namespace cine::cli
