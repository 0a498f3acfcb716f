#pragma once

#include "runtime/format/views.hpp"
#include "runtime/story/datum.hpp"

// The state of a player. Its `fields` functions list what a snapshot
// stores. They are frozen: see snapshot.cpp.

namespace cine::play {

using wire::kNone;
using wire::Limit;

enum class PlayPhase : std::uint8_t {
  Idle,
  Armed,     ///< Starts once the cast is there.
  Starting,  ///< The start event is next.
  Entering,  ///< The node's own event is next.
  Opening,   ///< Its line's event, if it has one, is next.
  Running,
  Complete,  ///< The line waits for a press.
  Choosing,
  Chosen,  ///< The choice is made, and its event is next.
  Ending,  ///< Running tasks are being cancelled, and prepared terrain released.
  Ended,   ///< The end event is being handled, so the frame still shows.
  Done,
};

constexpr auto words(PlayPhase /*type*/) {
  return wire::spellings("idle", "armed", "starting", "entering", "opening", "running", "complete",
                         "choosing", "chosen", "ending", "ended", "done");
}

enum class TaskOutcome : std::uint8_t { Done, TimedOut, Cancelled, Released };

constexpr auto words(TaskOutcome /*type*/) {
  return wire::spellings("done", "timed_out", "cancelled", "released");
}

/// Something that a cue can wait for. A walk, a timed line, a custom cue or an await occupies a
/// slot until its deadline, and the host's answer can only bring that deadline forward.
struct Task {
  wire::CueId cue;  ///< None while the slot is free.
  std::uint32_t token = 0;
  Time until = 0;
  TaskOutcome outcome = TaskOutcome::TimedOut;
  /// The slots also form a binary tree, in which slot `n` has the children `2n + 1` and `2n + 2`.
  /// This is the slot of this subtree whose task ends first, or none. Snapshots do not hold it.
  std::uint32_t soonest = kNone;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("cue", cue, Limit::Optional);
    visit("token", token);
    visit("until", until, Limit::Clock);
    visit("outcome", outcome);
  }
};

// The task slots are these three, then one for each member's walk, then one for each custom kind.
inline constexpr std::uint32_t kLineSlot = 0;
inline constexpr std::uint32_t kTimelineSlot = 1;
inline constexpr std::uint32_t kTypingSlot = 2;
inline constexpr std::uint32_t kFirstWalkSlot = 3;

/// A clock that fires a node's cues: its timeline, or its typing. It reads `now - origin`, so a
/// hold or a pause moves the origin.
struct CueClock {
  Time origin = 0;
  Time held_since = 0;
  std::uint32_t waits_on = kNone;  ///< The task slot that holds the clock, if any.
  std::uint32_t fired = 0;

  bool held() const { return waits_on != kNone; }

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("origin", origin, Limit::Clock);
    visit("held_since", held_since, Limit::Clock);
    visit("waits_on", waits_on);
    visit("fired", fired);
  }
};

/// Progress through the current node.
struct NodeState {
  wire::NodeId id;
  std::uint32_t chosen = 0;
  CueClock timeline;
  CueClock typing;
  std::uint32_t shown = 0;
  std::uint32_t shown_bytes = 0;
  double text_speed = 1;  ///< The local setting as it was when the line began.
  Time earliest_end = 0;
  bool fast_forwarded = false;  ///< A press has made all that is pending due at once.
  bool press_queued = false;    ///< A second press came in the same instant.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("id", id, Limit::Optional);
    visit("timeline", timeline);
    visit("typing", typing);
    visit("shown", shown);
    visit("shown_bytes", shown_bytes);
    visit("text_speed", text_speed, Limit::Positive);
    visit("earliest_end", earliest_end, Limit::Clock);
    visit("fast_forwarded", fast_forwarded);
    visit("press_queued", press_queued);
    visit("chosen", chosen);
  }
};

template <class Visit>
constexpr void ramp_fields(Ramp& ramp, Visit& visit) {
  visit("from", ramp.from, Limit::Unit);
  visit("to", ramp.to, Limit::Unit);
  visit("began", ramp.began, Limit::Clock);
  visit("over", ramp.over);
}

/// The lasting effects of earlier cues: the camera, the fade, the bars, the shake and the music.
struct Presentation {
  Ramp fade;
  Ramp bars;
  ShakeEnvelope shake;
  wire::CueId shot;
  wire::CueId music;
  Time shot_began = 0;
  CameraPose dolly_from;
  Vec3 prepared{0};
  bool dollies = false;
  bool camera_released = false;
  bool line_is_blank = false;
  bool has_prepared = false;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    ramp_fields(fade, visit);
    ramp_fields(bars, visit);
    visit("amplitude", shake.amplitude, Limit::NotNegative);
    visit("shake_began", shake.began, Limit::Clock);
    visit("shake_over", shake.over);
    visit("shot", shot, Limit::Optional);
    visit("shot_began", shot_began, Limit::Clock);
    visit("dollies", dollies);
    visit("dolly_position", dolly_from.position, Limit::Finite);
    visit("dolly_rotation", dolly_from.rotation);
    visit("dolly_fov", dolly_from.fov_degrees);
    visit("camera_released", camera_released);
    visit("line_is_blank", line_is_blank);
    visit("music", music, Limit::Optional);
    visit("has_prepared", has_prepared);
    visit("prepared", prepared, Limit::Finite);
  }
};

