#include "runtime/format/field_check.hpp"
#include "runtime/format/verify.hpp"

// An asset's checks: first every field of every row by itself, then what rows promise each other.

namespace cine::wire {
namespace {

/// What the verifier knows of one type of row or action.
struct Layout {
  std::span<const FieldRule> rules;
  std::size_t size = 0;
  Section section = Section::Actions;
};

template <class... Record>
constexpr auto row_layouts(const std::tuple<Record...>* /*types*/) {
  return std::array{Layout{kRules<Record>, kStoredSize<Record>, Record::kSection}...};
}

template <class... Action>
constexpr auto action_layouts(ActionList<Action...> /*types*/) {
  return std::array{Layout{kRules<Action>, kStoredSize<Action>}...};
}

constexpr auto kActionLayouts = action_layouts(Actions{});
constexpr auto kRowLayouts = row_layouts(static_cast<const Rows*>(nullptr));

bool fields_hold(const AssetView& asset) {
  const FieldCheck check(asset);
  for (const Layout& layout : kRowLayouts) {
    const DirectoryEntry entry = asset.section(layout.section);
    if (entry.count > 0 && entry.stride < layout.size) return false;
    const std::byte* row = asset.pack().file() + entry.offset;
    for (std::uint32_t index = 0; index < entry.count; ++index, row += entry.stride) {
      if (!check.passes(layout.rules, row)) return false;
    }
  }
  return check.passes(kRules<Asset>, asset.row());
}

/// Hands out the rows of a section from front to back, so that none is walked twice.
class Claims {
 public:
  bool take(std::uint32_t first, std::uint32_t count) {
    if (count == 0) return true;
    if (first < free_) return false;
    free_ = std::uint64_t{first} + count;
    return true;
  }

  template <Section S>
  bool take(Range<S> range) {
    return take(range.first, range.count);
  }

