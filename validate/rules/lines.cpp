#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/markup.hpp"
#include "validate/rules/check.hpp"
#include "validate/rules/reading_time.hpp"
#include "validate/rules/wording.hpp"
#include "validate/schedule/timeline.hpp"

// Text on the screen: where cues are anchored in it, and whether there is time to read it.

namespace cine::validate {
namespace {

using schedule::TaskTiming;

void check_anchors_are_in_text(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  for (const ir::Node& node : asset.nodes.rows()) {
    if (!node.text) continue;
    const ir::Text& text = asset.texts[node.text];
    for (const ir::Cue& cue : asset.cues[node.embedded]) {
      // Equality is legal: that cue fires as the line completes.
      if (cue.at_char <= text.length) continue;
      report.at(cue.place.with(cue.when), "the event at character {} never fires", cue.at_char)
          .note(text.place.span, fmt::format("this line has {}", counted(text.length, "character")))
          .help("use {} to fire at the end, or `at_text` to follow a phrase", text.length);
    }
  }
}

bool is_in_word(std::string_view cluster) {
  const char32_t first = code_point_at(cluster, 0).value;
  return !cluster.empty() && is_word_part(first) && !is_written_without_spaces(first);
}

/// The word that begins a text, or as much of it as a message could show.
std::string_view word_at(std::string_view text) {
  constexpr std::size_t kLongest = 400;
  Graphemes graphemes(text);
  std::size_t size = 0;
  for (std::string_view next = graphemes.next(); is_in_word(next) && size < kLongest;
       next = graphemes.next())
    size += next.size();
  return text.substr(0, size);
}

void check_anchors_are_between_words(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.embedded.count == 0) continue;
    const std::string_view text = asset.texts[node.text].text;
    Graphemes graphemes(text);
    std::string_view ahead = graphemes.next();
    std::uint32_t shown = 0;
    const char* word = nullptr;  // Where the word that is being typed began.
    for (const ir::Cue& cue : asset.cues[node.embedded]) {
      for (; shown < cue.at_char; ++shown, ahead = graphemes.next()) {
        if (!is_in_word(ahead)) {
          word = nullptr;
        } else if (word == nullptr) {
          word = ahead.data();
        }
      }
      // A pause inside a word is a stammer, which is likely to be meant.
      const bool is_meant =
          cue.anchored_by_phrase || std::holds_alternative<wire::Pause>(cue.action);
      if (word == nullptr || !is_in_word(ahead) || is_meant) continue;
      const std::string_view whole =
          word_at(text.substr(static_cast<std::size_t>(word - text.data())));
      report
          .at(cue.place.with(cue.when), "character {} is inside the word {}", cue.at_char,
              quoted(whole))
          .help("the text may have changed since; `at_text: \"{}\"` would follow it",
                shortened(whole));
    }
  }
}

/// A timed line, and how long it shows when tasks take as long as `timing` says.
struct TimedLine {
  const ir::Cue* cue = nullptr;
  const wire::Say* say = nullptr;
  Time shows = 0;
  const ir::Cue* replaced_by = nullptr;
};

std::vector<TimedLine> timed_lines(const ir::Asset& asset, TaskTiming timing) {
  std::vector<TimedLine> lines;
  if (asset.kind != wire::AssetKind::Cues) return lines;
  const schedule::Schedule schedule =
      schedule::of_timeline(asset, asset.nodes.rows().front(), timing);
  Time began = 0;
  for (const schedule::Firing& firing : schedule.firings) {
    const ir::Cue& cue = asset.cues[firing.cue];
    const auto* say = std::get_if<wire::Say>(&cue.action);
    if (say == nullptr) continue;
    if (!lines.empty() && firing.at - began < lines.back().shows) {
      lines.back().shows = firing.at - began;
      lines.back().replaced_by = &cue;
    }
    began = firing.at;
    lines.push_back({&cue, say, std::min(say->lasts, schedule.end - began)});
  }
  return lines;
}

/// Visits each timed line with the part of its text that takes up room.
template <class Visit>
void for_each_say(const RuleContext& context, const Visit& visit) {
  const read::ProjectConfig* config = context.project.config();
  const bool has_rich_text = config != nullptr && config->has_rich_text;
  for (const ir::Cue& cue : context.asset.cues.rows()) {
    const auto* say = std::get_if<wire::Say>(&cue.action);
    if (say == nullptr || !say->text || say->lasts <= 0) continue;
    const std::string_view text = context.asset.texts[say->text].text;
    if (has_rich_text) {
      visit(cue, *say, syntax::strip_engine_tags(text));
    } else {
      visit(cue, *say, text);
    }
  }
}

void check_reading_speed(const RuleContext& context, RuleReporter& report) {
  const double narrow_rate = report.option("per_second");
  const double wide_rate = report.option("wide_per_second");
  for_each_say(context, [&](const ir::Cue& cue, const wire::Say& say, std::string_view text) {
    // A character has at least a byte, and a wide one three, so most lines need not be counted.
    if (static_cast<double>(text.size()) <=
        std::min(narrow_rate, wide_rate * 3) * to_seconds(say.lasts))
      return;
    const CharacterCounts counts = count_visible_characters(text);
    const double needed = counts.seconds_to_read(narrow_rate, wide_rate);
    const double characters = counts.narrow + counts.wide;
    if (needed <= to_seconds(say.lasts) + 1e-9) return;
    report
        .at(cue.place.with(context.asset.texts[say.text].place.span),
            "{} characters in {} is {:.1f} a second, too fast to read", characters,
            seconds(say.lasts), characters / to_seconds(say.lasts))
        .help("it needs a `for` of at least {}, or fewer words", rounded_up_to_tenths(needed));
  });
}

