#pragma once

#include "compiler/read/project/project.hpp"

namespace cine::validate {

/// How a project has set a rule for one of its files.
struct Setting {
  std::optional<Severity> level;
  std::map<std::string_view, double> options;
};

Setting setting_for(const read::Project* project, std::string_view path, const Rule& rule);

/// Whether a pattern of the project file fits a path, or a folder above it.
bool covers(std::string_view pattern, std::string_view path);

}  // namespace cine::validate
