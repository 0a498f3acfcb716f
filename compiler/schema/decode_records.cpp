#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/schema/decoder.hpp"
#include "compiler/schema/extension_fields.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/syntax/errors.hpp"

// Decoding a mapping against a field table, and choosing among the tables of a variant.

namespace cine::schema {
namespace {

using syntax::Node;
using syntax::Shape;

constexpr std::string_view kAllowField = "x-allow";

/// The place of `spelling` in the field's order of precedence, or `npos`.
std::size_t rank(const Field& field, std::string_view spelling) {
  const std::vector<std::string_view> all = spellings_of(field);
  const auto found = std::ranges::find(all, spelling);
  return found == all.end() ? kNowhere : static_cast<std::size_t>(found - all.begin());
}

/// Describes an invisible or look-alike character in a field's name; empty if there is none.
std::string describe_pasted_character(std::string_view name) {
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (const std::optional<syntax::SyntaxError> error = syntax::pasted_character(name, at))
      return error->message;
  }
  return {};
}

/// The span to blame for a record as a whole: its name if it has one, or else its first line.
Span head_of(const Node& node, std::string_view source) {
  if (!node.is_container()) return node.span;
  if (!node.text.empty()) return Span::of(node.span.begin, node.span.begin + node.text.size());
  const std::size_t end = syntax::line_end(source.substr(0, node.span.end), node.span.begin);
  return Span::of(node.span.begin, std::max<std::size_t>(end, node.span.begin));
}

bool is_named_as(const Table& table, std::string_view name) {
  return same_word(name, table.name) || (!table.alias.empty() && same_word(name, table.alias));
}

std::vector<std::string_view> variant_names(const Type& type) {
  std::vector<std::string_view> names;
  for (const Table* variant : type.variants) names.push_back(variant->name);
  return names;
}

}  // namespace

class Decoder::RecordDecoder {
 public:
  RecordDecoder(Decoder& decoder, const Node& node, const Table& table, Span head)
      : decoder_(decoder), node_(node), table_(table), record_{&table, head, {}, true} {
    record_.values.resize(table.fields.size());
  }

  /// A partial table describes only some of the fields, so the others are not reported.
  Record run(bool is_partial) {
    if (node_.shape == Shape::Map) {
      match_named(is_partial);
    } else if (!match_unnamed()) {
      return {};
    }
    for (std::size_t index = 0; index < table_.fields.size(); ++index) {
      const Field& field = table_.fields[index];
      Value& slot = record_.values[index];
      if (slot.is_faulty()) {
        slot.type = field.type;  // A comma or a colon has cut it off, so it is not decoded.
      } else if (slot.node != nullptr || field.need != kOptional) {
        decode(slot, field);
      }
      if (!slot) slot.numbers[0] = field.fallback.value_or(0);
    }
    return std::move(record_);
  }

 private:
  std::string_view source() const { return decoder_.report_.file().text; }

  bool match_unnamed() {
    const bool is_tuple = node_.shape == Shape::List;
    const bool is_unit = is_tuple && node_.child_count == 0 && source()[node_.span.begin] != '[';
    const std::span<const Node> given = is_tuple ? node_.items() : std::span(&node_, 1);
    const bool fits = is_tuple && table_.unnamed != 1
                          ? !given.empty() && given.size() <= table_.unnamed
                          : table_.unnamed == 1 && !node_.is_null();
    if (!is_unit && !fits) {
      decoder_.at(rules::kBadValue, head_of(node_, source()),
                  "{} must have named fields, not be {}", table_.noun, describe(node_));
      return false;
    }
    if (table_.unnamed == 1 && !is_unit) {
      record_.values[0].node =
          is_tuple && !node_.text.empty() && given.size() == 1 ? given.data() : &node_;
      return true;
    }
    for (std::size_t index = 0; index < given.size(); ++index)
      record_.values[index].node = &given[index];
    return true;
  }

  void match_named(bool is_partial) {
    std::vector<std::size_t> unknown_entries;
    for (std::size_t entry = 0; entry < node_.entries(); ++entry) {
      const Node& key = node_.key(entry);
      const std::size_t index = key.is_textual() ? find_field(table_, key.text) : kNowhere;
      if (index != kNowhere) {
        assign(index, entry);
      } else if (key.text == kAllowField) {
        note_suppressions(node_.value(entry));
      } else if (!is_extension_field(key.text) && !is_partial && !table_.is_partial) {
        unknown_entries.push_back(entry);
      }
    }
    for (const std::size_t entry : unknown_entries) {
      if (!is_cut_off(entry) && !is_misspelt(entry)) report_unknown(node_.key(entry));
    }
  }

