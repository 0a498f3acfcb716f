#include "compiler/read/translation/event_marks.hpp"

#include <cmath>

#include "compiler/base/numbers.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/diagnostics/reading_rules.hpp"

namespace cine::read {
namespace {

using syntax::MarkupPiece;

/// An event has its index among the line's `events`, and a pause in the markup has none.
bool is_event(const ir::Cue& cue) {
  return cue.index != wire::kNone;
}

bool changes_the_story(const ir::Cue& cue) {
  return std::holds_alternative<wire::SetFlag>(cue.action) ||
         std::holds_alternative<wire::AddToFlag>(cue.action) ||
         std::holds_alternative<wire::Assign>(cue.action) ||
         std::holds_alternative<wire::Await>(cue.action) ||
         std::holds_alternative<wire::PlayAsset>(cue.action);
}

/// For each byte of a stored text and for its end, the offset at which that is written.
std::vector<std::size_t> written_offsets(const ir::Asset& asset, const ir::Text& text) {
  std::vector<std::size_t> offsets;
  for (const MarkupPiece& piece :
       syntax::parse_markup(text.written, {asset.has_markup, asset.has_engine_tags})) {
    if (piece.kind == MarkupPiece::Kind::Value || syntax::is_replacement_marker(piece.name))
      offsets.resize(offsets.size() + wire::kPlaceholder.size(), piece.span.begin);
    std::size_t at = piece.span.begin;
    std::size_t escapes = piece.span.size() - piece.letters.size();
    for (const char letter : piece.letters) {
      // A marker may have taken a space, which the stored text then lacks.
      if (text.text.substr(offsets.size()).starts_with(letter)) offsets.push_back(at);
      const bool is_escaped =
          escapes > 0 && text.written[at] == '\\' && text.written[at + 1] == letter;
      escapes -= is_escaped ? 1 : 0;
      at += is_escaped ? 2 : 1;
    }
  }
  offsets.resize(text.text.size() + 1, text.written.size());
  return offsets;
}

/// The characters at which the words of a text begin, and then its length.
std::vector<std::uint32_t> word_starts(std::string_view text) {
  std::vector<std::uint32_t> starts;
  Graphemes graphemes(text);
  std::uint32_t length = 0;
  bool follows_a_space = true;
  for (std::string_view next = graphemes.next(); !next.empty(); next = graphemes.next(), ++length) {
    const char32_t first = code_point_at(next, 0).value;
    const bool is_unspaced = is_written_without_spaces(first) && is_word_part(first);
    if (!is_blank(next) && (follows_a_space || is_unspaced)) starts.push_back(length);
    follows_a_space = is_blank(next);
  }
  starts.push_back(length);
  return starts;
}

class EventPlacer {
 public:
  EventPlacer(const ir::Asset& source, const ir::Node& line, const MarkedText& translation,
              const Place& place, Reporter& report)
      : source_(source),
        line_(line),
        translation_(translation),
        place_(place),
        report_(report),
        starts_(word_starts(translation.text)) {
    for (const wire::CueId id : line.embedded) {
      if (is_event(source.cues[id]))
        events_.push_back({id, in_proportion(source.cues[id].at_char)});
    }
  }

  std::optional<std::vector<ir::Cue>> run() {
    const auto take = [&](const EventMark& mark) { return take_mark(mark); };
    if (!std::ranges::all_of(translation_.marks, take) || !keep_the_story_in_order()) return {};
    std::vector<ir::Cue> cues;
    for (const Event& event : events_) {
      ir::Cue& cue = cues.emplace_back(source_.cues[event.cue]);
      cue.original = event.cue;
      cue.at_char = event.at_char;
    }
    for (const TextPause& pause : translation_.pauses)
      cues.push_back(cue_of({pause.at_char, pause.length, source_.texts[line_.text].place}));
    std::ranges::stable_sort(cues, {}, &ir::Cue::at_char);
    return cues;
  }

 private:
  struct Event {
    wire::CueId cue;
    std::uint32_t at_char = 0;
    const EventMark* mark = nullptr;
  };

  const ir::Cue& cue_in_source(const Event& event) const { return source_.cues[event.cue]; }

  Reporter::Builder refuse(const Place& place, std::string_view message) {
    return report_.at(rules::kTranslationMismatch, place, "{}", message);
  }

  /// The start of the word that is nearest to the same share of the line. The two ends stay.
  std::uint32_t in_proportion(std::uint32_t at_char) const {
    const std::uint32_t length = source_.texts[line_.text].length;
    if (at_char == 0) return 0;
    if (at_char >= length || starts_.size() == 1) return starts_.back();
    const double share = static_cast<double>(at_char) * starts_.back() / length;
    return std::ranges::min(std::span(starts_).first(starts_.size() - 1), {},
                            [&](std::uint32_t start) { return std::abs(start - share); });
  }

