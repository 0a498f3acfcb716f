#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace cine::wire {

/// The CRC-32, as in zlib and PNG, of what had `checksum` (0 for nothing) followed by `bytes`.
std::uint32_t extend_checksum(std::uint32_t checksum, std::span<const std::byte> bytes);

/// That of all of `bytes` but the four at `hole`, where it is kept.
std::uint32_t checksum_around(std::span<const std::byte> bytes, std::size_t hole);

/// A 64-bit FNV-1a hash, which tells contents and names apart in snapshots. It is no defence
/// against forgery, and nothing relies on it for safety.
class Fingerprint {
 public:
  constexpr void add(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x100000001B3U;
    value_ ^= value_ >> 32U;  // FNV alone never carries a word's high bits down.
  }

  /// Adds a string and its end.
  constexpr void add_text(std::span<const char> text) {
    for (const char byte : text) add(static_cast<unsigned char>(byte));
    add(0);
  }

  constexpr std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325U;
};

/// What stands for a name in a snapshot, where edited content must find it again.
std::uint64_t identity_of(const char* name);

}  // namespace cine::wire
