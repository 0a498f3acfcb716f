#include <unordered_set>

#include "cli/commands/check/fixes.hpp"
#include "cli/commands/compile_strings.hpp"
#include "cli/commands/tag/key_edits.hpp"
#include "cli/report/messages.hpp"
#include "compiler/base/ascii.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/sha256.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/strings/csv.hpp"
#include "compiler/syntax/strings/po.hpp"

namespace cine::cli {
namespace {

bool is_recorded(const driver::Unit& unit, std::string_view key) {
  const auto has_it = [&](const validate::Language* language) {
    return language->recordings && language->recordings->find(key);
  };
  return has_it(unit.languages->source) ||
         std::ranges::any_of(unit.languages->translations, has_it);
}

/// Makes keys that no text has yet. The same sources always get the same keys.
class KeyMaker {
 public:
  explicit KeyMaker(std::span<const driver::Unit> units) {
    for (const driver::Unit& unit : units) {
      if (!unit.asset) continue;
      for (const ir::Text& text : unit.asset->texts.rows()) taken_.emplace(text.key);
    }
  }

  /// A text that is recorded under its default key gets that one, so that it keeps its recordings.
  std::string key_for(const driver::Unit& unit, const ir::Text& text) {
    const bool is_yarn = unit.asset->is_yarn;
    const bool can_be_tag = text.key.find_first_of(" \t#$<") == kNowhere;
    if (is_recorded(unit, text.key) && (!is_yarn || can_be_tag))
      return fmt::format("{}{}", is_yarn ? "line:" : "", text.key);
    const std::string_view name = paths::file_name(unit.asset->id);
    std::string prefix =
        std::ranges::all_of(name, is_ascii_name_part) ? fmt::format("{}_", name) : "line_";
    if (is_yarn) prefix = "line:";
    for (std::string seed = fmt::format("{}\n{}", text.key, text.written);; seed += '+') {
      std::string key = fmt::format("{}{:08x}", prefix, short_sha256(seed));
      if (taken_.insert(key).second) return key;
    }
  }

 private:
  std::unordered_set<std::string> taken_;
};

std::vector<NewKey> new_keys_for(const driver::Unit& unit, KeyMaker& maker) {
  std::vector<NewKey> keys;
  const read::SourceStrings strings(*unit.asset, false);
  for (const read::SourceString& string : strings.all()) {
    if (string.kind == read::SourceString::Kind::Speaker) continue;
    const ir::Text& text = unit.asset->texts[string.id];
    if (!text.has_written_key) keys.push_back({&text, maker.key_for(unit, text)});
  }
  return keys;
}

/// Gives the translations of these texts their new keys.
void add_translation_edits(const driver::Unit& unit, std::span<const NewKey> keys,
                           EditsByFile& edits) {
  for (const driver::UnitTranslation& translation : unit.translations) {
    const syntax::StringTable& table = translation.language->strings.value();
    for (const NewKey& key : keys) {
      const syntax::StringEntry* entry = key.is_written ? table.find(key.text->key) : nullptr;
      if (entry == nullptr || table.find(key.key) != nullptr) continue;
      const bool is_po = table.format() == syntax::StringFormat::Po;
      edits[table.file()].push_back(
          {entry->key_span, is_po ? syntax::po_string(key.key) : syntax::csv_cell(key.key, '|')});
    }
  }
}

void warn_of_untagged(const driver::Unit& unit, std::span<const NewKey> keys, Console& console) {
  std::optional<LineIndex> lines;
  for (const NewKey& key : keys) {
    if (key.is_written) continue;
    if (!lines) lines.emplace(unit.file->text);
    write_warning(console,
                  fmt::format("{}:{}: there is no place for a key here; write the text out "
                              "as a record of its own, with no `key` field",
                              unit.file->path, lines->position(key.text->place.span.begin).line));
  }
}

/// Throws a `Failure` unless every asset has the same texts after the edits as before.
void require_same_texts(const Context& context, const driver::Compilation& before,
                        std::span<const FixedFile> files) {
  Files draft;
  for (const FixedFile& file : files) draft.set_unsaved(file.path, file.after);
  driver::Request request = context.request;
  request.proves_game = request.runs_house_rules = false;
  request.languages.emplace();
  const driver::Compilation after(draft, request);
  const auto is_same = [](const driver::Unit& old, const driver::Unit& tagged) {
    return old.can_play == tagged.can_play &&
           (!old.can_play || std::ranges::equal(old.asset->texts.rows(), tagged.asset->texts.rows(),
                                                {}, &ir::Text::written, &ir::Text::written));
  };
  const auto changed = std::ranges::mismatch(before.units(), after.units(), is_same).in1;
  if (changed != before.units().end())
    throw Failure(
        Status::FaultyContent,
        fmt::format("keys would change the meaning of {}, so nothing was written; add its "
                    "keys by hand",
                    changed->input.path));
}

}  // namespace

Status run_tag(const Context& context) {
  const driver::Compilation& compilation = compile_strings(context);
  KeyMaker maker(compilation.units());
  EditsByFile edits;
  std::size_t tagged = 0;
  for (const driver::Unit& unit : compilation.units()) {
    if (!unit.has_strings()) continue;
    std::vector<NewKey> keys = new_keys_for(unit, maker);
    if (keys.empty()) continue;
    add_key_edits(*unit.asset, keys, edits);
    add_translation_edits(unit, keys, edits);
    warn_of_untagged(unit, keys, context.console);
    tagged += static_cast<std::size_t>(std::ranges::count(keys, true, &NewKey::is_written));
  }
  std::vector<FixedFile> files;
  for (auto& [file, own] : edits) {
    if (!own.empty()) files.push_back(edit_file(context.files, *file, std::move(own)));
  }
  std::ranges::sort(files, {}, &FixedFile::path);
  std::ranges::for_each(files, require_writable);
  if (!files.empty()) require_same_texts(context, compilation, files);
  for (const FixedFile& file : files) {
    save_fixed_file(file);
    context.console.out.write(fmt::format("Wrote {}\n", printable(file.path)));
  }
  context.console.out.write(fmt::format("Gave {} a key.\n", counted(tagged, "string")));
  return Status::Success;
}

}  // namespace cine::cli
