#include "compiler/read/reading.hpp"

#include <unordered_map>

#include "compiler/read/allowances.hpp"
#include "compiler/source/spelling.hpp"
#include "compiler/source/unicode.hpp"

namespace cine::read {

Reading::Reading(syntax::Document& document, Reporter& report, Dialect dialect,
                 wire::AssetKind kind)
    : asset{.file = document.file, .kind = kind, .strings = std::move(document.strings)},
      decoder(report, asset.strings, dialect),
      document_(document) {}

Record Reading::top_level(const Table& table, std::string_view default_id) {
  Record top = decoder.record(document_.root, table);
  const Value& id = top["id"];
  if (id && trim(id.text).empty()) decoder.at(rules::kBadValue, id.span(), "`id` cannot be blank");
  asset.id = id ? id.text : decoder.keep(compose(repair_utf8(default_id)));
  asset.head = id ? id.span() : top.head;
  return top;
}

wire::Name Reading::name(const Value& value) {
  if (!value) return {};
  if (value.type->vocabulary != Vocabulary::None && !value.text.empty()) {
    asset.references.push_back({value.type->vocabulary, value.text, decoder.place(value)});
  }
  return asset.add_name(value.text);
}

wire::TextId Reading::text(const Value& text, const Value& key, std::string_view default_key) {
  if (!text) return {};
  const wire::TextId id =
      asset.texts.add({text.text, key ? key.text : asset.strings.join({asset.id, ".", default_key}),
                       count_graphemes(text.text), decoder.place(text)});
  if (key) written_keys_.emplace_back(id, key.span());
  return id;
}

wire::Id<wire::Section::Values> Reading::value(const Value& value, wire::Name name) {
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

wire::Range<wire::Section::Cues> Reading::sorted_cues(std::uint32_t first) {
  const wire::Range<wire::Section::Cues> range = asset.cues.since(first);
  const auto when = [](const ir::Cue& cue) { return std::pair(cue.at, cue.at_char); };
  if (!std::ranges::is_sorted(asset.cues[range], {}, when)) {
    std::ranges::stable_sort(asset.cues[range], {}, when);
  }
  return range;
}

void Reading::add_only_node(const Value& end, Time end_time) {
  const wire::NodeId node = asset.nodes.add({.id = asset.add_name("main"),
                                             .timeline = sorted_cues(0),
                                             .end = end_time,
                                             .place = {asset.head, {}},
                                             .end_span = end.span(),
                                             .faulty = !end});
  asset.entries.add({asset.add_name("start"), node});
}

void Reading::report_repeated_keys() {
  std::unordered_map<std::string_view, wire::TextId> owners;
  for (const auto& [text, span] : written_keys_) owners.try_emplace(asset.texts[text].key, text);
  auto written = written_keys_.begin();
  for (const wire::TextId id : asset.texts.ids()) {
    const ir::Text& text = asset.texts[id];
    Span span = text.place.span;
    if (written != written_keys_.end() && written->first == id) span = (written++)->second;
    const auto owner = owners.find(text.key);
    if (owner == owners.end() || owner->second == id) continue;
    decoder.report()
        .at(rules::kDuplicateId, text.place.with(span), "another text already has the key {}",
            quoted(text.key))
        .note(asset.texts[owner->second].place.span, "this is that text");
  }
}

ir::Asset Reading::finish() {
  if (!written_keys_.empty()) report_repeated_keys();
  asset.allowances = std::move(decoder.allowances());
  add_comment_allowances(document_, asset.allowances);
  // Every asset of a game is held at once, so its spare room is better lent to the next.
  asset.texts.shrink_to_fit();
  asset.options.shrink_to_fit();
  asset.names.shrink_to_fit();
  return std::move(asset);
}

}  // namespace cine::read
