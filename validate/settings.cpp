#include "validate/settings.hpp"

#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"
#include "validate/registry.hpp"
#include "validate/validate.hpp"

namespace cine::validate {
namespace {

/// The allowances of one file, and which of them have been needed.
class Allowances {
 public:
  explicit Allowances(std::span<const ir::Allowance> written)
      : written_(written), used_(written.size()) {
    for (std::size_t index = 0; index < written.size(); ++index)
      by_rule_[written[index].rule].push_back(index);
  }

  bool allows(const Diagnostic& diagnostic) {
    bool allowed = false;
    for (const std::size_t index : by_rule_[diagnostic.rule->name]) {
      const Span covers = written_[index].covers;
      if (diagnostic.span.begin < covers.begin || diagnostic.span.begin >= covers.end) continue;
      used_[index] = allowed = true;
    }
    return allowed;
  }

  /// `has_run(rule)` says whether a rule had the chance to need its allowance.
  template <class HasRun>
  void report_unused(Reporter& report, std::span<const Rule* const> house,
                     const HasRun& has_run) const {
    const Rule& own = *find_rule("unused-allow");
    for (std::size_t index = 0; index < written_.size(); ++index) {
      const auto& [name, span, covers] = written_[index];
      const Rule* rule = find_rule(name, house);
      if (rule == nullptr) {
        report.at(own, span, "there is no rule named {}", quoted(name))
            .suggest(name, rule_names(house), "rules");
      } else if (!used_[index] && has_run(*rule)) {
        report.at(own, span, "nothing here breaks {} any more", quoted(name))
            .help("remove this allowance, or move it to the line that a finding points at");
      }
    }
  }

 private:
  std::span<const ir::Allowance> written_;
  std::vector<bool> used_;
  std::map<std::string_view, std::vector<std::size_t>> by_rule_;
};

}  // namespace

bool covers(std::string_view pattern, std::string_view path) {
  return paths::matches(std::string(pattern) + "/**", path);
}

Setting setting_for(const read::Project* project, std::string_view path, const Rule& rule) {
  Setting result;
  if (project == nullptr) return result;
  for (const read::RuleSetting& setting : project->rules) {
    const auto fits = [&](const read::Written& pattern) { return covers(pattern.text, path); };
    if (setting.rule != rule.name) continue;
    if (!setting.files.empty() && std::ranges::none_of(setting.files, fits)) continue;
    if (setting.level) result.level = setting.level;
    for (const auto& [name, value] : setting.options) result.options[name] = value;
  }
  return result;
}

void apply_settings(const SourceFile& file, const ir::Asset* asset, const Game& game,
                    bool whole_game, Diagnostics& diagnostics) {
  Allowances allowances(asset != nullptr ? asset->allowances : std::span<const ir::Allowance>{});
  if (diagnostics.empty() && (asset == nullptr || asset->allowances.empty())) return;
  const std::string path = game.project_path(file.path);
  const auto level_of = [&](const Rule& rule) {
    return setting_for(game.project(), path, rule).level;
  };
  const auto adjust = [&](Diagnostic& diagnostic) {
    const std::optional<Severity> level =
        allowances.allows(diagnostic) ? Severity::Off : level_of(*diagnostic.rule);
    if (!level || *level == diagnostic.severity) return;
    if (!diagnostic.is_binding()) {
      diagnostic.severity = *level;
    } else {
      diagnostic.help += diagnostic.help.empty() ? "" : " ";
      diagnostic.help += "(this stays an error whatever the settings, as the asset could not play)";
    }
  };

  // Validation stops before the bounds if the asset's project or stage is faulty.
  const bool was_bounded =
      asset != nullptr && (asset->bounds.longest != kNoTime || !asset->bounds.loop.empty());
  const bool is_sound = was_bounded && std::ranges::none_of(diagnostics, &Diagnostic::is_binding);
  const std::size_t found = diagnostics.size();
  std::ranges::for_each(diagnostics, adjust);
  Reporter report(file, diagnostics);
  if (asset != nullptr && asset->judges_allowances)
    allowances.report_unused(report, game.house_rules(), [&](const Rule& rule) {
      return is_sound && level_of(rule) != Severity::Off &&
             (whole_game || (rule.name != "flag-never-set" && &rule != &rules::kUnknownTarget));
    });
  std::ranges::for_each(std::span(diagnostics).subspan(found), adjust);
  std::erase_if(diagnostics,
                [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Off; });
}

}  // namespace cine::validate
