#include "cli/platform/heap.hpp"

#include <cstdlib>
#include <memory>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <sys/mman.h>

namespace cine::cli {
namespace {

constexpr int kMegabyte = 1 << 20;
/// glibc takes no threshold for mapping above 32 MB.
constexpr int kFirstStretch = 30 * kMegabyte;

/// Each small page of fresh memory costs a page fault, so the heap's next stretch is marked for
/// large pages. Its beginning is left out, as that is all that a small run touches.
void ask_for_large_pages() {
  constexpr std::size_t kLargePage = 2U << 20U;
  const std::unique_ptr<void, decltype(&std::free)> stretch(std::malloc(kFirstStretch), std::free);
  if (!stretch) return;
  void* begin = static_cast<char*>(stretch.get()) + kMegabyte / 2;
  std::size_t size = kFirstStretch - kMegabyte / 2;
  if (std::align(kLargePage, kLargePage, begin, size) != nullptr)
    madvise(begin, size - size % kLargePage, MADV_HUGEPAGE);
}

}  // namespace

void tune_heap() {
  // By default each thread's heap grows a page at a time, with a call to the system for each.
  mallopt(M_TOP_PAD, 4 * kMegabyte);
  // The stretch must come from the heap, and stay there when it is freed.
  mallopt(M_TRIM_THRESHOLD, 2 * kFirstStretch);
  mallopt(M_MMAP_THRESHOLD, kFirstStretch + kMegabyte);
  ask_for_large_pages();
  // What is mapped by itself goes back to the system when it is freed.
  mallopt(M_MMAP_THRESHOLD, kMegabyte / 8);
}

}  // namespace cine::cli

#else

void cine::cli::tune_heap() {}

#endif