  void assign(std::size_t index, std::size_t entry) {
    Value& slot = record_.values[index];
    const Node* key = &node_.key(entry);
    if (slot.key != nullptr && slot.key->text != key->text && !slot.node->is_null()) {
      if (node_.value(entry).is_null()) return;
      const Field& field = table_.fields[index];
      const bool wins = rank(field, key->text) < rank(field, slot.key->text);
      const Node& winner = wins ? *key : *slot.key;
      const Node& loser = wins ? *slot.key : *key;
      decoder_
          .at(rules::kOverriddenField, loser.span, "{} has no effect beside its other spelling {}",
              quoted(loser.text), quoted(winner.text))
          .note(winner.span, "this one counts");
      if (!wins) return;
    }
    slot.key = key;
    slot.node = &node_.value(entry);
  }

  void note_suppressions(const Node& names) {
    for (const Node& name : names.shape == Shape::List ? names.items() : std::span(&names, 1)) {
      if (const Value rule = decoder_.value(name, types::kText, "a rule's name")) {
        decoder_.suppressions_.push_back({rule.text, name.span, node_.span});
      }
    }
  }

  /// In YAML's `{…}` a comma ends unquoted text, and a colon needs its space; either mistake leaves
  /// a key with no value.
  bool is_cut_off(std::size_t entry) {
    const Node& key = node_.key(entry);
    const std::size_t next = source().find_first_not_of(' ', key.span.end);
    if (key.shape != Shape::Plain || next == kNowhere || source()[next] == ':') return false;
    const std::size_t colon = key.text.find(':');
    const std::size_t field =
        find_field(table_, key.text.substr(0, std::min(colon, key.text.find(' '))));
    if (field != kNowhere && record_.values[field].node == nullptr) {
      decoder_.at(rules::kSyntax, key.span, "{} needs a colon and a space before its value",
                  quoted(table_.fields[field].name));
      record_.values[field].state = Value::State::Faulty;
    } else if (key.span.begin > 0 && syntax::decimal_comma(source(), key.span.begin - 1)) {
      decoder_
          .at(rules::kBadValue, key.span, "a decimal comma has split {} from its number",
              quoted(key.text))
          .help("write it with a point");
    } else if (entry > 0 && node_.value(entry - 1).shape == Shape::Plain) {
      decoder_
          .at(rules::kBadValue, key.span, "a comma has cut {} off the text before it",
              quoted(key.text))
          .help("inside `{{…}}`, put text that has a comma in quotes");
      // What is left of the text is not judged, and nor are its further parts.
      const std::size_t cut = find_field(table_, node_.key(entry - 1).text);
      if (cut != kNowhere) record_.values[cut].state = Value::State::Faulty;
      after_cut_ = entry + 1;
    } else if (entry == after_cut_) {
      ++after_cut_;
    } else {
      return false;
    }
    record_.is_valid = false;
    return true;
  }

  bool is_excused(const Field& field) const {
    return field.is_added && decoder_.dialect_.excuses_added_fields();
  }

