#include <set>
#include <utility>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/rules/check.hpp"
#include "validate/rules/wording.hpp"
#include "validate/schedule/timeline.hpp"

// When cues fire, what they wait for, and whether they get to finish.

namespace cine::validate {
namespace {

using schedule::Awaited;
using schedule::Schedule;
using schedule::TaskTiming;

void check_cues_are_before_end(const RuleContext& context, RuleReporter& report) {
  for (const ir::Node& node : context.asset.nodes.rows()) {
    if (node.faulty) continue;
    for (const ir::Cue& cue : context.asset.cues[node.timeline]) {
      if (!cue.has_time || cue.at <= node.end) continue;
      report
          .at(cue.place.with(cue.when), "this cue never fires, as the cutscene ends at {}",
              decimal(to_seconds(node.end)))
          .note(node.end_span, "the end is set here")
          .help("move the cue, or the end");
    }
  }
}

void check_keys_have_own_ticks(const RuleContext& context, RuleReporter& report) {
  for (const ir::Channel& channel : context.asset.channels.rows()) {
    for (std::size_t index = 1; index < channel.keys.size(); ++index) {
      const ir::Keyframe& earlier = channel.keys[index - 1];
      if (earlier.key.tick != channel.keys[index].key.tick) continue;
      report
          .at(channel.keys[index].place, "this track already has a key on tick {}",
              earlier.key.tick)
          .note(earlier.place.span, "this is that key")
          .help("for a cut, give the later key `interpolation: step`");
    }
  }
}

std::string describe(const ir::Asset& asset, const Awaited& awaited) {
  if (awaited.is_line()) return "line";
  if (awaited.custom) return quoted(asset[asset.custom_kinds[awaited.custom].name]) + " cue";
  return fmt::format("walk of {}", quoted(asset[asset.members[awaited.walker].id]));
}

/// `starter` is the next cue that begins what the wait is for, or null.
void report_idle(const ir::Cue& wait, const std::string& awaited, const ir::Cue* starter,
                 RuleReporter& report) {
  if (starter != nullptr && starter->at == wait.at) {
    report
        .at(wait.place, "this wait is written before the {} that it is for, so it passes at once",
            awaited)
        .note(starter->place.span, "this fires after it")
        .help("cues with one `at` fire in the order written: swap the two");
  } else {
    report.at(wait.place, "no {} can be under way here, so this wait passes at once", awaited)
        .help("move it to just after what it is for, or remove it");
  }
}

void check_waits(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  if (asset.kind != wire::AssetKind::Cues) return;
  const ir::Node& node = asset.nodes.rows().front();
  // A wait can hold for a line when walks are quick, and for a walk when others are quick but it is
  // slow. So a wait is idle only if what it is on is over even with no hold since it began.
  std::map<Awaited, const ir::Cue*> idle;
  const Schedule quickest = schedule::of_timeline(asset, node, TaskTiming::DoneAtOnce);
  std::map<Awaited, Time> until;
  const auto flush = [&](Awaited awaited, const ir::Cue* starter) {
    if (const auto wait = idle.extract(awaited))
      report_idle(*wait.mapped(), describe(asset, awaited), starter, report);
  };
  for (const schedule::Firing& firing : quickest.firings) {
    const ir::Cue& cue = asset.cues[firing.cue];
    if (const std::optional<schedule::StartedTask> task = schedule::task_begun_by(cue.action)) {
      flush(task->awaited, &cue);
      until[task->awaited] = firing.at + task->limit;
    } else if (const auto* wait = std::get_if<wire::Wait>(&cue.action)) {
      const Awaited awaited{wait->who, wait->on};
      flush(awaited, nullptr);
      if (until[awaited] <= firing.at) idle[awaited] = &cue;
      until[awaited] = 0;
    }
  }
  while (!idle.empty()) flush(idle.begin()->first, nullptr);
}

/// Where members are known to stand, on the ground and give or take a radius.
class CastPositions {
 public:
  struct Spot {
    Vec3 centre{0};
    double radius = 0;
  };

  explicit CastPositions(const ir::Asset& asset) : asset_(asset), spots_(asset.members.size()) {
    for (const wire::MemberId id : asset.members.ids()) {
      if (asset.members[id].placed) spots_[id.index] = Spot{flat(asset.members[id].position)};
    }
  }

