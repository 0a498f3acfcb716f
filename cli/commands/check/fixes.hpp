#pragma once

#include <functional>

#include "validate/driver/compilation.hpp"

namespace cine::cli {

/// One file's bytes, as they are and as they would be.
struct Mended {
  std::string path;
  std::string before;
  std::string after;
  std::size_t fixes = 0;
};

/// Works out the fixes in memory, going on while one brings another to light. `select` gives the
/// diagnostics that are to be fixed. In order of path.
std::vector<Mended> find_fixes(
    Files& files, const driver::Request& request,
    const std::function<Diagnostics(const driver::Compilation&)>& select);

/// Throws a `Failure` if the file is read-only, or has changed since it was read.
void save(const Mended& file);

/// As `patch -p1` and `git apply` take it, for a file in UTF-8.
std::string unified_diff(const Mended& file);

/// Tools that apply patches take no UTF-16.
bool can_be_patched(const Mended& file);

}  // namespace cine::cli
