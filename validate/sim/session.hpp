#pragma once

#include <map>
#include <set>
#include <utility>

#include "validate/sim/cycle_detector.hpp"
#include "validate/sim/headless_world.hpp"
#include "validate/sim/navigator.hpp"
#include "validate/sim/silent_laps.hpp"

namespace cine::sim {

/// How long a reader leaves a complete line or a choice on the screen, where the picture matters.
inline constexpr Time kReadingPause = kSecond;

/// One player in the headless world, with the means to answer it.
class Session {
 public:
  /// The player is yet to be started, and its cast is where earlier plays have left them. Throws
  /// what `WorldState::prepare_for` does.
  Session(const cine_asset* asset, WorldState& world_state);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { world_state_.variables.detach(player_); }

  // These are of the innermost asset that is playing, by the events that have been followed.
  const cine_asset* asset() const { return levels_.back().asset; }
  cine_asset_kind kind() const { return levels_.back().kind; }

  Player& player() { return player_; }
  const Player& player() const { return player_; }
  HeadlessWorld& world() { return world_; }

  /// Call it when someone leaves the world. Until then the player does not look for each walker at
  /// every step, which would make each event cost as much as there are walks.
  void watch_for_absence();

  /// Has the world carry out one of the player's events. It also answers a function, and keeps
  /// the flags that are set.
  void follow(const cine_event& event);

  /// Answers a choice or an await from the `PlayInputs`. Returns false if they have no answer left.
  bool decide_as_asked(const cine_event& event);

  /// Does all that a person would, at once: leaves a complete line, and heads for the nearest end.
  /// Throws a `Failure` if the play is caught in a cycle.
  void answer_unattended(const cine_event& event);

  /// Where a member of the innermost asset is at a time of the play; none for an actor that its
  /// scene has not placed.
  std::optional<Transform> stance(std::uint32_t member, Time time) const;

  /// Likewise by id, for a member of any asset of the call stack.
  std::optional<Transform> locate(std::string_view id, Time time) const;

  /// Moves the member with this id, if there is one.
  void place(std::string_view id, const Transform& stance, Time time);

  /// A cue sheet's lines go by the member's id, and a dialogue's by the speaker's name.
  const char* speaker_label(const cine_line& line) const;

  /// What has been set in answer to awaits since this was last called.
  StoryValues take_answers() { return std::exchange(answered_, {}); }

  Time began = 0;  ///< When the play began, on the clock of the simulation's driver.

  /// The asset that is playing, and the node that it is in.
  using NodeKey = std::pair<const cine_asset*, wire::NodeId>;
  NodeKey current_node() const;

 private:
  /// One asset of the call stack.
  struct Level {
    const cine_asset* asset;
    cine_asset_kind kind;
    Time began;
    std::map<std::string_view, std::uint32_t> members;  ///< The index of each, by id.
  };

  void enter(const cine_asset* asset, Time time);
  void leave(Time time);
  void record_places(Time time);
  std::optional<Transform> stance_at(std::size_t level, std::uint32_t member, Time time) const;

  void carry_out(const cine_event& event, const Decision& decision);
  void steer_to_an_end(const cine_event& event);
  void make_plan(const cine_event& event);
  void hear_script_result();
  void watch_for_cycles(const cine_event& event);
  [[noreturn]] void stop_at_circle(const cine_event& event, std::string_view verdict) const;
  void forget_cycles();
  bool is_doomed();
  Outlook outlook();

  WorldState& world_state_;
  HeadlessWorld world_;
  cine_world functions_;
  Player player_;
  std::vector<Level> levels_;
  std::optional<Navigator> navigator_;
  Plan plan_;
  std::map<NodeKey, std::size_t> plans_made_;  ///< Since the last decision that was given.
  StoryValues answered_;
  bool has_no_path_ = false;
  std::size_t scripted_choices_ = 0;
  std::size_t scripted_results_ = 0;
  std::set<NodeKey> visited_;
  CycleDetector cycle_detector_;
  SilentLaps silent_laps_;
  std::map<const cine_asset*, flow::EndGuide> guides_;
  std::size_t aimless_visits_ = 0;  ///< Nodes that were entered again, in a row, with no plan.
};

}  // namespace cine::sim
