#include "validate/rules/translations.hpp"

#include <set>
#include <unordered_map>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/syntax/strings/csv.hpp"
#include "runtime/format/languages.hpp"
#include "validate/rules/check.hpp"
#include "validate/rules/voice.hpp"

// Whether each string has a key of its own, and a translation that is up to date.

namespace cine::validate {
namespace {

using read::StringState;

constexpr std::array kTranslationChecks{
    Check{.rule = {.name = "missing-translation",
                   .severity = Severity::Warning,
                   .summary = "Some strings of a file have no translation in a language",
                   .explanation = "They play in the language of the sources. Make the rule an "
                                  "error for the build that ships.",
                   .example = "msgid \"Mind the rocks!\"\nmsgstr \"\""}},
    Check{.rule = {.name = "stale-translation",
                   .severity = Severity::Warning,
                   .summary = "Some strings of a file have changed since they were translated",
                   .explanation =
                       "They play in the language of the sources until a translator has looked at "
                       "them. In a PO file they are `fuzzy`; in a CSV file their `lock` is old.",
                   .example = "#, fuzzy\nmsgid \"Mind the reef!\"\nmsgstr \"Achtung, Felsen!\""}},
    Check{.rule = {.name = "duplicate-text-key",
                   .severity = Severity::Warning,
                   .summary = "Two different texts of a project have the same key",
                   .explanation =
                       "They would share one translation and one recording, so it is an error once "
                       "the project has either. Texts that are the same may share a key.",
                   .example = "Line(key: \"hello\", text: \"Good day.\", …)\n"
                              "Line(key: \"hello\", text: \"Who goes there?\", …)"}},
};

struct Untranslated {
  const read::SourceString* first = nullptr;
  std::set<std::string_view> keys;
};

bool shows_an_older_source(const syntax::StringTable& table, const syntax::StringEntry& entry,
                           const read::SourceString& string) {
  return table.format() == syntax::StringFormat::Po
             ? entry.source != string.text
             : !syntax::is_same_lock(entry.noted_lock, string.lock);
}

/// The code without its region or script.
std::string_view base_language(std::string_view code) {
  return code.substr(0, code.find_first_of("-_@"));
}

void report_in_file(const ir::Asset& source, const SourceFile& file, StringState state,
                    const Untranslated& strings, const Language& language,
                    Diagnostics& diagnostics) {
  const bool is_stale = state == StringState::Stale;
  const syntax::StringTable& table = language.strings.value();
  const syntax::StringEntry* entry = table.find(strings.first->key);
  Reporter report(entry != nullptr ? *table.file() : *source.file, diagnostics);
  const bool is_one = strings.keys.size() == 1;
  Reporter::Builder finding = report.at(
      is_stale ? listed(kTranslationChecks, "stale-translation")
               : listed(kTranslationChecks, "missing-translation"),
      entry != nullptr ? entry->text_span : strings.first->place->span, "in `{}`, {} of {} {} {}{}",
      language.code, counted(strings.keys.size(), "string"), quoted(file.path),
      is_one ? "has" : "have", is_stale ? "changed since being translated" : "no translation",
      is_one ? "" : "; this is the first");
  if (entry != nullptr)
    finding.note(*source.file, strings.first->place->span, "this is the source");
  const bool is_po = table.format() == syntax::StringFormat::Po;
  if (entry == nullptr || (is_stale && shows_an_older_source(table, *entry, *strings.first))) {
    finding.help("run `cine strings`, and give {} to a translator", quoted(language.strings_path));
  } else if (!is_stale) {
    finding.help("the source text plays until then; `cine status` counts what is left");
  } else if (entry->needs_review) {
    finding.help("once it is right, remove {}", is_po ? "`fuzzy`" : "`(NEEDS UPDATE)`");
  } else {
    finding.help("once it is right, empty its `lock`, and run `cine strings`");
  }
}

/// Each text as a translator is given it. That is only worked out for the assets that are asked
/// for.
class StringsByText {
 public:
  std::string_view of(const ir::Asset& asset, const ir::Text& text) {
    if (const auto [strings, is_new] = assets_.try_emplace(&asset, asset, false); is_new) {
      for (const read::SourceString& string : strings->second.all()) {
        if (string.id) texts_[&asset.texts[string.id]] = string.text;
      }
    }
    return texts_[&text];
  }

