#pragma once

#include "cli/lsp/annotated_tree.hpp"

namespace cine::lsp {

struct DocumentSymbol {
  /// The values are the protocol's `SymbolKind`.
  enum class Kind : std::uint8_t {
    Class = 5,
    Method = 6,
    Property = 7,
    List = 18,
    Object = 19,
    Event = 24
  };

  std::string name;  ///< Never blank.
  std::string detail;
  Kind kind = Kind::Property;
  Span span;
  Span head;  ///< What the editor selects, which lies within `span`.
  std::vector<DocumentSymbol> children;
};

/// The top-level fields, and under them the cues, nodes, tracks, keys and whatever has a name.
std::vector<DocumentSymbol> outline(const AnnotatedTree& tree);

}  // namespace cine::lsp
