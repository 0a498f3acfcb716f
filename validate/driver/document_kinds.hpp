#pragma once

#include "compiler/read/kinds.hpp"
#include "compiler/schema/fields.hpp"
#include "validate/driver/projects.hpp"

namespace cine::driver {

/// A kind of document, with the table of its fields.
struct DocumentKind {
  std::string_view name;
  std::string_view title;
  const schema::Table* table = nullptr;
  std::optional<read::Kind> kind;  ///< None for the project file.
  bool null_is_absent = false;
};

std::span<const DocumentKind> document_kinds();

const DocumentKind& document_kind(std::optional<read::Kind> kind);

/// The JSON Schema of a kind. With a `project`, it has that project's custom cues and house rules,
/// and refuses others; with null, it lets any pass. Unless it is `for_json`, it also takes
/// what cine takes only from unquoted YAML.
std::string json_schema(const DocumentKind& kind, const ProjectState* project = nullptr,
                        bool for_json = false);

/// The schema for any project that has `cue_defaults`.
std::string json_schema_with_defaults(const DocumentKind& kind);

}  // namespace cine::driver
