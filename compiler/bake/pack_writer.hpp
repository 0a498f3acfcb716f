#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/bake/sections.hpp"

namespace cine::bake {

/// Collects the sections of assets, and lays them out as a `.cine` file.
class PackWriter {
 public:
  /// Reserves room for the strings of `assets`, which must outlive the writer.
  explicit PackWriter(std::span<const ir::Asset* const> assets);

  Pools& pools() { return pools_; }

  /// Assets must be added in the order of their ids, with sections that use this writer's pools.
  void add_asset(const ir::Asset& asset, Sections& sections);

  /// Returns the file in consecutive pieces. Throws `std::length_error` if it exceeds 4 GiB.
  std::vector<std::string> finish();

 private:
  Pools pools_;
  std::vector<wire::Asset> asset_rows_;
  /// Offsets, and the entries of the shared sections, are filled in by `finish`.
  std::vector<wire::DirectoryEntry> directory_{wire::kSharedSections};
  std::vector<std::string> asset_bytes_;  ///< For each asset, its sections end to end.
  wire::Features required_features_ = 0;
};

}  // namespace cine::bake
