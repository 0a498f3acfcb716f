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

Leg leg_of(const AssetView& asset, ChannelId id, std::uint32_t key, Time tick_length) {
  const Channel channel = asset[id];
  const ChannelStyle style = asset.style_of(id);
  PathMode mode = channel.curved ? PathMode::Spline : PathMode::Linear;
  if (style.is_smooth) mode = PathMode::Smooth;
  return leg_to(key, channel.keys, mode, [&](std::uint32_t index) {
    Key each = asset.key(channel, index);
    each.tick_length = static_cast<std::int32_t>(tick_length);
    if (style.rolls.count > 0)
      each.heading.roll = asset[style.rolls[index]].steps / Roll::kStepsPerDegree;
    return each;
  });
}

/// Leaves `found` as it was if none of the channels has begun.
bool find_leg(const AssetView& asset, Range<Section::Channels> channels, Time time,
              ChannelLeg& found) {
  const Time tick = asset.tick_length();
  const auto first_tick = [&](std::uint32_t index) {
    return asset.key_tick(asset[channels[index]], 0);
  };
  const std::uint32_t begun = count_leading(
      channels.count, [&](std::uint32_t index) { return first_tick(index) * tick <= time; });
  if (begun == 0) return false;
  found.channel = channels[begun - 1];
  const Channel channel = asset[found.channel];
  // A time on a key belongs to the leg that ends there.
  const std::uint32_t passed = count_leading(channel.keys, [&](std::uint32_t index) {
    return asset.key_tick(channel, index) * tick < time;
  });
  found.key = std::min(std::max(passed, 1U), channel.keys - 1);
  found.leg = leg_of(asset, found.channel, found.key, tick);
  found.until = begun < channels.count ? first_tick(begun) * tick - 1 : kNever;
  if (found.key + 1 < channel.keys) found.until = std::min(found.until, found.leg.ends());
  return true;
}

bool covers(const ChannelLeg& cached, Time time) {
  return time > cached.leg.begins() && time <= cached.until;
}

/// Also finds the last cut, by reading only the keys that have been passed since the cached leg.
bool find_camera_leg(const AssetView& asset, Time time, ChannelLeg& cached) {
  const ChannelId old_channel = cached.channel;
  const std::uint32_t old_key = cached.key;
  if (!find_leg(asset, asset.header().cameras, time, cached)) return false;
  const Channel channel = asset[cached.channel];
  const bool goes_on = cached.channel == old_channel && cached.key >= old_key;
  for (std::uint32_t index = goes_on ? old_key : 0; index < std::max(cached.key, 1U); ++index) {
    const Key key = asset.key(channel, index);
    if (index == 0 || key.easing == Easing::Step) cached.cut_tick = key.tick;
  }
  return true;
}

/// Before any of its channels begins, an actor gets a motionless leg at its starting position, if
/// it has one.
bool find_actor_leg(const AssetView& asset, MemberId actor, Time time, ChannelLeg& found) {
  const Member member = asset[actor];
  if (find_leg(asset, member.channels, time, found)) return true;
  found = {};
  found.leg.arc = Arc::straight(member.position, member.position);
  found.leg.to_heading = found.leg.from_heading = member.heading;
  return member.placed;
}

/// Every frame of a scene comes here. It is compiled as one piece, as passing its parts through
/// memory would take a quarter of the frame's time.
[[gnu::flatten]] void pose_on(const Leg& leg, Time time, const Vec3* point, CameraPose& pose) {
  const KeySample now = sample_leg(leg, leg.weight(time), point);
  pose = {now.position, camera_rotation(now.heading), now.fov_degrees};
}

}  // namespace

bool sample_camera(const AssetView& asset, Time time, ChannelLeg& cached, CameraPose& pose) {
  if (!covers(cached, time) && !find_camera_leg(asset, time, cached)) return false;
  const std::optional<Vec3> point =
      cached.leg.facing >= Facing::Target ? look_point(asset, cached, time) : std::nullopt;
  pose_on(cached.leg, time, point ? &*point : nullptr, pose);
  return true;
}

Time last_cut(const ChannelLeg& leg, Time time) {
  const bool has_stepped = leg.leg.easing == Easing::Step && time >= leg.leg.ends();
  return has_stepped ? leg.leg.ends() : Time{leg.cut_tick} * leg.leg.tick_length;
}

std::optional<Vec3> look_point(const AssetView& asset, const ChannelLeg& leg, Time time) {
  if (leg.leg.facing < Facing::Target) return {};
  const Channel channel = asset[leg.channel];
  if (leg.leg.facing == Facing::Aim) {
    const Aim aim = asset[channel.aims[leg.key]];
    return between(aim.from, aim.to, leg.leg.weight(time));
  }
  if (!channel.target_actor) return channel.target_point;
  ChannelLeg actors;
  const std::optional<Vec3> feet = actor_position(asset, channel.target_actor, time, actors);
  if (!feet) return {};
  return raised(*feet, asset.style_of(leg.channel).look_height);
}

std::optional<Vec3> actor_position(const AssetView& asset, MemberId actor, Time time,
                                   ChannelLeg& cached) {
  if (!covers(cached, time) && !find_actor_leg(asset, actor, time, cached)) return {};
  return cached.leg.arc.position(cached.leg.weight(time));
}

std::optional<Transform> sample_actor(const AssetView& asset, MemberId actor, Time time) {
  ChannelLeg found;
  if (!find_actor_leg(asset, actor, time, found)) return {};
  const std::optional<Vec3> point = look_point(asset, found, time);
  const KeySample now = sample_leg(found.leg, found.leg.weight(time), point ? &*point : nullptr);
  return Transform{now.position, figure_rotation(now.heading)};
}

}  // namespace cine::play
