#include "compiler/syntax/strings/csv.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler/base/read_number.hpp"
#include "compiler/base/sha256.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax {
namespace {

constexpr std::string_view kNoteLabel = "Source (";

/// The offset after the quote that closes the one at `begin`.
std::size_t end_of_quoted_cell(std::string_view text, std::size_t begin) {
  std::size_t at = begin;
  while (at < text.size() && text[at] == '"') {
    at = text.find('"', at + 1);
    if (at++ == kNowhere)
      throw SyntaxError{Span::of(begin, begin + 1), "this quote is not closed",
                        "end the cell with `\"`, and write `\"\"` for the sign itself"};
  }
  return at;
}

/// A text that begins with apostrophes gets one more, so that it can be told from a guarded one.
bool needs_apostrophe(std::string_view text) {
  return is_like_a_formula(text.substr(std::min(text.find_first_not_of('\''), text.size())));
}

std::optional<CsvHeader> read_header(std::string_view text, char separator, std::size_t at) {
  CsvHeader header{.separator = separator};
  std::vector<Span> cells;
  try {
    read_csv_row(text, separator, at, cells);
  } catch (const SyntaxError&) {
    return {};
  }
  Arena strings;
  for (const Span cell : cells) {
    const std::string_view name = text_of_cell(spelling_in(text, cell), strings);
    for (std::size_t column = 0; column < kCsvColumns.size(); ++column) {
      if (!header.positions.at(column) && same_word(name, kCsvColumns.at(column)))
        header.positions.at(column) = header.cells;
    }
    ++header.cells;
  }
  header.is_spaced = spelling_in(text, cells.back()).starts_with(' ');
  header.span = {cells.front().begin, cells.back().end};
  if (!header.position_of(CsvColumn::Id) || !header.position_of(CsvColumn::Text)) return {};
  return header;
}

std::string_view lock_in_note(std::string_view comment) {
  return comment.starts_with(kNoteLabel) ? comment.substr(kNoteLabel.size(), 8) : "";
}

StringEntry entry_of_row(std::string_view text, const CsvHeader& header,
                         std::span<const Span> cells, Arena& strings) {
  const auto span_of = [&](CsvColumn column) {
    const std::size_t position = header.position_of(column).value_or(cells.size());
    if (position >= cells.size()) return Span{cells.back().end, cells.back().end};
    Span cell = cells[position];
    if (header.is_spaced && spelling_in(text, cell).starts_with(' ')) ++cell.begin;
    return cell;
  };
  const auto text_of = [&](CsvColumn column) {
    return text_of_cell(spelling_in(text, span_of(column)), strings);
  };
  StringEntry entry{.key = trim(text_of(CsvColumn::Id)),
                    .source = trim(text_of(CsvColumn::Lock)),
                    .text = text_of(CsvColumn::Text),
                    .language = trim(text_of(CsvColumn::Language)),
                    .noted_lock = lock_in_note(text_of(CsvColumn::Comment)),
                    .span = {cells.front().begin, cells.back().end},
                    .key_span = span_of(CsvColumn::Id),
                    .text_span = span_of(CsvColumn::Text)};
  // A translator empties the lock to approve a text for the source that the comment shows.
  if (entry.source.empty()) entry.source = entry.noted_lock;
  entry.is_marked_obsolete = text_of(CsvColumn::File) == kObsoleteMark;
  entry.needs_review = entry.text.starts_with(kReviewMark);
  if (entry.key.empty()) return entry;
  for (const Span cell : cells.subspan(std::min(header.cells, cells.size()))) {
    if (cell.size() > 0)
      throw SyntaxError{cell, "this row has more cells than the first has names",
                        fmt::format("put a text that has `{}` in it in double quotes, or give this "
                                    "column a name",
                                    header.separator)};
  }
  return entry;
}

std::optional<double> whole_text_as_number(std::string text) {
  std::ranges::replace(text, ',', '.');
  return read_finite_number(text);
}

}  // namespace

std::optional<CsvHeader> find_csv_header(std::string_view text) {
  const std::size_t after_hint = text.starts_with("sep=") ? text.find('\n') : 0;
  const std::size_t first_name = text.find_first_not_of(",;\t|\r\n", after_hint);
  if (first_name == kNowhere) return {};
  const std::size_t begin = text.rfind('\n', first_name) + 1;
  for (const char separator : {',', ';', '\t', '|'}) {
    if (std::optional<CsvHeader> header = read_header(text, separator, begin)) return header;
  }
  return {};
}

