#include "tests/translation/game.hpp"

#include <cmath>

#include "compiler/syntax/strings/csv.hpp"
#include "tests/runtime/player_fixture.hpp"

namespace cine::test {

TranslatedGame::TranslatedGame(const std::string& strings, const std::string& more) {
  write("cine.yaml", fmt::format("markup: true\ntranslations:\n  de: {}\n{}\n", strings, more));
}

void TranslatedGame::say(const std::string& text, const std::string& more_fields) const {
  write("talk.ron",
        dialogue_with(
            {fmt::format(R"(Line(id: 0, key: "hi", text: r#"{}"#, next: 99, {}))", text,
                         more_fields)},
            contains(more_fields, "speaker") ? R"(speakers: [(name: "Ada")])" : "speakers: []"));
}

void TranslatedGame::translate(const Translations& texts, const std::string& path) const {
  std::string table = "id,text\n";
  for (const auto& [key, text] : texts) table += key + "," + syntax::csv_cell(text, ',') + "\n";
  write(path, table);
}

Outcome cine_strings() {
  return run_command({"."}, cli::run_strings);
}

Outcome cine_tag() {
  return run_command({"."}, cli::run_tag);
}

std::string bake_game(std::optional<Names> languages) {
  const Outcome outcome = run_command({"."}, [&](cli::Context call) {
    call.request.languages = languages;
    return run_build(call, {"game.cine"});
  });
  INFO(outcome.err);
  REQUIRE(outcome.status == Status::Success);
  return read_text("game.cine");
}

double longest_in(const std::string& language) {
  const PlayerFixture fixture(bake_game());
  const cine_asset* asset = cine_asset_in_language(fixture.asset(), language.c_str());
  REQUIRE(asset != nullptr);
  return cine_to_seconds(describe(asset).longest);
}

Names play_in(const std::string& language) {
  PlayerFixture fixture(bake_game());
  REQUIRE(fixture->set_language(language.c_str()) == CINE_OK);
  fixture.respond = [&](const cine_event& event) {
    if (event.kind == CINE_EVENT_LINE_COMPLETE) fixture->press();
    if (event.kind == CINE_EVENT_CHOICE) fixture->choose(0);
  };
  Names log;
  fixture->start();
  fixture->advance(secs(10'000));
  // The texts of an event last only until the next one.
  while (fixture.take_one()) {
    const cine_event& event = fixture.events.back();
    const bool has_name = event.kind == CINE_EVENT_LINE && event.as.line.name != nullptr;
    if (event.kind != CINE_EVENT_NODE && event.kind != CINE_EVENT_BLIP)
      log.push_back(brief(event) + (has_name ? fmt::format(" ({})", event.as.line.name) : ""));
  }
  return log;
}

Names lines_in(const std::string& language) {
  constexpr std::string_view kLine = " line ";
  Names lines;
  for (const std::string& row : play_in(language)) {
    if (contains(row, kLine)) lines.push_back(row.substr(row.find(kLine) + kLine.size()));
  }
  return lines;
}

std::string big_endian_bytes(std::uint32_t number, std::size_t size) {
  std::string bytes = little_endian_bytes(number, size);
  std::ranges::reverse(bytes);
  return bytes;
}

std::string little_endian_bytes(std::uint32_t number, std::size_t size) {
  std::string bytes;
  for (; bytes.size() < size; number >>= 8U) bytes += static_cast<char>(number & 0xFFU);
  return bytes;
}

std::string wav_of(double seconds) {
  const auto samples = static_cast<std::uint32_t>(std::lround(seconds * 100));
  const auto word = [](std::uint32_t number) { return little_endian_bytes(number, 4); };
  const auto half = [](std::uint32_t number) { return little_endian_bytes(number, 2); };
  const std::string format = half(1) + half(1) + word(100) + word(100) + half(1) + half(8);
  return "RIFF" + word(36 + samples) + "WAVEfmt " + word(16) + format + "data" + word(samples) +
         std::string(samples, '\x80');
}

}  // namespace cine::test
