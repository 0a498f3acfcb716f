#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace cine {

/// Lays an object and its arrays out in memory that the host owns. The caller has made sure that it
/// is large enough, and takes things in order of falling alignment.
class Carver {
 public:
  // Not `std::align`, which in libc++ would make a C host link the C++ library.
  Carver(void* memory, std::size_t alignment) : next_(static_cast<std::byte*>(memory)) {
    next_ += (alignment - reinterpret_cast<std::uintptr_t>(memory) % alignment) % alignment;
  }

  void* take(std::size_t bytes) {
    next_ += bytes;
    return next_ - bytes;
  }

  template <class Item>
  std::span<Item> array(std::size_t count) {
    auto* items = static_cast<Item*>(take(count * sizeof(Item)));
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

 private:
  std::byte* next_;
};

}  // namespace cine
