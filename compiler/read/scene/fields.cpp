#include "compiler/read/scene/fields.hpp"

#include "compiler/read/set.hpp"
#include "runtime/format/fields.hpp"

namespace cine::read::scene {
namespace {

using namespace types;
using wire::spellings;

constexpr Ceiling kLastTick{2e9, "10^8 seconds, which is 2,000,000,000 ticks"};
constexpr Type kKeyTick{.form = Form::Integer, .range = kFromZero, .ceiling = kLastTick};
constexpr Type kTicks{.form = Form::Integer, .range = {.low = 1}, .ceiling = kLastTick};
constexpr Type kCount{.form = Form::Integer, .range = kFromZero};
constexpr Type kTickRate{.form = Form::Number, .range = {1, 10'000}};
constexpr Type kPitch{.form = Form::Number, .range = {-90, 90}};

constexpr auto kEasings = wire::words(Easing{});
constexpr Type kEasing = word_of("interpolation", kEasings);

constexpr auto kActorTypes = spellings("virtual", "self_clone", "persistent");
constexpr Type kActorType = word_of("actor type", kActorTypes);

constexpr auto kLookModes = spellings("fixed", "static", "actor", "forward");
constexpr auto kLookSynonyms =
    std::to_array<Synonym>({{"point", "static"}, {"poi", "static"}, {"velocity", "forward"}});
constexpr Type kLookMode = word_of("look-at mode", kLookModes, kLookSynonyms);

constexpr auto kPoses =
    spellings("STANDING", "CROUCHING", "SWIMMING", "SLEEPING", "FALL_FLYING", "SPIN_ATTACK");
constexpr Type kPose = word_of("pose", kPoses);

constexpr auto kGestures =
    spellings("SWING_MAIN_HAND", "SWING_OFF_HAND", "HURT", "CRITICAL_HIT", "MAGIC_CRITICAL");
constexpr auto kGestureSynonyms =
    std::to_array<Synonym>({{"MAGIC_CRITICAL_HIT", "MAGIC_CRITICAL"}});
constexpr Type kGesture = word_of("action", kGestures, kGestureSynonyms);

constexpr auto kUsages = spellings("NONE", "BLOCKING", "BOW_PULL", "EATING", "DRINKING",
                                   "CROSSBOW_LOAD", "SPEAR_CHARGE");
constexpr auto kUsageSynonyms = std::to_array<Synonym>({{"CROSSBOW_CHARGE", "CROSSBOW_LOAD"}});
constexpr Type kUsage = word_of("item usage", kUsages, kUsageSynonyms);

constexpr auto kSlots =
    spellings("main_hand", "off_hand", "helmet", "chestplate", "leggings", "boots");
constexpr Type kItem = or_null(kLabel);
constexpr Type kEquipment = map_of(kItem);

constexpr auto kActorFields =
    std::to_array<Field>({
        {"id", &kName, kRequired, "What tracks call the actor."},
        {"type", &kActorType, kOptional,
         "A new figure, a copy of the viewer, or an entity of the game's.", 0},
        {"skin", &kText, kOptional, "Whose looks a `virtual` actor has; by default its id."},
        {"initial_position",
         &kVec3,
         kOptional,
         "Where it starts. Only a `persistent` actor may leave it out, for [0, 64, 0].",
         {},
         "position"},
        {"initial_yaw", &kFinite, kOptional, "Which way it starts facing, in degrees.", 0, "yaw"},
        {"initial_pitch", &kPitch, kOptional, "How far down it starts looking, in degrees.", 0,
         "pitch"},
        {"initial_equipment", &kEquipment, kOptional, "An item for each slot.", {}, "equipment"},
    }) +
    kBodyFields;
constexpr Table kActor{"", "an actor", kActorFields};
constexpr Type kActorRecord = record_of(kActor);
constexpr Type kActors = list_of(kActorRecord);

constexpr auto kKeyFields = std::to_array<Field>({
    {"tick", &kKeyTick, kRequired, "When, in the scene's ticks. No later than `duration`."},
    {"interpolation", &kEasing, kOptional, "The easing on the way to this key.", 0},
});
constexpr auto kMovingKeyFields =
    kKeyFields +
    std::to_array<Field>({
        {"position", &kVec3, kRequired, "Where, in metres."},
        {"yaw", &kFinite, kOptional, "Degrees: 0 faces +Z and 90 faces -X. By default as before."},
        {"pitch", &kPitch, kOptional, "Degrees: 90 looks straight down. By default as before."},
    });

constexpr auto kCameraKeyFields =
    kMovingKeyFields +
    std::to_array<Field>({
        {"fov", &kLens, kOptional, "The vertical field of view, in degrees.", 70},
        added({"roll", &kFinite, kOptional,
               "Degrees clockwise, as seen from behind the camera. By default as before."}),
    });
constexpr auto kMotionKeyFields =
    kMovingKeyFields + std::to_array<Field>({
                           {"look_at", &kVec3, kOptional, "A point to face.", {}, "look-at lookAt"},
                       });
constexpr auto kActorKeyFields =
    kMotionKeyFields +
    std::to_array<Field>({
        {"action", &kLabel, kOptional, "Something that the actor does on arriving."},
    });
constexpr auto kActionKeyFields =
    kKeyFields + std::to_array<Field>({
                     {"pose", &kPose, kOptional, "Lasts until it is changed."},
                     {"action", &kGesture, kOptional, "Happens once."},
                     {"item_usage", &kUsage, kOptional, "Lasts until it is changed."},
                     {"equipment", &kEquipment, kOptional, "An item for each slot that changes."},
                     {"head_yaw", &kFinite, kOptional, "Degrees."},
                     {"head_pitch", &kPitch, kOptional, "Degrees."},
                 });

constexpr auto kSoundFields = std::to_array<Field>({
    {"name", &kSound, kRequired, "The sound."},
    {"volume", &kNotNegative, kOptional, "", 1},
    {"pitch", &kNotNegative, kOptional, "", 1},
});
constexpr Table kSoundTable{"", "a sound", kSoundFields, 1};
constexpr Type kSoundRecord = record_of(kSoundTable);

constexpr auto kParticleFields = std::to_array<Field>({
    {"type", &kEffect, kRequired, "The particle."},
    {"count", &kCount, kOptional, "", 1},
    {"offset", &kVec3, kOptional, "The spread."},
    {"speed", &kFinite, kOptional, "", 0},
});
constexpr Table kParticleTable{"", "a particle effect", kParticleFields, 1};
constexpr Type kParticleRecord = record_of(kParticleTable);

constexpr auto kEffectKeyFields =
    kKeyFields + std::to_array<Field>({
                     {"sound",
                      &kSoundRecord,
                      kOptional,
                      "A sound, or just its name. A key needs this, `particle` or both.",
                      {},
                      "play_sound"},
                     {"particle", &kParticleRecord, kOptional, "Particles, or just their type."},
                 });

constexpr auto kLookFields = std::to_array<Field>({
    {"mode", &kLookMode, kOptional,
     "The keyed angles, a point, an actor's feet, or along the path.", 0},
    {"target", &kVec3, kOptional, "The point that mode `static` looks at."},
    {"target-actor",
     &kName,
     kOptional,
     "The actor that mode `actor` looks at.",
     {},
     "target_actor targetActor actor actor_id actorId actor-id"},
    added({"height", &kCoordinate, kOptional, "How far above its actor's feet mode `actor` looks.",
           0}),
});
constexpr Table kLook{"", "a look-at", kLookFields, 1};
constexpr Type kLookRecord = record_of(kLook);

constexpr Field kPathMode{"path-mode",
                          &kLabel,
                          kOptional,
                          "`linear`, the default; `spline`, also called `catmull-rom`; or "
                          "`smooth`, whose speed does not jump at a key.",
                          {},
                          "pathMode path_mode"};
constexpr Field kActorId{
    "actor_id", &kName,
    kOptional,  "The actor. On an `actor` track it defaults to `id`, and declares the actor.",
    {},         "actor-id actorId"};

constexpr auto kCameraOptions = std::to_array<Field>({
    kPathMode,
    {"look-at", &kLookRecord, kOptional, "Where the camera looks.", {}, "lookAt look_at"},
});
constexpr auto kMotionOptions = std::to_array<Field>({
    kActorId,
    kPathMode,
    {"heading", &kLabel, kOptional,
     "`tangent` or `follow_path` faces along the path, as `actor_motion` does by default; `fixed` "
     "does not."},
    {"follow_path", &kFlag, kOptional, "Another way to give `heading`."},
    {"look_at",
     &kVec3,
     kOptional,
     "A point to face where neither the path nor a key decides.",
     {},
     "look-at lookAt"},
});
constexpr std::array kActionOptions{kActorId};
constexpr std::array<Field, 0> kNoOptions{};

constexpr auto kTrackHead = std::to_array<Field>({
    {"type", &kLabel, kRequired, "`camera`, `actor`, `actor_motion`, `actor_action` or `effect`."},
    {"id", &kName, kOptional,
     "Names the track in messages and events; by default its type and `_track`."},
});
constexpr Table kAnyTrack{"", "a track", kTrackHead};

/// Only a camera track needs more than one key.
constexpr std::string_view kHowToHoldAShot =
    "to hold a shot, repeat its key with a later `tick`, such as the scene's `duration`";

/// The types that one variant of track is made of.
struct TrackParts {
  constexpr TrackParts(std::string_view key_noun, std::span<const Field> key_fields,
                       std::size_t least_keys, std::span<const Field> option_fields)
      : key{"", key_noun, key_fields},
        key_record(record_of(key)),
        keys(list_of(key_record, least_keys, kHowToHoldAShot)),
        options{"", "this track's `data`", option_fields},
        data(record_of(options)) {}

  constexpr auto fields() const {
    return kTrackHead +
           std::to_array<Field>({
               {"keyframes", &keys, kRequired, "The keys, in any order."},
               {"data", &data, kOptional, "Another place for the options below.", {}, "Data DATA"},
           });
  }

  Table key;
  Type key_record;
  Type keys;
  Table options;
  Type data;
};

constexpr TrackParts kCameraParts("a camera key", kCameraKeyFields, 2, kCameraOptions);
constexpr TrackParts kActorParts("an `actor` key", kActorKeyFields, 1, kMotionOptions);
constexpr TrackParts kMotionParts("an `actor_motion` key", kMotionKeyFields, 1, kMotionOptions);
constexpr TrackParts kActionParts("an `actor_action` key", kActionKeyFields, 1, kActionOptions);
constexpr TrackParts kEffectParts("an effect key", kEffectKeyFields, 1, kNoOptions);

constexpr auto kCameraFields = kCameraParts.fields() + kCameraOptions;
constexpr auto kActorTrackFields = kActorParts.fields() + kMotionOptions;
constexpr auto kMotionFields = kMotionParts.fields() + kMotionOptions;
constexpr auto kActionFields = kActionParts.fields() + kActionOptions;
constexpr auto kEffectFields = kEffectParts.fields();

constexpr std::array kTrackVariants{&kCameraTrack, &kActorTrack, &kMotionTrack, &kActionTrack,
                                    &kEffectTrack};
constexpr Type kTrack{.form = Form::Variant,
                      .table = &kAnyTrack,
                      .variants = kTrackVariants,
                      .tag = "type",
                      .noun = "track type"};
constexpr Type kTracks = list_of(kTrack, 1);

constexpr auto kSceneFields = std::to_array<Field>({
    {"id", &kName, kRequired, "The asset's id."},
    {"duration", &kTicks, kRequired, "The scene's length, in ticks."},
    added({"rate", &kTickRate, kOptional, "Ticks a second.", 20}),
    kSetField,
    {"actors", &kActors, kOptional, "Those whom tracks move and cameras follow."},
    {"tracks", &kTracks, kRequired, "What happens, all at once."},
});

}  // namespace

constexpr Table kCameraTrack{"camera", "a camera track", kCameraFields};
constexpr Table kActorTrack{"actor", "an `actor` track", kActorTrackFields};
constexpr Table kMotionTrack{"actor_motion", "an `actor_motion` track", kMotionFields};
constexpr Table kActionTrack{"actor_action", "an `actor_action` track", kActionFields};
constexpr Table kEffectTrack{"effect", "an effect track", kEffectFields};
constexpr std::array<const Table*, 5> kKeyTables{
    &kCameraParts.key, &kActorParts.key, &kMotionParts.key, &kActionParts.key, &kEffectParts.key};
constexpr Table kScene{"Scene", "a scene", kSceneFields};
constexpr Type kSlot = word_of("equipment slot", kSlots);

}  // namespace cine::read::scene
