#include "runtime/director/coverage.hpp"

#include "runtime/director/bodies.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/player/places.hpp"

namespace cine::direct {
namespace {

constexpr double kHalfShoulders = 0.3;

std::optional<Transform> locate_speaker(const Director& director, const cine_who& speaker) {
  if (speaker.id == nullptr) return {};
  // Its index counts the dialogue's speakers, not the rig's subjects.
  const cine_who who{CINE_NONE, speaker.id, speaker.entity};
  if (director.world.cast == nullptr || play::host_places(director.world, who))
    return play::query_transform(director.world, who, director.state.now);
  const wire::MemberId stand_in = director.asset.find<wire::Section::Members>(speaker.id);
  return stand_in && director.asset[stand_in].placed ? frame_of(director, stand_in) : std::nullopt;
}

/// The level unit direction from the speaker to the listener.
Vec3 line_of(const PairPlacement& pair) {
  const Vec3 apart = flat(pair.listener.position - pair.speaker.position);
  return glm::length(apart) > 1e-6 ? glm::normalize(apart)
                                   : upright(pair.speaker.rotation) * kAhead;
}

/// Scores a camera position by casting rays at a grid of nine points. Its columns are at `feet` and
/// `half_width` to either side, and its rows are the head, the chest and the waist. In a side shot,
/// the two speakers stand in the outer columns.
cine_candidate score(const Director& director, cine_cover_shot shot, const Vec3& eye,
                     const Vec3& feet, const Vec3& half_width) {
  const wire::Coverage& coverage = director.rig.coverage;
  const CameraPose pose{eye, look_at(eye, raised(feet, coverage.head)), coverage.fov};
  cine_candidate candidate{shot, to_public(pose), true, 0};
  static constexpr std::array<double, 3> kRows{1.0, 0.75, 0.5};
  for (int column = -1; column <= 1; ++column) {
    for (const double row : kRows) {
      const Vec3 point =
          raised(feet + half_width * static_cast<double>(column), coverage.head * row);
      const bool is_clear = sphere_cast(director, eye, point, 0) >= 1;
      const bool is_needed = (column == 0) != (shot == CINE_COVER_SIDE);
      if (is_needed && !is_clear) candidate.valid = false;
      if (!is_needed && is_clear) candidate.score += column == 0 ? 2 : 1;
    }
  }
  return candidate;
}

/// The unit direction to the side of `line` on which a candidate stands.
Vec3 side_of(const Vec3& line, std::size_t candidate) {
  return glm::cross(kUp, line) * (candidate % 2 == 0 ? 1.0 : -1.0);
}

/// A shot of someone who faces along `line`, from in front and a little `aside`.
cine_candidate close_up(const Director& director, cine_cover_shot shot, const Vec3& feet,
                        const Vec3& line, const Vec3& aside) {
  const wire::Coverage& coverage = director.rig.coverage;
  const double angle = to_radians(coverage.angle);
  const Vec3 out = line * std::cos(angle) + aside * std::sin(angle);
  const Vec3 eye = raised(feet, coverage.head) + out * coverage.distance;
  return score(director, shot, eye, feet, glm::cross(kUp, out) * kHalfShoulders);
}

/// Validity counts most, then being the wanted shot, then keeping to the side, and last the score.
std::uint32_t rank_of(const cine_candidate& candidate, cine_cover_shot wanted, bool keeps_side) {
  constexpr std::uint32_t kAboveScores = 8;
  const std::uint32_t merits =
      (candidate.valid ? 4 : 0) + (candidate.shot == wanted ? 2 : 0) + (keeps_side ? 1 : 0);
  return merits * kAboveScores + candidate.score;
}

bool can_be_shot(const Director& director, const PairPlacement& pair) {
  const wire::Coverage& coverage = director.rig.coverage;
  const double apart = distance_between(pair.speaker.position, pair.listener.position);
  if (apart < coverage.nearest - 1e-6 || apart > coverage.farthest + 1e-6) return false;
  const Vec3 speaker_head = raised(pair.speaker.position, coverage.head);
  const Vec3 listener_head = raised(pair.listener.position, coverage.head);
  if (sphere_cast(director, speaker_head, listener_head, 0) < 1) return false;
  const Candidates all = candidates_for(director, pair);
  return (all[0].valid || all[1].valid) && (all[2].valid || all[3].valid);
}

/// Asks the host's navigation, which may move the spot.
bool snap_to_navigation(const Director& director, cine_who who, Vec3& spot) {
  const cine_world& world = director.world;
  spot.y = play::ground_height(world, spot, director.state.now, spot.y);
  if (world.navigate == nullptr) return true;
  cine_vec3 answer = to_public(spot);
  who.index = CINE_NONE;
  if (!world.navigate(world.user, &who, &answer)) return false;
  const bool is_near = distance_between(spot, from_public(answer)) < director.rig.coverage.farthest;
  spot = from_public(answer);
  return is_near;
}

cine_transform facing_along(const Vec3& position, const Vec3& direction) {
  return to_public(Transform{position, figure_rotation(heading_along(direction, {}))});
}

void face_each_other(const PairPlacement& pair, cine_staging& staging) {
  const Vec3 line = line_of(pair);
  staging.first = facing_along(pair.speaker.position, line);
  staging.second = facing_along(pair.listener.position, line * -1.0);
}

}  // namespace

std::optional<PairPlacement> locate_pair(const Director& director, const cine_who& speaker,
                                         const cine_who& listener) {
  const std::optional<Transform> first = locate_speaker(director, speaker);
  if (!first) return {};
  if (const auto second = locate_speaker(director, listener)) return PairPlacement{*first, *second};
  const Vec3 ahead = upright(first->rotation) * Vec3{0, 0, director.rig.coverage.nearest};
  return PairPlacement{*first, {first->position + ahead}};
}

Candidates candidates_for(const Director& director, const PairPlacement& pair) {
  const wire::Coverage& coverage = director.rig.coverage;
  const Vec3 line = line_of(pair);
  const Vec3 middle = between(pair.speaker.position, pair.listener.position, 0.5);
  const Vec3 half_pair = pair.listener.position - middle;
  // Far enough back for both, with their shoulders, to fit a square picture.
  const double fitting =
      (glm::length(half_pair) + kHalfShoulders) / std::tan(to_radians(coverage.fov) / 2);
  const double back = std::clamp(fitting, coverage.distance, kMaxCoordinate);
  Candidates all{};
  for (std::size_t side = 0; side < 2; ++side) {
    const Vec3 aside = side_of(line, side);
    all[side] = close_up(director, CINE_COVER_SPEAKER, pair.speaker.position, line, aside);
    all[2 + side] =
        close_up(director, CINE_COVER_LISTENER, pair.listener.position, line * -1.0, aside);
    const Vec3 eye = raised(middle, coverage.head) + aside * back;
    all[4 + side] = score(director, CINE_COVER_SIDE, eye, middle, half_pair);
  }
  return all;
}

bool cover(Director& director, const PairPlacement& pair, cine_cover_shot wanted) {
  DirectorState& state = director.state;
  const Candidates all = candidates_for(director, pair);
  const Vec3 line = line_of(pair);
  std::size_t best = 0;
  std::uint32_t best_rank = 0;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const bool keeps_side = glm::dot(side_of(line, index), state.cover_side) >= 0;
    const std::uint32_t rank = rank_of(all[index], wanted, keeps_side);
    if (rank <= best_rank) continue;
    best = index;
    best_rank = rank;
  }
  if (!all[best].valid) return false;
  const cine_camera& camera = all[best].camera;
  const Vec3& subject =
      all[best].shot == CINE_COVER_LISTENER ? pair.listener.position : pair.speaker.position;
  state.cover.position = from_public(camera.position);
  state.cover.rotation = from_public(camera.rotation);
  const double focus =
      distance_between(state.cover.position, raised(subject, director.rig.coverage.head));
  state.cover.lens = {.fov = camera.fov, .focus = std::min(focus, kMaxCoordinate)};
  state.cover_side = side_of(line, best);
  state.cover_owner = 0;
  open(director, director.cover_request(),
       {.priority = director.rig.coverage.priority, .blend = {wire::Curve::Cut}});
  reevaluate(director);
  return true;
}

