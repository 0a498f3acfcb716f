#include "compiler/read/parsed_files.hpp"

#include "compiler/base/log.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::read {

ParsedFile parse_file(const SourceFile& file) {
  ParsedFile parsed;
  Reporter report(file, parsed.diagnostics);
  parsed.document =
      syntax::parse(syntax::syntax_of(file.path).value_or(syntax::Syntax::Json), report);
  parsed.kind = parsed.document ? recognise(*parsed.document) : recognise_text(file);
  return parsed;
}

ParsedFiles::CacheEntry& ParsedFiles::entry_of(const SourceFile& file) {
  const std::scoped_lock lock(mutex_);
  return entries_[&file];
}

void ParsedFiles::fill(CacheEntry& entry, const SourceFile& file) {
  log("parsed {}", file.path);
  entry.parsed = std::make_shared<const ParsedFile>(parse_file(file));
  entry.kind = entry.parsed->kind;
  entry.is_kind_known = true;
}

std::shared_ptr<const ParsedFile> ParsedFiles::of(const SourceFile& file) {
  CacheEntry& entry = entry_of(file);
  const std::scoped_lock lock(entry.mutex);
  if (!entry.parsed) fill(entry, file);
  return entry.parsed;
}

std::optional<Kind> ParsedFiles::kind_of(const SourceFile& file) {
  CacheEntry& entry = entry_of(file);
  const std::scoped_lock lock(entry.mutex);
  if (!entry.is_kind_known) fill(entry, file);
  return entry.kind;
}

void ParsedFiles::release(const SourceFile& file) {
  CacheEntry& entry = entry_of(file);
  const std::scoped_lock lock(entry.mutex);
  entry.parsed.reset();
}

}  // namespace cine::read
