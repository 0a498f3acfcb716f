#pragma once

#include "cli/lsp/annotated_tree.hpp"

// Which of the things written in a file are names, and of what.

namespace cine::lsp {

/// What kind of thing a name refers to.
struct SymbolKind {
  enum class Category : std::uint8_t {
    Nothing,
    Member,
    Mark,
    Target,  ///< A member or a mark.
    Speaker,
    Node,
    Actor,
    Subject,  ///< Whom a rig's camera follows.
    CueKind,
    Vocabulary,  ///< A name in `vocabulary`.
  };

  Category category = Category::Nothing;
  ir::Vocabulary vocabulary = ir::Vocabulary::None;

  explicit operator bool() const { return category != Category::Nothing; }
  bool operator==(const SymbolKind&) const = default;

  /// Whether a use of this kind can mean a definition of the other.
  bool can_refer_to(const SymbolKind& defined) const;

  /// Whether other files can define it.
  bool is_shared() const;

  std::string_view noun() const;
};

struct SymbolUse {
  SymbolKind kind;
  bool defines = false;
};

/// What a node defines or refers to. For a condition, this describes the flags in it.
SymbolUse symbol_use_of(const AnnotatedTree& tree, const AnnotatedNode& element);

bool is_condition(const AnnotatedTree& tree, const AnnotatedNode& element);

struct Mention : SymbolUse {
  std::string name;  ///< In Unicode form NFC.
  const SourceFile* file = nullptr;
  Span span;
};

using Mentions = std::vector<Mention>;

/// The names in a file, in written order. A speaker's index counts as its name.
Mentions mentions_in(const AnnotatedTree& tree);

}  // namespace cine::lsp
