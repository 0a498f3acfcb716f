#include "validate/rules/reading_time.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "validate/rules/registry.hpp"
#include "validate/rules/settings.hpp"

namespace cine::validate {
namespace {

bool is_cjk(char32_t point) {
  return (point >= 0x1100 && point <= 0x11FF) || (point >= 0x2E80 && point <= 0xD7FF) ||
         (point >= 0xF900 && point <= 0xFAFF) || (point >= 0xFF00 && point <= 0xFF60) ||
         (point >= 0x20000 && point <= 0x3FFFF);
}

double option_for_file(const ProjectIndex& project, const std::string& path,
                       std::string_view rule_name, std::string_view option) {
  const Rule& rule = *find_rule(rule_name);
  return option_value(options_of(rule),
                      setting_for(project.config(), project.project_path(path), rule).options,
                      option);
}

}  // namespace

CharacterCounts count_visible_characters(std::string_view text) {
  CharacterCounts counts;
  Graphemes graphemes(trim(text));
  for (std::string_view cluster; !(cluster = graphemes.next()).empty();) {
    if (is_cjk(code_point_at(cluster, 0).value)) {
      ++counts.wide;
    } else if (cluster.size() == 1 ? cluster != "\n" : display_width(cluster) > 0) {
      ++counts.narrow;
    }
  }
  return counts;
}

ReadingTime::ReadingTime(const ProjectIndex& project, const std::string& path)
    : narrow_rate_(option_for_file(project, path, "reading-speed", "per_second")),
      wide_rate_(option_for_file(project, path, "reading-speed", "wide_per_second")),
      least_seconds_(option_for_file(project, path, "brief-line", "least_secs")) {}

cine_time ReadingTime::of(std::string_view text) const {
  const double needed = count_visible_characters(text).seconds_to_read(narrow_rate_, wide_rate_);
  return cine_from_seconds(std::max(needed, least_seconds_));
}

}  // namespace cine::validate
