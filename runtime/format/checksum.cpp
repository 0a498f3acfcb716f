#include "runtime/format/checksum.hpp"

#include <array>
#include <cstring>

#include "runtime/format/codec.hpp"

namespace cine::wire {
namespace {

using CrcTable = std::array<std::uint32_t, 256>;

/// Table `n` advances a byte that has `n` more bytes behind it, so eight are taken at a time.
constexpr std::array<CrcTable, 8> kCrcTables = [] {
  std::array<CrcTable, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (CrcTable& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0U);
      table[byte] = crc;
    }
  }
  return tables;
}();

/// Advances four bytes that have `behind` more behind them.
constexpr std::uint32_t advance_word(std::uint32_t word, std::size_t behind) {
  return kCrcTables[behind + 3][word & 0xFFU] ^ kCrcTables[behind + 2][(word >> 8U) & 0xFFU] ^
         kCrcTables[behind + 1][(word >> 16U) & 0xFFU] ^ kCrcTables[behind][word >> 24U];
}

}  // namespace

std::uint32_t extend_checksum(std::uint32_t checksum, std::span<const std::byte> bytes) {
  std::uint32_t crc = ~checksum;
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    crc = advance_word(load_le<std::uint32_t>(bytes.data() + 4), 0) ^
          advance_word(load_le<std::uint32_t>(bytes.data()) ^ crc, 4);
  }
  for (const std::byte byte : bytes) {
    crc = (crc >> 8U) ^ kCrcTables[0][(crc ^ static_cast<std::uint32_t>(byte)) & 0xFFU];
  }
  return ~crc;
}

std::uint32_t checksum_around(std::span<const std::byte> bytes, std::size_t hole) {
  return extend_checksum(extend_checksum(0, bytes.first(hole)), bytes.subspan(hole + 4));
}

std::uint64_t identity_of(const char* name) {
  Fingerprint fingerprint;
  fingerprint.add_text({name, std::strlen(name)});
  return fingerprint.value();
}

}  // namespace cine::wire
