#include "validate/rules/vocabularies.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "validate/rules/check.hpp"

// The names that content hands to the game, against those that the project declares.

namespace cine::validate {
namespace {

void advise_on_roots(const read::ProjectConfig& config, const ProjectIndex& project,
                     Reporter::Builder& fault) {
  std::vector<std::string_view> roots;
  for (const read::Written& root : config.assets.value_or(std::vector<read::Written>{})) {
    roots.push_back(root.text);
    if (!project.has_folder(root.text))
      fault.note(*config.file, root.span, "there is no such folder");
  }
  if (!roots.empty()) fault.help("it was looked for under {}", quoted_list(roots, "and"));
}

void check_file(std::string_view path, const Place& place, const ProjectIndex& project,
                Reporter& report) {
  const read::ProjectConfig* config = project.config();
  if (config == nullptr || !config->assets) return;
  const ProjectIndex::FileSearch search = project.find_asset(path);
  if (search.found) return;
  Reporter::Builder fault = report.at(
      rules::kUnknownTarget, place, "there is no file {} among the project's assets", quoted(path));
  fault.adjustable();
  if (lower_case(search.nearest) == lower_case(paths::normal(path))) {
    fault.help("the file is {}: letter case matters on most platforms", quoted(search.nearest));
  } else if (!search.nearest.empty()) {
    fault.help("did you mean {}?", quoted(search.nearest));
  } else {
    advise_on_roots(*config, project, fault);
  }
}

void report_unknown_function(std::string_view name, std::span<const std::string_view> offered,
                             const Place& place, const ProjectIndex& project, Reporter& report) {
  Reporter::Builder fault =
      report
          .at(rules::kUnknownTarget, place, "no script defines a global function {}", quoted(name))
          .adjustable();
  const DeclaredNames* locals = project.names(ir::Vocabulary::LocalFunctions);
  if (locals != nullptr && locals->contains(name)) {
    fault.help("{} is `local`, so no action can call it", quoted(name));
  } else {
    fault.help("define it in one of the project's `scripts`").suggest(name, offered, "functions");
  }
}

constexpr std::array kVocabularyChecks{
    Check{.rule = {.name = "flag-never-set",
                   .severity = Severity::Warning,
                   .summary = "A condition reads a flag that nothing sets",
                   .explanation =
                       "No dialogue of the project sets it, and `names.flags` does not list it as "
                       "one that the game sets, so it is probably misspelt. Once `names.flags` is "
                       "given, it is the error `unknown-target`. It takes every file to tell, so "
                       "it is only checked when a whole project or folder is.",
                   .example =
                       "Branch(id: \"known\", if: \"met_oks\", then: \"again\", else: \"first\")"}},
};

}  // namespace

std::span<const Check> vocabulary_checks() {
  return kVocabularyChecks;
}

const Rule& flag_never_set_rule() {
  return listed(kVocabularyChecks, "flag-never-set");
}

void check_flags_are_set(std::span<const JudgedAsset> assets, const ProjectIndex& project) {
  const DeclaredNames* declared = project.names(ir::Vocabulary::Flags);
  DeclaredNames known;
  for (const std::string_view name :
       declared != nullptr ? declared->all() : std::span<const std::string_view>{}) {
    known.add(std::string(name));
  }
  for (const auto& [asset, diagnostics] : assets) {
    for (const ir::Flag& flag : asset->flags.rows()) {
      if (flag.is_set) known.add(std::string((*asset)[flag.name]));
    }
  }
  SpellingIndex spellings(known.all());
  for (const auto& [asset, diagnostics] : assets) {
    Reporter report(*asset->file, *diagnostics);
    for (const ir::Flag& flag : asset->flags.rows()) {
      const std::string_view name = (*asset)[flag.name];
      if (!flag.first_read || known.contains(name)) continue;
      // Like any other vocabulary, flags are enforced once they are listed.
      Reporter::Builder fault = report.at(
          declared != nullptr ? rules::kUnknownTarget : listed(kVocabularyChecks, "flag-never-set"),
          *flag.first_read, "nothing sets the flag {}", quoted(name));
      if (!fault.adjustable().suggest(name, spellings.candidates(name), "flags").guessed()) {
        fault.help("if the game sets it, list it under `names.flags` in cine.yaml");
      }
    }
  }
}

void check_vocabularies(const ir::Asset& asset, const ProjectIndex& project, Reporter& report) {
  std::map<ir::Vocabulary, SpellingIndex> spellings;
  for (const auto& [vocabulary, name, place] : asset.references) {
    if (vocabulary == ir::Vocabulary::Files || vocabulary == ir::Vocabulary::Tracks) {
      check_file(name, place, project, report);
      continue;
    }
    const DeclaredNames* names = project.names(vocabulary);
    if (names == nullptr || names->contains(name)) continue;
    const std::vector<std::string_view> similar =
        spellings.try_emplace(vocabulary, names->all()).first->second.candidates(name);
    // With no similar name, the help lists some of all the names.
    const std::span<const std::string_view> offered = similar.empty() ? names->all() : similar;
    if (vocabulary == ir::Vocabulary::Functions) {
      report_unknown_function(name, offered, place, project, report);
      continue;
    }
    const auto [plural, singular] = ir::kListedVocabularies[static_cast<std::size_t>(vocabulary)];
    report.at(rules::kUnknownTarget, place, "no {} is named {}", singular, quoted(name))
        .adjustable()
        .help("add it to `names.{}` in cine.yaml", plural)
        .suggest(name, offered, plural == "music" ? "pieces of music" : plural);
  }
}

}  // namespace cine::validate
