#include "validate/driver/translate.hpp"

#include <ranges>
#include <unordered_map>

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "validate/driver/calls.hpp"
#include "validate/driver/voice.hpp"
#include "validate/rules/translations.hpp"
#include "validate/rules/validate.hpp"

namespace cine::driver {
namespace {

using validate::Language;

/// The languages of a set that the request asks for, in its order.
std::vector<Language*> wanted_of(const LanguageSet& set, const Request& request) {
  std::vector<Language*> all{set.source};
  std::ranges::copy(set.translations, std::back_inserter(all));
  if (!request.languages) return all;
  std::vector<Language*> wanted;
  for (const std::string& code : *request.languages) {
    for (Language* language : all) {
      if (wire::is_same_language(language->code, code) && std::ranges::count(wanted, language) == 0)
        wanted.push_back(language);
    }
  }
  return wanted;
}

class TranslationStep {
 public:
  TranslationStep(const Request& request, LanguageLibrary& library, Files& files)
      : request_(request), library_(library), files_(files) {}

  void run(std::span<Unit> units, std::span<Unit* const> callers) {
    for (const Unit* caller : callers) {
      for (const auto& [name, callee] : caller->callees) add_callee(*callee);
    }
    for (Unit& unit : units) {
      if (unit.asset && unit.asset->calls.empty() && !callees_.contains(&*unit.asset)) add(unit, 0);
    }
    for (Unit* caller : callers) {
      check_source_languages(*caller);
      add(*caller, depth_of(*caller));
    }
    load();
    for (std::vector<Job>& jobs : levels_) {
      for_each_index(jobs.size(), request_.workers, "Translated",
                     [&](std::size_t index) { translate(jobs[index]); });
      for (const Job& job : jobs) pass_on_findings(job);
    }
    if (!request_.keeps_assets) return;
    const auto lacks_a_language = [&](const Unit* unit) { return lacks_a_wanted_language(*unit); };
    const bool callees_need_sources =
        std::ranges::any_of(callers, lacks_a_language) ||
        std::ranges::any_of(std::views::values(callees_), lacks_a_language);
    for (Unit* unit : units_)
      choose_what_is_baked(*unit, callees_need_sources && callees_.contains(&*unit->asset));
    for (Unit* unit : units_) link_first_translation(*unit);
  }

 private:
  struct Job {
    Unit* unit;
    std::size_t index;  ///< Among its translations.
    Diagnostics findings;
  };

  static std::size_t depth_of(const Unit& caller) {
    std::size_t depth = 0;
    for (const wire::Callee& callee : caller.asset->callees.rows())
      depth = std::max<std::size_t>(depth, callee.depth);
    return depth;
  }

  /// The bounds of a source are made of those of the sources that it plays, but the runtime goes by
  /// the code of the language.
  static void check_source_languages(Unit& caller) {
    for (const auto& [name, call] : caller.asset->calls) {
      const ir::Asset* callee = call.callee;
      if (callee == nullptr || !callee->is_of_translated_game ||
          wire::is_same_language(callee->language, caller.asset->language))
        continue;
      Reporter(*caller.file, caller.diagnostics)
          .at(rules::kBadValue, call.asset_place,
              "this asset is written in {}, and its caller in {}", quoted(callee->language),
              quoted(caller.asset->language))
          .help("give cine.yaml's `language` and Yarn's `baseLanguage` the same code");
      caller.can_play = false;
    }
  }

  bool lacks_a_wanted_language(const Unit& unit) const {
    return request_.languages && unit.languages != nullptr &&
           wanted_of(*unit.languages, request_).size() < request_.languages->size();
  }

  void add_callee(Unit& callee) {
    if (callee.asset && callees_.emplace(&*callee.asset, &callee).second &&
        callee.asset->calls.empty())
      add(callee, 0);
  }

  void add(Unit& unit, std::size_t depth) {
    if (!unit.has_strings() || unit.languages->translations.empty()) return;
    for (Language* language : wanted_of(*unit.languages, request_)) {
      if (language == unit.languages->source) continue;
      levels_.resize(std::max(levels_.size(), depth + 1));
      levels_[depth].push_back({&unit, unit.translations.size()});
      unit.translations.push_back({language});
      languages_.try_emplace(language, &*unit.asset);
    }
    // An allowance may be for a finding in a language that is left out.
    if (unit.translations.size() < unit.languages->translations.size())
      unit.asset->reports_unused_suppressions = false;
    if (!unit.translations.empty()) units_.push_back(&unit);
  }

  void load() {
    const std::vector<std::pair<Language*, const ir::Asset*>> languages(languages_.begin(),
                                                                        languages_.end());
    const auto is_csv = [](const UnitTranslation& translation) {
      return syntax::string_format_of(translation.language->strings_path) ==
             syntax::StringFormat::Csv;
    };
    for_each_index(
        languages.size() + units_.size(), request_.workers, "Read", [&](std::size_t index) {
          if (index < languages.size())
            return library_.load(*languages[index].first, *languages[index].second);
          Unit& unit = *units_[index - languages.size()];
          unit.strings.emplace(*unit.asset, std::ranges::any_of(unit.translations, is_csv));
        });
  }

