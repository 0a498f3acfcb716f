#include "compiler/base/string_index.hpp"

#include <bit>
#include <utility>

namespace cine {
namespace {

std::uint32_t hash_of(std::string_view text) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
}

}  // namespace

std::size_t StringIndex::slot_of(std::string_view text, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t position = hash & mask;; position = (position + 1) & mask) {
    const Slot& slot = slots_[position];
    if (slot.number == kFree || (slot.hash == hash && strings_[slot.number] == text))
      return position;
  }
}

StringIndex::Added StringIndex::add(std::string_view text) {
  constexpr std::size_t kInitialCapacity = 8;
  if (2 * strings_.size() >= slots_.size())
    reserve(std::max(2 * strings_.size(), kInitialCapacity));
  const std::uint32_t hash = hash_of(text);
  Slot& slot = slots_[slot_of(text, hash)];
  if (slot.number != kFree) return {slot.number, false};
  slot = {hash, static_cast<std::uint32_t>(strings_.size())};
  strings_.push_back(text);
  return {slot.number, true};
}

std::optional<std::uint32_t> StringIndex::find(std::string_view text) const {
  const std::uint32_t number = slots_.empty() ? kFree : slots_[slot_of(text, hash_of(text))].number;
  return number != kFree ? std::optional(number) : std::nullopt;
}

void StringIndex::prefetch(std::string_view text) const {
  constexpr std::size_t kCachedSlots = 1U << 13U;
  if (slots_.size() > kCachedSlots)
    __builtin_prefetch(&slots_[hash_of(text) & (slots_.size() - 1)]);
}

void StringIndex::reserve(std::size_t count) {
  if (2 * count <= slots_.size()) return;
  strings_.reserve(count);
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * count)));
  for (const Slot& slot : old) {
    if (slot.number != kFree) slots_[slot_of(strings_[slot.number], slot.hash)] = slot;
  }
}

}  // namespace cine
