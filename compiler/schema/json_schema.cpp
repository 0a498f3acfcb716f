#include "compiler/schema/json_schema.hpp"

#include <fmt/core.h>
#include <map>
#include <variant>

#include "compiler/base/ascii.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/schema/extension_fields.hpp"

namespace cine::schema {
namespace {

constexpr std::string_view kDraft = "http://json-schema.org/draft-07/schema#";
constexpr std::string_view kUnquotedFlags = "^([yY][eE][sS]|[nN][oO]|[oO][nN]|[oO][fF][fF])$";

/// Fits a word in any letter case, with `_` and `-` anywhere.
std::string loose_pattern(std::span<const std::string_view> words) {
  std::string choices;
  for (const std::string_view word : words) {
    if (!choices.empty()) choices += '|';
    for (const char letter : lower_case(word)) {
      if (is_ascii_letter(letter))
        choices += fmt::format("[{}{}][-_]*", letter, static_cast<char>(letter - 'a' + 'A'));
      if (is_digit(letter)) choices += letter;
    }
  }
  return fmt::format("^({})$", choices);
}

/// Each function writes members into an open object, unless its name says otherwise.
class SchemaWriter {
 public:
  explicit SchemaWriter(const SchemaOptions& options) : options_(options) {}

  std::string run(const Table& top) {
    json_.begin_object().key("$schema").text(kDraft);
    json_.key("title").text(fmt::format("cine: {}", top.noun));
    write_record(top);
    json_.key("definitions").begin_object();
    // The list grows as it is written.
    for (std::size_t written = 0; written < defined_.size();) {
      const Definition definition = defined_[written++];
      json_.key(names_.at(definition)).begin_object();
      std::visit([this](const auto* each) { define(*each); }, definition);
      json_.end_object();
    }
    return json_.end_object().end_object().take();
  }

 private:
  using Definition = std::variant<const Table*, const Type*>;

  /// Writes a `$ref` to the definition of a table or of a variant type, and queues that definition.
  template <class Defined>
  void reference_value(const Defined& defined) {
    const auto [entry, is_new] = names_.try_emplace(&defined);
    if (is_new) {
      std::string name;
      for (const char letter : defined.noun) {
        if (is_ascii_letter(letter) || letter == ' ') name += letter == ' ' ? '-' : letter;
      }
      const int uses = ++uses_[name];
      entry->second = uses > 1 ? fmt::format("{}-{}", name, uses) : name;
      defined_.emplace_back(&defined);
    }
    json_.begin_object().key("$ref").text("#/definitions/" + entry->second).end_object();
  }

  void define(const Type& type) {
    type.tag.empty() ? write_named_variant(type) : write_tagged_variant(type);
  }

  void types(std::initializer_list<std::string_view> names, bool nullable) {
    if (names.size() == 1 && !nullable) {
      json_.key("type").text(*names.begin());
      return;
    }
    json_.key("type").begin_list();
    for (const std::string_view name : names) json_.text(name);
    if (nullable) json_.text("null");
    json_.end_list();
  }

  void texts(std::string_view name, std::span<const std::string_view> all) {
    json_.key(name).begin_list();
    for (const std::string_view text : all) json_.text(text);
    json_.end_list();
  }

  void type_value(const Type& type) {
    json_.begin_object();
    write_type(type, type.nullable);
    json_.end_object();
  }

  void write_range(const Type& type) {
    const double low = std::max(type.range.low, -type.ceiling.most);
    const double high = std::min(type.range.high, type.ceiling.most);
    if (low > -kUnbounded)
      json_.key(type.range.excludes_low ? "exclusiveMinimum" : "minimum").number(low);
    if (high < kUnbounded)
      json_.key(type.range.excludes_high ? "exclusiveMaximum" : "maximum").number(high);
  }

  void write_items(const Type& type) {
    json_.key("items");
    type_value(*type.item);
    if (type.least > 0) json_.key("minItems").number(static_cast<double>(type.least));
    if (type.most > 0) json_.key("maxItems").number(static_cast<double>(type.most));
  }

  /// Writes two alternatives: the usual spellings, for an editor to offer, and all that cine takes.
  void word_values(std::span<const std::string_view> usual,
                   std::span<const Synonym> synonyms = {}) {
    std::vector<std::string_view> all(usual.begin(), usual.end());
    for (const Synonym& synonym : synonyms) all.push_back(synonym.spelling);
    json_.begin_object();
    texts("enum", usual);
    json_.end_object().begin_object().key("type").text("string");
    json_.key("pattern").text(loose_pattern(all)).end_object();
  }

