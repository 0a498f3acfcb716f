#pragma once

#include <cstdint>
#include <string_view>

namespace cine::cli {

enum class Search : std::uint8_t {
  Plain,    ///< `find` without a pattern.
  First,    ///< `find` and `match`.
  Each,     ///< `gmatch`, for which `^` is no anchor.
  Replace,  ///< `gsub`.
};

/// The steps that Lua's string library would take over a search, counting no further than just past
/// `most`.
///
/// Its matcher backtracks with no hook and no limit, so the search is rehearsed here first. The
/// results still come from Lua.
std::uint64_t search_cost(std::string_view subject, std::size_t start, std::string_view pattern,
                          Search search, std::uint64_t most);

}  // namespace cine::cli
