#pragma once

#include "cli/pipeline/projects.hpp"
#include "cli/schema/kinds.hpp"

namespace cine::cli {

/// The JSON Schema, draft 7, of a kind. With a `home`, it has that project's custom cues and house
/// rules, and refuses others; with null, it lets any be.
std::string json_schema(const DocumentKind& kind, const Home* home = nullptr);

}  // namespace cine::cli
