#include "runtime/api/sized.hpp"
#include "runtime/director/modifiers.hpp"
#include "runtime/format/field_check.hpp"

// The player's input, and the controls of the modifiers.

using namespace cine;
using namespace cine::direct;

namespace {

bool are_in_range(std::initializer_list<double> numbers) {
  return std::ranges::all_of(numbers,
                             [](double number) { return wire::within(number, Limit::Usual); });
}

/// Makes a change, and shows it at once.
template <class Change>
cine_status change(cine_director* director, bool is_valid, const Change& make) {
  if (director == nullptr || !is_valid) return CINE_ERROR_ARGUMENT;
  const cine_status status = make(unwrap(director));
  reevaluate(unwrap(director));
  return status;
}

template <class Value>
cine_status set(cine_director* director, Value DirectorState::*member, Value value,
                bool is_valid = true) {
  return change(director, is_valid, [&](Director& self) {
    self.state.*member = value;
    return CINE_OK;
  });
}

ModifierState* find_modifier(Director& director, const char* name) {
  for (const Modifiers list : active_lists(director)) {
    for (const wire::ModifierId id : list) {
      const char* own = director.asset.name_of(id);
      if (own != nullptr && std::strcmp(own, name) == 0) return &director.modifiers[id.index];
    }
  }
  return nullptr;
}

void apply_look_input(Director& director, wire::ViewId view, double yaw, double pitch) {
  double scale = 1;
  EnabledModifiers zooms(director, wire::Effect::Zoom);
  while (const ModifierState* zoom = zooms.next()) {
    scale *= between(1.0, std::min(zoom->row.numbers[3], 1.0), zoom->share);
  }
  ViewState& state = director.views[view.index];
  const wire::View& row = state.row;
  state.yaw = wrap_degrees(state.yaw + yaw * scale);
  state.pitch =
      std::min(std::max(state.pitch + pitch * scale, row.lowest_pitch), row.highest_pitch);
  if (yaw != 0 || pitch != 0) interrupt_looks(director);
}

}  // namespace

cine_status cine_director_look(cine_director* director, double yaw, double pitch) {
  return change(director, are_in_range({yaw, pitch}), [&](Director& self) {
    if (self.showing() && !self.state.in_sequence)
      apply_look_input(self, self.showing(), yaw, pitch);
    return CINE_OK;
  });
}

cine_status cine_director_impulse(cine_director* director, const cine_impulse* impulse) {
  const cine_impulse given = api::copy_in(impulse);
  const bool is_valid = api::is_sized(impulse) && given.kind >= CINE_IMPULSE_SHAKE &&
                        given.kind <= CINE_IMPULSE_LANDING &&
                        are_in_range({given.strength, given.radius, given.pitch, given.yaw,
                                      given.position.x, given.position.y, given.position.z});
  return change(director, is_valid, [&](Director& self) {
    deliver_impulse(self, given);
    return CINE_OK;
  });
}

cine_status cine_director_add_trauma(cine_director* director, double trauma) {
  const cine_impulse shake{.size = sizeof shake, .kind = CINE_IMPULSE_SHAKE, .strength = trauma};
  return cine_director_impulse(director, &shake);
}

cine_status cine_director_add_recoil(cine_director* director, double pitch, double yaw) {
  const cine_impulse recoil{
      .size = sizeof recoil, .kind = CINE_IMPULSE_RECOIL, .pitch = pitch, .yaw = yaw};
  return cine_director_impulse(director, &recoil);
}

cine_status cine_director_look_at(cine_director* director, const char* point) {
  return change(director, true, [&](Director& self) {
    const wire::InterestId found = point != nullptr
                                       ? self.asset.find<wire::Section::Interests>(point)
                                       : self.state.best_interest;
    if (!found) return CINE_ERROR_NOT_FOUND;
    return begin_look(self, found) ? CINE_OK : CINE_ERROR_STATE;
  });
}

cine_status cine_director_set_zoomed(cine_director* director, bool zoomed) {
  return set(director, &DirectorState::zoomed, zoomed);
}

cine_status cine_director_set_lean(cine_director* director, double lean) {
  return set(director, &DirectorState::lean, std::clamp(lean, -1.0, 1.0), are_in_range({lean}));
}

cine_status cine_director_write_focus(cine_director* director, bool writes) {
  return set(director, &DirectorState::writes_focus, writes);
}

cine_status cine_director_set_fov_offset(cine_director* director, double degrees) {
  return set(director, &DirectorState::fov_offset, degrees, are_in_range({degrees}));
}

cine_status cine_director_enable_modifier(cine_director* director, const char* name, bool enabled) {
  return change(director, name != nullptr, [&](Director& self) {
    ModifierState* state = find_modifier(self, name);
    if (state != nullptr) state->enabled = enabled;
    return state != nullptr ? CINE_OK : CINE_ERROR_NOT_FOUND;
  });
}

cine_status cine_director_weigh_modifier(cine_director* director, const char* name, double weight) {
  return change(director, name != nullptr && are_in_range({weight}), [&](Director& self) {
    ModifierState* state = find_modifier(self, name);
    if (state != nullptr) state->weight = std::clamp(weight, 0.0, 1.0);
    return state != nullptr ? CINE_OK : CINE_ERROR_NOT_FOUND;
  });
}
