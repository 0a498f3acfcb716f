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
    // Other files can define any of the rest.
    CueKind,
    Variable,
    Function,  ///< One that an expression calls.
    Asset,
    Entry,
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

inline constexpr SymbolKind kFlagKind{SymbolKind::Category::Vocabulary, ir::Vocabulary::Flags};

struct SymbolUse {
  SymbolKind kind;
  bool defines = false;
};

/// What a node defines or refers to. The names inside an expression are left out.
SymbolUse symbol_use_of(const AnnotatedTree& tree, const AnnotatedNode& element);

struct Mention : SymbolUse {
  std::string name;  ///< In Unicode form NFC.
  const SourceFile* file = nullptr;
  Span span;
  std::string asset;  ///< For an entry that a `Play` names, the asset that it names with it.
};

using Mentions = std::vector<Mention>;

/// The names in a file, in written order. A speaker's index counts as its name.
Mentions mentions_in(const AnnotatedTree& tree);

/// A quick test that spares parsing most files.
bool may_mention(const SourceFile& file, std::string_view name);

}  // namespace cine::lsp
