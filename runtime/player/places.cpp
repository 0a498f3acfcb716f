#include "runtime/player/places.hpp"

#include <cstring>

#include "runtime/format/field_check.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/player/channels.hpp"

namespace cine::play {
namespace {

/// A position beyond this distance is rejected. It leaves room for any content at any origin.
constexpr double kFarthest = 8 * kMaxCoordinate;

bool is_in_range(const Vec3& point) {
  return glm::length(point) <= kFarthest;
}

/// `point` has the world's x and z, and a height above the ground.
Vec3 on_ground(const Player& player, const Vec3& point) {
  const double flat = player.settings.origin.position.y;
  return raised(point, ground_height(player.world, point, player.elapsed(), flat));
}

Vec3 place_point(const Player& player, const Vec3& point) {
  return on_ground(player, raised(flat(apply(player.settings.origin, point)), point.y));
}

const cine_presence* find_presence(const cine_world& world, const cine_who& who) {
  if (world.cast == nullptr) return nullptr;
  const cine_presence* by_id = nullptr;
  for (const cine_presence& each : std::span(world.cast->members, world.cast->count)) {
    if (each.entity != 0 && each.entity == who.entity) return &each;
    if (each.entity == 0 && each.id != nullptr && who.id != nullptr &&
        std::strcmp(each.id, who.id) == 0)
      by_id = &each;
  }
  return by_id;
}

}  // namespace

double ground_height(const cine_world& world, const Vec3& at, Time time, double flat) {
  if (world.ground == nullptr) return flat;
  const double height = world.ground(world.user, at.x, at.z, time);
  return std::abs(height) <= kFarthest ? height : flat;
}

bool host_places(const cine_world& world, const cine_who& who) {
  return world.locate != nullptr || find_presence(world, who) != nullptr;
}

std::optional<Transform> query_transform(const cine_world& world, const cine_who& who, Time time) {
  cine_transform answer{.rotation = {.w = 1}};
  if (world.locate != nullptr) {
    if (!world.locate(world.user, &who, time, &answer)) return {};
  } else {
    const cine_presence* presence = find_presence(world, who);
    if (presence == nullptr || presence->absent) return {};
    answer = presence->stance;
  }
  const Vec3 position = from_public(answer.position);
  const Quat rotation = from_public(answer.rotation);
  if (!is_in_range(position)) return {};
  return Transform{position, normalized(wire::is_rotation(rotation) ? rotation : kNoTurn)};
}

std::optional<Transform> locate(const Player& player, wire::MemberId member) {
  if (tells_places(player.world)) {
    const cine_who who = to_public(player, member);
    if (host_places(player.world, who)) return query_transform(player.world, who, player.elapsed());
  }
  return placed_in(player.settings.origin,
                   sample_actor(player.asset, member, player.play.now).value_or(Transform{}));
}

bool is_gone(const Player& player, wire::MemberId member) {
  if (!member || !tells_places(player.world)) return false;
  return player.asset[member].needed && !locate(player, member);
}

std::optional<Vec3> resolve(const Player& player, const wire::Target& target, double head) {
  switch (target.kind) {
    case wire::TargetKind::None: break;
    case wire::TargetKind::Member: {
      const std::optional<Transform> stance = locate(player, target.member());
      if (!stance) break;
      return raised(stance->position, head);
    }
    case wire::TargetKind::Mark: {
      const MarkState& mark = player.marks[target.index];
      if (mark.moved) return on_ground(player, mark.point);
      return place_point(player, player.asset[wire::MarkId{target.index}].point);
    }
    case wire::TargetKind::OnGround:
    case wire::TargetKind::AboveGround: return place_point(player, target.point);
  }
  return {};
}

}  // namespace cine::play
