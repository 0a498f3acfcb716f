#pragma once

#include <numeric>

#include "compiler/read/yarn/types.hpp"

namespace cine::read::yarn {

/// Sets of things that must have one type, as a union-find structure. The first slots are the types
/// themselves, so a set has a type once it has one of those.
class TypeSlots {
 public:
  using Slot = std::uint32_t;

  explicit TypeSlots(TypeId types) : types_(types), parents_(types) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Slot add() { return parents_.emplace_back(static_cast<Slot>(parents_.size())); }

  /// `kAnyType` if it is not known yet.
  TypeId type(Slot slot) {
    const Slot found = root(slot);
    return found < types_ ? found : kAnyType;
  }

  /// Returns false, and changes nothing, if the two have different types.
  bool join(Slot one, Slot other) {
    const auto [low, high] = std::minmax({root(one), root(other)});
    if (low != high && high < types_) return false;
    parents_[high] = low;
    return true;
  }

 private:
  Slot root(Slot slot) {
    while (parents_[slot] != slot) slot = parents_[slot] = parents_[parents_[slot]];
    return slot;
  }

  TypeId types_;
  std::vector<Slot> parents_;
};

}  // namespace cine::read::yarn
