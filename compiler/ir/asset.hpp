#pragma once

#include <map>
#include <optional>
#include <variant>

#include "compiler/base/arena.hpp"
#include "compiler/diagnostics/subject.hpp"
#include "compiler/ir/declarations.hpp"
#include "compiler/ir/table.hpp"
#include "compiler/ir/vocabulary.hpp"
#include "compiler/source/source_file.hpp"
#include "runtime/format/actions.hpp"
#include "runtime/format/calls.hpp"
#include "runtime/format/channels.hpp"
#include "runtime/format/container.hpp"
#include "runtime/format/markup.hpp"
#include "runtime/format/names.hpp"
#include "runtime/format/rig.hpp"
#include "runtime/format/story.hpp"
#include "runtime/format/styles.hpp"

// The intermediate form: a graph of timelines, the same for every dialect and syntax.
//
// Where the baked record says all that there is to say, a row is that record with the place to
// blame. A name that did not resolve is an id that is none, and a row with such a part is marked
// `faulty`; rules pass over both. An asset with a faulty row is never bounded or baked.

namespace cine::geometry {
class Scenery;
}

namespace cine::ir {

using wire::Section;
using Action = wire::Actions::Into<std::variant>;

/// The upright capsule that stands for a member in the checks of the picture.
struct Body {
  double height = 1.8;
  double radius = 0.25;
  double head = 1.6;  ///< The height of the point that a shot looks at.
};

struct Member : wire::Member {
  Place place;
  wire::TextId shown_name;  ///< None unless the name has markup.
  Body body;
  bool has_known_start = false;  ///< Its `position` is written, and is no default.
  bool has_own_at = false;       ///< The sheet itself places it, so it needs no cue to be of use.
};

struct Cue {
  Time at = 0;                ///< When a cue of a timeline fires.
  std::uint32_t at_char = 0;  ///< Where a cue that is embedded in a line fires.
  std::uint32_t index = wire::kNone;
  wire::Name name;
  Action action;
  Place place;
  Span when;             ///< Where its time or its anchor is written.
  wire::CueId original;  ///< In a translated line, the event of the source that this one moves.
  bool faulty = false;
  bool has_time = true;  ///< False if its time or its anchor could not be read.
  bool anchored_by_phrase = false;

  std::string_view action_name() const {
    return std::visit([](const auto& each) -> std::string_view { return each.kName; }, action);
  }
};

/// A `{value}` as a text has it. A translation of the text can use it again.
struct TextValue {
  std::string_view name;  ///< Its expression as it is written; or in Yarn, its place from 0.
  Span span;              ///< Of that expression, in the text that was parsed.
  wire::ExpressionId id;
  wire::ValueType type = wire::ValueType::Text;
  const VariableDeclaration* enumeration = nullptr;
};

/// Some consecutive `text_values` of an asset.
struct TextValues {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

struct Recording {
  wire::Name path;  ///< None if the text has no recording.
  Time length = 0;
};

struct Text {
  std::string_view text;     ///< It has no markup, and has `wire::kPlaceholder` for each value.
  std::string_view key;      ///< A stable name for the text: the written `key`, or a default.
  std::uint32_t length = 0;  ///< In grapheme clusters.
  Place place;
  wire::Range<Section::Inserts> inserts;
  wire::Range<Section::Spans> spans;
  wire::Values tags;

  std::string_view written;  ///< With its markup; and for a line of Yarn, with its speaker.
  TextValues values;
  Recording recording;
  Span translation;  ///< In a translated asset, where its `translation_file` has this text.
  bool has_simple_clusters = false;  ///< See the function of that name. It makes baking quicker.
  bool has_written_key = false;
  bool is_off_screen = false;       ///< Its speaker is not meant to be seen.
  bool has_plain_brackets = false;  ///< Its markup is wrong, which Yarn shows as it is.
};

/// An option of a choice, or a way on from a branch. An `if` that only tests flags becomes
/// `condition`, and any other becomes `guard`. Both must hold for the option to be open.
struct Option : wire::Option {
  enum class Origin : std::uint8_t {
    Written,
    Implied,   ///< The way past an `if` with no `else`, a group with nothing open, or a detour.
    Computed,  ///< One of the places that a computed jump, or the return from a detour, may go to.
  };

  Place place;
  std::string_view written_condition;  ///< The text of its `if`; empty if it has none.
  wire::ExpressionId guard;
  wire::VariableId mark;   ///< With `once: Game`, the hidden variable that says it was taken.
  wire::VariableId views;  ///< This and `rank` are as in `wire::Guard`.
  std::uint32_t rank = 0;
  Origin origin = Origin::Written;
};

struct Expression : wire::Expression {
  Span span;
};

struct Asset;

/// What one `wire::PlayAsset` action plays.
struct Call {
  Place asset_place;
  Place entry_place;
  wire::Name entry;

