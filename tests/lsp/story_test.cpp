#include <random>
#include <ranges>

#include "cli/lsp/declarations.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/read/story/symbols.hpp"
#include "tests/lsp/editor.hpp"
#include "tests/support/content.hpp"

// Variables, functions, markup and `Play` in an editor.

namespace cine::test {
namespace {

using Sources = std::map<std::string, std::string>;

/// Each `@` is a mention of one variable. Every `n` is something else, or that variable's old name.
Sources story_sources(std::string_view name) {
  Sources sources{{"cine.yaml", R"(markup: true
names: {flags: [door]}
variables:
  @: {start: 20, min: 0, max: 999}  # n
  mood: {one_of: [calm, n], owner: game}
functions:
  has: {takes: [text, int], gives: bool}
)"},
                  {"a.ron", R"ron(Dialogue(start: "n", speakers: [(name: "No. {@}")], nodes: [
  Line(id: "n", speaker: "No. {@}", next: "b", events: [(at_text: "x{@}", action: Pause(secs: 1))],
       text: "n\n\u{e9} \\{n} x{@} [plural value={@} one=\"n\" other=\"% n {@ + 1}\"/] [n/]"),
  Choice(id: "b", prompt: r#"\{n} "{@}""#, options: [
    (text: "{max(@, 1)}", next: "c", if: "has('n', @) and\n@>1"), ("{mood == 'n'}", "c")]),
  Do(id: "c", next: "d", actions: [Set(key: "@", to: "@ - 1"), Add(key: "@", by: 1),
    Flag(key: "@", value: 3), Await(name: "n", limit: 1, sets: ["door", "@"]),
    Play(asset: "shop", entry: "late")]),
  End(id: "d")]))ron"},
                  {"in/b.yaml", R"(id: shop
speakers: []
start: 0
entries: {late: 1}
nodes:
- Line:
    id: 0
    text: >- # {n}
      It's n,
      {@} [select
      value={mood} n="{@}" other="n"/]
    next: 1
- Branch: {id: 1, if: &test 'mood == ''n'' or @ > 1', then: 2, else: 3}
- Branch: {id: 2, if: *test, then: 3, else: 3}
- Do:
    id: 3
    actions: [Set: {key: @, to: 2 * @}]
    next: 4
- End: {id: 4}
)"},
                  {"c.json", R"json({"markup": false, "speakers": [], "start": 0, "nodes": [
  {"Line": {"id": 0, "text": "{n}", "next": 1}},
  {"Pick": {"id": 1, "how": "cycle", "else": 2,
            "of": [{"next": 2, "if": "has(\"\ud83d\ude00 n\", @)"}]}},
  {"End": {"id": 2}}]})json"}};
  for (auto& [path, text] : sources) {
    while (contains(text, "@")) text = replaced(text, "@", name);
  }
  return sources;
}

void write_sources(const Sandbox& box, const Sources& sources) {
  for (const auto& [path, text] : sources) box.write(path, text);
}

Names offers_in(const std::string& path, const std::string& text) {
  Editor editor;
  editor.open(path, text);
  Names all;
  for (const Param& item : editor.ask("completion")["items"].items()) {
    const Param range = item["textEdit"]["range"];
    const auto begin = static_cast<std::size_t>(range["start"]["character"].number());
    const auto end = static_cast<std::size_t>(range["end"]["character"].number());
    const std::string line = replaced(text.substr(text.rfind('\n') + 1), "|", "");
    all.push_back(fmt::format("{}{}{}", line.substr(0, begin), item["textEdit"]["newText"].text(),
                              line.substr(end)));
  }
  return all;
}

/// The line with each completion applied in turn.
Names ron_offers(const std::string& line) {
  return offers_in("new.ron", "Dialogue(speakers: [], start: 0, nodes: [\n" + line);
}

Names yaml_offers(const std::string& line) {
  return offers_in("new.yaml", "speakers: []\nstart: 0\nnodes:\n" + line);
}

bool has_offer(const Names& offers, const std::string& wanted) {
  return std::ranges::count(offers, wanted) == 1;
}

Param try_rename(Editor& editor, std::string_view name) {
  return editor.ask_for_response("rename", fmt::format(R"("newName": {})", json_text(name)));
}

std::string with_edits(std::string text, const Param& edits) {
  std::vector<Param> all = edits.items();
  for (const auto& edit : std::views::reverse(all)) {
    const lsp::PositionIndex positions(text, lsp::ColumnUnit::Utf16);
    const std::size_t begin = positions.offset(lsp::position_from(edit["range"]["start"]));
    const std::size_t end = positions.offset(lsp::position_from(edit["range"]["end"]));
    text.replace(begin, end - begin, edit["newText"].text());
  }
  return text;
}

