#pragma once

#include "compiler/read/yarn/expressions.hpp"

namespace cine::read::yarn {

/// One word of a command, as the runtime splits them.
struct Word {
  std::string_view text;  ///< Without its quotes. It means nothing if the word has values.
  Span span;
  bool has_values = false;
  std::optional<wire::ValueType> value_type;  ///< If it is one `{value}` and nothing more.
};

/// The text of a command, taken apart.
struct CommandText {
  std::vector<Word> words;
  Typed built;  ///< If it has values, the whole text with those put in.
  bool faulty = false;
};

/// Where the words of a command are. `file` is the text that its spans are offsets into.
std::vector<Span> word_spans(const Statement& command, std::string_view file);

CommandText compile_command_text(const Statement& command, Expressions& expressions);

}  // namespace cine::read::yarn
