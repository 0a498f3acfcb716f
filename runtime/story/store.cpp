#include "runtime/story/store.hpp"

#include "runtime/story/arena.hpp"

namespace cine::story {
namespace {

using wire::Section;

/// The buckets take one part in this many of the memory, up to `kMostBuckets`.
constexpr std::size_t kBucketShare = 32;
constexpr std::size_t kMostBuckets = 1U << 14U;
constexpr std::size_t kEmptySize = 2 * (alignof(Store) + sizeof(Store));

std::size_t size_with_nul(const char* text) {
  return text != nullptr ? std::strlen(text) + 1 : 0;
}

std::size_t entry_size(const Declaration& declaration) {
  return sizeof(Store::Entry) + size_with_nul(declaration.name) +
         size_with_nul(declaration.start.text) + size_with_nul(declaration.members) +
         declaration.capacity + 1;
}

bool is_worth_saving(const Store::Entry& entry) {
  return entry.declaration.owner != wire::Owner::Hidden || entry.value.number != 0;
}

/// Calls `use` with the name and the value of each variable in the rest of a snapshot's chunk.
template <class Use>
bool for_each_saved(wire::ChunkReader reader, const Use& use) {
  while (reader.has_more()) {
    const char* name = reader.read_text();
    use(name, read_datum(reader));
  }
  return reader.is_complete();
}

}  // namespace

std::uint64_t Store::size_for(const wire::PackView& pack) {
  std::uint64_t size = 0;
  for (std::uint32_t index = 0; index < pack.asset_count(); ++index) {
    const wire::AssetView asset(pack.asset_row(index));
    for (const wire::VariableId id : asset.all<Section::Variables>()) {
      if (asset[id].is_first_in_pack) size += entry_size({asset, id});
    }
  }
  return kEmptySize + size + size / (kBucketShare - 1);
}

Store* Store::create(void* memory, std::size_t size) {
  if (size < kEmptySize) return nullptr;
  // The number of buckets is even, which keeps the entries after them aligned.
  const std::size_t pairs = std::min(size / kBucketShare / sizeof(std::uint32_t), kMostBuckets) / 2;
  HostArena arena(memory, alignof(Store));
  auto& store = arena.create<Store>();
  store.buckets_ = arena.create_array<std::uint32_t>(2 * std::max<std::size_t>(pairs, 1));
  std::ranges::fill(store.buckets_, wire::kNone);
  store.entries_ = arena.create_array<Entry>(0);
  store.strings_ = static_cast<char*>(memory) + size;
  return &store;
}

std::uint32_t& Store::bucket_of(const char* name) const {
  const std::uint64_t hash = wire::identity_of(wire::written_variable_name(name).data());
  return buckets_[static_cast<std::size_t>(hash % buckets_.size())];
}

Store::Entry* Store::find(const char* name) const {
  for (std::uint32_t index = bucket_of(name); index != wire::kNone;
       index = entries_[index].next_in_bucket) {
    if (std::strcmp(entries_[index].declaration.name, name) == 0) return &entries_[index];
  }
  return nullptr;
}

Store::Entry* Store::find_as_written(const char* name) const {
  Entry* found = find(name);
  if (found != nullptr) return found;
  // A bucket has its newest entry first, so this finds the one that was added first.
  for (std::uint32_t index = bucket_of(name); index != wire::kNone;
       index = entries_[index].next_in_bucket) {
    if (wire::are_written_alike(entries_[index].declaration.name, name)) found = &entries_[index];
  }
  return found;
}

char* Store::take_bytes(std::size_t count) {
  return strings_ -= count;
}

const char* Store::copy(const char* text) {
  if (text == nullptr) return nullptr;
  const std::size_t size = size_with_nul(text);
  return static_cast<const char*>(std::memcpy(take_bytes(size), text, size));
}

cine_status Store::add(Declaration declaration) {
  if (declaration.owner == wire::Owner::Local) return CINE_OK;
  if (const Entry* known = find(declaration.name))
    return known->declaration.start.type == declaration.start.type ? CINE_OK : CINE_ERROR_CONFLICT;
  Entry* const room = entries_.data() + entries_.size();
  if (static_cast<std::size_t>(strings_ - reinterpret_cast<char*>(room)) < entry_size(declaration))
    return CINE_ERROR_MEMORY;

  declaration.name = copy(declaration.name);
  declaration.start.text = copy(declaration.start.text);
  declaration.members = copy(declaration.members);
  std::uint32_t& bucket = bucket_of(declaration.name);
  const Cell value{.text = take_bytes(declaration.capacity + 1U), .capacity = declaration.capacity};
  new (room) Entry{declaration, value, bucket};
  room->value.set(declaration.start);
  bucket = static_cast<std::uint32_t>(entries_.size());
  entries_ = {entries_.data(), entries_.size() + 1};
  return CINE_OK;
}

cine_status Store::add(const wire::AssetView& asset) {
  for (const wire::VariableId id : asset.all<Section::Variables>()) {
    if (const cine_status status = add({asset, id}); status != CINE_OK) return status;
  }
  return CINE_OK;
}

void Store::reset() {
  for (Entry& entry : entries_) entry.value.set(entry.declaration.start);
}

void Store::save(wire::SnapshotWriter& writer) const {
  writer.write_chunk(wire::kCoreChunk, [&] {
    writer.write_number(random.state);
    for (const Entry& entry : entries_) {
      if (!is_worth_saving(entry)) continue;
      writer.write_text(entry.declaration.name);
      write_datum(writer, entry.value.get());
    }
  });
}

cine_status Store::restore(const wire::SnapshotReader& snapshot, std::span<const char*> dropped,
                           std::uint32_t& dropped_count) {
  dropped_count = 0;
  if (snapshot.status() != CINE_OK) return snapshot.status();
  wire::ChunkReader reader = snapshot.chunk(wire::kCoreChunk);
  const std::uint64_t saved_random = reader.read_number();
  if (!for_each_saved(reader, [](const char* /*name*/, const Datum& /*value*/) {}))
    return CINE_ERROR_DAMAGED;

  reset();
  random.state = saved_random;
  for_each_saved(reader, [&](const char* name, const Datum& saved) {
    Entry* entry = find_as_written(name);
    const std::optional<Datum> value =
        entry != nullptr ? entry->declaration.accept_unchanged(saved) : std::nullopt;
    if (value) return entry->value.set(*value);
    if (dropped_count < dropped.size()) dropped[dropped_count] = name;
    ++dropped_count;
  });
  return CINE_OK;
}

}  // namespace cine::story