  /// A call takes as long as its callee does in the same language.
  void link_calls(ir::Asset& translation) const {
    for (auto& [name, call] : translation.calls) {
      for (const UnitTranslation& other : callees_.at(call.callee)->translations) {
        if (wire::is_same_language(other.language->code, translation.language))
          link_call(other.asset.value(), call.entry_row, call);
      }
    }
  }

  void translate(Job& job) const {
    const Unit& unit = *job.unit;
    UnitTranslation& result = job.unit->translations[job.index];
    const Language& language = *result.language;
    auto [asset, states] =
        read::translate(*unit.asset, *unit.strings,
                        {language.code, *language.strings, language.speed}, job.findings);
    // Strings that a fault in the file has hidden are not missing.
    if (!has_errors(language.diagnostics))
      validate::report_untranslated(*unit.asset, unit.strings->all(), states, language,
                                    job.findings);
    link_calls(asset);
    Diagnostics at_source;
    attach_recordings(asset, language, *unit.input.project, files_, at_source);
    validate::validate_translation(asset, *unit.input.project->index, language, at_source);
    validate::move_to_translation(asset, unit.diagnostics, at_source);
    append(job.findings, at_source);
    result.states = std::move(states);
    if (request_.keeps_assets || callees_.contains(&*unit.asset)) result.asset = std::move(asset);
  }

  static void pass_on_findings(const Job& job) {
    Unit& unit = *job.unit;
    append(unit.diagnostics, job.findings);
    unit.has_faulty_dependency |= has_errors(unit.translations[job.index].language->diagnostics);
    if (any_blocks_bake(job.findings)) unit.can_play = false;
  }

  /// A callee that lacks its caller's language plays in its first. The bounds count its source
  /// then, so that is put first if `needs_source`.
  void choose_what_is_baked(Unit& unit, bool needs_source) const {
    std::vector<ir::Asset*> assets;
    if (needs_source) assets.push_back(&*unit.asset);
    for (const Language* language : wanted_of(*unit.languages, request_)) {
      if (needs_source && language == unit.languages->source) continue;
      const auto found = std::ranges::find(unit.translations, language, &UnitTranslation::language);
      assets.push_back(found != unit.translations.end() ? &found->asset.value() : &*unit.asset);
    }
    if (assets.front() != &*unit.asset) unit.first_translation = assets.front();
    assets.front()->translations.assign(assets.begin() + 1, assets.end());
  }

  void link_first_translation(Unit& unit) const {
    if (unit.first_translation == nullptr) return;
    for (const ir::Asset*& callee : unit.first_translation->callee_assets)
      callee = &callees_.at(callee)->played();
  }

  const Request& request_;
  LanguageLibrary& library_;
  Files& files_;
  std::unordered_map<const ir::Asset*, const Unit*> callees_;  ///< By their source assets.
  std::vector<Unit*> units_;                                   ///< Those that are translated.
  std::unordered_map<Language*, const ir::Asset*> languages_;  ///< With an asset that has each.
  std::vector<std::vector<Job>> levels_;                       ///< By how deep their calls go.
};

}  // namespace

void require_languages(std::span<const Unit> units, const Request& request) {
  if (!request.languages) return;
  std::set<std::string_view> known;
  for (const Unit& unit : units) {
    if (unit.languages == nullptr) continue;
    known.insert(unit.languages->source->code);
    for (const Language* language : unit.languages->translations) known.insert(language->code);
  }
  for (const std::string& code : *request.languages) {
    const auto is_it = [&](std::string_view other) { return wire::is_same_language(code, other); };
    if (known.empty() || std::ranges::any_of(known, is_it)) continue;
    throw Failure(Status::WrongCall,
                  fmt::format("the project has no language {}, only {}", quoted(code),
                              quoted_list(std::vector(known.begin(), known.end()), "and")));
  }
}

void translate_units(std::span<Unit> units, std::span<Unit* const> callers, const Request& request,
                     LanguageLibrary& library, Files& files) {
  TranslationStep(request, library, files).run(units, callers);
}

void report_shared_keys(std::span<Unit> units) {
  // Assets that are in no project have nothing to do with each other.
  std::map<std::pair<const LanguageSet*, const Unit*>, std::vector<validate::JudgedAsset>> groups;
  for (Unit& unit : units) {
    if (!unit.has_strings()) continue;
    groups[{unit.languages, unit.input.project->config ? nullptr : &unit}].emplace_back(
        &*unit.asset, &unit.diagnostics);
  }
  for (const auto& [group, assets] : groups) {
    validate::check_text_keys(assets, group.first->has_use_for_keys());
    if (group.first->source->has_voice) validate::check_recording_names(assets);
  }
}

}  // namespace cine::driver
