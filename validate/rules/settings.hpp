#pragma once

#include "compiler/ir/asset.hpp"
#include "compiler/schema/fields.hpp"
#include "validate/project/project_index.hpp"

namespace cine::validate {

/// How a project has set a rule for one of its files.
struct EffectiveSetting {
  std::optional<Severity> level;
  std::map<std::string_view, double> options;
};

/// For a translation, a pattern may fit either its source or `other_path`.
EffectiveSetting setting_for(const read::ProjectConfig* config, std::string_view path,
                             const Rule& rule, std::string_view other_path = {});

/// The value of one of a rule's `options`: that in `set`, or else its default.
double option_value(std::span<const schema::Field> options,
                    const std::map<std::string_view, double>& set, std::string_view name);

/// Whether a pattern of the project file fits a path, or a folder above it.
bool covers(std::string_view pattern, std::string_view path);

/// The last step for each file: gives its findings the levels that the project sets, and drops the
/// ones that the asset suppresses. `asset` is null for any other file. `is_whole_project` says
/// whether the rules that need every asset have run.
void apply_settings(const SourceFile& file, const ir::Asset* asset, const ProjectIndex& project,
                    bool is_whole_project, Diagnostics& diagnostics);

}  // namespace cine::validate
