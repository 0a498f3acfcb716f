#pragma once

#include "compiler/read/schema_names.hpp"

namespace cine::read::cues {

inline constexpr Dialect kDialect{
    .unknown_fields = Severity::Warning, .null_is_absent = false, .checks_struct_names = false};

extern const Table kCueSheet;

/// The value rules that a custom kind declares its fields with.
struct ValueRule {
  std::string_view name;
  const Type* type;
};
std::span<const ValueRule> value_rules();

// Names of these types are resolved, so the reader recognises the types by address.
extern const Type kWho;
extern const Type kWaited;

/// The fields that every cue has, and the type of a cue with the built-in kinds.
extern const Table kAnyCue;
extern const Type kCue;

}  // namespace cine::read::cues
