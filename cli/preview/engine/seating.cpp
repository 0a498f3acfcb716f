#include "cli/preview/engine/seating.hpp"

#include <numbers>

#include "validate/sim/headless_cameras.hpp"

namespace cine::cli::preview {
namespace {

bool may_walk_from_a_seat(const cine_asset* asset, bool has_rig) {
  const wire::AssetView view = play::unwrap(asset);
  bool has_unplaced = false;
  for (const wire::MemberId member : view.all<wire::Section::Members>())
    has_unplaced = has_unplaced || !view[member].placed;
  for (const wire::CueId cue : view.all<wire::Section::Cues>()) {
    if (view.is<wire::Staging>(cue) ? has_rig : view.is<wire::Walk>(cue) && has_unplaced)
      return true;
  }
  return false;
}

}  // namespace

void seat_speakers(sim::Session& session, const cine_asset* rig) {
  if (session.kind() != CINE_ASSET_DIALOGUE) return;
  for (const cine_asset* asset : asset_and_callees(cine_player_asset(session.player().get()))) {
    if (may_walk_from_a_seat(asset, rig != nullptr)) return;
  }
  const wire::AssetView dialogue = play::unwrap(session.asset());
  const Time now = session.player().time();
  const double count = dialogue.count(wire::Section::Members);
  for (const wire::MemberId member : dialogue.all<wire::Section::Members>()) {
    const char* id = dialogue.name_of(member);
    const bool has_stand_in = rig != nullptr && sim::HeadlessCameras::stand_in(rig, id);
    if (has_stand_in || session.stance(member.index, now).value_or(Transform{}).position != kZero)
      continue;
    // Someone who is alone faces the front.
    const double angle = 2 * std::numbers::pi * (count > 1 ? member.index / count : 0.25);
    const Vec3 outwards{-std::cos(angle), 0, -std::sin(angle)};
    const Vec3 seat = outwards * std::max(1.0, count / 4);
    session.place(id, {seat, figure_rotation(heading_along(-outwards, {}))}, now);
  }
}

}  // namespace cine::cli::preview
