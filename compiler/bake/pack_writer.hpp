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
  /// Their translations are added with them.
  void add_asset(const ir::Asset& asset, Sections& sections);

  /// Returns the file in consecutive pieces. Throws `std::length_error` if it exceeds 4 GiB.
  std::vector<std::string> finish();

 private:
  /// The rows of an asset's translations, which hold offsets that only `finish` knows.
  struct TranslationRows {
    std::size_t asset = 0;
    std::size_t directory_entry = 0;
    std::size_t piece = 0;  ///< The one of `asset_bytes_` that holds them.
    std::vector<wire::Translation> rows;
  };

  wire::Asset header_of(const ir::Asset& asset, Sections& sections);
  void add_rows(Sections& sections, std::span<const wire::Section> tags, wire::Asset& owner);
  void add_translation(const ir::Asset& translation, Sections& of_asset);
  void store_translation_rows(const TranslationRows& translations);

  Pools pools_;
  std::vector<TranslationRows> translations_;
  std::vector<wire::Asset> asset_rows_;
  /// Offsets, and the entries of the shared sections, are filled in by `finish`.
  std::vector<wire::DirectoryEntry> directory_{wire::kSharedSections};
  std::vector<std::string>
      asset_bytes_;  ///< For each asset and translation, its sections end to end.
  wire::Features required_features_ = 0;
};

}  // namespace cine::bake
