#include "runtime/story/command_words.hpp"

namespace cine::story {
namespace {

bool separates_words(char character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}

}  // namespace

const char* skip_to_word(const char* rest) {
  while (separates_words(*rest)) ++rest;
  return rest;
}

const char* take_word(const char* rest, TextBuffer& word) {
  const char* plain = rest;
  while (*rest != '\0' && *rest != '"' && !separates_words(*rest)) ++rest;
  word.append(plain, static_cast<std::size_t>(rest - plain));
  if (*rest != '"') return rest;
  for (plain = ++rest; *rest != '\0' && *rest != '"'; ++rest) {
    if (*rest != '\\' || (rest[1] != '\\' && rest[1] != '"')) continue;
    word.append(plain, static_cast<std::size_t>(rest - plain));
    plain = ++rest;
  }
  word.append(plain, static_cast<std::size_t>(rest - plain));
  return *rest == '"' ? rest + 1 : rest;
}

}  // namespace cine::story
