#include "compiler/read/outline/outline.hpp"

#include <cmath>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/cues/reader.hpp"

namespace cine::read {
namespace {

using syntax::Node;
using syntax::Shape;
using OutlineForm = Outline::Form;

/// Some YAML readers take `1e-07` for text, so an exponent comes after a point.
Outline number_outline(double number) {
  std::string text = fmt::format("{}", number);
  if (number == 0 && std::signbit(number)) text = "-0.0";
  if (text.find('e') != kNowhere && text.find('.') == kNowhere) text.insert(text.find('e'), ".0");
  return {OutlineForm::Literal, text};
}

/// Whether text is a JSON number with no exponent. Such digits are copied as they are, since they
/// may be a version or a long id.
bool is_json_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::string_view whole = text.substr(0, text.find('.'));
  const std::string_view fraction =
      whole.size() < text.size() ? text.substr(whole.size() + 1) : "0";
  const auto is_digits = [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(part, is_digit);
  };
  return is_digits(whole) && is_digits(fraction) && (whole.size() == 1 || whole[0] != '0');
}

bool is_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_ascii_name_part);
}

void add_entry(Outline& parent, std::string_view key, const Field* field, Outline value) {
  value.key = key;
  value.ron_key = is_identifier(key) ? key : "";
  for (const std::string_view other :
       field != nullptr ? spellings_of(*field) : std::vector<std::string_view>{}) {
    const bool is_snake_case = is_identifier(other) && lower_case(other) == other;
    if (value.ron_key.empty() && is_snake_case) value.ron_key = other;
  }
  parent.children.push_back(std::move(value));
}

class Outliner {
 public:
  Outliner(const syntax::Document& document, const ProjectConfig* project)
      : report_(*document.file, ignored_),
        decoder_(report_, *document.strings),
        project_(project) {}

  /// Outlines a value that no field table describes.
  Outline free_form(const Node& node) {
    if (node.is_null()) return {};
    if (node.is_container() && !node.text.empty()) altered.push_back(node.span);
    if (node.is_container()) return container(node, nullptr, OutlineForm::List);
    const bool is_bare = node.shape == Shape::Plain || node.shape == Shape::Bool;
    const std::string lower = lower_case(node.text);
    if (is_bare && (lower == "true" || lower == "false")) return {OutlineForm::Literal, lower};
    const std::optional<double> number = as_number(&node);
    if (number && std::isfinite(*number))
      return is_json_number(node.text) ? Outline{OutlineForm::Literal, std::string(node.text)}
                                       : number_outline(*number);
    if (number || node.shape == Shape::Other || node.shape == Shape::Word)
      altered.push_back(node.span);
    return {
        OutlineForm::Text,
        std::string(node.shape == Shape::Other ? report_.file().spelling(node.span) : node.text)};
  }

  std::vector<Span> altered;

  Outline record(const Node& written, const Table& table) {
    const Node& node = unwrapped(written, table);
    if (node.shape == Shape::Map || (node.is_container() && node.child_count == 0))
      return fields(node, table, OutlineForm::Record);
    if (table.unnamed == 1) return value(only_value(node), *table.fields[0].type);
    Outline tuple = fields(node, table, OutlineForm::Tuple);
    tuple.text.clear();
    return tuple;
  }

 private:
  static const Node& only_value(const Node& node) {
    return node.shape == Shape::List && !node.text.empty() && node.child_count == 1
               ? node.items()[0]
               : node;
  }

  Outline container(const Node& node, const Type* item, OutlineForm list_form) {
    const auto child = [&](const Node& each) {
      return item != nullptr ? value(each, *item) : free_form(each);
    };
    Outline result{node.shape == Shape::Map ? OutlineForm::Map : list_form};
    for (const Node& each : node.items()) result.children.push_back(child(each));
    for (std::size_t entry = 0; entry < node.entries(); ++entry)
      add_entry(result, key_of(node, entry), nullptr, child(node.value(entry)));
    return result;
  }

  std::string_view key_of(const Node& map, std::size_t entry) const {
    const Node& key = map.key(entry);
    return key.is_container() || key.shape == Shape::Other ? report_.file().spelling(key.span)
                                                           : key.text;
  }

  Outline fields(const Node& node, const Table& table, OutlineForm form) {
    Outline result{form, std::string(table.name)};
    const std::span<const Node> unnamed = node.shape == Shape::Map ? std::span<const Node>{}
                                          : node.is_container()    ? node.items()
                                                                   : std::span(&node, 1);
    for (std::size_t index = 0; index < unnamed.size(); ++index) {
      const Field& field = table.fields[index];
      add_entry(result, field.name, &field, value(unnamed[index], *field.type));
    }
    for (std::size_t entry = 0; entry < node.entries(); ++entry) {
      const Field* field = field_named(table, key_of(node, entry));
      const Node& given = node.value(entry);
      if (field != nullptr && given.is_null() && !field->type->nullable) continue;
      add_entry(result, key_of(node, entry), field,
                field != nullptr ? value(given, *field->type) : free_form(given));
    }
    return result;
  }

  Outline variant(const Node& node, const Type& type) {
    const std::optional<VariantParts> parts = type.tag.empty() ? split_variant(node) : std::nullopt;
    const Table* table = find_variant(with_custom_cues(project_, type),
                                      parts ? parts->name : as_word(node.find(type.tag)));
    if (table == nullptr) return free_form(node);
    if (!parts) {
      Outline tagged = fields(node, *table, OutlineForm::Record);
      tagged.text.clear();
      return tagged;
    }
    if (parts->fields == nullptr) return {OutlineForm::Word, std::string(table->name)};
    return fields(inside_newtype(*parts->fields, *table), *table, OutlineForm::Variant);
  }

  Outline scalar(const Node& node, const Type& type) {
    const Value decoded = decoder_.value(node, type, "");
    if (!decoded) return free_form(node);
    if (!type.words.empty() && decoded.held == Value::Held::Text)
      return {OutlineForm::Word, std::string(decoded.text)};
    if (decoded.held == Value::Held::Flag)
      return {OutlineForm::Literal, decoded.flag() ? "true" : "false"};
    if (decoded.held != Value::Held::Number) return {OutlineForm::Text, std::string(node.text)};
    return type.form == Form::Id ? Outline{OutlineForm::Literal, std::string(decoded.text)}
                                 : number_outline(decoded.number());
  }

  Outline value(const Node& node, const Type& type) {
    if (node.is_null() || type.form == Form::Anything) return free_form(node);
    if (type.form == Form::Record) return record(node, *type.table);
    if (type.form == Form::Variant) return variant(node, type);
    if (!node.is_container()) return scalar(node, type);
    if (type.form == Form::Map && node.child_count == 0) return {OutlineForm::Map};
    return container(node, type.item,
                     type.form == Form::List ? OutlineForm::List : OutlineForm::Tuple);
  }

  Diagnostics ignored_;
  Reporter report_;
  Decoder decoder_;
  const ProjectConfig* project_;
};

}  // namespace

Outline outline_of(const syntax::Document& document, const Table* table,
                   const ProjectConfig* project, std::vector<Span>& altered) {
  Outliner outliner(document, project);
  Outline outline =
      table != nullptr ? outliner.record(document.root, *table) : outliner.free_form(document.root);
  altered = std::move(outliner.altered);
  return outline;
}

Outline metadata_of(const syntax::Document& document, const Table& table) {
  const Node* metadata = schema::unwrapped(document.root, table.name).find("metadata");
  return metadata != nullptr ? Outliner(document, nullptr).free_form(*metadata) : Outline{};
}

}  // namespace cine::read
