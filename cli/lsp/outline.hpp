#pragma once

#include "cli/lsp/sketch.hpp"

namespace cine::lsp {

struct Symbol {
  /// With the protocol's numbers.
  enum class Kind : std::uint8_t { Property = 7, List = 18, Object = 19, Event = 24 };

  std::string name;  ///< Never blank.
  std::string detail;
  Kind kind = Kind::Property;
  Span span;
  Span head;  ///< Within `span`.
  std::vector<Symbol> children;
};

/// The top-level fields, and under them the cues, nodes, tracks, keys and whatever has a name.
std::vector<Symbol> outline(const Sketch& sketch);

}  // namespace cine::lsp
