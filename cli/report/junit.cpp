#include "cli/report/junit.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "cli/report/xml_escape.hpp"

namespace cine::cli {
namespace {

struct JunitTotals {
  std::size_t tests = 0;
  std::size_t failures = 0;
  double seconds = 0;

  void add(const JunitSuite& suite) {
    for (const JunitCase& each : suite.cases) {
      ++tests;
      failures += each.failure ? 1 : 0;
      seconds += each.seconds;
    }
  }

  std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", tests, failures,
                       seconds);
  }
};

std::string junit_case(const JunitCase& each, const std::string& file) {
  std::string xml = fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}")",
                                escape_markup(each.name), escape_markup(file));
  if (each.line > 0) xml += fmt::format(R"( line="{}")", each.line);
  xml += fmt::format(R"( time="{:.3f}")", each.seconds);
  if (!each.failure && each.output.empty()) return xml + "/>\n";
  xml += ">\n";
  if (each.failure) {
    xml += fmt::format("      <failure type=\"{}\" message=\"{}\">{}</failure>\n",
                       escape_markup(each.failure->type), escape_markup(each.failure->message),
                       escape_markup(each.failure->detail));
  }
  if (!each.output.empty())
    xml += fmt::format("      <system-out>{}</system-out>\n", escape_markup(each.output));
  return xml + "    </testcase>\n";
}

}  // namespace

std::string junit_xml(std::string_view name, const std::vector<JunitSuite>& suites) {
  JunitTotals all;
  std::string body;
  for (const JunitSuite& suite : suites) {
    JunitTotals own;
    own.add(suite);
    all.add(suite);
    body +=
        fmt::format("  <testsuite name=\"{}\" {}>\n", escape_markup(suite.file), own.attributes());
    for (const JunitCase& each : suite.cases) body += junit_case(each, suite.file);
    body += "  </testsuite>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" {}>\n{}</testsuites>\n",
      escape_markup(name), all.attributes(), body);
}

}  // namespace cine::cli
