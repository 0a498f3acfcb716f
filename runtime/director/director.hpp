#pragma once

#include <optional>
#include <span>

#include "cine/director.h"
#include "runtime/director/state.hpp"

namespace cine::direct {

inline constexpr std::uint32_t kMaxRequests = 65535;

/// A director, at the front of the memory that its host gave it; the arrays lie behind it.
struct Director {
  static std::size_t size_for(const wire::AssetView& asset, std::uint32_t requests);
  /// Null if there is no room for the requests of the live views.
  static Director* create(void* memory, const wire::AssetView& asset, std::uint32_t requests,
                          const cine_world& world);

  // What is used most comes first, where shorter instructions reach it.
  wire::AssetView asset;
  /// One for each volume, then one for coverage, so that these are never short of room; then the
  /// host's.
  std::span<ViewRequest> requests;
  std::span<ViewState> views;
  std::span<ModifierState> modifiers;
  DirectorState state;
  wire::Rig rig;
  cine_world world{};
  std::span<std::uint64_t> entities;
  std::span<VolumeState> volumes;
  std::span<InterestState> interests;

  ViewRequest& cover_request() const { return requests[volumes.size()]; }
  std::span<ViewRequest> host_requests() const { return requests.subspan(volumes.size() + 1); }

  const wire::View& row(wire::ViewId view) const { return views[view.index].row; }

  /// The view of the rig that has won; none also for coverage.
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

/// Takes in a change at the present instant: picks the winner, and works out the picture.
/// `release_time` is the blend time that came with releasing what was showing.
void reevaluate(Director& director, Time release_time = kNoTime);

/// Fills a slot under a new id.
void open(Director& director, ViewRequest& slot, const ViewRequest& request);

/// Opens one of the host's requests without yet acting on it, or returns false for lack of room.
bool add_request(Director& director, const ViewRequest& request, bool replaces);

bool is_requested(const Director& director, wire::ViewId view);

/// Frees a slot.
void close(ViewRequest& slot);

/// Begins the blend away from a sequence's last pose.
void leave_sequence(Director& director);

/// The host's choice, else the rig's, else the first view that follows a subject in person.
wire::ViewId player_view(const Director& director);

/// The standing request for the player's view, whose `view` may be none.
ViewRequest player_view_request(const Director& director);

/// Coverage, which has no view, counts as fixed.
wire::Body body_of(const Director& director, wire::ViewId view);

/// From 0 to 1, which it also is with no blend.
double blend_progress(const Director& director);

/// How much of the way a sphere gets, by the host's word.
double sphere_cast(const Director& director, const Vec3& from, const Vec3& to, double radius);

}  // namespace cine::direct
