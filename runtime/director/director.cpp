#include "runtime/director/director.hpp"

#include <glm/ext/quaternion_common.hpp>

#include "runtime/director/bodies.hpp"
#include "runtime/director/modifiers.hpp"
#include "runtime/player/carve.hpp"
#include "runtime/player/public_form.hpp"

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

/// An end that leaves a value unspecified borrows the other's.
double between_specified(double from, double to, double weight) {
  if (weight >= 1 || from == 0) return to;
  return to == 0 ? from : between(from, to, weight);
}

Picture mix_pictures(const Picture& from, const Picture& to, double weight) {
  const wire::Lens& old = from.lens;
  const wire::Lens& lens = to.lens;
  // Perspective and orthographic have nothing between them.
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
  const Vec3 local = glm::conjugate(shape.rotation) * (point - shape.position) / shape.half_extents;
  if (shape.is_sphere) return glm::length(local) <= kOnTheEdge;
  return std::max({std::abs(local.x), std::abs(local.y), std::abs(local.z)}) <= kOnTheEdge;
}

/// Opens and closes the volumes' requests, and gives the blend time of one that was showing.
Time track_volumes(Director& director) {
  const std::optional<Vec3> probe = probe_point(director);
  Time release_time = kNoTime;
  for (const wire::VolumeId id : director.asset.all<Section::Volumes>()) {
    const wire::Volume volume = director.asset[id];
    Request& slot = director.requests[id.index];
    const bool is_live =
        director.volumes[id.index].is_on && director.views[volume.view.index].enabled;
    const bool is_inside = is_live && probe && contains(volume.shape, *probe);
    if (is_inside && slot.id == 0) {
      open(director, slot,
           {0, volume.view, volume.priority, kEndOfTime, volume.blend_in, Source::Volume});
    } else if (!is_inside && slot.id != 0) {
      if (slot.id == director.state.winner.id) release_time = volume.blend_out;
      slot = {};
    }
  }
  return release_time;
}

std::optional<Request> pick_winner(Director& director) {
  Request best{
      .view = player_view(director), .priority = wire::kPlayerPriority, .source = Source::Player};
  for (Request& request : director.requests) {
    const bool has_lost_view = request.view && !director.views[request.view.index].enabled;
    if (request.until <= director.state.now || has_lost_view) request = {};
    if (request.id != 0 &&
        std::pair(request.priority, request.id) > std::pair(best.priority, best.id))
      best = request;
  }
  if (best.id == 0 && !best.view) return {};
  return best;
}

/// The time is the release's, else the request's, else the view's if above zero, else the
/// director's. A release never chooses the curve.
wire::Blend choose_blend(const Director& director, const Request& request, Time release_time) {
  wire::Blend blend = director.rig.blend;
  const wire::Blend own = request.view ? director.asset[request.view].blend_in : wire::Blend{};
  if (request.blend.secs == kNoTime && (own.secs > 0 || own.curve == Curve::Cut)) blend = own;
  const Time usual = blend.secs > 0 ? blend.secs : director.rig.blend.secs;
  if (request.blend.curve != Curve::Unset) blend = request.blend;
  blend.secs = release_time != kNoTime         ? release_time
               : request.blend.secs != kNoTime ? request.blend.secs
                                               : usual;
  return blend;
}

void begin_blend(Director& director, wire::Blend blend) {
  Direction& state = director.state;
  if (blend.curve == Curve::Cut || !state.has_output) blend.secs = 0;
  state.blend = blend;
  state.blend_began = state.now;
  state.blend_from = state.mixed;
  state.fades_in_modifiers = false;
  if (blend.secs <= 0) notice_cut(director);
}

void change_view(Director& director, const Request& winner, Time release_time) {
  Direction& state = director.state;
  const bool is_another = !state.is_showing || winner.view != state.winner.view;
  state.winner = winner;
  state.is_showing = true;
  // A track lends the player's view only for as long as its request is open.
  if (winner.id == 0 && director.asset[winner.view].body != wire::Body::Dolly) {
    ViewState& own = director.views[winner.view.index];
    if (own.is_on_track) own.is_primed = own.is_on_track = false;
    own.track = {};
  }
  if (is_another && winner.view) {
    begin_showing(director, winner.view);
    for (const wire::ModifierId id : director.asset[winner.view].modifiers)
      director.modifiers[id.index].is_primed = false;
  }
  if (!state.in_sequence) begin_blend(director, choose_blend(director, winner, release_time));
}

/// A view's own modifiers act before the blend, so they fade with it; the director's act after,
/// and are no part of what the next blend leaves from.
void draw(Director& director, double seconds) {
  Direction& state = director.state;
  if (!state.is_showing || state.in_sequence) return;
  const wire::ViewId view = state.winner.view;
  std::optional<Picture> goal = view ? pose_of(director, view, seconds) : state.cover;
  if (goal && view) apply_modifiers(director, director.asset[view].modifiers, seconds, *goal);
  if (!goal && !state.has_output) return;
  // A view that has lost its subject holds the picture, and blends on from there if it returns.
  if (!goal) {
    if (state.fades_in_modifiers) state.mixed = state.output;
    state.blend_from = state.mixed;
    state.blend_began = state.now;
  }
  const double passed = blend_progress(director);
  const double weight = passed < 1 ? weight_of(state.blend, passed) : 1;
  state.mixed = mix_pictures(state.blend_from, goal.value_or(state.mixed), weight);
  state.output = state.mixed;
  apply_modifiers(director, director.rig.modifiers, seconds, state.output);
  if (state.fades_in_modifiers) state.output = mix_pictures(state.mixed, state.output, weight);
  if (passed >= 1) state.fades_in_modifiers = false;
  state.has_output = true;
}

