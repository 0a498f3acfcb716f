#pragma once

#include "tests/fuzz/targets.hpp"

// The targets that take bytes which the runtime reads, and their seeds.

namespace cine::fuzz {

void open_pack(std::string_view input);
Inputs pack_seeds();

/// Takes a player's or a director's snapshot, after a byte that picks its asset.
void restore_snapshot(std::string_view input);
Inputs snapshot_seeds();

void restore_store(std::string_view input);
Inputs store_seeds();

}  // namespace cine::fuzz
