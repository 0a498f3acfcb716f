#pragma once

#include "compiler/syntax/strings/string_table.hpp"

// Yarn Spinner's table of strings, as it is written and as spreadsheets save it. No packaged CSV
// library gives the place of a cell, which diagnostics and rewriting both need.

namespace cine::syntax {

enum class CsvColumn : std::uint8_t { Language, Id, Text, File, Node, LineNumber, Lock, Comment };

inline constexpr auto kCsvColumns = std::to_array<std::string_view>(
    {"language", "id", "text", "file", "node", "lineNumber", "lock", "comment"});

/// It stands before a text that someone must look at again, as in Yarn Spinner for Unity.
inline constexpr std::string_view kReviewMark = "(NEEDS UPDATE)";

/// What the `file` cell says once the string of a row has gone.
inline constexpr std::string_view kObsoleteMark = "(obsolete)";

struct CsvHeader {
  Span span;  ///< The row of the columns' names. Only `sep=;` and empty rows can come before it.
  char separator = ',';
  bool is_spaced = false;  ///< A space follows each separator, and is no part of the next cell.
  std::size_t cells = 0;
  std::array<std::optional<std::size_t>, kCsvColumns.size()> positions;

  std::optional<std::size_t> position_of(CsvColumn column) const {
    return positions.at(static_cast<std::size_t>(column));
  }
};

/// None unless the text begins with a row that names the columns `id` and `text`.
std::optional<CsvHeader> find_csv_header(std::string_view text);

/// Reads the cells of the row at `at`, with their quotes, and moves `at` to the next row. Throws a
/// `SyntaxError`.
void read_csv_row(std::string_view text, char separator, std::size_t& at, std::vector<Span>& cells);

/// The text of a cell as it is spelt. If that is not a part of the spelling, it is kept in
/// `strings`.
std::string_view text_of_cell(std::string_view spelling, Arena& strings);

/// The reverse. A text that a spreadsheet would take for a formula gets an apostrophe before it.
std::string csv_cell(std::string_view text, char separator);

/// Yarn's columns have none for the source text, so a row's comment may begin with this.
std::string source_note(std::string_view source, std::uint32_t lock);

/// Whether a comment is one such note, with nothing that a person has added.
bool is_only_a_source_note(std::string_view comment);

/// Whether a spreadsheet would take the text for a formula.
bool is_like_a_formula(std::string_view text);

/// Parses the reporter's file. Texts that are not in it verbatim are kept in `strings`.
std::vector<StringEntry> parse_csv(Reporter& report, Arena& strings);

/// Whether a `lock` cell is empty, or holds these eight hex digits. A spreadsheet may have taken
/// them for a number, and saved `00123456` as `123456`, or `12345e67` as `1.23E+71`.
bool is_same_lock(std::string_view cell, std::uint32_t lock);

}  // namespace cine::syntax
