#include "validate/flow/model/baked_story.hpp"

#include <set>

namespace cine::flow {
namespace {

using wire::Section;

/// Copies a section, with the names that `names` points to moved into the asset.
template <Section S, class Row, class... Names>
void copy_rows(const wire::AssetView& view, ir::Asset& asset, ir::Table<S, Row>& table,
               Names... names) {
  for (const wire::Id<S> id : view.all<S>()) {
    Row row{view[id]};
    ((row.*names = row.*names ? asset.add_name(view.name(row.*names)) : wire::Name{}), ...);
    table.add(row);
  }
}

void copy_nodes(const wire::AssetView& view, ir::Asset& asset) {
  for (const wire::TextId id : view.all<Section::Texts>())
    asset.texts.add({.length = view[id].length});
  for (const wire::CueId id : view.all<Section::Cues>())
    asset.cues.add({.at = view[id].at,
                    .action = view.visit_action(
                        view[id], [](const auto& action) { return ir::Action(action); })});
  for (const wire::NodeId id : view.all<Section::Nodes>()) {
    const wire::Node row = view[id];
    ir::Node node{.id = asset.add_name(view.name(row.id)),
                  .text = row.text,
                  .timeline = row.timeline,
                  .end = row.end,
                  .exit = row.exit,
                  .next = row.next,
                  .options = row.options};
    if (row.delivery) {
      node.delivery = view[row.delivery];
      const std::uint32_t first = asset.cues.size();
      for (const auto anchor : view[row.text].anchors)
        asset.cues.add(
            {.at_char = view[anchor].at_char, .action = asset.cues[view[anchor].cue].action});
      node.embedded = asset.cues.since(first);
    }
    asset.nodes.add(node);
  }
  for (const auto id : view.all<Section::Picks>()) asset.nodes[view[id].node].pick = view[id];
  for (const auto id : view.all<Section::Guards>()) {
    asset.options[view[id].option].guard = view[id].condition;
    asset.options[view[id].option].mark = view[id].mark;
    asset.options[view[id].option].views = view[id].views;
    asset.options[view[id].option].rank = view[id].rank;
  }
}

}  // namespace

BakedStory::BakedStory(const wire::AssetView& view) {
  read(view, 0);
}

const ir::Asset* BakedStory::read(const wire::AssetView& view, std::uint32_t depth) {
  if (const auto known = finished_.find(view.row()); known != finished_.end()) return known->second;
  ir::Asset& asset = assets_.emplace_back();
  copy_rows(view, asset, asset.flags, &wire::Flag::name);
  copy_rows(view, asset, asset.variables, &wire::Variable::name, &wire::Variable::start_text,
            &wire::Variable::members);
  copy_rows(view, asset, asset.functions, &wire::Function::name);
  copy_rows(view, asset, asset.expressions, &wire::Expression::text);
  copy_rows(view, asset, asset.values, &wire::Value::text);
  copy_rows(view, asset, asset.entries, &wire::Entry::name);
  copy_rows(view, asset, asset.options);
  copy_rows(view, asset, asset.tests);
  copy_nodes(view, asset);
  link_calls(view, asset, depth);
  return finished_[view.row()] = &asset;
}

void BakedStory::link_calls(const wire::AssetView& view, ir::Asset& asset, std::uint32_t depth) {
  std::set<const ir::Asset*> listed;
  for (ir::Cue& cue : asset.cues.rows()) {
    auto* play = std::get_if<wire::PlayAsset>(&cue.action);
    if (play == nullptr) continue;
    const std::byte* row = view.pack().find_asset(view.name(play->asset));
    is_valid_ = is_valid_ && row != nullptr && depth < wire::kMaxCallDepth;
    if (!is_valid_) return;
    const wire::AssetView callee(row);
    const auto entry = play->entry ? callee.find<Section::Entries>(view.name(play->entry))
                                   : wire::Id<Section::Entries>{0};
    is_valid_ = static_cast<bool>(entry);
    play->asset = asset.add_name(callee.id());
    const ir::Call& call =
        asset.calls[play->asset] = {.callee = read(callee, depth + 1), .entry_row = entry.index};
    if (listed.insert(call.callee).second) asset.callee_assets.push_back(call.callee);
  }
}

}  // namespace cine::flow
