#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "cine/cine.h"

// Structs that begin with their size. A host built against an older header passes shorter ones, so
// nothing past the size that it claims is ever touched.

namespace cine::api {

template <class Sized>
bool is_sized(const Sized* host) {
  return host != nullptr && host->size > sizeof host->size;
}

/// The size that the host's struct claims, or 0 if there is none.
inline std::size_t claimed_size(const void* host) {
  std::uint32_t size = 0;
  if (host != nullptr) std::memcpy(&size, host, sizeof size);
  return size;
}

inline cine_status copy_bytes_out(const void* value, void* host, std::size_t size) {
  constexpr std::size_t kFirst = sizeof(std::uint32_t);
  const std::size_t shared = std::min(claimed_size(host), size);
  if (shared <= kFirst) return CINE_ERROR_ARGUMENT;
  std::memcpy(static_cast<std::byte*>(host) + kFirst, static_cast<const std::byte*>(value) + kFirst,
              shared - kFirst);
  std::memset(static_cast<std::byte*>(host) + shared, 0, claimed_size(host) - shared);
  return CINE_OK;
}

inline void copy_bytes_in(void* value, const void* host, std::size_t size) {
  const std::size_t claimed = claimed_size(host);
  if (claimed <= sizeof(std::uint32_t)) return;
  // A size that ends inside a pointer must not leave half of one to be called.
  std::memcpy(value, host, std::min(claimed - claimed % sizeof(void*), size));
}

/// Fills the host's struct, leaving its `size` as it was and zeroing members newer than ours.
template <class Sized>
cine_status copy_out(const Sized& value, Sized* host) {
  return copy_bytes_out(&value, host, sizeof value);
}

/// Takes the members that the host's struct has, and leaves the others as they are.
template <class Sized>
void copy_in(const Sized* host, Sized& value) {
  copy_bytes_in(&value, host, sizeof value);
}

/// The host's struct, with zero for the members that it does not have.
template <class Sized>
Sized copy_in(const Sized* host) {
  Sized value{};
  copy_in(host, value);
  return value;
}

}  // namespace cine::api
