#include <sstream>

#include "compiler/syntax/media/audio.hpp"
#include "tests/runtime/player_fixture.hpp"
#include "tests/translation/game.hpp"

// Recordings. tests/outside/languages.test.js has those of the real encoders.

namespace cine::test {
namespace {

constexpr const char* kVoice =
    "voice: 'vo/{language}/{key}.wav'\nrules: {missing-translation: off}";

syntax::AudioLength measured(const std::string& bytes) {
  std::istringstream file(bytes);
  return syntax::measure_audio(file);
}

}  // namespace

TEST_CASE("a WAV file is measured past other chunks, and when it was written to a pipe") {
  const std::string plain = wav_of(1.5);
  CHECK(measured(plain).length == secs(1.5));
  const std::string odd_chunk = "LIST" + little_endian_bytes(3, 4) + std::string("abc\0", 4);
  CHECK(measured(replaced(plain, "data", odd_chunk + "data")).length == secs(1.5));
  CHECK(measured(std::string(plain).replace(40, 4, "\xFF\xFF\xFF\xFF")).length == secs(1.5));
}

TEST_CASE("a recording that is cut short anywhere has a fault") {
  const std::string whole =
      GENERATE(wav_of(0.5), read_text(source_path("samples/assets/voice/en/osk_hail.opus")));
  REQUIRE(measured(whole).fault.empty());
  for (std::size_t size = 0; size < whole.size(); size += 1 + size / 20) {
    CAPTURE(size);
    REQUIRE_FALSE(measured(whole.substr(0, size)).fault.empty());
  }
}

TEST_CASE("a line lasts as long as its recording in that language, and raises no blips") {
  const TranslatedGame game("de.csv", kVoice);
  game.write("talk.ron",
             dialogue_with({R"(Line(id: 0, speaker: 0, key: "a/b?", text: "Hello", next: 99))"},
                           R"(speakers: [(name: "Ada", voice: "ada.blip")])"));
  game.write("vo/de/a_b_.wav", wav_of(2.5));
  CHECK(rules_of(check()) == Names{});
  CHECK(longest_in("en") == Approx(0.5));
  CHECK(longest_in("de") == Approx(2.5));
  PlayerFixture english(bake_game());
  english.start(9);
  CHECK_FALSE(english.all(CINE_EVENT_BLIP).empty());
  PlayerFixture german(bake_game(Names{"de"}));
  CHECK(german.start(9).back() == "2.5 complete");
  CHECK(german.all(CINE_EVENT_BLIP).empty());
  CHECK(german.last(CINE_EVENT_LINE).as.line.audio == std::string("vo/de/a_b_.wav"));
}

TEST_CASE("a line's own audio counts once the project has voice") {
  const TranslatedGame game("de.csv", kVoice);
  game.say("Hello", R"(audio: "take.wav")");
  game.write("take.wav", wav_of(4));
  CHECK(longest_in("en") == Approx(4));
  game.write("cine.yaml", "translations: {de: de.csv}");
  CHECK(longest_in("en") == Approx(0.5));
}

TEST_CASE("a recording is only missed in a language that has some") {
  const TranslatedGame game("de.csv", kVoice);
  game.say("Hello", "speaker: 0");
  CHECK(rules_of(check()) == Names{});
  game.write("vo/de/other.wav", wav_of(1));
  const Finding finding = only_finding(check());
  CHECK(finding.rule == "missing-voice");
  CHECK(contains(finding.help, "vo/de/hi.wav"));
  game.say("Nobody speaks this.");
  CHECK(rules_of(check()) == Names{});
}

TEST_CASE("keys that would share a recording are pointed out, and so are lines with none") {
  const TranslatedGame game("de.csv", kVoice);
  game.write("talk.ron", dialogue_with({R"(Line(id: 0, key: "a:b", text: "One", next: 1))",
                                        R"(Line(id: 1, key: "A/b", text: "Two", next: 2))",
                                        R"(Line(id: 2, text: "Three", next: 99))"}));
  CHECK(only_finding(check()).message == "the keys `a:b` and `A/b` would share a recording");
  const Outcome script =
      run_command({"."}, [](const cli::Context& call) { return run_export(call, {"csv"}, {}); });
  CHECK(contains(script.err, "run `cine tag` before recording"));
  CHECK(contains(script.out, "vo/en/talk.2.wav"));
}

TEST_CASE("a file that cannot play is an error at its line") {
  const std::string bytes =
      GENERATE(wav_of(0), wav_of(1).substr(0, 60), std::string(), std::string("Not audio."),
               std::string("version https://git-lfs.github.com/spec/v1"));
  const TranslatedGame game("de.csv", kVoice);
  game.say("Hello");
  game.write("vo/en/hi.wav", bytes);
  const Finding finding = only_finding(check());
  CHECK(finding.rule == "empty-voice");
  CHECK(finding.is_error);
  CHECK(finding.line == 2);
}

TEST_CASE("a `say` keeps its time, and is told when its recording needs more") {
  const TranslatedGame game("de.csv", kVoice);
  game.write("a.yaml", sheet_with({"at: 1, do: say, who: bo, key: hi, text: Hi, for: 1.5"}));
  game.write("vo/en/hi.wav", wav_of(1.5));
  game.write("vo/de/hi.wav", wav_of(1.62));
  const Finding finding = only_finding(check());
  CHECK(finding.rule == "voice-cut-off");
  CHECK(contains(finding.message, "in `de`"));
  CHECK(contains(finding.help, "1.7"));
  CHECK(longest_in("de") == Approx(10));
}

TEST_CASE("the depfile has the translations and the recordings, and their folders") {
  const TranslatedGame game("de.csv", kVoice);
  game.say("Hello");
  game.translate({});
  game.write("vo/de/hi.wav", wav_of(1));
  run_command({"."}, [](const cli::Context& call) {
    return run_build(call, {.output = "out/game.cine", .depfile = "out/game.d"});
  });
  const std::string depfile = read_text("out/game.d");
  CHECK(contains(depfile, "de.csv"));
  CHECK(contains(depfile, "vo/de/hi.wav"));
  CHECK((contains(depfile, "vo/de ") || contains(depfile, "vo/de\n")));
}

}  // namespace cine::test
