#include "cli/export/depfile.hpp"

#include <fmt/core.h>

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"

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

bool is_misread_in_depfiles(std::string_view path) {
  return path.find_first_of("%=;&'\"*?<>|^`") != std::string_view::npos;
}

}  // namespace cine::cli
