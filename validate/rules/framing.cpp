#include <utility>

#include "compiler/base/numbers.hpp"
#include "validate/rules/check.hpp"
#include "validate/rules/wording.hpp"
#include "validate/schedule/firings.hpp"

// Rules on how the camera moves and what it shows.

namespace cine::validate {
namespace {

constexpr double kOnTarget = 0.05;

std::string moment(double elapsed) {
  return seconds(from_seconds(elapsed));
}

void check_eye_is_off_target(const RuleContext& context, RuleReporter& report) {
  const double least = report.option("least_metres");
  bool was_on = false;
  for (const CameraMove& move : context.camera_moves) {
    const bool is_on =
        move.closest && glm::length(*move.closest->look_point - move.closest->eye) < least;
    if (is_on && !(was_on && move.continues)) {
      report
          .at(move.place, "at {} the camera is on the very point that it looks at",
              moment(move.closest->seconds))
          .help("it has no direction there, and flips as it passes: move the camera or the target");
    }
    was_on = is_on;
  }
  for (const ir::View& view : context.asset.views.rows()) {
    if (view.looks_at_itself)
      report.at(view.place, "this camera stands on the very point that it looks at");
  }
}

void check_pans(const RuleContext& context, RuleReporter& report) {
  const double most = report.option("degrees_per_second");
  for (const CameraMove& move : context.camera_moves) {
    // A pass through the target turns the camera over too, and is reported as that.
    if (move.is_cut ||
        (move.closest && glm::length(*move.closest->look_point - move.closest->eye) < kOnTarget))
      continue;
    double fastest = 0;
    double when = 0;
    for (std::size_t index = 1; index < move.samples.size(); ++index) {
      const CameraSample& from = move.samples[index - 1];
      const CameraSample& to = move.samples[index];
      const double turn =
          to_degrees(2 * std::acos(std::min(std::abs(glm::dot(from.rotation, to.rotation)), 1.0)));
      const double rate = turn / std::max(to.seconds - from.seconds, 1e-6);
      // Rounding must not choose the moment in a pan of even speed.
      if (rate > fastest * 1.001) when = from.seconds;
      fastest = std::max(fastest, rate);
    }
    if (fastest <= most) continue;
    report
        .at(move.place, "at {} the camera whips round at {:.0f} degrees a second", moment(when),
            fastest)
        .help("give the move more time, or make it a cut");
  }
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
      const Leg leg = leg_to(index + 1, count, channel.curved, key_at);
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
  // A cue sheet's heights are from the ground, wherever that is.
  const double ground =
      context.asset.kind == wire::AssetKind::Scene ? report.option("scene_ground") : 0;
  bool was_below = false;
  for (const CameraMove& move : context.camera_moves) {
    const std::span<const CameraSample> own =
        std::span(move.samples)
            .subspan(context.asset.kind == wire::AssetKind::Scene ? 0 : move.samples.size() - 1);
    const CameraSample& lowest =
        *std::ranges::min_element(own, {}, [](const CameraSample& sample) { return sample.eye.y; });
    const bool is_below = lowest.eye.y < ground - 0.001;
    if (is_below && !(was_below && move.continues)) {
      report
          .at(move.place, "at {} the camera is {} m below the ground", moment(lowest.seconds),
              thousandths(ground - lowest.eye.y))
          .help("raise it; a spline can dip below the keys on either side");
    }
    was_below = is_below;
  }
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

/// Keys on neighbouring ticks are a cut, unless they are as close as those of a recorded move.
bool jumps(const Key& from, const Key& to) {
  constexpr double kMetres = 5;
  constexpr double kDegrees = 30;
  const bool is_far = distance_between(from.position, to.position) > kMetres ||
                      std::abs(wrap_degrees(to.heading.yaw - from.heading.yaw)) > kDegrees;
  return to.easing == Easing::Step || (to.tick - from.tick == 1 && is_far);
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
      if (index == 0 || jumps(channel.keys[index - 1].key, frame.key))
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
    Check{.rule = {.name = "eye-below-ground",
                   .severity = Severity::Warning,
                   .summary = "The camera is under the ground",
                   .explanation = "In a cue sheet the middle of three numbers is a height above "
                                  "the ground, so it should not be negative. A scene does not know "
                                  "its ground: set `scene_ground` if that is not at 0.",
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
