#include "compiler/read/dialogue/node_cues.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/read/dialogue/actions.hpp"
#include "compiler/read/dialogue/phrases.hpp"

namespace cine::read::dialogue {
namespace {

class NodeCueReader {
 public:
  NodeCueReader(DialogueContext& context, const Record& fields,
                const DialogueContext::AddedText& text, ir::Node& node)
      : context_(context),
        decoder_(context.reader.decoder),
        fields_(fields),
        text_(text),
        node_(node) {}

  void run() {
    ir::Asset& asset = context_.reader.asset;
    std::uint32_t first = asset.cues.size();
    for_each_record(fields_["events"],
                    [&](const Record& event, ir::Cue& cue) { anchor(event, cue); });
    for (const TextPause& pause : text_.pauses) asset.cues.add(cue_of(pause));
    node_.embedded = context_.reader.builder.sort_cues_since(first);

    first = asset.cues.size();
    const std::span<const syntax::Node> actions = fields_["actions"].items();
    for (std::uint32_t index = 0; index < actions.size(); ++index) {
      add(actions[index], {.index = index,
                           .place = decoder_.place(actions[index].span),
                           .when = actions[index].span});
    }
    for_each_record(fields_["timeline"], [&](const Record& key, ir::Cue& cue) {
      cue.at = key["at"].seconds();
      cue.when = key["at"].span();
      cue.has_time = static_cast<bool>(key["at"]);
      node_.end = std::max(node_.end, cue.at);
    });
    node_.timeline = context_.reader.builder.sort_cues_since(first);
  }

 private:
  /// Reads a list of records that each have an `action`, with `place_in_time` doing the rest.
  template <class PlaceInTime>
  void for_each_record(const Value& list, const PlaceInTime& place_in_time) {
    for (std::uint32_t index = 0; index < list.items().size(); ++index) {
      const Record record = decoder_.record(list.items()[index], *list.type->item->table);
      const Value& action = record["action"];
      ir::Cue cue{.index = index, .place = decoder_.place(action ? action.span() : record.head)};
      if (record) place_in_time(record, cue);
      if (action) {
        add(*action.node, cue);
      } else {
        node_.faulty = true;
      }
    }
  }

  void add(const syntax::Node& written, ir::Cue cue) {
    bool is_valid = true;
    const std::optional<ir::Action> action = read_action(context_, written, is_valid);
    if (!is_valid) node_.faulty = true;
    if (!action) return;
    cue.action = *action;
    cue.faulty = !is_valid;
    context_.reader.asset.cues.add(cue);
  }

  void anchor(const Record& event, ir::Cue& cue) {
    const Value& at_char = event["at_char"];
    const Value& at_text = event["at_text"];
    cue.has_time = false;
    if (at_char.is_absent() && at_text.is_absent()) {
      decoder_.at(rules::kMissingField, event.head,
                  "an embedded event needs `at_char` or `at_text`");
    } else if (at_char && at_text) {
      decoder_.at(rules::kBadValue, at_text.span(),
                  "an embedded event cannot have both `at_char` and `at_text`");
    } else if (at_char) {
      cue.at_char = static_cast<std::uint32_t>(at_char.number());
      cue.when = at_char.span();
      cue.has_time = !text_.faulty;
    } else if (at_text && text_.id && !text_.faulty) {
      anchor_by_phrase(at_text, cue);
    }
  }

  void anchor_by_phrase(const Value& phrase, ir::Cue& cue) {
    const Value& text = fields_["text"];
    if (phrase.text.empty()) {
      decoder_.at(rules::kBadValue, phrase.span(), "`at_text` cannot be empty");
      return;
    }
    if (!phrases_) phrases_.emplace(context_.reader.asset.texts[text_.id].text);
    std::vector<std::uint32_t> found = phrases_->find(phrase.text);
    if (found.empty()) {
      const std::optional<std::string> shown = context_.without_markup(phrase.text, text.text);
      if (shown && !shown->empty()) found = phrases_->find(*shown);
    }
    if (found.size() == 1) {
      cue.at_char = found.front();
      cue.when = phrase.span();
      cue.has_time = cue.anchored_by_phrase = true;
      return;
    }
    decoder_
        .at(rules::kBadValue, phrase.span(), "{} {} in the line", quoted(phrase.text),
            found.empty() ? "does not stand" : "stands more than once")
        .note(text.span(), "this is the line")
        .help("{}", found.empty() ? "copy the phrase exactly, with its capitals"
                                  : "lengthen the phrase until it stands once");
  }

  DialogueContext& context_;
  Decoder& decoder_;
  const Record& fields_;
  const DialogueContext::AddedText& text_;
  ir::Node& node_;
  std::optional<PhraseFinder> phrases_;
};

}  // namespace

void read_node_cues(DialogueContext& context, const Record& fields,
                    const DialogueContext::AddedText& text, ir::Node& node) {
  NodeCueReader(context, fields, text, node).run();
}

}  // namespace cine::read::dialogue
