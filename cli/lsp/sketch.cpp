#include "cli/lsp/sketch.hpp"

#include "cli/lsp/loose_parse.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/cues/reader.hpp"
#include "compiler/read/cues/stage_fields.hpp"
#include "compiler/schema/scalars.hpp"
#include "validate/driver/document_kinds.hpp"
#include "validate/rules/registry.hpp"

namespace cine::lsp {
namespace {

using schema::Form;
using syntax::Node;
using syntax::Shape;

/// Aliases can make a small file into millions of nodes.
constexpr std::size_t kMostParts = 500'000;

Part part_for(const Node& node, const schema::Type* type, const schema::Field* field,
              const Part* record) {
  return {.node = &node, .span = node.span, .type = type, .field = field, .record = record};
}

}  // namespace

bool Part::in_record(std::string_view name) const {
  return record != nullptr && record->table != nullptr && record->table->name == name;
}

std::string_view Part::beside(std::string_view name) const {
  const Node* value = record != nullptr ? record->node->find(name) : nullptr;
  return value != nullptr && !value->is_container() ? value->text : "";
}

syntax::Document best_tree(const SourceFile& file, syntax::Syntax syntax) {
  Diagnostics faults;
  Reporter report(file, faults);
  std::optional<syntax::Document> exact;
  if (file.text.find(kCaret) == kNowhere) exact = syntax::parse(syntax, report);
  return exact ? std::move(*exact) : parse_loosely(file, syntax);
}

Span text_span(const SourceFile& file, const Node& node) {
  const std::size_t at =
      file.spelling(node.span).find(node.text, node.shape == Shape::Text ? 1 : 0);
  if (at == kNowhere) return node.span;
  return Span::of(node.span.begin + at, node.span.begin + at + node.text.size());
}

Sketch::Sketch(const SourceFile& file, std::optional<read::Kind> kind,
               const driver::ProjectState& project)
    : kind_(kind),
      project_(project),
      syntax_(syntax::syntax_of(file.path).value_or(syntax::Syntax::Json)),
      document_(best_tree(file, syntax_)) {
  if (!kind) {
    project_fields_ = validate::project_fields(project.index->house_rules());
    root_type_ = schema::record_of(project_fields_->table());
  } else if (kind == read::Kind::Stage && document_.root.shape == Shape::List) {
    root_type_ = read::stage::kActors;
  } else {
    root_type_ = record_of(*driver::document_kind(kind).table);
  }
  add_value(part_for(document_.root, &root_type_, nullptr, nullptr));
}

std::span<const schema::Table* const> Sketch::variants_of(const schema::Type& type) const {
  return read::with_custom_cues(project_.config.get(), type).variants;
}

const Part* Sketch::part_at(std::size_t offset) const {
  const Part* innermost = nullptr;
  for (const Part& part : parts_) {
    if (part.span.size() == 0 || offset < part.span.begin || offset > part.span.end) continue;
    if (innermost == nullptr || part.span.size() <= innermost->span.size()) innermost = &part;
  }
  return innermost;
}

const Part& Sketch::add(Part part, Part::Role role) {
  part.role = role;
  return parts_.emplace_back(part);
}

/// The tables do not refer to themselves, so this recursion is shallow.
void Sketch::add_value(Part part) {
  if (parts_.size() >= kMostParts) return;
  const Node& node = *part.node;
  const schema::Type& type = *part.type;
  if (type.form == Form::Variant) return add_variant(part);
  if (type.form == Form::Record) {
    part.table = type.table;
    add_record(part, schema::unwrapped(node, type.table->name));
    return;
  }
  add(part, Part::Role::Value);
  if (type.form == Form::List) {
    for (const Node& item : node.items())
      add_value(part_for(item, type.item, part.field, part.record));
  }
  for (std::size_t entry = 0; type.form == Form::Map && entry < node.entries(); ++entry) {
    add(part_for(node.key(entry), &type, part.field, part.record), Part::Role::MapKey);
    Part value = part_for(node.value(entry), type.item, part.field, part.record);
    value.key = &node.key(entry);
    add_value(value);
  }
}

void Sketch::add_variant(Part part) {
  const Node& node = *part.node;
  const schema::Type type = read::with_custom_cues(project_.config.get(), *part.type);
  if (!type.tag.empty()) {
    const schema::Table* table = find_variant(type, schema::as_word(node.find(type.tag)));
    part.table = table != nullptr ? table : type.table;
    add_record(part, node);
    return;
  }
  const std::optional<schema::VariantParts> split = schema::split_variant(node);
  if (!split) return;
  static constexpr Node kNoFields;
  part.table = find_variant(type, split->name);
  const Node& fields = split->fields != nullptr ? *split->fields : kNoFields;
  part.record = &add_record(
      part, part.table != nullptr ? schema::inside_newtype(fields, *part.table) : fields);
  part.span = split->name_span;
  add(part, Part::Role::VariantName);
}

const Part& Sketch::add_record(Part part, const Node& fields) {
  part.node = &fields;
  const Part& record = add(part, Part::Role::Record);
  if (record.table == nullptr) return record;
  const schema::Table& table = *record.table;
  for (std::size_t entry = 0; entry < fields.entries(); ++entry) {
    const Node& key = fields.key(entry);
    const schema::Field* field = field_named(table, key.text);
    add(part_for(key, nullptr, field, &record), Part::Role::FieldName);
    if (field == nullptr) continue;
    Part value = part_for(fields.value(entry), field->type, field, &record);
    value.key = &key;
    add_value(value);
  }
  if (fields.shape == Shape::Map || fields.shape == Shape::Null) return record;
  const std::span<const Node> given =
      fields.is_container() ? fields.items() : std::span(&fields, 1);
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (index < table.unnamed) {
      const schema::Field& field = table.fields[index];
      add_value(part_for(given[index], field.type, &field, &record));
    } else {
      add(part_for(given[index], nullptr, nullptr, &record), Part::Role::FieldName);
    }
  }
  return record;
}

}  // namespace cine::lsp
