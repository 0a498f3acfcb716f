#include "compiler/read/camera/fields.hpp"

#include "compiler/read/blend.hpp"
#include "compiler/read/set.hpp"

namespace cine::read::camera {
namespace {

using namespace types;

constexpr Type kViewLens{.form = Form::Number, .range = {1, 170}};
constexpr Type kOwnLens{.form = Form::Number, .range = {0, 170}};
constexpr Type kTilt{.form = Form::Number, .range = {-89, 89}};
constexpr Type kTiltLimit{.form = Form::Number, .range = {0, 89}};
constexpr Type kTiltLimits{
    .form = Form::Numbers, .least = 2, .most = 2, .item = &kTilt, .noun = "[lowest, highest]"};
constexpr Type kDegrees{.form = Form::Number, .range = {-360, 360}};
constexpr Type kYawPitch{
    .form = Form::Numbers, .least = 2, .most = 2, .item = &kDegrees, .noun = "[yaw, pitch]"};
constexpr Type kCone{.form = Form::Number, .range = {0, 360}};
constexpr Type kExtent{
    .form = Form::Number, .range = {.low = 0.01}, .ceiling = {1e6, "10^6 metres"}};
constexpr Type kExtents{
    .form = Form::Numbers, .least = 3, .most = 3, .item = &kExtent, .noun = "[x, y, z]"};
constexpr Type kScale{.form = Form::Number, .range = {0.001, 1000}};
constexpr Type kScales{
    .form = Form::Numbers, .least = 3, .most = 3, .item = &kScale, .noun = "[x, y, z]"};
constexpr Type kQuaternion{
    .form = Form::Numbers, .least = 4, .most = 4, .item = &kFinite, .noun = "[x, y, z, w]"};
constexpr Type kPriority{.form = Form::Integer, .range = {-1e6, 1e6}};
constexpr Type kTrackPath{.form = Form::Path, .vocabulary = Vocabulary::Tracks};

constexpr auto kBlendFields = std::to_array<Field>({
    {"curve", &kCurve, kOptional, "By default `EaseInOut`."},
    {"secs", &kSeconds, kOptional,
     "How long it takes. A camera's counts only above 0; the director's is 0.6 by default."},
    kLevelField,
});
constexpr Table kBlend{"Blend", "a blend", kBlendFields, 2};
constexpr Type kBlendRecord = record_of(kBlend);

constexpr auto kLensFields = std::to_array<Field>({
    {"fov", &kOwnLens, kOptional, "The vertical field of view, in degrees; with 0 the director's.",
     0},
    {"near", &kPositive, kOptional, "The near plane, in metres."},
    {"far", &kPositive, kOptional, "The far plane, beyond the near one."},
    {"ortho_size",
     &kPositive,
     kOptional,
     "Makes the camera orthographic, with this half height.",
     {},
     "ortho"},
    {"focus", &kPositive, kOptional,
     "The focus distance; by default that of the target, if there is one."},
});
constexpr Table kLensTable{"Lens", "a lens", kLensFields};
constexpr Type kLensRecord = record_of(kLensTable);

constexpr Field kYaw{"yaw", &kDegrees, kOptional,
                     "Degrees about the vertical, as in scenes: 0 faces +Z and 90 faces -X."};
constexpr Field kParent{
    "parent", &kName, kOptional,
    "A subject that carries it: its place and turn are then in that subject's frame."};
constexpr Field kFollowed{"target", &kName, kRequired,
                          "The subject, whom the game locates by this name."};
constexpr Field kHeight{"height", &kFinite, kOptional,
                        "How far above the subject's feet the point that counts is.", 1.6};
constexpr Field kOffset{"offset", &kVec3, kOptional,
                        "Added to that point, in the subject's own frame."};
constexpr auto kTracking = std::to_array<Field>({
    {"target", &kName, kOptional, "A subject to keep looking at."},
    {"height", &kFinite, kOptional, "How far above the subject's feet it looks.", 1},
    kOffset,
    {"look_damp", &kSeconds, kOptional, "The lag in turning, in seconds.", 0.15},
    {"frame_size", &kPositive, kOptional,
     "Zooms so that this many metres at the target fill the picture."},
});
constexpr auto kFixed =
    std::to_array<Field>({
        {"position", &kVec3, kRequired, "Where it stands."},
        {"look_at", &kVec3, kOptional,
         "A point that it looks at. With no point, angles or target, it looks along -Z."},
        kYaw,
        {"pitch", &kTilt, kOptional, "Degrees, as in scenes: positive looks down."},
        kParent,
    }) +
    kTracking;
constexpr auto kFirstPerson = std::to_array<Field>({
    kFollowed,
    kHeight,
    kOffset,
    {"pitch_limit", &kTiltLimit, kOptional, "How far it can look up and down, in degrees.", 85},
});
constexpr auto kThirdPerson = std::to_array<Field>({
    kFollowed,
    kHeight,
    kOffset,
    {"distance", &kPositive, kOptional, "The length of the arm.", 3},
    {"min_distance", &kNotNegative, kOptional, "The shortest that a wall can make it.", 0.25},
    {"spring_arm", &kNotNegative, kOptional,
     "The radius of the sphere that is cast along it; 0 passes through walls.", 0.2},
    {"yaw", &kDegrees, kOptional, "How far it starts turned to the right of the subject's facing.",
     0},
    {"pitch", &kTilt, kOptional, "How far it starts looking down.", 0},
    {"yaw_pitch", &kYawPitch, kOptional, "In place of `yaw` and `pitch`, both as a pair."},
    {"pitch_limit", &kTiltLimits, kOptional, "The range of its pitch; by default -70 to 80."},
    {"follow_damp", &kSeconds, kOptional, "The lag in following, in seconds.", 0},
    {"look_damp", &kSeconds, kOptional, "The lag in turning, in seconds.", 0},
});
constexpr auto kDolly =
    std::to_array<Field>({
        {"track", &kTrackPath, kRequired,
         "The track's file. It is ridden each time that the camera takes over."},
        {"secs", &kDuration, kOptional,
         "How long the ride takes, in place of the track's own time."},
        {"speed", &kPositive, kOptional, "Or its speed, in metres a second."},
    }) +
    kTracking;

// In the order of `wire::Body`.
constexpr auto kBodyTables = std::to_array<Table>({
    {"fixed", "a fixed body", kFixed, 0, "Stands still, and may turn to follow a subject."},
    {"first_person", "a first-person body", kFirstPerson, 0, "Sees through the subject's eyes."},
    {"third_person", "a third-person body", kThirdPerson, 0,
     "Orbits the subject on an arm that walls shorten."},
    {"dolly", "a dolly", kDolly, 0, "Rides a track."},
});
constexpr auto kBodies = addresses(kBodyTables);
constexpr Type kBody{.form = Form::Variant, .variants = kBodies, .noun = "camera body"};

constexpr auto kBodyWords = wire::words(wire::Body{});
constexpr Type kBodyWord = word_of("camera body", kBodyWords);
constexpr Type kBodyList = list_of(kBodyWord);

constexpr auto kAnyModifier = std::to_array<Field>({
    {"name", &kName, kOptional, "What scripts call it."},
    {"enabled", &kFlag, kOptional, "", 1},
    {"weight", &kUnit, kOptional, "", 1},
    {"bodies", &kBodyList, kOptional, "The kinds of camera that it acts on."},
});
static_assert(kAnyModifier.size() == kSharedModifierFields);

constexpr auto kLookAt =
    kAnyModifier +
    std::to_array<Field>({
        {"blend_in", &kSeconds, kOptional, "Seconds to turn; it turns back in four fifths of that.",
         0.6},
        {"duration", &kSeconds, kOptional, "Seconds that it then holds.", 3},
        {"fov", &kOwnLens, kOptional, "The field of view that it zooms to; 0 for no zoom.", 45},
    });
constexpr auto kFocus =
    kAnyModifier +
    std::to_array<Field>({
        {"pull_time", &kSeconds, kOptional, "The lag, in seconds.", 0.4},
        {"max_distance", &kPositive, kOptional, "The focus with nothing to focus on.", 200},
        {"crosshair", &kFlag, kOptional, "Focuses on what is straight ahead, not on the subject.",
         0},
    });
constexpr auto kShake =
    kAnyModifier +
    std::to_array<Field>({
        {"max_yaw", &kNotNegative, kOptional, "Degrees, at full trauma.", 4},
        {"max_pitch", &kNotNegative, kOptional, "Likewise.", 4},
        {"max_roll", &kNotNegative, kOptional, "Likewise.", 6},
        {"max_offset", &kNotNegative, kOptional, "Metres, likewise.", 0},
        {"frequency", &kNotNegative, kOptional, "9 mixes about 2.4, 4.4 and 8.5 Hz.", 9},
        {"trauma_decay", &kNotNegative, kOptional, "Trauma lost each second.", 0.9},
    });
constexpr auto kRecoil =
    kAnyModifier + std::to_array<Field>({
                       {"stiffness", &kPositive, kOptional, "Of the spring.", 140},
                       {"damping", &kNotNegative, kOptional, "Of the spring.", 18},
                       {"random_yaw", &kNotNegative, kOptional,
                        "The most that a kick strays sideways, in degrees.", 1.2},
                   });
constexpr auto kLanding =
    kAnyModifier + std::to_array<Field>({
                       {"stiffness", &kPositive, kOptional, "Of the spring.", 120},
                       {"damping", &kNotNegative, kOptional, "Of the spring.", 14},
                       {"min_speed", &kNotNegative, kOptional,
                        "The slowest fall that dips, in metres a second.", 3},
                       {"dip_per_speed", &kNotNegative, kOptional,
                        "Metres of dip for each unit of speed above that.", 0.03},
                       {"max_dip", &kNotNegative, kOptional, "Metres.", 0.35},
                       {"pitch_per_metre", &kNotNegative, kOptional,
                        "Degrees that it nods for each metre of dip.", 12, "pitch_per_meter"},
                   });
constexpr Field kLag{"blend_time", &kSeconds, kOptional, "The lag, in seconds.", 0.15};
constexpr auto kLean =
    kAnyModifier +
    std::to_array<Field>({
        kLag,
        {"max_roll", &kNotNegative, kOptional, "Degrees.", 12},
        {"side_offset", &kNotNegative, kOptional, "Metres; a wall stops it short.", 0.35},
        {"dutch_angle", &kDegrees, kOptional, "A roll that is always there.", 0},
    });
constexpr auto kZoom =
    kAnyModifier +
    std::to_array<Field>({
        kLag,
        {"fov_scale", &kPositive, kOptional, "What the field of view is multiplied by.", 0.6},
        {"arm_pull", &kUnit, kOptional,
         "How much of the way to its subject a third-person camera moves.", 0.4},
        {"look_scale", &kUnit, kOptional, "What look input is multiplied by.", 0.5},
    });
constexpr auto kDamping =
    kAnyModifier + std::to_array<Field>({
                       {"position_half_life", &kSeconds, kOptional, "Seconds.", 0.08},
                       {"rotation_half_life", &kSeconds, kOptional, "Seconds.", 0.05},
                   });

// In the order of `wire::Effect`.
constexpr auto kModifierTables = std::to_array<Table>({
    {"look_at", "a look-at modifier", kLookAt, 0,
     "Turns to a point of interest. By default for first and third person."},
    {"focus", "a focus modifier", kFocus, 0, "Pulls focus to what is looked at."},
    {"shake", "a shake modifier", kShake, 0, "Shakes by the square of its trauma."},
    {"recoil", "a recoil modifier", kRecoil, 0,
     "Kicks and springs back. By default for first and third person."},
    {"landing", "a landing modifier", kLanding, 0,
     "Dips on landing. By default for first and third person."},
    {"lean", "a lean modifier", kLean, 0, "Leans round corners. By default for first person."},
    {"zoom", "a zoom modifier", kZoom, 0, "Zooms while it is held."},
    {"damping", "a damping modifier", kDamping, 0, "Trails the picture, but never across a cut."},
});
constexpr auto kModifierVariants = addresses(kModifierTables);
constexpr Type kModifier{.form = Form::Variant, .variants = kModifierVariants, .noun = "modifier"};
constexpr Type kModifiers = list_of(kModifier);

constexpr auto kCameraFields = std::to_array<Field>({
    {"name", &kName, kRequired, "What dialogues, volumes and scripts call it."},
    {"priority", &kPriority, kOptional,
     "Of its request when it is activated. The player's view has 10.", 50},
    {"live", &kFlag, kOptional, "Whether it is activated from the start.", 0},
    {"lens", &kLensRecord, kOptional, ""},
    {"body", &kBody, kRequired, "How it moves."},
    {"blend_in", &kBlendRecord, kOptional, "Used where the request gives no time."},
    {"modifiers", &kModifiers, kOptional, "Its own, which act before the director's."},
});
constexpr Table kCamera{
    .name = "Camera", .noun = "a camera", .fields = kCameraFields, .alias = "VirtualCamera"};
constexpr Type kCameraRecord = record_of(kCamera);
constexpr Type kCameras = list_of(kCameraRecord);

constexpr auto kDirectorFields = std::to_array<Field>({
    {"player_view", &kName, kOptional,
     "The camera that shows when nothing outranks it; by default the first in first or third "
     "person."},
    {"blend", &kBlendRecord, kOptional,
     "Used where neither the request nor the camera gives one, and after a sequence."},
    {"fov", &kViewLens, kOptional, "For cameras that give none.", 70},
    {"write_focus", &kFlag, kOptional, "Whether the output has a focus distance.", 1},
    {"modifiers", &kModifiers, kOptional, "They act on every camera."},
});
constexpr Table kDirector{"Director", "the director", kDirectorFields};
constexpr Type kDirectorRecord = record_of(kDirector);

constexpr auto kShapeWords = wire::spellings("box", "sphere");
constexpr Type kShapeWord = word_of("shape", kShapeWords);
constexpr auto kBoxFields = std::to_array<Field>({
    {"position", &kVec3, kRequired, "Its centre."},
    {"half_extents", &kExtents, kOptional, "Half its size as a box; by default 2 each way."},
    kYaw,
    {"rotation", &kQuaternion, kOptional, "In place of `yaw`, any rotation."},
    {"scale", &kScales, kOptional, "Multiplies its size."},
});
constexpr auto kVolumeFields =
    std::to_array<Field>({
        {"view", &kName, kRequired,
         "The camera that shows while the player view's subject is inside."},
        {"name", &kName, kOptional, "What the game calls it; by default the camera's name."},
        {"shape", &kShapeWord, kOptional, "", 0},
        {"radius", &kExtent, kOptional, "Its size as a sphere.", 2},
        kParent,
    }) +
    kBoxFields +
    std::to_array<Field>({
        {"priority", &kPriority, kOptional, "", 20},
        {"blend_in", &kSeconds, kOptional, "Seconds, on entering.", 0.6},
        {"blend_out", &kSeconds, kOptional, "Seconds, on leaving.", 0.6},
        {"blend_curve", &kCurve, kOptional, "On entering; by default `EaseInOut`.", {}, "curve"},
    });
constexpr Table kVolume{"Volume", "a volume", kVolumeFields};
constexpr Type kVolumeRecord = record_of(kVolume);
constexpr Type kVolumes = list_of(kVolumeRecord);

constexpr Table kObstacle{"Obstacle", "an obstacle", kBoxFields};
constexpr Type kObstacleRecord = record_of(kObstacle);
constexpr Type kObstacles = list_of(kObstacleRecord);

constexpr auto kInterestFields = std::to_array<Field>({
    {"name", &kName, kRequired, "What scripts call it."},
    {"label", &kText, kOptional, "What the player reads; by default its name."},
    {"position", &kVec3, kRequired, "Where it is."},
    kParent,
    {"radius", &kPositive, kOptional, "How near the subject must be.", 15},
    kYaw,
    {"cone", &kCone, kOptional, "The whole angle, around `yaw`, that the subject must be within.",
     360},
    {"needs_sight", &kFlag, kOptional, "Whether the camera must have a clear line to it.", 1},
    {"priority", &kPriority, kOptional, "The highest in range is the best, and then the nearest.",
     0},
    {"fov", &kViewLens, kOptional, "In place of the modifier's."},
    {"hold", &kDuration, kOptional, "Seconds, in place of the modifier's `duration`."},
    {"auto", &kFlag, kOptional, "Whether the camera turns to it unasked, once.", 0},
});
constexpr Table kInterest{"Point", "a point of interest", kInterestFields};
constexpr Type kInterestRecord = record_of(kInterest);
constexpr Type kInterests = list_of(kInterestRecord);

constexpr Type kOffAxis{.form = Form::Number, .range = {0, 90, true, true}};
constexpr auto kCoverageFields = std::to_array<Field>({
    {"priority", &kPriority, kOptional, "Of its request, which ends with the conversation.", 50},
    {"fov", &kViewLens, kOptional, "", 40},
    {"head", &kPositive, kOptional, "The height of the cameras, and of what they look at.", 1.6},
    {"distance", &kPositive, kOptional, "From a camera to the one whom it faces.", 2},
    {"angle", &kOffAxis, kOptional,
     "How far those cameras stand off the line between the two, in degrees.", 30},
    {"nearest", &kPositive, kOptional, "Staging moves two who are nearer than this.", 1},
    {"farthest", &kPositive, kOptional, "Or further apart than this.", 3},
});
constexpr Table kCoverage{"Coverage", "`coverage`", kCoverageFields};
constexpr Type kCoverageRecord = record_of(kCoverage);

constexpr auto kStandInFields =
    std::to_array<Field>({{"position", &kVec3, kRequired, "Where its feet are."}, kYaw}) +
    kBodyFields;
constexpr Table kStandIn{"", "a stand-in", kStandInFields};
constexpr Type kStandInRecord = record_of(kStandIn);
constexpr Type kStandIns = map_of(kStandInRecord);

constexpr auto kRigFields = std::to_array<Field>({
    kIdField,
    {"director", &kDirectorRecord, kOptional, ""},
    {"cameras", &kCameras, kRequired, "The virtual cameras."},
    {"volumes", &kVolumes, kOptional, "Places that have a camera of their own."},
    {"points_of_interest", &kInterests, kOptional, "What look-at modifiers can turn to."},
    {"coverage", &kCoverageRecord, kOptional, "How conversations are shot and staged."},
    {"stand_ins", &kStandIns, kOptional,
     "Where subjects and speakers stand, by name, in `cine play` and in the checks of the "
     "picture."},
    {"obstacles", &kObstacles, kOptional,
     "Boxes that stand in for the scenery, in `cine play` and in the checks of the picture."},
    kSetField,
});

constexpr auto kEaseWords = wire::words(Easing{});
constexpr Type kEase =
    word_of("easing", std::span(kEaseWords).first(static_cast<std::size_t>(Easing::Step)));
constexpr Type kPoints = list_of(kVec3, 2, "for a camera that stands still, use a `fixed` body");
constexpr auto kTrackFields = std::to_array<Field>({
    kIdField,
    {"points", &kPoints, kRequired, "What the spline passes through."},
    {"secs", &kDuration, kOptional, "How long the ride takes."},
    {"speed", &kPositive, kOptional, "In place of `secs`, its mean speed in metres a second."},
    {"ease", &kEase, kOptional, "Of the distance over the whole ride.", 0},
    {"look_at", &kVec3, kOptional,
     "A point to look at; by default the camera looks along the track."},
});

}  // namespace

constexpr std::array<const Table*, 2> kShapeTables{&kVolume, &kObstacle};
constexpr Table kRig{"Rig", "a rig", kRigFields};
constexpr Table kTrack{"Track", "a track", kTrackFields};

}  // namespace cine::read::camera
