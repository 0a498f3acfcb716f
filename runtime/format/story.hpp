#pragma once

#include "runtime/format/fields.hpp"

// The graph of timelines: nodes, the cues and text in them, and the ways between them.

namespace cine::wire {

struct Entry {
  static constexpr Section kSection = Section::Entries;

  Name name;  ///< The first entry is `start`.
  NodeId node;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("node", node);
  }
};

enum class Exit : std::uint8_t {
  End,
  Next,
  Choice,  ///< The player takes one of the options. If none is open, play goes to any `next`.
  Branch,  ///< The first option whose condition holds is taken.
};

constexpr auto words(Exit /*type*/) {
  return spellings("end", "next", "choice", "branch");
}

struct Node {
  static constexpr Section kSection = Section::Nodes;

  Name id;
  /// With a delivery, the line that is typed out. Without one, a choice's prompt.
  TextId text;
  Id<Section::Deliveries> delivery;
  Range<Section::Cues> timeline;  ///< In firing order.
  Time end = 0;                   ///< On the cue clock; no cue of the timeline is later.
  Exit exit = Exit::End;
  NodeId next;
  Range<Section::Options> options;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("id", id);
    visit("text", text, Limit::Optional);
    visit("delivery", delivery, Limit::Optional);
    visit("timeline", timeline);
    visit("end", end);
    visit("exit", exit);
    visit("next", next, Limit::Optional);
    visit("options", options);
  }
};

/// How a line is spoken. Lines that are spoken alike share a row.
struct Delivery {
  static constexpr Section kSection = Section::Deliveries;

  MemberId speaker;  ///< None for narration.
  MemberId listener;
  double speed = 30;  ///< Characters a second.
  Name audio;
  Time least = 0;  ///< The line lasts at least this long, unless the player presses.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("speaker", speaker, Limit::Optional);
    visit("to", listener, Limit::Optional);
    visit("speed", speed, Limit::Positive);
    visit("audio", audio, Limit::Optional);
    visit("secs", least);
  }
};

/// A condition is the number of its first test, or one of these two outcomes.
using Condition = std::uint32_t;
inline constexpr Condition kAlways = kNone;
inline constexpr Condition kNotAtAll = kNone - 1;

/// One comparison of a condition. It leads only to later tests, so evaluation ends and needs no
/// stack.
struct Test {
  static constexpr Section kSection = Section::Tests;

  FlagId flag;
  std::int32_t low = 0;  ///< The test passes for values from `low` to `high` inclusive.
  std::int32_t high = 0;
  Condition passed = kAlways;
  Condition failed = kNotAtAll;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("flag", flag);
    visit("low", low);
    visit("high", high);
    visit("passed", passed);
    visit("failed", failed);
  }
};

struct Option {
  static constexpr Section kSection = Section::Options;

  TextId text;  ///< None if the option belongs to a branch.
  NodeId next;
  Condition condition = kAlways;
  OnceId once;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("text", text, Limit::Optional);
    visit("next", next);
    visit("condition", condition);
    visit("once", once, Limit::Optional);
  }
};

/// An option that is offered once in a conversation.
struct Once {
  static constexpr Section kSection = Section::Onces;

  /// Identifies the option in a snapshot of edited content. It is a hash of the written key, or
  /// else of the node's id and the option's text.
  std::uint64_t identity = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("identity", identity);
  }
};

struct Cue {
  static constexpr Section kSection = Section::Cues;

  Time at = 0;                  ///< On its node's cue clock; 0 for a cue that text anchors.
  std::uint32_t index = kNone;  ///< This and the name are only for the game's logs.
  Name name;
  std::uint8_t action_kind = 0;  ///< The action's index in `Actions`.
  std::uint8_t action_size = 0;
  std::uint32_t action_offset = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("at", at);
    visit("index", index);
    visit("name", name, Limit::Optional);
    visit("action_kind", action_kind);
    visit("action_size", action_size);
    visit("action_offset", action_offset);
  }
};

struct Text {
  static constexpr Section kSection = Section::Texts;

  Name key;
  std::uint32_t offset = 0;  ///< Into the file's text bytes, where a NUL follows it.
  std::uint32_t size = 0;
  std::uint32_t length = 0;         ///< In grapheme clusters.
  Range<Section::Anchors> anchors;  ///< In firing order.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("key", key);
    visit("offset", offset);
    visit("size", size);
    visit("length", length);
    visit("anchors", anchors);
  }
};

/// The clusters section has two bits for each text byte, the first byte in the lowest.
enum class Cluster : std::uint8_t { Continues, Visible, Blank };

/// Fires a cue when `at_char` characters of a line show.
struct Anchor {
  static constexpr Section kSection = Section::Anchors;

  std::uint32_t at_char = 0;
  CueId cue;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("at_char", at_char);
    visit("cue", cue);
  }
};

/// One step of the route that explains the longest play: a wait that holds, or a node on the way.
struct RouteStep {
  static constexpr Section kSection = Section::Route;

  NodeId node;
  CueId wait;
  std::uint32_t option = kNone;  ///< For a choice, the option's index in the source.
  Time takes = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("node", node);
    visit("wait", wait, Limit::Optional);
    visit("option", option);
    visit("takes", takes, Limit::Clock);
  }
};

/// A node of a loop that can be repeated without end.
struct LoopStep {
  static constexpr Section kSection = Section::Loop;

  NodeId node;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("node", node);
  }
};

}  // namespace cine::wire
