#pragma once

#include "validate/sim/story_state.hpp"
#include "validate/sim/story_value.hpp"

// The values of flags and variables that an asset's conditions can tell apart.

namespace cine::sim {

/// Returns a range for each flag of an asset, or none at all if more than tests may read them.
std::vector<TestedRange> tested_ranges(const cine_asset* asset);

/// Lists of answers stop growing at about this size.
inline constexpr std::size_t kMostAnswers = 256;

/// The answers to an await that are worth trying, by the name of their flag or variable.
using CandidateAnswers = std::map<std::string_view, std::vector<StoryValue>>;

/// For an asset and those that it plays. The names are borrowed from their pack.
CandidateAnswers candidate_answers(const cine_asset* asset);

}  // namespace cine::sim
