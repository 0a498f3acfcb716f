#include <random>

#include "tests/cli/commands.hpp"

// What the commands that show content make of variables, picks, calls and markup.

namespace cine::test {
namespace {

constexpr std::string_view kMarketProject = R"(markup: true
rich_text: true
variables:
  gold: {start: 20, min: 0, max: 999}
  mood: {start: calm, one_of: [calm, wary]}
  hero: {start: Wren, owner: game}
  met: false
functions:
  has_item: {takes: [text], gives: bool}
)";

constexpr std::string_view kMarket = R"ron(Dialogue(speed: 10, start: "greet",
  speakers: [(id: "hero", name: "<i>{hero}</i>")],
  nodes: [
    Line(id: "greet", speaker: "hero", tags: ["whisper", 2], next: "ask", text:
      "[wave size=2]I[/wave] <b>have</b> [plural value={gold} one=\"% coin\" other=\"% coins\"/]."),
    Choice(id: "ask", options: [
      (text: "Pay {gold / 2}", next: "pay", once: Game, if: "gold > 1 and not has_item('it\\'s')"),
      (text: "Go", next: "bark", tags: ["exit"])]),
    Do(id: "pay", next: "bark", actions: [
      Set(key: "gold", to: "gold - (gold / 2 - 1)"), Set(key: "mood", to: "'wary'"),
      Set(key: "met", to: true), Play(asset: "shop", entry: "late")]),
    Pick(id: "bark", how: Cycle, of: ["bye", (next: "end", if: "mood == 'wary'")], else: "end"),
    Line(id: "bye", text: "Bye.", next: "end"),
    End(id: "end")]))ron";

/// It lasts 1.2 s from `start`, and 0.5 s from `late`.
constexpr std::string_view kShop =
    R"(Dialogue(speed: 10, speakers: [], start: 0, entries: {"late": 1},
  nodes: [Line(id: 0, text: "Come in", next: 1), Line(id: 1, text: "Shut.", next: 2), End(id: 2)]))";

void write_market(const Sandbox& box) {
  box.write("cine.yaml", kMarketProject);
  box.write("market.ron", kMarket);
  box.write("shop.ron", kShop);
}

std::string output_of(const Outcome& outcome) {
  INFO(outcome.err);
  REQUIRE(outcome.status == Status::Success);
  return outcome.out;
}

std::string exported(const std::string& path, const std::string& to) {
  return output_of(
      run_command({path}, [&](const cli::Context& call) { return run_export(call, {to}, {}); }));
}

Outcome drawn(const std::string& path, const std::string& format) {
  return run_command({path}, [&](const cli::Context& call) { return run_graph(call, {format}); });
}

Outcome built(const Names& paths, const cli::BuildOptions& options) {
  return run_command(paths, [&](const cli::Context& call) { return run_build(call, options); });
}

Names ids_in(const std::string& path) {
  Files files;
  const BakedPack pack = BakedPack::load(files, path);
  Names ids;
  for (const cine_asset* asset : pack.assets()) ids.emplace_back(play::unwrap(asset).id());
  return ids;
}

/// An int expression with brackets around every operation.
std::string random_arithmetic(std::mt19937& random, int depth) {
  if (depth == 0 || random() % 5 == 0)
    return random() % 2 == 0 ? "gold" : std::to_string(static_cast<int>(random() % 9) - 4);
  const std::string left = random_arithmetic(random, depth - 1);
  const std::string right = random_arithmetic(random, depth - 1);
  const std::size_t form = random() % 7;
  if (form == 5) return fmt::format("min({}, {})", left, right);
  if (form == 6) return fmt::format("-(abs({}) + {})", left, right);
  return fmt::format("({} {} {})", left, std::string_view("+-*/%")[form], right);
}

}  // namespace

TEST_CASE("subtitles have values as they are shown, and neither spans nor engine tags") {
  const Sandbox box;
  write_market(box);
  // `I have #.` has 9 characters, as a value counts as one.
  CHECK(contains(exported("market.ron", "vtt"),
                 "00:00:00.000 --> 00:00:00.900\n<v Wren>I have 20 coins.\n"));
}

TEST_CASE("a subtitle gives way to an asset that its line plays") {
  const Sandbox box;
  box.write("shop.ron", kShop);
  box.write("a.ron", dialogue_with({R"(Line(id: 0, text: "Wait here", next: 99, events: [
      Embedded(at_char: 4, action: Play(asset: "shop", entry: "late"))]))"}));
  CHECK(exported("a.ron", "srt") ==
        "1\n00:00:00,000 --> 00:00:00,400\nWait here\n\n"
        "2\n00:00:00,400 --> 00:00:00,900\nShut.\n\n"
        "3\n00:00:00,900 --> 00:00:01,400\nWait here\n\n");
  CHECK(contains(exported("a.ron", "csv"), R"("Wait here",0.9,)"));

  for (const char* edge : {"at_char: 0", "at_char: 9"}) {
    box.write("b.ron", replaced(read_text("a.ron"), "at_char: 4", edge));
    const std::string subtitles = output_of(run_command({"b.ron"}, [](const cli::Context& call) {
      return run_export(call, {.to = "srt", .adds_reading_time = true}, {});
    }));
    CHECK(contains(subtitles, "Wait here"));
    CHECK(subtitles.find("Wait here") == subtitles.rfind("Wait here"));
  }
}

