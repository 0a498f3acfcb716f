#include "runtime/api/sized.hpp"
#include "runtime/director/modifiers.hpp"
#include "runtime/player/api_conversions.hpp"

// Reading from a director: its output camera, its events and its debug view.

using namespace cine;
using namespace cine::direct;

namespace {

const char* view_name(const Director& director, wire::ViewId view) {
  return view ? director.asset.name_of(view) : nullptr;
}

const char* name_of_request(const Director& director, const ViewRequest& request) {
  return request.view ? view_name(director, request.view) : "(coverage)";
}

bool write_event(const Director& director, cine_event_kind kind, Time time, const char* name,
                 const char* label, cine_event* host) {
  cine_event event;
  std::memset(&event, 0, sizeof event);
  event.kind = kind;
  event.time = time;
  event.asset = play::wrap(director.asset);
  event.node = "";
  event.index = event.who.index = CINE_NONE;
  event.as.named = {name, label};
  return api::copy_out(event, host) == CINE_OK;
}

/// Of the views whose track-ended event is pending, the one whose ride ended first.
wire::ViewId first_ended(const Director& director) {
  const auto end_of = [&](wire::ViewId view) {
    return director.views[view.index].ride_began + director.views[view.index].ride_secs;
  };
  wire::ViewId first;
  for (const wire::ViewId view : director.asset.all<wire::Section::Views>()) {
    if (director.views[view.index].end_event_pending && (!first || end_of(view) < end_of(first)))
      first = view;
  }
  return first;
}

/// The open request with this index, or null. `own`, the player's, comes first if it has a view.
const ViewRequest* open_request(const Director& director, const ViewRequest& own,
                                std::uint32_t index) {
  if (own.view && index-- == 0) return &own;
  for (const ViewRequest& request : director.requests) {
    if (request.id != 0 && index-- == 0) return &request;
  }
  return nullptr;
}

}  // namespace

bool cine_director_output(const cine_director* director, cine_output* output) {
  if (director == nullptr) return false;
  const DirectorState& state = unwrap(director).state;
  if (!state.is_showing || !state.has_output || state.in_sequence) return false;
  const auto& [position, rotation, lens] = state.output;
  const CameraPose pose{position, rotation, std::clamp(lens.fov + state.fov_offset, 1.0, 170.0)};
  const double focus = state.writes_focus ? lens.focus : 0;
  return api::copy_out({0, to_public(pose), lens.near_plane, lens.far_plane, focus, lens.ortho_size,
                        state.last_cut},
                       output) == CINE_OK;
}

bool cine_director_next(cine_director* director, cine_event* event) {
  if (director == nullptr || !api::is_sized(event)) return false;
  Director& self = unwrap(director);
  if (const wire::ViewId view = first_ended(self)) {
    ViewState& state = self.views[view.index];
    state.end_event_pending = false;
    return write_event(self, CINE_EVENT_TRACK_ENDED, state.ride_began + state.ride_secs,
                       view_name(self, view), nullptr, event);
  }
  if (!self.state.interest_event_pending) return false;
  self.state.interest_event_pending = false;
  const wire::InterestId best = self.state.best_interest;
  return write_event(self, CINE_EVENT_POINT_OF_INTEREST, self.state.now,
                     best ? self.asset.name_of(best) : nullptr,
                     best ? self.asset.name(self.interests[best.index].row.label) : nullptr, event);
}

cine_time cine_director_quiet_for(const cine_director* director) {
  if (director == nullptr) return 0;
  const Director& self = unwrap(director);
  if (self.state.interest_event_pending || first_ended(self)) return 0;
  Time due = kEndOfTime;
  for (const ViewState& view : self.views) {
    if (view.track) due = std::min(due, view.ride_began + view.ride_secs);
  }
  for (const ViewRequest& request : self.requests) due = std::min(due, request.until);
  return due < kEndOfTime ? std::max<Time>(due - self.state.now, 0) : CINE_NEVER;
}

cine_status cine_director_describe(const cine_director* director, cine_director_stats* stats) {
  if (director == nullptr) return CINE_ERROR_ARGUMENT;
  const Director& self = unwrap(director);
  const DirectorState& state = self.state;
  cine_director_stats filled{};
  filled.time = state.now;
  filled.view = state.is_showing ? name_of_request(self, state.winner) : nullptr;
  filled.player_view = view_name(self, player_view(self));
  if (state.best_interest) filled.point_of_interest = self.asset.name_of(state.best_interest);
  filled.request = state.winner.id;
  filled.blend = blend_progress(self);
  filled.fov = state.output.lens.fov;
  filled.in_sequence = state.in_sequence;
  return api::copy_out(filled, stats);
}

bool cine_director_is_blending(const cine_director* director) {
  return director != nullptr && blend_progress(unwrap(director)) < 1;
}

bool cine_director_request_at(const cine_director* director, uint32_t index, cine_request* request,
                              uint32_t* id) {
  if (director == nullptr) return false;
  const Director& self = unwrap(director);
  const ViewRequest own = player_view_request(self);
  const ViewRequest* found = open_request(self, own, index);
  if (found == nullptr) return false;
  if (id != nullptr) *id = found->id;
  const Time left = found->until < kEndOfTime ? found->until - self.state.now : 0;
  return api::copy_out({0, name_of_request(self, *found), found->priority, left,
                        to_public(found->blend), static_cast<cine_source>(found->source), false},
                       request) == CINE_OK;
}

bool cine_director_modifier_at(const cine_director* director, uint32_t index,
                               cine_modifier_info* info) {
  if (director == nullptr) return false;
  const Director& self = unwrap(director);
  const auto [views, directors] = active_lists(self);
  const bool is_views = index < views.count;
  if (!is_views && index - views.count >= directors.count) return false;
  const wire::ModifierId id = is_views ? views[index] : directors[index - views.count];
  const ModifierState& state = self.modifiers[id.index];
  static constexpr auto kTypes = words(wire::Effect{});
  const char* type = kTypes[static_cast<std::size_t>(state.row.effect)].data();
  return api::copy_out({0, self.asset.name(state.row.name), type,
                        is_views ? view_name(self, self.showing()) : nullptr, state.enabled,
                        state.weight, state.share},
                       info) == CINE_OK;
}
