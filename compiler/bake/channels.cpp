#include <glm/common.hpp>

#include "compiler/bake/sections.hpp"

// Keys are stored on a decimal grid, as fine as the channel's extent allows and never coarser than
// a millimetre, so that most numbers come back just as they were typed.

namespace cine::bake {
namespace {

using wire::CompactKey;
using wire::Section;

constexpr std::uint32_t kCoarsestGrid = 1'000;
constexpr std::uint32_t kFinestGrid = 100'000'000;

/// Chooses the origin and the grid; false if the channel is too wide for any.
bool fit_grid(const ir::Channel& channel, wire::Channel& row) {
  Vec3 low = channel.keys.front().key.position;
  Vec3 high = low;
  for (const ir::Keyframe& frame : channel.keys) {
    low = glm::min(low, frame.key.position);
    high = glm::max(high, frame.key.position);
  }
  const double extent = std::max({high.x - low.x, high.y - low.y, high.z - low.z});
  row.origin = low;
  for (row.steps_per_metre = kFinestGrid; row.steps_per_metre >= kCoarsestGrid;
       row.steps_per_metre /= 10) {
    if (extent * row.steps_per_metre <= wire::Uint24::kMax) return true;
  }
  return false;
}

CompactKey compact(const Key& key, const wire::Channel& row) {
  const auto angle = [](double degrees) {
    return std::lround(degrees * CompactKey::kStepsPerDegree);
  };
  CompactKey packed{.tick = key.tick};
  for (int axis = 0; axis < 3; ++axis) {
    const auto steps = static_cast<std::uint32_t>(
        std::lround((key.position[axis] - row.origin[axis]) * row.steps_per_metre));
    packed.steps[axis] = {static_cast<std::uint16_t>(steps),
                          static_cast<std::uint8_t>(steps >> 16U)};
  }
  packed.yaw = static_cast<std::int16_t>(angle(key.heading.yaw));
  packed.pitch = static_cast<std::int16_t>(angle(key.heading.pitch));
  packed.fov = static_cast<std::uint16_t>(std::clamp(angle(key.fov_degrees), 1L, angle(180) - 1));
  packed.manner = static_cast<std::uint8_t>(static_cast<unsigned>(key.easing) |
                                            (static_cast<unsigned>(key.facing) << 4U));
  return packed;
}

/// Whether a leg still plays the same once its keys are rounded. Rounding moves a key very little,
/// but that can reverse a near half turn, or swing the direction of a very short leg.
bool plays_alike(const Key& from, const Key& to, const Key& rounded_from, const Key& rounded_to) {
  const auto turn = [](const Key& start, const Key& end) {
    return mix_headings(start.heading, end.heading, 1).yaw - start.heading.yaw;
  };
  if (std::abs(turn(from, to) - turn(rounded_from, rounded_to)) > 1) return false;
  if (to.facing != Facing::Path) return true;
  const Vec3 chord = to.position - from.position;
  const Vec3 error = rounded_to.position - rounded_from.position - chord;
  return glm::length(error) <= glm::length(chord) * to_radians(0.01);
}

/// Returns none if the compact form cannot hold the channel.
std::optional<std::vector<CompactKey>> compact_keys(const ir::Channel& channel,
                                                    wire::Channel& row) {
  if (!fit_grid(channel, row)) return {};
  std::vector<CompactKey> keys;
  keys.reserve(channel.keys.size());
  Key last_rounded;
  for (std::size_t index = 0; index < channel.keys.size(); ++index) {
    const Key& key = channel.keys[index].key;
    const Key rounded = keys.emplace_back(compact(key, row)).expand(row);
    if (index > 0 && !plays_alike(channel.keys[index - 1].key, key, last_rounded, rounded))
      return {};
    last_rounded = rounded;
  }
  return keys;
}

void add_style(const ir::Channel& channel, wire::ChannelId id, Sections& sections) {
  const auto has_roll = [](const ir::Keyframe& frame) { return frame.key.heading.roll != 0; };
  const std::uint32_t first_roll = sections[Section::Rolls].count();
  if (std::ranges::any_of(channel.keys, has_roll)) {
    for (const ir::Keyframe& frame : channel.keys)
      sections.add(wire::Roll{static_cast<std::int16_t>(
          std::lround(wrap_degrees(frame.key.heading.roll) * wire::Roll::kStepsPerDegree))});
  }
  const wire::ChannelStyle style{id, channel.is_smooth, channel.look_height,
                                 sections.rows_since<Section::Rolls>(first_roll)};
  if (style.is_smooth || style.look_height != 0 || style.rolls.count > 0) sections.add(style);
}

void add_channel(const ir::Channel& channel, Sections& sections) {
  wire::Channel row{.name = channel.name,
                    .curved = channel.curved,
                    .keys = static_cast<std::uint32_t>(channel.keys.size()),
                    .target_actor = channel.target_actor,
                    .target_point = channel.target_point};
  if (const auto keys = compact_keys(channel, row)) {
    row.first_key = sections[Section::Keys].count();
    for (const CompactKey& key : *keys) sections.add(key);
  } else {
    row.wide = true;
    row.first_key = sections[Section::WideKeys].count();
    for (const ir::Keyframe& frame : channel.keys) sections.add(wire::WideKey{frame.key});
  }
  const std::uint32_t first_aim = sections[Section::Aims].count();
  for (const wire::Aim& aim : channel.aims) sections.add(aim);
  row.aims = sections.rows_since<Section::Aims>(first_aim);
  add_style(channel, sections.add(row), sections);
}

}  // namespace

void add_channels(const ir::Asset& asset, Sections& sections) {
  for (const ir::Channel& channel : asset.channels.rows()) add_channel(channel, sections);
  if (asset.tick_length != kTick) sections.add(wire::Rate{asset.tick_length});
}

}  // namespace cine::bake
