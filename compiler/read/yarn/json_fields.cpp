#include "compiler/read/yarn/json_fields.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/schema/scalars.hpp"

namespace cine::read::yarn {

const syntax::Node* field_of(const syntax::Node& map, std::string_view name) {
  for (std::size_t entry = map.entries(); entry-- > 0;) {
    if (same_word(map.key(entry).text, name))
      return map.value(entry).is_null() ? nullptr : &map.value(entry);
  }
  return nullptr;
}

std::span<const syntax::Node> items_of(const syntax::Node* list) {
  return list != nullptr ? list->items() : std::span<const syntax::Node>{};
}

std::optional<syntax::Document> parse_object(Reporter& report) {
  std::optional<syntax::Document> document = syntax::parse(syntax::Syntax::Json, report);
  if (!document || document->root.shape == syntax::Shape::Map) return document;
  report.at(rules::kBadValue, document->root.span, "this file must hold an object, not {}",
            schema::describe(document->root));
  return {};
}

}  // namespace cine::read::yarn
