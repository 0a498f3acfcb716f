#include "validate/rules/settings.hpp"

#include <cassert>

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/rules/pipeline.hpp"
#include "validate/rules/registry.hpp"
#include "validate/rules/translations.hpp"
#include "validate/rules/vocabularies.hpp"

namespace cine::validate {
namespace {

/// The suppressions of one file, and which of them have been needed.
class Suppressions {
 public:
  explicit Suppressions(std::span<const ir::Suppression> written) : written_(written) {
    for (const ir::Suppression& suppression : written)
      extents_[suppression.rule].emplace_back(suppression.covers.begin, suppression.covers.end);
    for (auto& [rule, extents] : extents_) {
      std::ranges::sort(extents);
      for (std::size_t index = 1; index < extents.size(); ++index)
        extents[index].second = std::max(extents[index].second, extents[index - 1].second);
    }
  }

  bool suppresses(const Rule& rule, std::uint32_t at) {
    const auto found = extents_.find(rule.name);
    if (found == extents_.end()) return false;
    const auto later = std::ranges::upper_bound(found->second, at, {}, &Extent::first);
    if (later == found->second.begin() || std::prev(later)->second <= at) return false;
    suppressed_.emplace(found->first, at);
    return true;
  }

  /// `has_run(rule)` says whether a rule had the chance to need its suppression.
  template <class HasRun>
  void report_unused(Reporter& report, std::span<const Rule* const> house_rules,
                     const HasRun& has_run) const {
    const Rule& own = unused_allow_rule();
    for (const auto& [name, span, covers] : written_) {
      const auto first = suppressed_.lower_bound({name, covers.begin});
      const bool is_used =
          first != suppressed_.end() && first->first == name && first->second < covers.end;
      const Rule* rule = find_rule(name, house_rules);
      if (rule == nullptr) {
        report.at(own, span, "there is no rule named {}", quoted(name))
            .suggest(name, rule_names(house_rules), "rules");
      } else if (!is_used && has_run(*rule)) {
        report.at(own, span, "nothing here breaks {} any more", quoted(name))
            .help("remove this allowance, or move it to the line that a finding points at");
      }
    }
  }

 private:
  /// Where a suppression begins, and the furthest that it or any before it ends.
  using Extent = std::pair<std::uint32_t, std::uint32_t>;

  std::span<const ir::Suppression> written_;
  /// The extents of each rule's suppressions, in the order of the file.
  std::map<std::string_view, std::vector<Extent>> extents_;
  std::set<std::pair<std::string_view, std::uint32_t>> suppressed_;
};

/// Where in `file` a finding is from. One in a translation has its source as its first note.
std::optional<std::uint32_t> origin_in(const SourceFile& file, const Diagnostic& diagnostic) {
  if (diagnostic.file == &file) return diagnostic.span.begin;
  if (diagnostic.notes.empty() || diagnostic.notes.front().file != &file) return {};
  return diagnostic.notes.front().span.begin;
}

/// Whether only the check of a whole project can tell that an allowance of this rule is unused.
bool needs_whole_project(const Rule& rule) {
  return &rule == &flag_never_set_rule() || &rule == &rules::kUnknownTarget ||
         &rule == &duplicate_text_key_rule();
}

}  // namespace

bool covers(std::string_view pattern, std::string_view path) {
  return paths::matches(std::string(pattern) + "/**", path);
}

EffectiveSetting setting_for(const read::ProjectConfig* config, std::string_view path,
                             const Rule& rule, std::string_view other_path) {
  EffectiveSetting result;
  if (config == nullptr) return result;
  for (const read::RuleSetting& setting : config->rules) {
    const auto fits = [&](const read::Written& pattern) {
      return covers(pattern.text, path) ||
             (!other_path.empty() && covers(pattern.text, other_path));
    };
    if (setting.rule != rule.name) continue;
    if (!setting.files.empty() && std::ranges::none_of(setting.files, fits)) continue;
    if (setting.level) result.level = setting.level;
    for (const auto& [name, value] : setting.options) result.options[name] = value;
  }
  return result;
}

double option_value(std::span<const schema::Field> options,
                    const std::map<std::string_view, double>& set, std::string_view name) {
  if (const auto found = set.find(name); found != set.end()) return found->second;
  const auto field = std::ranges::find(options, name, &schema::Field::name);
  assert(field != options.end());
  return field->fallback.value_or(0);
}

void apply_settings(const SourceFile& file, const ir::Asset* asset, const ProjectIndex& project,
                    bool is_whole_project, Diagnostics& diagnostics) {
  Suppressions suppressions(asset != nullptr ? asset->suppressions
                                             : std::span<const ir::Suppression>{});
  if (diagnostics.empty() && (asset == nullptr || asset->suppressions.empty())) return;
  const auto level_of = [&](const Rule& rule, const SourceFile& in, const SourceFile& origin) {
    return setting_for(project.config(), project.project_path(in.path), rule,
                       project.project_path(origin.path))
        .level;
  };
  const auto adjust = [&](Diagnostic& diagnostic) {
    const std::optional<std::uint32_t> origin = origin_in(file, diagnostic);
    const bool is_allowed = origin && suppressions.suppresses(*diagnostic.rule, *origin);
    point_into_parts(diagnostic);
    const std::optional<Severity> level =
        is_allowed ? Severity::Off
                   : level_of(*diagnostic.rule, *diagnostic.file,
                              origin ? *file.part_at(*origin).file : *diagnostic.file);
    if (!level || *level == diagnostic.severity) return;
    if (!diagnostic.blocks_bake()) {
      diagnostic.severity = *level;
    } else {
      diagnostic.help += diagnostic.help.empty() ? "" : " ";
      diagnostic.help += "(this stays an error whatever the settings, as the asset could not play)";
    }
  };

  // Validation stops before the bounds if the asset's project or stage is faulty.
  const bool was_bounded =
      asset != nullptr && (asset->bounds.longest != kNoTime || !asset->bounds.loop.empty());
  const bool is_valid = was_bounded && !any_blocks_bake(diagnostics);
  const std::size_t found = diagnostics.size();
  std::ranges::for_each(diagnostics, adjust);
  Reporter report(file, diagnostics);
  if (asset != nullptr && asset->reports_unused_suppressions)
    suppressions.report_unused(report, project.house_rules(), [&](const Rule& rule) {
      return is_valid && level_of(rule, file, file) != Severity::Off &&
             (is_whole_project || !needs_whole_project(rule));
    });
  std::ranges::for_each(std::span(diagnostics).subspan(found), adjust);
  std::erase_if(diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::Off || diagnostic.is_folded;
  });
}

}  // namespace cine::validate
