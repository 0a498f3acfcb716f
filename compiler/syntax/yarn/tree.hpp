#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "compiler/syntax/expression.hpp"

// The tree of a Yarn file. Spans are offsets into the source that was parsed.

namespace cine::syntax::yarn {

/// An `<<if>>` or a `<<once>>`, or a `when` header. With neither part, it is `when: always`.
struct Condition {
  Span span;
  bool is_once = false;
  std::optional<ExpressionNode> test;
};

struct Statement {
  enum class Kind : std::uint8_t {
    Line,     ///< `text`, with its `values`.
    Command,  ///< One that Yarn does not define: `text`, with its `values`.
    Set,      ///< The variable `name` gets `values[0]`, by the operator in `text`.
    Declare,  ///< The variable `name` is `values[0]`, as the type in `text` if that is not empty.
    Call,     ///< It calls the function in `values[0]`.
    Jump,     ///< To `name`; or if that is empty, to `values[0]`.
    Detour,
    Return,
    Stop,
    Enum,  ///< `name`, with cases in its body.
    Case,  ///< `name`, with its raw value in `values` if that is written.

    // Each of these has clauses, options or items as its body.
    Branch,
    Choice,
    LineGroup,

    // Each of these has the statements that it leads to as its body.
    If,  ///< The first clause of a branch, which may be a `<<once>>`.
    ElseIf,
    Else,
    Option,  ///< Like a line.
    Item,    ///< Like a line.

    // These end a block, and are not in a finished tree.
    EndIf,
    EndOnce,
    EndEnum,
  };

  Kind kind = Kind::Line;
  Span span;              ///< Without its tags, its comment and its body.
  std::uint32_t end = 0;  ///< Where the last line of its body ends, or else its own.
  Span text;
  Span name;
  std::vector<ExpressionNode> values;
  std::unique_ptr<Condition> condition;
  std::vector<Span> tags;  ///< Without their `#`.
  std::vector<Statement> body;

  /// Whether it has text for the player.
  bool is_shown() const { return kind == Kind::Line || kind == Kind::Option || kind == Kind::Item; }

  /// Whether it is a clause of a branch, an option, or an item of a line group.
  bool is_alternative() const { return kind >= Kind::If && kind <= Kind::Item; }

  bool closes_a_block() const { return kind >= Kind::EndIf; }
};

struct Node {
  Span span;
  Span title;
  Span subtitle;  ///< This and `tracking` are empty if they are not written.
  Span tracking;
  std::vector<Condition> whens;
  std::vector<Statement> body;
};

/// The nodes of one or more files.
struct Script {
  std::vector<Node> nodes;
  std::vector<Span> comments;
  bool has_errors = false;  ///< A statement may then lack any of its parts.

  /// The last node that begins at or before an offset; null if there is none.
  const Node* last_node_up_to(std::uint32_t offset) const {
    const auto after = std::ranges::upper_bound(nodes, offset, {},
                                                [](const Node& node) { return node.span.begin; });
    return after != nodes.begin() ? &*std::prev(after) : nullptr;
  }
};

/// Calls `visit` with each statement, and then with those in its body.
template <class Visit>
void for_each_statement(const std::vector<Statement>& statements, const Visit& visit) {
  for (const Statement& statement : statements) {
    visit(statement);
    for_each_statement(statement.body, visit);
  }
}

/// Calls `visit` with each part of an expression, beginning with the whole.
template <class Visit>
void for_each_part(const ExpressionNode& expression, const Visit& visit) {
  visit(expression);
  for (const ExpressionNode& operand : expression.operands) for_each_part(operand, visit);
}

/// Calls `visit` with each part of each expression in a node.
template <class Visit>
void for_each_expression(const Node& node, const Visit& visit) {
  for (const Condition& when : node.whens) {
    if (when.test) for_each_part(*when.test, visit);
  }
  for_each_statement(node.body, [&](const Statement& statement) {
    for (const ExpressionNode& value : statement.values) for_each_part(value, visit);
    if (statement.condition && statement.condition->test)
      for_each_part(*statement.condition->test, visit);
  });
}

}  // namespace cine::syntax::yarn
