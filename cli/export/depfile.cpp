#include "cli/export/depfile.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {
namespace {

std::string escape_for_make(std::string_view path) {
  std::string escaped;
  std::size_t backslashes = 0;
  for (const char letter : path) {
    if (letter == '\n' || letter == '\r' || letter == '\t') {
      throw Failure(
          Status::WrongCall,
          fmt::format("a depfile cannot name {}, which has a line end or a tab", quoted(path)));
    }
    // Backslashes are only special before a space, where each must be doubled.
    if (letter == ' ') escaped.append(backslashes, '\\');
    if (letter == ' ' || letter == '#' || letter == ':') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

/// Make takes `a(b)` for a member of an archive. It also drops a space at the end of a name, and
/// both tools can take a colon or a backslash there for syntax.
bool has_misread_end(std::string_view path) {
  return path.ends_with(')') || path.ends_with(' ') || path.ends_with(':') || path.ends_with('\\');
}

/// Make gives these a meaning of their own as a prerequisite, or as the target of an empty rule.
bool is_reserved_by_make(std::string_view path) {
  constexpr std::array kKeywords{"define", "undefine", "export", "unexport", "override", "private"};
  const bool is_special_target = path.size() > 1 && path[0] == '.' && path[1] >= 'A' &&
                                 path[1] <= 'Z' && path.find('/') == kNowhere;
  return is_special_target || std::ranges::find(kKeywords, path) != kKeywords.end();
}

}  // namespace

std::string depfile_text(std::span<const std::string> targets,
                         std::span<const std::string> prerequisites) {
  std::string rule;
  for (const std::string& target : targets)
    rule += (rule.empty() ? "" : " ") + escape_for_make(target);
  rule += ':';
  std::string empty_rules;
  for (const std::string& path : prerequisites) {
    const std::string escaped = escape_for_make(path);
    rule += fmt::format(" \\\n  {}", escaped);
    empty_rules += fmt::format("{}:\n", escaped);
  }
  return fmt::format("{}\n\n{}", rule, empty_rules);
}

std::string folder_in_depfile(const std::string& path) {
  return has_misread_end(path) || is_reserved_by_make(path) ? path + "/." : path;
}

bool is_misread_in_depfiles(std::string_view path) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
  // Make expands `[1]` as a wildcard and `~` as a home folder, and Ninja knows no escape for
  // either.
  const bool is_expanded = path.find(']', path.find('[')) != kNowhere || path.starts_with('~');
  return path.find_first_of("%=;&'\"*?<>|^`\\") != kNowhere || is_expanded ||
         has_misread_end(path) || is_reserved_by_make(path) ||
         std::ranges::any_of(path, is_control);
}

}  // namespace cine::cli