  bool take_mark(const EventMark& mark) {
    const auto event = std::ranges::find(
        events_, mark.number, [&](const Event& each) { return cue_in_source(each).index + 1.0; });
    if (event == events_.end()) {
      refuse(mark.place, fmt::format("the source has no `[cue={}/]`", decimal(mark.number)))
          .help("it has {}; remove this, or give it the number of one",
                counted(events_.size(), "event"));
      return false;
    }
    if (event->mark != nullptr) {
      refuse(mark.place, "this mark stands twice").help("an event fires once, so remove one");
      return false;
    }
    *event = {event->cue, mark.at_char, &mark};
    return true;
  }

  /// Whether an event is to come a character after the one before it, and not just no earlier.
  /// Events at the character of an `Await` fire before the game's answer, and later ones after it.
  std::vector<bool> needs_gap(std::span<Event* const> story) const {
    std::vector<bool> gaps(story.size());
    bool is_awaiting = false;
    for (std::size_t index = 1; index < story.size(); ++index) {
      const ir::Cue& before = cue_in_source(*story[index - 1]);
      is_awaiting = is_awaiting || std::holds_alternative<wire::Await>(before.action);
      if (cue_in_source(*story[index]).at_char == before.at_char) continue;
      gaps[index] = std::exchange(is_awaiting, false);
    }
    return gaps;
  }

  bool check_order_of_marks(std::span<Event* const> story) {
    const Event* last = nullptr;
    for (const Event* event : story) {
      if (event->mark == nullptr) continue;
      if (last != nullptr && event->at_char < last->at_char) {
        refuse(event->mark->place,
               fmt::format("this must follow `[cue={}/]`, as both change the story",
                           cue_in_source(*last).index + 1))
            .help("put them in the order of the source");
        return false;
      }
      last = event;
    }
    return true;
  }

  /// The story is proved once, for the source, so its events must take effect in the same order.
  bool keep_the_story_in_order() {
    std::vector<Event*> story;
    for (Event& event : events_) {
      if (changes_the_story(cue_in_source(event))) story.push_back(&event);
    }
    if (!check_order_of_marks(story)) return false;
    const std::vector<bool> gaps = needs_gap(story);
    auto gaps_left = static_cast<std::uint32_t>(std::ranges::count(gaps, true));
    if (gaps_left > starts_.back()) {
      refuse(place_, "this is too short for its events").help("each `Await` needs a character");
      return false;
    }
    // An event with no mark comes no later than the next one.
    for (std::size_t index = story.size(); index-- > 1;) {
      if (story[index - 1]->mark == nullptr)
        story[index - 1]->at_char = std::min(story[index - 1]->at_char, story[index]->at_char);
    }
    // Each comes no earlier than the one before, and leaves room for the gaps after it.
    for (std::size_t index = 0; index < story.size(); ++index) {
      gaps_left -= gaps[index] ? 1 : 0;
      place_after(index > 0 ? story[index - 1] : nullptr, gaps[index], *story[index]);
      story[index]->at_char = std::min(story[index]->at_char, starts_.back() - gaps_left);
    }
    return true;
  }

  void place_after(const Event* before, bool has_gap, Event& event) const {
    const std::uint32_t written = cue_in_source(event).at_char;
    if (before != nullptr && cue_in_source(*before).at_char == written) {
      event.at_char = before->at_char;
    } else if (before != nullptr) {
      event.at_char = std::max(event.at_char, before->at_char + (has_gap ? 1 : 0));
    } else if (written == 0 && line_.timeline.count > 0) {
      event.at_char = 0;  // It fires before the line's timeline does.
    }
  }

  const ir::Asset& source_;
  const ir::Node& line_;
  const MarkedText& translation_;
  const Place& place_;
  Reporter& report_;
  std::vector<std::uint32_t> starts_;
  std::vector<Event> events_;  ///< In the order in which they fire in the source.
};

}  // namespace

std::size_t count_events(const ir::Asset& asset, const ir::Node& line) {
  return static_cast<std::size_t>(std::ranges::count_if(asset.cues[line.embedded], is_event));
}

std::string with_event_marks(const ir::Asset& asset, const ir::Node& line) {
  const ir::Text& text = asset.texts[line.text];
  const std::vector<std::size_t> offsets = written_offsets(asset, text);
  std::string marked;
  Graphemes graphemes(text.text);
  std::uint32_t characters = 0;
  std::size_t stored = 0;
  std::size_t copied = 0;
  for (const ir::Cue& cue : asset.cues[line.embedded]) {
    if (!is_event(cue)) continue;
    for (; characters < cue.at_char; ++characters) stored += graphemes.next().size();
    marked += text.written.substr(copied, offsets[stored] - copied);
    marked += fmt::format("[{}={}/]", syntax::kEventMark, cue.index + 1);
    copied = offsets[stored];
  }
  return marked.append(text.written.substr(copied));
}

std::optional<std::vector<ir::Cue>> place_events(const ir::Asset& source, const ir::Node& line,
                                                 const MarkedText& translation, const Place& place,
                                                 Reporter& report) {
  return EventPlacer(source, line, translation, place, report).run();
}

}  // namespace cine::read
