#pragma once

#include "validate/driver/unit.hpp"

// Bringing a translator's file up to date with the sources, whatever its format.

namespace cine::cli {

/// A string, with what a translator is told of it.
struct ProjectString {
  const read::SourceString* source = nullptr;
  std::string_view file;  ///< From the project's folder.
  std::uint32_t line = 0;
  std::string_view node;
  std::string speaker;  ///< Empty if nobody says it.
  std::string tags;
  std::string_view asset;  ///< Its asset's id if its key comes from its place, and else empty.
};

/// The strings of these units, each key once. `paths` keeps the names of their files.
std::vector<ProjectString> project_strings(std::span<const driver::Unit* const> units,
                                           Arena& paths);

/// One entry of the file that is to be written.
struct MergedEntry {
  const ProjectString* string = nullptr;     ///< Null if it is obsolete, or is not cine's.
  const syntax::StringEntry* old = nullptr;  ///< Null if it is new.
  bool is_stale = false;                     ///< Its translation is of another source text.
  bool is_doubtful = false;                  ///< Its translation may be that of an identical text.
};

/// Has every old entry once, in its order, and each new one after the string before it.
///
/// A translation follows its source text to another key, as when an option has been inserted above
/// one that has no key of its own. If such texts are the same and their translations are not, it is
/// not known which is which, so they are marked for review.
std::vector<MergedEntry> merge_strings(std::span<const ProjectString> strings,
                                       const syntax::StringTable& table);

/// These give the whole text of a file. What a translator has written in it stays.
std::string po_text(std::span<const MergedEntry> entries, const syntax::StringTable& table,
                    std::string_view language);
std::string csv_text(std::span<const MergedEntry> entries, const syntax::StringTable& table,
                     std::string_view language);

}  // namespace cine::cli
