#include "compiler/base/strings.hpp"

#include "cli/commands/check/fixes.hpp"
#include "cli/commands/compile_strings.hpp"
#include "cli/export/strings/merge.hpp"
#include "cli/platform/write_file.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/numbers.hpp"
#include "validate/rules/translations.hpp"

namespace cine::cli {
namespace {

/// A translator's file, with the units whose strings it holds.
struct StringsFile {
  const validate::Language* language = nullptr;
  std::vector<const driver::Unit*> units;
  FixedFile update;
  std::string summary;
};

std::vector<StringsFile> files_of(const driver::Compilation& compilation, Files& files) {
  std::map<std::string, StringsFile> by_path;
  for (const driver::Unit& unit : compilation.units()) {
    for (const driver::UnitTranslation& translation : unit.translations) {
      StringsFile& file = by_path[files.identity(translation.language->strings_path)];
      if (file.language == nullptr) file.language = translation.language;
      file.units.push_back(&unit);
    }
  }
  std::vector<StringsFile> all;
  all.reserve(by_path.size());
  for (auto& [path, file] : by_path) all.push_back(std::move(file));
  return all;
}

void require_unique_keys(const driver::Compilation& compilation, Console& console) {
  Diagnostics shared = compilation.diagnostics();
  std::erase_if(shared, [](const Diagnostic& each) {
    return each.rule != &validate::duplicate_text_key_rule() || each.severity != Severity::Error;
  });
  if (shared.empty()) return;
  write_text(shared, console.err);
  throw Failure(Status::FaultyContent,
                "a key can hold only one translation, so nothing was written");
}

std::string summary_of(std::span<const MergedEntry> entries, std::size_t strings) {
  const auto count = [&](const auto& is_so) { return std::ranges::count_if(entries, is_so); };
  const auto to_translate = count([](const MergedEntry& entry) {
    return entry.string != nullptr && (entry.old == nullptr || trim(entry.old->text).empty());
  });
  const auto to_review = count([](const MergedEntry& entry) {
    return entry.string != nullptr && entry.old != nullptr && !trim(entry.old->text).empty() &&
           (entry.is_stale || entry.is_doubtful || entry.old->needs_review);
  });
  return fmt::format("{}, {} to translate and {} to review", counted(strings, "string"),
                     to_translate, to_review);
}

void work_out_update(StringsFile& file, Files& files) {
  const syntax::StringTable& table = file.language->strings.value();
  Arena paths;
  const std::vector<ProjectString> strings = project_strings(file.units, paths);
  const std::vector<MergedEntry> entries = merge_strings(strings, table);
  const auto write = table.format() == syntax::StringFormat::Po ? po_text : csv_text;
  std::string text = write(entries, table, file.language->code);
  file.summary = summary_of(entries, strings.size());
  if (table.file() == nullptr) {
    file.update = {file.language->strings_path, "", std::move(text)};
    return;
  }
  file.update =
      edit_file(files, *table.file(), {{Span::of(0, table.file()->text.size()), std::move(text)}});
  if (file.update.after != file.update.before) require_writable(file.update);
}

}  // namespace

Status run_strings(const Context& context) {
  const driver::Compilation& compilation = compile_strings(for_whole_projects(context));
  require_unique_keys(compilation, context.console);
  std::vector<StringsFile> files = files_of(compilation, context.files);
  if (files.empty())
    throw Failure(
        Status::WrongCall,
        "there is no translation to write; add `translations: {de: loc/de.po}` to cine.yaml");
  for_each_index(files.size(), context.request.workers, "Merged",
                 [&](std::size_t index) { work_out_update(files[index], context.files); });
  for (const StringsFile& file : files) {
    const bool is_same = file.update.after == file.update.before;
    if (file.language->strings->file() == nullptr) {
      write_file(file.update.path, file.update.after);
    } else if (!is_same) {
      save_fixed_file(file.update);
    }
    context.console.out.write(fmt::format("{} {}: {}.\n", is_same ? "Kept" : "Wrote",
                                          printable(file.update.path), file.summary));
  }
  return Status::Success;
}

}  // namespace cine::cli
