#pragma once

#include "compiler/read/project_config.hpp"

namespace cine::validate {

/// How a project has set a rule for one of its files.
struct EffectiveSetting {
  std::optional<Severity> level;
  std::map<std::string_view, double> options;
};

EffectiveSetting setting_for(const read::ProjectConfig* config, std::string_view path,
                             const Rule& rule);

/// Whether a pattern of the project file fits a path, or a folder above it.
bool covers(std::string_view pattern, std::string_view path);

}  // namespace cine::validate
