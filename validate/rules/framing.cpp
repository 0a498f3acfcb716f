#include <utility>

#include "compiler/base/numbers.hpp"
#include "validate/rules/picture.hpp"
#include "validate/rules/wording.hpp"
#include "validate/schedule/firings.hpp"

// Rules on how the camera moves and what it shows.

namespace cine::validate {
namespace {

void check_eye_is_off_target(const RuleContext& context, RuleReporter& report) {
  const double least = report.option("least_metres");
  bool was_on = false;
  for_each_move(context.footage, [&](const footage::Move& move, std::size_t first,
                                     std::size_t end) {
    const ClosestPass closest = closest_pass(context.footage, first, end);
    const bool is_on = closest.metres < least;
    if ((std::exchange(was_on, is_on) && move.continues) || !is_on) return;
    report
        .at(*move.place, "{} the camera is on the very point that it looks at",
            moment_of(context, context.footage.frames[closest.frame]))
        .seen(sighting_at(context, context.footage.frames[closest.frame].time))
        .help("it has no direction there, and flips as it passes: move the camera or the target");
  });
  for (const ir::View& view : context.asset.views.rows()) {
    if (view.looks_at_itself)
      report.at(view.place, "this camera stands on the very point that it looks at");
  }
}

struct Pan {
  double degrees_a_second = 0;
  double degrees = 0;
  std::size_t frame = 0;  ///< Where it begins.
};

Pan fastest_pan(const footage::Footage& footage, std::size_t first, std::size_t end) {
  Pan fastest;
  for (std::size_t index = first; index < end; ++index) {
    const footage::Frame& to = footage.frames[index];
    if (to.link != footage::Link::Motion || !to.knows_rotation ||
        !footage.frames[index - 1].knows_rotation || to.is_black())
      continue;
    const footage::Frame& from = footage.frames[index - 1];
    const double cosine = std::abs(glm::dot(from.camera.rotation, to.camera.rotation));
    const double turn = to_degrees(2 * std::acos(std::min(cosine, 1.0)));
    const double rate = turn / std::max(to_seconds(to.time - from.time), 1e-4);
    // Rounding must not choose the moment in a pan of even speed.
    if (rate > fastest.degrees_a_second * 1.001) fastest = {rate, turn, index - 1};
  }
  return fastest;
}

void check_pans(const RuleContext& context, RuleReporter& report) {
  constexpr double kSnap = 10'000;
  const double most = report.option("degrees_per_second");
  OncePerPlace once;
  for_each_move(context.footage, [&](const footage::Move& move, std::size_t first,
                                     std::size_t end) {
    const Pan pan = move.is_one_tick ? Pan{} : fastest_pan(context.footage, first, end);
    // A pass through the target turns the camera over too, and is reported as that.
    if (pan.degrees_a_second <= most ||
        closest_pass(context.footage, first, end).metres < kOnTarget || !once.is_new(*move.place))
      return;
    const std::string when = moment_of(context, context.footage.frames[pan.frame]);
    const Sighting sighting = sighting_at(context, context.footage.frames[pan.frame].time);
    if (pan.degrees_a_second > kSnap && pan.degrees > 10) {
      report.at(*move.place, "{} the camera snaps round by {:.0f} degrees", when, pan.degrees)
          .seen(sighting)
          .help("its path has a corner there, or its target jumps: round it off, or make it a cut");
    } else {
      report
          .at(*move.place, "{} the camera whips round at {:.0f} degrees a second", when,
              pan.degrees_a_second)
          .seen(sighting)
          .help("give the move more time, or make it a cut");
    }
  });
}

/// A dolly round one target tilts much the same wherever that stands, so it is judged even if the
/// game places the target.
void check_horizons(const RuleContext& context, RuleReporter& report) {
  const std::span<const footage::Frame> frames = context.footage.frames;
  const auto tilt_of = [](const footage::Frame& frame) {
    const Heading heading = camera_heading(frame.camera.rotation);
    return std::abs(heading.pitch) < 80 ? std::abs(heading.roll) : 0;
  };
  OncePerPlace once;
  for_each_move(
      context.footage, [&](const footage::Move& move, std::size_t first, std::size_t end) {
        if (!move.should_be_level || !(frames[first].knows_rotation || move.circles_its_target) ||
            tilt_of(frames[first]) > 1)
          return;
        const footage::Frame& worst =
            *std::ranges::max_element(frames.subspan(first, end - first), {}, tilt_of);
        if (tilt_of(worst) <= report.option("degrees") || !once.is_new(*move.place)) return;
        report
            .at(*move.place, "{} the horizon tilts by {:.0f} degrees", moment_of(context, worst),
                tilt_of(worst))
            .seen(sighting_at(context, worst.time))
            .help("add `level: true` to {}",
                  context.asset.is_yarn ? "the `blend` of the rig's director" : "this");
      });
}

void check_half_turns(const RuleContext& context, RuleReporter& report) {
  for (const ir::Channel& channel : context.asset.channels[context.asset.cameras]) {
    for (std::size_t index = 1; index < channel.keys.size(); ++index) {
      const Key& from = channel.keys[index - 1].key;
      const Key& to = channel.keys[index].key;
      const bool turns =
          to.facing == Facing::Keyed && to.easing != Easing::Step && to.tick - from.tick > 1;
      if (!turns ||
          std::abs(std::abs(wrap_degrees(to.heading.yaw - from.heading.yaw)) - 180) > 1e-6)
        continue;
      report
          .at(channel.keys[index].place,
              "from {} to {} is an exact half turn, which could go either way",
              seconds(from.time()), seconds(to.time()))
          .help("it turns left; add a key between to say which way is meant");
    }
  }
}

/// The camera's speed at a leg's start (0) or end (1). It is none where the camera is meant to be
/// at rest: on a hold, at a cut, or by its easing.
std::optional<double> speed_at(const Leg& leg, double end) {
  const double slope =
      std::abs(ease(leg.easing, end) - ease(leg.easing, std::abs(end - 1e-6))) * 1e6;
  if (leg.is_cut() || slope < 0.01 || leg.arc.position(0) == leg.arc.position(1)) return {};
  return glm::length(leg.arc.velocity(end)) * slope / to_seconds(leg.ends() - leg.begins());
}

void check_speeds(const RuleContext& context, RuleReporter& report) {
  const double most_ratio = report.option("ratio");
  const double least_change = report.option("metres_per_second");
  for (const ir::Channel& channel : context.asset.channels[context.asset.cameras]) {
    const auto count = static_cast<std::uint32_t>(channel.keys.size());
    const auto key_at = [&](std::uint32_t index) { return channel.keys[index].key; };
    std::optional<double> arriving;
    for (std::uint32_t index = 0; index + 1 < count; ++index) {
      const Leg leg = leg_to(index + 1, count, channel.path_mode(), key_at);
      const std::optional<double> before = std::exchange(arriving, speed_at(leg, 1));
      const std::optional<double> after = speed_at(leg, 0);
      if (!before || !after) continue;
      const auto [slower, faster] = std::minmax(*before, *after);
      if (faster <= slower * most_ratio || faster - slower <= least_change) continue;
      report
          .at(channel.keys[index].place,
              "at {} the camera's speed jumps from {:.1f} to {:.1f} metres a second",
              seconds(channel.keys[index].key.time()), *before, *after)
          .help("space the ticks more as the distances are, or ease into and out of this key");
    }
  }
}

void check_eye_is_above_ground(const RuleContext& context, RuleReporter& report) {
  const double scene_ground = report.option("scene_ground");
  bool was_below = false;
  for_each_move(
      context.footage, [&](const footage::Move& move, std::size_t first, std::size_t end) {
        const footage::Frame* lowest = nullptr;
        double deepest = 0;
        for (const footage::Frame& frame :
             std::span(context.footage.frames).subspan(first, end - first)) {
          const double depth = depth_below_ground(context, frame, scene_ground).value_or(0);
          if (depth > deepest) std::tie(lowest, deepest) = std::pair(&frame, depth);
        }
        if ((std::exchange(was_below, lowest != nullptr) && move.continues) || lowest == nullptr)
          return;
        report
            .at(*move.place, "{} the camera is {} m below the ground", moment_of(context, *lowest),
                thousandths(deepest))
            .seen(sighting_at(context, lowest->time))
            .help("raise it; a spline can dip below the keys on either side");
      });
}

struct Flash {
  Time at = 0;
  const Place* place = nullptr;
};

void report_flashes(std::vector<Flash> flashes, std::string_view what, RuleReporter& report) {
  const auto most = static_cast<std::size_t>(report.option("per_second"));
  // Of several at one instant only the last is seen.
  std::ranges::stable_sort(flashes, {}, &Flash::at);
  flashes.erase(std::ranges::unique(flashes, {}, &Flash::at).begin(), flashes.end());
  bool was_too_many = false;
  for (std::size_t index = most; index < flashes.size(); ++index) {
    const bool is_too_many = flashes[index].at - flashes[index - most].at < kSecond;
    if (is_too_many && !was_too_many) {
      report
          .at(*flashes[index].place, "more than {} {} come within a second of {}", most, what,
              seconds(flashes[index - most].at))
          .help("flashing can cause seizures: space them out");
    }
    was_too_many = is_too_many;
  }
}

void check_node_flashes(const ir::Asset& asset, const ir::Node& node, RuleReporter& report) {
  constexpr double kNoticed = 0.1;
  std::vector<Flash> fades;
  std::vector<Flash> cuts;
  Ramp fade_ramp;
  for (const schedule::Firing& firing : schedule::all_firings(asset, node)) {
    const ir::Cue& cue = asset.cues[firing.cue];
    if (const auto* fade = std::get_if<wire::Fade>(&cue.action)) {
      // A flash is a darkening that turns back.
      const double level = fade_ramp.level(firing.at);
      if (level - fade_ramp.from >= kNoticed && level - fade->to >= kNoticed)
        fades.push_back({firing.at, &cue.place});
      fade_ramp = fade_ramp.towards(fade->to, firing.at, fade->over);
    }
    const auto* shot = std::get_if<wire::Shot>(&cue.action);
    const auto* command = std::get_if<wire::Camera>(&cue.action);
    const bool is_camera_cut =
        command != nullptr &&
        (command->op == wire::CameraOp::Cover || command->op == wire::CameraOp::PlayTrack ||
         command->blend.curve == wire::Curve::Cut || command->blend.secs == 0);
    if (is_camera_cut || (shot != nullptr && shot->over == 0))
      cuts.push_back({firing.at, &cue.place});
  }
  for (const ir::Channel& channel : asset.channels[asset.cameras]) {
    for (std::size_t index = 0; index < channel.keys.size(); ++index) {
      const ir::Keyframe& frame = channel.keys[index];
      if (index == 0 || footage::is_cut(channel.keys[index - 1].key, frame.key))
        cuts.push_back({frame.key.time(), &frame.place});
    }
  }
  report_flashes(std::move(fades), "flashes", report);
  report_flashes(std::move(cuts), "cuts", report);
}

void check_flashes(const RuleContext& context, RuleReporter& report) {
  for (const ir::Node& node : context.asset.nodes.rows()) {
    if (node.embedded.count + node.timeline.count + context.asset.cameras.count > 0)
      check_node_flashes(context.asset, node, report);
  }
}

constexpr schema::Type kWholeRate{.form = schema::Form::Integer, .range = {.low = 1}};

constexpr auto kTargetOptions = std::to_array<schema::Field>({
    {"least_metres", &schema::types::kNotNegative, schema::kOptional, "How near counts as on it.",
     kOnTarget},
});
constexpr auto kPanOptions = std::to_array<schema::Field>({
    {"degrees_per_second", &schema::types::kPositive, schema::kOptional,
     "The fastest turn that passes.", 270},
});
constexpr auto kTiltOptions = std::to_array<schema::Field>({
    {"degrees", &schema::types::kNotNegative, schema::kOptional, "The most that passes.", 5},
});
constexpr auto kJumpOptions = std::to_array<schema::Field>({
    {"ratio", &schema::types::kPositive, schema::kOptional,
     "The most that the speed may be multiplied or divided by.", 3},
    {"metres_per_second", &schema::types::kNotNegative, schema::kOptional,
     "A smaller change than this always passes.", 3},
});
constexpr auto kGroundOptions = std::to_array<schema::Field>({
    {"scene_ground", &schema::types::kFinite, schema::kOptional,
     "The height of the ground in keyframe scenes.", 0},
});
constexpr auto kFlashOptions = std::to_array<schema::Field>({
    {"per_second", &kWholeRate, schema::kOptional, "The most that pass.", 3},
});

constexpr std::array kFramingChecks{
    Check{.rule = {.name = "eye-on-target",
                   .severity = Severity::Warning,
                   .summary = "The camera is on the point that it looks at",
                   .explanation = "There is no direction to look in, so the picture is arbitrary, "
                                  "and it turns right over as the camera passes through.",
                   .example =
                       "{ \"do\": \"shot\", \"pos\": \"ferryman\", \"look\": \"ferryman\", … }"},
          .options = kTargetOptions,
          .run = check_eye_is_off_target},
    Check{.rule = {.name = "whip-pan",
                   .severity = Severity::Warning,
                   .summary = "The camera turns too fast to follow",
                   .explanation =
                       "It usually comes of a path that passes close by its target, or of a key on "
                       "the wrong tick. A `step` key, and keys one tick apart, are cuts and pass.",
                   .example = "- {tick: 0, position: [0, 2, 0], yaw: 0}\n- {tick: 4, position: [0, "
                              "2, 0], yaw: 150}"},
          .options = kPanOptions,
          .run = check_pans},
    Check{.rule = {.name = "tilted-horizon",
                   .severity = Severity::Warning,
                   .summary = "A dolly or a blend between two level shots rolls on the way",
                   .explanation = "The shortest turn between two views does so if either looks up "
                                  "or down. `level: true` turns about the vertical instead, and "
                                  "`cue_defaults` makes that the default.",
                   .example = "- {at: 0, do: shot, pos: [0, 12, 6], look: ann, …}\n- {at: 1, do: "
                              "shot, pos: [2, 1.6, -6], look: ann, over: 2, …}"},
          .options = kTiltOptions,
          .run = check_horizons},
    Check{.rule = {.name = "half-turn",
                   .severity = Severity::Warning,
                   .summary = "Two camera keys are exactly half a turn apart",
                   .explanation = "Turns take the short way, and here both ways are as short. The "
                                  "least edit to either key could reverse the pan.",
                   .example = "- {tick: 0, position: [0, 2, 0], yaw: -90}\n- {tick: 80, position: "
                              "[0, 2, 0], yaw: 90}"},
          .run = check_half_turns},
    Check{.rule = {.name = "speed-jump",
                   .severity = Severity::Warning,
                   .summary = "The camera's speed changes sharply at a key",
                   .explanation =
                       "Even a spline passes each key on its tick, so uneven spacing shows as a "
                       "lurch. Starting from a hold, or from a key that is eased into, passes.",
                   .example = "- {tick: 0, position: [0, 2, 0]}\n- {tick: 40, position: [1, 2, "
                              "0]}\n- {tick: 60, position: [30, 2, 0]}"},
          .options = kJumpOptions,
          .run = check_speeds},
    Check{.rule =
              {.name = "eye-below-ground",
               .severity = Severity::Warning,
               .summary = "The camera is under the ground",
               .explanation =
                   "In a cue sheet the middle of three numbers is a height above "
                   "the ground, so it should not be negative. A scene with no `set` does not know "
                   "its ground: give `scene_ground` if that is not at 0.",
               .example = "{ \"do\": \"shot\", \"pos\": [4, -2, 9], … }"},
          .options = kGroundOptions,
          .run = check_eye_is_above_ground},
    Check{.rule = {.name = "flashing",
                   .severity = Severity::Warning,
                   .summary = "Fades or cuts flash more than three times in a second",
                   .explanation = "Flashing can cause seizures. cine sees only the cues, within "
                                  "one node, and not the brightness of the picture or what the "
                                  "game adds: this flags a risk, and passing it certifies nothing.",
                   .example = "{ \"at\": 0, \"do\": \"fade\", \"to\": 1, \"over\": 0 },\n{ \"at\": "
                              "0.1, \"do\": \"fade\", \"to\": 0, \"over\": 0 }, …"},
          .options = kFlashOptions,
          .run = check_flashes},
};

}  // namespace

std::span<const Check> framing_checks() {
  return kFramingChecks;
}

}  // namespace cine::validate