 private:
  std::map<const ir::Asset*, read::SourceStrings> assets_;
  std::unordered_map<const ir::Text*, std::string_view> texts_;
};

}  // namespace

std::span<const Check> translation_checks() {
  return kTranslationChecks;
}

const Rule& duplicate_text_key_rule() {
  return listed(kTranslationChecks, "duplicate-text-key");
}

void check_declared_language(Language& language, std::string_view source_code) {
  const syntax::StringTable& table = language.strings.value();
  for (const syntax::StringEntry& entry : table.entries()) {
    const std::string_view base = base_language(entry.language);
    // A table that was exported for translators keeps the code of the sources.
    const bool is_expected = wire::is_same_language(base, base_language(language.code)) ||
                             wire::is_same_language(base, base_language(source_code));
    if (base.size() != 2 || is_expected) continue;
    Reporter(*table.file(), language.diagnostics)
        .at(rules::kTranslationMismatch, entry.span,
            "this says that it is in {}, but the project has the file for {}",
            quoted(entry.language), quoted(language.code))
        .as(Severity::Warning)
        .help("see that it is the right file, and then correct its language");
    return;
  }
}

void report_untranslated(const ir::Asset& source, std::span<const read::SourceString> strings,
                         std::span<const StringState> states, const Language& language,
                         Diagnostics& diagnostics) {
  std::map<std::pair<std::uint32_t, StringState>, Untranslated> by_part;
  for (std::size_t index = 0; index < strings.size(); ++index) {
    if (states[index] != StringState::Missing && states[index] != StringState::Stale) continue;
    const std::uint32_t part = source.file->part_at(strings[index].place->span.begin).begin;
    Untranslated& alike = by_part[{part, states[index]}];
    if (alike.first == nullptr) alike.first = &strings[index];
    alike.keys.insert(strings[index].key);
  }
  for (const auto& [where, alike] : by_part)
    report_in_file(source, *source.file->part_at(alike.first->place->span.begin).file, where.second,
                   alike, language, diagnostics);
}

void move_to_translation(const ir::Asset& translation, const Diagnostics& of_source,
                         Diagnostics& findings) {
  if (findings.empty()) return;
  std::unordered_map<std::uint32_t, Span> translated;
  for (const ir::Text& text : translation.texts.rows()) {
    if (text.translation.size() > 0) translated[text.place.span.begin] = text.translation;
  }
  std::set<std::pair<std::uint32_t, std::string_view>> known;
  for (const Diagnostic& each : of_source) known.emplace(each.span.begin, each.message);
  std::erase_if(findings, [&](const Diagnostic& each) {
    return !translated.contains(each.span.begin) && each.rule != &missing_voice_rule() &&
           known.contains({each.span.begin, each.message});
  });
  for (Diagnostic& finding : findings) {
    finding.message.insert(0, fmt::format("in `{}`, ", translation.language));
    const auto found = translated.find(finding.span.begin);
    if (found == translated.end()) continue;
    finding.notes.insert(finding.notes.begin(), {finding.file, finding.span, "this is the source"});
    finding.file = translation.translation_file;
    finding.span = found->second;
  }
}

void check_text_keys(std::span<const JudgedAsset> assets, bool keys_matter) {
  std::size_t count = 0;
  for (const auto& [asset, diagnostics] : assets) count += asset->texts.size();
  StringIndex keys;
  keys.reserve(count);
  std::vector<std::pair<const ir::Asset*, const ir::Text*>> owners;
  owners.reserve(count);
  StringsByText strings;
  for (const auto& [asset, diagnostics] : assets) {
    Reporter report(*asset->file, *diagnostics);
    for (const ir::Text& text : asset->texts.rows()) keys.prefetch(text.key);
    for (const ir::Text& text : asset->texts.rows()) {
      const StringIndex::Added added = keys.add(text.key);
      if (added.is_new) owners.emplace_back(asset, &text);
      const auto& [owner, first] = owners[added.number];
      const bool has_same_words = first->written == text.written;
      if (added.is_new || (has_same_words && (!keys_matter || strings.of(*owner, *first) ==
                                                                  strings.of(*asset, text))))
        continue;
      report
          .at(duplicate_text_key_rule(), text.place, "{} has the key {} too",
              has_same_words ? "a line with other events" : "a different text", quoted(text.key))
          .as(keys_matter ? Severity::Error : Severity::Warning)
          .note(*owner->file, first->place.span, "this is that text")
          .help("give one of them another {}", asset->is_yarn ? "`#line:` tag" : "`key`");
    }
  }
}

void check_recording_names(std::span<const JudgedAsset> assets) {
  std::unordered_map<std::string, std::pair<const ir::Asset*, const ir::Text*>> owners;
  for (const auto& [asset, diagnostics] : assets) {
    for (const SpokenText& spoken : spoken_texts(*asset)) {
      const ir::Text& text = asset->texts[spoken.text];
      // Windows and macOS ignore the letter case of a file's name.
      std::string name = lower_case(recording_name(text.key));
      const auto& [owner, first] = owners.try_emplace(std::move(name), asset, &text).first->second;
      if (first->key == text.key) continue;
      Reporter(*asset->file, *diagnostics)
          .at(duplicate_text_key_rule(), text.place, "the keys {} and {} would share a recording",
              quoted(first->key), quoted(text.key))
          .note(*owner->file, first->place.span, "this has the first")
          .help("make them differ in a letter or a digit");
    }
  }
}

}  // namespace cine::validate