Names lines_found(std::string_view method, const std::string& path, std::string_view word) {
  Editor editor;
  editor.open_at(path, word);
  Names places;
  for (const Param& location : editor.ask(method).items()) {
    places.push_back(fmt::format("{}:{}", paths::file_name(location["uri"].text()),
                                 location["range"]["start"]["line"].number() + 1));
  }
  return places;
}

}  // namespace

TEST_CASE("variables and functions are completed wherever an expression stands") {
  const Sandbox box;
  write_sources(box, story_sources("gold"));
  for (const std::string line :
       {R"(Branch(if: "1 + g|o > 2"))", R"(Pick(of: [(if: "(g|o) == 1"))",
        R"(Do(actions: [Set(to: "2*g|o"))", R"(Line(text: "\"A\" {g|o} b"))",
        R"(Line(text: "[plural value={g|o} one=\"a\"/]"))", R"(Choice(options: [("It's {g|o)"}) {
    CAPTURE(line);
    for (const char* name : {"gold", "door", "has", "dice"})
      CHECK(has_offer(ron_offers(line), replaced(line, "g|o", name)));
  }
  CHECK(ron_offers(R"(Do(actions: [Set(key: "|")").size() == 3);
  CHECK(yaml_offers("- Line: {text: '{|}'}").front() == "- Line: {text: '{gold}'}");
  for (const char* line : {R"(Line(text: "g|"))", R"(Line(text: "{gold} g|"))",
                           R"(Line(text: "\\{g|"))", R"(Branch(if: "has('g|', 1"))"})
    CHECK(ron_offers(line).empty());
  CHECK(offers_in("new.ron", R"(Dialogue(markup: false, nodes: [Line(text: "{|}"))").empty());
  for (const std::string_view name : read::built_in_functions()) CHECK(lsp::find_built_in(name));
}

TEST_CASE("an enumeration's members are completed beside it, with the quotes that they need") {
  const Sandbox box;
  write_sources(box, story_sources("gold"));
  CHECK(ron_offers(R"(Branch(if: "mood != 'c|a' or door"))") ==
        Names{R"(Branch(if: "mood != 'calm' or door"))", R"(Branch(if: "mood != 'n' or door"))"});
  CHECK(ron_offers(R"(Branch(if: "mood == '| or door"))").front() ==
        R"(Branch(if: "mood == 'calm' or door"))");
  CHECK(ron_offers(R"(Line(text: "{mood == |}"))").front() == R"(Line(text: "{mood == 'calm'}"))");
  CHECK(ron_offers(R"(Do(actions: [Set(key: "mood", to: |)").front() ==
        R"(Do(actions: [Set(key: "mood", to: "'calm'")");
  CHECK(yaml_offers("- Branch: {if: mood == |}").front() == "- Branch: {if: mood == 'calm'}");
  CHECK(yaml_offers("- Branch: {if: 'mood == |'}").front() == "- Branch: {if: 'mood == ''calm'''}");
  CHECK(yaml_offers("- Do: {actions: [Set: {key: mood, to: |}]}").front() ==
        R"(- Do: {actions: [Set: {key: mood, to: "'calm'"}]})");
}

TEST_CASE("the assets and entries of a `Play` are completed and followed") {
  const Sandbox box;
  write_sources(box, story_sources("gold"));
  const std::string play = "- Do: {actions: [Play: {asset: ";
  CHECK(yaml_offers(play + "|") == Names{play + "a", play + "c", play + "shop"});
  CHECK(yaml_offers(play + "in/b, entry: |") ==
        Names{play + "in/b, entry: start", play + "in/b, entry: late"});
  CHECK(lines_found("definition", "a.ron", "shop") == Names{"b.yaml:1"});
  CHECK(lines_found("definition", "a.ron", "late") == Names{"b.yaml:4"});
  std::filesystem::remove("cine.yaml");
  CHECK(yaml_offers(play + "|") == Names{play + "a", play + "c"});
}

TEST_CASE("a variable or a function shows its declaration, and leads to it") {
  const Sandbox box;
  write_sources(box, story_sources("gold"));
  const auto hover = [](const std::string& path, std::string_view word) {
    Editor editor;
    editor.open_at(path, word);
    return std::string(editor.ask("hover")["contents"]["value"].text());
  };
  const std::string gold =
      "`gold`: int from 0 up to 999\n\nIt starts as `20`, and the story owns it.";
  CHECK(hover("a.ron", "gold + 1") == gold);
  CHECK(hover("cine.yaml", "gold") == gold);
  CHECK(hover("in/b.yaml", "mood}") ==
        "`mood`: enumeration of `'calm'`, `'n'`\n\nIt starts as `'calm'`, and the game owns it.");
  CHECK(hover("c.json", "has(").starts_with("`has(text, int): bool`"));
  CHECK(hover("a.ron", "max(").starts_with("`max(a, b)`"));
  CHECK(lines_found("definition", "a.ron", "gold\", to") == Names{"cine.yaml:4"});
  CHECK(lines_found("definition", "c.json", "has(") == Names{"cine.yaml:7"});
  CHECK(lines_found("references", "cine.yaml", "has") == Names{"a.ron:5", "c.json:4"});
}

TEST_CASE("a rename changes every mention of a variable in the project, and nothing else") {
  const Sandbox box;
  write_sources(box, story_sources("n"));
  for (const Finding& finding : check()) {
    INFO(finding.message);
    CHECK_FALSE(finding.is_error);
  }
  const auto [path, word] =
      GENERATE(std::pair{"cine.yaml", "n: {start"}, std::pair{"a.ron", "n + 1"});
  Editor editor;
  editor.open_at(path, word);
  CHECK(editor.ask("prepareRename")["start"]);
  const Param changes = try_rename(editor, "pièces")["result"]["changes"];
  for (const auto& [file, renamed] : story_sources("pièces"))
    CHECK(with_edits(read_text(file), changes[uri_of(file)]) == renamed);
}

TEST_CASE("a rename is refused where it would break the project") {
  const Sandbox box;
  write_sources(box, story_sources("gold"));
  Editor editor;
  editor.open_at("a.ron", "gold + 1");
  const auto refusal = [&](std::string_view name) {
    return std::string(try_rename(editor, name)["error"]["message"].text());
  };
  for (const char* name : {"", "two words", "1st", "not", "a+b"})
    CHECK(contains(refusal(name), "cannot refer to"));
  for (const char* name : {"mood", "door", "has", "min"}) CHECK(contains(refusal(name), "already"));
  for (const char* name : {"null", "gold:"}) CHECK(contains(refusal(name), "would not be read"));
  box.write("half.ron", R"(Dialogue(speakers: [], start: 0, nodes: [Branch(if: "gold)");
  editor.open_at("a.ron", "gold + 1");
  CHECK(contains(refusal("coins"), "`half.ron` may mention `gold`"));
  editor.open_at("a.ron", "door");
  CHECK(contains(refusal("gate"), "only the variables and functions"));
}

TEST_CASE("every request is answered anywhere in a truncated story") {
  const Sandbox box;
  const Sources sources = story_sources("gold");
  write_sources(box, sources);
  std::mt19937 random(1);
  Editor editor;
  std::size_t offered = 0;
  for (const auto& [path, whole] : sources) {
    for (unsigned round = 0; round < rounds(40); ++round) {
      std::string text = whole.substr(0, random() % whole.size()) + "|";
      if (round % 2 == 0) text += whole.substr(random() % whole.size());
      CAPTURE(path, text);
      editor.open(path, text);
      offered += editor.ask("completion")["items"].items().size();
      for (const char* method : {"hover", "definition", "references"}) editor.ask(method);
      if (const Param error = try_rename(editor, "coins")["error"])
        REQUIRE(error["code"].number() == static_cast<int>(lsp::ErrorCode::RequestFailed));
    }
    editor.close(path);
  }
  CHECK(offered > 0);
}

TEST_CASE("a caller's findings follow unsaved edits of its callee and of the declarations") {
  const Sandbox box;
  write_sources(box, story_sources("gold"));
  const auto [path, old_text, new_text, rule] =
      GENERATE(std::tuple{"in/b.yaml", "late", "early", "unknown-target"},
               std::tuple{"in/b.yaml", "id: shop", "id: store", "unknown-target"},
               std::tuple{"cine.yaml", "[text, int]", "[int, int]", "type-mismatch"});
  Editor editor;
  editor.open("a.ron", read_text("a.ron"));
  const Names before = editor.rules("a.ron");
  CHECK(std::ranges::count(before, rule) == 0);
  editor.open(path, read_text(path));
  editor.replace(path, replaced(read_text(path), old_text, new_text));
  CHECK(std::ranges::count(editor.rules("a.ron"), rule) == 1);
  editor.close(path);
  CHECK(editor.rules("a.ron") == before);
}

}  // namespace cine::test
