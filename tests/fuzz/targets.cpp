#include "tests/fuzz/targets.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "cli/export/strings/merge.hpp"
#include "cli/lsp/yarn_outline.hpp"
#include "cli/lua/headless_game.hpp"
#include "cli/lua/house_rules/engine.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/gltf/gltf.hpp"
#include "compiler/syntax/markup.hpp"
#include "compiler/syntax/media/audio.hpp"
#include "compiler/syntax/parse.hpp"
#include "compiler/syntax/strings/csv.hpp"
#include "compiler/syntax/tree_builder.hpp"
#include "tests/fuzz/baked_targets.hpp"
#include "validate/driver/bake.hpp"

namespace cine::fuzz {
namespace {

void require_within(const syntax::Node& node, std::size_t size) {
  require(node.span.begin <= node.span.end && node.span.end <= size, "a span lies in its file");
  for (const syntax::Node& child : node.children()) require_within(child, size);
}

void parse_ron(std::string_view input) {
  const SourceFile file = SourceFile::decode("a.ron", std::string(input));
  Diagnostics faults;
  Reporter report(file, faults);
  const std::optional<syntax::Document> document = syntax::parse(syntax::Syntax::Ron, report);
  require(document.has_value() != has_errors(faults), "a file parses, or has an error");
  if (document) require_within(document->root, file.text.size());
  cli::Output shown;
  cli::write_text(faults, shown);
}

bool is_same_tree(const syntax::Node& left, const syntax::Node& right) {
  return left.shape == right.shape && left.text == right.text && left.span == right.span &&
         std::ranges::equal(left.children(), right.children(), is_same_tree);
}

void parse_yaml_both_ways(std::string_view input) {
  static_cast<void>(is_plain_yaml(input));
}

/// Skipping keeps the times of events, and makes a play of days quick.
void play_to_end(const cine_asset* asset, sim::Walks walks) {
  const cine_asset_info info = describe(asset);
  sim::WorldState world_state({.walks = walks});
  sim::Session session(asset, world_state);
  Player& player = session.player();
  player.start();
  for (int events = 0; events < 100'000; ++events) {
    player.skip();
    const std::optional<cine_event> event = player.next();
    require(event.has_value(), "a play goes on to its end");
    session.follow(*event);
    session.answer_unattended(*event);
    if (event->kind != CINE_EVENT_END) continue;
    require(event->as.end.reason == CINE_END_FINISHED, "a play does not get stuck");
    return require(event->time >= info.shortest && event->time <= info.longest,
                   "a play keeps its bounds");
  }
}

void check_and_play(const std::string& name, std::string_view text,
                    const std::string& project = "") {
  const std::string path = "/cine-fuzz/no/such/folder/" + name;
  Files files;
  files.set_unsaved(path, std::string(text));
  const driver::Compilation compilation(
      files,
      {.scripts = cli::lua_engine(), .paths = {path}, .project = project, .workers = {.jobs = 1}});
  cli::Output shown;
  cli::write_text(compilation.diagnostics(), shown);
  require(find_invalid_utf8(shown.text()) == kNowhere && shown.text().find('\x1B') == kNowhere,
          "diagnostics are safe to print");
  const driver::Unit& unit = compilation.units().front();
  if (!unit.passes()) return;
  const BakedPack baked = driver::bake_unit(unit);
  // cine says when it has not proved a story.
  const bool is_proved = shown.text().find("[unproved]") == kNowhere;
  if (!is_proved || unit.asset->kind >= wire::AssetKind::Rig) return;
  for (const sim::Walks walks : {sim::Walks::Instant, sim::Walks::Never})
    play_to_end(baked.assets().front(), walks);
}

/// The first byte picks the syntax.
void compile_source(std::string_view input) {
  static constexpr std::array kNames{"a.yaml", "a.json", "a.ron"};
  if (!input.empty())
    check_and_play(kNames[static_cast<unsigned char>(input[0]) % kNames.size()], input.substr(1));
}

/// The editor reads a script that does not parse too, so its names are looked for as well.
void compile_yarn(std::string_view input) {
  const SourceFile file = SourceFile::decode("a.yarn", std::string(input));
  const lsp::yarn::ParsedScript parsed(file);
  for (const lsp::yarn::Name& name : parsed.names)
    require(name.span.end <= file.text.size(), "a name lies in its file");
  static_cast<void>(lsp::yarn::outline_of(parsed));
  check_and_play("a.yarn", input);
}

std::string json_text(std::string_view text) {
  return JsonWriter(JsonWriter::Layout::OneLine).text(text).take();
}

void compile_condition(std::string_view input) {
  const std::string condition = json_text(input);
  check_and_play("a.json", fmt::format(R"({{"speakers": [], "start": 0, "nodes": [
      {{"Do": {{"id": 0, "actions": [{{"Add": {{"key": "a", "by": 2}}}}], "next": 1}}}},
      {{"Branch": {{"id": 1, "if": {}, "then": 2, "else": 3}}}},
      {{"Line": {{"id": 2, "text": "Yes", "next": 3}}}}, {{"End": {{"id": 3}}}}]}})",
                                       condition));
}

