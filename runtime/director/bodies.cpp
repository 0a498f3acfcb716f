#include "runtime/director/bodies.hpp"

#include "runtime/player/places.hpp"

namespace cine::direct {
namespace {

using wire::Body;
using wire::View;

/// A camera that faces the way a figure with this rotation does, turned left and up from there.
Quat looking(const Quat& facing, double yaw, double pitch) {
  return facing * camera_rotation({-yaw, -pitch});
}

std::optional<Transform> target_stance(const Director& director, const View& view) {
  if (!view.target) return {};
  const wire::Member member = director.asset[view.target];
  if (director.world.locate == nullptr)
    return Transform{member.position, figure_rotation(member.heading)};
  const cine_who who{view.target.index, director.asset.name(member.id),
                     director.entities[view.target.index]};
  std::optional<Transform> stance = play::ask_stance(director.world, who, director.state.now);
  if (stance) stance->rotation = upright(stance->rotation);
  return stance;
}

/// Where a camera is, and how it looks, at `progress` of its ride.
Transform ride(const wire::AssetView& source, wire::TrackId id, double progress) {
  const wire::Track track = source[id];
  const std::uint32_t count = track.points.count;
  const double distance = ease(track.ease, progress) * source[track.points[count - 1]].distance;
  std::uint32_t ahead = 1;
  for (std::uint32_t last = count - 1; ahead < last;) {
    const std::uint32_t middle = ahead + (last - ahead) / 2;
    if (source[track.points[middle]].distance < distance) {
      ahead = middle + 1;
    } else {
      last = middle;
    }
  }
  const Arc arc = leg_to(ahead, count, true, [&](std::uint32_t index) {
                    return Key{.position = source[track.points[index]].position};
                  }).arc;
  const double along = distance - source[track.points[ahead - 1]].distance;
  const double u = progress >= 1 ? 1 : along > 0 ? arc.at_distance(along) : 0;
  const Vec3 position = arc.position(u);
  return {position, look_at(Vec3{0}, track.looks ? track.look_at - position : arc.direction(u))};
}

/// A camera that stands somewhere, and turns to its target if it has one.
Picture tracking(const View& view, ViewState& state, const Transform& placed,
                 const std::optional<Transform>& target, double seconds) {
  Picture picture{placed.position, placed.rotation, view.lens};
  if (!target) {
    if (view.target && state.is_primed) picture.rotation = state.rotation;
    return picture;
  }
  const Vec3 subject = apply(*target, view.offset);
  const double distance = std::min(glm::length(subject - placed.position), kMaxCoordinate);
  const double closed = state.is_primed ? closed_by_lag(seconds, view.look_lag) : 1;
  picture.rotation = state.rotation =
      mix_rotations(state.rotation, look_at(placed.position, subject), closed);
  state.is_primed = true;
  if (picture.lens.focus == 0) picture.lens.focus = distance;
  if (view.frame_size > 0) {
    const double fitting = to_degrees(2 * std::atan2(view.frame_size, 2 * distance));
    picture.lens.fov = std::min(std::max(fitting, 5.0), view.lens.fov > 0 ? view.lens.fov : 90);
  }
  return picture;
}

/// The arm shortens at once, so the camera is never inside a wall, and lengthens with a lag.
Picture orbit(const Director& director, const View& view, ViewState& state, const Transform& target,
              double seconds) {
  constexpr double kArmLag = 0.3;
  const auto closed = [&](double lag) { return state.is_primed ? closed_by_lag(seconds, lag) : 1; };
  state.position = between(state.position, apply(target, view.offset), closed(view.follow_lag));
  const Quat wanted = looking(target.rotation, state.yaw, state.pitch);
  state.rotation = mix_rotations(state.rotation, wanted, closed(view.look_lag));
  // The short way between two level cameras tilts the horizon, so only the direction is kept.
  const Vec3 back = state.rotation * Vec3{0, 0, 1};
  double length = view.distance;
  if (view.spring_arm > 0) {
    const double clear =
        cast(director, state.position, state.position + back * length, view.spring_arm);
    length = std::max(length * clear, std::min(view.least_distance, length));
  }
  state.arm = std::min(length, between(state.arm, length, closed(kArmLag)));
  state.is_primed = true;
  return {state.position + back * state.arm, look_at(back, Vec3{0}), view.lens};
}

std::optional<Picture> body_pose(Director& director, const View& view, ViewState& state,
                                 double seconds) {
  const std::optional<Transform> target = target_stance(director, view);
  const bool is_in_person = view.body == Body::FirstPerson || view.body == Body::ThirdPerson;
  if (state.is_on_track) {
    Transform placed{state.position, state.rotation};
    if (state.track) {
      placed = ride(wire::AssetView(state.track_asset), state.track,
                    progress(director.state.now - state.ride_began, state.ride_secs));
    }
    // A dolly's own target is what it is there for; any other camera looks as the track says.
    if (view.body != Body::Dolly) return Picture{placed.position, placed.rotation, view.lens};
    return tracking(view, state, placed, target, seconds);
  }
  const bool has_lost_target = !target && state.is_primed;
  if (view.body == Body::Fixed && !has_lost_target)
    return tracking(view, state, {view.position, view.rotation}, target, seconds);
  if (!is_in_person || !target) return {};
  if (view.body == Body::ThirdPerson) return orbit(director, view, state, *target, seconds);
  return Picture{apply(*target, view.offset), looking(target->rotation, 0, state.pitch), view.lens};
}

}  // namespace

std::optional<Vec3> subject_point(const Director& director, wire::ViewId view) {
  if (!view) return {};
  const View row = director.asset[view];
  const std::optional<Transform> target = target_stance(director, row);
  if (!target) return {};
  return apply(*target, row.offset);
}

std::optional<Vec3> probe_point(const Director& director) {
  const wire::ViewId view = player_view(director);
  if (view && director.asset[view].target) return subject_point(director, view);
  if (view) return director.asset[view].position;
  if (!director.state.has_output) return {};
  return director.state.output.position;
}

std::optional<Picture> pose_of(Director& director, wire::ViewId view, double seconds) {
  std::optional<Picture> picture =
      body_pose(director, director.asset[view], director.views[view.index], seconds);
  if (picture && picture->lens.fov == 0) picture->lens.fov = director.rig.fov;
  return picture;
}

void begin_showing(Director& director, wire::ViewId view) {
  const View row = director.asset[view];
  ViewState& state = director.views[view.index];
  state.is_primed = false;
  if (!row.track || state.track) return;
  if (const wire::TrackId track =
          director.asset.find(&wire::Track::name, director.asset.name(row.track))) {
    begin_ride(director, view, director.asset, track, row.track_secs);
  }
}

void begin_ride(Director& director, wire::ViewId view, const wire::AssetView& source,
                wire::TrackId track, Time secs) {
  ViewState& state = director.views[view.index];
  state.is_primed = false;
  state.is_on_track = true;
  state.announces_end = false;
  state.track = track;
  state.track_asset = source.row();
  state.ride_began = director.state.now;
  state.ride_secs = secs != kNoTime ? secs : source[track].secs;
}

void finish_rides(Director& director) {
  for (ViewState& state : director.views) {
    if (!state.track || director.state.now - state.ride_began < state.ride_secs) continue;
    const Transform end = ride(wire::AssetView(state.track_asset), state.track, 1);
    state.position = end.position;
    // One that is tracking a target has a rotation of its own.
    if (!state.is_primed) state.rotation = end.rotation;
    state.track = {};
    state.track_asset = nullptr;
    state.announces_end = true;
  }
}

}  // namespace cine::direct
