#pragma once

#include "compiler/syntax/tree_builder.hpp"

namespace cine::syntax {

/// Where libyaml gave up, in byte offsets.
struct YamlFailure {
  std::string_view problem;  ///< This and `context` are libyaml's own messages.
  std::string_view context;
  std::size_t problem_at = 0;
  std::size_t context_at = 0;
  Span last_quoted;         ///< The last scalar, if it was quoted.
  std::size_t open_at = 0;  ///< Where the innermost list or map began.
};

/// Says what the author most likely did, on the line where they did it.
SyntaxError explain_yaml(std::string_view text, const YamlFailure& failure);

}  // namespace cine::syntax
