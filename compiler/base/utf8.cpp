#include <algorithm>
#include <bit>
#include <cstring>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "compiler/base/ascii.hpp"
#include "compiler/base/unicode.hpp"
#include "runtime/format/codec.hpp"

// The part of unicode.hpp that does not itself call utf8proc, which the preview's engine lacks.

namespace cine {

[[gnu::flatten]] CodePoint first_code_point(std::string_view text) {
  rapidjson::MemoryStream rest(text.data(), text.size());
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
  return count - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation_byte));
}

std::size_t ascii_prefix(std::string_view text) {
  std::size_t size = 0;
  for (; size + sizeof(std::uint64_t) <= text.size(); size += sizeof(std::uint64_t)) {
    const auto word = wire::load_le<std::uint64_t>(reinterpret_cast<const std::byte*>(&text[size]));
    if (const std::uint64_t high_bits = word & 0x8080808080808080U; high_bits != 0)
      return size + static_cast<std::size_t>(std::countr_zero(high_bits)) / 8;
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

std::string name_from_bytes(std::string_view bytes) {
  return is_ascii(bytes) ? std::string(bytes) : compose(repair_utf8(bytes));
}

}  // namespace cine
