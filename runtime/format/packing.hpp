#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "runtime/format/codec.hpp"

// Loading and storing by table, with the same bytes as `load` and `store`. Those make code for each
// record, which suits rows that are read on every frame. Here one loop serves all records.

namespace cine::wire {

/// Bytes of a struct that are stored just as they lie, or reversed on a big-endian processor.
struct Run {
  std::uint16_t offset = 0;
  std::uint8_t size = 0;
  bool is_bool = false;  ///< Any stored byte but zero must become `true`.
};

/// How one type of record is stored.
struct Packing {
  std::span<const Run> runs;
  std::size_t stored_size = 0;
};

/// A record whose members' offsets can be found at compile time, by comparing addresses.
template <class Record>
union Overlay {
  constexpr Overlay() : record() {}

  Record record;
  std::byte bytes[sizeof(Record)];
};

/// A visitor that lists the runs of a record that begins at `start`.
class RunCollector : public ScalarVisitor<RunCollector> {
 public:
  constexpr explicit RunCollector(const std::byte* start) : start_(start) {}

  template <Scalar T>
  constexpr void scalar(T& field) {
    std::uint16_t offset = 0;
    while (static_cast<const void*>(start_ + offset) != &field) ++offset;
    add({offset, sizeof(T), std::is_same_v<T, bool>});
  }

  std::array<Run, 128> runs{};
  std::size_t count = 0;

 private:
  static constexpr bool can_join(const Run& last, const Run& next) {
    return std::endian::native == std::endian::little && !last.is_bool && !next.is_bool &&
           last.offset + last.size == next.offset && last.size + next.size <= UINT8_MAX;
  }

  constexpr void add(const Run& run) {
    if (count > 0 && can_join(runs[count - 1], run)) {
      runs[count - 1].size += run.size;
    } else {
      runs[count++] = run;
    }
  }

  const std::byte* start_;
};

template <class Record>
constexpr auto collect_runs() {
  static_assert(std::is_trivially_copyable_v<Record>);
  Overlay<Record> overlay;
  RunCollector collector(overlay.bytes);
  overlay.record.fields(collector);
  return std::pair(collector.runs, collector.count);
}

template <class Record>
inline constexpr auto kRuns = [] {
  constexpr auto kCollected = collect_runs<Record>();
  std::array<Run, kCollected.second> runs;
  std::copy_n(kCollected.first.begin(), runs.size(), runs.begin());
  return runs;
}();

template <class Record>
inline constexpr Packing kPacking{kRuns<Record>, kStoredSize<Record>};

/// `record` must be of the type that `packing` is for.
void pack(const Packing& packing, const void* record, std::byte* bytes);

/// Members that are not stored keep their values.
void unpack(const Packing& packing, const std::byte* bytes, void* record);

}  // namespace cine::wire
