#pragma once

#include "compiler/read/kinds.hpp"
#include "compiler/schema/fields.hpp"

namespace cine::read {

/// Whether a document that was recognised as `kind` may well be another tool's, with only a few
/// field names in common. `table` has that kind's fields. Any sign of cine makes it false.
bool may_be_foreign(const syntax::Document& document, Kind kind, const schema::Table& table);

}  // namespace cine::read
