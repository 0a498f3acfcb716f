#pragma once

#include <algorithm>
#include <cstring>

#include "cine/cine.h"

// Structs that begin with their size. A host built against an older header passes shorter ones, so
// only the bytes that both sides know are ever touched.

namespace cine::api {

template <class Sized>
bool is_sized(const Sized* host) {
  return host != nullptr && host->size > sizeof host->size;
}

/// Fills the host's struct, leaving its `size` as it was.
template <class Sized>
cine_status copy_out(Sized value, Sized* host) {
  if (!is_sized(host)) return CINE_ERROR_ARGUMENT;
  value.size = host->size;
  std::memcpy(host, &value, std::min<std::size_t>(host->size, sizeof value));
  return CINE_OK;
}

/// The host's struct, with `defaults` for the members that it does not have.
template <class Sized>
Sized copy_in(const Sized* host, Sized defaults = {}) {
  if (!is_sized(host)) return defaults;
  // A size that ends inside a pointer must not leave half of one to be called.
  const std::size_t whole_words = host->size - host->size % sizeof(void*);
  std::memcpy(&defaults, host, std::min(whole_words, sizeof *host));
  return defaults;
}

}  // namespace cine::api
