#include "runtime/director/modifiers.hpp"

#include "runtime/director/bodies.hpp"
#include "runtime/math/typing.hpp"
#include "runtime/player/api_conversions.hpp"

namespace cine::direct {
namespace {

using wire::Effect;
using wire::Modifier;

/// Turns a camera about its own axes, in degrees: left, up, and leaning right.
void turn(CameraState& camera, double yaw, double pitch, double roll) {
  const double half_roll = to_radians(-roll) / 2;
  const Quat rolled{std::cos(half_roll), 0, 0, std::sin(half_roll)};
  camera.rotation = normalized(camera.rotation * figure_rotation({-yaw, pitch}) * rolled);
}

/// A sum of three sines that looks random. It is deterministic, so every machine shakes alike.
double noise(double phase, double seed) {
  return 0.5 * std::sin(1.7 * phase + seed) + 0.3 * std::sin(3.1 * phase + 2.3 * seed) +
         0.2 * std::sin(5.9 * phase + 0.7 * seed);
}

/// Applies one modifier to a camera. Each effect returns how far it is engaged, from 0 to 1.
class ModifierPass {
 public:
  ModifierPass(Director& director, ModifierState& state, double seconds, CameraState& camera)
      : director_(director),
        state_(state),
        modifier_(state.row),
        seconds_(seconds),
        camera_(camera) {}

  void run() {
    body_ = body_of(director_, director_.showing());
    const bool is_in_scope = ((modifier_.bodies >> static_cast<unsigned>(body_)) & 1U) != 0;
    weight_ = state_.enabled && is_in_scope ? state_.weight : 0;
    state_.share = weight_ > 0 ? weight_ * std::min(effect(), 1.0) : 0;
    state_.has_history = weight_ > 0;
  }

 private:
  double effect() {
    switch (modifier_.effect) {
      case Effect::LookAt: return look();
      case Effect::Focus: return focus();
      case Effect::Shake: return shake();
      case Effect::Recoil: return recoil();
      case Effect::Landing: return landing();
      case Effect::Lean: return lean();
      case Effect::Zoom: return zoom();
      case Effect::Damping: break;
    }
    return damping();
  }

  double look() {
    if (!state_.looks_at) return 0;
    const std::optional<wire::Interest> interest = place_interest(director_, state_.looks_at);
    if (!interest) return 0;
    const double strength = ease(Easing::InOut, look_ramp(state_, director_.state.now));
    const double fov = interest->fov > 0 ? interest->fov : modifier_.numbers[2];
    camera_.rotation = mix_rotations(
        camera_.rotation, look_at(camera_.position, interest->position), weight_ * strength);
    if (fov > 0) camera_.lens.fov = between(camera_.lens.fov, fov, weight_ * strength);
    return strength;
  }

  double focus_goal() const {
    const auto& [pull_time, farthest, on_crosshair, unused3, unused4, unused5] = modifier_.numbers;
    std::optional<Vec3> point;
    EnabledModifiers looks(director_, Effect::LookAt);
    while (const ModifierState* look = looks.next()) {
      if (!look->looks_at || look_ramp(*look, director_.state.now) <= 0.5) continue;
      if (const auto interest = place_interest(director_, look->looks_at))
        point = interest->position;
    }
    if (!point && on_crosshair != 0) {
      return farthest * sphere_cast(director_, camera_.position,
                                    camera_.position + camera_.rotation * Vec3{0, 0, -farthest}, 0);
    }
    if (!point) point = subject_point(director_, director_.showing());
    return point ? std::min(distance_between(camera_.position, *point), farthest) : farthest;
  }

  double focus() {
    state_.level = between(state_.level, focus_goal(),
                           state_.has_history ? closed_by_lag(seconds_, modifier_.numbers[0]) : 1);
    double& distance = camera_.lens.focus;
    distance =
        std::max(distance > 0 ? between(distance, state_.level, weight_) : state_.level, 0.0);
    return 1;
  }

  double shake() {
    const auto& [most_yaw, most_pitch, most_roll, most_offset, frequency, decay] =
        modifier_.numbers;
    const double amplitude = weight_ * state_.level * state_.level;
    const double phase = frequency * to_seconds(director_.state.now);
    const Vec3 sway = camera_.rotation * Vec3{-noise(phase, 19), noise(phase, 23), 0};
    camera_.position = camera_.position + sway * (most_offset * amplitude);
    turn(camera_, most_yaw * amplitude * noise(phase, 1), most_pitch * amplitude * noise(phase, 7),
         most_roll * amplitude * noise(phase, 13));
    return state_.level * state_.level;
  }

  double recoil() {
    turn(camera_, weight_ * state_.second.offset, weight_ * state_.first.offset, 0);
    return std::abs(state_.first.offset) + std::abs(state_.second.offset);
  }

  double landing() {
    const auto& [stiffness, damping, least_speed, dip_per_speed, most_dip, pitch_per_metre] =
        modifier_.numbers;
    const double dip = weight_ * state_.first.offset;
    camera_.position.y += dip;
    turn(camera_, 0, dip * pitch_per_metre, 0);
    return std::abs(state_.first.offset) / std::max(most_dip, 1e-9);
  }

  double lean() {
    constexpr double kHeadRadius = 0.15;
    const auto& [blend_time, most_roll, side_offset, dutch_angle, unused4, unused5] =
        modifier_.numbers;
    const Vec3 shift = upright(camera_.rotation) * Vec3{weight_ * state_.level * side_offset, 0, 0};
    if (shift != kZero) {
      const double clear =
          sphere_cast(director_, camera_.position, camera_.position + shift, kHeadRadius);
      camera_.position = camera_.position + shift * clear;
    }
    turn(camera_, 0, 0, weight_ * (state_.level * most_roll + dutch_angle));
    return std::abs(state_.level);
  }

