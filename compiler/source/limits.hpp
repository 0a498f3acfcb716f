#pragma once

#include <cstddef>

// The limits on a source file. Those on times and coordinates are the runtime's.

namespace cine {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20U;
inline constexpr std::size_t kMaxDepth = 128;
inline constexpr std::size_t kMaxAliasedNodes = 4'000'000;

/// A file's further faults are not kept, so that no input can exhaust the memory.
inline constexpr std::size_t kMaxDiagnosticsAFile = 100'000;

}  // namespace cine
