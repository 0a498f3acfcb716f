#include "validate/sim/headless_world.hpp"

#include "runtime/player/api_conversions.hpp"

namespace cine::sim {
namespace {

Quat turned_along(const Vec3& direction, const Quat& otherwise) {
  const Vec3 level = flat(direction);
  return glm::length(level) > 1e-4 ? figure_rotation(heading_along(level, {})) : otherwise;
}

}  // namespace

void HeadlessWorld::push_cast(const cine_asset* asset) {
  std::vector<Figure>& cast = casts_.emplace_back();
  cine_member_info member{.size = sizeof member};
  for (std::uint32_t index = 0; cine_asset_member(asset, index, &member) == CINE_OK; ++index)
    cast.push_back({.id = member.id, .rest = from_public(member.start)});
}

cine_world HeadlessWorld::functions() {
  cine_world world{.size = sizeof world, .user = this};
  world.locate = [](void* user, const cine_who* who, cine_time time, cine_transform* stance) {
    const std::optional<Transform> found =
        static_cast<const HeadlessWorld*>(user)->locate(*who, time);
    if (found) *stance = to_public(*found);
    return found.has_value();
  };
  if (world_state_.set) {
    world.ground = [](void* user, double x, double z, cine_time /*time*/) {
      return geometry::ground_height(
          static_cast<const HeadlessWorld*>(user)->world_state_.set.get(), {x, 0, z});
    };
  }
  world.flag = [](void* user, const char* name) {
    return static_cast<const HeadlessWorld*>(user)->world_state_.variables.flag(name);
  };
  return world;
}

std::optional<Transform> HeadlessWorld::locate(const cine_who& who, Time time) const {
  if (who.id == nullptr || world_state_.absent.contains(who.id)) return {};
  const std::vector<Figure>& cast = casts_.back();
  if (who.index < cast.size() && cast[who.index].id == who.id)
    return stance(casts_.size() - 1, who.index, time);
  // The last frame of a callee is still shown once its cast has been handed back.
  const auto placed = world_state_.places.find(who.id);
  if (placed == world_state_.places.end()) return {};
  return placed->second;
}

Vec3 HeadlessWorld::position(const Figure& figure, Time time) {
  const Time walked = std::clamp<Time>(time - figure.since, 0, figure.walk_time);
  return figure.path.moved(figure.rest.position, figure.velocity * to_seconds(walked));
}

Transform HeadlessWorld::stance(std::size_t level, std::uint32_t member, Time time) const {
  const std::vector<Figure>& cast = casts_[level];
  const Figure& figure = cast[member];
  Transform stance{position(figure, time), figure.rest.rotation};
  if (!figure.faces || time - figure.since < figure.walk_time) return stance;
  const bool faces_member = figure.faces->kind == CINE_TARGET_MEMBER;
  const Vec3 point = faces_member ? position(cast[figure.faces->index], time) : figure.faced_point;
  stance.rotation = turned_along(point - stance.position, stance.rotation);
  return stance;
}

void HeadlessWorld::place(std::size_t level, std::uint32_t member, const Transform& stance,
                          Time time) {
  Figure& figure = casts_[level][member];
  figure.rest = stance;
  figure.since = time;
  figure.walk_time = 0;
}

/// Makes where a figure is now its resting place, with any walk going on from there.
void HeadlessWorld::settle(std::uint32_t member, Time time) {
  Figure& figure = figure_of(member);
  figure.rest = stance(casts_.size() - 1, member, time);
  figure.walk_time = std::max<Time>(figure.walk_time - (time - figure.since), 0);
  figure.since = time;
}

Time HeadlessWorld::start_walk(const cine_event& event, std::uint32_t member,
                               const cine_walk& walk) {
  settle(member, event.time);
  walkers_.emplace(event.token, member);
  if (world_state_.walks == Walks::Never) return kEndOfTime;
  Figure& figure = figure_of(member);
  const Vec3 way = flat(from_public(walk.position) - figure.rest.position);
  const double distance = std::max(glm::length(way) - walk.radius, 0.0);
  const Vec3 direction = distance > 0 ? glm::normalize(way) : Vec3{0};
  figure.rest.rotation = turned_along(direction, figure.rest.rotation);
  figure.path = {world_state_.set.get(), figure.rest.position, direction * distance};
  if (world_state_.walks == Walks::Instant) {
    figure.rest.position = figure.path.moved(figure.rest.position, direction * distance);
  } else {
    figure.velocity = direction * walk.pace;
    figure.walk_time = cine_from_seconds(distance / walk.pace);
  }
  return figure.walk_time;
}

void HeadlessWorld::stage(const cine_event& event, const std::array<Transform, 2>& spots,
                          cine_player* player) {
  constexpr double kStagingPace = 1.4;
  const std::array members{event.who.index, event.as.staging.partner.index};
  Time needed = 0;
  for (std::size_t one = 0; one < 2; ++one) {
    needed = std::max(
        needed, start_walk(event, members[one],
                           {.position = to_public(spots[one].position), .pace = kStagingPace}));
    figure_of(members[one]).faces =
        cine_target{.kind = CINE_TARGET_MEMBER, .index = members[1 - one]};
  }
  cine_player_finish_at(player, event.token, later(event.time, needed));
}

void HeadlessWorld::follow(const cine_event& event, cine_player* player) {
  if (event.kind == CINE_EVENT_WALK) {
    cine_player_finish_at(player, event.token,
                          later(event.time, start_walk(event, event.who.index, event.as.walk)));
  } else if (event.kind == CINE_EVENT_TASK_ENDED) {
    for (auto walker = walkers_.extract(event.token); !walker.empty();
         walker = walkers_.extract(event.token)) {
      settle(walker.mapped(), event.time);
      figure_of(walker.mapped()).walk_time = 0;
    }
  } else if (event.kind == CINE_EVENT_FACE) {
    settle(event.who.index, event.time);
    Figure& figure = figure_of(event.who.index);
    figure.faces = event.as.place.target;
    figure.faced_point = from_public(event.as.place.position);
    if (event.as.place.target.kind == CINE_TARGET_NONE) figure.faces.reset();
  } else if (event.token != 0 && world_state_.walks == Walks::Instant) {
    cine_player_finish(player, event.token);
  }
}

}  // namespace cine::sim
