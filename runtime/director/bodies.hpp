#pragma once

#include "runtime/director/director.hpp"

// Where each kind of camera puts itself, and the riding of tracks.

namespace cine::direct {

/// The space that a parent carries, which with none is the rig's. None while the parent is gone.
std::optional<Transform> frame_of(const Director& director, wire::MemberId parent);

/// The point of its target that a view is about; none without one, or while that is gone.
std::optional<Vec3> subject_point(const Director& director, wire::ViewId view);

/// What volumes test: the player view's subject, else that view's place, else the output's.
std::optional<Vec3> probe_point(const Director& director);

/// Moves a view's smoothing on by `seconds`. Returns false, with `camera` unfinished, while it
/// lacks its subject or its track.
bool pose_view(Director& director, wire::ViewId view, double seconds, CameraState& camera);

/// Makes a view snap to where it belongs, and a dolly start its ride.
void begin_showing(Director& director, wire::ViewId view);

/// Of its kind, its own track, and the angles that look input starts from and keeps within.
std::uint64_t identity_of_body(const wire::AssetView& rig, const wire::View& view);

/// Never 0. It outlasts any edit that keeps the asset's id and the track's name.
std::uint64_t identity_of_track(const wire::AssetView& source, wire::TrackId track);

/// `secs` of `kNoTime` takes the track's own.
void begin_ride(Director& director, wire::ViewId view, const wire::AssetView& source,
                wire::TrackId track, Time secs);

/// A track has a camera other than a dolly only for as long as that is requested.
void leave_tracks(Director& director);

/// Leaves each camera whose ride is over at the end of its track, whether or not it shows.
void finish_rides(Director& director);

}  // namespace cine::direct