  void null_value(bool nullable) {
    if (nullable) json_.begin_object().key("type").text("null").end_object();
  }

  /// Writes a type that unquoted YAML widens, and returns false for any other.
  bool write_unquoted_type(const Type& type, bool nullable) {
    switch (type.form) {
      case Form::Text:
      case Form::Name:
      case Form::Path:
      case Form::Id: types({"string", "number", "boolean"}, nullable); return true;
      case Form::Target:
        types({"string", "array", "number", "boolean"}, nullable);
        write_items(type);
        return true;
      case Form::Flag: types({"boolean", "string"}, nullable); break;
      case Form::FlagOrInteger:
        types({"boolean", "integer", "string"}, nullable);
        write_range(type);
        break;
      default: return false;
    }
    json_.key("pattern").text(kUnquotedFlags);
    return true;
  }

  void write_flag_or_word(const Type& type, bool nullable) {
    json_.key("anyOf").begin_list().begin_object();
    write_type({.form = Form::Flag}, nullable);
    json_.end_object();
    word_values(type.words);
    json_.end_list();
  }

  void write_type(const Type& type, bool nullable) {
    if (type.form == Form::Flag && !type.words.empty()) return write_flag_or_word(type, nullable);
    if (options_.allows_unquoted && write_unquoted_type(type, nullable)) return;
    switch (type.form) {
      case Form::Text:
      case Form::Name:
      case Form::Path: return types({"string"}, nullable);
      case Form::Id:
        types({"string", "integer"}, nullable);
        json_.key("minimum").number(0);
        return;
      case Form::Label: return types({"string", "number", "boolean"}, nullable);
      case Form::Flag: return types({"boolean"}, nullable);
      case Form::Scalar: types({"string", "number", "boolean"}, nullable); return write_range(type);
      case Form::Number: types({"number"}, nullable); return write_range(type);
      case Form::Integer: types({"integer"}, nullable); return write_range(type);
      case Form::FlagOrInteger: types({"boolean", "integer"}, nullable); return write_range(type);
      case Form::Target: types({"string", "array"}, nullable); return write_items(type);
      case Form::Numbers:
      case Form::List: types({"array"}, nullable); return write_items(type);
      case Form::Map:
        types({"object"}, nullable);
        json_.key("additionalProperties");
        return type_value(*type.item);
      case Form::Word:
        json_.key("anyOf").begin_list();
        word_values(type.words, type.synonyms);
        null_value(nullable);
        json_.end_list();
        return;
      case Form::Record: return write_record(*type.table, nullable);
      case Form::Variant:
        json_.key("anyOf").begin_list();
        reference_value(type);
        null_value(nullable);
        json_.end_list();
        return;
      case Form::Anything: break;
    }
  }

  /// A record may have its fields named or given in order, and may be wrapped in its own name.
  void write_record(const Table& table, bool nullable = false, bool may_be_wrapped = true) {
    json_.key("anyOf").begin_list();
    reference_value(table);
    if (table.unnamed == 1) type_value(*table.fields[0].type);
    if (table.unnamed > 1) {
      const std::span<const Field> leading = table.fields.first(table.unnamed);
      json_.begin_object().key("type").text("array").key("items").begin_list();
      for (const Field& field : leading) type_value(*field.type);
      json_.end_list().key("maxItems").number(static_cast<double>(leading.size())).key("minItems");
      json_.number(static_cast<double>(std::ranges::count(leading, kRequired, &Field::need)))
          .end_object();
    }
    if (may_be_wrapped && !table.name.empty()) {
      json_.begin_object().key("type").text("object");
      json_.key("minProperties").number(1).key("maxProperties").number(1);
      const std::array names{table.name, table.alias};
      const std::string pattern =
          loose_pattern(std::span(names).first(table.alias.empty() ? 1 : 2));
      json_.key("patternProperties").begin_object().key(pattern);
      reference_value(table);
      json_.end_object().key("additionalProperties").flag(false).end_object();
    }
    null_value(nullable);
    json_.end_list();
  }

  void variant_value(const Table& variant, bool needs_nothing) {
    json_.begin_object();
    if (!variant.about.empty()) json_.key("description").text(variant.about);
    write_record(variant, needs_nothing, false);
    json_.end_object();
  }

  static bool needs_nothing(const Table& table) {
    return std::ranges::count(table.fields, kRequired, &Field::need) == 0;
  }

