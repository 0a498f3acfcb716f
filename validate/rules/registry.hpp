#pragma once

#include "compiler/read/project/reader.hpp"
#include "validate/rules/check.hpp"

// Every rule that cine has, those of the readers included.

namespace cine::validate {

std::span<const Check* const> all_checks();

/// The rules are sorted by name.
std::span<const Rule* const> all_rules();

/// Looks among cine's own rules and a project's house rules. Returns null if there is none.
const Rule* find_rule(std::string_view name, std::span<const Rule* const> house_rules = {});
std::span<const schema::Field> options_of(const Rule& rule);
std::vector<std::string_view> rule_names(std::span<const Rule* const> house_rules = {});

/// What `rules` takes for a rule that has no options.
const schema::Type& plain_rule_setting();

/// The fields of a project file, with each of cine's rules as a field of `rules`.
const read::ProjectFields& project_fields();

/// The fields of a project file that has house rules too. `is_partial` says that some house rules
/// could not be read, so no rule's name is reported as unknown.
std::shared_ptr<const read::ProjectFields> project_fields(std::span<const Rule* const> house_rules,
                                                          bool is_partial = false);

}  // namespace cine::validate
