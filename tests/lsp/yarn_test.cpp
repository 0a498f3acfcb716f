#include <ranges>

#include "compiler/base/paths.hpp"
#include "tests/lsp/editor.hpp"
#include "tests/yarn/scripts.hpp"

// Yarn in an editor.

namespace cine::test {
namespace {

void write_yarn_game(const Sandbox& box) {
  box.write("cine.yaml",
            "variables: {gold: 3}\nnames: {sounds: [bell]}\ncommands: {wave: }\nconversations: "
            "{Start: , \"Main#Market\": }\n");
  box.write("Main.yarnproject", "{}");
  box.write("a.yarn",
            yarn_node("Start",
                      "<<declare $mood = Mood.Calm>>\nMae: {$gold} coins, $gold.\n-> Shop <<if not "
                      "visited(\"Market\")>>\n    <<detour Market>>\n-> Leave"));
  box.write("b.yarn", yarn_node("Market",
                                "<<enum Mood>>\n<<case Calm>>\n<<case Cross>>\n<<endenum>>\n<<set "
                                "$mood to .Cross>>\n<<set $gold -= 1>>\nThe Market is {$mood}."));
  box.write(
      "talk.ron",
      dialogue_with(
          {R"(Do(id: 0, next: 99, actions: [Set(key: "gold", to: "1"), Play(asset: "Main", entry: "Market")]))"}));
}

Names yarn_places(const Param& locations) {
  Names places;
  for (const Param& location : locations.items())
    places.push_back(fmt::format("{}:{}", paths::file_name(location["uri"].text()),
                                 location["range"]["start"]["line"].number() + 1));
  return places;
}

Param rename_in_yarn(Editor& editor, std::string_view name) {
  return editor.ask_for_response("rename", fmt::format(R"("newName": {})", json_text(name)));
}

/// Applies a rename to the files on the disk.
void apply_rename(const Sandbox& box, const Param& response) {
  for (const std::string path : {"cine.yaml", "a.yarn", "b.yarn", "talk.ron"}) {
    std::string text = read_text(path);
    const std::vector<Param> edits = response["result"]["changes"][uri_of(path)].items();
    for (const Param& edit : std::views::reverse(edits)) {
      const lsp::PositionIndex positions(text, lsp::ColumnUnit::Utf16);
      const std::size_t begin = positions.offset(lsp::position_from(edit["range"]["start"]));
      text.replace(begin, positions.offset(lsp::position_from(edit["range"]["end"])) - begin,
                   edit["newText"].text());
    }
    box.write(path, text);
  }
}

}  // namespace

TEST_CASE("an edit to one Yarn script updates the findings in the others") {
  const Sandbox box;
  box.write("a.yarn", yarn_node("Start", "<<jump Market>>"));
  Editor editor;
  editor.open("b.yarn", yarn_node("Market", "Hello."));
  CHECK(editor.rules("b.yarn").empty());
  editor.replace("b.yarn", yarn_node("Markets", "Hello."));
  CHECK(range_text(editor.diagnostics("a.yarn").items().at(0)["range"]) == "2:7-2:13");
}

TEST_CASE("Yarn is completed by what the line has so far") {
  const Sandbox box;
  write_yarn_game(box);
  const auto offers = [](const std::string& line, const std::string& label) {
    Editor editor;
    editor.open("c.yarn", yarn_node("New", line));
    return std::ranges::count(texts_of(editor.ask("completion")["items"], "label"), label) == 1;
  };
  CHECK(offers("<<jump |", "Market"));
  CHECK(offers("<<if visited(\"Ma|\")>>", "Market"));
  CHECK(offers("<<|>>", "detour"));
  CHECK(offers("<<wa|", "wave"));
  CHECK(offers("<<cine:sound |>>", "bell"));
  CHECK(offers("<<cutscene |>>", "talk"));
  CHECK(offers("A {$|}", "$mood"));
  CHECK(offers("<<set $g|", "$gold"));
  CHECK(offers("<<if $mood == Mood.|", "Cross"));
  CHECK(offers("<<if |", "random_range"));
  CHECK(offers("M|", "Mae"));
  CHECK_FALSE(offers("Mae: I have $|", "$gold"));
  CHECK_FALSE(offers("<<jump |", "$gold"));
}

TEST_CASE("names in Yarn lead to their definitions and their uses, in any syntax") {
  const Sandbox box;
  write_yarn_game(box);
  const auto places = [](std::string_view method, const std::string& path, std::string_view word) {
    Editor editor;
    editor.open_at(path, word);
    return yarn_places(editor.ask(method));
  };
  CHECK(places("definition", "a.yarn", "Market>>") == Names{"b.yarn:1"});
  CHECK(places("definition", "b.yarn", "$mood") == Names{"a.yarn:3"});
  CHECK(places("definition", "b.yarn", "Cross>>\n<<set") == Names{"b.yarn:5"});
  CHECK(places("definition", "b.yarn", "gold") == Names{"cine.yaml:1"});
  CHECK(places("definition", "talk.ron", "Market") == Names{"b.yarn:1"});
  CHECK(places("references", "b.yarn", "Market") ==
        Names{"a.yarn:5", "a.yarn:6", "cine.yaml:4", "talk.ron:2"});
  CHECK(places("references", "talk.ron", "gold") == Names{"a.yarn:4", "b.yarn:8", "talk.ron:2"});
}

TEST_CASE("an entry leads to the Yarn of the caller's own project") {
  const Sandbox box;
  for (const std::string game : {"one/", "two/"}) {
    box.write(game + "cine.yaml", "requires: '0.1'");
    box.write(game + "Main.yarnproject", "{}");
    box.write(
        game + "talk.ron",
        dialogue_with({R"(Do(id: 0, next: 99, actions: [Play(asset: "Main", entry: "Inn")]))"}));
  }
  box.write("one/a.yarn", yarn_node("Inn", "One"));
  box.write("two/b.yarn", yarn_node("Inn", "Two"));
  Editor editor;
  editor.open_at("one/talk.ron", "Inn");
  editor.open_at("two/talk.ron", "Inn");
  CHECK(yarn_places(editor.ask("definition")) == Names{"b.yarn:1"});
}

TEST_CASE("a rename in Yarn leaves the project as sound as it was, and its lines alone") {
  const Sandbox box;
  write_yarn_game(box);
  const Names before = rules_of(check());
  const auto [path, word] = GENERATE(std::pair{"b.yarn", "Market"}, std::pair{"b.yarn", "gold"},
                                     std::pair{"cine.yaml", "gold"}, std::pair{"a.yarn", "mood"},
                                     std::pair{"a.yarn", "Mood"}, std::pair{"b.yarn", "Cross"});
  Editor editor;
  editor.open_at(path, word);
  apply_rename(box, rename_in_yarn(editor, "Föhn"));
  CAPTURE(word, read_text("a.yarn"), read_text("b.yarn"));
  CHECK(contains(read_text("b.yarn"), "Föhn"));
  CHECK(rules_of(check()) == before);
  CHECK((contains(read_text("a.yarn"), "coins, $gold.") &&
         contains(read_text("b.yarn"), "The Market is")));
}

TEST_CASE("a rename in Yarn is refused where it would break the story") {
  const Sandbox box;
  write_yarn_game(box);
  const auto refusal = [](std::string_view word, std::string_view name) {
    Editor editor;
    editor.open_at("b.yarn", word);
    return std::string(rename_in_yarn(editor, name)["error"]["message"].text());
  };
  CHECK(contains(refusal("Market", "Start"), "already"));
  CHECK(contains(refusal("Market", "two words"), "not a name"));
  CHECK(contains(refusal("mood", "$gold"), "already"));
  CHECK(contains(refusal("gold", "mood"), "already"));
  box.write("c.yarn", yarn_node("Go", "<<set $to to \"Market\">>\n<<jump {$to}>>"));
  CHECK(contains(refusal("Market", "Fair"), "compute"));
  box.write("c.yarn", yarn_node("Go", "<<set $mood"));
  CHECK(contains(refusal("mood", "temper"), "does not parse"));
}

TEST_CASE("the outline of a Yarn script has its nodes, with their options and declarations") {
  const Sandbox box;
  write_yarn_game(box);
  Editor editor;
  editor.open_at("a.yarn", "Start");
  CHECK(texts_of(editor.ask("documentSymbol"), "name") == Names{"Start", "$mood", "Shop", "Leave"});
}

TEST_CASE("every request is answered anywhere in a truncated Yarn script") {
  const Sandbox box;
  write_yarn_game(box);
  const std::string text = read_text("a.yarn") + read_text("b.yarn");
  Editor editor;
  for (std::size_t size = 0; size < text.size(); size += 3) {
    editor.open("a.yarn", text.substr(0, size) + "|");
    for (const char* method : {"completion", "hover", "definition", "references", "documentSymbol"})
      REQUIRE(editor.ask_for_response(method, "")["error"].is_absent());
  }
}

}  // namespace cine::test
