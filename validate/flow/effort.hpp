#pragma once

#include "validate/flow/search/work.hpp"

namespace cine::flow {

/// Every question is first tried with a few steps of its own, so that one hard question cannot
/// starve the easy ones. Those that are left draw on a reserve, which all of a program's share.
class Effort {
 public:
  /// The most steps that one search may take from the reserve.
  static constexpr std::int64_t kLongSearch = 4'000'000;

  explicit Effort(std::int64_t reserve) : reserve_(reserve) {}

  /// Calls `settle(work, steps)`, where `steps` is what one search may take, until it returns true.
  /// It may run out of work instead. Returns whether the question was settled.
  template <class Settle>
  bool settle(std::int64_t short_search, const Settle& settle) {
    constexpr std::int64_t kSearches = 8;
    bool is_settled = false;
    Work own(kSearches * short_search);
    own.attempt(kSearches * short_search, [&] { is_settled = settle(own, short_search); });
    if (is_settled || reserve_.is_used_up()) return is_settled;
    reserve_.attempt(kSearches * kLongSearch, [&] { is_settled = settle(reserve_, kLongSearch); });
    return is_settled;
  }

 private:
  Work reserve_;
};

}  // namespace cine::flow
