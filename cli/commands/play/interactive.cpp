#include <fmt/core.h>

#include "cli/commands/play/run.hpp"
#include "cli/platform/keyboard.hpp"
#include "cli/report/trace.hpp"

namespace cine::cli {
namespace {

using WallClock = std::chrono::steady_clock;

class InteractiveRun {
 public:
  InteractiveRun(HeadlessGame& game, const PlayOptions& options, Output& out)
      : game_(game),
        out_(out),
        frame_length_(std::clamp(std::lround(1000 / options.fps), 1L, 1000L)),
        skip_at_(options.skip_at ? cine_from_seconds(*options.skip_at) : kNever) {}

  bool run(const SourceFile* script) {
    const bool has_dialogue =
        script != nullptr || game_.foreground()->kind() == CINE_ASSET_DIALOGUE;
    write_dim(
        has_dialogue
            ? "Enter: complete or advance   1-9: choose   s: skip to the next choice   q: quit"
            : "s: skip   q: quit");
    listen();
    if (script != nullptr) game_.run(*script);
    Keyboard keyboard;
    for (WallClock::time_point last = WallClock::now();;) {
      advance(0);
      if (is_over()) break;
      out_.flush();
      const std::optional<char> key = keyboard.read(frame_length_);
      if (key == 'q' || key == Keyboard::kEndOfInput) {
        end_line();
        return true;
      }
      const WallClock::time_point now = WallClock::now();
      advance(cine_from_seconds(std::chrono::duration<double>(now - last).count()));
      last = now;
      if (game_.time() >= skip_at_) {
        skip_at_ = kNever;
        game_.simulation().skip();
      }
      if (key && game_.foreground() != nullptr) handle_key(game_.foreground()->player(), *key);
    }
    return !is_stuck_;
  }

 private:
  /// What an asset was in the middle of when it began to play another.
  struct Interrupted {
    std::optional<cine_event> awaited;
    std::optional<cine_line> line;
  };

  bool is_over() {
    return game_.foreground() == nullptr && (!game_.is_scripted() || game_.due() == kNever);
  }

  void listen() {
    game_.on_event = [this](sim::Session* session, const cine_event& event) {
      show(session, event);
    };
    game_.after_handlers = [this](sim::Session* session, const cine_event& event) {
      if (sim::is_decision_point(event)) session->decide_as_asked(event);
      if (event.kind == CINE_EVENT_AWAIT) prompt_for_await(event);
      if (event.kind == CINE_EVENT_TASK_ENDED && awaited_ && awaited_->token == event.token)
        awaited_.reset();
    };
    game_.on_warning = [this](std::string_view message) { note("warning: " + printable(message)); };
    game_.sandbox().print = [this](std::string_view text) {
      game_.guard([&] { note(fmt::format("{:8} {}", "print", printable(text))); });
    };
  }

  void advance(Time elapsed) {
    if (game_.is_scripted()) game_.sandbox().renew();
    game_.advance(elapsed);
    if (!is_typing_) return;
    if (const std::optional<cine_line> line = game_.simulation().frame().line) type_up_to(*line);
  }

  void handle_key(Player& player, char key) {
    if (key == 's') game_.simulation().skip();
    const bool is_enter = key == '\n' || key == '\r' || key == ' ';
    if (awaited_ && (is_enter || key == 'y')) return answer(*game_.foreground(), key == 'y');
    if (offered_.empty()) {
      if (is_enter) player.press();
      return;
    }
    // With more than nine options, a number is only taken once no further digit could belong to it.
    if (key >= '0' && key <= '9') number_ = 10 * number_ + static_cast<std::size_t>(key - '0');
    if (!is_enter && 10 * number_ <= offered_.size()) return;
    if (number_ >= 1 && number_ <= offered_.size()) player.choose(offered_[number_ - 1]);
    number_ = 0;
  }

  /// Answers the pending await, as a game would.
  void answer(sim::Session& session, bool sets_flags) {
    for (const cine_value& flag : values_of(awaited_->asset, awaited_->as.awaited.sets)) {
      if (sets_flags && session.player().answer(awaited_->token, flag.text, 1) == CINE_OK)
        game_.simulation().world_state().variables.set(flag.text, 1.0);
    }
    session.player().finish(awaited_->token);
  }

  void prompt_for_await(const cine_event& event) {
    awaited_ = event;
    const bool can_set = event.as.awaited.sets.count > 0;
    pending_.push_back(fmt::format("{:9}  Enter: answer it{}", "",
                                   can_set ? "   y: answer it, setting its flags" : ""));
    // The question cannot wait for the end of a line that it is holding up.
    if (is_typing_) out_.write(tint_.empty() ? "\n" : "\x1B[0m\n");
    flush_notes();
  }

