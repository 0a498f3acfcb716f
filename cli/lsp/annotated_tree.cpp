#include "cli/lsp/annotated_tree.hpp"

#include "cli/lsp/tolerant_parser.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/cues/reader.hpp"
#include "compiler/read/cues/stage_fields.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/syntax/scalar_text.hpp"
#include "validate/driver/document_kinds.hpp"
#include "validate/rules/registry.hpp"

namespace cine::lsp {
namespace {

using schema::Form;
using syntax::Node;
using syntax::Shape;

/// Aliases can make a small file into millions of nodes.
constexpr std::size_t kMaxNodes = 500'000;

AnnotatedNode annotation_for(const Node& node, const schema::Type* type, const schema::Field* field,
                             const AnnotatedNode* record) {
  return {.node = &node, .span = node.span, .type = type, .field = field, .record = record};
}

}  // namespace

bool AnnotatedNode::in_record(std::string_view name) const {
  return record != nullptr && record->table != nullptr && record->table->name == name;
}

std::string_view AnnotatedNode::sibling_text(std::string_view name) const {
  const Node* value = record != nullptr ? record->node->find(name) : nullptr;
  return value != nullptr && !value->is_container() ? value->text : "";
}

syntax::Document parse_or_recover(const SourceFile& file, syntax::Syntax syntax) {
  Diagnostics faults;
  Reporter report(file, faults);
  std::optional<syntax::Document> exact;
  if (file.text.find(kCaret) == kNowhere) exact = syntax::parse(syntax, report);
  return exact ? std::move(*exact) : parse_tolerantly(file, syntax);
}

Span text_span(const SourceFile& file, const Node& node) {
  const syntax::ScalarText scalar(file, node.span);
  return scalar.text().empty() ? node.span : scalar.span_of(scalar.text());
}

AnnotatedTree::AnnotatedTree(const SourceFile& file, std::optional<read::Kind> kind,
                             const driver::ProjectState& project)
    : kind_(kind),
      project_(project),
      syntax_(syntax::syntax_of(file.path).value_or(syntax::Syntax::Json)),
      document_(parse_or_recover(file, syntax_)) {
  if (!kind) {
    project_fields_ = validate::project_fields(project.index->house_rules());
    root_type_ = schema::record_of(project_fields_->table());
  } else if (kind == read::Kind::Stage && document_.root.shape == Shape::List) {
    root_type_ = read::stage::kActors;
  } else {
    root_type_ = record_of(*driver::document_kind(kind).table);
  }
  add_value(annotation_for(document_.root, &root_type_, nullptr, nullptr));
}

std::span<const schema::Table* const> AnnotatedTree::variants_of(const schema::Type& type) const {
  return read::with_custom_cues(project_.config.get(), type).variants;
}

const AnnotatedNode* AnnotatedTree::node_at(std::size_t offset) const {
  const AnnotatedNode* innermost = nullptr;
  for (const AnnotatedNode& element : nodes_) {
    if (element.span.size() == 0 || offset < element.span.begin || offset > element.span.end)
      continue;
    if (innermost == nullptr || element.span.size() <= innermost->span.size()) innermost = &element;
  }
  return innermost;
}

const AnnotatedNode& AnnotatedTree::add(AnnotatedNode element, AnnotatedNode::Role role) {
  element.role = role;
  return nodes_.emplace_back(element);
}

/// The tables do not refer to themselves, so this recursion is shallow.
void AnnotatedTree::add_value(AnnotatedNode element) {
  if (nodes_.size() >= kMaxNodes) return;
  const Node& node = *element.node;
  const schema::Type& type = *element.type;
  if (type.form == Form::Variant) return add_variant(element);
  if (type.form == Form::Record) {
    element.table = type.table;
    add_record(element, schema::unwrapped(node, *type.table));
    return;
  }
  add(element, AnnotatedNode::Role::Value);
  if (type.form == Form::List) {
    for (const Node& item : node.items())
      add_value(annotation_for(item, type.item, element.field, element.record));
  }
  for (std::size_t entry = 0; type.form == Form::Map && entry < node.entries(); ++entry) {
    add(annotation_for(node.key(entry), &type, element.field, element.record),
        AnnotatedNode::Role::MapKey);
    AnnotatedNode value =
        annotation_for(node.value(entry), type.item, element.field, element.record);
    value.key = &node.key(entry);
    add_value(value);
  }
}

void AnnotatedTree::add_variant(AnnotatedNode element) {
  const Node& node = *element.node;
  const schema::Type type = read::with_custom_cues(project_.config.get(), *element.type);
  if (!type.tag.empty()) {
    const schema::Table* table = find_variant(type, schema::as_word(node.find(type.tag)));
    element.table = table != nullptr ? table : type.table;
    add_record(element, node);
    return;
  }
  const std::optional<schema::VariantParts> split = schema::split_variant(node);
  if (!split) return;
  static constexpr Node kNoFields;
  element.table = find_variant(type, split->name);
  const Node& fields = split->fields != nullptr ? *split->fields : kNoFields;
  element.record = &add_record(
      element, element.table != nullptr ? schema::inside_newtype(fields, *element.table) : fields);
  element.span = split->name_span;
  add(element, AnnotatedNode::Role::VariantName);
}

const AnnotatedNode& AnnotatedTree::add_record(AnnotatedNode element, const Node& fields) {
  element.node = &fields;
  const AnnotatedNode& record = add(element, AnnotatedNode::Role::Record);
  if (record.table == nullptr) return record;
  const schema::Table& table = *record.table;
  for (std::size_t entry = 0; entry < fields.entries(); ++entry) {
    const Node& key = fields.key(entry);
    const schema::Field* field = field_named(table, key.text);
    add(annotation_for(key, nullptr, field, &record), AnnotatedNode::Role::FieldName);
    if (field == nullptr) continue;
    AnnotatedNode value = annotation_for(fields.value(entry), field->type, field, &record);
    value.key = &key;
    add_value(value);
  }
  if (fields.shape == Shape::Map || fields.shape == Shape::Null) return record;
  const std::span<const Node> given =
      fields.is_container() ? fields.items() : std::span(&fields, 1);
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (index < table.unnamed) {
      const schema::Field& field = table.fields[index];
      add_value(annotation_for(given[index], field.type, &field, &record));
    } else {
      add(annotation_for(given[index], nullptr, nullptr, &record), AnnotatedNode::Role::FieldName);
    }
  }
  return record;
}

}  // namespace cine::lsp