TEST_CASE("a recording script names each value, and has every form and tag") {
  const Sandbox box;
  write_market(box);
  const std::string script = exported("market.ron", "csv");
  CHECK(std::ranges::count(script, '\n') == 5);
  CHECK(contains(
      script, R"("market.greet","{hero}","I have {gold: % coin | % coins}.",0.9,"whisper, 2",)"));
  CHECK(contains(script, R"("market.ask.0","","Pay {gold / 2}",,"",)"));
  CHECK(contains(script, R"("market.ask.1","","Go",,"exit",)"));
  CHECK(contains(script, R"("market.bye","","Bye.",0.4,"",)"));
}

TEST_CASE("a graph has assignments, calls, picks and lasting marks") {
  const Sandbox box;
  write_market(box);
  const std::string dot = output_of(drawn("market.ron", "dot"));
  INFO(dot);
  CHECK(contains(dot, R"(greet\n{hero}: I have {gold: % coin | % coins}.\n)"));
  CHECK(
      contains(dot, R"(Pay {gold / 2} [if gold > 1 and not has_item('it\\'s')] [once in a game])"));
  CHECK(contains(dot, R"(pay\nset gold = gold - (gold / 2 - 1)\nset mood = 'wary'\n)"
                      R"(set met = true\nplay shop#late\n0.5 s)"));
  CHECK(contains(dot, R"(bark\npick: cycle)"));
  CHECK(contains(dot, R"(n3 -> n4 [label="1")"));
  CHECK(contains(dot, R"(n3 -> n5 [label="2 [if mood == 'wary']")"));
  CHECK(contains(dot, R"(n3 -> n5 [label="[else]")"));
  CHECK(contains(output_of(drawn("market.ron", "mermaid")), "<br>play shop#35;late<br>"));

  box.write("a.ron", dialogue_with({R"(Line(id: 0, text: "{nobody} {gold}", next: 99, timeline: [
      (at: 0, action: Set(key: "glod", to: "1 +")), (at: 0, action: Play())]))"}));
  const Outcome faulty = drawn("a.ron", "dot");
  CHECK(faulty.status == Status::FaultyContent);
  CHECK(contains(faulty.out, R"( {gold}\nset ? = ?)"));
}

TEST_CASE("a dump has the story's sections, with expressions as text") {
  const Sandbox box;
  write_market(box);
  const ParsedText json("a.json", output_of(cine_dump("market.ron")));
  const auto at = [&](Names path) {
    path.insert(path.begin(), {"assets", "0"});
    return json.text(path);
  };
  CHECK(at({"variables", "0", "start"}) == "Wren");
  CHECK(at({"variables", "1", "max"}) == "999");
  CHECK(at({"functions", "0", "name"}) == "has_item");
  CHECK(at({"callees", "0", "id"}) == "shop");
  CHECK(at({"members", "0", "shown_name", "inserts", "1", "value"}) == "hero");
  CHECK(at({"nodes", "0", "text", "spans", "0", "name"}) == "wave");
  CHECK(at({"nodes", "0", "text", "tags", "0", "text"}) == "whisper");
  CHECK(at({"nodes", "0", "text", "inserts", "2", "value"}) ==
        "let $ = gold in if abs($) == 1 then $ + ' coin' else $ + ' coins'");
  CHECK(at({"nodes", "1", "options", "0", "guard"}) == R"(gold > 1 and not has_item('it\'s'))");
  CHECK(at({"nodes", "1", "options", "0", "mark"}).starts_with("market#once:"));
  CHECK(at({"nodes", "2", "timeline", "0", "variable"}) == "gold");
  CHECK(at({"nodes", "2", "timeline", "3", "entry"}) == "late");
  CHECK(at({"nodes", "3", "pick", "how"}) == "cycle");
}

TEST_CASE("an expression that is dumped reads back as the same operations") {
  const Sandbox box;
  box.write("cine.yaml", kMarketProject);
  const auto bake_with = [&](const std::string& value) {
    box.write("a.ron",
              dialogue_with({fmt::format(
                  R"(Do(id: 0, actions: [Set(key: "met", to: "{}")], next: 99))", value)}));
    output_of(cine_build({"a.ron"}, "a.cine"));
    return read_text("a.cine");
  };
  std::mt19937 random(1);
  for (unsigned round = 0; round < rounds(30); ++round) {
    const std::string left = random_arithmetic(random, 4);
    const std::string written =
        fmt::format("((not (met or met)) == ({} < {})) and (met or 0.1 > 2.0)", left,
                    random_arithmetic(random, 3));
    const std::string bytes = bake_with(written);
    const std::string shown = ParsedText("a.json", cine_dump("a.cine").out)
                                  .text({"assets", "0", "nodes", "0", "timeline", "0", "value"});
    CAPTURE(written, shown);
    REQUIRE((bake_with(shown) == bytes));
  }
}

