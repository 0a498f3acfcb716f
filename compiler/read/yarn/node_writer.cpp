#include "compiler/read/yarn/node_writer.hpp"

namespace cine::read::yarn {

void NodeWriter::begin_title(std::string_view title) {
  title_ = title;
  labels_ = {};
}

wire::NodeId NodeWriter::add(std::string_view label, const ir::Node& node) {
  const std::string_view mark(&wire::kGeneratedMark, 1);
  const wire::NodeId id = asset_.nodes.add(node);
  asset_.nodes[id].id = asset_.add_name(asset_.strings.join({mark, label, mark, title_}));
  lead_to(id);
  if (node.exit == wire::Exit::Next) ends_.push_back({id});
  return id;
}

wire::NodeId NodeWriter::add_generated(std::string label, wire::Exit exit, const Place& place) {
  return add(unique(std::move(label)), {.exit = exit, .place = place, .is_generated = true});
}

LooseEnds NodeWriter::add_fork(std::string label, ir::Node node,
                               std::span<const ir::Option> options) {
  const wire::NodeId id{asset_.nodes.size()};
  const std::uint32_t first = asset_.options.size();
  LooseEnds ways;
  ways.reserve(options.size());
  for (const ir::Option& option : options) ways.push_back({id, asset_.options.add(option)});
  node.options = asset_.options.since(first);
  if (node.pick) node.pick->node = id;
  add(unique(std::move(label)), node);
  return ways;
}

wire::NodeId NodeWriter::add_action(std::string label, const std::optional<ir::Action>& action,
                                    const Place& place, bool is_generated) {
  if (!actions_ || asset_.nodes[actions_].is_generated != is_generated)
    actions_ = add(unique(std::move(label)), {.timeline = asset_.cues.since(asset_.cues.size()),
                                              .exit = wire::Exit::Next,
                                              .place = place,
                                              .is_generated = is_generated});
  ir::Node& node = asset_.nodes[actions_];
  if (action) {
    asset_.cues.add(
        {.index = node.timeline.count++, .action = *action, .place = place, .when = place.span});
  } else {
    node.faulty = true;
  }
  return actions_;
}

void NodeWriter::lead_to(wire::NodeId node) {
  for (const LooseEnd& end : ends_)
    (end.option ? asset_.options[end.option].next : asset_.nodes[end.node].next) = node;
  ends_.clear();
  actions_ = {};
}

void NodeWriter::set_aside(LooseEnds& kept) {
  kept.insert(kept.end(), ends_.begin(), ends_.end());
  ends_.clear();
  actions_ = {};
}

void NodeWriter::resume(std::span<const LooseEnd> ends) {
  ends_.insert(ends_.end(), ends.begin(), ends.end());
  actions_ = {};
}

}  // namespace cine::read::yarn
