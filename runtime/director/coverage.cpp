#include "runtime/director/coverage.hpp"

#include "runtime/player/places.hpp"
#include "runtime/player/public_form.hpp"

namespace cine::direct {
namespace {

constexpr double kHalfShoulders = 0.3;

/// The level unit direction from the speaker to the listener.
Vec3 line_of(const Pair& pair) {
  const Vec3 apart = flat(pair.listener.position - pair.speaker.position);
  return glm::length(apart) > 1e-6 ? glm::normalize(apart)
                                   : upright(pair.speaker.rotation) * Vec3{0, 0, 1};
}

/// Scores an eye against a box of three columns: at `feet`, and `half_width` to either side. The
/// rows are the head, the chest and the waist.
cine_candidate score(const Director& director, cine_cover_shot shot, const Vec3& eye,
                     const Vec3& feet, const Vec3& half_width) {
  const wire::Coverage& coverage = director.rig.coverage;
  const CameraPose pose{eye, look_at(eye, feet + kUp * coverage.head), coverage.fov};
  cine_candidate candidate{shot, to_public(pose), true, 0};
  for (const double column : {-1.0, 0.0, 1.0}) {
    for (const double row : {1.0, 0.75, 0.5}) {
      const bool is_clear =
          cast(director, eye, feet + half_width * column + kUp * (coverage.head * row), 0) >= 1;
      if (column == 0 && !is_clear) candidate.valid = false;
      if (column != 0 && is_clear) ++candidate.score;
    }
  }
  return candidate;
}

bool can_be_shot(const Director& director, const Pair& pair) {
  const wire::Coverage& coverage = director.rig.coverage;
  const double apart = glm::length(pair.listener.position - pair.speaker.position);
  const Vec3 head = kUp * coverage.head;
  if (apart < coverage.nearest - 1e-6 || apart > coverage.farthest + 1e-6) return false;
  if (cast(director, pair.speaker.position + head, pair.listener.position + head, 0) < 1)
    return false;
  const Candidates all = candidates_for(director, pair);
  return (all[0].valid || all[1].valid) && (all[2].valid || all[3].valid);
}

/// Asks the host's navigation, which may move the spot.
bool confirm(const Director& director, cine_who who, Vec3& spot) {
  const cine_world& world = director.world;
  spot.y = play::ground_height(world, spot, director.state.now, spot.y);
  if (world.navigate == nullptr) return true;
  cine_vec3 answer = to_public(spot);
  who.index = CINE_NONE;
  if (!world.navigate(world.user, &who, &answer)) return false;
  const bool is_near = glm::length(from_public(answer) - spot) < director.rig.coverage.farthest;
  spot = from_public(answer);
  return is_near;
}

void face_each_other(const Pair& pair, cine_staging& staging) {
  const Vec3 line = line_of(pair);
  staging.first =
      to_public(Transform{pair.speaker.position, figure_rotation(heading_along(line, {}))});
  staging.second =
      to_public(Transform{pair.listener.position, figure_rotation(heading_along(-line, {}))});
}

}  // namespace

std::optional<Pair> locate_pair(const Director& director, cine_who speaker, cine_who listener) {
  const auto locate = [&](cine_who who) {
    who.index = CINE_NONE;  // It counts the dialogue's speakers, not the rig's subjects.
    return who.id != nullptr ? play::ask_stance(director.world, who, director.state.now)
                             : std::nullopt;
  };
  const std::optional<Transform> first = locate(speaker);
  if (!first) return {};
  const Vec3 ahead = upright(first->rotation) * Vec3{0, 0, director.rig.coverage.nearest};
  return Pair{*first, locate(listener).value_or(Transform{first->position + ahead})};
}

Candidates candidates_for(const Director& director, const Pair& pair) {
  const wire::Coverage& coverage = director.rig.coverage;
  const Vec3 line = line_of(pair);
  const Vec3 middle = between(pair.speaker.position, pair.listener.position, 0.5);
  const Vec3 half_pair = pair.listener.position - middle;
  // Far enough back for both, with their shoulders, to fit a square picture.
  const double fitting =
      (glm::length(half_pair) + kHalfShoulders) / std::tan(to_radians(coverage.fov) / 2);
  const Vec3 head = kUp * coverage.head;
  Candidates all{};
  for (std::size_t side = 0; side < 2; ++side) {
    const Vec3 aside = glm::cross(kUp, line) * (side == 0 ? 1.0 : -1.0);
    for (const cine_cover_shot shot : {CINE_COVER_SPEAKER, CINE_COVER_LISTENER}) {
      const Vec3& feet =
          shot == CINE_COVER_SPEAKER ? pair.speaker.position : pair.listener.position;
      const Vec3 out =
          (shot == CINE_COVER_SPEAKER ? line : -line) * std::cos(to_radians(coverage.angle)) +
          aside * std::sin(to_radians(coverage.angle));
      all[2 * static_cast<std::size_t>(shot) + side] =
          score(director, shot, feet + head + out * coverage.distance, feet,
                glm::cross(kUp, out) * kHalfShoulders);
    }
    const double back = std::clamp(fitting, coverage.distance, kMaxCoordinate);
    all[4 + side] =
        score(director, CINE_COVER_SIDE, middle + head + aside * back, middle, half_pair);
  }
  return all;
}

bool cover(Director& director, const Pair& pair, cine_cover_shot wanted) {
  Direction& state = director.state;
  const Candidates all = candidates_for(director, pair);
  const Vec3 first_side = glm::cross(kUp, line_of(pair));
  const auto side_of = [&](std::size_t index) { return index % 2 == 0 ? first_side : -first_side; };
  const auto rank = [&](std::size_t index) {
    const bool keeps_side = glm::dot(side_of(index), state.cover_side) >= 0;
    return std::tuple(all[index].valid, all[index].shot == wanted, keeps_side, all[index].score);
  };
  std::size_t best = 0;
  for (std::size_t index = 1; index < all.size(); ++index) {
    if (rank(index) > rank(best)) best = index;
  }
  if (!all[best].valid) return false;
  const CameraPose pose = from_public(all[best].camera);
  const Vec3& subject =
      all[best].shot == CINE_COVER_LISTENER ? pair.listener.position : pair.speaker.position;
  const double focus = glm::length(subject + kUp * director.rig.coverage.head - pose.position);
  state.cover = {pose.position,
                 pose.rotation,
                 {.fov = pose.fov_degrees, .focus = std::min(focus, kMaxCoordinate)}};
  state.cover_side = side_of(best);
  open(director, director.cover_request(),
       {.priority = director.rig.coverage.priority, .blend = {wire::Curve::Cut}});
  settle(director);
  return true;
}

cine_status plan_staging(const Director& director, const Pair& pair, const cine_who& first,
                         const cine_who& second, cine_staging& staging) {
  face_each_other(pair, staging);
  if (can_be_shot(director, pair)) return CINE_OK;
  const wire::Coverage& coverage = director.rig.coverage;
  const double apart = (coverage.nearest + coverage.farthest) / 2;
  // The least disturbance first: meeting halfway, then at either one's place, then a step aside;
  // and for each, the line between them turned further and further.
  for (const double step_aside : {0.0, 1.0, -1.0, 2.0, -2.0}) {
    for (const double turn : {0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0}) {
      for (const double share : {0.5, 0.0, 1.0}) {
        const Vec3 line = figure_rotation({turn, 0}) * line_of(pair) * apart;
        const Vec3 pivot = between(pair.speaker.position, pair.listener.position, share) +
                           glm::cross(kUp, line_of(pair)) * (step_aside * apart);
        Pair moved{{pivot - line * share}, {pivot + line * (1 - share)}};
        if (!confirm(director, first, moved.speaker.position) ||
            !confirm(director, second, moved.listener.position))
          continue;
        if (!can_be_shot(director, moved)) continue;
        staging.moves = true;
        face_each_other(moved, staging);
        return CINE_OK;
      }
    }
  }
  return CINE_ERROR_NOT_FOUND;
}

}  // namespace cine::direct
