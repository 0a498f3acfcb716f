#include "compiler/read/cues/stage_fields.hpp"

namespace cine::read::stage {
namespace {

constexpr Table partial(std::string_view noun, std::span<const Field> fields) {
  return {.noun = noun, .fields = fields, .is_partial = true};
}

constexpr auto kActorFields = std::to_array<Field>({
    {"is", &types::kText, kRequired, "`mark`, `cutscene`, or the kind of an entity."},
    {"name", &types::kName, kOptional, "What cues call a mark, or the name that a cast gives."},
    {"at", &types::kPoint, kOptional, "Where a mark is."},
    {"pos", &types::kVec3, kOptional, "Where an entity starts."},
    {"yaw", &types::kFinite, kOptional,
     "Which way it starts facing, in radians: 0 is +Z, and π/2 is +X.", 0},
    {"starts", &types::kFlag, kOptional, "On the cutscene actor, acts as the sheet's `auto`.", 0},
});
constexpr Type kActorRecord = record_of(kActor);

constexpr Type kKindList = list_of(types::kText);
constexpr Type kWave{.form = Form::Numbers,
                     .least = 2,
                     .most = 2,
                     .item = &types::kFinite,
                     .noun = "[weight, rate]"};
constexpr Type kWaves = list_of(kWave);
constexpr auto kSettingFields = std::to_array<Field>({
    {"script", &types::kText, kOptional, "The loader's asset whose `url` is the cue sheet."},
    {"kinds", &kKindList, kOptional, "The kinds of entity that may be cast, and that `go` moves."},
    {"settle", &types::kSeconds, kOptional, "Seconds of each quiet stretch that a skip steps.",
     0.5},
    {"tremor", &kWaves, kOptional, "A shake's weight and radians a second, for x, y and z."},
    {"mods", &types::kAnything, kOptional, "The game's own."},
});
constexpr Type kSettingsRecord = record_of(kSettings);

constexpr auto kWorldFields = std::to_array<Field>({
    {"cutscene", &kSettingsRecord, kRequired, "The cue sheet that plays here, and its settings."},
    {"loader", &types::kAnything, kOptional, "Its `assets` give the `url` of the cue sheet."},
});
constexpr Table kWorld = partial("a stage's world", kWorldFields);
constexpr Type kWorldRecord = record_of(kWorld);

constexpr auto kStageFields = std::to_array<Field>({
    {"world", &kWorldRecord, kRequired, "The scene's settings."},
    {"actors", &kActors, kOptional, "The marks, and the entities that can be cast."},
    {"actorsFile", &types::kPath, kOptional, "A file that lists more actors."},
    {"extends", &types::kPath, kOptional, "A partial scene that this one is laid over."},
    {"prefabs", &types::kAnything, kOptional, "For each kind, the fields that its actors lack."},
});

}  // namespace

constexpr Table kActor = partial("an actor of the stage", kActorFields);
constexpr Type kActors = list_of(kActorRecord);
constexpr Table kSettings = partial("a stage's cutscene", kSettingFields);
constexpr Table kStage = partial("a stage", kStageFields);

}  // namespace cine::read::stage
