#include "compiler/read/dialogue/context.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::read::dialogue {

void DialogueContext::read_speakers(const Value& speakers) {
  if (!speakers) speaker_ids_.mark_incomplete();
  for (const syntax::Node& node : speakers.items()) read_speaker(node, *speakers.type->item->table);
}

void DialogueContext::read_speaker(const syntax::Node& node, const Table& table) {
  Decoder& decoder = reader.decoder;
  const std::uint32_t row = reader.asset.members.size();
  decoder.set_subject(
      Subject::named("speaker", as_word(unwrapped(node, table.name).find("name")), row));
  const Record fields = decoder.record(node, table);
  const bool has_own_id = !fields["id"].is_absent();
  Value id = fields[has_own_id ? "id" : "name"];
  if (!is_ascii(id.text)) id.text = decoder.keep(compose(id.text));
  if (!id) {
    speaker_ids_.mark_incomplete();
  } else if (has_own_id) {
    reader.declare(speaker_ids_, id, row);
  } else if (!speaker_ids_.add(id.text, row, id.span())) {
    shared_names_.insert(id.text);  // Two strangers may both be "???", if lines go by index.
  }

  ir::Member member{{}, decoder.place(id ? id.span() : fields.head)};
  member.id = reader.name(id);
  member.name = reader.name(fields["name"]);
  read_shown_name(fields["name"], id.text, member);
  member.portrait = reader.name(fields["portrait"]);
  member.voice = reader.name(fields["voice"]);
  if (const Value& color = fields["color"]) {
    const auto part = [&](std::size_t index) { return static_cast<float>(color.numbers[index]); };
    member.color = {part(0), part(1), part(2), color.count == 4 ? part(3) : 1};
  }
  const Value& pitch = fields["pitch"];
  member.lowest_pitch = pitch ? pitch.numbers[0] : 0.95;
  member.highest_pitch = pitch ? pitch.numbers[1] : 1.05;
  reader.asset.members.add(member);
  speakers_.push_back(
      {fields["speed"] ? std::optional(fields["speed"].number()) : std::nullopt, has_own_id});
}

void DialogueContext::read_shown_name(const Value& name, std::string_view id, ir::Member& member) {
  if (!name || !syntax::may_have_markup(name.text, markup_)) return;
  member.shown_name = add_text(name, {}, fmt::format("speaker.{}", id)).id;
  // Whoever reads the member outside a play gets the name as it is written, if it has values.
  const ir::Text& text = reader.asset.texts[member.shown_name];
  if (text.text.find(wire::kPlaceholder) == kNowhere)
    member.name = reader.asset.add_name(text.text);
}

SourceText DialogueContext::source_of(const Value& text) const {
  return {text.text, reader.decoder.place(text), *reader.asset.file};
}

DialogueContext::AddedText DialogueContext::add_text(const Value& text, const Value& key,
                                                     std::string_view key_suffix, bool is_typed) {
  if (!text || !syntax::may_have_markup(text.text, markup_))
    return {reader.text(text, key, key_suffix)};
  MarkedText marked = compile_markup(source_of(text), markup_, is_typed, reader.builder, symbols);
  Value plain = text;
  plain.text = marked.text;
  const wire::TextId id = reader.text(plain, key, key_suffix);
  reader.asset.texts[id].inserts = marked.inserts;
  reader.asset.texts[id].spans = marked.spans;
  reader.asset.texts[id].written = text.text;
  reader.asset.texts[id].values = marked.values;
  return {id, std::move(marked.pauses), marked.faulty};
}

std::optional<std::string> DialogueContext::without_markup(std::string_view phrase,
                                                           std::string_view written) const {
  if (!syntax::may_have_markup(phrase, markup_) || written.find(phrase) == kNowhere) return {};
  try {
    return syntax::strip_markup(phrase, markup_, wire::kPlaceholder);
  } catch (const syntax::SyntaxError&) {
    return {};  // The phrase ends inside a marker.
  }
}

void DialogueContext::add_tags(wire::TextId text, const Value& tags) {
  const std::uint32_t first = reader.asset.values.size();
  for (const syntax::Node& item : tags.items()) {
    if (const Value tag = reader.decoder.value(item, *tags.type->item, "a tag")) reader.value(tag);
  }
  if (text) reader.asset.texts[text].tags = reader.asset.values.since(first);
}

wire::MemberId DialogueContext::speaker(const Value& who) {
  if (!who) return {};
  Decoder& decoder = reader.decoder;
  const std::uint32_t named = speaker_ids_.find(who.text);
  if (who.held == Value::Held::Number && (named == wire::kNone || !speakers_[named].has_own_id)) {
    const double index = as_number(who.node).value_or(0);
    if (index < static_cast<double>(speakers_.size())) return {static_cast<std::uint32_t>(index)};
    if (named != wire::kNone || !speaker_ids_.is_complete()) return {named};
    decoder.at(rules::kUnknownTarget, who.span(), "there is no speaker {}", who.text)
        .help("speakers count from 0, and this dialogue has {}", speakers_.size())
        .also(speakers_.empty() || speakers_.size() > 8 ? ""
                                                        : quoted_list(speaker_ids_.names(), "and"));
    return {};
  }
  if (shared_names_.contains(who.text)) {
    decoder
        .at(rules::kDuplicateId, who.span(), "more than one speaker is named {}", quoted(who.text))
        .help("give each an `id`, and use that here");
  }
  return {reader.resolve(speaker_ids_, who)};
}

std::optional<double> DialogueContext::speed_of(wire::MemberId speaker) const {
  return speaker ? speakers_[speaker.index].speed : std::nullopt;
}

}  // namespace cine::read::dialogue
