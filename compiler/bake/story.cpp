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
      : asset_(asset), sections_(sections), baked_cues_(asset.cues.size()) {}

  void run() {
    for (const wire::MemberId id : asset_.members.ids()) {
      ir::Member member = asset_.members[id];
      member.equipment = add_values(member.equipment);
      sections_.add<wire::Member>(member);
      if (member.shown_name) sections_.add(wire::SpeakerName{id, add_text(member.shown_name)});
    }
    for (const ir::Node& node : asset_.nodes.rows()) add_node(node);
    for (wire::RouteStep step : asset_.bounds.route) {
      if (step.wait) step.wait = baked_cues_[step.wait.index];
      sections_.add(step);
    }
    for (const wire::NodeId node : asset_.bounds.loop) sections_.add(wire::LoopStep{node});
  }

 private:
  void add_node(const ir::Node& node) {
    wire::Node row{.id = node.id, .end = node.end, .exit = node.exit, .next = node.next};
    const std::uint32_t first_anchor = sections_[Section::Anchors].count();
    for (const wire::CueId cue : node.embedded) {
      sections_.add(wire::Anchor{asset_.cues[cue].at_char, add_cue(cue)});
    }
    row.text = add_text(node.text, sections_.rows_since<Section::Anchors>(first_anchor));
    if (node.delivery) row.delivery = add_delivery(*node.delivery);

    const std::uint32_t first_cue = sections_[Section::Cues].count();
    for (const wire::CueId cue : node.timeline) {
      if (asset_.cues[cue].at <= node.end) add_cue(cue);
    }
    row.timeline = sections_.rows_since<Section::Cues>(first_cue);

    const std::uint32_t first_option = sections_[Section::Options].count();
    for (const ir::Option& option : asset_.options[node.options]) add_option(option);
    row.options = sections_.rows_since<Section::Options>(first_option);
    const wire::NodeId id = sections_.add(row);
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

  wire::Id<Section::Deliveries> add_delivery(const wire::Delivery& delivery) {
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
          const Relocator relocator{*this};
          action.fields(relocator);
          sections_.append(actions, action);
        },
        cue.action);
    row.action_size = static_cast<std::uint8_t>(actions.size() - row.action_offset);
    return baked_cues_[id.index] = sections_.add(row);
  }

  const ir::Asset& asset_;
  Sections& sections_;
  std::vector<wire::CueId> baked_cues_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, double, Time>, wire::Id<Section::Deliveries>>
      deliveries_;
};

}  // namespace

void add_story(const ir::Asset& asset, Sections& sections) {
  StoryWriter(asset, sections).run();
}

}  // namespace cine::bake
