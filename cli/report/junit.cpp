#include "cli/report/junit.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

#include "cli/report/xml_escape.hpp"
#include "compiler/base/printable.hpp"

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

/// Numbers the names that a file repeats, as GitLab keeps only the first case of each name.
class UniqueCaseNames {
 public:
  std::string add(const std::string& file, std::string_view wanted) {
    // A parser would read a line end or a tab in an attribute as a space.
    std::string shown = printable(wanted);
    std::size_t& uses = uses_[{file, shown}];
    if (++uses == 1) return shown;
    std::string name = fmt::format("{} ({})", shown, uses);
    while (!uses_.try_emplace({file, name}, 1).second) name = fmt::format("{} ({})", shown, ++uses);
    return name;
  }

 private:
  std::map<std::pair<std::string, std::string>, std::size_t> uses_;
};

std::string junit_case(const JunitCase& each, const std::string& name, const std::string& file) {
  std::string xml = fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}")",
                                escape_markup(name), escape_markup(file));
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
  UniqueCaseNames names;
  std::string body;
  for (const JunitSuite& suite : suites) {
    const std::string file = printable(suite.file);
    JunitTotals own;
    own.add(suite);
    all.add(suite);
    body += fmt::format("  <testsuite name=\"{}\" {}>\n", escape_markup(file), own.attributes());
    for (const JunitCase& each : suite.cases)
      body += junit_case(each, names.add(file, each.name), file);
    body += "  </testsuite>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" {}>\n{}</testsuites>\n",
      escape_markup(name), all.attributes(), body);
}

}  // namespace cine::cli
