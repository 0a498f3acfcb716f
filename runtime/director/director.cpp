#include "runtime/director/director.hpp"

#include "runtime/director/bodies.hpp"
#include "runtime/director/modifiers.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/story/arena.hpp"

namespace cine::direct {
namespace {

using wire::Curve;
using wire::Section;

double weight_of(const wire::Blend& blend, double progress) {
  switch (blend.curve) {
    case Curve::Linear: return progress;
    case Curve::EaseIn: return ease(Easing::In, progress);
    case Curve::EaseOut: return ease(Easing::Out, progress);
    case Curve::Custom: return ease_bezier(blend.x1, blend.y1, blend.x2, blend.y2, progress);
    default: return ease(Easing::InOut, progress);
  }
}

/// Interpolates a lens value for which 0 means unspecified. An unspecified end takes the other's
/// value.
double between_specified(double from, double to, double weight) {
  if (weight >= 1 || from == 0) return to;
  return to == 0 ? from : between(from, to, weight);
}

CameraState mix_cameras(const CameraState& from, const CameraState& to, double weight) {
  const wire::Lens& old = from.lens;
  const wire::Lens& lens = to.lens;
  // Perspective cannot blend with orthographic, so the projection switches halfway.
  const bool both_flat = old.ortho_size > 0 && lens.ortho_size > 0;
  return {between(from.position, to.position, weight),
          mix_rotations(from.rotation, to.rotation, weight),
          {between(old.fov, lens.fov, weight),
           between_specified(old.near_plane, lens.near_plane, weight),
           between_specified(old.far_plane, lens.far_plane, weight),
           between(old.ortho_size, lens.ortho_size, both_flat ? weight : std::floor(weight + 0.5)),
           between_specified(old.focus, lens.focus, weight)}};
}

bool contains(const wire::Shape& shape, const Vec3& point) {
  constexpr double kOnTheEdge = 1 + 1e-9;
  const Vec3 local = turned_back(shape.rotation, point - shape.position) / shape.half_extents;
  if (shape.is_sphere) return glm::length(local) <= kOnTheEdge;
  return std::max({std::abs(local.x), std::abs(local.y), std::abs(local.z)}) <= kOnTheEdge;
}

/// Opens and closes the volumes' requests, and gives the blend time of one that was showing.
Time track_volumes(Director& director) {
  const std::optional<Vec3> probe = probe_point(director);
  Time release_time = kNoTime;
  for (std::size_t index = 0; index < director.volumes.size(); ++index) {
    const auto& [is_on, volume] = director.volumes[index];
    ViewRequest& slot = director.requests[index];
    const bool is_live = is_on && director.views[volume.view.index].enabled;
    const std::optional<Transform> parent = frame_of(director, volume.parent);
    const bool is_inside =
        is_live && probe && parent &&
        contains(volume.shape, turned_back(parent->rotation, *probe - parent->position));
    if (is_inside && slot.id == 0) {
      open(director, slot,
           {0, volume.view, volume.priority, kEndOfTime, volume.blend_in, RequestSource::Volume});
    } else if (!is_inside && slot.id != 0) {
      if (slot.id == director.state.winner.id) release_time = volume.blend_out;
      close(slot);
    }
  }
  return release_time;
}

/// Closes the requests that have run out, and gives the best of the others and `own`.
const ViewRequest& pick_winner(Director& director, const ViewRequest& own) {
  const ViewRequest* best = &own;
  for (ViewRequest& request : director.requests) {
    const bool has_lost_view = request.view && !director.views[request.view.index].enabled;
    if (request.until <= director.state.now || has_lost_view) close(request);
    if (request.id != 0 &&
        std::pair(request.priority, request.id) > std::pair(best->priority, best->id))
      best = &request;
  }
  return *best;
}

/// The blend's time comes from the release, or else the request, or else the view if that is above
/// zero, or else the director. A release never chooses the curve.
wire::Blend choose_blend(const Director& director, const ViewRequest& request, Time release_time) {
  const wire::Blend own = request.view ? director.row(request.view).blend_in : wire::Blend{};
  const bool takes_own = request.blend.secs == kNoTime && (own.secs > 0 || own.curve == Curve::Cut);
  const wire::Blend& usual = takes_own ? own : director.rig.blend;
  wire::Blend blend = request.blend.curve != Curve::Unset ? request.blend : usual;
  blend.secs = usual.secs > 0 ? usual.secs : director.rig.blend.secs;
  if (request.blend.secs != kNoTime) blend.secs = request.blend.secs;
  if (release_time != kNoTime) blend.secs = release_time;
  blend.is_level = request.blend.is_level || own.is_level || director.rig.blend.is_level;
  return blend;
}

void begin_blend(Director& director, const wire::Blend& blend) {
  DirectorState& state = director.state;
  state.blend = blend;
  if (blend.curve == Curve::Cut || !state.has_output) state.blend.secs = 0;
  state.blend_began = state.now;
  state.blend_from = state.blended;
  state.fades_in_modifiers = false;
  if (state.blend.secs > 0) return;
  reset_smoothing(director);
  state.last_cut = state.now;
}

/// Keeps the subject of the camera that is being blended to in view. With none, only the horizon is
/// kept level.
Quat level_blend(const Director& director, const CameraState& goal, double weight) {
  constexpr double kHorizon = 1e6;
  const DirectorState& state = director.state;
  const wire::ViewId view = state.winner.view;
  const std::optional<Vec3> subject = body_of(director, view) != wire::Body::FirstPerson
                                          ? subject_point(director, view)
                                          : std::nullopt;
  const Vec3 point = subject.value_or(goal.position - goal.rotation * kAhead * kHorizon);
  return level_rotation({state.blend_from.position, state.blend_from.rotation},
                        {goal.position, goal.rotation}, point, state.blended.position, weight);
}

void change_view(Director& director, const ViewRequest& winner, Time release_time) {
  DirectorState& state = director.state;
  const bool is_another = !state.is_showing || winner.view != state.winner.view;
  state.winner = winner;
  state.is_showing = true;
  if (is_another && winner.view) {
    begin_showing(director, winner.view);
    for (const wire::ModifierId id : modifiers_of(director, winner.view))
      director.modifiers[id.index].has_history = false;
  }
  if (!state.in_sequence) begin_blend(director, choose_blend(director, winner, release_time));
}

/// Computes the output camera. A view's own modifiers act before the blend, so they fade with it.
/// The director's act after the blend, and the next blend starts from the camera without them.
void update_output(Director& director, double seconds) {
  DirectorState& state = director.state;
  if (!state.is_showing || state.in_sequence) return;
  const wire::ViewId view = state.winner.view;
  CameraState goal = state.cover;
  const bool has_goal = !view || pose_view(director, view, seconds, goal);
  if (has_goal) apply_modifiers(director, modifiers_of(director, view), seconds, goal);
  if (!has_goal && !state.has_output) return;
  // A view that has lost its subject holds the camera still, and blends on from there if the
  // subject returns.
  if (!has_goal) {
    if (state.fades_in_modifiers) state.blended = state.output;
    state.blend_from = state.blended;
    state.blend_began = state.now;
  }
  const double passed = blend_progress(director);
  const double weight = passed < 1 ? weight_of(state.blend, passed) : 1;
  state.blended = mix_cameras(state.blend_from, has_goal ? goal : state.blended, weight);
  if (state.blend.is_level && has_goal && weight < 1)
    state.blended.rotation = level_blend(director, goal, weight);
  state.output = state.blended;
  apply_modifiers(director, director.rig.modifiers, seconds, state.output);
  if (state.fades_in_modifiers) state.output = mix_cameras(state.blended, state.output, weight);
  if (passed >= 1) state.fades_in_modifiers = false;
  state.has_output = true;
}

/// Avoids a jump when the director's modifiers act differently on the next view's body. The blend
/// then starts from the camera that they had produced, and they fade in again.
void smooth_over_change(Director& director, const CameraState& before) {
  DirectorState& state = director.state;
  const Vec3 moved = state.output.position - before.position;
  const double change = glm::dot(moved, moved) + std::abs(state.output.lens.fov - before.lens.fov) +
                        1 - std::abs(glm::dot(state.output.rotation, before.rotation));
  if (change < 1e-12 || blend_progress(director) >= 1) return;
  state.blend_from = state.output = before;
  state.fades_in_modifiers = true;
  update_output(director, 0);
}

}  // namespace

std::size_t Director::size_for(const wire::AssetView& asset, std::uint32_t requests) {
  const auto rows = [&](Section section) -> std::size_t { return asset.count(section); };
  return alignof(Director) - 1 + sizeof(Director) +
         (rows(Section::Volumes) + 1 + requests) * sizeof(ViewRequest) +
         rows(Section::Views) * sizeof(ViewState) +
         rows(Section::Modifiers) * sizeof(ModifierState) +
         rows(Section::Members) * sizeof(std::uint64_t) +
         rows(Section::Volumes) * sizeof(VolumeState) +
         rows(Section::Interests) * sizeof(InterestState);
}

Director* Director::create(void* memory, const wire::AssetView& asset, std::uint32_t requests,
                           const cine_world& world) {
  HostArena arena(memory, alignof(Director));
  auto& director = arena.create<Director>();
  director.asset = asset;
  director.rig = asset[wire::Id<Section::Rig>{0}];
  director.world = world;
  director.requests =
      arena.create_array<ViewRequest>(std::size_t{asset.count(Section::Volumes)} + 1 + requests);
  director.views = arena.create_array<ViewState>(asset.count(Section::Views));
  director.modifiers = arena.create_array<ModifierState>(asset.count(Section::Modifiers));
  director.entities = arena.create_array<std::uint64_t>(asset.count(Section::Members));
  director.volumes = arena.create_array<VolumeState>(asset.count(Section::Volumes));
  director.interests = arena.create_array<InterestState>(asset.count(Section::Interests));
  director.state.writes_focus = director.rig.writes_focus;
  for (const wire::ViewId id : asset.all<Section::Views>()) {
    ViewState& view = director.views[id.index];
    view.row = asset[id];
    view.body_identity = identity_of_body(asset, view.row);
    view.yaw = view.row.yaw;
    view.pitch = view.row.pitch;
    if (view.row.live && !add_request(director, {.view = id, .priority = view.row.priority}, false))
      return nullptr;
  }
  for (const auto id : asset.all<Section::LevelBlends>()) {
    const wire::ViewId view = asset[id].view;
    (view ? director.views[view.index].row.blend_in : director.rig.blend).is_level = true;
  }
  for (const wire::ModifierId id : asset.all<Section::Modifiers>()) {
    ModifierState& modifier = director.modifiers[id.index];
    modifier.row = asset[id];
    modifier.enabled = modifier.row.enabled;
    modifier.weight = modifier.row.weight;
  }
  for (const wire::VolumeId id : asset.all<Section::Volumes>())
    director.volumes[id.index].row = asset[id];
  for (const wire::InterestId id : asset.all<Section::Interests>())
    director.interests[id.index].row = asset[id];
  reevaluate(director);
  return &director;
}

wire::Body body_of(const Director& director, wire::ViewId view) {
  return view ? director.row(view).body : wire::Body::Fixed;
}

ViewRequest player_view_request(const Director& director) {
  return {.view = player_view(director),
          .priority = wire::kPlayerPriority,
          .source = RequestSource::Player};
}

wire::ViewId player_view(const Director& director) {
  for (const wire::ViewId view : {director.state.player_view, director.rig.player_view}) {
    if (view && director.views[view.index].enabled) return view;
  }
  for (const wire::ViewId view : director.asset.all<Section::Views>()) {
    if (is_in_person(director.row(view).body) && director.views[view.index].enabled) return view;
  }
  return {};
}

double blend_progress(const Director& director) {
  const DirectorState& state = director.state;
  return state.in_sequence ? 1 : progress(state.now - state.blend_began, state.blend.secs);
}

double sphere_cast(const Director& director, const Vec3& from, const Vec3& to, double radius) {
  const cine_world& world = director.world;
  const cine_vec3 start = to_public(from);
  const cine_vec3 end = to_public(to);
  double share = 1;
  if (world.sweep != nullptr)
    share = world.sweep(world.user, start, end, radius, director.state.now);
  else if (world.sweep_between != nullptr)
    share = world.sweep_between(world.user, &start, &end, radius, director.state.now);
  return share < 1 ? std::max(share, 0.0) : 1;
}

void open(Director& director, ViewRequest& slot, const ViewRequest& request) {
  slot = request;
  slot.id = ++director.state.last_id;
}

bool add_request(Director& director, const ViewRequest& request, bool replaces) {
  ViewRequest* slot = nullptr;
  for (ViewRequest& old : director.host_requests()) {
    if (replaces && old.view == request.view) close(old);
    if (slot == nullptr && old.id == 0) slot = &old;
  }
  if (slot != nullptr) open(director, *slot, request);
  return slot != nullptr;
}

bool is_requested(const Director& director, wire::ViewId view) {
  for (const ViewRequest& request : director.requests) {
    if (request.view == view) return true;
  }
  return false;
}

void close(ViewRequest& slot) {
  slot = {};
}

void reevaluate(Director& director, Time release_time) {
  DirectorState& state = director.state;
  const Time volume_time = track_volumes(director);
  const ViewRequest own = player_view_request(director);
  const ViewRequest& winner = pick_winner(director, own);
  leave_tracks(director);
  if (winner.id == 0 && !winner.view) {
    state.is_showing = false;
    close(state.winner);
  } else if (!state.is_showing || winner.id != state.winner.id ||
             winner.view != state.winner.view) {
    const CameraState before = state.output;
    change_view(director, winner, release_time != kNoTime ? release_time : volume_time);
    update_output(director, 0);
    return smooth_over_change(director, before);
  }
  update_output(director, 0);
}

void leave_sequence(Director& director) {
  director.state.in_sequence = false;
  if (const wire::ViewId view = director.showing()) director.views[view.index].has_history = false;
  reset_smoothing(director);
  begin_blend(director, director.rig.blend);
  director.state.fades_in_modifiers = true;
  reevaluate(director);
}

void advance(Director& director, Time elapsed) {
  DirectorState& state = director.state;
  const Time until = later(state.now, elapsed);
  do {
    Time stop = until;
    for (const ViewRequest& request : director.requests) {
      if (request.id != 0) stop = std::clamp(request.until, state.now, stop);
    }
    const double seconds = to_seconds(stop - state.now);
    state.now = stop;
    advance_modifiers(director, seconds);
    finish_rides(director);
    update_output(director, seconds);
    reevaluate(director);
    find_interest(director);
  } while (state.now < until);
}

}  // namespace cine::direct
