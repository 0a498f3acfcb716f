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

Symbol symbol_of_entry(const Part& part) {
  const Span key = part.key->span;
  // The value of an alias stands elsewhere.
  const Span span{key.begin, std::max(key.end, part.span.end)};
  const bool is_list = part.node->shape == syntax::Shape::List;
  const Symbol::Kind kind = is_list                     ? Symbol::Kind::List
                            : part.node->is_container() ? Symbol::Kind::Object
                                                        : Symbol::Kind::Property;
  return {std::string(part.key->text), part.is_scalar() ? shortened(part.node->text) : "", kind,
          span, key};
}

Symbol symbol_of_item(const Part& part) {
  const syntax::Node& node = *part.node;
  const std::string_view sort = part.table->name.empty() ? part.table->noun : part.table->name;
  Symbol symbol{
      .kind = Symbol::Kind::Object, .span = part.span, .head = {part.span.begin, part.span.begin}};
  const std::string_view seconds = first_of(node, {"at"});
  const std::string_view tick = first_of(node, {"tick"});
  if (!seconds.empty() || !tick.empty()) {
    symbol.kind = Symbol::Kind::Event;
    symbol.name =
        tick.empty() ? fmt::format("{} at {}", sort, seconds) : fmt::format("tick {}", tick);
    symbol.detail = shortened(first_of(node, {"text", "name", "who", "cue"}));
    return symbol;
  }
  std::string_view name = first_of(node, {"id", "name", "view", "text", "at_text", "files"});
  if (name.empty() && part.table->unnamed > 0)
    name = node.items().empty() ? node.text : node.items().front().text;
  symbol.name = shortened(name.empty() ? sort : name);
  symbol.detail = name.empty() ? "" : sort;
  return symbol;
}

std::optional<Symbol> symbol_of(const Part& part) {
  if (part.role != Part::Role::Record && part.role != Part::Role::Value) return {};
  if (part.key == nullptr) {
    const bool is_item = part.role == Part::Role::Record && part.record != nullptr;
    return is_item && part.table != nullptr ? std::optional(symbol_of_item(part)) : std::nullopt;
  }
  const bool is_top_level = part.record != nullptr && part.record->record == nullptr;
  const bool is_named = part.field != nullptr && part.type != part.field->type;
  const bool groups_names = part.record != nullptr && part.record->in_field("names");
  if (is_top_level || is_named || groups_names) return symbol_of_entry(part);
  return {};
}

void nest(Symbol symbol, std::vector<Symbol>& siblings) {
  const bool is_inside = !siblings.empty() && symbol.span.begin >= siblings.back().span.begin &&
                         symbol.span.end <= siblings.back().span.end &&
                         symbol.span != siblings.back().span;
  if (is_inside) return nest(std::move(symbol), siblings.back().children);
  siblings.push_back(std::move(symbol));
}

}  // namespace

std::vector<Symbol> outline(const Sketch& sketch) {
  std::vector<Symbol> symbols;
  for (const Part& part : sketch.parts()) {
    std::optional<Symbol> symbol = symbol_of(part);
    if (symbol && !trim(symbol->name).empty()) nest(std::move(*symbol), symbols);
  }
  return symbols;
}

}  // namespace cine::lsp
