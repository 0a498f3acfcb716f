#pragma once

#include <cstdint>
#include <string_view>

namespace cine {

/// The first 32 bits of a text's SHA-256.
std::uint32_t short_sha256(std::string_view text);

}  // namespace cine
