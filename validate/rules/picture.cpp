#include "validate/rules/picture.hpp"

#include "compiler/base/quoting.hpp"
#include "validate/rules/wording.hpp"

namespace cine::validate {
namespace {

std::string_view id_of_role(const RuleContext& context, std::size_t role) {
  return context.asset[context.asset.members[context.footage.cast[role]].id];
}

}  // namespace

std::string moment_of(const RuleContext& context, const footage::Frame& frame) {
  const auto rounded = [](Time time) {
    return seconds((time + kSecond / 200) / (kSecond / 100) * (kSecond / 100));
  };
  if (context.asset.kind != wire::AssetKind::Dialogue) return "at " + rounded(frame.time);
  const Time since = frame.time - context.footage.moves[frame.move].began;
  return since == 0 ? "after this order" : rounded(since) + " after this order";
}

std::string name_of_role(const RuleContext& context, std::size_t role) {
  return quoted(id_of_role(context, role));
}

std::string name_of_scenery(std::string_view part) {
  return part.empty() ? "the scenery" : quoted(part);
}

std::string name_of_culprit(const RuleContext& context, const Culprit& culprit) {
  return culprit.role ? name_of_role(context, *culprit.role) : name_of_scenery(culprit.part);
}

Sighting sighting_at(const RuleContext& context, Time time,
                     std::initializer_list<Culprit> culprits) {
  const footage::Footage& footage = context.footage;
  Sighting sighting{.seconds = to_seconds(time)};
  for (const Culprit& culprit : culprits) {
    if (culprit.role)
      sighting.members.emplace_back(id_of_role(context, *culprit.role));
    else
      sighting.scenery = culprit.part;
  }
  const auto later = std::ranges::upper_bound(footage.visits, time, {}, &footage::Visit::began);
  if (later == footage.visits.begin()) return sighting;
  const footage::Visit& visit = *std::prev(later);
  const footage::DialoguePlay& play = footage.plays[visit.play];
  sighting.seconds = to_seconds(time - visit.began);
  sighting.node = visit.node.index;
  sighting.entry = play.entry;
  sighting.choices = play.choices;
  sighting.choices.resize(visit.choices);
  return sighting;
}

std::optional<Vec3> head_of(const footage::Footage& footage, std::size_t frame, std::size_t role) {
  const footage::Figure& figure = footage.figures_in(frame)[role];
  if (!figure.is_known) return {};
  const ir::Body& body = footage.bodies[role];
  return raised(figure.feet, std::min(body.head, body.height - 0.1));
}

ClosestPass closest_pass(const footage::Footage& footage, std::size_t first, std::size_t end) {
  ClosestPass closest;
  for (std::size_t index = first; index < end; ++index) {
    const footage::Frame& frame = footage.frames[index];
    if (!frame.look_point) continue;
    const footage::Frame& before = footage.frames[footage.motion_start(index)];
    const Vec3 to = *frame.look_point - frame.camera.position;
    const Vec3 from = before.look_point ? *before.look_point - before.camera.position : to;
    const double metres = glm::length(between(from, to, share_nearest_origin(from, to)));
    if (metres < closest.metres) closest = {metres, index};
  }
  return closest;
}

std::optional<double> depth_below_ground(const RuleContext& context, const footage::Frame& frame,
                                         double scene_ground) {
  if (!frame.knows_height) return {};
  const geometry::Scenery* set = context.surroundings.set();
  const Vec3& eye = frame.camera.position;
  // A cue sheet's heights are from the ground, wherever that is.
  const double flat_ground = context.asset.kind == wire::AssetKind::Scene ? scene_ground : 0;
  const double depth =
      (set != nullptr ? set->ground(eye).value_or(flat_ground) : flat_ground) - eye.y;
  return depth > 0.001 ? std::optional(depth) : std::nullopt;
}

bool is_under_known_ground(const RuleContext& context, const footage::Frame& frame) {
  return depth_below_ground(context, frame, -HUGE_VAL).has_value();
}

}  // namespace cine::validate
