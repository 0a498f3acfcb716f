#pragma once

#include <string_view>

// The names that a Yarn asset gives to its nodes and variables, which have more in them than the
// writer wrote. Saves go by the whole name, and people are shown the written part.

namespace cine::wire {

/// One of a writer's nodes becomes many. The first has its title as its id, and the id of each
/// other is this mark, a label, the mark again and the title.
inline constexpr char kGeneratedMark = '\x1F';

/// A variable that belongs to one asset is named by the asset's id, this mark and its own name.
inline constexpr char kOwnVariableMark = '$';

/// The result is a tail of the id.
constexpr std::string_view written_node_name(std::string_view id) {
  if (id.starts_with(kGeneratedMark)) id.remove_prefix(id.rfind(kGeneratedMark) + 1);
  return id;
}

/// The result is a tail of the name.
constexpr std::string_view written_variable_name(std::string_view name) {
  name.remove_prefix(name.rfind(kOwnVariableMark) + 1);
  return name;
}

/// Whether one is an asset's own variable, and the other is the name that it is written by.
constexpr bool are_written_alike(std::string_view one, std::string_view other) {
  return written_variable_name(one) == other || one == written_variable_name(other);
}

}  // namespace cine::wire