/// One play, from its start to its end.
struct PlayState {
  PlayPhase phase = PlayPhase::Idle;
  bool skipping = false;
  bool stuck = false;
  Time now = 0;
  Time advanced_to = 0;  ///< The end of the time that the host has added.
  double carry = 0;      ///< The fraction of a flick that scaling by the speed has left over.

  Time skip_until = kEndOfTime;
  Time quiet_since = 0;

  std::uint32_t visits = 0;  ///< Nodes entered.
  /// The value of `visits` when a person last pressed or chose.
  std::uint32_t visits_at_answer = 0;
  wire::MemberId speaker;          ///< The speaker of the last line that had one.
  wire::MemberId earlier_speaker;  ///< The last speaker other than `speaker`.
  NodeState node;
  Presentation presentation;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("phase", phase);
    visit("now", now, Limit::Clock);
    visit("advanced_to", advanced_to, Limit::Clock);
    visit("carry", carry, Limit::Unit);
    visit("skipping", skipping);
    visit("skip_until", skip_until, Limit::Clock);
    visit("quiet_since", quiet_since, Limit::Clock);
    visit("stuck", stuck);
    visit("visits", visits);
    visit("visits_at_answer", visits_at_answer);
    visit("speaker", speaker, Limit::Optional);
    visit("earlier_speaker", earlier_speaker, Limit::Optional);
    visit("node", node);
    visit("presentation", presentation);
  }
};

/// Settings that outlast a reset. Snapshots hold them, so they are the same on every machine.
struct SharedSettings {
  Transform origin;
  double speed = 1;

  Time settle = 0;
  Tremor tremor;
  std::uint32_t last_token = 0;
  bool paused = false;
  bool reset_event_pending = false;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("origin_position", origin.position);
    visit("origin_rotation", origin.rotation);
    visit("speed", speed, Limit::NotNegative);
    visit("paused", paused);
    visit("settle", settle);
    visit("tremor_weights", tremor.weights);
    visit("tremor_rates", tremor.rates);
    visit("last_token", last_token);
    visit("reset_event_pending", reset_event_pending);
  }
};

/// The largest scale that a host may set. Its inverse is the smallest text speed.
inline constexpr double kMaxScale = 1000;

/// The preferences of the person at this machine, which snapshots do not hold.
struct LocalSettings {
  Time skip_step = kSecond / 60;
  double text_speed = 1;
  double shake_scale = 1;
  /// Whether to keep asking the world if those who walk are still in it. Only cine's own simulation
  /// turns this off, while it knows that nobody has left.
  bool watches_walkers = true;
  const char* language = nullptr;  ///< A code in the pack; null for each asset's first language.
};

struct MemberState {
  std::uint64_t entity = 0;  ///< The host's own number, which snapshots do not hold.
  wire::CueId face;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("face", face, Limit::Optional);
  }
};

struct MarkState {
  bool moved = false;  ///< The host has placed it, at `point` in the world.
  Vec3 point{0};

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("moved", moved);
    visit("point", point);
  }
};

struct FlagState {
  std::int32_t value = 0;
  /// Its value before the node visit that last changed it. A node that starts over after an edit
  /// goes back to this, so that its `Add` does not count twice.
  std::int32_t before = 0;
  std::uint32_t changed_in = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("value", value);
    visit("before", before);
    visit("changed_in", changed_in);
  }
};

struct VariableState {
  story::Cell value;
  story::Cell before;  ///< This and `changed_in` are as in `FlagState`.
  std::uint32_t changed_in = 0;
};

/// The progress of a step that calls the game's functions: see `Evaluation`.
struct Question {
  wire::CueId step;           ///< The cue that is being fired, or none for the node's own step.
  wire::FunctionId function;  ///< None unless the game has just been asked.
  std::uint16_t answers = 0;  ///< How many calls have been answered, this one included.
  std::uint8_t arguments = 0;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("step", step, Limit::Optional);
    visit("function", function, Limit::Optional);
    visit("answers", answers);
    visit("arguments", arguments);
  }
};

/// Where a value or an engine's tag is in a text as it is shown.
struct ShownInsert {
  std::uint32_t start = 0;
  std::uint32_t size = 0;
};

struct ShownSlot {
  const char* text = nullptr;  ///< Null if the text is shown as it is stored.
  std::span<const ShownInsert> inserts;
};

struct OnceState {
  bool used = false;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("used", used);
  }
};

}  // namespace cine::play
