#include <fmt/core.h>

#include "cli/commands/play/run.hpp"
#include "cli/report/trace.hpp"
#include "compiler/base/failure.hpp"

namespace cine::cli {
namespace {

/// A script that has begun this many plays and rides is taken to go on for ever.
constexpr std::size_t kMostStarts = 10'000;

class UnattendedRun {
 public:
  UnattendedRun(HeadlessGame& game, const PlayOptions& options, Output& out)
      : game_(game),
        options_(options),
        out_(out),
        skip_at_(options.skip_at ? cine_from_seconds(*options.skip_at) : kNever) {}

  bool run(const SourceFile* script) {
    game_.on_event = [this](sim::Session* session, const cine_event& event) {
      show(session, event);
    };
    game_.after_handlers = [this](sim::Session* session, const cine_event& event) {
      if (session != nullptr) answer(*session, event);
    };
    game_.sandbox().print = [this](std::string_view text) {
      game_.guard([&] { print_script_output(text); });
    };
    if (script != nullptr) game_.run(*script);
    do {
      step();
    } while (!is_over());
    return !is_stuck_;
  }

 private:
  /// A script's cameras may still be moving when no play is.
  bool is_over() {
    if (!game_.is_scripted()) return has_ended_;
    const bool shows_blend =
        options_.frames && cine_director_is_blending(game_.simulation().director());
    return game_.due() == kNever && !shows_blend;
  }

  void step() {
    // Frames in which nothing happens and nothing is printed are added up rather than stepped.
    const Time due = game_.due() == kNever ? game_.time() : std::min(game_.due(), kEndOfTime);
    catch_up(options_.frames ? game_.time() : std::min(due, skip_at_));
    game_.advance(std::min(frame_time(), skip_at_) - game_.time());
    if (!has_ended_ && game_.time() == frame_time()) print_frame();
    if (!has_ended_ && game_.time() >= skip_at_) {
      skip_at_ = kNever;
      game_.simulation().skip();
      game_.advance(0);
    }
  }

  Time time_of(double frame) const {
    return std::llround(std::min(frame * kSecond / options_.fps, static_cast<double>(kEndOfTime)));
  }

  Time frame_time() const { return time_of(frame_); }

  /// Moves on to the first frame that is not before `time`.
  void catch_up(Time time) {
    frame_ = std::max(frame_, std::floor(to_seconds(time) * options_.fps) - 1);
    while (frame_time() < time) ++frame_;
  }

  void show(const sim::Session* session, const cine_event& event) {
    if (has_ended_) return;
    if (game_.is_scripted()) watch_script(event);
    if (event.kind == CINE_EVENT_END) {
      catch_up(game_.time());
      if (game_.time() == frame_time()) print_frame();
      is_stuck_ = is_stuck_ || event.as.end.reason == CINE_END_STUCK;
      has_ended_ = !game_.is_scripted();
    }
    print_event(session, event);
  }

  /// Each event renews the script's work budget, as a long play is no fault of the script.
  void watch_script(const cine_event& event) {
    game_.sandbox().renew();
    if (event.kind == CINE_EVENT_START || event.kind == CINE_EVENT_TRACK_ENDED) ++starts_;
    if (starts_ <= kMostStarts) return;
    throw Failure(
        Status::FaultyContent,
        fmt::format("the script has begun more than {} plays and tracks, and may never end",
                    kMostStarts));
  }

  void answer(sim::Session& session, const cine_event& event) {
    session.answer_unattended(event);
    for (const auto& [flag, value] : session.take_answers()) print_answer(event, flag, value);
  }

  JsonWriter& begin_row(Time time, std::string_view name) {
    return json_.begin_object().key("time").seconds(time).key("event").text(name);
  }

  void print_line(Time time, std::string_view text) {
    out_.write(fmt::format("{}  {}\n", out_.paint(Style::Dim, time_column(time)), text));
  }

  /// With a script, there may be many plays to tell apart.
  void print_start_or_stop(const sim::Session& session, std::string_view name) {
    const char* id = describe(session.asset()).id;
    if (options_.format != "jsonl")
      return print_line(game_.time(), fmt::format("{:8} asset={}", name, printable(id)));
    out_.write(begin_row(game_.time(), name).key("asset").text(id).end_object().take());
  }

  void print_event(const sim::Session* session, const cine_event& event) {
    if (game_.is_scripted() && (event.kind == CINE_EVENT_START || event.kind == CINE_EVENT_RESET))
      return print_start_or_stop(*session, event.kind == CINE_EVENT_START ? "start" : "stop");
    const std::string_view name = trace::event_name(event);
    const Time time = session != nullptr ? game_.time() : event.time;
    if (name.empty()) return;
    if (options_.format == "jsonl") {
      write_event_fields(session, event, begin_row(time, name));
      out_.write(json_.end_object().take());
    } else if (is_logged(event)) {
      print_line(time, describe_event(session, event));
    }
  }

  void print_answer(const cine_event& await, const std::string& name,
                    const sim::StoryValue& value) {
    if (options_.format != "jsonl") {
      return print_line(game_.time(), fmt::format("{:8} key={} value={}", "answer", printable(name),
                                                  printable(sim::show_value(value))));
    }
    begin_row(game_.time(), "answer").key("node").node_id(await.node);
    write_story_value(value, json_.key("key").text(name).key("value"));
    out_.write(json_.end_object().take());
  }

  void print_script_output(std::string_view text) {
    if (options_.format != "jsonl")
      return print_line(game_.time(), fmt::format("{:8} {}", "print", printable(text)));
    out_.write(begin_row(game_.time(), "print").key("text").text(text).end_object().take());
  }

  void print_frame() {
    ++frame_;
    if (!options_.frames) return;
    const bool follows_a_cut =
        game_.simulation().frame().last_cut > std::exchange(last_frame_, game_.time());
    if (options_.format != "jsonl")
      return print_line(game_.time(),
                        describe_frame(game_.simulation()) + (follows_a_cut ? " cut=true" : ""));
    write_frame_fields(game_.simulation(),
                       begin_row(game_.time(), "frame").key("cut").flag(follows_a_cut));
    out_.write(json_.end_object().take());
  }

  HeadlessGame& game_;
  const PlayOptions& options_;
  Output& out_;
  JsonWriter json_{JsonWriter::Layout::OneLine};
  Time skip_at_;
  double frame_ = 0;  ///< The number of the next frame.
  Time last_frame_ = kNoTime;
  std::size_t starts_ = 0;
  bool has_ended_ = false;  ///< Only a run without a script sets this.
  bool is_stuck_ = false;
};

}  // namespace

bool run_unattended(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
                    Output& out) {
  return UnattendedRun(game, options, out).run(script);
}

}  // namespace cine::cli
