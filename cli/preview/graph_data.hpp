#pragma once

#include "cli/preview/record_nodes.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::cli::preview {

/// Writes the nodes and their transitions as a list. If `recordings` is null, the asset may be
/// faulty.
void write_nodes(const ir::Asset& asset, const Recordings* recordings, const LineIndex& lines,
                 JsonWriter& json);

/// Writes the state graph into an open object, so that the page need not know what a flag is.
void write_states(const ir::Asset& asset, const flow::Links& links, const flow::Prover& prover,
                  JsonWriter& json);

/// Writes the longest route, and the loop that has no bound, into an open object.
void write_longest_route(const ir::Asset& asset, JsonWriter& json);

}  // namespace cine::cli::preview
