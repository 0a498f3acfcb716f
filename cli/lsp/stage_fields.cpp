#include "cli/lsp/stage_fields.hpp"

namespace cine::lsp {
namespace {

using read::Field;
using read::kOptional;
using read::kRequired;
using read::Table;
using read::Type;
namespace types = read::types;

constexpr auto kStageActorFields = std::to_array<Field>({
    {"is", &types::kText, kRequired, "`mark`, `cutscene`, or the kind of an entity."},
    {"name", &types::kName, kOptional, "What cues call a mark, or the name that a cast gives."},
    {"at", &types::kPoint, kOptional, "Where a mark is."},
    {"pos", &types::kVec3, kOptional, "Where an entity starts."},
    {"yaw", &types::kFinite, kOptional, "Which way it starts facing, in radians.", 0},
});
constexpr Table kStageActor{"", "an actor of the stage", kStageActorFields};
constexpr Type kStageActorRecord = record_of(kStageActor);

constexpr Type kTextList = list_of(types::kText);
constexpr Type kWaveList = list_of(types::kAnything);
constexpr auto kCutsceneFields = std::to_array<Field>({
    {"script", &types::kText, kRequired, "The loader's asset whose `url` is the cue sheet."},
    {"kinds", &kTextList, kOptional, "The kinds of entity that may be cast."},
    {"settle", &types::kSeconds, kOptional, "Seconds to hand the camera back at the end.", 0.5},
    {"tremor", &kWaveList, kOptional, "The shape of a shake: `[weight, rate]` for x, y and z."},
});
constexpr Table kCutscene{"", "`cutscene`", kCutsceneFields};
constexpr Type kCutsceneRecord = record_of(kCutscene);

constexpr auto kWorldFields = std::to_array<Field>({
    {"cutscene", &kCutsceneRecord, kRequired, "The cue sheet that plays here, and its settings."},
    {"loader", &types::kAnything, kOptional, "Its `assets` give the `url` of the cue sheet."},
});
constexpr Table kWorld{"", "`world`", kWorldFields};
constexpr Type kWorldRecord = record_of(kWorld);

constexpr auto kTopFields = std::to_array<Field>({
    {"world", &kWorldRecord, kRequired, "The scene's settings."},
    {"actors", &kStageActors, kOptional, "The marks, and the entities that can be cast."},
    {"actorsFile", &types::kPath, kOptional, "A file that lists more actors."},
    {"extends", &types::kPath, kOptional, "A partial scene that this one is laid over."},
});

}  // namespace

constexpr Type kStageActors = list_of(kStageActorRecord);
constexpr Table kStageFields{"", "a stage", kTopFields};

}  // namespace cine::lsp
