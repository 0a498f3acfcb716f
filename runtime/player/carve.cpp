#include "runtime/player/carve.hpp"

#include <cstring>

namespace cine {

void fill_with_copies(void* items, std::size_t count, const void* original, std::size_t size) {
  for (std::size_t index = 0; index < count; ++index) {
    std::memcpy(static_cast<std::byte*>(items) + index * size, original, size);
  }
}

void* Carver::take(std::size_t count, const void* original, std::size_t size) {
  std::byte* items = next_;
  next_ += count * size;
  fill_with_copies(items, count, original, size);
  return items;
}

}  // namespace cine
