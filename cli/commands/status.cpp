#include <numeric>

#include "cli/commands/compile_strings.hpp"
#include "cli/report/table.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::cli {
namespace {

using read::StringState;

/// In the order of `StringState`.
constexpr auto kStateWords = wire::spellings("translated", "stale", "faulty", "missing");
using StateCounts = std::array<std::size_t, kStateWords.size()>;

struct LanguageStatus {
  const validate::Language* language = nullptr;
  StateCounts strings{};
  StateCounts words{};  ///< They are counted in the source.
  bool has_voice = false;
  std::size_t spoken = 0;
  std::size_t recorded = 0;
  StringIndex keys;  ///< Strings that share a key count once.
};

std::size_t words_in(std::string_view text) {
  std::size_t words = 0;
  bool is_in_word = false;
  for (std::size_t at = 0; at < text.size(); at += code_point_at(text, at).bytes) {
    const bool was_in_word = is_in_word;
    is_in_word = !is_white_space(code_point_at(text, at).value);
    if (is_in_word && !was_in_word) ++words;
  }
  return words;
}

/// With no `states`, the asset is in the language of the sources.
void add_asset(const ir::Asset& source, const ir::Asset& asset, const read::SourceStrings& strings,
               std::span<const StringState> states, LanguageStatus& status) {
  for (std::size_t index = 0; index < strings.all().size(); ++index) {
    const read::SourceString& string = strings.all()[index];
    if (!status.keys.add(string.key).is_new) continue;
    const auto state =
        static_cast<std::size_t>(states.empty() ? StringState::Translated : states[index]);
    ++status.strings.at(state);
    status.words.at(state) += words_in(string.id ? source.texts[string.id].text : string.text);
    if (!string.can_be_recorded()) continue;
    const wire::Name path = asset.texts[string.id].recording.path;
    const bool is_recorded =
        path && (states.empty() || status.language->recordings->find(string.key));
    status.spoken += string.speaker || is_recorded ? 1 : 0;
    status.recorded += is_recorded ? 1 : 0;
  }
}

/// A Yarn project with localisations has a source language of its own, which may be the game's too.
bool share_a_row(const validate::Language& one, const validate::Language& other) {
  const bool are_sources = one.strings_path.empty() && other.strings_path.empty();
  return &one == &other || (are_sources && one.code == other.code);
}

/// `kept` holds the strings of the units that have not been translated.
std::vector<LanguageStatus> count_languages(const driver::Compilation& compilation,
                                            std::deque<read::SourceStrings>& kept) {
  std::vector<LanguageStatus> all;
  const auto status_of = [&](const validate::Language* language) -> LanguageStatus& {
    const auto found = std::ranges::find_if(
        all, [&](const LanguageStatus& each) { return share_a_row(*each.language, *language); });
    LanguageStatus& status =
        found != all.end() ? *found : all.emplace_back(LanguageStatus{language});
    status.has_voice = status.has_voice || language->has_voice;
    return status;
  };
  for (const driver::Unit& unit : compilation.units()) {
    if (!unit.has_strings()) continue;
    const ir::Asset& source = *unit.asset;
    const read::SourceStrings& strings =
        unit.strings ? *unit.strings : kept.emplace_back(source, false);
    add_asset(source, source, strings, {}, status_of(unit.languages->source));
    for (const driver::UnitTranslation& each : unit.translations)
      add_asset(source, each.asset.value(), strings, each.states, status_of(each.language));
  }
  return all;
}

void write_counts(const StateCounts& counts, JsonWriter& json) {
  json.begin_object();
  json.key("total").number(
      static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::size_t{0})));
  for (std::size_t state = 0; state < counts.size(); ++state)
    json.key(kStateWords.at(state)).number(static_cast<double>(counts.at(state)));
  json.end_object();
}

void write_status_json(std::span<const LanguageStatus> languages, Output& out) {
  JsonWriter json(JsonWriter::Layout::Indented);
  json.begin_object().key("version").number(1).key("languages").begin_list();
  for (const LanguageStatus& status : languages) {
    json.begin_object().key("language").text(status.language->code);
    json.key("file").text_or_null(std::string_view(status.language->strings_path));
    write_counts(status.strings, json.key("strings"));
    write_counts(status.words, json.key("words"));
    json.key("lines").begin_object().key("total").number(static_cast<double>(status.spoken));
    json.key("recorded").number(static_cast<double>(status.recorded)).end_object().end_object();
  }
  out.write(json.end_list().end_object().take());
}

void write_status_table(std::span<const LanguageStatus> languages, Output& out) {
  std::vector<TableRow> rows{{"language", "file"}};
  rows[0].insert(rows[0].end(), kStateWords.begin(), kStateWords.end());
  rows[0].emplace_back("recorded");
  for (const LanguageStatus& status : languages) {
    const std::string& path = status.language->strings_path;
    TableRow& row = rows.emplace_back(
        TableRow{status.language->code, path.empty() ? "(source)" : printable(path)});
    for (std::size_t state = 0; state < kStateWords.size(); ++state)
      row.push_back(status.strings.at(state) == 0
                        ? "0"
                        : fmt::format("{} ({})", status.strings.at(state), status.words.at(state)));
    row.push_back(status.has_voice ? fmt::format("{} of {}", status.recorded, status.spoken) : "-");
  }
  write_table(rows, 2, false, out);
  out.write(
      "\nEach count is of strings, with their words in the source language in brackets.\n"
      "The last column counts lines that have a recording.\n");
}

}  // namespace

Status run_status(const Context& context, std::string_view format) {
  std::deque<read::SourceStrings> kept;
  const std::vector<LanguageStatus> languages = count_languages(compile_strings(context), kept);
  format == "json" ? write_status_json(languages, context.console.out)
                   : write_status_table(languages, context.console.out);
  return Status::Success;
}

}  // namespace cine::cli
