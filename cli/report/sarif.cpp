#include "cli/platform/uri.hpp"
#include "cli/report/ci_formats.hpp"
#include "compiler/base/json_writer.hpp"

// SARIF 2.1.0.

namespace cine::cli {
namespace {

/// In a message, square brackets make links, and braces with a number are placeholders.
std::string sarif_message(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("](")) escaped += '\\';
    if (text[at] == '{' || text[at] == '}') escaped += text[at];
    escaped += text[at];
  }
  return escaped;
}

class SarifWriter {
 public:
  SarifWriter(const Report& report, RepositoryPaths& paths) : report_(report), paths_(paths) {}

  std::string run() {
    json_.begin_object().key("$schema").text(
        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
        "sarif-schema-2.1.0.json");
    json_.key("version").text("2.1.0").key("runs").begin_list().begin_object();
    write_tool();
    write_invocation();
    json_.key("columnKind").text("unicodeCodePoints").key("results").begin_list();
    const std::vector<std::string> prints = fingerprints(report_.diagnostics, paths_);
    for (std::size_t index = 0; index < prints.size(); ++index)
      write_result(report_.diagnostics[index], prints[index]);
    return json_.end_list().end_object().end_list().end_object().take();
  }

 private:
  /// A rule's descriptions take no arguments and no links, so unlike messages they have no escapes.
  void write_description(std::string_view name, std::string_view text) {
    json_.key(name).begin_object().key("text").text(text).end_object();
  }

  void write_message(std::string_view name, std::string_view text) {
    write_description(name, sarif_message(text));
  }

  void write_rule(const Rule& rule) {
    const std::string about =
        fmt::format("{}.{}{}", rule.summary, rule.explanation.empty() ? "" : " ", rule.explanation);
    json_.begin_object().key("id").text(rule.name);
    write_description("shortDescription", fmt::format("{}.", rule.summary));
    write_description("fullDescription", about);
    write_description("help", rule.example.empty()
                                  ? about
                                  : fmt::format("{}\n\nFor example:\n\n{}", about, rule.example));
    json_.key("defaultConfiguration").begin_object().key("level");
    json_.text(rule.severity == Severity::Error ? "error" : "warning").end_object().end_object();
  }

  void write_tool() {
    json_.key("tool").begin_object().key("driver").begin_object().key("name").text("cine");
    json_.key("version").text(cine_version()).key("semanticVersion").text(cine_version());
    json_.key("rules").begin_list();
    for (const Diagnostic& diagnostic : report_.diagnostics) {
      if (rules_.try_emplace(diagnostic.rule->name, rules_.size()).second)
        write_rule(*diagnostic.rule);
    }
    json_.end_list().end_object().end_object();
  }

  void write_invocation() {
    json_.key("invocations").begin_list().begin_object();
    json_.key("executionSuccessful").flag(report_.failures.empty());
    json_.key("toolExecutionNotifications").begin_list();
    for (const std::string& failure : report_.failures) {
      json_.begin_object().key("level").text("error");
      write_message("message", failure);
      json_.end_object();
    }
    json_.end_list().end_object().end_list();
  }

  void write_artifact(const SourceFile& file) {
    json_.key("artifactLocation").begin_object();
    json_.key("uri").text(encode_uri_path(paths_.of(file.path)));
    json_.key("uriBaseId").text("%SRCROOT%").end_object();
  }

  void write_region(std::string_view name, const SourceFile& file, Span span) {
    const Position begin = lines_.of(file).position(span.begin);
    const Position end = lines_.of(file).position(span.end);
    json_.key(name).begin_object();
    json_.key("startLine").number(begin.line).key("startColumn").number(begin.column);
    json_.key("endLine").number(end.line).key("endColumn").number(end.column).end_object();
  }

  void write_location(const SourceFile& file, Span span) {
    json_.key("physicalLocation").begin_object();
    write_artifact(file);
    write_region("region", file, span);
    json_.end_object();
  }

  void write_fix(const Diagnostic& diagnostic) {
    json_.key("fixes").begin_list().begin_object();
    write_message("description", fmt::format("Replace it with `{}`.", diagnostic.fix->replacement));
    json_.key("artifactChanges").begin_list().begin_object();
    write_artifact(*diagnostic.file);
    json_.key("replacements").begin_list().begin_object();
    write_region("deletedRegion", *diagnostic.file, diagnostic.fix->span);
    json_.key("insertedContent").begin_object().key("text").text(diagnostic.fix->replacement);
    json_.end_object().end_object().end_list().end_object().end_list().end_object().end_list();
  }

  void write_result(const Diagnostic& diagnostic, const std::string& fingerprint) {
    json_.begin_object().key("ruleId").text(diagnostic.rule->name);
    json_.key("ruleIndex").number(static_cast<double>(rules_.at(diagnostic.rule->name)));
    json_.key("level").text(severity_name(diagnostic.severity));
    write_message("message", with_help(diagnostic));
    json_.key("locations").begin_list().begin_object();
    write_location(*diagnostic.file, diagnostic.span);
    json_.end_object().end_list();
    json_.key("partialFingerprints").begin_object();
    json_.key("cineFault/v1").text(fingerprint).end_object();
    json_.key("relatedLocations").begin_list();
    for (std::size_t index = 0; index < diagnostic.notes.size(); ++index) {
      const Note& note = diagnostic.notes[index];
      json_.begin_object().key("id").number(static_cast<double>(index));
      write_location(*note.file, note.span);
      write_message("message", note.text);
      json_.end_object();
    }
    json_.end_list();
    if (diagnostic.fix) write_fix(diagnostic);
    json_.end_object();
  }

  const Report& report_;
  RepositoryPaths& paths_;
  LineIndexes lines_;
  std::map<std::string_view, std::size_t> rules_;
  JsonWriter json_{JsonWriter::Layout::Indented};
};

}  // namespace

void write_sarif(const Report& report, RepositoryPaths& paths, Output& output) {
  output.write(SarifWriter(report, paths).run());
}

}  // namespace cine::cli
