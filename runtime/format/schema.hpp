#pragma once

#include "runtime/format/actions.hpp"
#include "runtime/format/calls.hpp"
#include "runtime/format/channels.hpp"
#include "runtime/format/container.hpp"
#include "runtime/format/languages.hpp"
#include "runtime/format/markup.hpp"
#include "runtime/format/names.hpp"
#include "runtime/format/rig.hpp"
#include "runtime/format/story.hpp"
#include "runtime/format/styles.hpp"

// The table of an asset's sections, and the features that records require of a runtime.

namespace cine::wire {

/// The row type of every section of an asset, except for the actions' bytes. The verifier checks
/// each section that is listed here, and the views can read no other.
using Rows = RecordList<Member, Mark, Flag, CustomKind, Entry, Node, Delivery, Option, Once, Test,
                        Cue, Value, Channel, CompactKey, WideKey, Aim, Text, Anchor, RouteStep,
                        LoopStep, Track, Point, Rig, View, Modifier, Volume, Interest, Obstacle,
                        Variable, Function, Expression, Guard, Pick, Workspace, Insert, TextSpan,
                        Markup, SpeakerName, Callee, EntryBounds, Language, Translation, Recording,
                        LineSpeaker, CueStyle, LevelBlend, Rate, ChannelStyle, Roll>;

template <Section S, class First, class... Rest>
constexpr auto find_row(RecordList<First, Rest...> /*rows*/) {
  if constexpr (First::kSection == S) {
    return First{};
  } else {
    return find_row<S>(RecordList<Rest...>{});
  }
}

template <Section S>
struct RowOf {
  using Type = decltype(find_row<S>(Rows{}));
};

template <Section S>
using Row = typename RowOf<S>::Type;

/// How many sections and actions the first release had. Every runtime knows these.
inline constexpr std::uint32_t kOriginalSections = 33;
inline constexpr std::uint32_t kOriginalActions = 27;

template <class Record>
concept SectionRow = requires { Record::kSection; };

template <class Record>
constexpr bool is_original() {
  if constexpr (SectionRow<Record>) {
    return static_cast<std::uint32_t>(Record::kSection) < kOriginalSections;
  } else {
    return Actions::index_of<Record>() < kOriginalActions;
  }
}

/// The features that a runtime must have to open a pack that holds this row or action. The baker
/// sets them in the header, and the verifier accepts the features of the records that it knows.
template <class Record>
constexpr Features required_features() {
  if constexpr (is_original<Record>()) {
    return 0;
  } else {
    static_assert(
        requires { Record::kRequires; },
        "A new action or section must declare `static constexpr Features kRequires`: an "
        "unused bit, or 0 for a section that an older runtime may ignore.");
    static_assert(SectionRow<Record> || Record::kRequires != 0,
                  "An older runtime cannot ignore an action, so its `kRequires` needs a bit.");
    return Record::kRequires;
  }
}

}  // namespace cine::wire
