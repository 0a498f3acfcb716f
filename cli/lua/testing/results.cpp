#include "cli/lua/testing/results.hpp"

#include "cli/report/expression_text.hpp"
#include "cli/report/junit.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"

namespace cine::cli {
namespace {

constexpr Rule kTestFailure{.name = "test"};

std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

std::string indented(std::string_view lines) {
  std::string page = "     ";
  for (const char letter : printable_lines(lines))
    page += letter == '\n' ? "\n     " : std::string(1, letter);
  return page + '\n';
}

void write_failure(const CaseResult& result, Output& out) {
  const ScriptFault& fault = *result.fault;
  const std::string_view headline = first_line(fault.message);
  Diagnostics shown;
  report_fault({fault.file, fault.line, std::string(headline)}, kTestFailure, shown);
  if (!result.name.empty()) shown[0].cue = '"' + result.name + '"';
  write_text(shown, out);
  if (headline.size() < fault.message.size())
    out.write(indented(std::string_view(fault.message).substr(headline.size() + 1)) + '\n');
  if (!result.last_events.empty()) out.write(indented("the last events:"));
  for (const std::string& event : result.last_events)
    out.write(out.paint(Style::Dim, indented(event)));
  if (!result.last_events.empty()) out.write("\n");
}

std::string output_of(const CaseResult& result) {
  std::string lines;
  for (const std::string& warning : result.warnings) lines += indented("warning: " + warning);
  for (const std::string& text : result.printed) lines += indented(text);
  return lines;
}

struct CoverageCount {
  std::size_t reached = 0;
  std::size_t all = 0;

  bool count(bool is_reached) {
    ++all;
    reached += is_reached ? 1 : 0;
    return is_reached;
  }
};

/// Describes each node and option of a dialogue that was not reached.
std::vector<std::string> gaps_in(const ir::Asset& asset, const AssetCoverage& reached,
                                 CoverageCount& nodes, CoverageCount& options) {
  std::vector<std::string> gaps;
  LineIndexes lines;
  const auto add = [&](const Place& place, const std::string& what) {
    const SourcePart part = asset.file->part_at(place.span.begin);
    const LineIndex& index = lines.of(*part.file);
    gaps.push_back(fmt::format("{}:{}: {}", part.file->path,
                               index.position(place.span.begin - part.begin).line, what));
  };
  for (const wire::NodeId id : asset.nodes.ids()) {
    const ir::Node& node = asset.nodes[id];
    if (node.is_generated) continue;
    const std::string name = quoted(asset.written_name(id));
    if (!nodes.count(reached.nodes.contains(id)))
      add(node.place, asset.is_yarn ? fmt::format("in {}, {}", name,
                                                  quoted(asset.file->spelling(node.place.span)))
                                    : "node " + name);
    for (std::uint32_t index = 0; node.exit == wire::Exit::Choice && index < node.options.count;
         ++index) {
      const ir::Option& option = asset.options[node.options[index]];
      if (options.count(reached.options.contains({id, index}))) continue;
      add(option.place, fmt::format("option {} of {}, \"{}\"", index + 1, name,
                                    shortened(text_with_values(asset, option.text))));
    }
  }
  return gaps;
}

}  // namespace

void write_results(const FileResults& results, Output& out) {
  for (const CaseResult& result : results.cases) {
    const std::string verdict =
        result.fault ? out.paint(Style::Error, "FAIL") : out.paint(Style::Good, "ok  ");
    const std::string name = result.name.empty() ? "" : ": " + result.name;
    out.write(
        fmt::format("{} {}\n{}", verdict, printable(results.file->path + name), output_of(result)));
    if (result.fault) write_failure(result, out);
  }
}

std::string results_as_junit(std::span<const FileResults> all) {
  std::vector<JunitSuite> suites;
  for (const auto& [file, cases] : all) {
    JunitSuite& suite = suites.emplace_back(JunitSuite{file->path});
    for (const CaseResult& result : cases) {
      JunitCase& added =
          suite.cases.emplace_back(JunitCase{.name = result.name.empty() ? file->path : result.name,
                                             .seconds = result.seconds,
                                             .output = output_of(result)});
      if (!result.fault) continue;
      Output detail;
      write_failure(result, detail);
      if (result.fault->file == file) added.line = result.fault->line;
      added.failure = {result.fault->is_runaway ? "runaway" : "failure",
                       std::string(first_line(result.fault->message)), detail.text()};
    }
  }
  return junit_xml("cine test", suites);
}

void write_coverage(std::span<const driver::Unit* const> dialogues, const TestCoverage& coverage,
                    Output& out) {
  constexpr std::size_t kListed = 20;
  CoverageCount nodes;
  CoverageCount options;
  std::string list;
  for (const driver::Unit* unit : dialogues) {
    if (!unit->can_play) {
      list += fmt::format("  {}: it does not pass `cine check`\n", printable(unit->input.path));
      continue;
    }
    const auto found = coverage.find(unit->input.path);
    const bool is_played = found != coverage.end();
    std::vector<std::string> gaps =
        gaps_in(*unit->asset, is_played ? found->second : AssetCoverage{}, nodes, options);
    if (!is_played) gaps = {unit->input.path + ": all of it"};
    for (std::size_t index = 0; index < std::min(gaps.size(), kListed); ++index)
      list += fmt::format("  {}\n", printable(gaps[index]));
    if (gaps.size() > kListed)
      list += fmt::format("  … and {} more in {}\n", gaps.size() - kListed,
                          printable(unit->input.path));
  }
  if (dialogues.empty()) return;
  out.write(fmt::format("\nThe tests reach {} of {} and {} of {}.{}\n{}", nodes.reached,
                        counted(nodes.all, "node"), options.reached, counted(options.all, "option"),
                        list.empty() ? "" : " Not reached:", list));
}

}  // namespace cine::cli
