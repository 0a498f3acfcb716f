#include "validate/driver/parse.hpp"

#include "compiler/bake/pack.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::driver {
namespace {

void report_unknown_syntax(Reporter& report) {
  const bool is_baked = is_baked_path(report.file().path);
  report
      .at(rules::kUnknownDocument, Span{}, "this file is {}",
          is_baked ? "baked already" : "not YAML, JSON, RON or Yarn, to go by its name")
      .help(
          "{}",
          is_baked
              ? "`bounds`, `play`, `dump` and the export of subtitles read baked files"
              : "the extensions are `.yaml`, `.yml`, `.json`, `.ron`, `.yarn` and `.yarnproject`");
}

void report_misnamed_project_file(Reporter& report) {
  report
      .at(rules::kUnknownDocument, Span{},
          "this file has no effect, as a project file is named `cine.yaml`")
      .as(Severity::Warning)
      .adjustable();
}

}  // namespace

std::shared_ptr<const read::ParsedFile> parse_unit(Unit& unit, Files& files,
                                                   read::ParsedFiles& parsed) {
  const Input& input = unit.input;
  std::error_code error;
  unit.file = files.source(input.path, error);
  if (input.is_named || unit.file == nullptr) unit.role = Unit::Role::Other;
  if (unit.file == nullptr) {
    const bool has_vanished = error == std::errc::no_such_file_or_directory && !input.is_named;
    if (!has_vanished) unit.unreadable = cannot_read(input.path, error);
    return nullptr;
  }
  Reporter report(*unit.file, unit.diagnostics);
  if (paths::file_name(input.path) == "cine.yml") {
    report_misnamed_project_file(report);
    return nullptr;
  }
  if (!syntax::syntax_of(input.path)) {
    report_unknown_syntax(report);
    return nullptr;
  }
  std::shared_ptr<const read::ParsedFile> result = parsed.of(*unit.file);
  unit.diagnostics = result->diagnostics;
  return result;
}

}  // namespace cine::driver
