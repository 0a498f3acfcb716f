#include "runtime/director/bodies.hpp"

#include "runtime/format/checksum.hpp"
#include "runtime/player/places.hpp"

namespace cine::direct {
namespace {

using wire::Body;
using wire::View;

/// A camera that faces the way a figure with this rotation does, turned left and up from there.
Quat looking(const Quat& facing, double yaw, double pitch) {
  return facing * camera_rotation({-yaw, -pitch});
}

std::optional<Transform> target_transform(const Director& director, const View& view) {
  std::optional<Transform> stance = view.target ? frame_of(director, view.target) : std::nullopt;
  if (stance) stance->rotation = upright(stance->rotation);
  return stance;
}

/// The stretch of a track that arrives at a point other than its first.
Arc arc_to(const wire::AssetView& source, wire::Range<wire::Section::Points> points,
           std::uint32_t index) {
  const bool has_before = index > 1;
  const bool has_after = index + 1 < points.count;
  const wire::Point before = source[points[has_before ? index - 2 : 0]];
  const wire::Point after = source[points[has_after ? index + 1 : 0]];
  return Arc::curved(has_before ? &before.position : nullptr, source[points[index - 1]].position,
                     source[points[index]].position, has_after ? &after.position : nullptr);
}

/// Where a camera is, and how it looks, at `progress` of its ride.
Transform ride(const ViewState& state, double progress) {
  const wire::AssetView source(state.track_asset);
  const wire::Track track = source[state.track];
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
  const Arc arc = arc_to(source, track.points, ahead);
  const double along = distance - source[track.points[ahead - 1]].distance;
  const double u = progress >= 1 ? 1 : along > 0 ? arc.at_distance(along) : 0;
  const Vec3 position = arc.position(u);
  return {position, look_at(kZero, track.looks ? track.look_at - position : arc.direction(u))};
}

/// Turns a camera that has been positioned towards its target, if it has one.
void turn_to_target(ViewState& state, const std::optional<Transform>& target, double seconds,
                    CameraState& camera) {
  const View& view = state.row;
  if (!target) {
    if (view.target && state.has_history) camera.rotation = state.rotation;
    return;
  }
  const Vec3 subject = apply(*target, view.offset);
  const double distance = std::min(distance_between(camera.position, subject), kMaxCoordinate);
  const double closed = state.has_history ? closed_by_lag(seconds, view.look_lag) : 1;
  camera.rotation = state.rotation =
      mix_rotations(state.rotation, look_at(camera.position, subject), closed);
  state.has_history = true;
  if (camera.lens.focus == 0) camera.lens.focus = distance;
  if (view.frame_size > 0) {
    const double fitting = to_degrees(2 * std::atan2(view.frame_size, 2 * distance));
    camera.lens.fov = std::min(std::max(fitting, 5.0), view.lens.fov > 0 ? view.lens.fov : 90);
  }
}

/// The arm shortens at once, so the camera is never inside a wall, and lengthens with a lag.
void orbit(const Director& director, ViewState& state, const Transform& target, double seconds,
           CameraState& camera) {
  constexpr double kArmLag = 0.3;
  const View& view = state.row;
  const auto closed = [&](double lag) {
    return state.has_history ? closed_by_lag(seconds, lag) : 1;
  };
  state.position = between(state.position, apply(target, view.offset), closed(view.follow_lag));
  const Quat wanted = looking(target.rotation, state.yaw, state.pitch);
  state.rotation = mix_rotations(state.rotation, wanted, closed(view.look_lag));
  // Interpolating between two level rotations can tilt the horizon, so only the direction is kept.
  const Vec3 back = state.rotation * kAhead;
  double length = view.distance;
  if (view.spring_arm > 0) {
    const double clear =
        sphere_cast(director, state.position, state.position + back * length, view.spring_arm);
    length = std::max(length * clear, std::min(view.least_distance, length));
  }
  state.arm = std::min(length, between(state.arm, length, closed(kArmLag)));
  state.has_history = true;
  camera.position = state.position + back * state.arm;
  camera.rotation = look_at(back, kZero);
}

void place(const Transform& frame, const Transform& local, CameraState& camera) {
  camera.position = apply(frame, local.position);
  camera.rotation = frame.rotation * local.rotation;
}

/// Places a camera whose track has taken over from its body.
void follow_track(const Director& director, const ViewState& state, CameraState& camera) {
  const Transform placed =
      state.track ? ride(state, progress(director.state.now - state.ride_began, state.ride_secs))
                  : Transform{state.position, state.last_rotation};
  place(director.state.origin, placed, camera);
}

bool place_body(Director& director, ViewState& state, double seconds, CameraState& camera) {
  const View& view = state.row;
  const std::optional<Transform> target = target_transform(director, view);
  const bool has_lost_target = !target && state.has_history;
  if (state.is_on_track) {
    follow_track(director, state, camera);
    // A dolly looks at its own target. Any other camera looks where the track says.
    if (view.body == Body::Dolly) turn_to_target(state, target, seconds, camera);
  } else if (view.body == Body::Fixed && !has_lost_target) {
    const std::optional<Transform> parent = frame_of(director, view.parent);
    if (!parent) return false;
    place(*parent, {view.position, view.rotation}, camera);
    turn_to_target(state, target, seconds, camera);
  } else if (view.body == Body::ThirdPerson && target) {
    orbit(director, state, *target, seconds, camera);
  } else if (view.body == Body::FirstPerson && target) {
    camera.position = apply(*target, view.offset);
    camera.rotation = looking(target->rotation, 0, state.pitch);
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::optional<Transform> frame_of(const Director& director, wire::MemberId parent) {
  if (parent && play::tells_places(director.world)) {
    const cine_who who{parent.index, director.asset.name_of(parent),
                       director.entities[parent.index]};
    if (play::host_places(director.world, who))
      return play::query_transform(director.world, who, director.state.now);
  }
  const wire::Member member = parent ? director.asset[parent] : wire::Member{};
  return placed_in(director.state.origin, {member.position, figure_rotation(member.heading)});
}

std::optional<Vec3> subject_point(const Director& director, wire::ViewId view) {
  if (!view) return {};
  const View& row = director.row(view);
  const std::optional<Transform> target = target_transform(director, row);
  if (!target) return {};
  return apply(*target, row.offset);
}

std::optional<Vec3> probe_point(const Director& director) {
  const wire::ViewId view = player_view(director);
  if (view) {
    const View& row = director.row(view);
    if (row.target) return subject_point(director, view);
    const std::optional<Transform> parent = frame_of(director, row.parent);
    if (!parent) return {};
    return apply(*parent, row.position);
  }
  if (director.state.has_output) return director.state.output.position;
  // A camera that has been requested is about to move the director, so the origin says nothing.
  const auto is_open = [](const ViewRequest& request) { return request.id != 0; };
  if (std::ranges::any_of(director.host_requests(), is_open)) return {};
  return director.state.origin.position;
}

bool pose_view(Director& director, wire::ViewId view, double seconds, CameraState& camera) {
  ViewState& state = director.views[view.index];
  camera.lens = state.row.lens;
  if (!place_body(director, state, seconds, camera)) return false;
  if (camera.lens.fov == 0) camera.lens.fov = director.rig.fov;
  return true;
}

void begin_showing(Director& director, wire::ViewId view) {
  const View& row = director.row(view);
  ViewState& state = director.views[view.index];
  state.has_history = false;
  if (!row.track || state.track) return;
  if (const wire::TrackId track =
          director.asset.find<wire::Section::Tracks>(director.asset.name(row.track))) {
    begin_ride(director, view, director.asset, track, row.track_secs);
  }
}

std::uint64_t identity_of_body(const wire::AssetView& rig, const View& view) {
  wire::Fingerprint identity;
  for (const double angle : {view.yaw, view.pitch, view.lowest_pitch, view.highest_pitch})
    identity.add(std::bit_cast<std::uint64_t>(angle));
  const std::uint64_t track = view.track ? wire::identity_of(rig.name(view.track)) : 0;
  return identity.value() + track + static_cast<std::uint64_t>(view.body);
}

std::uint64_t identity_of_track(const wire::AssetView& source, wire::TrackId track) {
  return (2 * wire::identity_of(source.id()) + wire::identity_of(source.name_of(track))) | 1U;
}

void begin_ride(Director& director, wire::ViewId view, const wire::AssetView& source,
                wire::TrackId track, Time secs) {
  ViewState& state = director.views[view.index];
  state.has_history = false;
  state.is_on_track = true;
  state.end_event_pending = false;
  state.track = track;
  state.track_identity = identity_of_track(source, track);
  state.track_asset = source.row();
  state.ride_began = director.state.now;
  state.ride_secs = secs != kNoTime ? secs : source[track].secs;
}

void leave_tracks(Director& director) {
  for (const wire::ViewId view : director.asset.all<wire::Section::Views>()) {
    ViewState& state = director.views[view.index];
    if (state.is_on_track && state.row.body != Body::Dolly && !is_requested(director, view))
      state.is_on_track = state.has_history = false;
  }
}

void finish_rides(Director& director) {
  for (ViewState& state : director.views) {
    if (!state.track || director.state.now - state.ride_began < state.ride_secs) continue;
    const Transform end = ride(state, 1);
    if (state.is_on_track) state.position = end.position;
    state.last_rotation = end.rotation;
    state.track = {};
    state.track_identity = 0;
    state.end_event_pending = true;
  }
}

}  // namespace cine::direct
