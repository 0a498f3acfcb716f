#pragma once

#include "compiler/read/fields.hpp"
#include "compiler/read/kinds.hpp"

namespace cine::cli {

/// A kind of document, with the table of its fields.
struct DocumentKind {
  std::string_view name;
  std::string_view title;
  const read::Table* table = nullptr;
  std::optional<read::Kind> kind;  ///< None for the project file.
  bool null_is_absent = false;
};

std::span<const DocumentKind> document_kinds();

const DocumentKind& document_kind(std::optional<read::Kind> kind);

}  // namespace cine::cli
