#include "runtime/director/bodies.hpp"
#include "runtime/director/modifiers.hpp"

// Points of interest, and the looks that look-at modifiers take at them.

namespace cine::direct {
namespace {

Time to_capped_time(double seconds) {
  return from_seconds(std::min(seconds, to_seconds(kMaxWritten)));
}

Time ramp_time(const wire::Modifier& modifier) {
  return to_capped_time(modifier.numbers[0]);
}

bool is_noticed(const Director& director, const wire::Interest& interest, const Vec3& subject) {
  static constexpr Vec3 kLensAxis{0, 0, -1};
  constexpr double kLeastAhead = 0.2;
  constexpr double kOwnSize =
      0.5;  // The last of the sight line may well be inside the thing itself.
  const CameraState& camera = director.state.output;
  const Vec3 to_subject = subject - interest.position;
  const double range = glm::length(to_subject);
  const double least_cosine = std::cos(to_radians(std::min(interest.cone, 360.0)) / 2) - 1e-9;
  if (range > interest.radius || glm::dot(to_subject, interest.facing) < least_cosine * range)
    return false;
  const Vec3 sight = interest.position - camera.position;
  const double distance = glm::length(sight);
  if (glm::dot(camera.rotation * kLensAxis, sight) < kLeastAhead * distance) return false;
  return !interest.needs_sight ||
         sphere_cast(director, camera.position, interest.position, 0) * distance >=
             distance - kOwnSize;
}

wire::InterestId best_interest(const Director& director) {
  const Vec3 subject =
      subject_point(director, director.showing()).value_or(director.state.output.position);
  wire::InterestId best;
  std::pair<std::int32_t, double> best_rank;
  for (const wire::InterestId id : director.asset.all<wire::Section::Interests>()) {
    const std::optional<wire::Interest> interest = place_interest(director, id);
    if (!interest) continue;
    const std::pair rank(interest->priority, -distance_between(subject, interest->position));
    if ((best && rank <= best_rank) || !is_noticed(director, *interest, subject)) continue;
    best = id;
    best_rank = rank;
  }
  return best;
}

}  // namespace

std::optional<wire::Interest> place_interest(const Director& director, wire::InterestId id) {
  wire::Interest interest = director.interests[id.index].row;
  const std::optional<Transform> parent = frame_of(director, interest.parent);
  if (!parent) return {};
  interest.position = apply(*parent, interest.position);
  interest.facing = parent->rotation * interest.facing;
  return interest;
}

double look_ramp(const ModifierState& state, Time now) {
  const Time rise = ramp_time(state.row);
  const double risen = progress(std::min(now, state.look_ends) - state.look_began, rise);
  if (now < state.look_ends) return risen;
  return std::max(risen - progress(now - state.look_ends, rise / 5 * 4), 0.0);
}

bool begin_look(Director& director, wire::InterestId interest) {
  const Time now = director.state.now;
  const Time own_hold = director.interests[interest.index].row.hold;
  bool has_begun = false;
  EnabledModifiers looks(director, wire::Effect::LookAt);
  while (ModifierState* look = looks.next()) {
    if (look->looks_at) continue;
    const Time hold = own_hold > 0 ? own_hold : to_capped_time(look->row.numbers[1]);
    look->looks_at = interest;
    look->look_began = now;
    look->look_ends = later(now, ramp_time(look->row) + hold);
    has_begun = true;
  }
  return has_begun;
}

void interrupt_looks(Director& director) {
  constexpr Time kGrace = kSecond / 5;
  const Time now = director.state.now;
  EnabledModifiers looks(director, wire::Effect::LookAt);
  while (ModifierState* look = looks.next()) {
    if (look->looks_at && now - look->look_began > kGrace)
      look->look_ends = std::min(look->look_ends, now);
  }
}

void find_interest(Director& director) {
  DirectorState& state = director.state;
  bool has_looker = false;
  EnabledModifiers looks(director, wire::Effect::LookAt);
  while (const ModifierState* look = looks.next()) {
    if (look->looks_at) return;
    has_looker = true;
  }
  const wire::InterestId best =
      has_looker && !state.in_sequence ? best_interest(director) : wire::InterestId{};
  if (best != state.best_interest) state.interest_event_pending = true;
  state.best_interest = best;
  if (!best) return;
  InterestState& interest = director.interests[best.index];
  if (interest.row.triggers_itself && interest.is_on) interest.is_on = !begin_look(director, best);
}

}  // namespace cine::direct
