#pragma once

#include <optional>

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/syntax/tree.hpp"

namespace cine::syntax {

enum class Syntax : std::uint8_t { Yaml, Json, Ron };

/// The syntax that a path's extension names, in any letter case.
std::optional<Syntax> syntax_of(std::string_view path);

/// Parses the reporter's file, or reports the one fault that prevents it.
std::optional<Document> parse(Syntax syntax, Reporter& report);

/// Reports every key that its map has already had. Parsing allows them, as the syntaxes do.
void report_repeated_keys(const Node& node, Reporter& report);

}  // namespace cine::syntax
