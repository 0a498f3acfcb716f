#include "runtime/player/shots.hpp"

#include "runtime/player/places.hpp"

namespace cine::play {
namespace {

using namespace wire;

std::optional<Vec3> eye_of(const Player& player, const Shot& shot) {
  if (!shot.follows) return resolve(player, shot.pos, shot.head);
  const std::optional<Transform> stance = locate(player, shot.follows);
  if (!stance) return {};
  const Quat turn = shot.body_frame ? upright(stance->rotation) : player.settings.origin.rotation;
  return stance->position + turn * shot.pos.point;
}

/// The point at `share` of the length of a spline through some points.
Vec3 along_spline(std::span<const Vec3> points, double share) {
  const auto arc_to = [&](std::size_t index) {
    return Arc::curved(index > 1 ? &points[index - 2] : nullptr, points[index - 1], points[index],
                       index + 1 < points.size() ? &points[index + 1] : nullptr);
  };
  std::array<double, kMaxVia + 2> reached{};
  for (std::size_t index = 1; index < points.size(); ++index)
    reached[index] = reached[index - 1] + arc_to(index).distance_at(1);
  const double distance = share * reached[points.size() - 1];
  std::size_t ahead = 1;
  while (ahead + 1 < points.size() && reached[ahead] < distance) ++ahead;
  const Arc arc = arc_to(ahead);
  return arc.position(distance > 0 ? arc.at_distance(distance - reached[ahead - 1]) : 0);
}

Vec3 dolly_position(const Player& player, const Shot& shot, Values via, const Vec3& goal,
                    double weight) {
  std::array<Vec3, kMaxVia + 2> points{player.play.presentation.dolly_from.position};
  std::size_t count = 1;
  for (std::uint32_t index = 0; index < std::min(via.count, kMaxVia); ++index) {
    if (const auto point = resolve(player, player.asset[via[index]].target, shot.head))
      points[count++] = *point;
  }
  points[count++] = goal;
  return along_spline(std::span(points).first(count), weight);
}

}  // namespace

std::optional<CameraPose> shot_camera(const Player& player, const Shot& shot, double roll_degrees) {
  const std::optional<Vec3> eye = eye_of(player, shot);
  const std::optional<Vec3> point = resolve(player, shot.look, shot.head);
  if (!eye || !point) return {};
  // Aimed in the piece's own space, so that even a look straight down turns with the origin.
  const Quat& turn = player.settings.origin.rotation;
  const Quat aim = look_at(kZero, turned_back(turn, *point - *eye));
  return CameraPose{*eye, rolled(turn * aim, roll_degrees), shot.fov_degrees};
}

bool current_shot_camera(const Player& player, CameraPose& camera) {
  const Presentation& presentation = player.play.presentation;
  const auto shot = player.asset.action<Shot>(presentation.shot);
  const CueStyle style = player.asset.style_of(presentation.shot);
  const std::optional<CameraPose> goal = shot_camera(player, shot, style.roll_degrees);
  if (!goal) return false;
  const double passed =
      presentation.dollies ? progress(player.play.now - presentation.shot_began, shot.over) : 1;
  const double weight = ease(style.easing, passed);
  camera = mix_poses(presentation.dolly_from, *goal, weight);
  if (weight >= 1 || (!style.is_level && style.via.count == 0)) return true;
  if (style.via.count > 0)
    camera.position = dolly_position(player, shot, style.via, goal->position, weight);
  const CameraPose& from = presentation.dolly_from;
  camera.rotation = level_rotation({from.position, from.rotation}, {goal->position, goal->rotation},
                                   resolve(player, shot.look, shot.head).value_or(kZero),
                                   camera.position, weight);
  return true;
}

}  // namespace cine::play
