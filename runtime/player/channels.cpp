#include "runtime/player/channels.hpp"

namespace cine::play {
namespace {

using namespace wire;

/// How many of the first `count` numbers satisfy `before`, which must hold for a leading run.
template <class Before>
std::uint32_t count_leading(std::uint32_t count, const Before& before) {
  std::uint32_t low = 0;
  while (low < count) {
    const std::uint32_t middle = low + (count - low) / 2;
    if (before(middle)) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

/// Leaves `found` as it was if none of the channels has begun.
bool find_leg(const AssetView& asset, Range<Section::Channels> channels, Time time,
              ChannelLeg& found) {
  const auto first_tick = [&](std::uint32_t index) {
    return asset.key_tick(asset[channels[index]], 0);
  };
  const std::uint32_t begun = count_leading(
      channels.count, [&](std::uint32_t index) { return first_tick(index) * kTick <= time; });
  if (begun == 0) return false;
  found.channel = channels[begun - 1];
  const Channel channel = asset[found.channel];
  // A time on a key belongs to the leg that ends there.
  const std::uint32_t passed = count_leading(channel.keys, [&](std::uint32_t index) {
    return asset.key_tick(channel, index) * kTick < time;
  });
  found.key = std::min(std::max(passed, 1U), channel.keys - 1);
  found.leg = leg_to(found.key, channel.keys, channel.curved,
                     [&](std::uint32_t index) { return asset.key(channel, index); });
  found.until_tick = begun < channels.count ? first_tick(begun) : UINT32_MAX;
  if (found.key + 1 < channel.keys)
    found.until_tick = std::min(found.until_tick, found.leg.to_tick);
  return true;
}

/// Before any of its channels begins, an actor gets a motionless leg at its starting position, if
/// it has one. `found` must have its default values.
bool find_actor_leg(const AssetView& asset, MemberId actor, Time time, ChannelLeg& found) {
  const Member member = asset[actor];

  found.leg.arc = Arc::straight(member.position, member.position);
  found.leg.to_heading = found.leg.from_heading = member.heading;
  return find_leg(asset, member.channels, time, found) || member.placed;
}

/// What a leg with a facing of `Aim` or `Target` looks at. Returns false if that has no place.
bool find_look_point(const AssetView& asset, const ChannelLeg& found, Time time, Vec3& point) {
  const Channel channel = asset[found.channel];
  point = channel.target_point;
  if (found.leg.facing == Facing::Aim) {
    const Aim aim = asset[channel.aims[found.key]];
    point = between(aim.from, aim.to, found.leg.weight(time));
    return true;
  }
  if (!channel.target_actor) return true;
  ChannelLeg actors;
  if (!find_actor_leg(asset, channel.target_actor, time, actors)) return false;
  point = actors.leg.arc.position(actors.leg.weight(time));
  return true;
}

KeySample sample(const AssetView& asset, const ChannelLeg& found, Time time) {
  Vec3 point{0};
  const bool looks =
      found.leg.facing >= Facing::Target && find_look_point(asset, found, time, point);
  return sample_leg(found.leg, found.leg.weight(time), looks ? &point : nullptr);
}

}  // namespace

bool sample_camera(const AssetView& asset, Time time, ChannelLeg& cached, CameraPose& pose) {
  const bool is_cache_hit = time > cached.leg.begins() && time < cached.until_tick * kTick;
  if (!is_cache_hit && !find_leg(asset, asset.header().cameras, time, cached)) return false;
  const KeySample now = sample(asset, cached, time);
  pose = {now.position, camera_rotation(now.heading), now.fov_degrees};
  return true;
}

std::optional<Transform> sample_actor(const AssetView& asset, MemberId actor, Time time) {
  ChannelLeg found;
  if (!find_actor_leg(asset, actor, time, found)) return {};
  const KeySample now = sample(asset, found, time);
  return Transform{now.position, figure_rotation(now.heading)};
}

}  // namespace cine::play