void require_inside(Span span, std::string_view text) {
  require(span.begin <= span.end && span.end <= text.size(), "a span lies in its text");
}

void require_inside(const syntax::ExpressionNode& node, std::string_view text) {
  require_inside(node.span, text);
  for (const syntax::ExpressionNode& operand : node.operands) require_inside(operand, text);
}

/// Checks and plays a dialogue of one line, which can use the story project's names.
void check_and_play_line(std::string_view text) {
  const std::string node = R"({"Line": {"id": 0, "next": 1, "text": )" + json_text(text) + "}}";
  check_and_play("a.json",
                 R"({"speakers": [], "start": 0, "nodes": [)" + node + R"(, {"End": {"id": 1}}]})",
                 std::string(kStoryProject) + "/cine.yaml");
}

void compile_expression(std::string_view input) {
  if (find_invalid_utf8(input) != kNowhere) return;
  for (const syntax::NameInExpression& name : syntax::names_in_expression(input))
    require(input.find(name.name) != kNowhere, "a name is a part of its text");
  try {
    require_inside(syntax::parse_expression(input), input);
  } catch (const syntax::SyntaxError& error) {
    return require_inside(error.span, input);
  }
  // A line can show a value of any type.
  check_and_play_line(fmt::format("{{{}}}", input));
}

void compile_markup(std::string_view input) {
  if (find_invalid_utf8(input) != kNowhere) return;
  for (const syntax::MarkupOptions options :
       {syntax::MarkupOptions{true, false}, {false, true}, {true, true}}) {
    try {
      for (const syntax::MarkupPiece& piece : syntax::parse_markup(input, options)) {
        require_inside(piece.span, input);
        require(find_invalid_utf8(piece.letters) == kNowhere, "no code point is split");
      }
    } catch (const syntax::SyntaxError& error) {
      require_inside(error.span, input);
    }
  }
  check_and_play_line(input);
}

/// The text that `cine strings` makes of a table, for a game with two strings.
std::string merged_text(const syntax::StringTable& table) {
  const std::array sources{read::SourceString{.key = "a.0", .text = "abc", .lock = 0xBA7816BF},
                           read::SourceString{.key = "a.1", .text = "abc", .lock = 0xBA7816BF}};
  const std::array strings{cli::ProjectString{.source = sources.data(), .file = "a", .asset = "a"},
                           cli::ProjectString{.source = &sources[1], .file = "a", .asset = "a"}};
  const auto write = table.format() == syntax::StringFormat::Po ? cli::po_text : cli::csv_text;
  return write(cli::merge_strings(strings, table), table, "de");
}

template <syntax::StringFormat kFormat>
void update_strings(std::string_view input) {
  Diagnostics faults;
  const SourceFile file = SourceFile::decode("de", std::string(input));
  const syntax::StringTable table(kFormat, &file, faults);
  cli::Output shown;
  cli::write_text(faults, shown);
  if (!faults.empty()) return;
  const SourceFile written = SourceFile::decode("de", merged_text(table));
  const syntax::StringTable again(kFormat, &written, faults);
  require(faults.empty(), "an updated file can be read");
  for (const syntax::StringEntry& entry : table.entries()) {
    const auto has_it = [&](const syntax::StringEntry& each) {
      return each.text.ends_with(entry.text);
    };
    require(entry.key.empty() || std::ranges::any_of(again.entries(), has_it),
            "no translation is lost");
  }
  require(merged_text(again) == written.text, "a second update changes nothing");
}