  // Linking fills in the rest.
  wire::EntryBounds bounds;
  Time longest_once = 0;
  const Asset* callee = nullptr;
  std::uint32_t entry_row = 0;
};

struct Node {
  wire::Name id;
  wire::TextId text;
  std::optional<wire::Delivery> delivery;  ///< Only a line has one.
  wire::TextId speaker_name;               ///< Only if a translated line has a name of its own.
  wire::Range<Section::Cues> embedded;     ///< Both ranges of cues are in firing order.
  wire::Range<Section::Cues> timeline;
  Time end = 0;  ///< Cues of the timeline that are later never fire.
  wire::Exit exit = wire::Exit::End;
  wire::NodeId next;
  wire::Range<Section::Options> options;
  std::optional<wire::Pick>
      pick;  ///< For a branch that does not simply take its first open option.
  Place place;
  Span end_span;  ///< Where `end` is written, if it is.
  bool has_default_speed = true;
  bool is_generated = false;  ///< It is the reader's own, and holds nothing that anybody wrote.
  bool faulty = false;        ///< Its end, its links or its effect on flags are not all known.
};

struct Keyframe {
  Key key;
  Place place;
};

struct Channel {
  wire::Name name;
  wire::MemberId actor;  ///< None for a camera.
  bool curved = false;
  std::vector<Keyframe> keys;  ///< In order of tick.
  wire::MemberId target_actor;
  Vec3 target_point{0};
  std::vector<wire::Aim> aims;
  Place place;
  bool is_smooth = false;
  double look_height = 0;  ///< Above the feet of `target_actor`.

  PathMode path_mode() const {
    if (is_smooth) return PathMode::Smooth;
    return curved ? PathMode::Spline : PathMode::Linear;
  }
};

struct View : wire::View {
  Place place;
  double track_speed = 0;  ///< A dolly's speed. It becomes a time once the track is found.
  bool looks_at_itself = false;
};

struct Volume : wire::Volume {
  Place place;
};

struct Flag : wire::Flag {
  bool is_set = false;  ///< An action or an await of this asset sets it.
  std::optional<Place> first_read;
};

/// A use of a name that is handed to the game.
struct Reference {
  Vocabulary vocabulary = Vocabulary::None;
  std::string_view name;
  Place place;
};

/// An allowance: a request in the source, such as `cine: allow RULE`, not to report a rule within a
/// stretch of it.
struct Suppression {
  std::string_view rule;
  Span written;
  Span covers;
};

struct Bounds {
  Time shortest = 0;
  Time longest = kNoTime;  ///< None where a loop can be repeated.
  Time longest_once = 0;
  Time coarse = kNoTime;
  bool exact = true;
  std::vector<wire::RouteStep> route;
  std::vector<wire::NodeId> loop;
  std::vector<wire::EntryBounds> entries;
};

/// A `<<jump>>` or a `<<detour>>`, between two of the entries of a Yarn asset.
struct YarnLink {
  std::uint32_t from = 0;
  std::uint32_t to = wire::kNone;  ///< None if there is no such node, or if it is computed.
  bool is_detour = false;
  std::string_view written;  ///< Its destination.
};

/// The texts that an asset has made. A copy of an asset points into those of the original, which
/// must outlive it, and so begins with none of its own.
struct OwnStrings : Arena {
  OwnStrings() = default;
  // NOLINTNEXTLINE(bugprone-copy-constructor-init)
  OwnStrings(const OwnStrings& /*original*/) : Arena() {}
  OwnStrings(OwnStrings&&) = default;
  OwnStrings& operator=(const OwnStrings&) = delete;
  OwnStrings& operator=(OwnStrings&&) = default;
  ~OwnStrings() = default;
};

struct Asset {
  const SourceFile* file = nullptr;  ///< It may have been joined from several.
  wire::AssetKind kind = wire::AssetKind::Scene;
  std::string_view id;
  Span head;  ///< Where to blame the asset as a whole: its `id`, or else its beginning.

  /// The entries of a Yarn asset are the nodes that its writer knows.
  bool is_yarn = false;
  std::vector<YarnLink> yarn_links;

  std::string_view language;  ///< The code of its texts' language; empty if none is declared.
  bool has_markup = false;
  bool has_engine_tags = false;

  // A translation is a copy of its source with other texts. It keeps the source's ids and places.
  bool is_of_translated_game = false;
  const Asset* source = nullptr;  ///< Null unless it is a translation.
  const SourceFile* translation_file = nullptr;
  std::vector<const Asset*> translations;  ///< The other languages to bake it with.

