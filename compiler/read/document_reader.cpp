#include "compiler/read/document_reader.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/suppressions.hpp"

namespace cine::read {

DocumentReader::DocumentReader(const syntax::Document& document, Reporter& report, Dialect dialect,
                               wire::AssetKind kind)
    : builder(report, kind),
      asset(builder.asset),
      decoder(report, asset.strings, dialect),
      document_(document) {
  asset.parsed_strings = document.strings;
}

Record DocumentReader::top_level(const Table& table, std::string_view default_id) {
  Record top = decoder.record(document_.root, table);
  const Value& id = top["id"];
  if (id && trim(id.text).empty()) decoder.at(rules::kBadValue, id.span(), "`id` cannot be blank");
  asset.id = id ? id.text : decoder.keep(name_from_bytes(default_id));
  asset.head = id ? id.span() : top.head;
  return top;
}

wire::Name add_name(const Value& value, const Decoder& decoder, ir::AssetBuilder& builder) {
  if (!value) return {};
  if (value.type->vocabulary == Vocabulary::None) return builder.asset.add_name(value.text);
  return builder.add_reference(value.type->vocabulary, value.text, decoder.place(value));
}

wire::TextId DocumentReader::text(const Value& text, const Value& key,
                                  std::string_view key_suffix) {
  if (!text) return {};
  if (!key) return builder.add_text(text.text, decoder.place(text), key_suffix);
  return builder.add_keyed_text(text.text, decoder.place(text), key.text, key.span());
}

wire::Id<wire::Section::Values> DocumentReader::value(const Value& value, wire::Name name) {
  wire::Value row{.name = name};
  if (value && value.held == Value::Held::Text) {
    row.kind = wire::ValueKind::Text;
    row.text = this->name(value);
  } else if (value) {
    row.kind = value.held == Value::Held::Flag ? wire::ValueKind::Bool : wire::ValueKind::Number;
    row.number = value.number();
  }
  return asset.values.add(row);
}

ir::Identifier DocumentReader::identifier(const Value& name) const {
  return {name.text, decoder.place(name), name.held == Value::Held::Number};
}

bool DocumentReader::declare(Scope& scope, const Value& name, std::uint32_t row) {
  return name && scope.declare(decoder.report(), identifier(name), row);
}

std::uint32_t DocumentReader::resolve(const Scope& scope, const Value& name) {
  return name ? scope.resolve(decoder.report(), identifier(name)) : wire::kNone;
}

void DocumentReader::link(wire::NodeId from, wire::OptionId option, const Value& to) {
  if (to) builder.link(from, option, identifier(to));
}

void DocumentReader::add_only_node(const Value& end, Time end_time) {
  ir::Node& node = builder.add_only_node(end_time);
  node.end_span = end.span();
  node.faulty = end.is_faulty();
}

ir::Asset DocumentReader::finish() {
  asset.suppressions = std::move(decoder.suppressions());
  add_comment_suppressions(document_, asset.suppressions);
  return builder.finish();
}

}  // namespace cine::read
