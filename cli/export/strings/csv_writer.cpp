#include <unordered_set>

#include "cli/export/strings/merge.hpp"
#include "compiler/base/printable.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/strings/csv.hpp"

namespace cine::cli {
namespace {

using syntax::CsvColumn;

class CsvWriter {
 public:
  CsvWriter(const syntax::StringTable& table, std::string_view language)
      : old_text_(table.file() != nullptr ? std::string_view(table.file()->text) : ""),
        header_(syntax::find_csv_header(old_text_).value_or(syntax::CsvHeader{})),
        line_end_(old_text_.empty() || old_text_.find("\r\n") != kNowhere ? "\r\n" : "\n"),
        language_(language) {}

  std::string run(std::span<const MergedEntry> entries) {
    write_header();
    for (const MergedEntry& entry : entries) {
      if (entry.string != nullptr) ids_.emplace(entry.string->source->key);
    }
    for (const MergedEntry& entry : entries) {
      load_row(entry.old);
      if (!is_worth_keeping(entry)) continue;
      if (entry.string != nullptr) update_row(entry);
      if (entry.string == nullptr && !entry.old->key.empty()) keep_obsolete_row(*entry.old);
      write_row();
    }
    return std::move(text_);
  }

 private:
  /// The columns of Yarn's that a file lacks are added at its end.
  void write_header() {
    text_ = old_text_.substr(0, header_.span.end);
    for (std::size_t column = 0; column < syntax::kCsvColumns.size(); ++column) {
      if (header_.positions.at(column)) continue;
      if (header_.cells > 0) text_ += header_.separator;
      text_ += syntax::kCsvColumns.at(column);
      header_.positions.at(column) = header_.cells++;
    }
    text_ += line_end_;
  }

  /// Makes an old entry's row the current one, or an empty row if there is no such entry.
  void load_row(const syntax::StringEntry* old) {
    cells_.assign(header_.cells, "");
    if (old == nullptr) return;
    std::size_t at = old->span.begin;
    syntax::read_csv_row(old_text_, header_.separator, at, spans_);
    cells_.resize(std::max(cells_.size(), spans_.size()));
    for (std::size_t index = 0; index < spans_.size(); ++index)
      cells_[index] = old_text_.substr(spans_[index].begin, spans_[index].size());
  }

  /// A row that was never filled in is not kept for a string that has gone.
  bool is_worth_keeping(const MergedEntry& entry) {
    return entry.string != nullptr || entry.old->key.empty() || has_translators_work();
  }

  bool has_translators_work() {
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const bool is_extra = std::ranges::count(header_.positions, index) == 0;
      if (is_extra && !cells_[index].empty()) return true;
    }
    const std::string_view comment = get(CsvColumn::Comment);
    return !get(CsvColumn::Text).empty() ||
           !(comment.empty() || syntax::is_only_a_source_note(comment));
  }

  std::string& cell(CsvColumn column) { return cells_[header_.position_of(column).value()]; }
  std::string_view get(CsvColumn column) { return syntax::text_of_cell(cell(column), strings_); }
  void set(CsvColumn column, std::string_view text) {
    cell(column) = syntax::csv_cell(text, header_.separator);
  }

  /// A row that needs work gets its source in its comment. A note that is there is kept up to date.
  void note_source(const MergedEntry& entry) {
    const ProjectString& string = *entry.string;
    const std::string note =
        syntax::source_note(without_controls(string.source->text), string.source->lock);
    const std::string comment(get(CsvColumn::Comment));
    const bool needs_work =
        entry.is_stale || entry.is_doubtful || trim(get(CsvColumn::Text)).empty();
    const bool has_note = entry.old != nullptr && !entry.old->noted_lock.empty();
    if (!(needs_work || has_note) || comment.starts_with(note))
      return set(CsvColumn::Comment, comment);
    const bool keeps_comment = !comment.empty() && (!get(CsvColumn::Text).empty() ||
                                                    !syntax::is_only_a_source_note(comment));
    set(CsvColumn::Comment, keeps_comment ? fmt::format("{} Before: {}", note, comment) : note);
  }

  void update_row(const MergedEntry& entry) {
    const ProjectString& string = *entry.string;
    if (get(CsvColumn::Language).empty()) set(CsvColumn::Language, language_);
    set(CsvColumn::Id, string.source->key);
    set(CsvColumn::Text, entry.old != nullptr ? entry.old->text : "");
    if (entry.is_doubtful)
      set(CsvColumn::Text, fmt::format("{} {}", syntax::kReviewMark, entry.old->text));
    set(CsvColumn::File, string.file);
    set(CsvColumn::Node, string.node);
    set(CsvColumn::LineNumber, std::to_string(string.line));
    // A stale row keeps its old lock, as that is what marks it.
    set(CsvColumn::Lock, entry.is_stale ? std::string(entry.old->source)
                                        : fmt::format("{:08x}", string.source->lock));
    note_source(entry);
  }

  /// An obsolete row loses its file and line, and gets a new id if another row has taken its own.
  void keep_obsolete_row(const syntax::StringEntry& old) {
    std::string id(old.key);
    while (!ids_.insert(id).second) id += " (obsolete)";
    set(CsvColumn::Id, id);
    set(CsvColumn::Text, old.text);
    set(CsvColumn::File, syntax::kObsoleteMark);
    set(CsvColumn::LineNumber, "");
  }

  void write_row() {
    for (const std::string& spelling : cells_) text_.append(spelling).push_back(header_.separator);
    text_.pop_back();
    text_ += line_end_;
  }

  std::string_view old_text_;
  syntax::CsvHeader header_;
  std::string_view line_end_;
  std::string_view language_;
  std::unordered_set<std::string> ids_;
  std::vector<Span> spans_;
  std::vector<std::string> cells_;  ///< Of the current row, as they are spelt.
  Arena strings_;
  std::string text_;
};

}  // namespace

std::string csv_text(std::span<const MergedEntry> entries, const syntax::StringTable& table,
                     std::string_view language) {
  // Excel needs a byte order mark to read UTF-8. A file that exists keeps the encoding that it has.
  return (table.file() == nullptr ? "\uFEFF" : "") + CsvWriter(table, language).run(entries);
}

}  // namespace cine::cli