cine_status plan_staging(const Director& director, const PairPlacement& pair, const cine_who& first,
                         const cine_who& second, cine_staging& staging) {
  face_each_other(pair, staging);
  if (can_be_shot(director, pair)) return CINE_OK;
  const wire::Coverage& coverage = director.rig.coverage;
  const double apart = (coverage.nearest + coverage.farthest) / 2;
  const Vec3 line = line_of(pair);
  const Vec3 aside = side_of(line, 0);
  // The least disturbance first: meeting halfway, then at either one's place, then a step aside;
  // and for each, the line between them turned further and further.
  static constexpr std::array<double, 5> kStepsAside{0.0, 1.0, -1.0, 2.0, -2.0};
  static constexpr std::array<double, 8> kTurns{0, 45, -45, 90, -90, 135, -135, 180};
  static constexpr std::array<double, 3> kShares{0.5, 0.0, 1.0};
  for (const double step_aside : kStepsAside) {
    for (const double turn : kTurns) {
      for (const double share : kShares) {
        const Vec3 across = figure_rotation({turn, 0}) * line * apart;
        const Vec3 meeting = between(pair.speaker.position, pair.listener.position, share);
        const Vec3 pivot = meeting + aside * (step_aside * apart);
        PairPlacement moved{{pivot - across * share}, {pivot + across * (1 - share)}};
        if (!snap_to_navigation(director, first, moved.speaker.position) ||
            !snap_to_navigation(director, second, moved.listener.position))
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
