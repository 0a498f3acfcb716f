#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace cine {

struct Workers {
  unsigned jobs = 0;  ///< 0 for one thread a core.
  /// If it is set, work that takes over a second passes it a line that says how far the work has
  /// got, and an empty line at the end. It is called from another thread, and may not throw.
  std::function<void(std::string_view)> show_progress;
};

/// Calls `work` with each index below `count`, in no set order. If calls throw, the exception of
/// the lowest index is rethrown, once all have finished. `verb` begins the progress line, as in
/// "Checked".
void for_each_index(std::size_t count, const Workers& workers, std::string_view verb,
                    const std::function<void(std::size_t)>& work);

}  // namespace cine
