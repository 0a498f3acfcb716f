#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace cine::wire {

/// Continues a CRC-32 (as in zlib and PNG) over `bytes`. Pass 0 as `checksum` to begin one.
std::uint32_t extend_checksum(std::uint32_t checksum, std::span<const std::byte> bytes);

/// The CRC-32 of `bytes`, leaving out the four at offset `hole`, where the checksum is stored.
std::uint32_t checksum_around(std::span<const std::byte> bytes, std::size_t hole);

/// A 64-bit FNV-1a hash, which tells contents and names apart in snapshots. It is no defence
/// against forgery, and nothing relies on it for safety.
class Fingerprint {
 public:
  constexpr void add(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x100000001B3U;
    value_ ^= value_ >> 32U;  // FNV alone never carries a word's high bits down.
  }

  /// Adds a string and a terminating zero.
  constexpr void add_text(std::span<const char> text) {
    for (const char byte : text) add(static_cast<unsigned char>(byte));
    add(0);
  }

  constexpr std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325U;
};

/// The hash that stands for a name in a snapshot, so that edited content can find it again.
std::uint64_t identity_of(const char* name);

}  // namespace cine::wire
