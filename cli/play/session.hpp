#pragma once

#include <deque>
#include <unordered_set>
#include <utility>

#include "cli/play/headless_cameras.hpp"
#include "cli/play/navigator.hpp"

namespace cine::cli {

/// A player in the headless world, with the choices, flags and answers that were asked for.
class Session {
 public:
  /// Starts the play; `rig` may be null. Throws a `Failure` for options that do not fit the asset.
  Session(const cine_asset* asset, const PlayOptions& options, const cine_asset* rig = nullptr);

  const cine_asset* asset() const { return asset_; }
  cine_asset_kind kind() const { return kind_; }
  Player& player() { return player_; }
  const Player& player() const { return player_; }

  /// Null without a rig.
  const cine_director* director() const { return cameras_ ? cameras_->director() : nullptr; }

  /// The next event, the player's or the director's, which the world has already followed.
  std::optional<cine_event> next();

  /// Does as the options say about a choice or an await; false if they say nothing more.
  bool decide_as_asked(const cine_event& event);

  /// Does all that a person would, at once: leaves a complete line, and heads for the nearest end.
  /// Throws a `Failure` if the play is going round in a circle.
  void answer_unattended(const cine_event& event);

  /// Where a member is; none for an actor that its scene has not placed.
  std::optional<cine_transform> stance(std::uint32_t member) const;

  /// The camera that shows in a frame of this session, if any does.
  std::optional<cine_camera> camera(const cine_frame& frame) const;

  /// The flags that have been set in answer to awaits since this was last called.
  Flags take_answers() { return std::exchange(answered_, {}); }

  std::size_t unused_choices() const { return choices_.size(); }

 private:
  void add_cameras(const cine_asset* rig);
  void direct(const cine_event& event);
  void decide_alone(const cine_event& event);
  void watch_for_circles(const cine_event& event);

  const cine_asset* asset_;
  cine_asset_kind kind_;
  HeadlessWorld world_;
  cine_world functions_;
  Player player_;
  std::optional<HeadlessCameras> cameras_;
  std::optional<cine_event>
      held_back_;  ///< The player's next, while the director's earlier ones go first.
  std::deque<std::uint32_t> choices_;
  std::map<std::string, std::deque<std::int32_t>, std::less<>> answers_;
  std::optional<Navigator> navigator_;
  std::deque<Decision> plan_;
  Flags answered_;
  bool is_lost_ = false;
  std::vector<TellingRange> ranges_;
  std::unordered_set<const char*> visited_;
  std::unordered_set<std::uint64_t> revisits_;
};

}  // namespace cine::cli
