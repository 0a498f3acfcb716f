#pragma once

#include "compiler/read/project_config.hpp"

namespace cine::read {

/// The fields of a project file, given those of its `rules`: one for each rule, a record with a
/// `level` and the rule's options.
class ProjectFields {
 public:
  explicit ProjectFields(const Table& rules);
  ProjectFields(const ProjectFields&) = delete;
  ProjectFields& operator=(const ProjectFields&) = delete;
  ~ProjectFields() = default;

  const Table& table() const { return table_; }
  const Table& rules() const { return *rules_.table; }

 private:
  Type rules_;
  std::vector<Field> override_fields_;
  Table override_;
  Type override_record_;
  Type overrides_;
  std::vector<Field> fields_;
  Table table_;
};

/// The first field of every rule's record.
extern const Field kRuleLevel;

/// Always gives a project; what could not be read is left out, and is in its diagnostics.
std::unique_ptr<ProjectConfig> read_project(const SourceFile& file, const ProjectFields& fields);

}  // namespace cine::read
