#pragma once

#include "runtime/director/director.hpp"

namespace cine::direct {

using Modifiers = wire::Range<wire::Section::Modifiers>;

/// A view's own modifiers, or an empty range if `view` is none.
Modifiers modifiers_of(const Director& director, wire::ViewId view);

/// The showing view's list, which may be empty, and then the director's.
std::array<Modifiers, 2> active_lists(const Director& director);

/// Goes through the enabled modifiers of the active lists that have one effect.
class EnabledModifiers {
 public:
  EnabledModifiers(Director& director, wire::Effect effect)
      : director_(director), lists_(active_lists(director)), effect_(effect) {}

  /// The state of the next, or null after the last.
  ModifierState* next();

 private:
  Director& director_;
  std::array<Modifiers, 2> lists_;  ///< The parts that have not been visited yet.
  wire::Effect effect_;
};

/// Advances the decay of every modifier, showing or not, so that none resumes with stale state.
void advance_modifiers(Director& director, double seconds);

/// Applies one list of modifiers to a camera: first look-at and focus, and then the others.
void apply_modifiers(Director& director, Modifiers list, double seconds, CameraState& camera);

/// Makes the modifiers that smooth the camera snap on their next update, as they must after a cut.
void reset_smoothing(Director& director);

void deliver_impulse(Director& director, const cine_impulse& impulse);

// Look-at modifiers and their points of interest

/// A point of interest in world space, or none if its parent is gone.
std::optional<wire::Interest> place_interest(const Director& director, wire::InterestId id);

/// Keeps the best point up to date, and turns to one that triggers itself.
void find_interest(Director& director);

/// Starts a look at a point. Returns whether any look-at modifier was free to do so.
bool begin_look(Director& director, wire::InterestId interest);

/// Ends the running looks early, because the player has turned the camera.
void interrupt_looks(Director& director);

/// How far a look has ramped in, from 0 to 1.
double look_ramp(const ModifierState& state, Time now);

}  // namespace cine::direct
