#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/read/kinds.hpp"

namespace cine::read {

struct ParsedFile {
  std::optional<syntax::Document> document;  ///< None if the file does not parse.
  std::optional<Kind> kind;                  ///< Judged by the text if there is no tree.
  Diagnostics diagnostics;                   ///< Why the file does not parse.
};

/// Parses by the file's extension, and as JSON if that is not one of cine's.
ParsedFile parse_file(const SourceFile& file);

/// The parsed files of one run. A stage or a track may be both an input and a dependency of other
/// inputs, and this has it parsed only once. Safe to use from several threads.
class ParsedFiles {
 public:
  /// Parses the file when it is first asked for.
  std::shared_ptr<const ParsedFile> of(const SourceFile& file);

  /// Like `of(file)->kind`, but needs no second parse after `release`.
  std::optional<Kind> kind_of(const SourceFile& file);

  /// Lets go of a file's tree, which takes several times the memory of its text.
  void release(const SourceFile& file);

 private:
  struct CacheEntry {
    std::mutex mutex;  ///< Held while the file is parsed.
    std::shared_ptr<const ParsedFile> parsed;
    bool is_kind_known = false;
    std::optional<Kind> kind;
  };

  CacheEntry& entry_of(const SourceFile& file);
  static void fill(CacheEntry& entry, const SourceFile& file);

  std::mutex mutex_;
  std::unordered_map<const SourceFile*, CacheEntry> entries_;
};

}  // namespace cine::read
