#pragma once

#include <list>

#include "validate/sim/headless_cameras.hpp"
#include "validate/sim/session.hpp"

namespace cine::sim {

/// What is on screen at one moment: the frames of all the plays and of the director, combined.
struct CombinedFrame {
  std::optional<cine_camera> camera;
  Time last_cut = kNoTime;  ///< When the camera last jumped, on the driver's clock.
  double fade = 0;
  double bars = 0;
  std::optional<cine_line> line;
  const char* speaker = nullptr;
  std::vector<std::pair<const char*, cine_transform>> actors;
};

/// The world without a game: any number of plays, one cast that they share, and perhaps a director.
///
/// It has no clock of its own. Whoever drives it advances the players and the director, and passes
/// on their events; the times that it gives are on that driver's clock.
class Simulation {
 public:
  explicit Simulation(const PlayInputs& inputs) : world_state_(inputs) {}
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation() = default;

  /// Replaces the director with a new one for this rig.
  void use_rig(const cine_asset* rig, Time now);

  /// Returns null without a rig.
  cine_director* director() { return cameras_ ? cameras_->director() : nullptr; }
  const cine_director* director() const { return cameras_ ? cameras_->director() : nullptr; }

  /// Adds a play that is yet to be started, with its cast where earlier plays have left them.
  Session& add_session(const cine_asset* asset, Time now);
  void drop_session(const cine_player* player);

  /// Returns null if the player belongs to no session.
  Session* session_of(const cine_player* player);

  /// Has the world carry out an event of one of its plays.
  void follow(Session& session, const cine_event& event, Time now);

  /// Skips all that is playing.
  void skip();

  CombinedFrame frame() const;

  /// Where the member or stand-in with this id is, if anywhere.
  std::optional<Transform> locate(std::string_view id, Time time) const;
  void place(const std::string& id, const Transform& stance);

  /// Takes someone out of the world, until they are placed again.
  void remove(const std::string& id);

  WorldState& world_state() { return world_state_; }
  const WorldState& world_state() const { return world_state_; }

 private:
  void stage(Session& session, const cine_event& event) const;

  WorldState world_state_;
  std::list<Session> sessions_;
  std::optional<HeadlessCameras> cameras_;
};

}  // namespace cine::sim
