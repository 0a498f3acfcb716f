#include "validate/footage/filming.hpp"

namespace cine::footage {
namespace {

constexpr Time kLeastGap = kSecond / 1000;

/// A long stretch gets no more than 2 to this power of even frames, so the cost goes by the cue.
constexpr int kEvenHalvings = 8;

bool turns_far(const Frame& from, const Frame& to) {
  constexpr double kCosineOfFiveDegrees = 0.9961946980917455;  // Half of a turn of ten.
  return std::abs(glm::dot(from.camera.rotation, to.camera.rotation)) < kCosineOfFiveDegrees;
}

bool is_same_picture(const Frame& first, const Frame& second) {
  return first.camera.position == second.camera.position &&
         first.camera.rotation == second.camera.rotation &&
         first.camera.fov_degrees == second.camera.fov_degrees;
}

double distance_from_line(const Vec3& point, const Vec3& from, const Vec3& to) {
  return distance_between(point, between(from, to, share_nearest_origin(from - point, to - point)));
}

}  // namespace

void FrameChooser::keep(const Frame& frame) {
  footage.frames.push_back(frame);
  for (std::size_t role = 0; role < footage.cast.size(); ++role)
    footage.figures.push_back(figure_at(role, frame.time));
}

void FrameChooser::add(Time time, Link link) {
  Frame frame = frame_at(time);
  frame.link = link;
  keep(frame);
}

void FrameChooser::add_until(Time time, bool cast_moves) {
  const Frame from = footage.frames.back();
  if (time <= from.time) return;
  const Frame to = frame_at(time);
  const bool is_watched = from.knows_rotation ||
                          (can_be_blocked && (from.knows_position || cast_moves)) ||
                          (to.move != wire::kNone && footage.moves[to.move].circles_its_target);
  if (!is_watched) return keep(to);
  cast_moves_ = cast_moves;
  tolerance_ = std::max(can_be_blocked ? 0.08 : 0.3,
                        distance_between(from.camera.position, to.camera.position) / 200);
  divide(from, to, 0, time - from.time > kSecond / 10);
}

void FrameChooser::divide(const Frame& from, const Frame& to, int depth, bool may_bend) {
  const Time gap = to.time - from.time;
  const bool is_long = depth < kEvenHalvings && gap > (can_be_blocked ? kSecond / 8 : kSecond / 2);
  if (gap <= kLeastGap || !(may_bend || is_long || turns_far(from, to))) return keep(to);
  const Frame middle = frame_at(from.time + gap / 2);
  if (!cast_moves_ && is_same_picture(from, middle) && is_same_picture(middle, to)) return keep(to);
  const bool bends =
      depth < kEvenHalvings && distance_from_line(middle.camera.position, from.camera.position,
                                                  to.camera.position) > tolerance_;
  divide(from, middle, depth + 1, bends);
  divide(middle, to, depth + 1, bends);
}

}  // namespace cine::footage
