#pragma once

#include "runtime/director/director.hpp"

namespace cine::direct {

using Modifiers = wire::Range<wire::Section::Modifiers>;

/// Empty for no view.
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
  std::array<Modifiers, 2> lists_;  ///< What is left of them.
  wire::Effect effect_;
};

/// Lets every modifier of the rig run down, shown or not, so that none comes back frozen.
void advance_modifiers(Director& director, double seconds);

/// Runs one list on a picture: first those that frame it, then the effects.
void apply_modifiers(Director& director, Modifiers list, double seconds, CameraState& camera);

/// Tells the modifiers that trail the picture not to smear this jump.
void reset_smoothing(Director& director);

void deliver_impulse(Director& director, const cine_impulse& impulse);

// Look-at modifiers and their points of interest

/// A point as it stands in the world now. Returns false if its parent is gone.
bool place_interest(const Director& director, wire::InterestId id, wire::Interest& interest);

/// Keeps the best point up to date, and turns to one that triggers itself.
void find_interest(Director& director);

/// Returns whether any look-at modifier took it up; one that is already looking does not.
bool begin_look(Director& director, wire::InterestId interest);

/// Steering takes the camera back from a look.
void interrupt_looks(Director& director);

/// How far a look has ramped in, from 0 to 1.
double look_ramp(const ModifierState& state, Time now);

}  // namespace cine::direct