  double zoom() {
    const auto& [blend_time, fov_scale, arm_pull, look_scale, unused4, unused5] = modifier_.numbers;
    const double zoomed = weight_ * state_.level;
    camera_.lens.fov = std::clamp(camera_.lens.fov * between(1.0, fov_scale, zoomed), 0.0, 179.0);
    const std::optional<Vec3> subject = subject_point(director_, director_.showing());
    if (body_ == wire::Body::ThirdPerson && subject)
      camera_.position = between(camera_.position, *subject, zoomed * arm_pull);
    return state_.level;
  }

  double damping() {
    constexpr double kFarthestTrail = 25;
    const bool trails =
        state_.has_history && distance_between(camera_.position, state_.position) <= kFarthestTrail;
    const auto closed = [&](double half_life) {
      return trails ? closed_by_lag(seconds_, half_life / std::numbers::ln2) : 1;
    };
    state_.position = between(state_.position, camera_.position, closed(modifier_.numbers[0]));
    state_.rotation =
        mix_rotations(state_.rotation, camera_.rotation, closed(modifier_.numbers[1]));
    camera_.position = between(camera_.position, state_.position, weight_);
    camera_.rotation = mix_rotations(camera_.rotation, state_.rotation, weight_);
    return 1;
  }

  Director& director_;
  ModifierState& state_;
  const Modifier& modifier_;
  double seconds_;
  CameraState& camera_;
  wire::Body body_ = wire::Body::Fixed;
  double weight_ = 0;
};

void advance_modifier(const DirectorState& shared, ModifierState& state, double seconds) {
  const Modifier& modifier = state.row;
  const std::array<double, 6>& numbers = modifier.numbers;
  switch (modifier.effect) {
    case Effect::Shake:
      state.level = std::clamp(state.level - numbers[5] * seconds, 0.0, 1.0);
      break;
    case Effect::Recoil:
    case Effect::Landing:
      state.first.advance(seconds, numbers[0], numbers[1]);
      state.second.advance(seconds, numbers[0], numbers[1]);
      break;
    case Effect::Lean:
    case Effect::Zoom: {
      const double goal = modifier.effect == Effect::Lean ? shared.lean : shared.zoomed ? 1 : 0;
      state.level = between(state.level, goal, closed_by_lag(seconds, numbers[0]));
      break;
    }
    case Effect::LookAt:
      if (shared.now > state.look_ends && look_ramp(state, shared.now) <= 0) state.looks_at = {};
      break;
    case Effect::Focus:
    case Effect::Damping: break;
  }
}

void apply_impulse(const DirectorState& shared, ModifierState& state, const cine_impulse& impulse) {
  const Modifier& modifier = state.row;
  const std::array<double, 6>& numbers = modifier.numbers;
  if (modifier.effect == Effect::Shake) {
    const double distance = distance_between(shared.output.position, from_public(impulse.position));
    const double falloff = impulse.radius > 0 ? std::max(1 - distance / impulse.radius, 0.0) : 1;
    state.level = std::clamp(state.level + impulse.strength * falloff, 0.0, 1.0);
  } else if (modifier.effect == Effect::Recoil) {
    const double stray = numbers[2] * (2 * blip_variation(1, ++state.kicks) - 1);
    state.first.kick(impulse.pitch, numbers[0]);
    state.second.kick(impulse.yaw + stray, numbers[0]);
  } else {
    const auto& [stiffness, damping, least_speed, dip_per_speed, most_dip, pitch_per_metre] =
        numbers;
    if (impulse.strength < least_speed) return;
    state.first.kick(-std::min(most_dip, 0.02 + dip_per_speed * (impulse.strength - least_speed)),
                     stiffness);
  }
}

}  // namespace

Modifiers modifiers_of(const Director& director, wire::ViewId view) {
  return view ? director.row(view).modifiers : Modifiers{};
}

std::array<Modifiers, 2> active_lists(const Director& director) {
  return {modifiers_of(director, director.showing()), director.rig.modifiers};
}

ModifierState* EnabledModifiers::next() {
  for (Modifiers& list : lists_) {
    while (list.count > 0) {
      const wire::ModifierId id = list[0];
      list = {list.first + 1, list.count - 1};
      ModifierState& state = director_.modifiers[id.index];
      if (state.row.effect == effect_ && state.enabled) return &state;
    }
  }
  return nullptr;
}

void advance_modifiers(Director& director, double seconds) {
  for (ModifierState& state : director.modifiers) advance_modifier(director.state, state, seconds);
}

void apply_modifiers(Director& director, Modifiers list, double seconds, CameraState& camera) {
  for (const bool frames : {true, false}) {
    for (const wire::ModifierId id : list) {
      ModifierState& state = director.modifiers[id.index];
      if ((state.row.effect <= Effect::Focus) == frames)
        ModifierPass(director, state, seconds, camera).run();
    }
  }
}

void reset_smoothing(Director& director) {
  for (ModifierState& state : director.modifiers) state.has_history = false;
}

void deliver_impulse(Director& director, const cine_impulse& impulse) {
  const Effect effect = impulse.kind == CINE_IMPULSE_SHAKE    ? Effect::Shake
                        : impulse.kind == CINE_IMPULSE_RECOIL ? Effect::Recoil
                                                              : Effect::Landing;
  EnabledModifiers affected(director, effect);
  while (ModifierState* state = affected.next()) apply_impulse(director.state, *state, impulse);
}

}  // namespace cine::direct
