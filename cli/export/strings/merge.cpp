#include "cli/export/strings/merge.hpp"

#include <ranges>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "cli/report/expression_text.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {
namespace {

using syntax::StringEntry;

/// The labels that the writer gave a text, other than its id.
std::string tags_for_translator(const ir::Asset& asset, const read::SourceString& string) {
  std::string tags;
  if (!string.id) return tags;
  for (const wire::Value& tag : asset.values[asset.texts[string.id].tags]) {
    if (asset[tag.text] == string.key) continue;
    tags += fmt::format("{}{}", tags.empty() ? "" : ", ", asset[tag.text]);
  }
  return tags;
}

std::string path_in_project(const driver::Unit& unit, const std::string& path) {
  if (unit.input.project->config) return unit.input.project->index->project_path(path);
  return paths::relative(paths::absolute(path), paths::absolute(unit.input.folder()));
}

class Merger {
 public:
  Merger(std::span<const ProjectString> strings, const syntax::StringTable& table)
      : strings_(strings),
        table_(table),
        old_(strings.size()),
        claimed_by_(table.entries().size()) {}

  /// A string takes the first entry that is left of these: the one with its key and its source, one
  /// with its source, the one with its key, and an obsolete one with its key.
  std::vector<MergedEntry> run() {
    claim_each([&](const read::SourceString& string) {
      const StringEntry* entry = table_.find(string.key);
      return entry != nullptr && is_made_from(*entry, string) ? entry : nullptr;
    });
    note_doubts();
    index_unclaimed();
    claim_each([&](const read::SourceString& string) { return take_moved(string); });
    claim_each([&](const read::SourceString& string) { return table_.find(string.key); });
    claim_each([&](const read::SourceString& string) {
      const auto found = obsolete_.find(string.key);
      return found != obsolete_.end() ? found->second : nullptr;
    });
    return in_order();
  }

 private:
  bool is_made_from(const StringEntry& entry, const read::SourceString& string) const {
    return table_.is_made_from(entry, string.text, string.lock);
  }

  const ProjectString*& claimant_of(const StringEntry& entry) {
    return claimed_by_[static_cast<std::size_t>(&entry - table_.entries().data())];
  }

  template <class Find>
  void claim_each(const Find& find) {
    for (std::size_t index = 0; index < strings_.size(); ++index) {
      const StringEntry* entry = old_[index] == nullptr ? find(*strings_[index].source) : nullptr;
      if (entry == nullptr || claimant_of(*entry) != nullptr) continue;
      old_[index] = entry;
      claimant_of(*entry) = &strings_[index];
    }
  }

  /// The entries and strings of one asset that have the same source text.
  struct Twins {
    std::vector<const StringEntry*> translated;
    bool have_moved = false;
  };

  std::string source_as_stored(const read::SourceString& string) const {
    return table_.format() == syntax::StringFormat::Po ? std::string(string.text)
                                                       : fmt::format("{:08x}", string.lock);
  }

  /// Finds the translations that may belong to another string with the same source text. Call it
  /// when only the entries that fit both by key and by text have been claimed.
  void note_doubts() {
    std::map<std::pair<std::string_view, std::string>, Twins> groups;
    for (std::size_t index = 0; index < strings_.size(); ++index) {
      const ProjectString& string = strings_[index];
      if (string.asset.empty()) continue;
      groups[{string.asset, source_as_stored(*string.source)}].have_moved |= old_[index] == nullptr;
    }
    for (const StringEntry& entry : table_.entries()) {
      if (entry.is_obsolete || entry.is_marked_obsolete || trim(entry.text).empty()) continue;
      // A key that comes from a place is the asset's id, a full stop, and that place.
      for (std::size_t dot = entry.key.find('.'); dot != kNowhere;
           dot = entry.key.find('.', dot + 1)) {
        const auto found = groups.find({entry.key.substr(0, dot), std::string(entry.source)});
        if (found == groups.end()) continue;
        found->second.translated.push_back(&entry);
        found->second.have_moved |= claimant_of(entry) == nullptr;
      }
    }
    for (const auto& [source, twins] : groups) {
      const auto& entries = twins.translated;
      const auto differs = [&](const StringEntry* entry) {
        return entry->text != entries.front()->text;
      };
      if (twins.have_moved && std::ranges::any_of(entries, differs))
        doubtful_.insert(entries.begin(), entries.end());
    }
  }

