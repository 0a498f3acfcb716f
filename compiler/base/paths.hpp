#pragma once

#include <string>
#include <string_view>
#include <vector>

// Paths as UTF-8 strings with forward slashes. Only `absolute` and `relative` ask the system
// anything, and that is the current folder.

namespace cine::paths {

/// Removes `.`, `x/..`, doubled slashes and a trailing slash. The current folder is `.`. On
/// Windows it also turns backslashes round, and writes a drive's letter as a capital.
std::string normal(std::string_view path);

/// Resolves `path` against `folder`. An absolute `path` is only normalised.
std::string join(std::string_view folder, std::string_view path);

/// The folder above a file or a folder; the root is its own parent.
std::string parent(std::string_view path);

std::string absolute(std::string_view path);

/// The relative path from `folder` to `path`; an absolute one if that is on another drive.
std::string relative(std::string_view path, std::string_view folder);

std::string_view file_name(std::string_view path);

/// The extension in lower case, with its dot; empty if there is none.
std::string extension(std::string_view path);
std::string_view without_extension(std::string_view path);

std::vector<std::string_view> components(std::string_view path);

/// Replaces the backslashes in a path that content names.
std::string with_forward_slashes(std::string_view path);

/// Whether a relative path fits a pattern: `*`, `?` and `[a-z]` within a component, and `**` for
/// any number of components.
bool matches(std::string_view pattern, std::string_view path);

}  // namespace cine::paths
