#include "compiler/read/project/commands.hpp"
#include "compiler/read/project/declarations.hpp"
#include "compiler/read/project/languages.hpp"
#include "compiler/read/project/reader.hpp"
#include "compiler/read/project/requirements.hpp"
#include "compiler/read/project/screen.hpp"

namespace cine::read {
namespace {

using namespace types;

constexpr Type kPaths = list_of(kPath);

constexpr auto kNameFields = std::to_array<Field>({
    {"name", &kName, kOptional, "One name; it may also be written by itself."},
    {"files", &kPath, kOptional,
     "A pattern. Each file that fits gives its name, without folder or extension."},
});
constexpr Table kNameTable{"", "an entry of a vocabulary", kNameFields, 1};
constexpr Type kNameRecord = record_of(kNameTable);
constexpr Type kNameList = list_of(kNameRecord);

constexpr auto kNamesFields = std::to_array<Field>({
    {"marks", &kMarks, kOptional,
     "Spots for every cue sheet, each with null if the game places it."},
    {"cameras", &kNameList, kOptional, "Cameras, beside those of the project's rigs."},
    {"sounds", &kNameList, kOptional, "Sounds, and the voices of `say` cues."},
    {"music", &kNameList, kOptional, "Music."},
    {"clips", &kNameList, kOptional, "Animations and gears."},
    {"effects", &kNameList, kOptional, "Visual effects and particles."},
    {"events", &kNameList, kOptional, "The names of `Event` and `Await` actions."},
    {"styles", &kNameList, kOptional, "Styles of dialogue box."},
    {"scenes", &kNameList, kOptional, "The scenes that a cue sheet may `go` to."},
    {"flags", &kNameList, kOptional,
     "Flags that the game sets. Those that a dialogue sets need no entry, unless the project has "
     "`variables`."},
});
constexpr Table kNames{"", "`names`", kNamesFields};
constexpr Type kNamesRecord = record_of(kNames);

constexpr Type kFieldRules = map_of(kText);
constexpr Type kHold{.form = Form::Scalar, .range = kFromZero, .ceiling = kLongestTime};
constexpr auto kKindFields = std::to_array<Field>({
    {"fields", &kFieldRules, kOptional,
     "Each field's name with its value rule; a `?` after the rule makes it optional."},
    {"holds", &kHold, kOptional,
     "The longest that it takes, as a field's name or in seconds. It lets a `wait` be `on` this "
     "kind."},
});
constexpr Table kKind{"", "a custom kind of cue", kKindFields};
constexpr Type kKindRecord = record_of(kKind);
constexpr Type kKinds = map_of(kKindRecord);

constexpr auto kConversationFields = std::to_array<Field>({
    {"if", &kText, kOptional, "The game starts it only while this condition holds."},
    {"once", &kFlag, kOptional, "Whether the game starts it at most once.", 0},
});
constexpr Table kConversation{"", "a conversation", kConversationFields};
constexpr Type kConversationRecord = record_of(kConversation);
constexpr Type kConversations = map_of(kConversationRecord);
constexpr Type kGoals = map_of(kText);

constexpr Type kSaliency = word_of("strategy", ir::kSaliencyWords);
constexpr Type kBudgets = map_of(kNotNegative);

constexpr auto kLevelSynonyms = std::to_array<Synonym>({{"warn", "warning"}});
constexpr Type kLevel = word_of("level", kSeverityWords, kLevelSynonyms);

}  // namespace

constexpr Field kRuleLevel{"level", &kLevel, kOptional,
                           "How a finding counts; it may also be written by itself."};

ProjectFields::ProjectFields(const Table& rules)
    : rules_(record_of(rules)),
      override_fields_{
          {"files", &kAnything, kRequired, "A pattern, or a list of them."},
          {"rules", &rules_, kRequired, "Levels and options for the files that fit."},
      },
      override_{"", "an override", override_fields_},
      override_record_(record_of(override_)),
      overrides_(list_of(override_record_)),
      fields_{
          {"requires", &kRequirements, kOptional, "The versions that may read the project."},
          {"sources", &kPaths, kOptional,
           "The files and folders of its content; by default its own folder."},
          {"exclude", &kPaths, kOptional, "Patterns for files and folders to leave out."},
          {"assets", &kPaths, kOptional,
           "Once given, every file that content names must be under one of these folders."},
          {"scripts", &kPaths, kOptional,
           "Patterns for the game's Lua. Once given, a `Script` action must name a global function "
           "of theirs."},
          {"lua_rules", &kPaths, kOptional, "Patterns for Lua files of house rules."},
          {"names", &kNamesRecord, kOptional,
           "The game's vocabularies. Each is enforced once it is given."},
          {"variables", &kVariables, kOptional,
           "The story's variables, by name. Once given, every name in a dialogue must be here or "
           "in `names.flags`."},
          {"functions", &kFunctions, kOptional, "What expressions may ask the game, by name."},
          {"commands", &kCommands, kOptional,
           "The commands that Yarn scripts may give the game, by name. Once given, they may give "
           "no others."},
          {"saliency", &kSaliency, kOptional,
           "How Yarn chooses among the lines or nodes of a group.", 3},
          {"conversations", &kConversations, kOptional,
           "The dialogues that the game starts, each as `ASSET` or `ASSET#ENTRY`. Once given, it "
           "starts no others."},
          {"goals", &kGoals, kOptional,
           "Conditions, by name. Each must stay within the player's reach until it has been met."},
          {"markup", &kFlag, kOptional,
           "Whether the texts of dialogues hold `{values}` and `[markup]`.", 0},
          {"rich_text", &kFlag, kOptional,
           "Whether an engine's own tags in a line, such as `<b>`, have no width.", 0},
          {"language", &kText, kOptional,
           "The code of the language that the sources are in; by default `en`."},
          {"translations", &kTranslations, kOptional, "The game's other languages, by code."},
          {"voice", &kPath, kOptional,
           "Where the recording of each line lies: a path with `{key}` in it, and perhaps "
           "`{language}`."},
          {"text_box", &kTextBox, kOptional, "The font and the room that every line must fit."},
          {"set", &kPath, kOptional,
           "The `.gltf` or `.glb` file of the scenery, for assets that name none."},
          {"screen", &kScreen, kOptional,
           "The shapes of the picture. Once given, speakers and cuts are checked in it."},
          {"cue_defaults", &kFlag, kOptional,
           "Whether a cue sheet may leave out what has an obvious value. Dollies and blends are "
           "then level.",
           0},
          {"cues", &kKinds, kOptional, "Custom kinds of cue, by name."},
          {"rules", &rules_, kOptional,
           "A level, or a level and options, for each rule that is to differ."},
          {"overrides", &overrides_, kOptional, "The same for some files only. Later ones win."},
          {"budgets", &kBudgets, kOptional,
           "Patterns, each with the most seconds that such an asset may play."},
      },
      table_{"", "the project file", fields_} {}

}  // namespace cine::read
