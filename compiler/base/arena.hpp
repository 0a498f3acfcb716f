#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace cine {

/// Allocates many small objects that are freed together. They never move, even if the arena does.
class Arena {
 public:
  template <class Item>
  std::span<const Item> copy(std::span<const Item> items) {
    static_assert(std::is_trivially_copyable_v<Item> && alignof(Item) <= kAlignment);
    if (items.empty()) return {};
    void* memory = allocate(items.size_bytes());
    std::memcpy(memory, items.data(), items.size_bytes());
    return {static_cast<const Item*>(memory), items.size()};
  }

  std::string_view copy(std::string_view text) {
    const std::span<const char> kept = copy(std::span{text});
    return kept.empty() ? "" : std::string_view{kept.data(), kept.size()};
  }

  std::string_view join(std::initializer_list<std::string_view> parts) {
    std::size_t size = 0;
    for (const std::string_view part : parts) size += part.size();
    char* const memory = static_cast<char*>(allocate(size));
    char* end = memory;
    for (const std::string_view part : parts) end = std::ranges::copy(part, end).out;
    return {memory, size};
  }

 private:
  static constexpr std::size_t kAlignment = 8;
  static constexpr std::size_t kLargestBlock = 1U << 16U;

  struct Release {
    void operator()(void* block) const { ::operator delete(block); }
  };

  void* allocate(std::size_t bytes) {
    bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
    if (bytes > free_.size()) {
      const std::size_t size = std::max(bytes, block_size_);
      block_size_ = std::min(2 * block_size_, kLargestBlock);
      blocks_.emplace_back(::operator new(size));
      free_ = {static_cast<std::byte*>(blocks_.back().get()), size};
    }
    void* memory = free_.data();
    free_ = free_.subspan(bytes);
    return memory;
  }

  std::vector<std::unique_ptr<void, Release>> blocks_;
  std::span<std::byte> free_;
  std::size_t block_size_ = 512;
};

}  // namespace cine