void compile_translation(std::string_view input) {
  const std::string folder = "/cine-fuzz/no/such/folder/";
  Files files;
  files.set_unsaved(folder + "cine.yaml",
                    "{markup: true, variables: {gold: 2}, translations: {pl: pl.csv}}");
  files.set_unsaved(folder + "pl.csv", "id,text\na.0," + syntax::csv_cell(input, ','));
  files.set_unsaved(folder + "a.ron", R"(Dialogue(speakers: [], start: 0, nodes: [End(id: 1),
      Line(id: 0, text: "You have {gold}.", next: 1, events: [
        Embedded(at_char: 0, action: Vfx(effect: "a")),
        Embedded(at_char: 2, action: Await(name: "b", limit: 1, sets: ["gold"])),
        Embedded(at_char: 4, action: Add(key: "gold", by: 1))])]))");
  const driver::Compilation compilation(files, {.scripts = cli::lua_engine(),
                                                .paths = {folder + "a.ron"},
                                                .project = folder + "cine.yaml",
                                                .workers = {.jobs = 1}});
  cli::Output shown;
  cli::write_text(compilation.diagnostics(), shown);
  if (has_errors(compilation.diagnostics())) return;
  const BakedPack baked = driver::bake_unit(compilation.units().front());
  for (const sim::Walks walks : {sim::Walks::Instant, sim::Walks::Never})
    play_to_end(cine_asset_in_language(baked.assets().front(), "pl"), walks);
}

void measure_recording(std::string_view input) {
  std::istringstream file{std::string(input)};
  const syntax::AudioLength audio = syntax::measure_audio(file);
  require(audio.length >= 0 && (audio.length == 0 || audio.fault.empty()),
          "a recording has a length or a fault");
}

/// A file is only read from the disk, so each process has one of its own there.
void read_gltf(std::string_view input) {
  static const std::string name = fmt::format("cine-fuzz-{}.gltf", std::random_device{}());
  const std::string path = (std::filesystem::temp_directory_path() / name).string();
  std::ofstream(path, std::ios::binary) << input;
  Files files;
  try {
    syntax::gltf::SetContent set = syntax::gltf::read_set(path, files);
    const geometry::Scenery scenery(std::move(set.triangles), std::move(set.parts));
    require(std::isfinite(geometry::ground_height(&scenery, kZero)), "the ground has a height");
    const syntax::gltf::CameraAnimation camera = syntax::gltf::read_camera(path, files);
    const Transform pose = camera.pose_at(camera.key_times.back() / 2);
    require(std::isfinite(pose.position.x + pose.rotation.w), "a camera has a pose");
  } catch (const syntax::gltf::Fault& fault) {
    require(!fault.message.empty(), "a file that is refused has a reason");
  }
  std::filesystem::remove(path);
}

Inputs gltf_seeds() {
  std::error_code error;
  const std::string set = read_file(CINE_SOURCE_DIR "/samples/sets/harbour.gltf", SIZE_MAX, error);
  std::string flight = set;
  flight.replace(flight.find("\"mesh\""), 6, "\"camera\"");
  flight.insert(1, R"("cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
      "images": [{"bufferView": 0, "mimeType": "image/png"}], "animations": [{"samplers": [{"input": 1, "output": 0}],
      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],)");
  return {set, flight};
}

Inputs po_seeds() {
  return {
      "msgid \"\"\nmsgstr \"Language: de\\n\"\n\"Content-Type: text/plain; charset=CHARSET\\n\"\n\n"
      "# Note\n#: a:1\n#, fuzzy\n#| msgid \"ab\"\nmsgctxt \"a.0\"\nmsgid \"abc\"\nmsgstr \"x\"\n\n"
      "msgctxt \"a.2\"\nmsgid \"abc\"\nmsgstr \"\"\n\"y\\303\\244\"\n\n"
      "#~ msgctxt \"a.1\"\n#~ msgid \"old\"\n#~ msgstr \"z\"\n"};
}

Inputs csv_seeds() {
  return {"id,text\na.0,\"x,\"\"\"\n",
          "sep=;\r\nText;ID;lock;comment;more\r\n'=x;a.1;ba7816bf;;1\r\n"
          "y;a.2;;Source (ba7816bf): «abc»;\r\n(NEEDS UPDATE) z;a.0;1.2E+7\r\n"};
}

Inputs translation_seeds() {
  return {"[cue=2/]Masz [b]{gold}[/b][pause=200/] [cue=3/]monet[cue=1/].",
          R"([plural value={gold} one="% a" few="% b" many="{gold}"/] é👍🏽)"};
}

Inputs audio_seeds() {
  using namespace std::string_literals;
  std::error_code error;
  const std::string mp3_frame = "\xFF\xFB\x10\xC0"s + std::string(100, '\0');
  return {
      read_file(CINE_SOURCE_DIR "/samples/assets/voice/en/osk_hail.opus", SIZE_MAX, error),
      read_file(CINE_SOURCE_DIR "/tests/golden/warn_languages/voice/de/hail.wav", SIZE_MAX, error),
      "fLaC\x80\0\0\x22"s + std::string(34, '\x10'), "ID3\3\0\0\0\0\0\0"s + mp3_frame + mp3_frame};
}

Inputs source_seeds() {
  const std::map<std::string, char> picks{{".yaml", 0}, {".json", 1}, {".ron", 2}};
  Inputs seeds;
  for (const char* folder : {"/samples", "/tests/golden"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::string(CINE_SOURCE_DIR) + folder)) {
      const auto pick = picks.find(entry.path().extension().string());
      std::error_code error;
      if (pick != picks.end())
        seeds.push_back(pick->second + read_file(entry.path().string(), SIZE_MAX, error));
    }
  }
  return seeds;
}

