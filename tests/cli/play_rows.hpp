#pragma once

#include <sstream>

#include "tests/cli/commands.hpp"

namespace cine::test {

/// One field of each row of a kind, from a play that must succeed.
inline Names played(const std::string& path, cli::PlayOptions options, const std::string& event,
                    const std::string& field) {
  options.format = "jsonl";
  const Outcome outcome = cine_play(path, options);
  INFO(outcome.err);
  CHECK(outcome.status == Status::Success);
  Names values;
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) {
    const ParsedText row("row.json", line);
    if (row.text({"event"}) == event) values.push_back(row.text({field}));
  }
  return values;
}

}  // namespace cine::test
