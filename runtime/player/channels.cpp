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

std::optional<Channel> showing(const AssetView& asset, Range<Section::Channels> channels,
                               Time time) {
  const std::uint32_t begun = count_leading(channels.count, [&](std::uint32_t index) {
    return asset.key_time(asset[channels[index]], 0) <= time;
  });
  if (begun == 0) return {};
  return asset[channels[begun - 1]];
}

/// The key that is being approached. A time on a key belongs to the leg that ends there.
std::uint32_t key_ahead(const AssetView& asset, const Channel& channel, Time time) {
  const std::uint32_t passed = count_leading(
      channel.keys, [&](std::uint32_t index) { return asset.key_time(channel, index) < time; });
  return std::min(std::max(passed, 1U), channel.keys - 1);
}

Leg leg_of(const AssetView& asset, const Channel& channel, std::uint32_t key) {
  return leg_to(key, channel.keys, channel.curved,
                [&](std::uint32_t index) { return asset.key(channel, index); });
}

std::optional<Vec3> actor_position(const AssetView& asset, MemberId actor, Time time) {
  const Member member = asset[actor];
  if (const std::optional<Channel> channel = showing(asset, member.channels, time)) {
    const Leg leg = leg_of(asset, *channel, key_ahead(asset, *channel, time));
    return leg.arc.position(leg.weight(time));
  }
  if (!member.placed) return {};
  return member.position;
}

KeySample sample(const AssetView& asset, const Channel& channel, Time time) {
  const std::uint32_t key = key_ahead(asset, channel, time);
  const Leg leg = leg_of(asset, channel, key);
  const double weight = leg.weight(time);
  std::optional<Vec3> point;
  if (leg.to.facing == Facing::Aim) {
    const Aim aim = asset[channel.aims[key]];
    point = between(aim.from, aim.to, weight);
  } else if (leg.to.facing == Facing::Target) {
    point = channel.target_actor ? actor_position(asset, channel.target_actor, time)
                                 : channel.target_point;
  }
  return sample_leg(leg, weight, point ? &*point : nullptr);
}

}  // namespace

std::optional<CameraPose> sample_camera(const AssetView& asset, Time time) {
  const std::optional<Channel> channel = showing(asset, asset.cameras(), time);
  if (!channel) return {};
  const KeySample now = sample(asset, *channel, time);
  return CameraPose{now.position, camera_rotation(now.heading), now.fov_degrees};
}

std::optional<Transform> sample_actor(const AssetView& asset, MemberId actor, Time time) {
  const Member member = asset[actor];
  if (const std::optional<Channel> channel = showing(asset, member.channels, time)) {
    const KeySample now = sample(asset, *channel, time);
    return Transform{now.position, figure_rotation(now.heading)};
  }
  if (!member.placed) return {};
  return Transform{member.position, figure_rotation(member.heading)};
}

}  // namespace cine::play
