#pragma once

#include "compiler/syntax/parse.hpp"

// Reading the JSON files that go with Yarn scripts. As in Yarn Spinner, their keys may have any
// letter case, and those that cine has no use for are ignored.

namespace cine::read::yarn {

/// Returns none, having reported why, unless the reporter's file holds a JSON object.
std::optional<syntax::Document> parse_object(Reporter& report);

/// Returns null if the field is absent or null.
const syntax::Node* field_of(const syntax::Node& map, std::string_view name);

/// A list that is null has no items.
std::span<const syntax::Node> items_of(const syntax::Node* list);

}  // namespace cine::read::yarn
