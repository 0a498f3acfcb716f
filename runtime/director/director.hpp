#pragma once

#include <optional>
#include <span>

#include "cine/director.h"
#include "runtime/director/state.hpp"

namespace cine::direct {

inline constexpr std::uint32_t kMaxRequests = 65535;

/// The object behind a `cine_director` handle. It lies at the front of the memory that the host
/// gave, and its arrays follow it.
struct Director {
  static std::size_t size_for(const wire::AssetView& asset, std::uint32_t requests);
  /// Returns null if there are too few request slots for the rig's live views.
  static Director* create(void* memory, const wire::AssetView& asset, std::uint32_t requests,
                          const cine_world& world);

  wire::AssetView asset;
  wire::Rig rig;
  cine_world world{};
  DirectorState state;

  /// One slot for each volume and then one for coverage, so that these never lack room. The host's
  /// requests follow.
  std::span<ViewRequest> requests;
  std::span<ViewState> views;
  std::span<ModifierState> modifiers;
  std::span<VolumeState> volumes;
  std::span<InterestState> interests;
  std::span<std::uint64_t> entities;  ///< The host's number for each member of the rig.

  ViewRequest& cover_request() const { return requests[volumes.size()]; }
  std::span<ViewRequest> host_requests() const { return requests.subspan(volumes.size() + 1); }

  const wire::View& row(wire::ViewId view) const { return views[view.index].row; }

  /// The view that is showing. It is none if nothing is, or if coverage is.
  wire::ViewId showing() const { return state.is_showing ? state.winner.view : wire::ViewId{}; }
};

inline Director& unwrap(cine_director* handle) {
  return *reinterpret_cast<Director*>(handle);
}

inline const Director& unwrap(const cine_director* handle) {
  return *reinterpret_cast<const Director*>(handle);
}

/// Moves the clock on, stopping wherever a request runs out.
void advance(Director& director, Time elapsed);

/// Picks the winning request and recomputes the output, without moving the clock. `release_time` is
/// the blend time that was given when the showing request was released.
void reevaluate(Director& director, Time release_time = kNoTime);

/// Puts a request in a slot, and gives it a new id.
void open(Director& director, ViewRequest& slot, const ViewRequest& request);

/// Opens one of the host's requests without yet acting on it, or returns false for lack of room.
bool add_request(Director& director, const ViewRequest& request, bool replaces);

bool is_requested(const Director& director, wire::ViewId view);

/// Frees a slot.
void close(ViewRequest& slot);

/// Begins the blend away from a sequence's last pose.
void leave_sequence(Director& director);

/// The view that shows when nothing else is requested: the host's choice, or else the rig's, or
/// else the first enabled first- or third-person view.
wire::ViewId player_view(const Director& director);

/// The standing request for the player's view, whose `view` may be none.
ViewRequest player_view_request(const Director& director);

/// The kind of a view's body. Coverage, which has no view, counts as fixed.
wire::Body body_of(const Director& director, wire::ViewId view);

/// How far the current blend has got, from 0 to 1. With no blend it is 1.
double blend_progress(const Director& director);

/// Asks the host what fraction of the way a sphere travels before it hits the scenery.
double sphere_cast(const Director& director, const Vec3& from, const Vec3& to, double radius);

}  // namespace cine::direct