  std::optional<Spot>& of(wire::MemberId member) { return spots_[member.index]; }

  std::optional<Spot> of(const wire::Target& target) {
    if (target.kind == wire::TargetKind::Member) return of(target.member());
    if (target.kind != wire::TargetKind::Mark) return Spot{flat(target.point)};
    const wire::Mark& mark = asset_.marks[wire::MarkId{target.index}];
    return mark.placed ? std::optional(Spot{flat(mark.point)}) : std::nullopt;
  }

 private:
  const ir::Asset& asset_;
  std::vector<std::optional<Spot>> spots_;
};

void check_walks_can_arrive(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  if (asset.kind != wire::AssetKind::Cues) return;
  CastPositions positions(asset);
  std::map<wire::MemberId, std::optional<CastPositions::Spot>> destinations;
  for (const ir::Cue& cue : asset.cues[asset.nodes.rows().front().timeline]) {
    if (const auto* wait = std::get_if<wire::Wait>(&cue.action);
        wait != nullptr && destinations.contains(wait->who)) {
      positions.of(wait->who) = destinations.extract(wait->who).mapped();
    }
    const auto* walk = std::get_if<wire::Walk>(&cue.action);
    if (walk == nullptr) continue;
    std::optional<CastPositions::Spot> goal = positions.of(walk->to);
    const std::optional<CastPositions::Spot> start =
        std::exchange(positions.of(walk->who), std::nullopt);
    if (goal) goal->radius += walk->radius;
    // A gear's speed belongs to the game.
    if (start && goal && !walk->gear) {
      const double distance =
          glm::length(goal->centre - start->centre) - start->radius - goal->radius;
      const double needed = distance / walk->pace;
      if (needed > to_seconds(walk->limit) + 1e-9) {
        report
            .at(cue.place, "this walk needs {:.1f} s for {:.1f} m, and is given up after {}",
                needed, distance, seconds(walk->limit))
            .help("raise its `limit` or the sheet's `pace`");
        goal.reset();
      }
    }
    destinations[walk->who] = goal;
  }
}

void check_ramps_finish(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  if (asset.kind != wire::AssetKind::Cues) return;
  const Schedule slowest =
      schedule::of_timeline(asset, asset.nodes.rows().front(), TaskTiming::RunToTheirLimits);
  std::set<std::size_t> replaced;  // Only the last of each sort is still running at the end.
  for (auto firing = slowest.firings.rbegin(); firing != slowest.firings.rend(); ++firing) {
    const ir::Cue& cue = asset.cues[firing->cue];
    const auto* shot = std::get_if<wire::Shot>(&cue.action);
    const auto* fade = std::get_if<wire::Fade>(&cue.action);
    if ((shot == nullptr && fade == nullptr) || !replaced.insert(cue.action.index()).second)
      continue;
    const Time over = shot != nullptr ? shot->over : fade->over;
    const Time left = slowest.end - firing->at;
    if (over <= left) continue;
    report
        .at(cue.place, "this {} takes {}, but the cutscene ends after {}",
            shot != nullptr ? "dolly" : "fade", seconds(over), seconds(left))
        .help("the end waits for nothing: start it sooner, or move `end`");
  }
}

/// Marks the members that a record names.
struct MemberUses {
  std::vector<bool>& used;

