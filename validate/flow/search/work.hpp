#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>

namespace cine::flow {

/// Ends a search that has used up its steps. `Work::attempt` catches it.
struct OutOfSteps : std::exception {};

/// Limits searches by a count of steps and never by the clock, so that every machine gives the same
/// verdict. A step is about the work of making one node of a diagram.
class Work {
 public:
  explicit Work(std::int64_t steps) : limit_(steps) {}

  std::int64_t used() const { return used_; }
  bool is_used_up() const { return used_ >= limit_; }

  void spend(std::size_t steps) {
    used_ += static_cast<std::int64_t>(steps);
    if (used_ > limit_) throw OutOfSteps();
  }

  /// Runs `search` with at most `steps` of those that are left, and returns whether it finished.
  template <class Search>
  bool attempt(std::int64_t steps, const Search& search) {
    const std::int64_t outer = limit_;
    limit_ = std::min(limit_, used_ + steps);
    bool has_finished = true;
    try {
      search();
    } catch (const OutOfSteps&) {
      has_finished = false;
    }
    limit_ = outer;
    return has_finished;
  }

 private:
  std::int64_t used_ = 0;
  std::int64_t limit_;
};

}  // namespace cine::flow
