#include "compiler/diagnostics/reading_rules.hpp"

#include <array>

namespace cine::rules {

const Rule kEncoding{
    .name = "encoding",
    .always_error = true,
    .summary = "The file is not UTF-8, nor UTF-16 with a byte order mark",
    .explanation =
        "A legacy encoding such as Windows-1252 cannot be told from its relatives, so guessing "
        "would put wrong letters on the screen. Save the file as UTF-8.",
    .example = "text: Caf\uFFFD",
};

const Rule kSyntax{
    .name = "syntax",
    .always_error = true,
    .summary = "The file is not well-formed YAML, JSON, RON or Yarn",
    .explanation =
        "The extension decides the syntax. Nothing after the slip can be trusted, so a file gets "
        "one such error at a time; in Yarn, each line may get one. In YAML, most come from "
        "unquoted text that holds a colon or "
        "begins with punctuation: put it in double quotes.",
    .example = "text: Wait: what?",
};

const Rule kLimit{
    .name = "limit",
    .always_error = true,
    .summary = "The file goes past one of cine's limits",
    .explanation =
        "A file may have 64 MiB and 128 levels, and YAML aliases may add four million nodes to it. "
        "A time may be 10^8 seconds, a whole play 10^9 seconds, and a coordinate 10^9 metres "
        "either way. Within these, clocks cannot overflow and checking stays quick.",
    .example = "{ \"end\": 1e12 }",
};

const Rule kUnknownDocument{
    .name = "unknown-document",
    .always_error = true,
    .summary = "A file that should be cine content is not",
    .explanation =
        "A scene has two of `id`, `duration` and `tracks`; a cue sheet two of `cues`, `cast`, "
        "`end` and `pace`; a dialogue begins `Dialogue(` or has two of `speakers`, `start` and "
        "`nodes`; a rig begins `Rig(` or has two of `director`, `cameras` and a name like "
        "`*.rig.yaml`; a track begins `Track(` or has `points`, and `secs` or `speed`. Other files "
        "in a folder are skipped, but one that you name is never passed over in silence. Nor is "
        "one among a project's listed `sources` that is empty or does not parse: that is a "
        "warning. A file that has a kind's fields at its top, but none of that kind's content "
        "under "
        "them, may be another tool's, and gets this one error in place of many.",
    .example = "Prefab(name: \"lamp\")",
};

const Rule kDuplicateKey{
    .name = "duplicate-key",
    .always_error = true,
    .summary = "A field or key is written twice",
    .explanation =
        "Most parsers keep the last and drop the first without a word. This often follows a merge, "
        "or a list item that has lost its dash.",
    .example = "- tick: 0\n  position: [0, 2, 0]\n  tick: 40",
};

const Rule kOverriddenField{
    .name = "overridden-field",
    .severity = Severity::Warning,
    .summary = "A field has no effect, because another one decides",
    .explanation =
        "Scenes allow several spellings of a field, and options both on a track and in its `data`. "
        "Of two spellings the one that the format lists first counts; of one spelling in two "
        "places, the later. A camera's look-at likewise ignores a target that its mode does not "
        "use.",
    .example = "path-mode: spline\ndata: {path-mode: linear}",
};

const Rule kMissingField{
    .name = "missing-field",
    .always_error = true,
    .summary = "A required field is not there",
    .explanation =
        "Unless the project sets `cue_defaults`, cue sheets have no defaults: even a "
        "sheet with no walks needs `reach`, `stop`, `pace` and `limit`, and a walk needs `gear`, "
        "if only as `null`.",
    .example = "{ \"at\": 1, \"do\": \"say\", \"who\": \"ferryman\", \"text\": \"Aboard!\" }",
};

const Rule kMisspeltField{
    .name = "misspelt-field",
    .always_error = true,
    .summary = "An unknown field is close to a known one",
    .explanation =
        "An engine would ignore it, and the setting would silently not apply. If the field is "
        "meant for another tool, begin its name with `x-`, `_` or `$`.",
    .example = "{ \"do\": \"shot\", \"folows\": \"ferryman\" }",
};

const Rule kUnknownField{
    .name = "unknown-field",
    .severity = Severity::Warning,
    .summary = "A field means nothing to cine",
    .explanation =
        "It is a warning in scenes and cue sheets, whose engines allow extras, and an error "
        "elsewhere. Fields that begin with `x-`, `_` or `$` are ignored, and `metadata` may hold "
        "anything.",
    .example = "{ \"at\": 0, \"do\": \"music\", \"name\": \"calm\", \"reviewer\": \"audio team\" }",
};

const Rule kBadValue{
    .name = "bad-value",
    .always_error = true,
    .summary = "A value has the wrong type, is out of range, or does not fit its neighbours",
    .explanation =
        "Nothing is coerced: a quoted number is text, and `1` is not `true`. Where YAML parsers "
        "disagree about a number, as with `010` and `1:30`, cine refuses it rather than pick a "
        "side.",
    .example = "{ \"at\": 2, \"do\": \"fade\", \"to\": 100, \"over\": 1 }",
};

const Rule kDecimalComma{
    .name = "decimal-comma",
    .severity = Severity::Warning,
    .summary = "A comma in a list of numbers may have been meant as a decimal point",
    .explanation =
        "A place may have two numbers or three, and a colour three or four, so a decimal comma can "
        "make another value that is just as valid. The sign is a comma with no space after it "
        "among others that have one.",
    .example = "\"to\": [12,5, -4]",
};

const Rule kTextCutShort{
    .name = "text-cut-short",
    .severity = Severity::Warning,
    .summary = "Unquoted YAML text ends at a `#` that looks like part of it",
    .explanation =
        "In YAML a `#` after a space begins a comment, so the rest of the line is lost. Quote the "
        "text, or put a space after the `#` if it really is a comment.",
    .example = "text: Try berth #4",
};

const Rule kUnknownTarget{
    .name = "unknown-target",
    .always_error = true,
    .summary = "A name refers to nothing",
    .explanation =
        "Cast members, marks, actors, speakers and nodes must exist, in exactly that spelling. "
        "Marks come from the cue sheet's `marks`, from its stage, and from `names.marks` in "
        "cine.yaml; give `null` as the place of one that the game sets as it runs. Cameras, sounds "
        "and other names for the game are checked once the project declares them. So are files, "
        "once it gives `assets`, and in exactly that letter case: a path that works on Windows by "
        "luck fails on consoles and Linux.",
    .example =
        "{ \"at\": 1, \"do\": \"walk\", \"who\": \"ferryman\", \"to\": \"jety\", \"gear\": null }",
};

const Rule kDuplicateId{
    .name = "duplicate-id",
    .always_error = true,
    .summary = "Two things share an id",
    .explanation =
        "Nodes, speakers, actors and line keys are unique within their asset, and assets within a "
        "project and within a `.cine` file. Otherwise a reference could mean either.",
    .example = "nodes: [End(id: 4), End(id: 4)]",
};

const Rule kTypeMismatch{
    .name = "type-mismatch",
    .always_error = true,
    .summary = "A part of an expression has the wrong type",
    .explanation =
        "The types are bool, int, number, text and enumerations. An int serves as a number, and a "
        "flag as an int or a bool. Nothing else is converted unless you ask: `round`, `floor` and "
        "`ceil` make an int of a number.",
    .example = "Branch(id: 0, if: \"hero > 3\", then: 1, else: 2)",
};

const Rule kBadMarkup{
    .name = "bad-markup",
    .always_error = true,
    .summary = "The markup in a text is malformed, or does not close",
    .explanation =
        "With `markup: true`, `[` begins a marker and `{` a value. Every marker must be closed in "
        "the same text. Write `\\[` and `\\{` for the characters themselves.",
    .example = "text: \"That is [i]my boat.\"",
};

const Rule kPlayCycle{
    .name = "play-cycle",
    .always_error = true,
    .summary = "An asset plays itself, directly or through others",
    .explanation =
        "A `Play` returns when its asset has ended, so a circle of them would never return. To go "
        "back to an earlier part of a conversation, use `next`.",
    .example = "// In shop.ron:\nPlay(asset: \"shop\", entry: \"late\")",
};

const Rule kUnknownPathMode{
    .name = "unknown-path-mode",
    .severity = Severity::Warning,
    .summary = "A track's path mode or heading is not known, so the plainest is used",
    .explanation =
        "The path modes are `linear`, and `spline` or its other name `catmull-rom`; any other "
        "moves in straight lines. A `heading` other than `tangent` or `follow_path` takes the "
        "keyed angles.",
    .example = "path-mode: bezier",
};

const Rule kYawOutOfRange{
    .name = "yaw-out-of-range",
    .severity = Severity::Warning,
    .summary = "A yaw beyond ±180 degrees wraps round",
    .explanation =
        "Keyed angles always turn the short way, so a key at 360 after one at 0 does not turn at "
        "all. For more than a half turn, add keys between.",
    .example = "- {tick: 40, position: [0, 2, 0], yaw: 270}",
};

const Rule kFovReset{
    .name = "fov-reset",
    .severity = Severity::Warning,
    .summary = "A camera key without `fov` zooms back to 70 degrees",
    .explanation =
        "Unlike the angles, the field of view does not carry over from the key before. Write it on "
        "the key to say which you mean.",
    .example = "- {tick: 0, position: [0, 2, 0], fov: 40}\n- {tick: 40, position: [4, 2, 0]}",
};

const Rule kMissingStageFile{
    .name = "missing-stage-file",
    .severity = Severity::Warning,
    .summary = "A file that a stage is built from cannot be found",
    .explanation =
        "A stage may take marks and cast from `extends`, from `actorsFile`, and as a manager from "
        "its child scenes. cine goes on without the missing part, so names from it are unknown.",
    .example = "{ \"extends\": \"coast.partial_scene.json\" }",
};

const Rule kStageSetup{
    .name = "stage-setup",
    .summary = "A stage cannot play its cue sheet",
    .explanation =
        "The engine refuses a cast member whose kind is not in `world.cutscene.kinds` or who is "
        "listed before the cutscene actor, and a stage with two cutscene actors. It is a warning "
        "if `script` is not among the loader's assets, or a mark has no `at`. In a scene that "
        "lists `cutscene` in its `plugins`, it is also one if that is out of order, the `actors` "
        "lack the cutscene actor, or a panel that the cues draw on is missing.",
    .example = "\"actors\": [{ \"is\": \"sailor\", \"name\": \"Osk\" }, { \"is\": \"cutscene\" }]",
};

const Rule kCastNotOnStage{
    .name = "cast-not-on-stage",
    .severity = Severity::Warning,
    .summary = "A cast member is not among its stage's actors",
    .explanation =
        "The cutscene cannot start until an entity of that kind and name exists. That is fine if "
        "the game creates it as it runs, and otherwise a slip in the name.",
    .example = "\"cast\": { \"ferryman\": { \"kind\": \"sailor\", \"name\": \"Oks\" } }",
};

const Rule kYawInDegrees{
    .name = "yaw-in-degrees",
    .severity = Severity::Warning,
    .summary = "A stage's yaw is more than a whole turn, so it was probably meant as degrees",
    .explanation =
        "Stages give yaw in radians, although scenes and rigs give it in degrees. 90 radians is "
        "fourteen turns and 117 degrees; a quarter turn is 1.571. Only actors of a kind that can "
        "be cast are checked.",
    .example = "{ \"is\": \"sailor\", \"name\": \"Osk\", \"yaw\": 90 }",
};

const Rule kForeignTrack{
    .name = "foreign-track",
    .severity = Severity::Warning,
    .summary = "A file that is named as a camera track is not one of cine's",
    .explanation =
        "It is neither checked nor baked, and the director cannot ride it. That is fine if the "
        "game has a track format of its own, and otherwise the path leads to the wrong file.",
    .example = "Camera(op: PlayTrack(vcam: \"crane\", track: \"notes/crane.txt\"))",
};

const Rule kMisplacedCommand{
    .name = "misplaced-command",
    .severity = Severity::Warning,
    .summary = "In Yarn, something that looks like a command will not run as one",
    .explanation =
        "A command stands on a line of its own, between `<<` and `>>`. Without those it is shown "
        "to the player as a line, and so is any text after it. A misspelt keyword, such as `jmup`, "
        "makes a command for the game, which changes nothing in the story.",
    .example = "<wait 1>",
};

const Rule kIndentation{
    .name = "indentation",
    .severity = Severity::Warning,
    .summary = "In Yarn, a line is indented under an option but does not belong to it",
    .explanation =
        "An option's lines end at the first line that is indented less than the first of them, "
        "even if that is an empty line or a comment. What follows plays whichever option is taken, "
        "and "
        "later options make a choice of their own. A tab counts as eight spaces.",
    .example = "-> Knock\n    Nobody comes.\n\n    You knock again.",
};

const Rule kUndeclaredVariable{
    .name = "undeclared-variable",
    .severity = Severity::Warning,
    .summary = "In Yarn, a variable is read, but is never declared or set",
    .explanation =
        "It is probably misspelt. If the game sets it, declare it in cine.yaml with `owner: game`; "
        "until then, the proofs allow it any value. A variable that is set but never declared or "
        "read is reported too, if its name is nearly that of another.",
    .example = "<<declare $has_key = false>>\n<<if $has_kye>>",
};

const Rule kRecursiveDetour{
    .name = "recursive-detour",
    .severity = Severity::Warning,
    .summary = "In Yarn, a node can detour into itself, and has more to do when it returns",
    .explanation =
        "The runtime has fixed memory, so it remembers only so many of these returns; the finding "
        "says how many. A deeper detour still plays, but what follows it is left out. A detour "
        "that is the last thing in its node needs no memory, and may repeat for ever.",
    .example = "title: Menu\n---\n-> Again\n    <<detour Menu>>\n    Back again.\n-> Leave\n===",
};

const Rule kTranslationMismatch{
    .name = "translation-mismatch",
    .summary = "A translation does not have the values or the marks of its source",
    .explanation =
        "It must show every `{value}` that its source shows, and no other, in any order. Its "
        "markup "
        "must parse. A mark such as `[cue=1/]` may stand once, and events that change the story "
        "keep their order. Until it is mended, the source text plays.",
    .example = "msgid \"{gold} coins\"\nmsgstr \"{Gold} Münzen\"",
};

const Rule kMissingPlural{
    .name = "missing-plural",
    .severity = Severity::Warning,
    .summary = "A `plural` or an `ordinal` lacks a form that its language needs",
    .explanation =
        "The numbers of that form get `other`, which is likely to be wrong. The forms are those of "
        "the Unicode CLDR. A source is checked once its `language` is declared.",
    .example = "msgstr \"[plural value={n} one=\\\"% jabłko\\\" other=\\\"% jabłka\\\"/]\"",
};

std::span<const Rule* const> reading_rules() {
  static constexpr std::array kRules{
      &kEncoding,           &kSyntax,           &kLimit,
      &kUnknownDocument,    &kDuplicateKey,     &kOverriddenField,
      &kMissingField,       &kMisspeltField,    &kUnknownField,
      &kBadValue,           &kTextCutShort,     &kDecimalComma,
      &kUnknownTarget,      &kDuplicateId,      &kTypeMismatch,
      &kBadMarkup,          &kPlayCycle,        &kUnknownPathMode,
      &kYawOutOfRange,      &kFovReset,         &kMissingStageFile,
      &kStageSetup,         &kCastNotOnStage,   &kYawInDegrees,
      &kForeignTrack,       &kMisplacedCommand, &kIndentation,
      &kUndeclaredVariable, &kRecursiveDetour,  &kTranslationMismatch,
      &kMissingPlural};
  return kRules;
}

}  // namespace cine::rules
