#include "cli/lua/lua_heap.hpp"

#include <cstdlib>
#include <utility>

namespace cine::cli {

LuaHeap::~LuaHeap() {
  for (BlockHeader* header = list_.next; header != &list_;)
    std::free(std::exchange(header, header->next));
}

void* LuaHeap::resize(void* block, std::size_t size) {
  BlockHeader* old = block != nullptr ? static_cast<BlockHeader*>(block) - 1 : nullptr;
  const BlockHeader links = old != nullptr ? *old : BlockHeader{list_.previous, &list_};
  if (size == 0) {
    links.previous->next = links.next;
    links.next->previous = links.previous;
    std::free(old);
    return nullptr;
  }
  auto* header = static_cast<BlockHeader*>(std::realloc(old, sizeof(BlockHeader) + size));
  if (header == nullptr) return nullptr;
  *header = links;
  links.previous->next = header;
  links.next->previous = header;
  return header + 1;
}

}  // namespace cine::cli
