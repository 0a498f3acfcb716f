#include "validate/sim/headless_world.hpp"

#include "runtime/player/api_conversions.hpp"

namespace cine::sim {
namespace {

Quat turned_along(const Vec3& direction, const Quat& otherwise) {
  const Vec3 level = flat(direction);
  return glm::length(level) > 1e-4 ? figure_rotation(heading_along(level, {})) : otherwise;
}

}  // namespace

HeadlessWorld::HeadlessWorld(const cine_asset* asset, const WorldState& world_state)
    : world_state_(world_state) {
  cine_member_info member{.size = sizeof member};
  for (std::uint32_t index = 0; cine_asset_member(asset, index, &member) == CINE_OK; ++index) {
    figures_.push_back({.rest = from_public(member.start)});
  }
}

cine_world HeadlessWorld::functions() {
  cine_world world{.size = sizeof world, .user = this};
  world.locate = [](void* user, const cine_who* who, cine_time time, cine_transform* stance) {
    const auto& self = *static_cast<const HeadlessWorld*>(user);
    if (who->index >= self.figures_.size() || self.world_state_.absent.contains(who->id))
      return false;
    *stance = to_public(self.stance(who->index, time));
    return true;
  };
  world.flag = [](void* user, const char* name) {
    return static_cast<const HeadlessWorld*>(user)->world_state_.flag(name);
  };
  return world;
}

Vec3 HeadlessWorld::position(const Figure& figure, Time time) {
  const Time walked = std::clamp<Time>(time - figure.since, 0, figure.walk_time);
  return figure.rest.position + figure.velocity * to_seconds(walked);
}

Transform HeadlessWorld::stance(std::uint32_t member, Time time) const {
  const Figure& figure = figures_[member];
  Transform stance{position(figure, time), figure.rest.rotation};
  if (!figure.faces || time - figure.since < figure.walk_time) return stance;
  const bool faces_member = figure.faces->kind == CINE_TARGET_MEMBER;
  const Vec3 point =
      faces_member ? position(figures_[figure.faces->index], time) : figure.faced_point;
  stance.rotation = turned_along(point - stance.position, stance.rotation);
  return stance;
}

void HeadlessWorld::place(std::uint32_t member, const Transform& stance, Time time) {
  Figure& figure = figures_[member];
  figure.rest = stance;
  figure.since = time;
  figure.walk_time = 0;
}

/// Makes where a figure is now its resting place, with any walk going on from there.
void HeadlessWorld::settle(std::uint32_t member, Time time) {
  Figure& figure = figures_[member];
  figure.rest = stance(member, time);
  figure.walk_time = std::max<Time>(figure.walk_time - (time - figure.since), 0);
  figure.since = time;
}

Time HeadlessWorld::start_walk(const cine_event& event, std::uint32_t member,
                               const cine_walk& walk) {
  settle(member, event.time);
  walkers_.emplace(event.token, member);
  if (world_state_.walks == Walks::Never) return kEndOfTime;
  Figure& figure = figures_[member];
  const Vec3 way = flat(from_public(walk.position) - figure.rest.position);
  const double distance = std::max(glm::length(way) - walk.radius, 0.0);
  const Vec3 direction = distance > 0 ? glm::normalize(way) : Vec3{0};
  figure.rest.rotation = turned_along(direction, figure.rest.rotation);
  if (world_state_.walks == Walks::Instant) {
    figure.rest.position += direction * distance;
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
    figures_[members[one]].faces =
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
      figures_[walker.mapped()].walk_time = 0;
    }
  } else if (event.kind == CINE_EVENT_FACE) {
    settle(event.who.index, event.time);
    Figure& figure = figures_[event.who.index];
    figure.faces = event.as.place.target;
    figure.faced_point = from_public(event.as.place.position);
    if (event.as.place.target.kind == CINE_TARGET_NONE) figure.faces.reset();
  } else if (event.token != 0 && world_state_.walks == Walks::Instant) {
    cine_player_finish(player, event.token);
  }
}

}  // namespace cine::sim
