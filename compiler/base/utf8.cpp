#include <algorithm>
#include <cstring>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/unicode.hpp"

// The part of unicode.hpp that needs none of Unicode's tables, and so none of utf8proc.

namespace cine {

CodePoint code_point_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return {};
  if (is_ascii_byte(text[offset])) return {static_cast<char32_t>(text[offset]), 1};
  rapidjson::MemoryStream rest(text.data() + offset, text.size() - offset);
  unsigned point = 0;
  if (!rapidjson::UTF8<>::Decode(rest, &point)) return {};
  return {point, rest.Tell()};
}

std::string_view first_code_points(std::string_view text, std::size_t count) {
  std::size_t size = 0;
  for (; count > 0 && size < text.size(); --count)
    size += std::max<std::size_t>(code_point_at(text, size).bytes, 1);
  return text.substr(0, size);
}

std::size_t count_code_points(std::string_view text) {
  // The bytes that continue a code point begin with the bits 10. Eight are counted at a time.
  constexpr std::uint64_t kEachByte = 0x0101010101010101U;
  std::size_t count = text.size();
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    const std::uint64_t continuing = (word >> 7U) & ~(word >> 6U) & kEachByte;
    count -= static_cast<std::size_t>((continuing * kEachByte) >> 56U);
  }
  const auto continues = [](char byte) { return (static_cast<unsigned>(byte) & 0xC0U) == 0x80; };
  return count - static_cast<std::size_t>(std::ranges::count_if(text, continues));
}

std::size_t ascii_prefix(std::string_view text) {
  std::size_t size = 0;
  for (std::uint64_t word = 0; size + sizeof word <= text.size(); size += sizeof word) {
    std::memcpy(&word, text.data() + size, sizeof word);
    if ((word & 0x8080808080808080U) != 0) break;
  }
  while (size < text.size() && is_ascii_byte(text[size])) ++size;
  return size;
}

bool is_ascii(std::string_view text) {
  return ascii_prefix(text) == text.size();
}

std::size_t find_invalid_utf8(std::string_view bytes) {
  for (std::size_t at = ascii_prefix(bytes); at < bytes.size();
       at += ascii_prefix(bytes.substr(at))) {
    const std::size_t length = code_point_at(bytes, at).bytes;
    if (length == 0) return at;
    at += length;
  }
  return std::string_view::npos;
}

std::string repair_utf8(std::string_view bytes) {
  std::string text;
  for (std::size_t at = find_invalid_utf8(bytes); at != std::string_view::npos;
       at = find_invalid_utf8(bytes)) {
    text.append(bytes.substr(0, at)).append("\uFFFD");
    bytes.remove_prefix(at + 1);
  }
  return text.append(bytes);
}

}  // namespace cine
