#pragma once

#include "compiler/read/project/reader.hpp"
#include "validate/rules/check.hpp"

// Every rule that cine has, those of the readers included.

namespace cine::validate {

std::span<const Check* const> all_checks();

/// In order of name.
std::span<const Rule* const> all_rules();

/// Among cine's own and a project's `house` rules, as with `rule_names`.
const Rule* find_rule(std::string_view name, std::span<const Rule* const> house = {});
std::span<const schema::Field> options_of(const Rule& rule);
std::vector<std::string_view> rule_names(std::span<const Rule* const> house = {});

/// What `rules` takes for a rule that has no options.
const schema::Type& plain_rule_setting();

/// The fields of a project file, whose `rules` knows them all.
const read::ProjectFields& project_fields();

/// The same for a project with house rules.
/// If `is_partial`, some could not be read, and no name is taken for unknown.
std::shared_ptr<const read::ProjectFields> project_fields(std::span<const Rule* const> house,
                                                          bool is_partial = false);

}  // namespace cine::validate
