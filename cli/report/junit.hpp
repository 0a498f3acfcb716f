#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cine::cli {

struct JunitCase {
  struct Fault {
    std::string type;
    std::string message;
    std::string detail;
  };

  std::string name;
  std::uint32_t line = 0;  ///< 0 for none.
  double seconds = 0;
  std::optional<Fault> failure;
  std::string output;
};

/// The cases of one file.
struct JunitSuite {
  std::string file;
  std::vector<JunitCase> cases;
};

/// A report that is well-formed XML whatever bytes its texts hold. No two cases of a file share a
/// name.
std::string junit_xml(std::string_view name, const std::vector<JunitSuite>& suites);

}  // namespace cine::cli