 private:
  std::uint64_t free_ = 0;
};

bool order_is_whole(const Camera& order) {
  return (order.vcam || order.op == CameraOp::Cover) &&
         (order.track || order.op != CameraOp::PlayTrack);
}

bool actions_hold(const AssetView& asset) {
  const DirectoryEntry actions = asset.section(Section::Actions);
  for (const CueId id : asset.all<Section::Cues>()) {
    const Cue cue = asset[id];
    const std::uint64_t end = std::uint64_t{cue.action_offset} + cue.action_size;
    if (actions.stride != 1 || end > actions.count || cue.action_kind >= Actions::kCount)
      return false;
    const Layout& layout = kActionLayouts[cue.action_kind];
    const std::byte* bytes = asset.pack().file() + actions.offset + cue.action_offset;
    if (cue.action_size < layout.size || !FieldCheck(asset).passes(layout.rules, bytes))
      return false;
    if (asset.is<Camera>(id) && !order_is_whole(asset.action<Camera>(id))) return false;
  }
  return true;
}

bool values_hold(const AssetView& asset) {
  for (const auto id : asset.all<Section::Values>()) {
    const Value value = asset[id];
    if (value.kind == ValueKind::Text && !value.text) return false;
    if (value.kind == ValueKind::Target && value.target.kind == TargetKind::None) return false;
  }
  return true;
}

bool is_condition(const AssetView& asset, Condition condition, std::uint32_t first_allowed) {
  if (condition == kAlways || condition == kNotAtAll) return true;
  return condition >= first_allowed && condition < asset.all<Section::Tests>().count;
}

bool tests_lead_forward(const AssetView& asset) {
  for (const auto id : asset.all<Section::Tests>()) {
    const Test test = asset[id];
    if (!is_condition(asset, test.passed, id.index + 1)) return false;
    if (!is_condition(asset, test.failed, id.index + 1)) return false;
  }
  return true;
}

bool text_is_in_place(const PackView& pack, const Text& text) {
  const std::uint64_t end = std::uint64_t{text.offset} + text.size;
  if (end >= pack.count(Section::TextBytes) || text.length > text.size) return false;
  const char* bytes = pack.text(text);
  return bytes[text.size] == '\0' && (text.offset == 0 || bytes[-1] == '\0');
}

bool texts_hold(const AssetView& asset) {
  Claims anchors;
  for (const TextId id : asset.all<Section::Texts>()) {
    const Text text = asset[id];
    if (!text_is_in_place(asset.pack(), text) || !anchors.take(text.anchors)) return false;
    std::uint32_t reached = 0;
    for (const auto anchor : text.anchors) {
      const std::uint32_t at_char = asset[anchor].at_char;
      if (at_char < reached || at_char > text.length) return false;
      reached = at_char;
    }
  }
  return true;
}

bool timeline_is_ordered(const AssetView& asset, const Node& node) {
  Time reached = 0;
  for (const CueId cue : node.timeline) {
    if (asset[cue].at < reached) return false;
    reached = asset[cue].at;
  }
  return reached <= node.end;
}

bool options_hold(const AssetView& asset, const Node& node) {
  for (const OptionId id : node.options) {
    const Option option = asset[id];
    if (!is_condition(asset, option.condition, 0)) return false;
    if (node.exit == Exit::Choice && !option.text) return false;
  }
  return true;
}

bool nodes_hold(const AssetView& asset) {
  Claims cues;
  Claims options;
  for (const NodeId id : asset.all<Section::Nodes>()) {
    const Node node = asset[id];
    if ((node.delivery && !node.text) || (node.exit == Exit::Next && !node.next)) return false;
    if (!cues.take(node.timeline) || !timeline_is_ordered(asset, node)) return false;
    if (!options.take(node.options) || !options_hold(asset, node)) return false;
  }
  return asset.all<Section::Entries>().count > 0;
}

// Out of line, it has a small stack frame and so shorter instructions.
[[gnu::noinline]] bool keys_hold(const AssetView& asset, const Channel& channel) {
  FieldCheck check(asset);
  Time reached = -1;
  for (std::uint32_t index = 0; index < channel.keys; ++index) {
    Key key = asset.key(channel, index);
    if (key.time() <= reached || key.time() > kMaxWritten) return false;
    if (key.facing == Facing::Aim && channel.aims.count != channel.keys) return false;
    key.position = Vec3{0};  // Rounding may carry a compact key a step past the edge of the world.
    std::array<std::byte, kStoredSize<WideKey>> wide;
    store(wide.data(), WideKey{key});
    if (!check.passes(kRules<WideKey>, wide.data())) return false;
    reached = key.time();
  }
  return true;
}

bool channels_hold(const AssetView& asset) {
  Claims compact;
  Claims wide;
  for (const ChannelId id : asset.all<Section::Channels>()) {
    const Channel channel = asset[id];
    const std::uint32_t rows = asset.count(channel.wide ? Section::WideKeys : Section::Keys);
    if (channel.keys == 0 || std::uint64_t{channel.first_key} + channel.keys > rows) return false;
    if (!(channel.wide ? wide : compact).take(channel.first_key, channel.keys)) return false;
    if (channel.steps_per_metre == 0 || !keys_hold(asset, channel)) return false;
  }
  return true;
}

bool begin_in_order(const AssetView& asset, Range<Section::Channels> channels) {
  std::uint32_t reached = 0;
  for (const ChannelId id : channels) {
    const std::uint32_t begins = asset.key_tick(asset[id], 0);
    if (begins < reached) return false;
    reached = begins;
  }
  return true;
}

bool channels_are_ordered(const AssetView& asset) {
  Claims channels;
  for (const MemberId id : asset.all<Section::Members>()) {
    const Range<Section::Channels> own = asset[id].channels;
    if (!channels.take(own) || !begin_in_order(asset, own)) return false;
  }
  return begin_in_order(asset, asset.cameras());
}

bool cameras_hold(const AssetView& asset) {
  for (const TrackId id : asset.all<Section::Tracks>()) {
    if (asset[id].points.count < 2) return false;
  }
  for (const ModifierId id : asset.all<Section::Modifiers>()) {
    Modifier modifier = asset[id];
    if (modifier.effect == Effect::Lean) modifier.numbers[3] = 0;  // Its dutch angle has a sign.
    if (std::ranges::min(modifier.numbers) < 0) return false;
  }
  Claims modifiers;
  for (const ViewId id : asset.all<Section::Views>()) {
    if (!modifiers.take(asset[id].modifiers)) return false;
  }
  const bool is_rig = asset.header().kind == AssetKind::Rig;
  return asset.all<Section::Rig>().count == (is_rig ? 1 : 0);
}

bool route_names_waits(const AssetView& asset) {
  for (const auto id : asset.all<Section::Route>()) {
    const CueId wait = asset[id].wait;
    if (wait && !asset.is<Wait>(wait)) return false;
  }
  return true;
}

}  // namespace

bool verify_asset(const AssetView& asset) {
  return fields_hold(asset) && actions_hold(asset) && values_hold(asset) &&
         tests_lead_forward(asset) && texts_hold(asset) && nodes_hold(asset) &&
         channels_hold(asset) && channels_are_ordered(asset) && cameras_hold(asset) &&
         route_names_waits(asset);
}

}  // namespace cine::wire
