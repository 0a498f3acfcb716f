#pragma once

#include "cli/lsp/client.hpp"

// The requests about one document, between the protocol's JSON and the features that answer them.

namespace cine::lsp {

/// Writes the result, which is null for a file that is no content. Throws a `ResponseError` for an
/// unknown method or wrong parameters.
void answer_request(Workspace& workspace, const ClientCapabilities& client, std::string_view method,
                    const Param& params, JsonWriter& result);

/// The result of `initialize`.
void write_capabilities(JsonWriter& json, const ClientCapabilities& client);

}  // namespace cine::lsp
