#include "compiler/base/sha256.hpp"

#include <array>
#include <sha2.h>
#include <span>

namespace cine {

std::uint32_t short_sha256(std::string_view text) {
  SHA2_CTX context;
  SHA256Init(&context);
  SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256Final(digest.data(), &context);
  std::uint32_t front = 0;
  for (const std::uint8_t byte : std::span(digest).first(sizeof front)) front = front << 8U | byte;
  return front;
}

}  // namespace cine
