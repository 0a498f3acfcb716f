#include "runtime/api/sized.hpp"
#include "runtime/director/bodies.hpp"
#include "runtime/director/coverage.hpp"
#include "runtime/director/modifiers.hpp"
#include "runtime/format/checksum.hpp"
#include "runtime/format/field_check.hpp"
#include "runtime/player/api_conversions.hpp"

// Making a director, running it, and asking it for views.

using namespace cine;
using namespace cine::direct;

namespace {

wire::ViewId find_view(const Director& director, const char* name) {
  return name != nullptr ? director.asset.find<wire::Section::Views>(name) : wire::ViewId{};
}

/// Any negative time is unset; a curve out of range stays so, for `FieldCheck` to refuse.
wire::Blend blend_from(const cine_blend& blend) {
  const auto curve = std::min<std::uint32_t>(static_cast<std::uint32_t>(blend.curve), UINT8_MAX);
  return {static_cast<wire::Curve>(curve),
          std::max(blend.time, kNoTime),
          blend.x1,
          blend.y1,
          blend.x2,
          blend.y2};
}

/// Releases the request with this id or, given no id, every request for `view`.
cine_status release(Director& director, std::optional<std::uint32_t> id, wire::ViewId view,
                    Time blend_time) {
  Time release_time = kNoTime;
  for (ViewRequest& request : director.requests) {
    const bool matches = id ? request.id == *id : request.view == view;
    if (request.id == 0 || !matches) continue;
    if (request.id == director.state.winner.id)
      release_time = std::clamp(blend_time, kNoTime, kMaxWritten);
    close(request);
  }
  reevaluate(director, release_time);
  return CINE_OK;
}

cine_status request_view(Director& self, const cine_request& asked, bool is_level,
                         std::uint32_t* id) {
  if (asked.view == nullptr) return CINE_ERROR_ARGUMENT;
  const wire::ViewId view = find_view(self, asked.view);
  if (!view || !self.views[view.index].enabled) return CINE_ERROR_NOT_FOUND;
  ViewRequest wanted{
      .view = view,
      .priority = asked.priority == CINE_OWN_PRIORITY ? self.row(view).priority : asked.priority,
      .until = asked.duration > 0 ? later(self.state.now, std::min(asked.duration, kEndOfTime))
                                  : kEndOfTime,
      .blend = blend_from(asked.blend),
      .source = static_cast<RequestSource>(std::min<std::uint32_t>(asked.source, UINT8_MAX))};
  wanted.blend.is_level = is_level;
  if (!wire::FieldCheck(self.asset).passes(wanted)) return CINE_ERROR_ARGUMENT;
  const cine_status status = add_request(self, wanted, asked.replaces) ? CINE_OK : CINE_ERROR_FULL;
  if (status == CINE_OK && id != nullptr) *id = self.state.last_id;
  reevaluate(self);
  return status;
}

cine_status follow_order(cine_director* director, const cine_camera_order& order,
                         const cine_asset* asset) {
  if (order.op == CINE_CAMERA_COVER)
    return cine_director_cover(director, &order.speaker, &order.listener, order.shot);
  if (order.op == CINE_CAMERA_RELEASE)
    return cine_director_release_view(director, order.vcam, order.blend.time);
  if (order.op == CINE_CAMERA_PLAY_TRACK)
    return cine_director_play_track(director, order.vcam, asset, order.track);
  cine_request request{.size = sizeof request};
  cine_request_init(&request, order.vcam);
  request.blend = order.blend;
  request.replaces = true;
  return request_view(unwrap(director), request, order.level, nullptr);
}

}  // namespace

size_t cine_director_size(const cine_asset* rig, uint32_t requests) {
  if (rig == nullptr || requests > kMaxRequests ||
      play::unwrap(rig).header().kind != wire::AssetKind::Rig)
    return 0;
  return Director::size_for(play::unwrap(rig), requests);
}

cine_status cine_director_create(void* memory, size_t size, const cine_asset* rig,
                                 uint32_t requests, const cine_world* world,
                                 cine_director** director) {
  if (director == nullptr) return CINE_ERROR_ARGUMENT;
  *director = nullptr;
  const std::size_t needed = cine_director_size(rig, requests);
  if (memory == nullptr || needed == 0 || (world != nullptr && !api::is_sized(world)))
    return CINE_ERROR_ARGUMENT;
  if (size < needed) return CINE_ERROR_MEMORY;
  *director = reinterpret_cast<cine_director*>(
      Director::create(memory, play::unwrap(rig), requests, api::copy_in(world)));
  return *director != nullptr ? CINE_OK : CINE_ERROR_FULL;
}

