#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace cine {

/// An object with its default values. Copying it takes far less code than storing each of them.
template <class Item>
inline constexpr Item kFresh{};

/// Makes `count` copies of the `size` bytes at `original`.
void fill_with_copies(void* items, std::size_t count, const void* original, std::size_t size);

/// Gives each item its default values.
template <class Item>
void refresh_all(std::span<Item> items) {
  static_assert(std::is_trivially_copyable_v<Item>);
  fill_with_copies(items.data(), items.size(), &kFresh<Item>, sizeof(Item));
}

template <class Item>
void refresh(Item& item) {
  refresh_all(std::span(&item, 1));
}

/// Lays an object and its arrays out in memory that the host owns. The caller has made sure that it
/// is large enough, and takes things in order of falling alignment.
class Carver {
 public:
  // Not `std::align`, which in libc++ would make a C host link the C++ library.
  Carver(void* memory, std::size_t alignment) : next_(static_cast<std::byte*>(memory)) {
    next_ += (alignment - reinterpret_cast<std::uintptr_t>(memory) % alignment) % alignment;
  }

  template <class Item>
  std::span<Item> array(std::size_t count) {
    static_assert(std::is_trivially_copyable_v<Item>);
    return {static_cast<Item*>(take(count, &kFresh<Item>, sizeof(Item))), count};
  }

  template <class Item>
  Item& one() {
    return array<Item>(1).front();
  }

 private:
  void* take(std::size_t count, const void* original, std::size_t size);

  std::byte* next_;
};

}  // namespace cine
