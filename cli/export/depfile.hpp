#pragma once

#include <span>
#include <string>

namespace cine::cli {

/// A rule for Make and Ninja. Each prerequisite also gets an empty rule, so that Make goes on when
/// one is deleted. Throws a `Failure` for a path that neither can spell.
std::string depfile_text(std::span<const std::string> targets,
                         std::span<const std::string> prerequisites);

/// Spells a folder as `path/.` where that keeps Make or Ninja from misreading the end of its name.
std::string folder_in_depfile(const std::string& path);

/// Whether Make or Ninja may misread a path, however it is escaped.
bool is_misread_in_depfiles(std::string_view path);

}  // namespace cine::cli
