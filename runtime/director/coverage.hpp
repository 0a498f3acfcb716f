#pragma once

#include "runtime/director/director.hpp"

// Automatic shots of a conversation between two, and where the two should stand for them.

namespace cine::direct {

using Candidates = std::array<cine_candidate, CINE_CANDIDATES>;

struct PairPlacement {
  Transform speaker;
  Transform listener;
};

/// Returns none if the host cannot locate the speaker. A missing listener is assumed to stand in
/// front of the speaker.
std::optional<PairPlacement> locate_pair(const Director& director, const cine_who& speaker,
                                         const cine_who& listener);

Candidates candidates_for(const Director& director, const PairPlacement& pair);

/// Cuts to the best candidate shot. Returns false, changing nothing, if no candidate is valid.
bool cover(Director& director, const PairPlacement& pair, cine_cover_shot wanted);

cine_status plan_staging(const Director& director, const PairPlacement& pair, const cine_who& first,
                         const cine_who& second, cine_staging& staging);

}  // namespace cine::direct
