#pragma once

#include "runtime/director/director.hpp"

// Where each kind of camera puts itself, and the riding of tracks.

namespace cine::direct {

/// The transform of a parent, or the rig's origin if there is no parent. Returns none while the
/// parent is gone.
std::optional<Transform> frame_of(const Director& director, wire::MemberId parent);

/// The point on its target that a view follows. Returns none if it has no target, or that is gone.
std::optional<Vec3> subject_point(const Director& director, wire::ViewId view);

/// The point that is tested against volumes: the player view's subject, or else that view's
/// position, or else the director's own. That is the output camera's, or the rig's origin until a
/// camera has shown.
std::optional<Vec3> probe_point(const Director& director);

/// Advances a view's smoothing by `seconds`, and computes its camera. Returns false, with `camera`
/// incomplete, while the view lacks its subject or its track.
bool pose_view(Director& director, wire::ViewId view, double seconds, CameraState& camera);

/// Makes a view snap to where it belongs, and a dolly start its ride.
void begin_showing(Director& director, wire::ViewId view);

/// A hash of a view's kind of body, its own track, and the initial and limiting angles of its look.
std::uint64_t identity_of_body(const wire::AssetView& rig, const wire::View& view);

/// A hash of the asset's id and the track's name, which is never 0.
std::uint64_t identity_of_track(const wire::AssetView& source, wire::TrackId track);

/// Puts a view at the start of a track. If `secs` is `kNoTime`, the track's own duration applies.
void begin_ride(Director& director, wire::ViewId view, const wire::AssetView& source,
                wire::TrackId track, Time secs);

/// Takes each view that is no longer requested off its track, unless it is a dolly.
void leave_tracks(Director& director);

/// Leaves each camera whose ride is over at the end of its track, whether or not it shows.
void finish_rides(Director& director);

}  // namespace cine::direct
