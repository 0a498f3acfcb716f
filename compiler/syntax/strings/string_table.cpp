#include "compiler/syntax/strings/string_table.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/strings/csv.hpp"
#include "compiler/syntax/strings/po.hpp"

namespace cine::syntax {
namespace {

/// Returns whether the file is text that can be parsed.
bool check_text(Reporter& report, StringFormat format) {
  const std::optional<TextFault>& fault = report.file().fault;
  if (fault) {
    Reporter::Builder finding = report_text_fault(report, *fault);
    if (!fault->is_too_large)
      finding.also(format == StringFormat::Csv ? "in Excel, that is the type \"CSV UTF-8\""
                                               : "`msgconv --to-code=UTF-8` does so");
    return false;
  }
  const std::optional<SyntaxError> artifact = find_tool_artifact(report.file().text);
  if (artifact) report_error(report, *artifact);
  return !artifact;
}

}  // namespace

std::optional<StringFormat> string_format_of(std::string_view path) {
  const std::string extension = paths::extension(path);
  if (extension == ".po") return StringFormat::Po;
  return extension == ".csv" ? std::optional(StringFormat::Csv) : std::nullopt;
}

StringTable::StringTable(StringFormat format, const SourceFile* file, Diagnostics& diagnostics)
    : format_(format), file_(file) {
  if (file == nullptr) return;
  Reporter report(*file, diagnostics);
  if (!check_text(report, format)) return;
  entries_ = format == StringFormat::Po ? parse_po(report, strings_) : parse_csv(report, strings_);
  keys_.reserve(entries_.size());
  for (std::uint32_t row = 0; row < entries_.size(); ++row) {
    if (constexpr std::uint32_t kAhead = 8; row + kAhead < entries_.size())
      keys_.prefetch(entries_[row + kAhead].key);
    add_to_index(row, report);
  }
}

void StringTable::add_to_index(std::uint32_t row, Reporter& report) {
  const StringEntry& entry = entries_[row];
  if (entry.key.empty() || entry.is_obsolete) return;
  const StringIndex::Added added = keys_.add(entry.key);
  if (added.is_new) return rows_.push_back(row);
  report.at(rules::kDuplicateId, entry.key_span, "another entry has the key {}", quoted(entry.key))
      .note(entries_[rows_[added.number]].key_span, "this is that entry")
      .help("remove one of them");
}

const StringEntry* StringTable::find(std::string_view key) const {
  const std::optional<std::uint32_t> found = keys_.find(key);
  return found ? &entries_[rows_[*found]] : nullptr;
}

bool StringTable::is_made_from(const StringEntry& entry, std::string_view source,
                               std::uint32_t lock) const {
  return format_ == StringFormat::Po ? entry.source == source : is_same_lock(entry.source, lock);
}

}  // namespace cine::syntax
