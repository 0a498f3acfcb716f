#pragma once

#include "compiler/read/project/project.hpp"
#include "validate/check.hpp"

// Every rule that cine has, those of the readers included.

namespace cine::validate {

std::span<const Check* const> all_checks();

/// In order of name.
std::span<const Rule* const> all_rules();

const Rule* find_rule(std::string_view name);
std::span<const read::Field> options_of(const Rule& rule);
std::vector<std::string_view> rule_names();

/// The fields of a project file, whose `rules` knows them all.
const read::ProjectFields& project_fields();

}  // namespace cine::validate