/// The director's modifiers may act differently on the next body. The blend then leaves from the
/// picture that they had made, and they fade in afresh, as after a sequence.
void smooth_over_change(Director& director, const Picture& before) {
  Direction& state = director.state;
  const Vec3 moved = state.output.position - before.position;
  const double change = glm::dot(moved, moved) + std::abs(state.output.lens.fov - before.lens.fov) +
                        1 - std::abs(glm::dot(state.output.rotation, before.rotation));
  if (change < 1e-12 || blend_progress(director) >= 1) return;
  state.blend_from = state.output = before;
  state.fades_in_modifiers = true;
  draw(director, 0);
}

}  // namespace

std::size_t Director::size_for(const wire::AssetView& asset, std::uint32_t requests) {
  const auto rows = [&](Section section) -> std::size_t { return asset.section(section).count; };
  return alignof(Director) - 1 + sizeof(Director) +
         (rows(Section::Volumes) + 1 + requests) * sizeof(Request) +
         rows(Section::Views) * sizeof(ViewState) +
         rows(Section::Modifiers) * sizeof(ModifierState) +
         rows(Section::Members) * sizeof(std::uint64_t) +
         (rows(Section::Volumes) + rows(Section::Interests)) * sizeof(Switch);
}

Director* Director::create(void* memory, const wire::AssetView& asset, std::uint32_t requests,
                           const cine_world& world) {
  const auto rows = [&](Section section) -> std::size_t { return asset.section(section).count; };
  Carver carver(memory, alignof(Director));
  auto* director = new (carver.take(sizeof(Director))) Director{
      .asset = asset,
      .rig = asset[wire::Id<Section::Rig>{0}],
      .world = world,
      .state = {},
      .requests = carver.array<Request>(rows(Section::Volumes) + 1 + requests),
      .views = carver.array<ViewState>(rows(Section::Views)),
      .modifiers = carver.array<ModifierState>(rows(Section::Modifiers)),
      .entities = carver.array<std::uint64_t>(rows(Section::Members)),
      .volumes = carver.array<Switch>(rows(Section::Volumes)),
      .interests = carver.array<Switch>(rows(Section::Interests)),
  };
  director->state.writes_focus = director->rig.writes_focus;
  for (const wire::ViewId id : asset.all<Section::Views>()) {
    director->views[id.index].yaw = asset[id].yaw;
    director->views[id.index].pitch = asset[id].pitch;
  }
  for (const wire::ModifierId id : asset.all<Section::Modifiers>()) {
    director->modifiers[id.index].enabled = asset[id].enabled;
    director->modifiers[id.index].weight = asset[id].weight;
  }
  settle(*director);
  return director;
}

wire::ViewId player_view(const Director& director) {
  for (const wire::ViewId view : {director.state.player_view, director.rig.player_view}) {
    if (view && director.views[view.index].enabled) return view;
  }
  for (const wire::ViewId view : director.asset.all<Section::Views>()) {
    const wire::Body body = director.asset[view].body;
    const bool is_in_person = body == wire::Body::FirstPerson || body == wire::Body::ThirdPerson;
    if (is_in_person && director.views[view.index].enabled) return view;
  }
  return {};
}

double blend_progress(const Director& director) {
  const Direction& state = director.state;
  return state.in_sequence ? 1 : progress(state.now - state.blend_began, state.blend.secs);
}

double cast(const Director& director, const Vec3& from, const Vec3& to, double radius) {
  const cine_world& world = director.world;
  if (world.cast == nullptr) return 1;
  const double share =
      world.cast(world.user, to_public(from), to_public(to), radius, director.state.now);
  return share < 1 ? std::max(share, 0.0) : 1;
}

void open(Director& director, Request& slot, const Request& request) {
  slot = request;
  slot.id = ++director.state.last_id;
}

void settle(Director& director, Time release_time) {
  Direction& state = director.state;
  const Time volume_time = track_volumes(director);
  const std::optional<Request> winner = pick_winner(director);
  if (!winner) {
    state.is_showing = false;
    state.winner = {};
  } else if (!state.is_showing || winner->id != state.winner.id ||
             winner->view != state.winner.view) {
    const Picture before = state.output;
    change_view(director, *winner, release_time != kNoTime ? release_time : volume_time);
    draw(director, 0);
    return smooth_over_change(director, before);
  }
  draw(director, 0);
}

void leave_sequence(Director& director) {
  director.state.in_sequence = false;
  if (const wire::ViewId view = director.showing()) director.views[view.index].is_primed = false;
  notice_cut(director);
  begin_blend(director, director.rig.blend);
  director.state.fades_in_modifiers = true;
  settle(director);
}

void advance(Director& director, Time elapsed) {
  Direction& state = director.state;
  const Time until = later(state.now, elapsed);
  do {
    Time stop = until;
    for (const Request& request : director.requests) {
      if (request.id != 0) stop = std::clamp(request.until, state.now, stop);
    }
    const double seconds = to_seconds(stop - state.now);
    state.now = stop;
    age_modifiers(director, seconds);
    finish_rides(director);
    draw(director, seconds);
    settle(director);
    find_interest(director);
  } while (state.now < until);
}

}  // namespace cine::direct
