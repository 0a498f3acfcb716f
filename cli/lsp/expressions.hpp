#pragma once

#include "cli/lsp/annotated_tree.hpp"

// The expressions in a dialogue: conditions, the values of `Set`, and the `{values}` in its texts.

namespace cine::lsp {

/// Whether the whole of a scalar is an expression.
bool is_expression(const AnnotatedNode& element);

/// Whether a scalar is text for the player or a phrase of it, in a dialogue that has markup.
bool is_marked_text(const AnnotatedTree& tree, const AnnotatedNode& element);

struct WrittenName {
  std::string name;  ///< In Unicode form NFC.
  bool is_function = false;
  Span span;
};

/// The variables, flags and functions in an expression, or else in the values of a marked text.
/// Either may be half typed.
std::vector<WrittenName> names_in(const AnnotatedTree& tree, const AnnotatedNode& element);

/// The operand that is being typed.
struct CaretOperand {
  Span span;
  bool is_quoted = false;
  std::string beside;  ///< The name that it is compared with or assigned to, if any.
};

/// None unless the node holds the caret's placeholder, and that is inside an expression.
std::optional<CaretOperand> operand_at_caret(const AnnotatedTree& tree,
                                             const AnnotatedNode& element);

}  // namespace cine::lsp
