#pragma once

#include "compiler/syntax/yarn/cursor.hpp"
#include "compiler/syntax/yarn/faults.hpp"
#include "compiler/syntax/yarn/tree.hpp"

namespace cine::syntax::yarn {

/// Nests the lines of one node's body. Commands open and close most blocks. Indentation matters
/// only under an option or an item, and there it follows Yarn Spinner's lexer, in which an empty
/// line or a comment has an indentation like any other line.
///
/// A block that is wrongly opened or closed puts all later ones in doubt, so a node gets only one
/// such error.
class BlockBuilder {
 public:
  BlockBuilder(std::vector<Statement>& body, Faults& faults) : faults_(faults) {
    open_.push_back({.statements = &body});
  }

  /// The cursor is at the beginning of the line, and is left at its comment or its end.
  void add_line(Cursor& line);

  /// `source` must reach to the end of the node.
  void finish(std::string_view source);

 private:
  struct Block {
    Statement* owner = nullptr;  ///< A branch, an enumeration, an option or an item; or the node.
    std::vector<Statement>* statements = nullptr;
    std::uint32_t owner_indent = 0;
    std::uint32_t indent = 0;      ///< Of an option's lines. It is 0 for any other block.
    bool has_ended_group = false;  ///< The next option does not join those before it.
  };

  /// An option whose lines have ended, until the next statement shows whether that was meant.
  struct EndedOption {
    std::uint32_t indent = 0;
    Span option;
    bool is_ended_by_gap = false;  ///< An empty line or a comment ended it.
  };

  void apply_indent(Span line, bool is_blank, bool has_statements);
  void leave_options(Span line, bool has_statements);
  void warn_if_left_out(const Statement& statement);
  void add(Statement&& statement);
  void add_to_group(Statement&& statement, Statement::Kind group);
  void add_clause(Statement&& clause);
  void close(const Statement& closer);
  bool is_in_its_block(const Statement& statement);
  void open(const Block& block);
  void pop();
  void report_unclosed(std::string_view source);
  std::optional<Reporter::Builder> refuse(Span span, std::string message, std::string help);

  Faults& faults_;
  std::vector<Block> open_;
  std::vector<Statement> scanned_;
  std::uint32_t indent_ = 0;  ///< Of the current line.
  std::uint32_t last_end_ = 0;
  Statement* last_option_ = nullptr;  ///< Null unless it is on the line before.
  std::uint32_t option_indent_ = 0;
  std::optional<EndedOption> ended_;
  /// The first block that was closed at the indentation of one around it.
  std::optional<Span> closed_out_of_line_;
  bool is_broken_ = false;
};

}  // namespace cine::syntax::yarn
