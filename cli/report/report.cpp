#include "cli/report/report.hpp"

#include <algorithm>

#include "compiler/base/json_writer.hpp"
#include "compiler/base/numbers.hpp"

namespace cine::cli {
namespace {

void write_place(JsonWriter& json, LineIndexes& lines, const SourceFile& file, Span span) {
  const Position begin = lines.of(file).position(span.begin);
  const Position end = lines.of(file).position(span.end);
  json.key("file").text(file.path);
  json.key("line").number(begin.line).key("column").number(begin.column);
  json.key("end_line").number(end.line).key("end_column").number(end.column);
}

void write_witness(JsonWriter& json, const Diagnostic& diagnostic) {
  if (diagnostic.witness.empty()) {
    json.null();
    return;
  }
  json.begin_list();
  for (const std::vector<std::string>& command : diagnostic.witness) {
    json.begin_list();
    for (const std::string& argument : command) json.text(argument);
    json.end_list();
  }
  json.end_list();
}

void write_diagnostic(JsonWriter& json, LineIndexes& lines, const Diagnostic& diagnostic) {
  json.begin_object();
  json.key("rule").text(diagnostic.rule->name);
  json.key("severity").text(severity_name(diagnostic.severity));
  write_place(json, lines, *diagnostic.file, diagnostic.span);
  json.key("cue").text_or_null(diagnostic.cue);
  json.key("message").text(diagnostic.message);
  json.key("help").text_or_null(diagnostic.help);
  json.key("notes").begin_list();
  for (const Note& note : diagnostic.notes) {
    write_place(json.begin_object(), lines, *note.file, note.span);
    json.key("message").text(note.text).end_object();
  }
  json.end_list().key("fix");
  if (diagnostic.fix) {
    write_place(json.begin_object(), lines, *diagnostic.file, diagnostic.fix->span);
    json.key("replacement").text(diagnostic.fix->replacement).end_object();
  } else {
    json.null();
  }
  write_witness(json.key("witness"), diagnostic);
  json.end_object();
}

}  // namespace

std::size_t Report::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

std::string_view severity_name(Severity severity) {
  return kSeverityWords[static_cast<std::size_t>(severity)];
}

std::string headline(const Diagnostic& diagnostic) {
  return diagnostic.cue.empty() ? diagnostic.message : diagnostic.cue + ": " + diagnostic.message;
}

std::string with_help(const Diagnostic& diagnostic) {
  return diagnostic.help.empty()
             ? headline(diagnostic)
             : fmt::format("{} (help: {})", headline(diagnostic), diagnostic.help);
}

void write_short(const Diagnostics& diagnostics, Output& output) {
  LineIndexes lines;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Position at = lines.of(*diagnostic.file).position(diagnostic.span.begin);
    const Style style = diagnostic.severity == Severity::Error ? Style::Error : Style::Warning;
    const std::string label =
        fmt::format("{}[{}]", severity_name(diagnostic.severity), diagnostic.rule->name);
    output.write(fmt::format("{}:{}:{}: {}: {}\n", printable(diagnostic.file->path), at.line,
                             at.column, output.paint(style, label),
                             printable(with_help(diagnostic))));
  }
}

void write_summary(const Report& report, Output& output) {
  const std::size_t errors = report.count(Severity::Error);
  const std::size_t warnings = report.count(Severity::Warning);
  std::string verdict = errors > 0 ? output.paint(Style::Error, counted(errors, "error")) : "";
  if (warnings > 0)
    verdict +=
        (errors > 0 ? ", " : "") + output.paint(Style::Warning, counted(warnings, "warning"));
  if (verdict.empty()) verdict = output.paint(Style::Good, "no faults");
  if (report.unproved > 0)
    verdict += fmt::format("; {} unproved", counted(report.unproved, "asset"));
  if (report.unproved_goals > 0)
    verdict += fmt::format("; {} unproved", counted(report.unproved_goals, "goal"));
  std::string aside = report.skipped > 0 ? "skipped " + counted(report.skipped, "other file") : "";
  if (report.left_out.assets > 0) {
    aside += fmt::format("{}left out {}{}", aside.empty() ? "" : "; ",
                         report.left_out.is_exact ? "" : "at least ",
                         counted(report.left_out.assets, "ignored or hidden asset"));
  }
  if (!aside.empty()) aside = " (" + aside + ")";
  output.write(
      fmt::format("Checked {}{}: {}.\n", counted(report.assets.size(), "asset"), aside, verdict));
}

void write_json(const Report& report, Output& output) {
  LineIndexes lines;
  JsonWriter json(JsonWriter::Layout::Indented);
  json.begin_object().key("version").number(1);
  json.key("checked").number(static_cast<double>(report.assets.size()));
  json.key("skipped").number(static_cast<double>(report.skipped));
  json.key("left_out").number(static_cast<double>(report.left_out.assets));
  json.key("left_out_exact").flag(report.left_out.is_exact);
  json.key("errors").number(static_cast<double>(report.count(Severity::Error)));
  json.key("warnings").number(static_cast<double>(report.count(Severity::Warning)));
  json.key("unproved").number(static_cast<double>(report.unproved));
  json.key("unproved_goals").number(static_cast<double>(report.unproved_goals));
  json.key("failures").begin_list();
  for (const std::string& failure : report.failures) json.text(failure);
  json.end_list().key("diagnostics").begin_list();
  for (const Diagnostic& diagnostic : report.diagnostics) write_diagnostic(json, lines, diagnostic);
  output.write(json.end_list().end_object().take());
}

}  // namespace cine::cli
