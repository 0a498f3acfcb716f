#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/schema/fields.hpp"
#include "validate/flow/links.hpp"
#include "validate/flow/prover.hpp"
#include "validate/footage/footage.hpp"
#include "validate/languages/language.hpp"
#include "validate/project/project_index.hpp"

namespace cine::validate {

/// What a rule may look at.
struct RuleContext {
  const ir::Asset& asset;
  const flow::Links& links;
  const flow::Prover& prover;  ///< For this asset alone.
  const ProjectIndex& project;
  std::string_view path;               ///< Relative to the project's folder.
  const footage::Footage& footage;     ///< Empty unless the asset is valid, and is no translation.
  const Language* language = nullptr;  ///< That of the asset's texts; null if it has none.
  footage::Surroundings surroundings{asset, project.only_rig()};
};

struct Check;

/// Reports for one rule, and gives its options as the project has set them.
class RuleReporter {
 public:
  RuleReporter(const Check& check, Reporter& report,
               const std::map<std::string_view, double>& options)
      : check_(check), report_(report), options_(options) {}

  template <class... Args>
  Reporter::Builder at(const Place& place, fmt::format_string<const Args&...> format,
                       const Args&... args) {
    return report_.at(rule(), place, format, args...);
  }

  /// For a finding of another rule.
  Reporter& reporter() { return report_; }

  double option(std::string_view name) const;
  const Rule& rule() const;

 private:
  const Check& check_;
  Reporter& report_;
  const std::map<std::string_view, double>& options_;
};

/// A rule that is checked on the intermediate form, and so serves every syntax.
struct Check {
  /// How much of an asset must have been read without errors for the rule to make sense of it.
  enum class Needs : std::uint8_t { Nothing, ValidAsset };

  Rule rule;
  Needs needs = Needs::ValidAsset;
  bool is_for_each_language = false;  ///< It runs on every translation too.
  std::span<const schema::Field> options;
  /// Null for a rule that other code raises, such as from the prover's findings or for a project.
  void (*run)(const RuleContext&, RuleReporter&) = nullptr;
};

/// For a rule that may hold for every line of a game at once, as when a font is wrong. It lets the
/// first few findings of an asset through, and counts the rest.
class FindingLimit {
 public:
  FindingLimit(const ir::Asset& asset, RuleReporter& report) : asset_(asset), report_(report) {}

  /// Whether to report a finding here. One that has an allowance is never held back.
  bool admits(const Place& place);

  /// Reports those that were held back as one, as in "12 more lines have no recording".
  void report_rest(std::string_view what_they_have);

 private:
  const ir::Asset& asset_;
  RuleReporter& report_;
  std::size_t count_ = 0;
  Place first_held_back_;
};

// Each file of validate/rules lists its own checks.
std::span<const Check> timing_checks();
std::span<const Check> line_checks();
std::span<const Check> camera_checks();
std::span<const Check> framing_checks();
std::span<const Check> staging_checks();
std::span<const Check> editing_checks();
std::span<const Check> story_checks();
std::span<const Check> vocabulary_checks();
std::span<const Check> budget_checks();
std::span<const Check> pipeline_checks();
std::span<const Check> text_box_checks();
std::span<const Check> translation_checks();
std::span<const Check> voice_checks();

/// Finds a rule by name. A name that is not in the list fails to compile.
consteval const Rule& listed(std::span<const Check> checks, std::string_view name) {
  for (const Check& check : checks) {
    if (check.rule.name == name) return check.rule;
  }
  throw std::logic_error("there is no such rule");
}

}  // namespace cine::validate
