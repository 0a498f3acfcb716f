#pragma once

// Classes of ASCII characters. Unlike the functions of <cctype>, these do not depend on the locale.

namespace cine {

constexpr bool is_ascii_byte(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

constexpr bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

constexpr bool is_ascii_letter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

constexpr bool is_ascii_name_part(char character) {
  return is_ascii_letter(character) || is_digit(character) || character == '_';
}

constexpr bool is_ascii_space(char character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}

constexpr char to_ascii_lower(char character) {
  return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a')
                                              : character;
}

}  // namespace cine
