#include "runtime/format/verify.hpp"

// The checks of one asset: first each field of each row by itself, and then how rows relate.

namespace cine::wire {
namespace {

bool fields_are_valid(const AssetView& asset, std::span<const RecordType> row_types) {
  for (const RecordType& type : row_types) {
    const DirectoryEntry entry = asset.section(type.section);
    if (entry.count > 0 && entry.stride < type.size) return false;
    const std::byte* row = asset.pack().file() + entry.offset;
    for (std::uint32_t index = 0; index < entry.count; ++index, row += entry.stride) {
      if (!type.fields_are_valid(asset, row)) return false;
    }
  }
  return FieldCheck(asset).passes(asset.header());
}

bool has_required_names(const Camera& order) {
  return (order.vcam || order.op == CameraOp::Cover) &&
         (order.track || order.op != CameraOp::PlayTrack);
}

bool has_one_target(const Assign& assign) {
  return static_cast<bool>(assign.variable) != static_cast<bool>(assign.flag);
}

bool actions_are_valid(const AssetView& asset, std::span<const RecordType> action_types) {
  const DirectoryEntry actions = asset.section(Section::Actions);
  for (const CueId id : asset.all<Section::Cues>()) {
    const Cue cue = asset[id];
    const std::uint64_t end = std::uint64_t{cue.action_offset} + cue.action_size;
    if (actions.stride != 1 || end > actions.count || cue.action_kind >= action_types.size())
      return false;
    const RecordType& type = action_types[cue.action_kind];
    const std::byte* bytes = asset.pack().file() + actions.offset + cue.action_offset;
    if (cue.action_size < type.size || !type.fields_are_valid(asset, bytes)) return false;
    if (asset.is<Camera>(id) && !has_required_names(asset.action<Camera>(id))) return false;
    if (asset.is<Assign>(id) && !has_one_target(asset.action<Assign>(id))) return false;
  }
  return true;
}

bool values_are_valid(const AssetView& asset) {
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

bool text_is_in_bounds(const PackView& pack, const Text& text) {
  const std::uint64_t end = std::uint64_t{text.offset} + text.size;
  if (end >= pack.count(Section::TextBytes) || text.length > text.size) return false;
  const char* bytes = pack.text(text);
  return bytes[text.size] == '\0' && (text.offset == 0 || bytes[-1] == '\0');
}

bool texts_are_valid(const AssetView& asset) {
  RowClaims anchors;
  for (const TextId id : asset.all<Section::Texts>()) {
    const Text text = asset[id];
    if (!text_is_in_bounds(asset.pack(), text) || !anchors.claim(text.anchors)) return false;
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

bool options_are_valid(const AssetView& asset, const Node& node) {
  for (const OptionId id : node.options) {
    const Option option = asset[id];
    if (!is_condition(asset, option.condition, 0)) return false;
    if (node.exit == Exit::Choice && !option.text) return false;
  }
  return true;
}

bool nodes_are_valid(const AssetView& asset) {
  RowClaims cues;
  RowClaims options;
  for (const NodeId id : asset.all<Section::Nodes>()) {
    const Node node = asset[id];
    if ((node.delivery && !node.text) || (node.exit == Exit::Next && !node.next)) return false;
    if (!cues.claim(node.timeline) || !timeline_is_ordered(asset, node)) return false;
    if (!options.claim(node.options) || !options_are_valid(asset, node)) return false;
  }
  return asset.all<Section::Entries>().count > 0;
}

bool keys_are_valid(const AssetView& asset, const Channel& channel) {
  Time reached = -1;
  for (std::uint32_t index = 0; index < channel.keys; ++index) {
    Key key = asset.key(channel, index);
    if (key.time() <= reached || key.time() > kMaxWritten) return false;
    if (key.facing == Facing::Aim && channel.aims.count != channel.keys) return false;
    key.position = Vec3{0};  // Rounding may carry a compact key a step past the edge of the world.
    if (!FieldCheck(asset).passes(WideKey{key})) return false;
    reached = key.time();
  }
  return true;
}

bool channels_are_valid(const AssetView& asset) {
  RowClaims compact;
  RowClaims wide;
  for (const ChannelId id : asset.all<Section::Channels>()) {
    const Channel channel = asset[id];
    const std::uint32_t rows = asset.count(channel.wide ? Section::WideKeys : Section::Keys);
    if (channel.keys == 0 || std::uint64_t{channel.first_key} + channel.keys > rows) return false;
    if (!(channel.wide ? wide : compact).claim(channel.first_key, channel.keys)) return false;
    if (channel.steps_per_metre == 0 || !keys_are_valid(asset, channel)) return false;
  }
  return true;
}

bool styles_are_valid(const AssetView& asset) {
  for (const auto id : asset.all<Section::ChannelStyles>()) {
    const ChannelStyle style = asset[id];
    if (style.rolls.count != 0 && style.rolls.count != asset[style.channel].keys) return false;
  }
  return asset.tick_length() > 0 && asset.tick_length() <= kSecond;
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
  RowClaims channels;
  for (const MemberId id : asset.all<Section::Members>()) {
    const Range<Section::Channels> own = asset[id].channels;
    if (!channels.claim(own) || !begin_in_order(asset, own)) return false;
  }
  return begin_in_order(asset, asset.header().cameras);
}

bool cameras_are_valid(const AssetView& asset) {
  for (const TrackId id : asset.all<Section::Tracks>()) {
    if (asset[id].points.count < 2) return false;
  }
  for (const ModifierId id : asset.all<Section::Modifiers>()) {
    Modifier modifier = asset[id];
    if (modifier.effect == Effect::Lean) modifier.numbers[3] = 0;  // Its dutch angle has a sign.
    if (std::ranges::min(modifier.numbers) < 0) return false;
  }
  RowClaims modifiers;
  for (const ViewId id : asset.all<Section::Views>()) {
    if (!modifiers.claim(asset[id].modifiers)) return false;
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

bool verify_asset(const AssetView& asset, const PackSchema& schema) {
  return fields_are_valid(asset, schema.rows) && actions_are_valid(asset, schema.actions) &&
         values_are_valid(asset) && tests_lead_forward(asset) && texts_are_valid(asset) &&
         nodes_are_valid(asset) && channels_are_valid(asset) && channels_are_ordered(asset) &&
         styles_are_valid(asset) && cameras_are_valid(asset) && route_names_waits(asset) &&
         verify_story(asset);
}

}  // namespace cine::wire
