#include "cli/lsp/outline.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"

namespace cine::lsp {
namespace {

/// The first of these fields that a record has as a scalar.
std::string_view first_of(const syntax::Node& record,
                          std::initializer_list<std::string_view> fields) {
  for (const std::string_view field : fields) {
    const syntax::Node* value = record.find(field);
    if (value != nullptr && !value->is_container() && !trim(value->text).empty())
      return value->text;
  }
  return {};
}

DocumentSymbol symbol_of_entry(const AnnotatedNode& element) {
  const Span key = element.key->span;
  // The value of an alias is written elsewhere.
  const Span span{key.begin, std::max(key.end, element.span.end)};
  const bool is_list = element.node->shape == syntax::Shape::List;
  const DocumentSymbol::Kind kind = is_list                        ? DocumentSymbol::Kind::List
                                    : element.node->is_container() ? DocumentSymbol::Kind::Object
                                                                   : DocumentSymbol::Kind::Property;
  return {std::string(element.key->text), element.is_scalar() ? shortened(element.node->text) : "",
          kind, span, key};
}

DocumentSymbol symbol_of_item(const AnnotatedNode& element) {
  const syntax::Node& node = *element.node;
  const std::string_view noun =
      element.table->name.empty() ? element.table->noun : element.table->name;
  DocumentSymbol symbol{.kind = DocumentSymbol::Kind::Object,
                        .span = element.span,
                        .head = {element.span.begin, element.span.begin}};
  const std::string_view seconds = first_of(node, {"at"});
  const std::string_view tick = first_of(node, {"tick"});
  if (!seconds.empty() || !tick.empty()) {
    symbol.kind = DocumentSymbol::Kind::Event;
    symbol.name =
        tick.empty() ? fmt::format("{} at {}", noun, seconds) : fmt::format("tick {}", tick);
    symbol.detail = shortened(first_of(node, {"text", "name", "who", "cue"}));
    return symbol;
  }
  std::string_view name = first_of(node, {"id", "name", "view", "text", "at_text", "files"});
  if (name.empty() && element.table->unnamed > 0)
    name = node.items().empty() ? node.text : node.items().front().text;
  symbol.name = shortened(name.empty() ? noun : name);
  symbol.detail = name.empty() ? "" : noun;
  return symbol;
}

std::optional<DocumentSymbol> symbol_of(const AnnotatedNode& element) {
  if (element.role != AnnotatedNode::Role::Record && element.role != AnnotatedNode::Role::Value)
    return {};
  if (element.key == nullptr) {
    const bool is_item = element.role == AnnotatedNode::Role::Record && element.record != nullptr;
    return is_item && element.table != nullptr ? std::optional(symbol_of_item(element))
                                               : std::nullopt;
  }
  const bool is_top_level = element.record != nullptr && element.record->record == nullptr;
  const bool is_named = element.field != nullptr && element.type != element.field->type;
  const bool groups_names = element.record != nullptr && element.record->in_field("names");
  if (is_top_level || is_named || groups_names) return symbol_of_entry(element);
  return {};
}

void nest(DocumentSymbol symbol, std::vector<DocumentSymbol>& siblings) {
  const bool is_inside = !siblings.empty() && symbol.span.begin >= siblings.back().span.begin &&
                         symbol.span.end <= siblings.back().span.end &&
                         symbol.span != siblings.back().span;
  if (is_inside) return nest(std::move(symbol), siblings.back().children);
  siblings.push_back(std::move(symbol));
}

}  // namespace

std::vector<DocumentSymbol> outline(const AnnotatedTree& tree) {
  std::vector<DocumentSymbol> symbols;
  for (const AnnotatedNode& element : tree.nodes()) {
    std::optional<DocumentSymbol> symbol = symbol_of(element);
    if (symbol && !trim(symbol->name).empty()) nest(std::move(*symbol), symbols);
  }
  return symbols;
}

}  // namespace cine::lsp
