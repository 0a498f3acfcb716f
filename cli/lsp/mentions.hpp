#pragma once

#include "cli/lsp/sketch.hpp"

// Which of the things written in a file are names, and of what.

namespace cine::lsp {

/// What a name is the name of.
struct Sort {
  enum class Of : std::uint8_t {
    Nothing,
    Member,
    Mark,
    Target,  ///< A member or a mark.
    Speaker,
    Node,
    Actor,
    Subject,  ///< Whom a rig's camera follows.
    CueKind,
    ProjectIndex,  ///< Something in `vocabulary`.
  };

  Of of = Of::Nothing;
  ir::Vocabulary vocabulary = ir::Vocabulary::None;

  explicit operator bool() const { return of != Of::Nothing; }
  bool operator==(const Sort&) const = default;

  /// Whether a use of this sort can mean a definition of the other.
  bool takes(const Sort& defined) const;

  /// Whether other files can define it.
  bool is_shared() const;

  std::string_view noun() const;
};

struct Meaning {
  Sort sort;
  bool defines = false;
};

/// For a condition, that of the flags in it.
Meaning meaning_of(const Sketch& sketch, const Part& part);

bool is_condition(const Sketch& sketch, const Part& part);

struct Mention : Meaning {
  std::string name;  ///< In composed form.
  const SourceFile* file = nullptr;
  Span span;
};

using Mentions = std::vector<Mention>;

/// In the order of the file. A speaker's index counts as its name.
Mentions mentions_in(const Sketch& sketch);

}  // namespace cine::lsp