Inputs yarn_seeds() {
  Inputs seeds;
  for (const char* folder : {"/samples", "/tests"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(std::string(CINE_SOURCE_DIR) + folder)) {
      std::error_code error;
      if (entry.path().extension() == ".yarn")
        seeds.push_back(read_file(entry.path().string(), SIZE_MAX, error));
    }
  }
  return seeds;
}

Inputs ron_seeds() {
  Inputs seeds{
      R"(#![enable(implicit_some)] /* a /* b */ */ A(r#x: r#"a"#, b: [0x1F, 1_0.5e3f32, -inf, 'c', b"\xff", 1..=2], c: {Some(()): "\u{1F631}"}))"};
  for (const std::string& seed : source_seeds()) {
    if (seed[0] == 2) seeds.push_back(seed.substr(1));
  }
  return seeds;
}

Inputs yaml_seeds() {
  Inputs seeds{"---\r\n# c\na:\n- - 'x' # d\n  - \"é\": [1, {b: -2},\n  ]\nc: d:e #f\n"};
  for (const std::string& seed : source_seeds()) {
    if (seed[0] == 0) seeds.push_back(seed.substr(1));
  }
  return seeds;
}

Inputs condition_seeds() {
  return {"a", "not (a >= 2 and b) or c != -1", "a == 2147483647 or a < 0 and not not é"};
}

Inputs expression_seeds() {
  return {"-gold * (2147483647 + dice(6)) / 0 % 3",
          "min(abs(pace), 0.5) <= max(floor(1.5), ceil(round(pace)))",
          "not met and (rich or has_item(hero + 'é')) or mood < 'wary'",
          R"(nickname(gold, 1) != "a\"b")", "true == (false"};
}

Inputs markup_seeds() {
  return {
      "[wave size=2 on=true tone=\"a b\"]{hero}[b]é[/wave]👍🏽[/] [shake/] [pause=500/]",
      R"([plural value={gold} one="% \% {met}" other=x/] [ordinal value={pace} two="%nd" other="%"/])",
      R"([select value={mood} calm="{nickname(1, 2)}"/] <color={gold}>a</color> \[\{ [nomarkup][b]{[/nomarkup])",
      "[b]{gold"};
}

}  // namespace

bool is_plain_yaml(std::string_view text) {
  const SourceFile file = SourceFile::decode("a.yaml", std::string(text));
  syntax::Document plain{.file = &file};
  syntax::TreeBuilder quick(plain);
  if (file.fault || !syntax::parse_plain_yaml(quick)) return false;
  syntax::Document full{.file = &file};
  syntax::TreeBuilder thorough(full);
  require(!syntax::parse_yaml(thorough), "libyaml takes what the plain reader does");
  quick.finish();
  thorough.finish();
  require(is_same_tree(plain.root, full.root) && plain.comments == full.comments,
          "the two readers of YAML agree");
  return true;
}

std::span<const FuzzTarget> targets() {
  static constexpr auto kTargets = std::to_array<FuzzTarget>({
      {"ron", parse_ron, ron_seeds},
      {"yaml", parse_yaml_both_ways, yaml_seeds},
      {"condition", compile_condition, condition_seeds},
      {"expression", compile_expression, expression_seeds},
      {"markup", compile_markup, markup_seeds},
      {"source", compile_source, source_seeds},
      {"yarn", compile_yarn, yarn_seeds},
      {"po", update_strings<syntax::StringFormat::Po>, po_seeds},
      {"csv", update_strings<syntax::StringFormat::Csv>, csv_seeds},
      {"translation", compile_translation, translation_seeds},
      {"audio", measure_recording, audio_seeds},
      {"gltf", read_gltf, gltf_seeds},
      {"pack", open_pack, pack_seeds},
      {"snapshot", restore_snapshot, snapshot_seeds},
      {"store", restore_store, store_seeds},
  });
  return kTargets;
}

}  // namespace cine::fuzz
