#include "compiler/read/dialogue/fields.hpp"

#include "compiler/read/blend.hpp"

namespace cine::read::dialogue {
namespace {

using namespace types;

constexpr Type kId{.form = Form::Id};
constexpr Type kFile{.form = Form::Path, .vocabulary = Vocabulary::Files};
constexpr Type kTrackFile{.form = Form::Path, .vocabulary = Vocabulary::Tracks};
constexpr Type kCamera{.form = Form::Name, .vocabulary = Vocabulary::Cameras};
constexpr Type kEventName{.form = Form::Text, .vocabulary = Vocabulary::Events};
constexpr Type kFunction{.form = Form::Text, .vocabulary = Vocabulary::Functions};
constexpr Type kStyle{.form = Form::Text, .vocabulary = Vocabulary::Styles};
constexpr Type kTags = list_of(kLabel);
constexpr auto kOnceWords = wire::spellings("game");
constexpr Type kOnce{.form = Form::Flag, .words = kOnceWords, .noun = "value of `once`"};
constexpr Type kFlagNames = list_of(kName);
constexpr Type kFlagValue{
    .form = Form::FlagOrInteger, .range = {INT32_MIN, INT32_MAX}, .ceiling = {kUnbounded}};
constexpr Type kCharacter{.form = Form::Integer, .range = kFromZero};
constexpr Type kColor{.form = Form::Numbers,
                      .least = 3,
                      .most = 4,
                      .item = &kUnit,
                      .noun = "(red, green, blue, alpha)"};
constexpr Type kPitchRange{
    .form = Form::Numbers, .least = 2, .most = 2, .item = &kPositive, .noun = "(lowest, highest)"};

constexpr Field kVcam{"vcam", &kCamera, kRequired, "The camera."};
constexpr auto kActivate = std::to_array<Field>({
    kVcam,
    {"blend", &kCurve, kOptional, "The curve; by default the camera's or the director's."},
    {"secs", &kSeconds, kOptional, "How long the blend takes; by default likewise."},
    kLevelField,
});
constexpr auto kBlendTo = std::to_array<Field>({
    kVcam,
    {"blend", &kCurve, kRequired, "The curve."},
    {"secs", &kSeconds, kRequired, "How long the blend takes."},
    kLevelField,
});
constexpr auto kPlayTrack = std::to_array<Field>({
    kVcam,
    {"track", &kTrackFile, kRequired, "The track's file."},
});
constexpr auto kRelease = std::to_array<Field>({
    kVcam,
    {"secs", &kSeconds, kOptional, "How long the blend away from it takes."},
});
constexpr auto kCoverShots = wire::words(wire::CoverShot{});
constexpr Type kCoverShot = word_of("shot", kCoverShots);
constexpr auto kCover = std::to_array<Field>({
    {"shot", &kCoverShot, kRequired, "Whom to show."},
});
constexpr auto kCameraOpTables = std::to_array<Table>({
    {"Activate", "`Activate`", kActivate, 0, "Makes a camera live, at its own priority."},
    {"BlendTo", "`BlendTo`", kBlendTo, 0, "The same, with a blend of its own."},
    {"PlayTrack", "`PlayTrack`", kPlayTrack, 0, "Makes a camera live, and rides it along a track."},
    {"Release", "`Release`", kRelease, 0, "Lets a live camera go."},
    {"Cover", "`Cover`", kCover, 1, "Cuts to the best automatic shot of the conversation."},
});
constexpr auto kCameraOps = addresses(kCameraOpTables);

constexpr Field kFlagKey{"key", &kName, kRequired, "The flag or the variable."};
constexpr Field kOver{"over", &kSeconds, kRequired, "How many seconds it takes."};

constexpr auto kScript = std::to_array<Field>({
    {"fn_name", &kFunction, kRequired, "The function."},
    {"arg", &kText, kOptional, "Its argument; by default empty."},
});
constexpr auto kCameraAction = std::to_array<Field>({{"op", &kCameraOp, kRequired, "What to do."}});
constexpr auto kVfx = std::to_array<Field>({{"effect", &kEffect, kRequired, "The effect."}});
constexpr auto kSetFlag = std::to_array<Field>({
    kFlagKey,
    {"value", &kFlagValue, kRequired, "What it becomes. `false` is 0 and `true` is 1."},
});
constexpr auto kAdd = std::to_array<Field>({
    kFlagKey,
    {"by", &kInt32, kRequired, "What to add, which may be negative."},
});
constexpr auto kSet = std::to_array<Field>({
    kFlagKey,
    {"to", &kExpression, kRequired,
     "An expression. Text in it has quotes of its own: `\"'wary'\"`.", std::nullopt, "value"},
});
constexpr auto kPlay = std::to_array<Field>({
    {"asset", &kAssetId, kRequired, "The id of a dialogue, a cue sheet or a scene."},
    {"entry", &kName, kOptional, "One of its `entries`; by default `start`."},
});
constexpr auto kPause = std::to_array<Field>({{"secs", &kSeconds, kRequired, "How long."}});
constexpr auto kAwait = std::to_array<Field>({
    {"name", &kEventName, kRequired, "What the game is asked to do."},
    {"limit", &kDuration, kRequired, "The seconds after which the dialogue goes on regardless."},
    {"sets", &kFlagNames, kOptional, "The flags and variables that the game's answer may set."},
});
constexpr auto kAnimate = std::to_array<Field>({
    {"who", &kId, kRequired, "The speaker."},
    {"clip", &kClip, kRequired, "The animation."},
});
constexpr auto kSoundAction = std::to_array<Field>({{"cue", &kSound, kRequired, "The sound."}});
constexpr auto kMusicAction =
    std::to_array<Field>({{"name", &kMusic, kRequired, "The track, or \"\" for none."}});
constexpr auto kFade =
    std::to_array<Field>({{"to", &kUnit, kRequired, "How black, with 0 for clear."}, kOver});
constexpr auto kBars =
    std::to_array<Field>({{"on", &kFlag, kRequired, "Whether the letterbox shows."}, kOver});
constexpr auto kShake = std::to_array<Field>({
    {"amp", &kNotNegative, kRequired, "How far it moves the camera at first, in metres."},
    {"over", &kDuration, kRequired, "How many seconds it takes to die down."},
});
constexpr auto kEvent = std::to_array<Field>({
    {"name", &kEventName, kRequired, "The event."},
    {"arg", &kLabel, kOptional, "Text that goes with it."},
});

constexpr auto kActionTables = std::to_array<Table>({
    {"Script", "`Script`", kScript, 0, "Calls a function of the game's script."},
    {"Camera", "`Camera`", kCameraAction, 0, "Gives the camera director an order."},
    {"Vfx", "`Vfx`", kVfx, 0, "Plays a visual effect."},
    {"Flag", "`Flag`", kSetFlag, 0, "Sets a story flag."},
    {"Add", "`Add`", kAdd, 0, "Counts a flag up or down."},
    {"Pause", "`Pause`", kPause, 0, "Holds the typing, or the timeline that it is on."},
    {"Await", "`Await`", kAwait, 0, "Holds likewise, until the game answers."},
    {"Animate", "`Animate`", kAnimate, 0, "Starts an animation."},
    {"Sound", "`Sound`", kSoundAction, 0, "Plays a sound once."},
    {"Music", "`Music`", kMusicAction, 0, "Changes the music."},
    {"Fade", "`Fade`", kFade, 0, "Fades to or from black."},
    {"Bars", "`Bars`", kBars, 0, "Slides the letterbox in or out."},
    {"Shake", "`Shake`", kShake, 0, "Shakes the camera."},
    {"Event", "`Event`", kEvent, 0, "Raises an event of the game's own."},
    {"Set", "`Set`", kSet, 0, "Gives a variable or a flag the value of an expression."},
    {"Play", "`Play`", kPlay, 0, "Plays another asset to its end."},
});
constexpr auto kActions = addresses(kActionTables);
constexpr Type kActionList = list_of(kAction);
constexpr Field kActionField{"action", &kAction, kRequired, "What happens."};

constexpr auto kEmbeddedFields = std::to_array<Field>({
    {"at_char", &kCharacter, kOptional,
     "How many characters show when it fires, up to the line's length."},
    {"at_text", &kText, kOptional,
     "In place of `at_char`, a phrase that stands once in the line. It fires just before that."},
    kActionField,
});
constexpr Table kEmbedded{"Embedded", "an embedded event", kEmbeddedFields};
constexpr Type kEmbeddedRecord = record_of(kEmbedded);
constexpr Type kEvents = list_of(kEmbeddedRecord);

constexpr auto kKeyFields = std::to_array<Field>({
    {"at", &kSeconds, kRequired, "Seconds from the start of the node."},
    kActionField,
});
constexpr Table kKey{"Key", "a timeline key", kKeyFields};
constexpr Type kKeyRecord = record_of(kKey);
constexpr Type kTimeline = list_of(kKeyRecord);

constexpr Field kNodeId{"id", &kId, kRequired,
                        "What other nodes call it. Saves survive edits best with names."};
constexpr Field kNext{"next", &kId, kRequired, "The node that follows."};
constexpr Field kTextKey{
    "key", &kText, kOptional,
    "A stable name for the text; by default made from the asset's id and the node's."};
constexpr Field kTagsField{"tags", &kTags, kOptional, "Labels for the game."};
constexpr Field kTimelineField{"timeline", &kTimeline, kOptional,
                               "Actions by time. The node lasts at least until the last."};
constexpr Field kSpeed{"speed", &kPositive, kOptional,
                       "Characters a second: the line's, else the speaker's, else the dialogue's.",
                       30};

constexpr auto kOptionFields = std::to_array<Field>({
    {"text", &kShownText, kRequired, "What the player reads."},
    kNext,
    {"if", &kCondition, kOptional, "A condition under which it is offered."},
    {"once", &kOnce, kOptional,
     "Whether it is gone once taken: with `true` for the rest of the conversation, and with `Game` "
     "for good.",
     0},
    kTagsField,
    kTextKey,
});
constexpr Table kOption{"Option", "an option", kOptionFields, 2};
constexpr Type kOptionRecord = record_of(kOption);
constexpr Type kOptions = list_of(kOptionRecord, 1);

constexpr auto kLine = std::to_array<Field>({
    kNodeId,
    {"speaker", &kId, kOptional, "A speaker's id or index; none for narration."},
    {"text", &kShownText, kRequired, "The line."},
    {"to", &kId, kOptional, "Whom it is said to, for the camera."},
    kSpeed,
    {"audio", &kFile, kOptional, "A recording."},
    {"secs", &kSeconds, kOptional, "The least time that the line lasts.", 0},
    kTextKey,
    kTagsField,
    {"off_screen", &kFlag, kOptional, "Whether the speaker is meant not to be seen.", 0},
    {"events", &kEvents, kOptional, "Actions by character."},
    kTimelineField,
    kNext,
});
constexpr auto kChoice = std::to_array<Field>({
    kNodeId,
    {"prompt", &kShownText, kOptional, "Shown whole above the options."},
    kTextKey,
    kTimelineField,
    {"options", &kOptions, kRequired, "What the player may choose."},
});
constexpr auto kBranch = std::to_array<Field>({
    kNodeId,
    {"if", &kCondition, kRequired, "The condition."},
    {"then", &kId, kRequired, "The node that follows if it holds."},
    {"else", &kId, kRequired, "The node that follows if it does not."},
});
constexpr auto kWayFields = std::to_array<Field>({
    {"next", &kId, kRequired, "The node that follows; it may also be written by itself."},
    {"if", &kCondition, kOptional, "A condition under which this way is open."},
});
constexpr Table kWay{"Way", "a way of a pick", kWayFields, 1};
constexpr Type kWayRecord = record_of(kWay);
constexpr Type kWays = list_of(kWayRecord, 1);
constexpr auto kPickOrders = wire::spellings("first", "sequence", "cycle", "random");
constexpr Type kPickOrder = word_of("way to pick", kPickOrders);
constexpr auto kPick = std::to_array<Field>({
    kNodeId,
    {"how", &kPickOrder, kRequired,
     "The first way that is open; the next in order, staying on the last; the next in a circle; or "
     "any but the previous."},
    {"of", &kWays, kRequired, "The ways on."},
    {"else", &kId, kOptional, "The node that follows if no way is open."},
});
constexpr auto kDo = std::to_array<Field>({
    kNodeId,
    {"actions", &kActionList, kRequired, "They run in order, before any timeline."},
    kTimelineField,
    kNext,
});
constexpr std::array kEnd{kNodeId, kTimelineField};

constexpr auto kNodeTables = std::to_array<Table>({
    {"Line", "a line", kLine, 0, "Text that is typed out, and waits for a press."},
    {"Choice", "a choice", kChoice, 0, "The player picks the way on."},
    {"Branch", "a branch", kBranch, 0, "A condition picks the way on."},
    {"Pick", "a pick", kPick, 0, "One of several ways on. Its place is kept in the saved game."},
    {"Do", "a `Do` node", kDo, 0, "Actions without text."},
    {"End", "an end", kEnd, 0, "The conversation is over."},
});
constexpr auto kNodeVariants = addresses(kNodeTables);
constexpr Type kNode{.form = Form::Variant, .variants = kNodeVariants, .noun = "kind of node"};
constexpr Type kNodes = list_of(kNode, 1);

constexpr auto kSpeakerFields = std::to_array<Field>({
    {"name", &kShownText, kRequired, "What the player reads."},
    {"id", &kId, kOptional, "What lines call the speaker; by default the name."},
    {"color", &kColor, kOptional, "Each part from 0 to 1; by default white."},
    {"voice", &kFile, kOptional, "The sound of a blip."},
    {"pitch", &kPitchRange, kOptional, "The range of the blips' pitch; by default 0.95 to 1.05."},
    {"portrait", &kFile, kOptional, "A picture."},
    kSpeed,
});
constexpr Table kSpeaker{"Speaker", "a speaker", kSpeakerFields};
constexpr Type kSpeakerRecord = record_of(kSpeaker);
constexpr Type kSpeakers = list_of(kSpeakerRecord);

constexpr Type kParticipants = list_of(kId);
constexpr auto kStagingFields = std::to_array<Field>({
    {"who", &kParticipants, kRequired, "The two speakers."},
    {"limit", &kDuration, kRequired, "The seconds after which the conversation begins regardless."},
});
constexpr Table kStaging{"Staging", "`staging`", kStagingFields};
constexpr Type kStagingRecord = record_of(kStaging);
constexpr Type kEntries = map_of(kId);

constexpr auto kDialogueFields = std::to_array<Field>({
    kIdField,
    {"speakers", &kSpeakers, kRequired, "Those who speak."},
    {"style", &kStyle, kOptional, "The look of the dialogue box."},
    kSpeed,
    {"markup", &kFlag, kOptional,
     "Whether its texts hold `{values}` and `[markup]`; by default as cine.yaml says."},
    {"staging", &kStagingRecord, kOptional, "Moves two speakers into place first."},
    {"start", &kId, kRequired, "The first node."},
    {"entries", &kEntries, kOptional, "Other ways in, each a name with its node."},
    {"nodes", &kNodes, kRequired, "The nodes, in any order."},
});

}  // namespace

constexpr Type kCondition{.form = Form::Text};
constexpr Type kExpression{.form = Form::Label};
constexpr Type kShownText{.form = Form::Text};
constexpr Type kAssetId{.form = Form::Name};
constexpr Type kCameraOp{.form = Form::Variant, .variants = kCameraOps, .noun = "camera operation"};
constexpr Type kAction{.form = Form::Variant, .variants = kActions, .noun = "action"};
constexpr Table kDialogue{"Dialogue", "a dialogue", kDialogueFields};

}  // namespace cine::read::dialogue