TEST_CASE("the story language survives every conversion") {
  const Sandbox box;
  write_market(box);
  output_of(cine_build({"market.ron"}, "first.cine"));
  std::string path = "market.ron";
  for (const std::string to : {"yaml", "json", "ron", "json", "yaml", "ron"}) {
    const std::string text = output_of(
        run_command({path}, [&](const cli::Context& call) { return run_convert(call, {to}); }));
    std::filesystem::remove(path);
    path = box.write("market." + to, text);
    INFO(text);
    output_of(cine_build({path}, "again.cine"));
    REQUIRE((read_text("again.cine") == read_text("first.cine")));
  }
  CHECK(contains(read_text(path), "once: Game"));
}

TEST_CASE("bounds gives those of each entry, for an asset with several") {
  const Sandbox box;
  write_market(box);
  output_of(cine_build({"shop.ron"}, "shop.cine"));
  for (const char* path : {"shop.ron", "shop.cine"}) {
    const ParsedText json("b.json", cine_bounds({path}, {.format = "json"}).out);
    Names figures;
    for (const syntax::Node& entry : json.node({"assets", "0", "entries"}).items()) {
      for (const char* field : {"name", "shortest", "longest", "exact"})
        figures.emplace_back(entry.find(field)->text);
    }
    CHECK(figures == Names{"start", "1.2", "1.2", "true", "late", "0.5", "0.5", "true"});
  }
  CHECK(contains(cine_bounds({"shop.ron"}).out,
                 "shop#late   entry                    0.500 s  0.500 s"));
  const std::string single = cine_bounds({"market.ron"}, {.format = "json"}).out;
  CHECK_FALSE(contains(single, "entries"));
  CHECK(ParsedText("b.json", single).text({"assets", "0", "lines"}) == "4");
  CHECK(contains(cine_bounds({"market.ron"}).out, R"("Pay {gold / 2}")"));
}

TEST_CASE("a build has the assets that its sources play, and names them and the variables") {
  const Sandbox box;
  write_market(box);
  CHECK(contains(output_of(built({"market.ron"},
                                 {.output = "game.cine", .depfile = "game.d", .header = "ids.h"})),
                 "2 assets"));
  CHECK(ids_in("game.cine") == Names{"market", "shop"});
  CHECK(contains(read_text("game.d"), "shop.ron"));
  for (const char* macro : {R"(ASSET_SHOP "shop")", R"(VARIABLE_GOLD "gold")",
                            R"(MEMBER_MOOD_WARY "wary")", R"(FUNCTION_HAS_ITEM "has_item")"})
    CHECK(contains(read_text("ids.h"), fmt::format("#define CINE_ID_{}\n", macro)));
  CHECK_FALSE(contains(read_text("ids.h"), "market#"));
}

TEST_CASE("an output with the assets that it plays is pruned like any other") {
  const Sandbox box;
  write_market(box);
  output_of(cine_build({}, "out"));
  CHECK(ids_in("out/market.cine") == Names{"market", "shop"});
  CHECK(ids_in("out/shop.cine") == Names{"shop"});
  box.write("other.ron", valid_source());
  output_of(cine_build({}, "out/pack.cine"));
  std::filesystem::remove("market.ron");
  CHECK(
      contains(output_of(built({}, {.output = "out", .prunes = true})), "Removed out/market.cine"));
  CHECK(std::filesystem::exists("out/shop.cine"));
  CHECK(std::filesystem::exists("out/pack.cine"));
}

TEST_CASE("a callee that is refused keeps its callers out of a build") {
  const Sandbox box;
  const std::string caller = dialogue_with({R"(Do(id: 0, actions: [Play(asset: "b")], next: 99))"});
  box.write("in/a.ron", caller);
  box.write("in/b.ron", source_with_warning());
  CHECK(built({"in"}, {.output = "out", .deny_warnings = true}).status == Status::FaultyContent);
  CHECK_FALSE(std::filesystem::exists("out/a.cine"));

  box.write("other/c.ron", caller);
  box.write("other/b.ron", valid_source());
  const Outcome clash = cine_build({"in/a.ron", "other/c.ron"}, "game.cine");
  CHECK(clash.status == Status::FaultyContent);
  CHECK(contains(clash.err, "is also that of `in/b.ron`"));
}

TEST_CASE("a new project has markup, and nothing to warn of") {
  const Sandbox box;
  output_of(run_command({}, [](const cli::Context& call) { return run_init(call, "."); }));
  CHECK(check().empty());
  CHECK(contains(exported("dialogue/gate.ron", "csv"), "shuts at dusk."));
  CHECK(contains(read_text("dialogue/gate.ron"), "[i]dusk[/i]"));
}

}  // namespace cine::test
