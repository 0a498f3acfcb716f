#include "compiler/base/numbers.hpp"
#include "validate/rules/picture.hpp"
#include "validate/rules/wording.hpp"

// Rules on what is in the way of the camera and of the cast.

namespace cine::validate {
namespace {

using footage::Figure;
using footage::Footage;
using footage::Frame;
using footage::Link;
using footage::Move;

/// Whether a straight way enters a member's capsule. Its ends are from the member's feet.
bool enters_body(const Vec3& from, const Vec3& to, const ir::Body& body) {
  double share = share_nearest_origin(flat(from), flat(to));
  if (glm::length(flat(between(from, to, share))) >= body.radius) return false;
  // The nearest points of the way and of the capsule's axis are found by turns.
  const double low = std::min(body.radius, body.height / 2);
  Vec3 on_axis{0};
  for (int round = 0; round < 8; ++round) {
    on_axis.y = std::clamp(between(from.y, to.y, share), low, body.height - low);
    share = share_nearest_origin(from - on_axis, to - on_axis);
  }
  return distance_between(between(from, to, share), on_axis) < body.radius;
}

/// Finds what is between the camera and the head of its subject, if anything is. What the lens
/// itself is in is left to `camera-collides`.
std::optional<Culprit> find_blocker(const RuleContext& context, std::size_t frame,
                                    std::size_t subject) {
  const Footage& footage = context.footage;
  const std::span<const Figure> figures = footage.figures_in(frame);
  if (!footage.frames[frame].knows_position || !figures[subject].is_known ||
      footage.frames[frame].is_black())
    return {};
  const Vec3& eye = footage.frames[frame].camera.position;
  const Vec3 head = head_of(footage, frame, subject).value_or(kZero);
  for (std::size_t role = 0; role < figures.size(); ++role) {
    const Vec3& feet = figures[role].feet;
    const ir::Body& other = footage.bodies[role];
    if (role != subject && figures[role].is_known && enters_body(eye - feet, head - feet, other) &&
        !enters_body(eye - feet, eye - feet, other) &&
        !enters_body(head - feet, head - feet, other))
      return Culprit{role};
  }
  const auto hit = context.surroundings.cast(eye, head);
  if (!hit || hit->share == 0 || is_under_known_ground(context, footage.frames[frame])) return {};
  return Culprit{.part = hit->part};
}

/// Whether the camera's way between two frames is known, and is not all behind a black screen.
bool is_known_and_seen(const Frame& from, const Frame& to) {
  return from.knows_position && to.knows_position && !(from.is_black() && to.is_black());
}

/// The scenery that the camera passes through on its way to a frame.
std::optional<geometry::Scenery::Hit> scenery_on_the_way(const RuleContext& context,
                                                         std::size_t frame) {
  const Frame& now = context.footage.frames[frame];
  const Frame& before = context.footage.frames[context.footage.motion_start(frame)];
  if (!is_known_and_seen(before, now)) return {};
  const auto hit = context.surroundings.cast(before.camera.position, now.camera.position);
  // Going under the ground is reported as that.
  if (!hit || is_under_known_ground(context, now) || is_under_known_ground(context, before))
    return {};
  return hit;
}

/// Whether the camera passes through this scenery in some frames. That is then the one fault.
bool passes_through(const RuleContext& context, std::size_t first, std::size_t end,
                    std::string_view scenery) {
  for (std::size_t frame = first; frame < end; ++frame) {
    const auto hit = scenery_on_the_way(context, frame);
    if (hit && name_of_scenery(hit->part) == scenery) return true;
  }
  return false;
}

/// A camera track's keys are all one shot, so a stretch may run across several of them.
void check_subjects_are_seen(const RuleContext& context, RuleReporter& report) {
  const Footage& footage = context.footage;
  if (footage.cast.size() < 2 && context.surroundings.is_empty()) return;
  const Time most = from_seconds(report.option("seconds"));
  OncePerPlace once;
  const Frame* hidden_from = nullptr;
  for_each_move(footage, [&](const Move& move, std::size_t first, std::size_t end) {
    const std::optional<std::size_t> subject = footage.role_of(move.subject);
    if (!move.continues || footage.frames[first].link == Link::Cut) hidden_from = nullptr;
    for (std::size_t index = first; subject && index < end; ++index) {
      const std::optional<Culprit> blocker = find_blocker(context, index, *subject);
      if (!blocker || footage.frames[index].link == Link::Cut) hidden_from = nullptr;
      if (blocker && hidden_from == nullptr) hidden_from = &footage.frames[index];
      if (!blocker || footage.frames[index].time - hidden_from->time <= most) continue;
      const Place& place = *footage.moves[hidden_from->move].place;
      const std::string name = name_of_culprit(context, *blocker);
      if (once.is_new(place) && !passes_through(context, first, end, name))
        report
            .at(place, "{} {} is hidden behind {}", moment_of(context, *hidden_from),
                name_of_role(context, *subject), name)
            .help("move the camera to one side or raise it, or move {}", name)
            .seen(sighting_at(context, hidden_from->time + most / 2, {*blocker}));
    }
  });
}

/// The member whose body the lens is in, or has passed through on its way to a frame.
std::optional<std::size_t> member_at_lens(const Footage& footage, std::size_t frame) {
  const std::size_t start = footage.motion_start(frame);
  for (std::size_t role = 0; role < footage.cast.size(); ++role) {
    const Figure& before = footage.figures_in(start)[role];
    const Figure& now = footage.figures_in(frame)[role];
    if (now.is_known &&
        enters_body(footage.frames[start].camera.position - before.feet,
                    footage.frames[frame].camera.position - now.feet, footage.bodies[role]))
      return role;
  }
  return {};
}

struct Collision {
  std::string_view verb;
  Culprit culprit;
};

/// What the camera runs into on its way to a frame. It may be in the heads of `carriers`.
std::optional<Collision> find_collision(const RuleContext& context, std::size_t frame,
                                        std::span<const wire::MemberId> carriers) {
  const Footage& footage = context.footage;
  const Frame& now = footage.frames[frame];
  const Frame& before = footage.frames[footage.motion_start(frame)];
  if (!is_known_and_seen(before, now)) return {};
  const std::optional<std::size_t> role = member_at_lens(footage, frame);
  if (role && std::ranges::count(carriers, footage.cast[*role]) == 0)
    return Collision{&before == &now ? "is inside" : "runs into", {role}};
  const auto hit = scenery_on_the_way(context, frame);
  if (!hit) return {};
  return Collision{hit->share == 0 ? "is inside" : "passes through", {.part = hit->part}};
}

void check_camera_is_clear(const RuleContext& context, RuleReporter& report) {
  const Footage& footage = context.footage;
  if (footage.cast.empty() && context.surroundings.is_empty()) return;
  OncePerPlace once;
  wire::MemberId last_carrier;
  bool was_colliding = false;
  for_each_move(footage, [&](const Move& move, std::size_t first, std::size_t end) {
    // A dolly may leave the head of the last shot's carrier. One that ends on its subject is
    // reported as that.
    const bool is_cut = footage.frames[first].link == Link::Cut;
    const std::array carriers{
        move.carrier, is_cut ? wire::MemberId{} : last_carrier,
        closest_pass(footage, first, end).metres < kOnTarget ? move.subject : wire::MemberId{}};
    last_carrier = move.carrier;
    for (std::size_t index = first; index < end; ++index) {
      const std::optional<Collision> collision = find_collision(context, index, carriers);
      const bool goes_on = std::exchange(was_colliding, collision.has_value()) &&
                           footage.frames[index].link != Link::Cut;
      if (!collision || goes_on || !once.is_new(*move.place)) continue;
      report
          .at(*move.place, "{} the camera {} {}", moment_of(context, footage.frames[index]),
              collision->verb, name_of_culprit(context, collision->culprit))
          .seen(sighting_at(context, footage.frames[index].time, {collision->culprit}))
          .help("{}", footage.frames[index].link == Link::Motion
                          ? "lead the camera round it, or make this a cut"
                          : "move the camera");
    }
  });
}

/// Whether two members come nearer than their radii allow, less `overlap`, on their way to a frame.
bool run_together(const Footage& footage, std::size_t frame, std::size_t one, std::size_t other,
                  double overlap) {
  const std::span<const Figure> before = footage.figures_in(footage.motion_start(frame));
  const std::span<const Figure> now = footage.figures_in(frame);
  const Vec3 from = before[other].feet - before[one].feet;
  const Vec3 to = now[other].feet - now[one].feet;
  const Vec3 nearest = between(from, to, share_nearest_origin(flat(from), flat(to)));
  const ir::Body& first = footage.bodies[one];
  const ir::Body& second = footage.bodies[other];
  // One may ride or carry the other.
  const bool is_level = nearest.y < first.height / 2 && -nearest.y < second.height / 2;
  return now[one].is_known && now[other].is_known && is_level &&
         glm::length(flat(nearest)) < first.radius + second.radius - overlap;
}

void check_pair_is_apart(const RuleContext& context, std::size_t one, std::size_t other,
                         OncePerPlace& once, RuleReporter& report) {
  const Footage& footage = context.footage;
  const double overlap = report.option("overlap_metres");
  bool were_together = false;
  for (std::size_t frame = 0; frame < footage.frames.size(); ++frame) {
    const bool are_together = run_together(footage, frame, one, other, overlap);
    if (std::exchange(were_together, are_together) || !are_together) continue;
    const std::span<const Figure> before = footage.figures_in(frame > 0 ? frame - 1 : 0);
    const std::span<const Figure> now = footage.figures_in(frame);
    const bool is_first = distance_between(before[one].feet, now[one].feet) >
                          distance_between(before[other].feet, now[other].feet);
    const std::size_t mover = is_first ? one : other;
    const bool walks = footage.frames[frame].link == Link::Motion;
    const std::string met = name_of_role(context, is_first ? other : one);
    if (once.is_new(*now[mover].cause))
      report
          .at(*now[mover].cause, "{} {} {} {}", moment_of(context, footage.frames[frame]),
              name_of_role(context, mover), walks ? "walks into" : "stands on the same spot as",
              met)
          .seen(sighting_at(context, footage.frames[frame].time, {{one}, {other}}))
          .help("{} {} out of the way", walks ? "go round by another point, or move" : "move", met);
  }
}

/// Rays at the knees and the chest let a member take a step or a kerb. A walker in a cue sheet is
/// upright, so a third ray finds a table or a low beam.
std::optional<geometry::Scenery::Hit> scenery_in_the_way(const RuleContext& context,
                                                         const Vec3& from, const Vec3& to,
                                                         double height) {
  for (const double share : {0.3, 0.8}) {
    const auto hit =
        context.surroundings.cast(raised(from, share * height), raised(to, share * height));
    if (hit) return hit;
  }
  if (context.asset.kind != wire::AssetKind::Cues) return {};
  return context.surroundings.cast(raised(to, 0.3 * height), raised(to, 0.9 * height));
}

void check_way_is_clear(const RuleContext& context, std::size_t role, RuleReporter& report) {
  const Footage& footage = context.footage;
  OncePerPlace once;
  for (std::size_t frame = 0; frame < footage.frames.size(); ++frame) {
    const Figure& before = footage.figures_in(footage.motion_start(frame))[role];
    const Figure& now = footage.figures_in(frame)[role];
    if (!now.is_known || now.feet == before.feet) continue;
    const auto hit =
        scenery_in_the_way(context, before.feet, now.feet, footage.bodies[role].height);
    if (!hit || hit->share == 0 || !once.is_new(*now.cause)) continue;
    report
        .at(*now.cause, "{} {} walks through {}", moment_of(context, footage.frames[frame]),
            name_of_role(context, role), name_of_scenery(hit->part))
        .seen(sighting_at(context, footage.frames[frame].time, {{role}, {.part = hit->part}}))
        .help("go round it by another point");
  }
}

/// The game's navigation walks the speakers of a dialogue.
bool has_own_walks(const RuleContext& context) {
  return context.asset.kind != wire::AssetKind::Dialogue;
}

void check_cast_is_clear(const RuleContext& context, RuleReporter& report) {
  if (!has_own_walks(context)) return;
  OncePerPlace once;
  for (std::size_t role = 0; role < context.footage.cast.size(); ++role) {
    for (std::size_t earlier = 0; earlier < role; ++earlier)
      check_pair_is_apart(context, earlier, role, once, report);
    if (!context.surroundings.is_empty()) check_way_is_clear(context, role, report);
  }
}

void check_speed_of(const RuleContext& context, std::size_t role, RuleReporter& report) {
  const Footage& footage = context.footage;
  const double most = report.option("metres_per_second");
  bool was_too_fast = false;
  OncePerPlace once;
  for (std::size_t frame = 1; frame < footage.frames.size(); ++frame) {
    const Figure& now = footage.figures_in(frame)[role];
    const Time gap = footage.frames[frame].time - footage.frames[frame - 1].time;
    // A cut between two ticks takes time, in which an actor moves as ever.
    if (gap < kSecond / 10'000 || (footage.frames[frame].link != Link::Motion &&
                                   now.cause != footage.figures_in(frame - 1)[role].cause))
      continue;
    const Vec3 way = now.feet - footage.figures_in(frame - 1)[role].feet;
    // In a cue sheet, the ground decides a member's height.
    const double speed =
        glm::length(context.asset.kind == wire::AssetKind::Scene ? way : flat(way)) /
        to_seconds(gap);
    const bool is_too_fast = now.is_known && speed > most * 1.001;
    if (std::exchange(was_too_fast, is_too_fast) || !is_too_fast || !once.is_new(*now.cause))
      continue;
    report
        .at(*now.cause, "{} {} moves at {} metres a second",
            moment_of(context, footage.frames[frame - 1]), name_of_role(context, role),
            decimal(std::round(speed * 10) / 10))
        .seen(sighting_at(context, footage.frames[frame - 1].time, {{role}}))
        .help("{}",
              context.asset.kind == wire::AssetKind::Scene
                  ? "give the move more ticks; if a jump is meant, write `interpolation: step`"
                  : "lower the sheet's `pace`");
  }
}

void check_cast_speeds(const RuleContext& context, RuleReporter& report) {
  if (!has_own_walks(context)) return;
  for (std::size_t role = 0; role < context.footage.cast.size(); ++role)
    check_speed_of(context, role, report);
}

constexpr auto kHiddenOptions = std::to_array<schema::Field>({
    {"seconds", &schema::types::kSeconds, schema::kOptional, "The longest that passes.", 0.5},
});
constexpr auto kOverlapOptions = std::to_array<schema::Field>({
    {"overlap_metres", &schema::types::kNotNegative, schema::kOptional,
     "How far two members may brush into each other.", 0.15},
});
constexpr auto kCastSpeedOptions = std::to_array<schema::Field>({
    {"metres_per_second", &schema::types::kPositive, schema::kOptional, "The fastest that passes.",
     12},
});

constexpr std::array kStagingChecks{
    Check{
        .rule = {.name = "subject-hidden",
                 .severity = Severity::Warning,
                 .summary = "The member that a shot looks at is behind another, or behind scenery",
                 .explanation =
                     "It goes by the member's head. Someone may pass in front for a moment.",
                 .example = "cast: {ann: {at: [-1, 0]}, bob: {at: [1, 0]}}\n"
                            "cues: [{at: 0, do: shot, pos: [3, 1.5, 0], look: ann}]"},
        .options = kHiddenOptions,
        .run = check_subjects_are_seen},
    Check{
        .rule = {.name = "camera-collides",
                 .severity = Severity::Warning,
                 .summary =
                     "The camera is inside a member, or passes through one or through scenery",
                 .explanation = "A cut passes through nothing. A shot whose `pos` is a member sees "
                                "through that member's eyes, and passes.",
                 .example =
                     "- {at: 0, do: shot, pos: [0, 1.5, 2], look: ann}\n"
                     "- {at: 1, do: shot, pos: [0, 1.5, 6], look: ann, over: 4} # A wall is at 3."},
        .run = check_camera_is_clear},
    Check{
        .rule = {.name = "cast-collides",
                 .severity = Severity::Warning,
                 .summary =
                     "A member walks through another or through scenery, or two stand on one spot",
                 .explanation = "cine walks them in straight lines. If the game finds their way "
                                "for them, turn the rule off.",
                 .example = "cast: {ann: {at: [-1, 0]}, bob: {at: [1, 0]}}\n"
                            "cues: [{at: 1, do: walk, who: ann, to: [4, 0]}]"},
        .options = kOverlapOptions,
        .run = check_cast_is_clear},
    Check{.rule = {.name = "impossible-speed",
                   .severity = Severity::Warning,
                   .summary = "Someone moves faster than anyone can run",
                   .explanation =
                       "It usually comes of a key on the wrong tick, or a digit too many. A `step` "
                       "key and the first key of a track place an actor, and pass.",
                   .example =
                       "- {tick: 0, position: [0, 0, 0]}\n- {tick: 10, position: [100, 0, 0]}"},
          .options = kCastSpeedOptions,
          .run = check_cast_speeds},
};

}  // namespace

std::span<const Check> staging_checks() {
  return kStagingChecks;
}

}  // namespace cine::validate
