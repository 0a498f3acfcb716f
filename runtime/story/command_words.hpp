#pragma once

#include <array>

#include "runtime/story/text_buffer.hpp"

namespace cine::story {

/// Room for the longest command, and so for any of its words.
using CommandRoom = std::array<char, wire::kMaxCommandBytes + 1>;

/// Returns where the next word of a command begins, which is at its NUL if there is none.
const char* skip_to_word(const char* rest);

/// Appends the word at the front of `rest` to `word`, and returns what follows it. White space
/// ends a word, except between double quotes, where `\"` and `\\` are escapes.
const char* take_word(const char* rest, TextBuffer& word);

}  // namespace cine::story
