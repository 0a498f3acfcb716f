#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/platform/terminal.hpp"

namespace cine::cli {

using TableRow = std::vector<std::string>;

/// The first row is the heading, and all have as many cells, which must be printable. The first
/// `text_columns` are aligned left and the others right, but for the last, which is not padded.
void write_table(std::span<const TableRow> rows, std::size_t text_columns, bool has_total,
                 Output& out);

}  // namespace cine::cli
