#pragma once

#include "compiler/syntax/strings/string_table.hpp"

// gettext's PO format. Its own library is under the GPL and gives no places, so it is not used.

namespace cine::syntax {

/// Parses the reporter's file. Texts that are not in it verbatim are kept in `strings`.
std::vector<StringEntry> parse_po(Reporter& report, Arena& strings);

/// A text in double quotes, with PO's escapes.
std::string po_string(std::string_view text);

}  // namespace cine::syntax
