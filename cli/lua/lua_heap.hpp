#pragma once

#include <cstddef>

namespace cine::cli {

/// The memory of one Lua state. It lists its blocks, so that it can free them all without reading
/// a state that was abandoned in the middle of a change.
class LuaHeap {
 public:
  LuaHeap() = default;
  LuaHeap(const LuaHeap&) = delete;
  LuaHeap& operator=(const LuaHeap&) = delete;
  ~LuaHeap();

  /// Works as `realloc` does. A size of 0 frees the block and gives null.
  void* resize(void* block, std::size_t size);

 private:
  /// It precedes each block, and links it into a circular list.
  struct alignas(std::max_align_t) BlockHeader {
    BlockHeader* previous;
    BlockHeader* next;
  };

  BlockHeader list_{&list_, &list_};
};

}  // namespace cine::cli
