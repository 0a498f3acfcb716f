#include <fmt/core.h>

#include "cli/play/run.hpp"
#include "cli/play/trace.hpp"

namespace cine::cli {
namespace {

class UnattendedRun {
 public:
  UnattendedRun(Session& session, const PlayOptions& options, Output& out)
      : session_(session),
        player_(session.player()),
        options_(options),
        out_(out),
        skip_at_(options.skip_at ? cine_from_seconds(*options.skip_at) : kNever) {}

  bool run() {
    while (!end_) {
      // Frames in which nothing happens and nothing is printed are added up rather than stepped.
      const Time due = std::min(cine_player_due(player_.get()), kEndOfTime);
      catch_up(options_.frames ? player_.time() : std::min(due, skip_at_));
      player_.advance(std::min(frame_time(), skip_at_) - player_.time());
      take_events();
      if (!end_ && player_.time() == frame_time()) print_frame();
      if (!end_ && player_.time() >= skip_at_) {
        skip_at_ = kNever;
        player_.skip();
        take_events();
      }
    }
    return end_ == CINE_END_FINISHED;
  }

 private:
  Time time_of(double frame) const {
    return std::llround(std::min(frame * kSecond / options_.fps, static_cast<double>(kEndOfTime)));
  }

  Time frame_time() const { return time_of(frame_); }

  /// Moves on to the first frame that is not before `time`.
  void catch_up(Time time) {
    frame_ = std::max(frame_, std::floor(to_seconds(time) * options_.fps) - 1);
    while (frame_time() < time) ++frame_;
  }

  void take_events() {
    while (const std::optional<cine_event> event = session_.next()) {
      if (event->kind == CINE_EVENT_END) {
        catch_up(event->time);
        if (event->time == frame_time()) print_frame();
        end_ = event->as.end.reason;
      }
      print_event(*event);
      session_.answer_unattended(*event);
      for (const auto& [flag, value] : session_.take_answers()) print_answer(*event, flag, value);
    }
  }

  Json& begin_row(Time time, std::string_view name) {
    return json_.begin_object().key("time").seconds(time).key("event").text(name);
  }

  void print_line(Time time, std::string_view words) {
    out_.write(fmt::format(
        "{}  {}\n", out_.paint(Style::Dim, fmt::format("{:9.3f}", to_seconds(time))), words));
  }

  void print_event(const cine_event& event) {
    const std::string_view name = trace_name(event);
    if (name.empty()) return;
    if (options_.format == "jsonl") {
      write_event_fields(session_, event, begin_row(event.time, name));
      out_.write(json_.end_object().take());
    } else if (event.kind != CINE_EVENT_BLIP) {
      print_line(event.time, describe_event(session_, event));
    }
  }

  void print_answer(const cine_event& await, const std::string& flag, std::int32_t value) {
    if (options_.format != "jsonl") {
      return print_line(await.time,
                        fmt::format("{:8} key={} value={}", "answer", printable(flag), value));
    }
    begin_row(await.time, "answer").key("node").node_id(await.node);
    out_.write(json_.key("key").text(flag).key("value").number(value).end_object().take());
  }

  void print_frame() {
    ++frame_;
    if (!options_.frames) return;
    if (options_.format != "jsonl") return print_line(player_.time(), describe_frame(session_));
    write_frame_fields(session_, begin_row(player_.time(), "frame"));
    out_.write(json_.end_object().take());
  }

  Session& session_;
  Player& player_;
  const PlayOptions& options_;
  Output& out_;
  Json json_{Json::Layout::OneLine};
  Time skip_at_;
  double frame_ = 0;  ///< The number of the next.
  std::optional<cine_end_reason> end_;
};

}  // namespace

bool run_unattended(Session& session, const PlayOptions& options, Output& out) {
  return UnattendedRun(session, options, out).run();
}

}  // namespace cine::cli
