#pragma once

#include <unordered_set>
#include <utility>

#include "validate/sim/cycle_detector.hpp"
#include "validate/sim/navigator.hpp"

namespace cine::sim {

/// One player in the headless world, with the means to answer it.
class Session {
 public:
  /// The player is yet to be started.
  Session(const cine_asset* asset, WorldState& world_state);

  const cine_asset* asset() const { return asset_; }
  cine_asset_kind kind() const { return kind_; }
  Player& player() { return player_; }
  const Player& player() const { return player_; }
  HeadlessWorld& world() { return world_; }

  /// The index of each cast member, by id.
  const std::map<std::string_view, std::uint32_t>& members() const { return members_; }

  /// Call it when someone leaves the world. Until then the player does not look for each walker at
  /// every step, which would make each event cost as much as there are walks.
  void watch_for_absence();

  /// Has the world carry out one of the player's events.
  void follow(const cine_event& event);

  /// Answers a choice or an await from the `PlayInputs`. Returns false if they have no answer left.
  bool decide_as_asked(const cine_event& event);

  /// Does all that a person would, at once: leaves a complete line, and heads for the nearest end.
  /// Throws a `Failure` if the play is caught in a cycle.
  void answer_unattended(const cine_event& event);

  /// Where a member is at a time of the play; none for an actor that its scene has not placed.
  std::optional<Transform> stance(std::uint32_t member, Time time) const;

  /// A cue sheet's lines go by the member's id, and a dialogue's by the speaker's name.
  const char* speaker_label(const cine_line& line) const;

  /// The flags that have been set in answer to awaits since this was last called.
  Flags take_answers() { return std::exchange(answered_, {}); }

  Time began = 0;  ///< When the play began, on the clock of the simulation's driver.

 private:
  void carry_out(const cine_event& event, const Decision& decision);
  void steer_to_an_end(const cine_event& event);
  void watch_for_cycles(const cine_event& event);
  void forget_cycles();
  bool never_ends();

  const cine_asset* asset_;
  cine_asset_kind kind_;
  WorldState& world_state_;
  HeadlessWorld world_;
  cine_world functions_;
  Player player_;
  std::map<std::string_view, std::uint32_t> members_;
  std::optional<Navigator> navigator_;
  std::deque<Decision> plan_;
  Flags answered_;
  bool has_no_path_ = false;
  std::size_t scripted_choices_ = 0;
  std::unordered_set<const char*> visited_;
  CycleDetector cycle_detector_;
  std::size_t aimless_visits_ = 0;  ///< Nodes that were entered again, in a row, with no plan.
};

}  // namespace cine::sim
