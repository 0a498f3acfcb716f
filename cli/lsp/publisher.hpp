#pragma once

#include "cli/lsp/client.hpp"

namespace cine::lsp {

void write_diagnostic(JsonWriter& json, LocationMapper& locator, const ClientCapabilities& client,
                      const Diagnostic& diagnostic);

/// Keeps the editor's diagnostics up to date.
class Publisher {
 public:
  /// The notifications that are due: for each file whose findings or version have changed, and an
  /// empty one for each that no longer has any findings. Files that never were content get none.
  std::vector<std::string> update(Workspace& workspace, const ClientCapabilities& client);

 private:
  std::map<std::string, std::string> sent_;  ///< The last notification for each URI.
};

}  // namespace cine::lsp
