#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

namespace cine {

/// A size that may be too large for a 32-bit system, as one that no allocation there can have.
inline std::size_t saturated_size(std::uint64_t bytes) {
  return bytes < SIZE_MAX ? static_cast<std::size_t>(bytes) : SIZE_MAX;
}

/// A bump allocator over memory that the host owns. The caller must have checked that the memory is
/// large enough, and must allocate in order of falling alignment. Nothing is ever destroyed.
class HostArena {
 public:
  // This avoids `std::align`, which in libc++ would make a C host link the C++ library.
  HostArena(void* memory, std::size_t alignment) : next_(static_cast<std::byte*>(memory)) {
    next_ += (alignment - reinterpret_cast<std::uintptr_t>(memory) % alignment) % alignment;
  }

  template <class Item>
  Item& create() {
    Item* item = new (next_) Item{};
    next_ += sizeof(Item);
    return *item;
  }

  template <class Item>
  std::span<Item> create_array(std::size_t count) {
    auto* first = reinterpret_cast<Item*>(next_);
    for (std::size_t index = 0; index < count; ++index) create<Item>();
    return {first, count};
  }

 private:
  std::byte* next_;
};

}  // namespace cine