  template <class Field>
  void operator()(const char* /*label*/, const Field& field, wire::Limit /*limit*/ = {}) const {
    if constexpr (std::is_same_v<Field, wire::MemberId>) {
      if (field) used[field.index] = true;
    } else if constexpr (std::is_same_v<Field, wire::Target>) {
      (*this)("", field.member());
    }
  }
};

void check_members_are_used(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  // A scene's actor appears just by being declared, as an extra.
  if (asset.kind != wire::AssetKind::Cues && asset.kind != wire::AssetKind::Dialogue) return;
  std::vector<bool> used(asset.members.size());
  const MemberUses uses{used};
  for (const ir::Cue& cue : asset.cues.rows()) {
    const auto* camera = std::get_if<wire::Camera>(&cue.action);
    // Coverage shows a listener who may never speak.
    if (camera != nullptr && camera->op == wire::CameraOp::Cover && used.size() == 2) return;
    std::visit([&](auto action) { action.fields(uses); }, cue.action);
  }
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.delivery) wire::Delivery(*node.delivery).fields(uses);
  }
  std::set<std::string_view> named;
  for (const wire::Value& value : asset.values.rows()) {
    uses("", value.target);
    named.insert(asset[value.text]);
  }
  for (const wire::MemberId id : asset.members.ids()) {
    const ir::Member& member = asset.members[id];
    if (used[id.index] || member.has_own_at || (member.needed && named.contains(asset[member.id])))
      continue;
    if (member.needed) {
      report.at(member.place, "no cue names this member")
          .help("it is still taken from the player's control, and must be there for the start");
    } else {
      report.at(member.place, "this speaker has no line")
          .help("remove the speaker, or check the lines' `speaker`");
    }
  }
}

constexpr std::array kTimingChecks{
    Check{.rule =
              {.name = "cue-past-end",
               .severity = Severity::Warning,
               .summary = "A cue is later than the end, and never fires",
               .explanation = "A cue exactly at `end` does fire. Waits hold the cue clock, so they "
                              "do not make room: `at` and `end` are both on that clock.",
               .example =
                   "\"end\": 8, \"cues\": [{ \"at\": 9, \"do\": \"music\", \"name\": \"calm\" }]"},
          .needs = Check::Needs::Nothing,
          .run = check_cues_are_before_end},
    Check{
        .rule = {.name = "duplicate-tick",
                 .always_error = true,
                 .summary = "A moving track has two keys on one tick",
                 .explanation = "A camera or an actor cannot be in two places at once. Action and "
                                "effect tracks may have any number of keys on a tick.",
                 .example = "- {tick: 20, position: [0, 2, 0]}\n- {tick: 20, position: [9, 2, 0]}"},
        .needs = Check::Needs::Nothing,
        .run = check_keys_have_own_ticks},
    Check{
        .rule =
            {.name = "idle-wait",
             .severity = Severity::Warning,
             .summary = "A wait has nothing to wait for",
             .explanation =
                 "A wait holds only for a walk, a line or a custom cue that has already begun and "
                 "may not be over. Most often it is written above the cue that it is meant for.",
             .example = "{ \"at\": 1, \"do\": \"wait\", \"who\": \"ferryman\" },\n{ \"at\": 1, "
                        "\"do\": \"walk\", \"who\": \"ferryman\", … }"},
        .run = check_waits},
    Check{
        .rule = {.name = "walk-too-far",
                 .severity = Severity::Warning,
                 .summary = "A walk cannot arrive within its limit",
                 .explanation = "The member would stop short, and stay there. It is checked for "
                                "walks at the sheet's `pace`, in a straight line, where the stage "
                                "or an earlier walk that was waited for says where both ends are.",
                 .example = "{ \"do\": \"walk\", \"who\": \"ferryman\", \"to\": [0, 90], \"gear\": "
                            "null, \"limit\": 5 }"},
        .run = check_walks_can_arrive},
    Check{.rule = {.name = "cut-off-by-end",
                   .severity = Severity::Warning,
                   .summary = "A dolly or a fade is still running when the cutscene ends",
                   .explanation =
                       "The picture jumps back to the game in the middle of it. It is only "
                       "reported if that happens even when every walk takes its whole limit.",
                   .example = "\"end\": 8, \"cues\": [{ \"at\": 7.5, \"do\": \"fade\", \"to\": 1, "
                              "\"over\": 2 }]"},
          .run = check_ramps_finish},
    Check{.rule = {.name = "unused-cast",
                   .severity = Severity::Warning,
                   .summary = "A cast member or a speaker is never used",
                   .explanation =
                       "It is left over from a rewrite, or a cue or line names the wrong one.",
                   .example = "speakers: [Speaker(name: \"Osk\"), Speaker(name: \"Gull\")]  // "
                              "Only Osk speaks."},
          .run = check_members_are_used},
};

}  // namespace

std::span<const Check> timing_checks() {
  return kTimingChecks;
}

}  // namespace cine::validate
