#include "runtime/api/sized.hpp"
#include "runtime/director/snapshot.hpp"

using namespace cine;
using namespace cine::direct;

cine_status cine_director_save(const cine_director* director, void* buffer, size_t capacity,
                               size_t* written) {
  if (director == nullptr || written == nullptr) return CINE_ERROR_ARGUMENT;
  const std::span room{static_cast<std::byte*>(buffer), buffer != nullptr ? capacity : 0};
  wire::SnapshotWriter writer(room, kDirectorSnapshot);
  save(unwrap(director), writer);
  return writer.finish(*written);
}

cine_status cine_director_restore(cine_director* director, const void* snapshot, size_t size,
                                  const cine_asset* const* sources, uint32_t count,
                                  cine_restored* restored) {
  if (director == nullptr || snapshot == nullptr || (sources == nullptr && count > 0))
    return CINE_ERROR_ARGUMENT;
  if (restored != nullptr && !api::is_sized(restored)) return CINE_ERROR_ARGUMENT;
  cine_restored outcome{0, false, ""};
  const wire::SnapshotReader reader({static_cast<const std::byte*>(snapshot), size},
                                    kDirectorSnapshot);
  const cine_status status = restore(unwrap(director), reader, {sources, count}, outcome);
  api::copy_out(outcome, restored);
  return status;
}
