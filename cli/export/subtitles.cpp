#include "cli/export/subtitles.hpp"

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

}  // namespace

std::optional<std::vector<Subtitle>> subtitles_of(HeadlessGame& game, const cine_asset* asset,
                                                  const std::string& entry) {
  std::vector<Subtitle> all;
  bool is_stuck = false;
  game.after_handlers = [&](sim::Session* session, const cine_event& event) {
    const bool begins = event.kind == CINE_EVENT_SAY || event.kind == CINE_EVENT_LINE;
    const bool ends =
        begins || event.kind == CINE_EVENT_LINE_COMPLETE || event.kind == CINE_EVENT_END;
    if (ends && !all.empty()) all.back().until = std::min(all.back().until, event.time);
    if (begins) {
      const cine_line& line = event.as.line;
      all.push_back({event.time, event.kind == CINE_EVENT_SAY ? event.time + line.lasts : kNever,
                     line.name != nullptr ? line.name : "", without_blank_lines(line.text),
                     event.kind == CINE_EVENT_LINE});
    }
    if (event.kind == CINE_EVENT_END) is_stuck = event.as.end.reason == CINE_END_STUCK;
    if (session != nullptr) session->answer_unattended(event);
  };
  game.start(asset, entry);
  game.advance(0);
  while (game.foreground() != nullptr && game.due() != kNever)
    game.advance(game.due() - game.time());
  game.after_handlers = {};
  if (is_stuck) return {};
  std::erase_if(all, [](const Subtitle& each) { return each.text.empty(); });
  return all;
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