  bool starts_itself = false;
  wire::Name style;
  Time settle = 0;
  Tremor tremor;
  Time tick_length = kTick;
  std::shared_ptr<const geometry::Scenery> set;         ///< Null if it has none. It is never baked.
  std::map<std::uint32_t, wire::CueStyle> shot_styles;  ///< By the `index` of their cues.

  Table<Section::Members, Member> members;
  Table<Section::Marks, wire::Mark> marks;
  Table<Section::Flags, Flag> flags;
  Table<Section::CustomKinds, wire::CustomKind> custom_kinds;
  Table<Section::Entries, wire::Entry> entries;
  Table<Section::Nodes, Node> nodes;
  Table<Section::Options, Option> options;
  Table<Section::Onces, wire::Once> onces;
  Table<Section::Tests, wire::Test> tests;
  Table<Section::Cues, Cue> cues;
  Table<Section::Values, wire::Value> values;
  Table<Section::Texts, Text> texts;
  Table<Section::Channels, Channel> channels;  ///< Sorted by actor (cameras last), then by start.
  wire::Range<Section::Channels> cameras;

  Table<Section::Variables, wire::Variable> variables;
  Table<Section::Functions, wire::Function> functions;
  Table<Section::Expressions, Expression> expressions;
  Table<Section::Inserts, wire::Insert> inserts;
  Table<Section::Spans, wire::TextSpan> spans;
  std::vector<TextValue> text_values;
  Table<Section::Callees, wire::Callee> callees;  ///< Filled in by linking.
  std::map<wire::Name, Call> calls;               ///< By the `asset` of their action.
  std::vector<const Asset*> callee_assets;        ///< One for each row of `callees`.

  Table<Section::Tracks, wire::Track> tracks;
  Table<Section::Points, wire::Point> points;
  Table<Section::Rig, wire::Rig> rig;
  Table<Section::Views, View> views;
  Table<Section::Modifiers, wire::Modifier> modifiers;
  Table<Section::Volumes, Volume> volumes;
  Table<Section::Interests, wire::Interest> interests;
  Table<Section::Obstacles, wire::Obstacle> obstacles;
  bool has_all_cameras = true;  ///< False if a rig has cameras whose names could not be read.

  std::vector<Reference> references;
  std::vector<Suppression> suppressions;
  /// False if a rule that a suppression may be for could not run.
  bool reports_unused_suppressions = true;
  Bounds bounds;            ///< Filled in by validation.
  bool gets_stuck = false;  ///< Validation of this asset alone has shown that a play can.

  /// These own the texts that are not in the source file verbatim. `strings` holds what the reader
  /// made, and `parsed_strings` what the parser made, such as by resolving escapes.
  OwnStrings strings;
  std::shared_ptr<const Arena> parsed_strings;
  std::vector<std::string_view> names{""};

  wire::Name add_name(std::string_view text) {
    names.push_back(text);
    return {static_cast<std::uint32_t>(names.size() - 1)};
  }

  /// Returns null unless the cue plays another asset.
  const Call* call_of(const Cue& cue) const {
    const auto* play = std::get_if<wire::PlayAsset>(&cue.action);
    return play != nullptr && play->asset ? &calls.at(play->asset) : nullptr;
  }

  std::span<const TextValue> values_of(const Text& text) const {
    return std::span(text_values).subspan(text.values.first, text.values.count);
  }

  /// How a line is spoken, once its recording is counted.
  wire::Delivery voiced_delivery(const Node& line) const {
    wire::Delivery delivery = line.delivery.value_or(wire::Delivery{});
    const Recording& recording = texts[line.text].recording;
    if (recording.path) delivery.audio = recording.path;
    delivery.least = std::max(delivery.least, recording.length);
    return delivery;
  }

  /// Its `cue` is not set.
  wire::CueStyle style_of(const Cue& cue) const {
    if (const auto* order = std::get_if<wire::Camera>(&cue.action))
      return {.is_level = order->blend.is_level};
    const auto found = shot_styles.find(cue.index);
    return found != shot_styles.end() ? found->second : wire::CueStyle{};
  }

  /// The name by which the author knows a node.
  std::string_view written_name(wire::NodeId node) const {
    return wire::written_node_name(names[nodes[node].id.at]);
  }

  std::string_view operator[](wire::Name name) const { return names[name.at]; }
};

/// Joins lambdas into a visitor for `std::visit`.
template <class... Case>
struct Cases : Case... {
  using Case::operator()...;
};
template <class... Case>
Cases(Case...) -> Cases<Case...>;

}  // namespace cine::ir
