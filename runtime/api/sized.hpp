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

/// Fills the host's struct, leaving its `size` as it was and zeroing members newer than ours.
template <class Sized>
cine_status copy_out(const Sized& value, Sized* host) {
  if (!is_sized(host)) return CINE_ERROR_ARGUMENT;
  constexpr std::size_t kFirst = sizeof host->size;
  const std::size_t shared = std::min<std::size_t>(host->size, sizeof value);
  auto* bytes = reinterpret_cast<std::byte*>(host);
  std::memcpy(bytes + kFirst, reinterpret_cast<const std::byte*>(&value) + kFirst, shared - kFirst);
  std::memset(bytes + shared, 0, host->size - shared);
  return CINE_OK;
}

/// Takes the members that the host's struct has, and leaves the others as they are.
template <class Sized>
void copy_in(const Sized* host, Sized& value) {
  if (!is_sized(host)) return;
  // A size that ends inside a pointer must not leave half of one to be called.
  const std::size_t whole_words = host->size - host->size % sizeof(void*);
  std::memcpy(&value, host, std::min(whole_words, sizeof value));
}

/// The host's struct, with zero for the members that it does not have.
template <class Sized>
Sized copy_in(const Sized* host) {
  Sized value{};
  copy_in(host, value);
  return value;
}

}  // namespace cine::api
