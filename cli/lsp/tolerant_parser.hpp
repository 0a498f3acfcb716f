#pragma once

#include "cli/lsp/tolerant_scanner.hpp"

namespace cine::lsp {

/// The likeliest tree for any text. Brackets and quotes may be left open, a key may lack its colon
/// or its value, and commas are optional. Escapes and aliases stay as they are written, and every
/// unquoted scalar is `Plain`.
syntax::Document parse_tolerantly(const SourceFile& file, syntax::Syntax syntax);

}  // namespace cine::lsp
