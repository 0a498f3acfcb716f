#pragma once

#include <deque>
#include <map>
#include <set>

#include "cli/play/options.hpp"
#include "runtime/math/pose.hpp"

namespace cine::cli {

using Flags = std::map<std::string, std::int32_t, std::less<>>;

/// `NAME`, `NAME=true`, `NAME=false` or `NAME=` and a whole number. Throws a `Failure` otherwise.
std::pair<std::string, std::int32_t> parse_flag(std::string_view setting);

/// What outlasts each play of a run without a game, and what is still to be done as was asked.
struct Surroundings {
  /// Throws a `Failure` for a flag's setting that makes no sense.
  explicit Surroundings(const PlayOptions& options);

  std::int32_t flag(std::string_view name) const;

  Walks walks;
  Flags flags;
  std::deque<std::uint32_t> choices;
  std::map<std::string, std::deque<std::int32_t>, std::less<>> answers;
  /// By id: where a test has put someone, or a play has left them.
  std::map<std::string, Transform, std::less<>> places;
  std::set<std::string, std::less<>> absent;
};

}  // namespace cine::cli