  std::vector<std::string_view> all_spellings(bool of_given_fields) const {
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < table_.fields.size(); ++index) {
      if ((record_.values[index].node != nullptr) != of_given_fields ||
          is_excused(table_.fields[index]))
        continue;
      const std::vector<std::string_view> own = spellings_of(table_.fields[index]);
      names.insert(names.end(), own.begin(), own.end());
    }
    return names;
  }

  /// A misspelt field counts as the one that was meant, so that it is not also reported as missing.
  bool is_misspelt(std::size_t entry) {
    const Node& key = node_.key(entry);
    if (!key.is_textual()) return false;
    std::vector<std::string_view> unused = all_spellings(false);
    // A RON identifier has no dashes.
    if (key.shape == Shape::Word)
      std::erase_if(unused, [](std::string_view name) { return name.find('-') != kNowhere; });
    if (const std::optional<Guess> meant = guess(key.text, unused)) {
      const std::size_t index = find_field(table_, meant->name);
      decoder_
          .at(rules::kMisspeltField, key.span, "{} has no field {}", table_.noun, quoted(key.text))
          .suggest(key.text, is_ambiguous(key.text, index) ? unused : std::vector{meant->name},
                   "fields")
          .also(describe_pasted_character(key.text));
      assign(index, entry);
      return true;
    }
    // Short names are all close to each other, so they are not compared with the fields that are
    // given.
    const std::vector<std::string_view> used = all_spellings(true);
    const std::optional<Guess> twin = key.text.size() > 3 ? guess(key.text, used) : std::nullopt;
    if (twin) {
      decoder_
          .at(rules::kMisspeltField, key.span, "{} has no field {}", table_.noun, quoted(key.text))
          .help("it looks like {}, which is there already: keep one of them", quoted(twin->name));
    }
    return twin.has_value();
  }

  /// Whether another unused field, and not just another spelling, could be meant.
  bool is_ambiguous(std::string_view typed, std::size_t index) const {
    std::vector<std::string_view> others = all_spellings(false);
    std::erase_if(others, [&](std::string_view name) { return find_field(table_, name) == index; });
    return guess(typed, others).has_value();
  }

  void report_unknown(const Node& key) {
    std::vector<std::string_view> names;
    for (const Field& field : table_.fields) names.push_back(field.name);
    const std::string_view spelt =
        key.is_textual() ? key.text : decoder_.report_.file().spelling(key.span);
    const std::optional<Guess> meant = guess(spelt, names);
    Reporter::Builder fault =
        decoder_
            .at(rules::kUnknownField, key.span, "{} has no field {}", table_.noun, quoted(spelt))
            .as(decoder_.dialect_.unknown_fields)
            .help("its fields are {}; begin a field of your own with `x-`",
                  quoted_list(names, "and"));
    if (meant && is_excused(*field_named(table_, meant->name)))
      fault.help("did you mean {}? If not, begin a field of your own with `x-`",
                 quoted(meant->name));
  }

  void decode_given(Value& slot, const Field& field) {
    if (!is_excused(field)) return decoder_.decode_field(slot, field);
    const bool is_good = decoder_.read_added([&] {
      decoder_.decode_field(slot, field);
      return !slot.is_faulty();
    });
    if (!is_good) slot = {.key = slot.key};
  }

  bool counts_as_absent(const Value& slot, const Field& field) const {
    if (slot.node == nullptr) return true;
    if (field.need != kOptional || field.type->nullable || !slot.node->is_null()) return false;
    return decoder_.dialect_.null_is_absent || slot.node->shape == Shape::None;
  }

  void decode(Value& slot, const Field& field) {
    if (!counts_as_absent(slot, field)) {
      decode_given(slot, field);
    } else if (field.is_required(decoder_.dialect_.takes_defaults)) {
      Reporter::Builder fault = decoder_.missing(record_, field.name);
      if (field.need == kObvious)
        fault.also("`cue_defaults: true` in cine.yaml lets it be left out");
      slot.state = Value::State::Faulty;
    }
    if (slot.is_faulty()) record_.is_valid = false;
  }

  Decoder& decoder_;
  const Node& node_;
  const Table& table_;
  Record record_;
  std::size_t after_cut_ = kNowhere;  ///< The entry after the last that a comma has cut off.
};

std::optional<VariantParts> split_variant(const Node& node) {
  if (node.is_textual()) return VariantParts{node.text, node.span};
  if (node.is_container() && !node.text.empty()) {
    return VariantParts{node.text, Span::of(node.span.begin, node.span.begin + node.text.size()),
                        &node};
  }
  std::optional<VariantParts> parts;
  for (std::size_t entry = 0; entry < node.entries(); ++entry) {
    const Node& key = node.key(entry);
    if (is_extension_field(key.text)) continue;
    if (parts || !key.is_textual()) return {};
    parts = {key.text, key.span, node.value(entry).is_null() ? nullptr : &node.value(entry)};
  }
  return parts;
}

const Node& inside_newtype(const Node& fields, const Table& table) {
  const std::span<const Node> items = fields.items();
  if (fields.text.empty() || items.size() != 1) return fields;
  const bool is_struct = table.unnamed != 1 && items[0].shape == Shape::Map;
  const bool is_tuple = table.unnamed > 1 && items[0].items().size() == table.unnamed;
  return is_struct || is_tuple ? items[0] : fields;
}

const Node& unwrapped(const Node& node, std::string_view name) {
  if (name.empty() || node.shape != Shape::Map || !node.text.empty()) return node;
  const std::optional<VariantParts> parts = split_variant(node);
  const bool wraps = parts && parts->fields != nullptr && parts->fields->shape == Shape::Map;
  return wraps && same_word(parts->name, name) ? *parts->fields : node;
}

const Node& unwrapped(const Node& node, const Table& table) {
  const Node& fields = unwrapped(node, table.name);
  return &fields != &node ? fields : unwrapped(node, table.alias);
}

