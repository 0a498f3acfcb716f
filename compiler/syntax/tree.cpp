#include "compiler/syntax/tree.hpp"

namespace cine::syntax {

const Node* Node::find(std::string_view wanted) const {
  for (std::size_t entry = entries(); entry-- > 0;) {
    if (same_name(key(entry).text, wanted) && !key(entry).is_container()) return &value(entry);
  }
  return nullptr;
}

}  // namespace cine::syntax
