#pragma once

#include <optional>
#include <span>

#include "cli/platform/terminal.hpp"
#include "runtime/format/views.hpp"

namespace cine::cli {

struct BoundsRow {
  wire::AssetView asset;
  std::string file;
  std::optional<double> budget;  ///< In seconds.

  bool is_over_budget() const;
};

/// The lines of an asset, prompts and options included, and the words in them.
struct TextCounts {
  std::size_t lines = 0;
  std::size_t words = 0;
};
TextCounts count_words(const wire::AssetView& asset);

/// A row for each asset with totals below, and for a single one the route that explains it.
void write_bounds_table(std::span<const BoundsRow> assets, Output& out);

}  // namespace cine::cli