Reporter::Builder Decoder::missing(const Record& record, std::string_view name) {
  const Field& field = record.table->fields[find_field(*record.table, name)];
  Reporter::Builder fault =
      at(rules::kMissingField, record.head, "{} needs {}", record.table->noun, quoted(name));
  std::string_view about = field.about.substr(0, field.about.find(". "));
  if (about.ends_with('.')) about.remove_suffix(1);
  if (about.empty()) return fault.help("add it, as {}", describe(*field.type));
  return fault.help("add it, as {}: {}{}", describe(*field.type), lower_case(about.substr(0, 1)),
                    about.substr(1));
}

Record Decoder::fields_of(const Node& node, const Table& table, Span head, bool is_partial) {
  return RecordDecoder(*this, node, table, head).run(is_partial);
}

Record Decoder::record(const Node& node, const Table& table) {
  const Span head = head_of(node, report_.file().text);
  const bool is_named = node.is_container() && !node.text.empty() && !table.name.empty();
  if (is_named && dialect_.checks_struct_names && !is_named_as(table, node.text)) {
    at(rules::kBadValue, head, "{} is written `{}(…)`, not {}", table.noun, table.name,
       describe(node))
        .fix(head, std::string(table.name));
  }
  return fields_of(unwrapped(node, table), table, head);
}

Record Decoder::record(const Value& value) {
  return value ? record(*value.node, *value.type->table) : Record{};
}

Record Decoder::variant(const Node& node, const Type& type) {
  Record fields = type.tag.empty() ? named_variant(node, type) : tagged_variant(node, type);
  fields.related = type.variants;
  return fields;
}

void Decoder::report_unknown_variant(const Type& type, std::string_view name, Span span) {
  if (tolerates_variants_) return;
  Reporter::Builder fault =
      at(rules::kBadValue, span, "{} is not a known {}", quoted(name), type.noun);
  const std::vector<std::string_view> names = variant_names(type);
  if (fault.suggest(name, names, "choices").guessed()) return;
  fault.help("the choices are {}", quoted_list(names, "and"));
  if (type.tag == "do") fault.also("declare a kind of your own under `cues` in cine.yaml");
}

Record Decoder::named_variant(const Node& node, const Type& type) {
  const std::optional<VariantParts> parts = split_variant(node);
  for (std::size_t entry = 1; !parts && entry < node.entries(); ++entry) {
    const Node& key = node.key(entry);
    if (find_variant(type, key.text) == nullptr) continue;
    at(rules::kBadValue, key.span, "this {} is in the same item as the one before it", type.noun)
        .help("each is an item of its own; in YAML, it begins with `- `");
    return {};
  }
  if (!parts && node.entries() > 1 && find_variant(type, node.key(0).text) != nullptr) {
    at(rules::kBadValue, node.key(1).span, "{} stands beside {}, not inside it",
       quoted(node.key(1).text), quoted(node.key(0).text))
        .help("in YAML, indent the fields further than the name above them");
    return {};
  }
  if (!parts) {
    at(rules::kBadValue, head_of(node, report_.file().text), "expected one {}, found {}", type.noun,
       describe(node))
        .help("write one of {} with its fields inside it", quoted_list(variant_names(type)));
    return {};
  }
  if (const Table* table = find_variant(type, parts->name)) {
    static constexpr Node kNoFields{.shape = Shape::Map};
    return fields_of(parts->fields != nullptr ? inside_newtype(*parts->fields, *table) : kNoFields,
                     *table, parts->name_span);
  }
  report_unknown_variant(type, parts->name, parts->name_span);
  return {};
}

Record Decoder::tagged_variant(const Node& node, const Type& type) {
  const Span head = head_of(node, report_.file().text);
  const Node* tag = node.find(type.tag);
  for (std::size_t entry = 0; tag == nullptr && entry < node.entries(); ++entry) {
    const std::string_view value = as_word(&node.value(entry));
    const auto is_value = [&](const Table* table) { return table->name == value; };
    if (guess(node.key(entry).text, {&type.tag, 1}) &&
        std::ranges::any_of(type.variants, is_value)) {
      tag = &node.value(entry);
    }
  }
  if (const Table* table = find_variant(type, as_word(tag))) return fields_of(node, *table, head);
  Record shared = fields_of(node, *type.table, head, true);
  if (shared[type.tag])
    report_unknown_variant(type, shared[type.tag].text, shared[type.tag].span());
  shared.is_valid = false;
  return shared;
}

}  // namespace cine::schema
