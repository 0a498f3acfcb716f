#pragma once

#include "cli/lsp/outline.hpp"
#include "cli/lsp/yarn_names.hpp"

namespace cine::lsp::yarn {

/// The nodes, and under them their declarations, enumerations and options.
std::vector<DocumentSymbol> outline_of(const ParsedScript& parsed);

}  // namespace cine::lsp::yarn
