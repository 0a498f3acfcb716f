#include "validate/rules/voice.hpp"

#include "compiler/base/quoting.hpp"
#include "validate/rules/check.hpp"
#include "validate/rules/wording.hpp"

// Whether each line has its recording, and time for it.

namespace cine::validate {
namespace {

void check_lines_are_recorded(const RuleContext& context, RuleReporter& report) {
  const Language* language = context.language;
  if (language == nullptr || !language->recordings || language->recordings->is_empty()) return;
  const ir::Asset& asset = context.asset;
  FindingLimit limit(asset, report);
  for (const SpokenText& spoken : spoken_texts(asset)) {
    const ir::Text& text = asset.texts[spoken.text];
    // A line's own `audio` is in the language of the source.
    const bool has_own = spoken.own_audio && (spoken.say != nullptr || asset.source == nullptr);
    if (!spoken.speaker || has_own || language->recordings->find(text.key) ||
        !limit.admits(text.place))
      continue;
    report.at(text.place, "this line has no recording")
        .help("it was looked for at `{}`", language->recordings->path_for(text.key));
  }
  limit.report_rest("no recording");
}

void check_recordings_are_not_cut(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  if (asset.kind != wire::AssetKind::Cues || context.language == nullptr ||
      !context.language->recordings)
    return;
  for (const SpokenText& spoken : spoken_texts(asset)) {
    const ir::Text& text = asset.texts[spoken.text];
    const Time lasts = std::get<wire::Say>(spoken.say->action).lasts;
    if (text.recording.length <= lasts + kSecond / 1000) continue;
    report
        .at(text.place, "the recording {} takes {}, and this line lasts {}",
            quoted(asset[text.recording.path]), seconds(text.recording.length), seconds(lasts))
        .help("it needs a `for` of at least {}, or a shorter take",
              rounded_up_to_tenths(to_seconds(text.recording.length)));
  }
}

constexpr std::array kVoiceChecks{
    Check{.rule = {.name = "missing-voice",
                   .severity = Severity::Warning,
                   .summary = "A line that someone speaks has no recording",
                   .explanation = "It is only reported in a language that has some recordings, and "
                                  "not for a line with no speaker. The line plays with blips.",
                   .example = "voice: \"voice/{language}/{key}.ogg\""},
          .is_for_each_language = true,
          .run = check_lines_are_recorded},
    Check{
        .rule = {.name = "voice-cut-off",
                 .severity = Severity::Warning,
                 .summary = "A recording is longer than its `say` lasts",
                 .explanation = "A dialogue's line waits for its recording. A cue sheet keeps its "
                                "times in every language, so its `say` does not.",
                 .example = "{ \"do\": \"say\", \"key\": \"osk_hail\", \"for\": 1, … }"},
        .is_for_each_language = true,
        .run = check_recordings_are_not_cut},
    Check{.rule = {.name = "empty-voice",
                   .summary = "A recording is empty, is damaged, or is not audio",
                   .explanation = "cine reads WAV, Ogg Vorbis, Opus, FLAC and MP3. It goes by the "
                                  "file's headers, and does not listen to it.",
                   .example = "voice/en/osk_hail.ogg, with 0 bytes"}},
};

}  // namespace

std::span<const Check> voice_checks() {
  return kVoiceChecks;
}

const Rule& missing_voice_rule() {
  return listed(kVoiceChecks, "missing-voice");
}

const Rule& empty_voice_rule() {
  return listed(kVoiceChecks, "empty-voice");
}

}  // namespace cine::validate
