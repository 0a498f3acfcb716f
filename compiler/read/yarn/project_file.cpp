#include "compiler/read/yarn/project_file.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/read/yarn/json_fields.hpp"
#include "compiler/schema/scalars.hpp"

namespace cine::read::yarn {
namespace {

/// Reads one pattern, or a list of them. Returns whether it is valid.
bool add_patterns(const syntax::Node* field, Reporter& report, std::vector<FilePattern>& patterns) {
  if (field == nullptr) return true;
  for (const syntax::Node& item :
       field->shape == syntax::Shape::List ? field->items() : std::span(field, 1)) {
    if (item.shape != syntax::Shape::Text) {
      report.at(rules::kBadValue, item.span, "a pattern must be text, not {}",
                schema::describe(item));
      return false;
    }
    if (!item.text.empty())
      patterns.push_back({paths::normal(paths::with_forward_slashes(item.text)), item.span});
  }
  return true;
}

bool check_version(const syntax::Node& root, Reporter& report) {
  const syntax::Node* written = field_of(root, "projectFileVersion");
  const double version = written != nullptr ? schema::as_number(written).value_or(0) : 2;
  if (version >= 2 && version <= 4) return true;
  report.at(rules::kBadValue, written->span, "cine reads project files of versions 2 to 4")
      .help("{}", version > 4 ? "a newer cine may read this one"
                              : "open it in Yarn Spinner, and upgrade it");
  return false;
}

bool read_fields(const syntax::Node& root, Reporter& report, ProjectFile& project) {
  if (const syntax::Node* sources = field_of(root, "sourceFiles")) {
    project.sources.clear();
    if (!add_patterns(sources, report, project.sources)) return false;
  }
  return add_patterns(field_of(root, "excludeFiles"), report, project.excluded) &&
         add_patterns(field_of(root, "definitions"), report, project.definitions) &&
         add_patterns(field_of(root, "definitionsFiles"), report, project.definitions);
}

}  // namespace

std::string_view FilePattern::fixed_part() const {
  const std::size_t wildcard = text.find('*');
  return std::string_view(text).substr(
      0, wildcard == kNowhere ? kNowhere : text.rfind('/', wildcard) + 1);
}

bool FilePattern::fits(const std::string& path, const std::string& folder) const {
  const std::string base = lower_case(paths::absolute(paths::join(folder, fixed_part())));
  const std::string below = paths::relative(lower_case(paths::absolute(path)), base);
  const std::string rest = lower_case(std::string_view(text).substr(fixed_part().size()));
  // A pattern that fits a folder fits all that is in it.
  return !below.starts_with("../") &&
         (rest.empty() || paths::matches(rest, below) || paths::matches(rest + "/**", below));
}

bool ProjectFile::selects(const std::string& script, const std::string& folder) const {
  const auto fits = [&](const FilePattern& pattern) { return pattern.fits(script, folder); };
  return std::ranges::any_of(sources, fits) && std::ranges::none_of(excluded, fits);
}

ProjectFile read_project_file(Reporter& report) {
  ProjectFile usual{.sources = {{"**/*.yarn"}}, .is_valid = false};
  if (trim(report.file().text).starts_with("title:")) {
    report
        .at(rules::kSyntax, Span{},
            "this project file is in the form that Yarn Spinner had before 2.3")
        .help("open it in Yarn Spinner, and upgrade it");
    return usual;
  }
  const std::optional<syntax::Document> document = parse_object(report);
  ProjectFile project = usual;
  project.is_valid = document && check_version(document->root, report) &&
                     read_fields(document->root, report, project);
  return project.is_valid ? project : usual;
}

}  // namespace cine::read::yarn
