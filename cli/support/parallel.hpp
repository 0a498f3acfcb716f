#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "cli/support/terminal.hpp"

namespace cine::cli {

struct Workers {
  unsigned jobs = 0;           ///< 0 for one a core.
  Output* progress = nullptr;  ///< If it is a terminal, work that takes over a second shows there.
};

/// Calls `work` with each index below `count`, in no set order. If calls throw, the exception of
/// the lowest index comes out, once all have finished.
void for_each_index(std::size_t count, const Workers& workers, std::string_view doing,
                    const std::function<void(std::size_t)>& work);

}  // namespace cine::cli
