#pragma once

#include <functional>

#include "validate/driver/compilation.hpp"

namespace cine::cli {

/// One file's bytes before and after its fixes.
struct FixedFile {
  std::string path;
  std::string before;
  std::string after;
  std::size_t fixes = 0;
};

/// Applies edits to a file that has been read, in memory. Every other byte stays, and so does its
/// encoding. Throws a `Failure` if the file has changed since.
FixedFile edit_file(Files& files, const SourceFile& file, std::vector<Fix> edits);

/// Works out the fixes in memory, and repeats while they uncover more. `select` gives the
/// diagnostics that are to be fixed. The result is sorted by path.
std::vector<FixedFile> find_fixes(
    Files& files, const driver::Request& request,
    const std::function<Diagnostics(const driver::Compilation&)>& select);

/// Throws a `Failure` if the file is read-only, or has changed since it was read.
void require_writable(const FixedFile& file);

/// Likewise, and otherwise replaces it.
void save_fixed_file(const FixedFile& file);

/// A patch for `patch -p1` or `git apply`. The file must be in UTF-8.
std::string unified_diff(const FixedFile& file);

/// Tools that apply patches take no UTF-16.
bool can_be_patched(const FixedFile& file);

}  // namespace cine::cli
