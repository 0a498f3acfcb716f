#pragma once

#include <set>

#include "cli/lua/testing/world.hpp"

namespace cine::cli {

/// The nodes and options that tests have reached in one asset.
struct AssetCoverage {
  std::set<wire::NodeId> nodes;
  std::set<std::pair<wire::NodeId, std::uint32_t>> options;
};

/// The key is the path of the asset.
using TestCoverage = std::map<std::string, AssetCoverage>;

struct CaseResult {
  std::string name;  ///< Empty for what a file does outside its cases.
  std::optional<ScriptFault> fault;
  std::vector<std::string> last_events;
  std::vector<std::string> printed;
  std::set<std::string> warnings;
  std::vector<UnresolvedId> unresolved_ids;
  double seconds = 0;
};

/// Runs each case of a file whose name holds `filter`, on a fresh world and after what the file
/// does outside its cases. A file that has no cases, or fails outside them, is a case itself.
std::vector<CaseResult> run_test_file(const SourceFile& file, AssetLibrary& library,
                                      std::string_view filter, const ScriptLimits& limits,
                                      TestCoverage& coverage);

}  // namespace cine::cli
