#include "compiler/base/parallel.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <fmt/core.h>
#include <mutex>
#include <thread>
#include <vector>

namespace cine {
namespace {

using namespace std::chrono_literals;

/// Shows how far the work has got, from a thread of its own so that one slow file does not stall
/// it.
class ProgressLine {
 public:
  ProgressLine(const Workers& workers, std::string_view verb, const std::atomic<std::size_t>& done,
               std::size_t count) {
    // WebAssembly has one core, and no threads.
    if (!workers.show_progress || std::thread::hardware_concurrency() == 1) return;
    thread_ = std::thread([=, this, &workers, &done] {
      std::unique_lock lock(mutex_);
      bool has_shown = false;
      while (!wake_.wait_for(lock, has_shown ? 100ms : 1000ms, [this] { return finished_; })) {
        workers.show_progress(fmt::format("{} {} of {} files", verb, done.load(), count));
        has_shown = true;
      }
      if (has_shown) workers.show_progress("");
    });
  }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  ~ProgressLine() {
    if (!thread_.joinable()) return;
    {
      const std::scoped_lock lock(mutex_);
      finished_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  bool finished_ = false;
  std::thread thread_;
};

}  // namespace

void for_each_index(std::size_t count, const Workers& workers, std::string_view verb,
                    const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto take_work = [&] {
    for (std::size_t index = next++; index < count; index = next++, ++done) {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };

  const ProgressLine progress(workers, verb, done, count);
  const std::size_t wanted = workers.jobs > 0 ? workers.jobs : std::thread::hardware_concurrency();
  std::vector<std::thread> threads;
  try {
    while (threads.size() + 1 < std::min(wanted, count)) threads.emplace_back(take_work);
  } catch (const std::system_error&) {
    // The system allows no more threads, so the ones already started do the work.
  }
  take_work();
  for (std::thread& thread : threads) thread.join();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace cine
