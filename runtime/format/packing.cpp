#include "runtime/format/packing.hpp"

namespace cine::wire {
namespace {

void copy_run(const Run& run, const std::byte* from, std::byte* to) {
  if (run.is_bool) {
    *to = static_cast<std::byte>(*from != std::byte{0});
  } else if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(to, from, run.size);
  } else {
    std::reverse_copy(from, from + run.size, to);
  }
}

}  // namespace

void pack(const Packing& packing, const void* record, std::byte* bytes) {
  for (const Run& run : packing.runs) {
    copy_run(run, static_cast<const std::byte*>(record) + run.offset, bytes);
    bytes += run.size;
  }
}

void unpack(const Packing& packing, const std::byte* bytes, void* record) {
  for (const Run& run : packing.runs) {
    copy_run(run, bytes, static_cast<std::byte*>(record) + run.offset);
    bytes += run.size;
  }
}

}  // namespace cine::wire
