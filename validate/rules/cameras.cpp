#include "compiler/source/spelling.hpp"
#include "validate/check.hpp"

// Shots.

namespace cine::validate {
namespace {

void check_first_shot_is_cut(const Survey& survey, Findings& report) {
  for (const ir::Cue& cue : survey.asset.cues.rows()) {
    const auto* shot = std::get_if<wire::Shot>(&cue.action);
    const auto* custom = std::get_if<wire::Custom>(&cue.action);
    // A cue whose kind or time is faulty may be the cut that is missed.
    if ((custom != nullptr && !custom->kind) || (shot != nullptr && !cue.has_time)) return;
    if (shot == nullptr) continue;
    if (shot->over == 0) return;
    report.at(cue.place, "the first shot must be a cut, as there is no shot to dolly from")
        .help("give it `\"over\": 0`, or put a cut before it");
    return;
  }
}

constexpr std::array kCameraChecks{
    Check{
        .rule = {.name = "first-shot-moves",
                 .guards_play = true,
                 .summary = "The shot that fires first is a dolly",
                 .explanation = "A dolly leaves from the shot before it, and the game's own camera "
                                "is none. To open on a "
                                "move, cut to its start and dolly on the same `at`.",
                 .example = "{ \"at\": 0, \"do\": \"shot\", \"name\": \"wide\", \"over\": 3, … }"},
        .needs = Check::Needs::Nothing,
        .run = check_first_shot_is_cut},
};

}  // namespace

std::span<const Check> camera_checks() {
  return kCameraChecks;
}

}  // namespace cine::validate
