#pragma once

#include "compiler/read/yarn/types.hpp"

namespace cine::read::yarn {

/// One of the functions that every Yarn script has.
struct BuiltIn {
  /// When its result is sure to be a whole number.
  enum class Whole : std::uint8_t { Never, Always, IfArgumentsAre };

  std::string_view name;
  TypeId gives = kNumberType;
  Whole whole = Whole::Never;
  std::size_t count = 0;  ///< How many of `takes` are used.
  std::array<TypeId, 2> takes{kNumberType, kNumberType};
};

std::span<const BuiltIn> built_ins();

/// Returns null if there is none of this name.
const BuiltIn* find_built_in(std::string_view name);

/// Whether a function is one of those whose argument names a node.
inline bool takes_a_title(std::string_view function) {
  return function == "visited" || function == "visited_count" || function == "has_any_content";
}

}  // namespace cine::read::yarn