  void index_unclaimed() {
    for (const StringEntry& entry : std::views::reverse(table_.entries())) {
      if (entry.key.empty() || claimant_of(entry) != nullptr) continue;
      if (entry.is_obsolete) obsolete_[entry.key] = &entry;
      if (!trim(entry.text).empty()) by_source_[entry.source].push_back(&entry);
    }
  }

  /// An entry that was made from the same text: one with the same key, or else the first.
  const StringEntry* take_moved(const read::SourceString& string) {
    const auto own = obsolete_.find(string.key);
    if (own != obsolete_.end() && is_made_from(*own->second, string)) return own->second;
    const auto alike = by_source_.find(source_as_stored(string));
    if (alike == by_source_.end()) return nullptr;
    std::vector<const StringEntry*>& entries = alike->second;
    while (!entries.empty() && claimant_of(*entries.back()) != nullptr) entries.pop_back();
    return entries.empty() ? nullptr : entries.back();
  }

  /// Adds the run of new strings that begins at this index.
  void add_new_from(std::size_t index, std::vector<MergedEntry>& merged) const {
    for (; index < strings_.size() && old_[index] == nullptr; ++index)
      merged.push_back({&strings_[index]});
  }

  /// Comments at the end of a PO file must stay there, or they would belong to the entry after
  /// them.
  bool is_closing_comment(const StringEntry& entry) const {
    return table_.format() == syntax::StringFormat::Po && &entry == &table_.entries().back() &&
           entry.key.empty() && entry.text_span.size() == 0;
  }

  std::vector<MergedEntry> in_order() {
    std::vector<MergedEntry> merged;
    bool has_first_run = false;
    for (const StringEntry& entry : table_.entries()) {
      const ProjectString* string = claimant_of(entry);
      if ((string != nullptr || is_closing_comment(entry)) && !std::exchange(has_first_run, true))
        add_new_from(0, merged);
      const bool is_stale =
          string != nullptr && !trim(entry.text).empty() && !is_made_from(entry, *string->source);
      const bool is_doubtful =
          string != nullptr && !is_stale && !entry.needs_review && doubtful_.contains(&entry);
      merged.push_back({string, &entry, is_stale, is_doubtful});
      if (string != nullptr)
        add_new_from(static_cast<std::size_t>(string - strings_.data()) + 1, merged);
    }
    if (!has_first_run) add_new_from(0, merged);
    return merged;
  }

  std::span<const ProjectString> strings_;
  const syntax::StringTable& table_;
  std::vector<const StringEntry*> old_;                                ///< For each string.
  std::vector<const ProjectString*> claimed_by_;                       ///< For each entry.
  std::unordered_map<std::string_view, const StringEntry*> obsolete_;  ///< By key.
  std::unordered_set<const StringEntry*> doubtful_;
  /// The translated entries that are not claimed by their keys. Each list is in reverse order, so
  /// that the earliest entry is taken from its back.
  std::unordered_map<std::string_view, std::vector<const StringEntry*>> by_source_;
};

}  // namespace

std::vector<ProjectString> project_strings(std::span<const driver::Unit* const> units,
                                           Arena& paths) {
  std::vector<ProjectString> strings;
  StringIndex keys;
  for (const driver::Unit* unit : units) {
    const ir::Asset& asset = *unit->asset;
    const SourceFile* file = nullptr;
    std::string_view path;
    std::optional<LineIndex> lines;
    for (const read::SourceString& string : unit->strings->all()) {
      if (!keys.add(string.key).is_new) continue;
      const SourcePart part = asset.file->part_at(string.place->span.begin);
      if (std::exchange(file, part.file) != part.file) {
        path = paths.copy(path_in_project(*unit, file->path));
        lines.emplace(file->text);
      }
      const bool is_said = string.speaker && string.can_be_recorded();
      const bool has_own_key = !string.id || asset.texts[string.id].has_written_key;
      const bool has_node = string.node && asset.kind == wire::AssetKind::Dialogue;
      strings.push_back({&string, path, lines->position(string.place->span.begin - part.begin).line,
                         has_node ? asset.written_name(string.node) : "",
                         is_said ? name_with_values(asset, string.speaker) : "",
                         tags_for_translator(asset, string),
                         has_own_key ? std::string_view() : asset.id});
    }
  }
  return strings;
}

std::vector<MergedEntry> merge_strings(std::span<const ProjectString> strings,
                                       const syntax::StringTable& table) {
  return Merger(strings, table).run();
}

}  // namespace cine::cli
