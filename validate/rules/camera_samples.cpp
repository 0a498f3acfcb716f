#include "validate/rules/camera_samples.hpp"

#include <utility>

#include "validate/schedule/timeline.hpp"

namespace cine::validate {
namespace {

constexpr int kSpans = 8;
constexpr double kCloseSpan = 0.001;

Leg leg_of(const ir::Channel& channel, std::size_t key) {
  return leg_to(static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(channel.keys.size()),
                channel.curved, [&](std::uint32_t index) { return channel.keys[index].key; });
}

std::optional<Vec3> actor_at(const ir::Asset& asset, wire::MemberId actor, Time time) {
  const ir::Member& member = asset.members[actor];
  const std::span<const ir::Channel> channels = asset.channels[member.channels];
  const auto unbegun = std::ranges::partition_point(
      channels, [&](const ir::Channel& each) { return each.keys.front().key.time() <= time; });
  if (unbegun == channels.begin())
    return member.placed ? std::optional(member.position) : std::nullopt;
  const ir::Channel& channel = unbegun[-1];
  const auto ahead = std::ranges::partition_point(
      channel.keys, [&](const ir::Keyframe& each) { return each.key.time() < time; });
  const Leg leg =
      leg_of(channel, std::min<std::size_t>(ahead - channel.keys.begin(), channel.keys.size() - 1));
  return leg.arc.position(leg.weight(time));
}

double range_of(const CameraSample& sample) {
  return sample.look_point ? glm::length(*sample.look_point - sample.eye) : HUGE_VAL;
}

/// Samples `at(share)` from 0 to 1, and narrows down on the closest pass.
template <class At>
void fill(CameraMove& move, const At& at) {
  move.samples.reserve(kSpans + 1);
  for (int step = 0; step <= kSpans; ++step)
    move.samples.push_back(at(static_cast<double>(step) / kSpans));
  const auto nearest = std::ranges::min_element(move.samples, {}, range_of);
  if (!nearest->look_point) return;
  move.closest = *nearest;
  const double travel = glm::length(move.samples.back().eye - move.samples.front().eye);
  if (move.is_cut || range_of(*nearest) > travel / 2 + 1) return;
  double share = static_cast<double>(nearest - move.samples.begin()) / kSpans;
  for (int halving = 1; halving <= 16; ++halving) {
    const double reach = std::ldexp(1.0 / kSpans, -halving);
    for (const double tried : {std::max(share - reach, 0.0), std::min(share + reach, 1.0)}) {
      const CameraSample sample = at(tried);
      if (range_of(sample) >= range_of(*move.closest)) continue;
      move.closest = sample;
      share = tried;
    }
  }
  // The camera turns fastest there, and may do all of it between two of the even samples.
  for (const double beside : {share - kCloseSpan, share + kCloseSpan}) {
    if (beside > 0 && beside < 1) move.samples.push_back(at(beside));
  }
  std::ranges::stable_sort(move.samples, {}, &CameraSample::seconds);
}

void add_channel_moves(const ir::Asset& asset, const ir::Channel& channel, Time hidden_from,
                       std::vector<CameraMove>& moves) {
  for (std::size_t key = 1;
       key < channel.keys.size() && channel.keys[key - 1].key.time() < hidden_from; ++key) {
    const Leg leg = leg_of(channel, key);
    CameraMove& move =
        moves.emplace_back(CameraMove{channel.keys[key].place, leg.is_cut(), key > 1});
    const auto length = static_cast<double>(std::min(leg.ends(), hidden_from) - leg.begins());
    fill(move, [&](double share) {
      const Time time = leg.begins() + std::llround(share * length);
      std::optional<Vec3> point;
      if (leg.facing == Facing::Target)
        point = channel.target_actor ? actor_at(asset, channel.target_actor, time)
                                     : channel.target_point;
      const KeySample now = sample_leg(leg, leg.weight(time), point ? &*point : nullptr);
      return CameraSample{to_seconds(time), now.position, camera_rotation(now.heading), point};
    });
  }
}

/// A shot's eye and the point that it looks at, on flat ground. Members move, so they only count
/// where both ends of a shot go by the same one.
std::optional<std::pair<Vec3, Vec3>> eye_and_point(const ir::Asset& asset, const wire::Shot& shot) {
  const wire::MemberId carrier = shot.follows ? shot.follows : shot.pos.member();
  const auto place = [&](const wire::Target& target) -> std::optional<Vec3> {
    if (target.kind == wire::TargetKind::Member) return kUp * shot.head;
    if (target.kind != wire::TargetKind::Mark) return target.point;
    const wire::Mark& mark = asset.marks[wire::MarkId{target.index}];
    const bool is_both = shot.pos.kind == shot.look.kind && shot.pos.index == shot.look.index;
    return mark.placed || is_both ? std::optional(mark.point) : std::nullopt;
  };
  const std::optional<Vec3> eye = place(shot.pos);
  if (!eye) return {};
  const std::optional<Vec3> point = carrier == shot.look.member() ? place(shot.look) : std::nullopt;
  return std::pair(*eye, point.value_or(Vec3{HUGE_VAL}));
}

void add_shot_moves(const ir::Asset& asset, std::vector<CameraMove>& moves) {
  std::optional<CameraSample> settled;  // The last shot, where it is known to have come to rest.
  Time settled_at = 0;
  for (const schedule::Firing& firing :
       schedule::of_timeline(asset, asset.nodes.rows().front(), schedule::TaskTiming::DoneAtOnce)
           .firings) {
    const ir::Cue& cue = asset.cues[firing.cue];
    const auto* shot = std::get_if<wire::Shot>(&cue.action);
    if (shot == nullptr) continue;
    const std::optional<CameraSample> from =
        firing.at >= settled_at ? std::exchange(settled, {}) : std::nullopt;
    settled.reset();
    const auto ends = eye_and_point(asset, *shot);
    if (!ends) continue;
    CameraSample goal{to_seconds(firing.at + shot->over), ends->first};
    if (std::isfinite(ends->second.x)) {
      goal.look_point = ends->second;
      goal.rotation = look_at(goal.eye, ends->second);
    }
    const bool is_in_world = goal.look_point && !shot->follows && !shot->pos.member();
    CameraMove& move =
        moves.emplace_back(CameraMove{cue.place, shot->over == 0 || !from || !is_in_world});
    fill(move, [&](double share) {
      if (move.is_cut) return goal;
      const double weight = ease(Easing::InOut, share);
      return CameraSample{to_seconds(firing.at) + share * to_seconds(shot->over),
                          between(from->eye, goal.eye, weight),
                          mix_rotations(from->rotation, goal.rotation, weight),
                          share < 1 ? std::nullopt : goal.look_point};
    });
    if (is_in_world) settled = goal;
    settled_at = firing.at + shot->over;
  }
}

}  // namespace

std::vector<CameraMove> sample_camera_moves(const ir::Asset& asset) {
  std::vector<CameraMove> moves;
  if (asset.kind == wire::AssetKind::Cues) add_shot_moves(asset, moves);
  const std::span<const ir::Channel> cameras = asset.channels[asset.cameras];
  for (std::size_t index = 0; index < cameras.size(); ++index) {
    const Time hidden_from =
        index + 1 < cameras.size() ? cameras[index + 1].keys.front().key.time() : kEndOfTime;
    add_channel_moves(asset, cameras[index], hidden_from, moves);
  }
  return moves;
}

}  // namespace cine::validate