  void show(const sim::Session* session, const cine_event& event) {
    switch (event.kind) {
      case CINE_EVENT_LINE: return begin_line(*session, event.as.line);
      case CINE_EVENT_CALL: interrupt(); break;
      case CINE_EVENT_RETURN: return resume(*session);
      case CINE_EVENT_SAY: begin_line(*session, event.as.line); [[fallthrough]];
      case CINE_EVENT_LINE_COMPLETE: type_up_to(event.as.line); return end_line();
      case CINE_EVENT_CHOICE: return show_choice(*session, event);
      case CINE_EVENT_CHOSEN:
        offered_.clear();
        return out_.write(fmt::format("> {}\n", printable(event.as.chosen.text)));
      case CINE_EVENT_END: is_stuck_ = is_stuck_ || event.as.end.reason == CINE_END_STUCK; break;
      case CINE_EVENT_RESET:
        offered_.clear();
        awaited_.reset();
        interrupted_.clear();
        return end_line();
      default: break;
    }
    if (is_logged(event)) note(describe_event(session, event));
  }

  void interrupt() {
    interrupted_.push_back({awaited_, is_typing_ ? line_ : std::nullopt});
    awaited_.reset();
    end_line();
  }

  /// A line that was interrupted is shown again from its beginning.
  void resume(const sim::Session& session) {
    if (interrupted_.empty()) return;
    const Interrupted caller = interrupted_.back();
    interrupted_.pop_back();
    awaited_ = caller.awaited;
    if (caller.line) begin_line(session, *caller.line);
  }

  /// What happens in the middle of a line is listed under it, so as not to break it up.
  void note(std::string_view text) {
    pending_.push_back(fmt::format("{}  {}", time_column(game_.time()), text));
    if (!is_typing_) end_line();
  }

  void begin_line(const sim::Session& session, const cine_line& line) {
    if (is_typing_) end_line();
    const auto level = [](float part) { return std::lround(part * 255); };
    const cine_color& color = line.color;
    // White is the default, which the terminal's own colour serves better on a light background.
    const bool is_tinted = out_.has_color() && std::min({color.r, color.g, color.b}) < 1;
    if (is_tinted)
      tint_ = fmt::format("\x1B[38;2;{};{};{}m", level(color.r), level(color.g), level(color.b));
    if (const char* speaker = session.speaker_label(line)) {
      out_.write(tint_ + out_.paint(Style::Bold, printable(speaker) + ": "));
    }
    is_typing_ = true;
    line_ = line;
    typed_ = 0;
  }

  void type_up_to(const cine_line& line) {
    if (line.shown_bytes <= typed_) return;
    out_.write(tint_);
    for (std::string_view fresh(line.text + typed_, line.shown_bytes - typed_); !fresh.empty();) {
      const std::string_view part = fresh.substr(0, fresh.find('\n'));
      out_.write(printable(part) + (part.size() < fresh.size() ? "\n" : ""));
      fresh.remove_prefix(std::min(part.size() + 1, fresh.size()));
    }
    typed_ = line.shown_bytes;
  }

  void end_line() {
    if (is_typing_) out_.write(tint_.empty() ? "\n" : "\x1B[0m\n");
    is_typing_ = false;
    tint_.clear();
    flush_notes();
  }

  void flush_notes() {
    for (const std::string& text : pending_) write_dim(text);
    pending_.clear();
  }

  void show_choice(const sim::Session& session, const cine_event& event) {
    if (event.as.choice.prompt != nullptr)
      out_.write(out_.paint(Style::Bold, printable(event.as.choice.prompt)) + '\n');
    const std::vector<cine_option> options = session.player().options();
    for (std::uint32_t index = 0; index < options.size(); ++index) {
      if (!options[index].offered) continue;
      offered_.push_back(index);
      out_.write(fmt::format("  {}. {}\n", offered_.size(), printable(options[index].text)));
    }
  }

  void write_dim(std::string_view text) { out_.write(out_.paint(Style::Dim, text) + '\n'); }

  HeadlessGame& game_;
  Output& out_;
  std::chrono::milliseconds frame_length_;
  Time skip_at_;
  bool is_stuck_ = false;
  std::optional<cine_event> awaited_;
  std::vector<Interrupted> interrupted_;
  bool is_typing_ = false;
  std::optional<cine_line> line_;  ///< The one that was begun last.
  std::size_t typed_ = 0;
  std::string tint_;
  std::vector<std::string> pending_;
  std::vector<std::uint32_t> offered_;
  std::size_t number_ = 0;
};

}  // namespace

bool run_interactive(HeadlessGame& game, const SourceFile* script, const PlayOptions& options,
                     Output& out) {
  return InteractiveRun(game, options, out).run(script);
}

}  // namespace cine::cli