void read_csv_row(std::string_view text, char separator, std::size_t& at,
                  std::vector<Span>& cells) {
  cells.clear();
  for (bool has_more = true; has_more; ++at) {
    const std::size_t begin = at;
    const std::size_t after_quotes = end_of_quoted_cell(text, begin);
    at = after_quotes;
    while (at < text.size() && text[at] != separator && text[at] != '\n') ++at;
    has_more = at < text.size() && text[at] == separator;
    const std::size_t end = !has_more && at > after_quotes && text[at - 1] == '\r' ? at - 1 : at;
    if (after_quotes > begin && end > after_quotes)
      throw SyntaxError{Span::of(begin, end), "this cell goes on after its closing quote",
                        "put all of it in double quotes, and write `\"\"` for the sign itself"};
    cells.push_back(Span::of(begin, end));
  }
}

std::string_view text_of_cell(std::string_view spelling, Arena& strings) {
  std::string_view text = spelling;
  if (spelling.starts_with('"')) text = spelling.substr(1, spelling.size() - 2);
  if (text.size() < spelling.size() &&
      (text.find('"') != kNowhere || text.find('\r') != kNowhere)) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); at += text[at] == '"' ? 2 : 1) {
      if (text[at] != '\r') plain += text[at];
    }
    text = strings.copy(plain);
  }
  return text.starts_with('\'') && needs_apostrophe(text) ? text.substr(1) : text;
}

std::string csv_cell(std::string_view text, char separator) {
  std::string cell = needs_apostrophe(text) ? "'" : "";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  // A spreadsheet may divide a row at any of these, whatever the file's own separator is.
  const bool needs_quotes = cell.find_first_of(",;\t\"\r\n") != kNowhere ||
                            cell.find(separator) != kNowhere || trim(cell).size() < cell.size();
  return needs_quotes ? '"' + cell + '"' : cell;
}

std::string source_note(std::string_view source, std::uint32_t lock) {
  return fmt::format("{}{:08x}): «{}»", kNoteLabel, lock, source);
}

bool is_only_a_source_note(std::string_view comment) {
  constexpr std::string_view kClose = "»";
  const std::size_t around = source_note("", 0).size();
  if (comment.size() < around) return false;
  const std::string_view source = comment.substr(around - kClose.size(), comment.size() - around);
  return comment == source_note(source, short_sha256(source));
}

/// Some spreadsheets also obey the full-width signs.
bool is_like_a_formula(std::string_view text) {
  static constexpr std::array kSigns{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  return std::ranges::any_of(kSigns,
                             [&](const char* sign) { return trim(text).starts_with(sign); });
}

std::vector<StringEntry> parse_csv(Reporter& report, Arena& strings) {
  const std::string_view text = report.file().text;
  std::vector<StringEntry> entries;
  const std::optional<CsvHeader> header = find_csv_header(text);
  if (!header && !trim(text).empty())
    report
        .at(rules::kSyntax, Span::of(0, std::min(text.find_first_of("\r\n"), text.size())),
            "this row does not name the columns `id` and `text`")
        .help("begin the file with `language,id,text,file,node,lineNumber,lock,comment`");
  if (!header) return entries;
  std::vector<Span> cells;
  std::size_t at = header->span.begin;
  try {
    read_csv_row(text, header->separator, at, cells);  // This skips the header.
    while (at < text.size()) {
      read_csv_row(text, header->separator, at, cells);
      entries.push_back(entry_of_row(text, *header, cells, strings));
    }
  } catch (const SyntaxError& error) {
    report_error(report, error);
  }
  return entries;
}

bool is_same_lock(std::string_view cell, std::uint32_t lock) {
  std::uint32_t written = 0;
  const char* end = cell.data() + cell.size();
  if (cell.empty() ||
      (std::from_chars(cell.data(), end, written, 16).ptr == end && written == lock))
    return true;
  const std::string digits = fmt::format("{:08x}", lock);
  const std::optional<double> expected = whole_text_as_number(digits);
  const std::optional<double> saved = whole_text_as_number(std::string(cell));
  if (!expected || !saved) return false;
  const bool may_be_rounded = digits.find('e') != kNowhere;
  return std::abs(*saved - *expected) <= (may_be_rounded ? *expected / 100 : 0);
}

}  // namespace cine::syntax
