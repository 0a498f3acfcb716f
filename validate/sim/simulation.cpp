#include "validate/sim/simulation.hpp"

#include <cstring>

#include "runtime/player/api_conversions.hpp"

namespace cine::sim {
namespace {

void add_actors(const Session& session, CombinedFrame& combined) {
  const auto earlier = static_cast<std::ptrdiff_t>(combined.actors.size());
  auto member = sized<cine_member_info>();
  for (std::uint32_t index = 0; cine_asset_member(session.asset(), index, &member) == CINE_OK;
       ++index) {
    const auto is_same = [&](const auto& actor) {
      return std::strcmp(actor.first, member.id) == 0;
    };
    if (std::any_of(combined.actors.begin(), combined.actors.begin() + earlier, is_same)) continue;
    if (const std::optional<Transform> stance = session.stance(index, session.player().time()))
      combined.actors.emplace_back(member.id, to_public(*stance));
  }
}

}  // namespace

void Simulation::use_rig(const cine_asset* rig, Time now) {
  world_state_.rig = rig;
  cameras_.emplace(
      rig, [this](std::string_view id, Time time) { return locate(id, time); },
      world_state_.set.get());
  cine_director_advance(cameras_->director(), now);
}

Session& Simulation::add_session(const cine_asset* asset, Time now) {
  Session& session = sessions_.emplace_back(asset, world_state_);
  session.began = now;
  return session;
}

void Simulation::drop_session(const cine_player* player) {
  sessions_.remove_if([&](const Session& session) { return session.player().get() == player; });
}

Session* Simulation::session_of(const cine_player* player) {
  for (Session& session : sessions_) {
    if (session.player().get() == player) return &session;
  }
  return nullptr;
}

void Simulation::follow(Session& session, const cine_event& event, Time now) {
  session.began = now - event.time;
  session.follow(event);
  if (event.kind == CINE_EVENT_STAGING && cameras_) stage(session, event);
}

void Simulation::stage(Session& session, const cine_event& event) const {
  auto plan = sized<cine_staging>();
  if (cine_director_stage(director(), &event.who, &event.as.staging.partner, &plan) != CINE_OK)
    return;
  session.world().stage(event, {from_public(plan.first), from_public(plan.second)},
                        session.player().get());
}

void Simulation::skip() {
  for (Session& session : sessions_) session.player().skip();
}

std::optional<Transform> Simulation::locate(std::string_view id, Time time) const {
  if (world_state_.absent.contains(id)) return {};
  for (const Session& session : sessions_) {
    if (const std::optional<Transform> stance = session.locate(id, time - session.began))
      return stance;
  }
  const auto placed = world_state_.places.find(id);
  if (placed != world_state_.places.end()) return placed->second;
  const cine_asset* rig = world_state_.rig;
  return rig != nullptr ? HeadlessCameras::stand_in(rig, id) : std::nullopt;
}

void Simulation::place(const std::string& id, const Transform& stance) {
  world_state_.absent.erase(id);
  world_state_.places[id] = stance;
  for (Session& session : sessions_) session.place(id, stance, session.player().time());
}

void Simulation::remove(const std::string& id) {
  world_state_.absent.insert(id);
  for (Session& session : sessions_) session.watch_for_absence();
}

CombinedFrame Simulation::frame() const {
  CombinedFrame combined;
  Vec3 shake{0};
  for (const Session& session : sessions_) {
    const cine_frame frame = session.player().frame();
    if (frame.has_camera) {
      combined.camera = frame.camera;
      combined.last_cut = session.began + frame.last_cut;
    }
    shake += from_public(frame.shake);
    combined.fade = std::max(combined.fade, frame.fade);
    combined.bars = std::max(combined.bars, frame.bars);
    if (frame.has_line && (!combined.line || session.kind() == CINE_ASSET_DIALOGUE)) {
      combined.line = frame.line;
      combined.speaker = session.speaker_label(frame.line);
    }
    add_actors(session, combined);
  }
  auto output = sized<cine_output>();
  if (!combined.camera && cine_director_output(director(), &output)) {
    output.camera.position = to_public(from_public(output.camera.position) + shake);
    combined.camera = output.camera;
    combined.last_cut = output.last_cut;
  }
  return combined;
}

}  // namespace cine::sim
