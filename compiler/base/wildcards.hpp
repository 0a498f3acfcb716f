#pragma once

#include "compiler/base/strings.hpp"

namespace cine {

/// Wildcard matching that only backtracks to the last star. `is_star(p)` says whether the pattern
/// has a star at `p`, and `step(p, s)` moves both positions past one element and says whether it
/// matched.
template <class IsStar, class Step>
bool match_with_stars(std::size_t pattern_size, std::size_t subject_size, const IsStar& is_star,
                      const Step& step) {
  std::size_t in_pattern = 0;
  std::size_t in_subject = 0;
  std::size_t after_star = kNowhere;
  std::size_t retry_at = 0;
  while (in_subject < subject_size) {
    if (in_pattern < pattern_size && is_star(in_pattern)) {
      after_star = ++in_pattern;
      retry_at = in_subject;
    } else if (in_pattern == pattern_size || !step(in_pattern, in_subject)) {
      if (after_star == kNowhere) return false;
      in_pattern = after_star;
      in_subject = ++retry_at;
    }
  }
  while (in_pattern < pattern_size && is_star(in_pattern)) ++in_pattern;
  return in_pattern == pattern_size;
}

}  // namespace cine
