#include "cli/report/table.hpp"

#include <algorithm>

#include "compiler/base/printable.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {

void write_table(std::span<const TableRow> rows, std::size_t text_columns, bool has_total,
                 Output& out) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const TableRow& row : rows) {
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  for (const TableRow& row : rows) {
    std::string line;
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      const std::string padding(widths[column] - width_of(row[column]), ' ');
      line += (column < text_columns ? row[column] + padding : padding + row[column]) + "  ";
    }
    line += row.back();
    line = std::string(trim(line));
    const bool is_bold = &row == &rows.front() || (has_total && &row == &rows.back());
    out.write((is_bold ? out.paint(Style::Bold, line) : line) + '\n');
  }
}

}  // namespace cine::cli
