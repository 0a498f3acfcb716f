#include "tests/language/story_project.hpp"

#include "cine/cine.hpp"
#include "cine/story.h"

namespace cine::test {
namespace {

constexpr std::string_view kStoryProjectFile = R"(markup: true
names: {flags: [five, zero]}
variables:
  met: false
  gold: {start: 20, min: 0, max: 999}
  debt: -3
  pace: 1.5
  mood: {start: calm, one_of: [calm, wary, angry]}
  manner: {start: wary, one_of: [calm, wary, angry]}
  season: {one_of: [spring, autumn]}
  hero: {start: Stranger, owner: game}
functions:
  same_text: {takes: [text], gives: text}
  same_bool: {takes: [bool], gives: bool}
)";

std::string value_in_words(const cine_value& value) {
  if (value.kind == CINE_VALUE_TEXT) return fmt::format("'{}'", value.text);
  if (value.kind == CINE_VALUE_BOOL) return value.number != 0 ? "true" : "false";
  return fmt::format("{}", value.number);
}

std::vector<cine_value> values_in(const cine_player* player, cine_values list) {
  std::vector<cine_value> values;
  auto value = sized<cine_value>();
  const cine_asset* asset = cine_player_current_asset(player);
  for (std::uint32_t index = 0; cine_asset_value(asset, list, index, &value) == CINE_OK; ++index)
    values.push_back(value);
  return values;
}

ShownLine current_line(const cine_player* player) {
  auto info = sized<cine_text_info>();
  REQUIRE(cine_player_text(player, CINE_TEXT_MAIN, &info) == CINE_OK);
  ShownLine line{info.text};
  for (const cine_value& tag : values_in(player, info.tags)) line.tags.emplace_back(tag.text);
  for (std::uint32_t index = 0; index < info.spans; ++index) {
    auto span = sized<cine_span>();
    cine_player_span(player, CINE_TEXT_MAIN, index, &span);
    line.spans.push_back(fmt::format("{} {}+{}", span.name, span.start, span.length));
    for (const cine_value& property : values_in(player, span.properties))
      line.spans.back() += fmt::format(" {}={}", property.name, value_in_words(property));
  }
  return line;
}

void take_first_open_option(Player& player, Transcript& transcript) {
  const std::vector<cine_option> options = player.options();
  for (const cine_option& option : options) {
    if (option.offered) transcript.options.emplace_back(option.text);
  }
  const auto first = std::ranges::find(options, true, &cine_option::offered);
  REQUIRE(player.choose(static_cast<std::uint32_t>(first - options.begin())) == CINE_OK);
}

void give_argument_back(cine_player* player) {
  auto argument = sized<cine_value>();
  REQUIRE(cine_player_argument(player, 0, &argument) == CINE_OK);
  REQUIRE(cine_player_give(player, &argument) == CINE_OK);
}

Transcript play_asset(const cine_asset* asset) {
  auto world = sized<cine_world>();
  world.flag = [](void* /*user*/, const char* name) -> std::int32_t {
    return std::string_view(name) == "five" ? 5 : 0;
  };
  Player player(asset, &world);
  REQUIRE(player.start() == CINE_OK);
  Transcript transcript;
  constexpr int kMostFrames = 100'000;
  for (int frame = 0; frame < kMostFrames; ++frame) {
    while (const std::optional<cine_event> event = player.next()) {
      if (event->kind == CINE_EVENT_LINE) transcript.lines.push_back(current_line(player.get()));
      if (event->kind == CINE_EVENT_LINE_COMPLETE) player.press();
      if (event->kind == CINE_EVENT_CHOICE) take_first_open_option(player, transcript);
      if (event->kind == CINE_EVENT_FUNCTION) give_argument_back(player.get());
      if (event->kind != CINE_EVENT_END) continue;
      transcript.seconds = cine_to_seconds(event->time);
      return transcript;
    }
    player.advance(cine_from_seconds(1));
  }
  throw std::runtime_error("the play does not end");
}

}  // namespace

Names Transcript::texts() const {
  Names all;
  for (const ShownLine& line : lines) all.push_back(line.text);
  return all;
}

StoryProject::StoryProject(const std::string& more) {
  write("cine.yaml", std::string(kStoryProjectFile) + more);
}

Findings StoryProject::check_nodes(const Names& nodes) const {
  return check({write("talk.ron", dialogue_with(nodes))});
}

Findings StoryProject::check_condition(const std::string& condition) const {
  return check_nodes({"Branch(id: 0, then: 99, else: 99, if: " + string_literal(condition) + ")"});
}

Findings StoryProject::check_line(const std::string& text) const {
  return check_nodes({line_node(0, text, 99)});
}

Transcript StoryProject::play_nodes(const Names& nodes) const {
  return play_file(write("talk.ron", dialogue_with(nodes)));
}

ShownLine StoryProject::show(const std::string& text, const std::string& actions) const {
  return play_nodes({"Do(id: 0, actions: [" + actions + "], next: 1)", line_node(1, text, 99)})
      .lines.at(0);
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') literal += '\\';
    literal += letter;
  }
  return literal + '"';
}

std::string line_node(int id, const std::string& text, int next, const std::string& more) {
  return fmt::format("Line(id: {}, text: {}, next: {}, {})", id, string_literal(text), next, more);
}

std::string set_action(const std::string& key, const std::string& to) {
  return fmt::format("Set(key: \"{}\", to: {}), ", key, string_literal(to));
}

std::string still_scene(const std::string& id, int ticks) {
  return fmt::format("id: {}\nduration: {}\n", id, ticks) +
         "tracks: [{type: effect, keyframes: [{tick: 0, sound: {name: gull}}]}]\n";
}

Transcript play_file(const std::string& path) {
  Files files;
  const driver::Compilation compilation(
      files, {.scripts = cli::lua_engine(), .paths = {path}, .workers = {.jobs = 1}});
  const driver::Unit& unit = compilation.units().front();
  if (!unit.passes()) throw std::runtime_error(listing_of(check({path})));
  const BakedPack pack = BakedPack::bake(std::array{&unit.asset.value()});
  return play_asset(pack.assets().front());
}

void check_faults(const std::function<Findings(const std::string&)>& check_source,
                  const std::vector<FaultCase>& cases) {
  for (const FaultCase& each : cases) {
    const Findings findings = check_source(each.source);
    INFO(each.source.substr(0, 200) << "\n" << listing_of(findings));
    CHECK(marks_of(findings) == Names{each.mark});
    if (findings.size() == 1) CHECK(contains(findings[0].help, each.help));
  }
}

}  // namespace cine::test
