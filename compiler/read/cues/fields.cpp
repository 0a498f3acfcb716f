#include "compiler/read/cues/fields.hpp"

#include "compiler/read/set.hpp"
#include "runtime/format/fields.hpp"

namespace cine::read::cues {

constexpr Type kWho{.form = Form::Name};
constexpr Type kWaited{.form = Form::Name};

namespace {

using namespace types;

constexpr Type kTarget{.form = Form::Target,
                       .least = 2,
                       .most = 3,
                       .item = &kCoordinate,
                       .noun = "[x, z] or [x, up, z]"};
constexpr Type kFacing = or_null(kTarget);
constexpr Type kGear = or_null(kClip);
constexpr auto kFrames = wire::spellings("world", "body");
constexpr Type kFrame = word_of("frame", kFrames);
constexpr Type kArgument{.form = Form::Scalar, .ceiling = {kUnbounded}, .nullable = true};
constexpr Type kArguments = list_of(kArgument);
constexpr Type kSceneName{.form = Form::Text, .vocabulary = Vocabulary::Scenes};

constexpr auto kEasingWords = wire::words(Easing{});
constexpr Type kDollyEase =
    word_of("easing", std::span(kEasingWords).first(static_cast<std::size_t>(Easing::Step)));
constexpr Type kFocalLength{.form = Form::Number, .range = {1, 10'000}};
constexpr Type kVia = list_of(kTarget);

constexpr auto kValueRules = std::to_array<ValueRule>({
    {"number", &kNotNegative},
    {"positive", &kPositive},
    {"finite", &kFinite},
    {"unit", &kUnit},
    {"angle", &kLens},
    {"flag", &kFlag},
    {"text", &kText},
    {"clip", &kGear},
    {"who", &kWho},
    {"waited", &kWaited},
    {"target", &kTarget},
    {"facing", &kFacing},
    {"frame", &kFrame},
    {"args", &kArguments},
});

constexpr auto kHead = std::to_array<Field>({
    {"at", &kSeconds, kRequired, "When it fires, in seconds on the cue clock."},
    {"do", &kLabel, kRequired, "The kind of cue."},
});
constexpr Field kWhoField{"who", &kWho, kRequired, "The cast member."};
constexpr Field kOver{"over", &kSeconds, kObvious, "How many seconds it takes, or 0 for at once.",
                      1};

constexpr auto kPlay = kHead + std::to_array<Field>({
                                   kWhoField,
                                   {"clip", &kClip, kRequired, "The animation."},
                                   {"holds", &kFlag, kObvious, "Whether its last pose is kept.", 0},
                                   {"rate", &kPositive, kObvious, "Its speed, with 1 as made.", 1},
                               });
constexpr auto kGesture = kHead + std::to_array<Field>({
                                      kWhoField,
                                      {"clip", &kClip, kRequired, "The animation."},
                                  });
constexpr auto kWalk =
    kHead +
    std::to_array<Field>({
        kWhoField,
        {"to", &kTarget, kRequired, "Where to go."},
        {"gear", &kGear, kObvious, "The clip that sets the speed, or null for the sheet's `pace`."},
        {"limit", &kDuration, kOptional,
         "Seconds after which the walk is given up; by default the sheet's."},
    });
constexpr auto kFace =
    kHead + std::to_array<Field>({
                kWhoField,
                {"to", &kFacing, kRequired, "What to keep facing, or null to stop."},
            });
constexpr auto kSay =
    kHead +
    std::to_array<Field>({
        kWhoField,
        {"text", &kText, kRequired, "The line."},
        {"for", &kDuration, kObvious,
         "How many seconds it shows. With `cue_defaults`, it is as long as the text takes to "
         "read."},
        {"voice", &kSound, kOptional, "A sound from the speaker."},
        {"key", &kText, kOptional,
         "A stable name for the line; by default the asset's id and the cue's index."},
        added({"off_screen", &kFlag, kOptional, "Whether the speaker is meant not to be seen.", 0}),
    });
constexpr auto kWait =
    kHead + std::to_array<Field>({
                {"who", &kWaited, kOptional, "The member whose walk is waited for, or `line`."},
                {"on", &kText, kOptional, "In place of `who`, a custom kind that holds."},
            });
constexpr auto kShot =
    kHead +
    std::to_array<Field>({
        {"name", &kText, kObvious, "A label for messages and logs."},
        {"pos", &kTarget, kRequired,
         "Where the camera is. With `follows`, three numbers from that member's feet."},
        {"look", &kTarget, kRequired, "What it looks at."},
        {"fov", &kLens, kOptional, "Degrees; by default the sheet's."},
        {"over", &kSeconds, kObvious, "How many seconds the dolly takes, or 0 for a cut.", 0},
        {"follows", &kWho, kOptional, "A member to move with."},
        {"frame", &kFrame, kOptional, "With `follows`, whether the offset turns with the member.",
         0},
        added({"lens", &kFocalLength, kOptional,
               "In place of `fov`, millimetres on a full frame, which is 24 mm high."}),
        added(
            {"roll", &kFinite, kOptional, "Degrees clockwise, as seen from behind the camera.", 0}),
        added({"ease", &kDollyEase, kOptional, "How the dolly speeds up and slows down.", 3}),
        added(
            {"level", &kFlag, kOptional,
             "Whether the dolly keeps the horizon level, and `look` in view; by default only with "
             "`cue_defaults` or `via`."}),
        added({"via", &kVia, kOptional, "Up to 16 places that the dolly passes, on a spline."}),
    });
constexpr auto kFade = kHead + std::to_array<Field>({
                                   {"to", &kUnit, kRequired, "How black, with 0 for clear."},
                                   kOver,
                               });
constexpr auto kBars = kHead + std::to_array<Field>({
                                   {"on", &kFlag, kRequired, "Whether the letterbox shows."},
                                   kOver,
                               });
constexpr auto kShake =
    kHead +
    std::to_array<Field>({
        {"over", &kDuration, kObvious, "How many seconds it takes to die down.", 0.5},
        {"amp", &kNotNegative, kRequired, "How far it moves the camera at first, in metres."},
    });
constexpr auto kSoundCue =
    kHead + std::to_array<Field>({
                {"cue", &kSound, kRequired, "The sound."},
                {"where", &kTarget, kOptional, "A fixed place for it."},
                {"who", &kWho, kOptional, "In place of `where`, a member to attach it to."},
            });
constexpr auto kMusicCue = kHead + std::to_array<Field>({
                                       {"name", &kMusic, kRequired, "The track, or \"\" for none."},
                                   });
constexpr auto kPrepare =
    kHead + std::to_array<Field>({
                {"where", &kTarget, kRequired, "Where the land is to be made ready."},
            });

constexpr auto kKindTables = std::to_array<Table>({
    {"play", "a `play` cue", kPlay, 0,
     "Starts a full-body animation. It takes no time on the clock."},
    {"gesture", "a `gesture` cue", kGesture, 0, "Starts an upper-body animation."},
    {"walk", "a `walk` cue", kWalk, 0, "Sends a member somewhere, in place of its last walk."},
    {"face", "a `face` cue", kFace, 0,
     "Keeps a member turned to something whenever it is not walking."},
    {"say", "a `say` cue", kSay, 0, "Shows a line, in place of any that is showing."},
    {"wait", "a `wait` cue", kWait, 0,
     "Holds the cue clock until a walk, the line or a custom cue is over."},
    {"shot", "a `shot` cue", kShot, 0, "Cuts or dollies the camera. The first must be a cut."},
    {"fade", "a `fade` cue", kFade, 0, "Fades to or from black."},
    {"bars", "a `bars` cue", kBars, 0, "Slides the letterbox in or out."},
    {"shake", "a `shake` cue", kShake, 0, "Shakes the camera, in place of any earlier shake."},
    {"sound", "a `sound` cue", kSoundCue, 0, "Plays a sound once."},
    {"music", "a `music` cue", kMusicCue, 0, "Changes the music, which outlasts the cutscene."},
    {"prepare", "a `prepare` cue", kPrepare, 0,
     "Asks the game to load the land where a later cut lands."},
});
constexpr auto kKinds = addresses(kKindTables);
constexpr Type kCues = list_of(kCue);

constexpr auto kMemberFields =
    std::to_array<Field>({
        {"kind", &kText, kObvious,
         "The kind of the entity that plays the member. With `cue_defaults`, it is the stage's, or "
         "else `actor`."},
        {"name", &kText, kObvious,
         "That entity's name. With `cue_defaults`, it is the member's own."},
        added({"at", &kTarget, kOptional,
               "Where it starts: a point or a mark. By default it is where the stage says."}),
        added({"faces", &kTarget, kOptional, "What it starts turned to."}),
    }) +
    kBodyFields;
constexpr Table kMember{"", "a cast member", kMemberFields};
constexpr Type kMemberRecord = record_of(kMember);
constexpr Type kCast = map_of(kMemberRecord);

constexpr auto kSheetFields = std::to_array<Field>({
    kIdField,
    {"end", &kSeconds, kObvious,
     "When the cutscene finishes, on the cue clock. With `cue_defaults`, it is when its last cue "
     "is over."},
    {"reach", &kNotNegative, kObvious, "How near a walk must come to a cast member, in metres.",
     1.2},
    {"stop", &kNotNegative, kObvious, "How near a walk must come to a mark or a point, in metres.",
     0.25},
    {"head", &kFinite, kObvious, "How far above a member's feet a shot aims, in metres.", 1.6},
    {"fov", &kLens, kObvious, "The field of view of a shot that gives none, in degrees.", 50},
    {"pace", &kPositive, kObvious, "The speed of a walk with no gear, in metres a second.", 1.4},
    {"limit", &kDuration, kObvious, "The seconds allowed for a walk that gives none.", 20},
    {"go", &kSceneName, kOptional, "The scene to change to at the end."},
    {"arrive", &kArguments, kOptional, "Values that go with `go`."},
    {"auto", &kFlag, kOptional, "Whether it starts unasked.", 0},
    kSetField,
    {"cast", &kCast, kRequired, "The members, by the names that cues use."},
    {"marks", &kMarks, kOptional, "Named spots, each with null if the game places it."},
    {"cues", &kCues, kRequired, "The cues. Those with one `at` fire in the order written."},
});

}  // namespace

constexpr Table kAnyCue{"", "a cue", kHead};
constexpr Type kCue{.form = Form::Variant,
                    .table = &kAnyCue,
                    .variants = kKinds,
                    .tag = "do",
                    .noun = "kind of cue"};
constexpr Table kCueSheet{"Cues", "a cue sheet", kSheetFields};

std::span<const ValueRule> value_rules() {
  return kValueRules;
}

}  // namespace cine::read::cues
