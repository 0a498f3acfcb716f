#pragma once

#include "compiler/base/arena.hpp"
#include "compiler/base/string_index.hpp"
#include "compiler/diagnostics/diagnostic.hpp"

// One language's translations, from a PO or a CSV file.

namespace cine::syntax {

enum class StringFormat : std::uint8_t { Po, Csv };

/// The format that a path's extension names, in any letter case.
std::optional<StringFormat> string_format_of(std::string_view path);

/// An entry of a PO file, or a row of a CSV file.
struct StringEntry {
  std::string_view key;     ///< Empty for one that is not cine's, such as a PO file's header.
  std::string_view source;  ///< What was translated: the `msgid`, or the `lock`.
  std::string_view text;
  std::string_view language;    ///< As a CSV row or a PO file's header declares it, or empty.
  std::string_view noted_lock;  ///< That of the source text which a CSV row's comment shows.
  Span span;                    ///< All of it, with its comments but without its last line end.
  Span key_span;
  Span text_span;
  bool needs_review = false;  ///< A tool or a person has marked it so.
  bool is_obsolete = false;
  bool is_marked_obsolete = false;  ///< A CSV row whose string had gone at the last update.
};

class StringTable {
 public:
  /// Reports the file's faults. A file that is null has no entries.
  StringTable(StringFormat format, const SourceFile* file, Diagnostics& diagnostics);

  StringFormat format() const { return format_; }
  const SourceFile* file() const { return file_; }
  std::span<const StringEntry> entries() const { return entries_; }

  /// The entry with this key that is not obsolete; null if there is none.
  const StringEntry* find(std::string_view key) const;

  /// Whether an entry was made from this source text. `lock` is that text's `short_sha256`, which
  /// only a CSV file needs.
  bool is_made_from(const StringEntry& entry, std::string_view source, std::uint32_t lock) const;

 private:
  void add_to_index(std::uint32_t row, Reporter& report);

  StringFormat format_;
  const SourceFile* file_;
  Arena strings_;
  std::vector<StringEntry> entries_;
  StringIndex keys_;
  std::vector<std::uint32_t> rows_;  ///< In the order of `keys_`.
};

}  // namespace cine::syntax
