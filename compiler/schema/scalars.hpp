#pragma once

#include <optional>
#include <string>

#include "compiler/syntax/tree.hpp"

// Reading one scalar as the type that its field wants. Nothing here reports.

namespace cine::schema {

/// Returns whether a node is a number, and then gives it. It may not be finite. Unquoted YAML
/// counts only if every YAML parser agrees on it.
bool read_as_number(const syntax::Node& node, double& number);

inline std::optional<double> as_number(const syntax::Node* node) {
  double number = 0;
  return node != nullptr && read_as_number(*node, number) ? std::optional(number) : std::nullopt;
}

std::optional<bool> as_flag(const syntax::Node& node);

/// The text of a quoted, plain or identifier scalar; empty for anything else.
std::string_view as_word(const syntax::Node* node);

/// The likely cause, and the remedy, where a number was wanted and `as_number` gave none.
struct NumberError {
  std::string cause;
  std::string help;
};
std::optional<NumberError> explain_number(const syntax::Node& node);

/// Describes a node, for "must be …, not …".
std::string describe(const syntax::Node& node);

}  // namespace cine::schema
