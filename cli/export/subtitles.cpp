#include "cli/export/subtitles.hpp"

#include <utility>

#include "cine/story.h"
#include "cli/report/xml_escape.hpp"
#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {
namespace {

std::int64_t milliseconds(Time time) {
  constexpr Time kMillisecond = kSecond / 1000;
  return (time + kMillisecond / 2) / kMillisecond;
}

bool is_seen(const Subtitle& subtitle) {
  return milliseconds(subtitle.until) > milliseconds(subtitle.from);
}

std::string timestamp(Time time, char point) {
  const std::int64_t all = milliseconds(time);
  return fmt::format("{:02}:{:02}:{:02}{}{:03}", all / 3'600'000, all / 60'000 % 60,
                     all / 1000 % 60, point, all % 1000);
}

std::string timing(const Subtitle& subtitle, char point) {
  return fmt::format("{} --> {}", timestamp(subtitle.from, point),
                     timestamp(subtitle.until, point));
}

/// A blank line would end the subtitle.
std::string without_blank_lines(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    if (!trim(line).empty()) lines += fmt::format("{}{}", lines.empty() ? "" : "\n", line);
  }
  return lines;
}

/// SRT has no escapes, so an unseen word joiner breaks up what a player would take for markup.
std::string srt_text(std::string_view line) {
  const std::string text = without_controls(line);
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    const bool opens_tag = text[at] == '<' && (is_ascii_letter(next) || next == '/');
    safe += text[at];
    if (opens_tag || (text[at] == '{' && next != ' ') || (text[at] == '-' && next == '>'))
      safe += "\u2060";
  }
  return safe;
}

/// A name's last dashes must not make an arrow with the tag's end.
std::string voice_tag(std::string_view speaker) {
  if (trim(speaker).empty()) return "";
  return fmt::format("<v {}{}>", escape_element(printable(speaker)),
                     speaker.ends_with("--") ? " " : "");
}

/// One of the current line's texts as it is shown, without the engine's own tags.
std::string without_engine_tags(const cine_player* player, cine_text_id id,
                                std::string_view shown) {
  std::string text;
  std::size_t copied = 0;
  cine_insert insert{.size = sizeof(cine_insert)};
  for (std::uint32_t index = 0; cine_player_insert(player, id, index, &insert) == CINE_OK;
       ++index) {
    if (!insert.is_engine_tag) continue;
    text += shown.substr(copied, insert.start_byte - copied);
    copied = insert.start_byte + insert.size_bytes;
  }
  return text.append(shown.substr(copied));
}

/// Makes subtitles of the events of one play.
class SubtitleRecorder {
 public:
  void follow(const cine_player* player, const cine_event& event) {
    switch (event.kind) {
      case CINE_EVENT_SAY:
      case CINE_EVENT_LINE: return begin_line(player, event);
      case CINE_EVENT_LINE_COMPLETE:
      case CINE_EVENT_END: return end_line(event.time);
      case CINE_EVENT_CALL: return interrupt(event.time);
      case CINE_EVENT_RETURN: return resume(event.time);
      default: return;
    }
  }

  std::vector<Subtitle> take() {
    std::erase_if(all_, [](const Subtitle& each) { return each.text.empty(); });
    return std::move(all_);
  }

 private:
  void begin_line(const cine_player* player, const cine_event& event) {
    end_line(event.time);
    const cine_line& line = event.as.line;
    const bool is_typed = event.kind == CINE_EVENT_LINE;
    const auto plain = [&](cine_text_id id, const char* shown) {
      if (shown == nullptr) return std::string();
      return is_typed ? without_engine_tags(player, id, shown) : std::string(shown);
    };
    all_.push_back({event.time, is_typed ? kNever : event.time + line.lasts,
                    plain(CINE_TEXT_SPEAKER, line.name),
                    without_blank_lines(plain(CINE_TEXT_MAIN, line.text)), is_typed});
  }

  /// The part of a line before or after an interruption is left out if it takes no time.
  void end_line(Time time) {
    if (std::exchange(is_partial_, false) && all_.back().from == time) all_.pop_back();
    if (!all_.empty()) all_.back().until = std::min(all_.back().until, time);
  }

  /// A line that plays another asset is hidden until that has ended.
  void interrupt(Time time) {
    const bool is_showing = !all_.empty() && all_.back().until == kNever;
    interrupted_.push_back(is_showing ? std::optional(all_.back()) : std::nullopt);
    is_partial_ = is_showing;
    end_line(time);
  }

  void resume(Time time) {
    end_line(time);
    if (std::optional<Subtitle>& line = interrupted_.back()) {
      line->from = time;
      all_.push_back(std::move(*line));
      is_partial_ = true;
    }
    interrupted_.pop_back();
  }

  std::vector<Subtitle> all_;
  /// The last subtitle is showing, and is only a part of its line's time.
  bool is_partial_ = false;
  std::vector<std::optional<Subtitle>> interrupted_;  ///< One for each call that is under way.
};

}  // namespace

std::optional<std::vector<Subtitle>> subtitles_of(HeadlessGame& game, const cine_asset* asset,
                                                  const std::string& entry) {
  SubtitleRecorder recorder;
  bool is_stuck = false;
  game.after_handlers = [&](sim::Session* session, const cine_event& event) {
    if (session == nullptr) return;
    recorder.follow(session->player().get(), event);
    if (event.kind == CINE_EVENT_END) is_stuck = event.as.end.reason == CINE_END_STUCK;
    session->answer_unattended(event);
  };
  game.start(asset, entry);
  game.advance(0);
  while (game.foreground() != nullptr && game.due() != kNever)
    game.advance(game.due() - game.time());
  game.after_handlers = {};
  if (is_stuck) return {};
  return recorder.take();
}

void add_reading_time(std::vector<Subtitle>& subtitles, const validate::ReadingTime& reading_time) {
  Time delay = 0;
  for (Subtitle& subtitle : subtitles) {
    const Time shortfall = reading_time.of(subtitle.text) - (subtitle.until - subtitle.from);
    subtitle.from = later(subtitle.from, delay);
    if (subtitle.waits_for_player && shortfall > 0) delay = later(delay, shortfall);
    subtitle.until = later(subtitle.until, delay);
  }
}

std::string as_srt(const std::vector<Subtitle>& subtitles) {
  std::string text;
  std::size_t number = 0;
  for (const Subtitle& subtitle : subtitles) {
    if (!is_seen(subtitle)) continue;
    text += fmt::format("{}\n{}\n{}\n\n", ++number, timing(subtitle, ','), srt_text(subtitle.text));
  }
  return text;
}

std::string as_vtt(const std::vector<Subtitle>& subtitles) {
  std::string text = "WEBVTT\n";
  std::size_t number = 0;
  for (const Subtitle& subtitle : subtitles) {
    if (!is_seen(subtitle)) continue;
    text += fmt::format("\n{}\n{}\n{}{}\n", ++number, timing(subtitle, '.'),
                        voice_tag(subtitle.speaker), escape_element(subtitle.text));
  }
  return text;
}

}  // namespace cine::cli
