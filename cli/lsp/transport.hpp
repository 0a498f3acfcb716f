#pragma once

#include <istream>
#include <optional>
#include <string>

// The protocol's framing: headers, an empty line, and a body of the length that they give.

namespace cine::lsp {

/// The next body, or none at the end of the input. It is empty if the headers give no usable
/// length; reading then picks up at the next `Content-Length`.
std::optional<std::string> read_frame(std::istream& input);

/// Whether more has arrived already.
bool is_frame_waiting(std::istream& input);

std::string framed(std::string_view body);

}  // namespace cine::lsp
