#include <map>

#include "compiler/bake/sections.hpp"

// Nodes, with the cues, values and texts in them. These are written in the order in which they
// play, so the order in which they were written or read leaves no trace.

namespace cine::bake {
namespace {

using wire::Section;

class StoryWriter {
 public:
  StoryWriter(const ir::Asset& asset, Sections& sections)
      : asset_(asset),
        sections_(sections),
        baked_cues_(asset.cues.size()),
        source_cues_(asset.source != nullptr ? count_cues(*asset.source) : 0) {}

  void run() {
    for (const wire::MemberId id : asset_.members.ids()) {
      ir::Member member = asset_.members[id];
      member.equipment = add_values(member.equipment);
      sections_.add<wire::Member>(member);
      if (member.shown_name) sections_.add(wire::SpeakerName{id, add_text(member.shown_name)});
    }
    for (const wire::NodeId node : asset_.nodes.ids()) add_node(node);
    add_translations_own_rows();
    for (wire::RouteStep step : asset_.bounds.route) {
      if (step.wait) step.wait = baked_cues_[step.wait.index];
      sections_.add(step);
    }
    for (const wire::NodeId node : asset_.bounds.loop) sections_.add(wire::LoopStep{node});
  }

 private:
  /// How many cues an asset bakes to, unless it is a translation.
  static std::uint32_t count_cues(const ir::Asset& asset) {
    std::size_t count = 0;
    for (const ir::Node& node : asset.nodes.rows()) {
      count += node.embedded.count;
      for (const ir::Cue& cue : asset.cues[node.timeline]) count += cue.at <= node.end ? 1 : 0;
    }
    return static_cast<std::uint32_t>(count);
  }

  /// A translation bakes its source's cues, so that each has one index in every language.
  void add_translated_anchors(const ir::Node& node, const ir::Node& in_source) {
    for (const wire::CueId cue : in_source.embedded) add_cue(cue);
    for (const wire::CueId id : node.embedded) {
      const ir::Cue& cue = asset_.cues[id];
      wire::CueId baked = baked_cues_[(cue.original ? cue.original : id).index];
      if (!baked) {
        baked = {source_cues_ + static_cast<std::uint32_t>(own_pauses_.size())};
        own_pauses_.push_back(id);
      }
      sections_.add(wire::Anchor{cue.at_char, baked});
    }
  }

  /// These come after the cues and texts that the source has too.
  void add_translations_own_rows() {
    for (const wire::CueId pause : own_pauses_) add_cue(pause);
    for (const wire::NodeId node : asset_.nodes.ids()) {
      if (const wire::TextId name = asset_.nodes[node].speaker_name)
        sections_.add(wire::LineSpeaker{node, add_text(name)});
    }
  }

  wire::Range<Section::Anchors> add_anchors(wire::NodeId id) {
    const std::uint32_t first = sections_[Section::Anchors].count();
    if (asset_.source != nullptr) {
      add_translated_anchors(asset_.nodes[id], asset_.source->nodes[id]);
    } else {
      for (const wire::CueId cue : asset_.nodes[id].embedded)
        sections_.add(wire::Anchor{asset_.cues[cue].at_char, add_cue(cue)});
    }
    return sections_.rows_since<Section::Anchors>(first);
  }

  void add_node(wire::NodeId id) {
    const ir::Node& node = asset_.nodes[id];
    wire::Node row{.id = node.id, .end = node.end, .exit = node.exit, .next = node.next};
    row.text = add_text(node.text, add_anchors(id));
    if (node.delivery) row.delivery = add_delivery(node);

    const std::uint32_t first_cue = sections_[Section::Cues].count();
    for (const wire::CueId cue : node.timeline) {
      if (asset_.cues[cue].at <= node.end) add_cue(cue);
    }
    row.timeline = sections_.rows_since<Section::Cues>(first_cue);

    const std::uint32_t first_option = sections_[Section::Options].count();
    for (const ir::Option& option : asset_.options[node.options]) add_option(option);
    row.options = sections_.rows_since<Section::Options>(first_option);
    sections_.add(row);
    if (node.pick)
      sections_.add(wire::Pick{id, node.pick->order, node.pick->has_else, node.pick->place});
  }

