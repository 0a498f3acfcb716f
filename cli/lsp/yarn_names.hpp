#pragma once

#include "compiler/source/source_file.hpp"
#include "compiler/syntax/yarn/tree.hpp"

// Which of the things written in a Yarn script are names, and of what.

namespace cine::lsp::yarn {

struct Name {
  enum class Kind : std::uint8_t {
    Title,
    Variable,  ///< Without its `$`.
    Enumeration,
    Case,
    Function,
    Command,
    Speaker,
    Argument,  ///< A word of a command.
    Text,      ///< What is inside any other quotes.
  };

  Kind kind = Kind::Title;
  const SourceFile* file = nullptr;
  Span span;
  bool defines = false;

  /// The enumeration of a case, if that is written; or the command of an argument.
  std::string_view owner;
  std::size_t position = 0;  ///< Of an argument, from 0.

  std::string_view text() const { return file->spelling(span); }

  /// Whether it is of a kind that a script can define: a title, variable, enumeration or case.
  bool can_be_defined() const { return kind <= Kind::Case; }

  /// Whether the two may be names of one thing.
  bool may_be(const Name& other) const;
};

/// One file, as far as it can be parsed.
struct ParsedScript {
  explicit ParsedScript(const SourceFile& source);

  const SourceFile& file;
  syntax::yarn::Script script;
  std::vector<Name> names;  ///< In written order.
  bool computes_titles = false;

  /// Null if no name touches the offset.
  const Name* name_at(std::size_t offset) const;
};

}  // namespace cine::lsp::yarn
