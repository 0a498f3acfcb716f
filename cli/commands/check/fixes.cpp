#include "cli/commands/check/fixes.hpp"

#include <filesystem>

#include "cli/platform/write_file.hpp"
#include "compiler/base/disk.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/source/limits.hpp"

namespace cine::cli {
namespace {

constexpr int kMostPasses = 8;

/// Decoding keeps every length in UTF-8, as it only turns a lone CR into LF.
std::string encode(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::Utf8 || encoding == Encoding::Utf8WithBom) return std::string(text);
  std::string bytes;
  const auto add_unit = [&](char32_t unit) {
    const std::array halves{static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
    const std::size_t first = encoding == Encoding::Utf16Big ? 1 : 0;
    bytes += {halves[first], halves[1 - first]};
  };
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).bytes) {
    const char32_t point = code_point_at(text, at).value;
    if (point > 0xFFFF) add_unit(0xD800 + ((point - 0x10000) >> 10U));
    add_unit(point > 0xFFFF ? 0xDC00 + (point & 0x3FFU) : point);
  }
  return bytes;
}

/// Every byte outside a fix is copied unchanged. Where fixes overlap, only the first is applied.
void apply_fixes(const SourceFile& file, std::vector<Fix> fixes, FixedFile& fixed) {
  std::ranges::stable_sort(fixes, {}, [](const Fix& fix) { return fix.span.begin; });
  const std::size_t bom_size = file.encoding == Encoding::Utf8          ? 0
                               : file.encoding == Encoding::Utf8WithBom ? 3
                                                                        : 2;
  const std::string bytes = std::move(fixed.after);
  fixed.after = bytes.substr(0, bom_size);
  std::size_t byte = bom_size;
  std::uint32_t reached = 0;
  for (const Fix& fix : fixes) {
    if (fix.span.begin < reached) continue;
    const std::size_t kept = encode(file.spelling({reached, fix.span.begin}), file.encoding).size();
    fixed.after.append(bytes, byte, kept).append(encode(fix.replacement, file.encoding));
    byte += kept + encode(file.spelling(fix.span), file.encoding).size();
    reached = fix.span.end;
    ++fixed.fixes;
  }
  fixed.after.append(bytes, byte);
}

/// Applies the diagnostics' fixes in memory, and returns whether there were any.
bool fix_once(Files& files, const Diagnostics& diagnostics, std::map<std::string, FixedFile>& all) {
  std::map<const SourceFile*, std::vector<Fix>> by_file;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.fix && !diagnostic.file->fault)
      by_file[diagnostic.file].push_back(*diagnostic.fix);
  }
  for (auto& [file, fixes] : by_file) {
    if (const auto earlier = all.find(file->path); earlier != all.end()) {
      apply_fixes(*file, std::move(fixes), earlier->second);
    } else {
      all.emplace(file->path, edit_file(files, *file, std::move(fixes)));
    }
  }
  return !by_file.empty();
}

}  // namespace

FixedFile edit_file(Files& files, const SourceFile& file, std::vector<Fix> edits) {
  FixedFile fixed{file.path};
  std::error_code error;
  fixed.before = fixed.after = files.bytes(file.path, kMaxFileBytes, error);
  if (error || SourceFile::decode(file.path, fixed.after).text != file.text)
    throw Failure(Status::WrongCall,
                  fmt::format("{} changed while it was being checked", file.path));
  apply_fixes(file, std::move(edits), fixed);
  return fixed;
}

std::vector<FixedFile> find_fixes(
    Files& files, const driver::Request& request,
    const std::function<Diagnostics(const driver::Compilation&)>& select) {
  std::map<std::string, FixedFile> all;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    Files draft;
    for (const auto& [path, text] : files.unsaved()) draft.set_unsaved(path, text);
    for (const auto& [path, fixed] : all) draft.set_unsaved(path, fixed.after);
    const driver::Compilation compilation(draft, request);
    if (!fix_once(draft, select(compilation), all)) break;
  }
  std::vector<FixedFile> changed;
  for (auto& [path, fixed] : all) {
    if (fixed.after != fixed.before) changed.push_back(std::move(fixed));
  }
  return changed;
}

void require_writable(const FixedFile& file) {
  namespace fs = std::filesystem;
  std::error_code error;
  // Renaming would bypass the read-only flag, with which some version control systems mark a file
  // as not checked out.
  if ((fs::status(disk_path(file.path), error).permissions() & fs::perms::owner_write) ==
      fs::perms::none)
    throw Failure(Status::WrongCall, fmt::format("cannot change {}: it is read-only", file.path));
  if (read_file(file.path, kMaxFileBytes, error) != file.before)
    throw Failure(Status::WrongCall,
                  fmt::format("{} changed while it was being checked", file.path));
}

void save_fixed_file(const FixedFile& file) {
  require_writable(file);
  write_file(file.path, file.after, Ownership::Keep);
}

}  // namespace cine::cli
