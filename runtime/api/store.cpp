#include "runtime/story/store.hpp"

#include "runtime/api/sized.hpp"
#include "runtime/player/player.hpp"
#include "runtime/story/arena.hpp"

using namespace cine;
using story::Store;

static_assert(CINE_MAX_TEXT == wire::kMaxTextBytes && CINE_MAX_CALL_DEPTH == wire::kMaxCallDepth);

size_t cine_store_size(const cine_pack* pack) {
  return pack != nullptr ? saturated_size(Store::size_for(play::unwrap(pack))) : 0;
}

cine_status cine_store_create(void* memory, size_t size, cine_store** store) {
  if (store == nullptr) return CINE_ERROR_ARGUMENT;
  *store = nullptr;
  if (memory == nullptr) return CINE_ERROR_ARGUMENT;
  *store = reinterpret_cast<cine_store*>(Store::create(memory, size));
  return *store != nullptr ? CINE_OK : CINE_ERROR_MEMORY;
}

cine_status cine_store_add(cine_store* store, const cine_pack* pack) {
  if (store == nullptr || pack == nullptr) return CINE_ERROR_ARGUMENT;
  for (std::uint32_t index = 0; index < cine_pack_count(pack); ++index) {
    const cine_status status = story::unwrap(store).add(play::unwrap(cine_pack_asset(pack, index)));
    if (status != CINE_OK) return status;
  }
  return CINE_OK;
}

cine_status cine_store_reset(cine_store* store, uint64_t seed) {
  if (store == nullptr) return CINE_ERROR_ARGUMENT;
  story::unwrap(store).reset();
  story::unwrap(store).random.state = seed;
  return CINE_OK;
}

uint64_t cine_store_seed(const cine_store* store) {
  return store != nullptr ? story::unwrap(store).random.state : 0;
}

cine_status cine_store_set_seed(cine_store* store, uint64_t seed) {
  if (store == nullptr) return CINE_ERROR_ARGUMENT;
  story::unwrap(store).random.state = seed;
  return CINE_OK;
}

cine_status cine_store_get(const cine_store* store, const char* name, cine_value* value) {
  if (store == nullptr || name == nullptr) return CINE_ERROR_ARGUMENT;
  const Store::Entry* entry = story::unwrap(store).find_as_written(name);
  if (entry == nullptr) return CINE_ERROR_NOT_FOUND;
  return api::copy_out(story::to_value(entry->declaration.name, entry->value.get()), value);
}

cine_status cine_store_set(cine_store* store, const char* name, const cine_value* value) {
  if (store == nullptr || name == nullptr || !api::is_sized(value)) return CINE_ERROR_ARGUMENT;
  Store::Entry* entry = story::unwrap(store).find_as_written(name);
  if (entry == nullptr) return CINE_ERROR_NOT_FOUND;
  std::optional<story::Datum> wanted = story::from_value(api::copy_in(value));
  if (wanted) wanted = entry->declaration.accept(*wanted);
  if (!wanted) return CINE_ERROR_ARGUMENT;
  entry->value.set(*wanted);
  return CINE_OK;
}

cine_status cine_store_variable(const cine_store* store, uint32_t index, cine_variable_info* info) {
  if (store == nullptr) return CINE_ERROR_ARGUMENT;
  const std::span<const Store::Entry> entries = story::unwrap(store).entries();
  if (index >= entries.size()) return CINE_ERROR_NOT_FOUND;
  const story::Declaration& declared = entries[index].declaration;
  return api::copy_out(
      {0, static_cast<cine_type>(declared.start.type), static_cast<cine_owner>(declared.owner),
       declared.name, declared.min, declared.max, declared.members},
      info);
}

cine_status cine_store_save(const cine_store* store, void* buffer, size_t capacity,
                            size_t* written) {
  if (store == nullptr || written == nullptr) return CINE_ERROR_ARGUMENT;
  const std::span room{static_cast<std::byte*>(buffer), buffer != nullptr ? capacity : 0};
  wire::SnapshotWriter writer(room, story::kStoreSnapshot);
  story::unwrap(store).save(writer);
  return writer.finish(*written);
}

cine_status cine_store_restore(cine_store* store, const void* snapshot, size_t size,
                               const char** dropped, uint32_t capacity, uint32_t* count) {
  if (store == nullptr || snapshot == nullptr) return CINE_ERROR_ARGUMENT;
  const wire::SnapshotReader reader({static_cast<const std::byte*>(snapshot), size},
                                    story::kStoreSnapshot);
  std::uint32_t dropped_count = 0;
  const cine_status status = story::unwrap(store).restore(
      reader, {dropped, dropped != nullptr ? capacity : 0}, dropped_count);
  if (count != nullptr) *count = dropped_count;
  return status;
}
