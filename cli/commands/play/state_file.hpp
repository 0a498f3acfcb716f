#pragma once

#include "validate/sim/variables.hpp"

// The JSON file of `cine play --state`.

namespace cine::cli {

/// A file that is not there, or is empty, is a new game. Throws a `Failure` for one that cannot be
/// read or is no state file.
sim::SavedStory read_state_file(const std::string& path);

/// Replaces the file atomically. Throws a `Failure` if it cannot.
void write_state_file(const std::string& path, const sim::SavedStory& saved);

/// A seed, or the state of the generator, in decimal digits.
std::optional<std::uint64_t> read_seed(std::string_view digits);

}  // namespace cine::cli
