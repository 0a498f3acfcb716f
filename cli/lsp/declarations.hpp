#pragma once

#include "cli/lsp/annotated_tree.hpp"

// What the editor shows of variables and functions.

namespace cine::lsp {

/// A Markdown code span that no text can break out of.
std::string code_span(std::string_view text);

/// Those of the file's project; empty if it has none.
const ir::Declarations& declarations_of(const AnnotatedTree& tree);

/// Null unless the project declares it.
const ir::VariableDeclaration* find_variable(const AnnotatedTree& tree, std::string_view name);

/// Such as "int from 0 up to 999". It is plain text, and quotes nothing that the user wrote.
std::string type_text(const ir::VariableDeclaration& variable);

/// Such as "has_item(text): bool".
std::string signature_of(const ir::FunctionDeclaration& function);

struct BuiltInFunction {
  std::string_view signature;
  std::string_view about;
};

/// None unless it is one of cine's own functions.
std::optional<BuiltInFunction> find_built_in(std::string_view name);

/// These give Markdown, which is empty for a name that is unknown or whose declaration is faulty.
std::string about_variable(const AnnotatedTree& tree, std::string_view name);
std::string about_function(const AnnotatedTree& tree, std::string_view name);

}  // namespace cine::lsp
