#include "compiler/base/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "compiler/base/disk.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/base/wildcards.hpp"

namespace cine::paths {
namespace {

namespace fs = std::filesystem;

constexpr bool kHasDrives = fs::path::preferred_separator == '\\';

/// On Windows, the drive or the network share that a path begins with: `C:` or `//server/share`.
std::string_view drive_of(std::string_view path) {
  if (!kHasDrives) return {};
  if (path.size() >= 2 && path[1] == ':') return path.substr(0, 2);
  if (!path.starts_with("//")) return {};
  return path.substr(0, path.find('/', std::min(path.find('/', 2), path.size()) + 1));
}

/// Whether no component is empty or begins with a dot. That is so of most paths, and an editor asks
/// about thousands at every edit.
bool is_surely_normal(std::string_view path) {
  const auto begins_empty_or_dotted = [](char first, char second) {
    return first == '/' && (second == '/' || second == '.');
  };
  return !path.empty() && path.front() != '.' && path.back() != '/' &&
         std::ranges::adjacent_find(path, begins_empty_or_dotted) == path.end();
}

std::string normal_on_drive(std::string_view path) {
  if (is_surely_normal(path)) return std::string(path);
  const bool rooted = path.starts_with('/');
  std::vector<std::string_view> kept;
  for (const std::string_view part : components(path)) {
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (part != ".." || !rooted) {
      kept.push_back(part);
    }
  }
  std::string result;
  for (const std::string_view part : kept) {
    if (rooted || !result.empty()) result += '/';
    result += part;
  }
  if (result.empty()) return rooted ? "/" : ".";
  return result;
}

/// Matches the pattern's first element against one character, and gives its length; 0 for no match.
std::size_t match_one(std::string_view pattern, char character) {
  if (pattern[0] == '?') return 1;
  if (pattern[0] == '\\' && pattern.size() > 1) return pattern[1] == character ? 2 : 0;
  const std::size_t close = pattern[0] == '[' ? pattern.find(']', 2) : kNowhere;
  if (close == kNowhere) return pattern[0] == character ? 1 : 0;
  const bool negated = pattern[1] == '!' || pattern[1] == '^';
  bool found = false;
  for (std::size_t at = negated ? 2 : 1; at < close; ++at) {
    const char low = pattern[at];
    if (pattern[at + 1] == '-' && at + 2 < close) at += 2;
    found = found || (character >= low && character <= pattern[at]);
  }
  return found != negated ? close + 1 : 0;
}

bool matches_component(std::string_view pattern, std::string_view name) {
  return match_with_stars(
      pattern.size(), name.size(), [&](std::size_t at) { return pattern[at] == '*'; },
      [&](std::size_t& in_pattern, std::size_t& in_name) {
        const std::size_t length = match_one(pattern.substr(in_pattern), name[in_name]);
        if (length == 0) return false;
        const std::size_t whole = std::max<std::size_t>(code_point_at(name, in_name).bytes, 1);
        in_name += pattern[in_pattern] == '?' ? whole : 1;
        in_pattern += length;
        return true;
      });
}

}  // namespace

std::vector<std::string_view> components(std::string_view path) {
  std::vector<std::string_view> parts;
  while (!path.empty()) {
    const std::string_view part = take_until(path, '/');
    if (!part.empty() && part != ".") parts.push_back(part);
  }
  return parts;
}

std::string normal(std::string_view path) {
  if (!kHasDrives) return normal_on_drive(path);
  std::string whole = with_forward_slashes(path);
  if (whole.starts_with("//?/") && whole.find(':') == 5) whole.erase(0, 4);
  std::string drive(drive_of(whole));
  if (drive.empty()) return normal_on_drive(whole);
  if (drive[0] >= 'a' && drive[0] <= 'z') drive[0] = static_cast<char>(drive[0] - 'a' + 'A');
  return drive + normal_on_drive('/' + whole.substr(drive.size()));
}

std::string join(std::string_view folder, std::string_view path) {
  if (!drive_of(path).empty()) return normal(path);
  if (path.starts_with('/')) return normal(std::string(drive_of(folder)) + std::string(path));
  std::string whole;
  whole.reserve(folder.size() + 1 + path.size());
  whole.append(folder).append(folder.ends_with('/') ? "" : "/").append(path);
  return normal(whole);
}

std::string parent(std::string_view path) {
  return join(path, "..");
}

std::string absolute(std::string_view path) {
  if (kHasDrives ? !drive_of(path).empty() : path.starts_with('/')) return normal(path);
  std::error_code unknown;  // A deleted current folder leaves the path as it is.
  const std::string here = path_text(fs::current_path(unknown));
  return join(here.empty() ? "." : here, path);
}

std::string relative(std::string_view path, std::string_view folder) {
  const std::string to = absolute(path);
  const std::string from = absolute(folder);
  if (drive_of(to) != drive_of(from)) return absolute(path);
  const std::vector<std::string_view> down = components(to);
  const std::vector<std::string_view> up = components(from);
  const auto [first_down, first_up] = std::ranges::mismatch(down, up);
  std::string way = ".";
  for (auto part = first_up; part != up.end(); ++part) way += "/..";
  for (auto part = first_down; part != down.end(); ++part) (way += '/') += *part;
  return normal(way);
}

std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view without_extension(std::string_view path) {
  const std::string_view name = file_name(path);
  const std::size_t dot = name.rfind('.');
  return dot == kNowhere || dot == 0 ? path : path.substr(0, path.size() - name.size() + dot);
}

std::string extension(std::string_view path) {
  return lower_case(path.substr(without_extension(path).size()));
}

std::string with_forward_slashes(std::string_view path) {
  std::string result(path);
  std::ranges::replace(result, '\\', '/');
  return result;
}

bool matches(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> wanted = components(pattern);
  const std::vector<std::string_view> parts = components(path);
  return match_with_stars(
      wanted.size(), parts.size(), [&](std::size_t at) { return wanted[at] == "**"; },
      [&](std::size_t& in_pattern, std::size_t& in_path) {
        if (!matches_component(wanted[in_pattern], parts[in_path])) return false;
        ++in_pattern;
        ++in_path;
        return true;
      });
}

}  // namespace cine::paths
