#include "tests/language/story_project.hpp"

// The rules judge a text as it is shown.

namespace cine::test {

TEST_CASE("events are anchored in the text as it is shown") {
  const StoryProject project("rich_text: true\n");
  const auto rules = [&](const std::string& anchor) {
    return rules_of(project.check_nodes(
        {line_node(0, "[b]Pay[/b] <i>{hero}</i> mo[b]re[/b]", 99,
                   "events: [Embedded(" + anchor + R"(, action: Vfx(effect: "x"))])")}));
  };
  for (const std::string at : {"3", "4", "5", "6", "10"}) CHECK(rules("at_char: " + at) == Names{});
  CHECK(rules("at_char: 8") == Names{"anchor-inside-word"});
  CHECK(rules("at_char: 11") == Names{"cue-past-text"});
  for (const std::string phrase : {"more", "mo[b]re", "{hero}", "<i>{hero}"})
    CHECK(rules("at_text: " + string_literal(phrase)) == Names{});
  for (const std::string phrase : {"hero", "{gold}", "[b]", "Pay[/b"})
    CHECK(rules("at_text: " + string_literal(phrase)) == Names{"bad-value"});
}

TEST_CASE("with rich_text, an engine's tags in a cue sheet take no time to read") {
  const Sandbox box;
  const auto rules = [&](const std::string& project, std::size_t letters) {
    box.write("cine.yaml", project);
    const std::string text = "<color=#f80>" + repeated("a", letters) + "</color>";
    return rules_of(check({box.write(
        "a.yaml",
        sheet_with({"at: 0, do: say, who: ada, for: 1, text: " + string_literal(text)}))}));
  };
  CHECK(rules("rich_text: true", 20) == Names{});
  CHECK(rules("rich_text: true", 21) == Names{"reading-speed"});
  CHECK(rules("rich_text: false", 20) == Names{"reading-speed"});
}

TEST_CASE("house rules see lines as they are shown, with their tags and conditions") {
  const StoryProject project("rich_text: true\nlua_rules: [house.lua]\n");
  project.write("house.lua",
                R"(rule({name = "list", summary = "Lists", check = function(asset, report)
    for _, line in ipairs(asset.lines) do
      report(line, line.text .. " " .. line.length .. " " .. (line.tags and line.tags[1] or "-"))
    end
    for _, node in ipairs(asset.nodes) do
      for _, option in ipairs(node.options) do
        if option.conditional then report(asset, "if " .. option.text) end
      end
    end
  end}))");
  const auto messages = [&](const std::string& name, const std::string& text) {
    Names all;
    for (const Finding& finding : check({project.write(name, text)}))
      all.push_back(finding.message);
    return all;
  };
  CHECK(messages("a.ron",
                 dialogue_with(
                     {line_node(0, "[b]Hi[/b] <i>{hero}</i>", 1, R"(speaker: 0, tags: ["soft"])"),
                      R"(Choice(id: 1, options: [(text: "A", next: 99, if: "hero == ''"),
                                                           ("B", 99)]))"},
                     R"(speakers: [Speaker(name: "{hero}")])")) ==
        Names{"if A", "Hi \uFFFC 4 soft", "A 1 -", "B 1 -"});
  CHECK(messages("b.yaml", sheet_with({"at: 0, do: say, who: ada, for: 1, text: <b>Hi</b>"})) ==
        Names{"Hi 2 -"});
  CHECK(messages("c.yarn", "title: Start\n---\nBob: First.\n{$hero}: Second.\n===\n") ==
        Names{"First. 6 -", "Second. 7 -"});
}

}  // namespace cine::test
