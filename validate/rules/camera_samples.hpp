#pragma once

#include <optional>

#include "compiler/ir/asset.hpp"

// What the camera does, by the runtime's own curves, for the rules that judge it. Each move gets
// a few samples however long it lasts, so the cost goes by the key and not by the
// second.

namespace cine::validate {

struct CameraSample {
  double seconds = 0;  ///< Elapsed since the asset began.
  Vec3 eye{0};
  Quat rotation = kNoTurn;
  std::optional<Vec3> look_point;
};

/// The move to one camera key, or a cue sheet's shot where the places that it names are known.
struct CameraMove {
  Place place;
  bool is_cut = false;
  bool continues = false;             ///< It goes on from the move before it, on the same track.
  std::vector<CameraSample> samples;  ///< In order of time, and denser near `closest`.
  /// Where the eye is nearest to what it looks at, which may lie between two samples.
  std::optional<CameraSample> closest;
};

std::vector<CameraMove> sample_camera_moves(const ir::Asset& asset);

}  // namespace cine::validate
