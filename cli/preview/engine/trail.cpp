#include "cli/preview/engine/trail.hpp"

#include "cli/preview/engine/cue_log.hpp"

namespace cine::cli::preview {
namespace {

std::string_view word_for_ending(Playthrough::Ending ending) {
  switch (ending) {
    case Playthrough::Ending::End: return "end";
    case Playthrough::Ending::Choice: return "choice";
    case Playthrough::Ending::Endless: return "endless";
    case Playthrough::Ending::TooLong: return "long";
    case Playthrough::Ending::None:  // It has not ended, and yet nothing is due.
    case Playthrough::Ending::Stuck: break;
  }
  return "stuck";
}

}  // namespace

class Trail::Recorder {
 public:
  Recorder(const Route& route, std::vector<Step>& steps, JsonWriter& json)
      : playthrough_(route), steps_(steps), json_(json) {}

  void run() {
    json_.key("steps").begin_list();
    for (;;) {
      while (const std::optional<cine_event> event = playthrough_.next()) follow(*event);
      if (playthrough_.due() == kNever) break;
      cues_->release_holds(playthrough_.now());
      playthrough_.advance_to(playthrough_.due());
    }
    end_step(playthrough_.events_taken());
    json_.end_list().key("ending").text(word_for_ending(playthrough_.ending()));
  }

 private:
  void follow(const cine_event& event) {
    const play::Player& running = play::current(playthrough_.session().player().get());
    const std::size_t earlier_events = playthrough_.events_taken() - 1;
    if (event.kind == CINE_EVENT_NODE || event.kind == CINE_EVENT_RETURN) {
      end_step(earlier_events);
      // The callee is still the one that is running while its last event is handled.
      begin_step(event.kind == CINE_EVENT_NODE ? running : *running.caller);
      if (event.kind == CINE_EVENT_RETURN) json_.key("resumes").flag(true);
    } else if (event.kind == CINE_EVENT_START) {
      end_step(earlier_events);
    } else if (cues_) {
      cues_->follow(playthrough_, event);
      if (event.kind == CINE_EVENT_CALL) end_step(earlier_events);
    }
  }

  void begin_step(const play::Player& level) {
    steps_.push_back({.began = playthrough_.now()});
    cues_.emplace(level, playthrough_.now());
    json_.begin_object().key("play").number(static_cast<double>(playthrough_.play_index()));
    json_.key("choices").number(static_cast<double>(playthrough_.choices_made()));
    json_.key("asset").text(level.asset.id()).key("node").number(level.play.node.id.index);
    json_.key("depth").number(level.call_depth()).key("begins").seconds(playthrough_.now());
  }

  /// A step that the reader ends still shows its line or its options in its last frame.
  void end_step(std::size_t events) {
    if (!cues_) return;
    Step& step = steps_.back();
    step.ended = playthrough_.now();
    const bool is_answered = step.ended > step.began && playthrough_.answered_at() == step.ended;
    step.events = is_answered ? playthrough_.events_before_answer() : events;
    cues_->write(step.ended, json_.key("cues"));
    json_.key("length").seconds(step.ended - step.began).end_object();
    cues_.reset();
  }

  Playthrough playthrough_;
  std::vector<Step>& steps_;
  JsonWriter& json_;
  std::optional<CueLog> cues_;
};

Trail::Trail(Route route, JsonWriter& json) : route_(std::move(route)) {
  Recorder(route_, steps_, json).run();
}

Playthrough& Trail::nearest_before(const Step& step, Time time) {
  Playthrough* nearest = nullptr;
  for (std::optional<Playthrough>& each : cursors_) {
    const bool is_before = each && each->now() <= time && each->events_taken() <= step.events;
    if (is_before && (nearest == nullptr || each->now() > nearest->now())) nearest = &*each;
  }
  if (nearest != nullptr) return *nearest;
  last_restarted_ = (last_restarted_ + 1) % cursors_.size();
  return cursors_.at(last_restarted_).emplace(route_);
}

const Playthrough& Trail::at(std::size_t index, Time time) {
  constexpr Time kFrame = kSecond / 60;
  constexpr Time kMostFrames = 600;
  const Step& step = steps_.at(index);
  const Time target = std::min(later(step.began, time), step.ended);
  Playthrough& play = nearest_before(step, target);
  // The director's lags depend on the past, so within the step it is moved as a game would.
  const Time stride = std::max(kFrame, (target - std::max(play.now(), step.began)) / kMostFrames);
  for (;;) {
    while ((play.now() < step.ended || play.events_taken() < step.events) && play.next()) continue;
    if (play.now() == target) return play;
    Time stop = std::min({target, play.due(), later(std::max(play.now(), step.began), stride)});
    // A player moves its clock only when it is asked for an event, and the one at the very end may
    // belong to the next step.
    if (stop == step.ended && play.now() < stop - 1) --stop;
    play.advance_to(stop);
  }
}

}  // namespace cine::cli::preview