cine_status cine_director_bind(cine_director* director, const char* subject, uint64_t entity) {
  if (director == nullptr || subject == nullptr) return CINE_ERROR_ARGUMENT;
  Director& self = unwrap(director);
  const wire::MemberId found = self.asset.find<wire::Section::Members>(subject);
  if (!found) return CINE_ERROR_NOT_FOUND;
  self.entities[found.index] = entity;
  // The subject is a different entity now, so smoothing must not start from the old one.
  for (ViewState& view : self.views) {
    if (view.row.target == found) view.has_history = false;
  }
  reevaluate(self);
  return CINE_OK;
}

cine_status cine_director_set_origin(cine_director* director, const cine_transform* origin) {
  if (director == nullptr || origin == nullptr) return CINE_ERROR_ARGUMENT;
  Director& self = unwrap(director);
  RigOrigin wanted{from_public(*origin)};
  if (!wire::FieldCheck(self.asset).passes(wanted)) return CINE_ERROR_ARGUMENT;
  wanted.rotation = upright(wanted.rotation);
  RigOrigin& own = self.state.origin;
  if (wanted.position == own.position && wanted.rotation == own.rotation) return CINE_OK;
  own = wanted;
  reevaluate(self);  // A volume may begin a blend, which is to be cut short too.
  self.state.blend.secs = 0;
  self.state.last_cut = self.state.now;
  for (ViewState& view : self.views) view.has_history = false;
  reset_smoothing(self);
  reevaluate(self);
  return CINE_OK;
}

cine_status cine_director_advance(cine_director* director, cine_time elapsed) {
  if (director == nullptr || elapsed < 0) return CINE_ERROR_ARGUMENT;
  advance(unwrap(director), std::min(elapsed, kEndOfTime));
  return CINE_OK;
}

cine_status cine_director_follow(cine_director* director, const cine_event* event) {
  if (director == nullptr || !api::is_sized(event)) return CINE_ERROR_ARGUMENT;
  const cine_event given = api::copy_in(event);
  if (given.asset == nullptr) return CINE_ERROR_ARGUMENT;
  DirectorState& state = unwrap(director).state;
  const std::uint64_t from = wire::identity_of(play::unwrap(given.asset).id());
  if (given.kind == CINE_EVENT_CAMERA) {
    const cine_status status = follow_order(director, given.as.camera, given.asset);
    if (status == CINE_OK && given.as.camera.op == CINE_CAMERA_COVER) state.cover_owner = from;
    return status;
  }
  const bool is_over = given.kind == CINE_EVENT_END || given.kind == CINE_EVENT_RETURN ||
                       given.kind == CINE_EVENT_RESET;
  bool is_owner = state.cover_owner == from;
  if (given.kind == CINE_EVENT_RESET) {
    // A reset also ends the assets that this one was playing, which get no event of their own.
    const wire::AssetView asset = play::unwrap(given.asset);
    for (const auto callee : asset.all<wire::Section::Callees>())
      is_owner = is_owner || state.cover_owner == wire::identity_of(asset.name_of(callee));
  }
  return is_over && is_owner ? cine_director_uncover(director) : CINE_OK;
}

cine_status cine_director_sequence(cine_director* director, const cine_camera* camera) {
  if (director == nullptr) return CINE_ERROR_ARGUMENT;
  Director& self = unwrap(director);
  if (camera == nullptr) {
    if (self.state.in_sequence) leave_sequence(self);
    return CINE_OK;
  }
  CameraState wanted{
      from_public(camera->position), from_public(camera->rotation), {.fov = camera->fov}};
  if (!wire::FieldCheck(self.asset).passes(wanted)) return CINE_ERROR_ARGUMENT;
  // The output adds the player's offset, which the sequence did not have.
  wanted.lens.fov = std::clamp(camera->fov - self.state.fov_offset, 1.0, 179.0);
  self.state.blended = self.state.output = wanted;
  self.state.has_output = self.state.in_sequence = true;
  return CINE_OK;
}

cine_status cine_request_init(cine_request* request, const char* view) {
  return api::copy_out(
      {0, view, CINE_OWN_PRIORITY, 0, to_public(wire::Blend{}), CINE_SOURCE_SCRIPT, false},
      request);
}

cine_status cine_director_request(cine_director* director, const cine_request* request,
                                  uint32_t* id) {
  if (id != nullptr) *id = 0;
  if (director == nullptr || !api::is_sized(request)) return CINE_ERROR_ARGUMENT;
  return request_view(unwrap(director), api::copy_in(request), false, id);
}

cine_status cine_director_release(cine_director* director, uint32_t id, cine_time blend_time) {
  if (director == nullptr) return CINE_ERROR_ARGUMENT;
  return release(unwrap(director), id, {}, blend_time);
}

cine_status cine_director_release_view(cine_director* director, const char* view,
                                       cine_time blend_time) {
  if (director == nullptr || view == nullptr) return CINE_ERROR_ARGUMENT;
  const wire::ViewId found = find_view(unwrap(director), view);
  if (!found) return CINE_ERROR_NOT_FOUND;
  return release(unwrap(director), std::nullopt, found, blend_time);
}

