#pragma once

#include "runtime/format/views.hpp"
#include "runtime/math/pose.hpp"
#include "runtime/math/smoothing.hpp"

// The state of a director. Its `fields` functions list what a snapshot stores, and are frozen: see
// snapshot.cpp. Each `row` member is a decoded copy of a row of the rig, and is not saved.

namespace cine::direct {

using wire::Limit;

/// The position, rotation and lens of a camera, which blends and modifiers work on.
struct CameraState {
  Vec3 position{0};
  Quat rotation = kNoTurn;
  wire::Lens lens;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("position", position, Limit::Finite);
    visit("rotation", rotation);
    visit("lens", lens);
  }
};

/// Where the rig's own space lies in the world.
struct RigOrigin : Transform {
  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("position", position);
    visit("rotation", rotation);
  }
};

enum class RequestSource : std::uint8_t { Player, Volume, Script, Sequence };

constexpr auto words(RequestSource /*type*/) {
  return wire::spellings("player", "volume", "script", "sequence");
}

struct ViewRequest {
  std::uint32_t id = 0;  ///< 0 for a free slot, and for the player's own view.
  wire::ViewId view;     ///< None for automatic coverage.
  std::int32_t priority = 0;
  Time until = kEndOfTime;
  wire::Blend blend;
  RequestSource source = RequestSource::Script;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("id", id);
    visit("view", view, Limit::Optional);
    visit("priority", priority);
    visit("until", until, Limit::Clock);
    visit("blend", blend);
    visit("source", source);
  }
};

struct ViewState {
  /// Changes when an edit makes the rest of this state meaningless.
  std::uint64_t body_identity = 0;
  bool enabled = true;
  bool has_history = false;  ///< If false, the next pose snaps to its goal without smoothing.
  double yaw = 0;
  double pitch = 0;
  Vec3 position{0};  ///< An orbit's lagging pivot, or where a track has left the camera.
  Quat rotation = kNoTurn;
  double arm = 0;
  bool is_on_track = false;  ///< A track has taken over from its body.
  bool end_event_pending = false;
  wire::TrackId track;               ///< A track of `track_asset`, or none once the ride is over.
  std::uint64_t track_identity = 0;  ///< Identifies that track in a snapshot; 0 for none.
  Time ride_began = 0;
  Time ride_secs = 0;
  const std::byte* track_asset = nullptr;
  /// The rotation at the track's end. Like `position`, it is in the rig's space.
  Quat last_rotation = kNoTurn;
  wire::View row;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("body", body_identity);
    visit("enabled", enabled);
    visit("has_history", has_history);
    visit("yaw", yaw);
    visit("pitch", pitch);
    visit("position", position, Limit::Finite);
    visit("rotation", rotation);
    visit("arm", arm);
    visit("is_on_track", is_on_track);
    visit("end_event_pending", end_event_pending);
    visit("track", track_identity);
    visit("ride_began", ride_began, Limit::Clock);
    visit("ride_secs", ride_secs);
    visit("last_rotation", last_rotation);
  }
};

struct ModifierState {
  bool enabled = true;
  double weight = 1;
  bool has_history = false;
  double level = 0;  ///< Trauma, lean, zoom, or the focus distance.
  double share = 0;  ///< How strongly it acted last, from 0 to 1.
  std::uint32_t kicks = 0;
  Spring first;
  Spring second;
  Vec3 position{0};  ///< Damping's trailing pose.
  Quat rotation = kNoTurn;
  wire::InterestId looks_at;
  Time look_began = 0;
  Time look_ends = 0;
  wire::Modifier row;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("enabled", enabled);
    visit("weight", weight, Limit::Unit);
    visit("has_history", has_history);
    visit("level", level);
    visit("share", share);
    visit("kicks", kicks);
    visit("first_offset", first.offset, Limit::Finite);
    visit("first_velocity", first.velocity, Limit::Finite);
    visit("second_offset", second.offset, Limit::Finite);
    visit("second_velocity", second.velocity, Limit::Finite);
    visit("position", position, Limit::Finite);
    visit("rotation", rotation);
    visit("looks_at", looks_at, Limit::Optional);
    visit("look_began", look_began, Limit::Clock);
    visit("look_ends", look_ends, Limit::Clock);
  }
};

/// Whether a volume is enabled, or a point of interest has yet to trigger itself.
template <class Row>
struct Switch {
  bool is_on = true;
  Row row;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("is_on", is_on);
  }
};

using VolumeState = Switch<wire::Volume>;
using InterestState = Switch<wire::Interest>;

struct DirectorState {
  Time now = 0;
  std::uint32_t last_id = 0;
  wire::ViewId player_view;
  bool is_showing = false;  ///< Whether any request has won. If so, it is `winner`.
  ViewRequest winner;
  bool has_output = false;
  /// The camera before the director's own modifiers. A new blend starts from it.
  CameraState blended;
  CameraState output;
  CameraState blend_from;
  wire::Blend blend;
  Time blend_began = 0;
  Time last_cut = 0;  ///< Snapshots do not hold it, as a restore counts as a cut.
  bool in_sequence = false;
  /// Whether the blend began from a camera that already included the director's modifiers.
  bool fades_in_modifiers = false;
  /// This and `fov_offset` are local preferences, which snapshots do not hold.
  bool writes_focus = true;
  double fov_offset = 0;
  bool zoomed = false;
  double lean = 0;
  CameraState cover;
  Vec3 cover_side{0};  ///< Points to the side of the line that coverage keeps to.
  /// The hashed id of the asset that ordered the coverage; 0 if the host did.
  std::uint64_t cover_owner = 0;
  wire::InterestId best_interest;
  bool interest_event_pending = false;
  RigOrigin origin;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("now", now, Limit::Clock);
    visit("last_id", last_id);
    visit("player_view", player_view, Limit::Optional);
    visit("is_showing", is_showing);
    visit("winner", winner);
    visit("has_output", has_output);
    visit("blended", blended);
    visit("output", output);
    visit("blend_from", blend_from);
    visit("blend", blend);
    visit("blend_began", blend_began, Limit::Clock);
    visit("in_sequence", in_sequence);
    visit("fades_in_modifiers", fades_in_modifiers);
    visit("zoomed", zoomed);
    visit("lean", lean);
    visit("cover", cover);
    visit("cover_side", cover_side);
    visit("cover_owner", cover_owner);
    visit("best_interest", best_interest, Limit::Optional);
    visit("interest_event_pending", interest_event_pending);
    visit("origin", origin);
  }
};

}  // namespace cine::direct
