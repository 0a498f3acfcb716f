#pragma once

#include "cli/lsp/workspace.hpp"

namespace cine::lsp {

struct Suggestion {
  /// The values are the protocol's `CompletionItemKind`.
  enum class Kind : std::uint8_t {
    Function = 3,
    Field = 5,
    Variable = 6,
    Variant = 7,
    Value = 12,
    Keyword = 14,
    File = 17,
    Name = 18,
    Folder = 19,
    Word = 20,
  };

  std::string label;
  Kind kind = Kind::Word;
  std::string detail;
  std::string_view about;
  std::string insertion;  ///< The label, with the quotes and the colon that it still needs.
};

struct Completion {
  Span replaced;                        ///< On one line, and around the offset.
  std::vector<Suggestion> suggestions;  ///< The best first.
};

/// All that could be written at the offset; the editor narrows it by what has been typed.
Completion complete(Workspace& workspace, const AnnotatedTree& tree, std::size_t offset);

}  // namespace cine::lsp