cine_status cine_director_set_player_view(cine_director* director, const char* view) {
  if (director == nullptr) return CINE_ERROR_ARGUMENT;
  Director& self = unwrap(director);
  const wire::ViewId found = find_view(self, view);
  if (view != nullptr && !found) return CINE_ERROR_NOT_FOUND;
  self.state.player_view = found;
  reevaluate(self);
  return CINE_OK;
}

cine_status cine_director_enable_view(cine_director* director, const char* view, bool enabled) {
  if (director == nullptr || view == nullptr) return CINE_ERROR_ARGUMENT;
  Director& self = unwrap(director);
  const wire::ViewId found = find_view(self, view);
  if (!found) return CINE_ERROR_NOT_FOUND;
  self.views[found.index].enabled = enabled;
  reevaluate(self);
  return CINE_OK;
}

cine_status cine_director_enable_volume(cine_director* director, const char* volume, bool enabled) {
  if (director == nullptr || volume == nullptr) return CINE_ERROR_ARGUMENT;
  Director& self = unwrap(director);
  // Volumes with no name of their own share their camera's.
  cine_status status = CINE_ERROR_NOT_FOUND;
  for (VolumeState& each : self.volumes) {
    if (std::strcmp(self.asset.name(each.row.name), volume) != 0) continue;
    each.is_on = enabled;
    status = CINE_OK;
  }
  reevaluate(self);
  return status;
}

cine_status cine_director_play_track(cine_director* director, const char* view,
                                     const cine_asset* source, const char* path) {
  if (director == nullptr || view == nullptr || source == nullptr) return CINE_ERROR_ARGUMENT;
  Director& self = unwrap(director);
  const wire::AssetView holder = play::unwrap(source);
  const wire::ViewId camera = find_view(self, view);
  wire::TrackId track{holder.all<wire::Section::Tracks>().count > 0 ? 0 : wire::kNone};
  if (path != nullptr) track = holder.find<wire::Section::Tracks>(path);
  if (!camera || !self.views[camera.index].enabled || !track) return CINE_ERROR_NOT_FOUND;
  if (!is_requested(self, camera)) {
    const ViewRequest cut{
        .view = camera, .priority = self.row(camera).priority, .blend = {wire::Curve::Cut}};
    if (!add_request(self, cut, false)) return CINE_ERROR_FULL;
  }
  begin_ride(self, camera, holder, track, kNoTime);
  if (self.showing() == camera) {
    reset_smoothing(self);
    self.state.last_cut = self.state.now;
  }
  reevaluate(self);
  return CINE_OK;
}

cine_status cine_director_candidates(const cine_director* director, const cine_who* speaker,
                                     const cine_who* listener,
                                     cine_candidate candidates[CINE_CANDIDATES]) {
  if (director == nullptr || speaker == nullptr || listener == nullptr || candidates == nullptr)
    return CINE_ERROR_ARGUMENT;
  const std::optional<PairPlacement> pair = locate_pair(unwrap(director), *speaker, *listener);
  if (!pair) return CINE_ERROR_CAST_MISSING;
  std::ranges::copy(candidates_for(unwrap(director), *pair), candidates);
  return CINE_OK;
}

cine_status cine_director_cover(cine_director* director, const cine_who* speaker,
                                const cine_who* listener, cine_cover_shot shot) {
  if (director == nullptr || speaker == nullptr || listener == nullptr || shot < 0 ||
      shot > CINE_COVER_SIDE)
    return CINE_ERROR_ARGUMENT;
  const std::optional<PairPlacement> pair = locate_pair(unwrap(director), *speaker, *listener);
  if (!pair) return CINE_ERROR_CAST_MISSING;
  return cover(unwrap(director), *pair, shot) ? CINE_OK : CINE_ERROR_NOT_FOUND;
}

cine_status cine_director_uncover(cine_director* director) {
  if (director == nullptr) return CINE_ERROR_ARGUMENT;
  unwrap(director).state.cover_side = Vec3{0};

  return release(unwrap(director), std::nullopt, wire::ViewId{}, kNoTime);
}

cine_status cine_director_stage(const cine_director* director, const cine_who* first,
                                const cine_who* second, cine_staging* staging) {
  if (director == nullptr || first == nullptr || second == nullptr || !api::is_sized(staging))
    return CINE_ERROR_ARGUMENT;
  const std::optional<PairPlacement> pair = locate_pair(unwrap(director), *first, *second);
  if (!pair || !locate_pair(unwrap(director), *second, *first)) return CINE_ERROR_CAST_MISSING;
  cine_staging plan{};
  const cine_status status = plan_staging(unwrap(director), *pair, *first, *second, plan);
  api::copy_out(plan, staging);
  return status;
}