  void write_named_variant(const Type& type) {
    std::vector<std::string_view> bare;
    json_.key("anyOf").begin_list();
    json_.begin_object().key("type").text("object").key("minProperties").number(1);
    json_.key("properties").begin_object();
    for (const Table* variant : type.variants) {
      json_.key(variant->name);
      variant_value(*variant, needs_nothing(*variant));
      if (needs_nothing(*variant)) bare.push_back(variant->name);
    }
    json_.end_object().key("patternProperties").begin_object().key(kExtensionFields).flag(true);
    for (const Table* variant : type.variants) {
      json_.key(fmt::format("(?!^{}$){}", variant->name, loose_pattern({&variant->name, 1})));
      variant_value(*variant, needs_nothing(*variant));
    }
    json_.end_object().key("additionalProperties").flag(false).end_object();
    if (!bare.empty()) word_values(bare);
    json_.end_list();
  }

  /// Writes the rule that a record has the fields of `variant` if its tag names that variant.
  void tag_case_value(const Type& type, const Table& variant) {
    json_.begin_object().key("if").begin_object();
    texts("required", {&type.tag, 1});
    json_.key("properties").begin_object().key(type.tag).begin_object();
    if (&type == options_.cue_type) {
      json_.key("const").text(variant.name);
    } else {
      json_.key("type").text("string").key("pattern").text(loose_pattern({&variant.name, 1}));
    }
    json_.end_object().end_object().end_object().key("then");
    reference_value(variant);
    json_.end_object();
  }

  /// Writes the alternatives for a cue's kind. Without a project, any other name passes too.
  void cue_kind_values(std::span<const std::string_view> names) {
    json_.begin_object();
    texts("enum", names);
    json_.end_object();
    if (!options_.cue_kinds.empty()) return;
    json_.begin_object().key("type").text("string");
    json_.key("description").text("A kind that the project declares.").end_object();
  }

  void write_tagged_variant(const Type& type) {
    const bool is_cue = &type == options_.cue_type;
    const std::span<const Table* const> variants =
        is_cue && !options_.cue_kinds.empty() ? options_.cue_kinds : type.variants;
    std::vector<std::string_view> names;
    json_.key("type").text("object").key("allOf").begin_list();
    for (const Table* variant : variants) {
      names.push_back(variant->name);
      tag_case_value(type, *variant);
    }
    json_.begin_object().key("properties").begin_object();
    json_.key(type.tag).begin_object().key("anyOf").begin_list();
    is_cue ? cue_kind_values(names) : word_values(names);
    json_.end_list().end_object().end_object().end_object().end_list();
    write_properties(*type.table);
  }

  void write_default(const Field& field) {
    json_.key("default");
    if (field.type->form == Form::Flag) {
      json_.flag(*field.fallback != 0);
    } else if (field.type->form == Form::Word) {
      json_.text(field.type->words[static_cast<std::size_t>(*field.fallback)]);
    } else {
      json_.number(*field.fallback);
    }
  }

  void write_properties(const Table& table) {
    std::vector<std::string_view> required;
    json_.key("properties").begin_object();
    for (const Field& field : table.fields) {
      if (field.is_required(options_.takes_defaults)) required.push_back(field.name);
      for (const std::string_view spelling : spellings_of(field)) {
        json_.key(spelling).begin_object();
        if (!field.about.empty()) json_.key("description").text(field.about);
        if (spelling != field.name) json_.key("doNotSuggest").flag(true);
        if (field.fallback && !field.is_required(options_.takes_defaults)) write_default(field);
        write_type(*field.type,
                   field.type->nullable || (field.need == kOptional && options_.null_is_absent));
        json_.end_object();
      }
    }
    json_.end_object();
    if (!required.empty()) texts("required", required);
  }

  void define(const Table& table) {
    json_.key("type").text("object");
    if (!table.about.empty()) json_.key("description").text(table.about);
    write_properties(table);
    json_.key("patternProperties").begin_object().key(kExtensionFields).flag(true).end_object();
    json_.key("additionalProperties");
    if (&table == options_.open_table) return type_value(*options_.open_table_values);
    json_.flag(table.is_partial);
  }

  const SchemaOptions& options_;
  JsonWriter json_{JsonWriter::Layout::Indented};
  std::vector<Definition> defined_;
  std::map<Definition, std::string> names_;
  std::map<std::string, int> uses_;
};

}  // namespace

std::string json_schema(const Table& top, const SchemaOptions& options) {
  return SchemaWriter(options).run(top);
}

}  // namespace cine::schema