  void add_option(const ir::Option& option) {
    const wire::OptionId id = sections_.add(
        wire::Option{add_text(option.text), option.next, option.condition, option.once});
    if (option.guard || option.mark || option.views)
      sections_.add(wire::Guard{id, option.guard, option.mark, option.views, option.rank});
  }

  wire::TextId add_text(wire::TextId text, wire::Range<Section::Anchors> anchors = {}) {
    if (!text) return text;
    const wire::TextId baked = sections_.add_text(text, anchors);
    add_markup(asset_.texts[text], baked);
    return baked;
  }

  void add_markup(const ir::Text& text, wire::TextId baked) {
    if (text.inserts.count == 0 && text.spans.count == 0 && text.tags.count == 0) return;
    const std::uint32_t first_insert = sections_[Section::Inserts].count();
    for (const wire::Insert& insert : asset_.inserts[text.inserts]) sections_.add(insert);
    const std::uint32_t first_span = sections_[Section::Spans].count();
    for (wire::TextSpan span : asset_.spans[text.spans]) {
      span.properties = add_values(span.properties);
      sections_.add(span);
    }
    sections_.add(wire::Markup{baked, sections_.rows_since<Section::Inserts>(first_insert),
                               sections_.rows_since<Section::Spans>(first_span),
                               add_values(text.tags)});
  }

  wire::Id<Section::Deliveries> add_delivery(const ir::Node& line) {
    const wire::Delivery delivery = asset_.voiced_delivery(line);
    if (const ir::Recording& recording = asset_.texts[line.text].recording; recording.path) {
      const auto id = sections_.add(delivery);
      sections_.add(wire::Recording{id, recording.length});
      return id;
    }
    if (delivery.audio) return sections_.add(delivery);
    const auto [entry, is_new] = deliveries_.try_emplace(
        {delivery.speaker.index, delivery.listener.index, delivery.speed, delivery.least});
    if (is_new) entry->second = sections_.add(delivery);
    return entry->second;
  }

  wire::Values add_values(wire::Values values) {
    const std::uint32_t first = sections_[Section::Values].count();
    for (const wire::Value& value : asset_.values[values]) sections_.add(value);
    return sections_.rows_since<Section::Values>(first);
  }

  /// Moves what an action refers to into the baked sections.
  struct Relocator {
    StoryWriter& writer;

    template <class Field>
    void operator()(const char* /*label*/, Field& field, wire::Limit /*limit*/ = {}) const {
      if constexpr (std::is_same_v<Field, wire::Values>) field = writer.add_values(field);
      if constexpr (std::is_same_v<Field, wire::TextId>) field = writer.add_text(field);
    }
  };

  wire::CueId add_cue(wire::CueId id) {
    const ir::Cue& cue = asset_.cues[id];
    std::string& actions = sections_[Section::Actions].bytes;
    wire::Cue row{.at = cue.at,
                  .index = cue.index,
                  .name = cue.name,
                  .action_kind = static_cast<std::uint8_t>(cue.action.index()),
                  .action_offset = static_cast<std::uint32_t>(actions.size())};
    std::visit(
        [&](auto action) {
          if constexpr (std::is_same_v<decltype(action), wire::Say>) {
            if (!action.voice) action.voice = asset_.texts[action.text].recording.path;
          }
          const Relocator relocator{*this};
          action.fields(relocator);
          sections_.append(actions, action);
        },
        cue.action);
    row.action_size = static_cast<std::uint8_t>(actions.size() - row.action_offset);
    baked_cues_[id.index] = sections_.add(row);
    if (wire::CueStyle style = asset_.style_of(cue); !style.is_plain()) {
      style.cue = baked_cues_[id.index];
      style.via = add_values(style.via);
      sections_.add(style);
    }
    return baked_cues_[id.index];
  }

  const ir::Asset& asset_;
  Sections& sections_;
  std::vector<wire::CueId> baked_cues_;
  std::uint32_t source_cues_;
  std::vector<wire::CueId> own_pauses_;  ///< Those in the markup of translated lines.
  std::map<std::tuple<std::uint32_t, std::uint32_t, double, Time>, wire::Id<Section::Deliveries>>
      deliveries_;
};

}  // namespace

void add_story(const ir::Asset& asset, Sections& sections) {
  StoryWriter(asset, sections).run();
}

}  // namespace cine::bake