void check_lines_are_not_brief(const RuleContext& context, RuleReporter& report) {
  const double least = report.option("least_secs");
  for_each_say(context, [&](const ir::Cue& cue, const wire::Say& say, std::string_view text) {
    // An empty line is how a cue sheet clears the screen.
    if (trim(text).empty() || to_seconds(say.lasts) + 1e-6 >= least) return;
    report
        .at(cue.place, "this line shows for {}, too briefly to be noticed and read",
            seconds(say.lasts))
        .help("give it at least {} s", decimal(std::ceil(least * 100) / 100));
  });
}

void check_lines_are_not_cut(const RuleContext& context, RuleReporter& report) {
  // Only what is cut off even when every walk takes its longest is certain.
  for (const TimedLine& line : timed_lines(context.asset, TaskTiming::RunToTheirLimits)) {
    if (line.shows >= line.say->lasts || trim(context.asset.texts[line.say->text].text).empty())
      continue;
    Reporter::Builder fault =
        report.at(line.cue->place, "this line {} after {} of its {}",
                  line.replaced_by != nullptr ? "is replaced" : "is cut off by the end",
                  seconds(line.shows), seconds(line.say->lasts));
    fault.help("put a `wait` on `line` after it, or shorten `for`");
    if (line.replaced_by != nullptr)
      fault.note(line.replaced_by->place.span, "this line takes its place");
  }
}

using schema::types::kNotNegative;
using schema::types::kPositive;

constexpr auto kSpeedOptions = std::to_array<schema::Field>({
    {"per_second", &kPositive, schema::kOptional,
     "Characters a second, spaces and punctuation included.", 20},
    {"wide_per_second", &kPositive, schema::kOptional,
     "The same for Chinese, Japanese and Korean characters.", 9},
});
constexpr auto kBriefOptions = std::to_array<schema::Field>({
    {"least_secs", &kNotNegative, schema::kOptional, "The least time on screen.", 5.0 / 6},
});

constexpr std::array kLineChecks{
    Check{.rule = {.name = "cue-past-text",
                   .always_error = true,
                   .summary = "An embedded event is anchored beyond the end of its line",
                   .explanation = "Typing never gets that far, so the event would be lost. "
                                  "`at_char` counts what a reader would call characters: an emoji "
                                  "or an accented letter is one, however it is encoded.",
                   .example = "text: \"Aboard!\", events: [Embedded(at_char: 12, action: "
                              "Sound(cue: \"bell\"))]"},
          .needs = Check::Needs::Nothing,
          .run = check_anchors_are_in_text},
    Check{.rule = {.name = "anchor-inside-word",
                   .severity = Severity::Warning,
                   .summary = "An `at_char` falls inside a word",
                   .explanation =
                       "Events are nearly always meant for the start or the end of a word, so the "
                       "line has probably been reworded since it was counted. Pauses are exempt.",
                   .example = "text: \"Mind the rocks!\", events: [Embedded(at_char: 11, action: "
                              "Shake(amp: 0.2, over: 1))]"},
          .run = check_anchors_are_between_words},
    Check{.rule = {.name = "reading-speed",
                   .severity = Severity::Warning,
                   .summary = "A timed line is gone before it can be read",
                   .explanation =
                       "It counts what is seen: not line breaks, nor accents and joiners by "
                       "themselves. A character of Chinese, Japanese or Korean says more and has "
                       "its own rate. Lines that wait for the player are exempt.",
                   .example = "{ \"do\": \"say\", \"text\": \"The tide will not wait for either of "
                              "us.\", \"for\": 1 }"},
          .needs = Check::Needs::Nothing,
          .is_for_each_language = true,
          .options = kSpeedOptions,
          .run = check_reading_speed},
    Check{
        .rule = {.name = "brief-line",
                 .severity = Severity::Warning,
                 .summary = "A timed line shows for under five sixths of a second",
                 .explanation = "The eye needs that long to find a subtitle, however short it is.",
                 .example = "{ \"do\": \"say\", \"text\": \"Ho!\", \"for\": 0.4 }"},
        .options = kBriefOptions,
        .run = check_lines_are_not_brief},
    Check{
        .rule = {.name = "line-cut-off",
                 .severity = Severity::Warning,
                 .summary = "A timed line is replaced, or the cutscene ends, before its time is up",
                 .explanation =
                     "There is one line at a time and no queue, and the end waits for nothing. It "
                     "is only reported if it happens even when every walk takes its whole limit.",
                 .example = "{ \"at\": 1, \"do\": \"say\", \"for\": 3, … },\n{ \"at\": 2, \"do\": "
                            "\"say\", \"for\": 3, … }"},
        .run = check_lines_are_not_cut},
};

}  // namespace

std::span<const Check> line_checks() {
  return kLineChecks;
}

}  // namespace cine::validate
