#pragma once

#include <span>
#include <string>

namespace cine::cli {

/// A rule for Make and Ninja. Each prerequisite also gets an empty rule, so that Make goes on when
/// one is deleted. Throws a `Failure` for a path that neither can spell.
std::string depfile_text(std::span<const std::string> targets,
                         std::span<const std::string> prerequisites);

/// Whether a path has a character that no escape serves for in both.
bool is_misread_in_depfiles(std::string_view path);

}  // namespace cine::cli
