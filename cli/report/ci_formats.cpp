#include "cli/report/ci_formats.hpp"

#include "cli/report/junit.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/strings.hpp"
#include "runtime/format/checksum.hpp"

namespace cine::cli {
namespace {

std::string escape_command(std::string_view text, std::string_view specials) {
  std::string escaped;
  for (const char letter : printable_lines(text)) {
    const bool is_special = specials.find(letter) != kNowhere;
    escaped +=
        is_special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

std::string command_data(std::string_view text) {
  return escape_command(text, "%\n");
}

std::string command_property(std::string_view text) {
  return escape_command(text, "%\n:,");
}

/// The blamed text with a little of its line before it, and without white space.
std::string blamed_text(const Diagnostic& diagnostic) {
  constexpr std::uint32_t kReach = 200;
  const Span span = diagnostic.span;
  std::string_view before =
      diagnostic.file->spelling({span.begin - std::min(span.begin, kReach), span.begin});
  before.remove_prefix(before.rfind('\n') + 1);
  const std::string_view marked = diagnostic.file->spelling(span).substr(0, kReach);
  std::string text = std::string(before) + std::string(marked.substr(0, marked.find('\n')));
  std::erase_if(text,
                [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; });
  return text;
}

JunitCase case_of(const Diagnostic& diagnostic, const std::string& path, LineIndexes& lines,
                  bool fails) {
  const Position at = lines.of(*diagnostic.file).position(diagnostic.span.begin);
  const std::string detail = fmt::format("{}:{}:{}: {}: {}", path, at.line, at.column,
                                         severity_name(diagnostic.severity), with_help(diagnostic));
  JunitCase result{fmt::format("{} at {}:{}", diagnostic.rule->name, at.line, at.column), at.line};
  if (fails) {
    result.failure = {std::string(diagnostic.rule->name), headline(diagnostic), detail};
  } else {
    result.output = detail;
  }
  return result;
}

}  // namespace

std::vector<std::string> fingerprints(const Diagnostics& diagnostics, RepositoryPaths& paths) {
  std::vector<std::string> all;
  std::map<std::uint64_t, std::size_t> repeats;
  for (const Diagnostic& diagnostic : diagnostics) {
    wire::Fingerprint fingerprint;
    fingerprint.add_text(diagnostic.rule->name);
    fingerprint.add_text(paths.of(diagnostic.file->path));
    fingerprint.add_text(blamed_text(diagnostic));
    all.push_back(fmt::format("{:016x}:{}", fingerprint.value(), ++repeats[fingerprint.value()]));
  }
  return all;
}

void write_github(const Report& report, RepositoryPaths& paths, Output& output) {
  LineIndexes lines;
  for (const std::string& failure : report.failures)
    output.write_exact(fmt::format("::error title=cine::{}\n", command_data(failure)));
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const Position begin = lines.of(*diagnostic.file).position(diagnostic.span.begin);
    const Position end = lines.of(*diagnostic.file).position(diagnostic.span.end);
    // GitHub takes columns only within one line, and includes the last.
    const std::string columns = begin.line != end.line
                                    ? ""
                                    : fmt::format(",col={},endColumn={}", begin.column,
                                                  std::max(end.column - 1, begin.column));
    const std::string& path = paths.of(diagnostic.file->path);
    output.write_exact(fmt::format(
        "::{} title={},file={},line={},endLine={}{}::{}\n", severity_name(diagnostic.severity),
        command_property(fmt::format("cine ({})", diagnostic.rule->name)), command_property(path),
        begin.line, end.line, columns,
        command_data(
            fmt::format("{}:{}:{}: {}", path, begin.line, begin.column, with_help(diagnostic)))));
  }
}

void write_gitlab(const Report& report, RepositoryPaths& paths, Output& output) {
  LineIndexes lines;
  const std::vector<std::string> prints = fingerprints(report.diagnostics, paths);
  JsonWriter json(JsonWriter::Layout::Indented);
  json.begin_list();
  for (std::size_t index = 0; index < prints.size(); ++index) {
    const Diagnostic& diagnostic = report.diagnostics[index];
    const LineIndex& places = lines.of(*diagnostic.file);
    json.begin_object().key("type").text("issue").key("check_name").text(diagnostic.rule->name);
    json.key("description").text(with_help(diagnostic)).key("fingerprint").text(prints[index]);
    json.key("severity").text(diagnostic.severity == Severity::Error ? "major" : "minor");
    json.key("location").begin_object().key("path").text(paths.of(diagnostic.file->path));
    json.key("lines").begin_object().key("begin").number(
        places.position(diagnostic.span.begin).line);
    json.key("end").number(places.position(diagnostic.span.end).line);
    json.end_object().end_object().end_object();
  }
  output.write(json.end_list().take());
}

void write_junit(const Report& report, RepositoryPaths& paths, Output& output) {
  LineIndexes lines;
  std::map<std::string, std::vector<JunitCase>> by_file;
  for (const std::string& path : report.assets) by_file[paths.of(path)];
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const std::string& path = paths.of(diagnostic.file->path);
    const bool fails = diagnostic.severity == Severity::Error || report.denies_warnings;
    by_file[path].push_back(case_of(diagnostic, path, lines, fails));
  }
  for (const std::string& failure : report.failures)
    by_file["cine"].push_back({.name = failure, .failure = {{"cannot-run", failure, failure}}});
  std::vector<JunitSuite> suites;
  for (auto& [path, cases] : by_file) {
    if (cases.empty()) cases.push_back({"no faults"});
    suites.push_back({path, std::move(cases)});
  }
  output.write(junit_xml("cine check", suites));
}

}  // namespace cine::cli
