#pragma once

#include <string>

#include "compiler/schema/fields.hpp"

namespace cine::schema {

/// What a JSON Schema needs to know beyond the field tables.
struct SchemaOptions {
  bool null_is_absent = false;  ///< An optional field may also be null.
  bool takes_defaults = false;  ///< Fields that have an obvious value may be left out.
  /// Allows what an unquoted YAML scalar becomes in other parsers: a number or a boolean where text
  /// is wanted, and `yes` or `off` where a flag is.
  bool allows_unquoted = true;

  /// The type of a cue, to which projects add variants. Its names must be spelt exactly.
  const Type* cue_type = nullptr;
  /// The variants of `cue_type` in one project. If it is empty, the schema lets any name pass.
  std::span<const Table* const> cue_kinds;

  /// A table that takes fields of any other name too, and the type of those fields.
  const Table* open_table = nullptr;
  const Type* open_table_values = nullptr;
};

/// The JSON Schema, draft 7, of documents whose top level has these fields.
std::string json_schema(const Table& top, const SchemaOptions& options);

}  // namespace cine::schema
