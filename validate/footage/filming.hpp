#pragma once

#include "validate/footage/footage.hpp"

namespace cine::footage {

Footage film_scene(const ir::Asset& scene, bool has_scenery);
Footage film_cue_sheet(const ir::Asset& sheet, bool has_scenery);
Footage film_dialogue(const ir::Asset& dialogue, const Rig& rig);

/// Chooses the times of a cutscene's frames. Between two events, a player can give its camera for
/// any time, so a stretch is halved wherever a straight line would not do.
class FrameChooser {
 public:
  FrameChooser(const FrameChooser&) = delete;
  FrameChooser& operator=(const FrameChooser&) = delete;
  virtual ~FrameChooser() = default;

 protected:
  FrameChooser() = default;

  virtual Frame frame_at(Time time) = 0;
  virtual Figure figure_at(std::size_t role, Time time) = 0;

  /// Adds one frame.
  void add(Time time, Link link);

  /// Adds the frames after the last, up to and including one at `time`.
  void add_until(Time time, bool cast_moves);

  Footage footage;
  bool can_be_blocked = false;  ///< There is someone or something to be in the camera's way.

 private:
  void keep(const Frame& frame);
  void divide(const Frame& from, const Frame& to, int depth, bool may_bend);

  bool cast_moves_ = false;
  double tolerance_ = 0;  ///< How far the middle of a stretch may be from a straight line.
};

}  // namespace cine::footage
