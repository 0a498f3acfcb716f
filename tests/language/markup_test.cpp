#include <random>

#include "tests/language/story_project.hpp"

// Values, spans, replacements, pauses and an engine's tags in a text.

namespace cine::test {

TEST_CASE("spans leave the text, and are counted in characters") {
  struct Case {
    std::string written;
    std::string text;
    Names spans;
  };
  const std::vector<Case> cases = {
      {"My [i]own[/i] boat", "My own boat", {"i 3+3"}},
      {"[a]one [b]two[/a] six[/b]", "one two six", {"a 0+7", "b 4+7"}},
      {"[a]1[b]2[/]3[/]", "123", {"a 0+2", "b 1+1"}},
      {"[a]1[a]2[/a]3[/a]", "123", {"a 0+3", "a 1+1"}},
      {"[ a ]1[ / a ]", "1", {"a 0+1"}},
      {"e\u0301👩‍👩‍👧[é]港[/é]", "e\u0301👩‍👩‍👧港", {"é 2+1"}},
      {"{hero}, [b]{gold}[/b]!", "Stranger, 20!", {"b 3+1"}},
      {"[wave=2]a[/wave]", "a", {"wave 0+1 wave=2"}},
      {R"([a n=-1.5 on=True word=red said="a \"b\" /]" digits="7"/])",
       "",
       {R"(a 0+0 n=-1.5 on=true word='red' said='a "b" /]' digits='7')"}},
      {R"(\[a\] \{gold\} \\ \n ] })", R"([a] {gold} \ \n ] })", {}},
      {"[nomarkup][a] :] {gold}[/nomarkup][b/]", "[a] :] 20", {"nomarkup 0+8", "b 8+0"}},
      {"{'[b]{gold}'}", "[b]{gold}", {}},
  };
  const StoryProject project;
  for (const Case& each : cases) {
    CAPTURE(each.written);
    const ShownLine line = project.show(each.written);
    CHECK(line.text == each.text);
    CHECK(line.spans == each.spans);
  }
}

TEST_CASE("a marker that closes itself takes one space after it, if there is one before") {
  const StoryProject project;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Oh [nod/] yes", "Oh yes"},
      {"[nod/]  yes", " yes"},
      {"Oh[nod/] yes", "Oh yes"},
      {"Oh [nod/] [nod/] yes", "Oh yes"},
      {"Oh\u3000[nod/]\u3000yes", "Oh\u3000yes"},
      {"Oh [pause=100/] yes", "Oh yes"},
      {"{gold}[nod/] yes", "20 yes"},
      {"Oh [nod trimwhitespace=false/] yes", "Oh  yes"},
      {"Oh [b] yes[/b]", "Oh  yes"},
      {"Oh [b trimwhitespace=true] yes[/b]", "Oh yes"},
      {"Oh [select value={met} false=no/] yes", "Oh no yes"},
  };
  for (const auto& [written, text] : cases) CHECK(project.show(written).text == text);
}

TEST_CASE("any spans over a text give that text, and take no time", "[property]") {
  const StoryProject project;
  const Names written{"a", "é", "\\[", "{debt}", "港"};
  const Names shown{"a", "é", "[", "-3", "港"};
  constexpr std::size_t kLength = 12;
  for (unsigned seed = 0; seed < rounds(20); ++seed) {
    std::mt19937 random(seed);
    Names markers(kLength + 1);
    Names spans;
    for (const std::string name : {"p", "q", "r"}) {
      const std::size_t start = random() % (kLength + 1);
      const std::size_t length = random() % (kLength + 1 - start);
      markers[start] += "[" + name + "]";
      markers[start + length] += "[/" + name + "]";
      spans.push_back(fmt::format("{} {}+{}", name, start, length));
    }
    std::string source = markers[0];
    std::string text;
    for (std::size_t at = 1; at <= kLength; ++at) {
      const std::size_t which = random() % written.size();
      source += written[which] + markers[at];
      text += shown[which];
    }
    CAPTURE(source);
    Transcript transcript = project.play_nodes({line_node(0, source, 99)});
    std::ranges::sort(transcript.lines.at(0).spans);
    CHECK(transcript.lines[0].text == text);
    CHECK(transcript.lines[0].spans == spans);
    CHECK(transcript.seconds == Approx(1.2));
  }
}

TEST_CASE("plural and ordinal follow the rules of English") {
  const StoryProject project;
  const auto forms = [&](const std::string& marker, const std::string& cases, const Names& values) {
    std::string text;
    for (const std::string& value : values)
      text += fmt::format("[{} value={} {}/] ", marker, value, cases);
    return project.show(text).text;
  };
  CHECK(forms("plural", R"(zero="none" one="% oar" other="% oars")",
              {"{0}", "{1}", "{-1}", "{pace}", "{gold + 1}", "1"}) ==
        "0 oars 1 oar -1 oar 1.5 oars 21 oars 1 oar ");
  CHECK(forms("ordinal", R"(one="%st" two="%nd" few="%rd" other="%th")",
              {"0", "1", "2", "3", "4", "11", "12", "13", "21", "{102}", "{111}", "{debt}"}) ==
        "0th 1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th -3rd ");
  CHECK(forms("plural", R"(other="%\% of {hero}")", {"{gold}"}) == "20% of Stranger ");
}

TEST_CASE("select takes the case that the value spells, then other, then the value") {
  const StoryProject project;
  CHECK(project.show(R"([select value={manner} calm="Hello" wary="Who?" angry="Out!"/])").text ==
        "Who?");
  CHECK(project.show("[select value={gold} 1=one 20=score/]").text == "score");
  CHECK(project.show(R"([select value={hero} Ann="Annie" other="Dear %"/])").text ==
        "Dear Stranger");
  CHECK(project.show("[select value={gold} 1=one/]").text == "20");
}

TEST_CASE("a replacement throws its dice once") {
  const StoryProject project;
  const std::string text =
      project.show(repeated(R"([plural value={dice(2)} one="%a" other="%b"/])", 40)).text;
  CHECK((contains(text, "1a") && contains(text, "2b")));
  CHECK_FALSE((contains(text, "2a") || contains(text, "1b")));
}

TEST_CASE("a pause holds a line's typing, and is only a span in an option") {
  const StoryProject project;
  const Transcript transcript =
      project.play_nodes({line_node(0, "[pause=250/]ab[pause=500/]c[pause=1000/]", 1),
                          R"(Choice(id: 1, options: [("[i]Pay[/i][pause=900/] {gold}", 99)]))"});
  CHECK(transcript.seconds == Approx(2.05));
  CHECK(transcript.options == Names{"Pay 20"});
}

TEST_CASE("an engine's tags stay in the text, and have no width with rich_text") {
  const std::string text = R"(<color=#f80>ab</color><br/><sprite name="{mood}"> <3 a <b and c> d)";
  const auto play = [&](const std::string& setting) {
    return StoryProject(setting).play_nodes({line_node(0, text, 99)});
  };
  const Transcript rich = play("rich_text: true\n");
  CHECK(rich.texts() == Names{replaced(text, "{mood}", "calm")});
  CHECK(rich.seconds == Approx(1.9));
  CHECK(play("").texts() == rich.texts());
  CHECK(play("").seconds == Approx(6.1));
}

TEST_CASE("faulty markup has one error, on the marker at fault") {
  const StoryProject project;
  check_faults(
      [&](const std::string& text) { return project.check_line(text); },
      {{"My [i]own boat", "bad-markup [i]", "[/i]"},
       {"[wave]a[/wvae]", "bad-markup [/wvae]", "`wave`?"},
       {"[a]1[/][/a]", "bad-markup [/a]"},
       {"Oh [i", "bad-markup [", "\\["},
       {"Oh {gold", "bad-markup {", "\\{"},
       {"Oh {}", "bad-markup }"},
       {"[sighs deeply]", "bad-markup ]", "\\["},
       {"[nomarkup]a[/]", "bad-markup [nomarkup]"},
       {R"([a b="c/])", R"(bad-markup \")"},
       {"[a b=“c”/]", "bad-markup “", "straight"},
       {"[a b=1 b=2/]", "bad-markup b"},
       {"[a b={gold}/]", "bad-markup {gold}"},
       {R"([plurl value={gold} other="{hero}"/])", "bad-markup {gold}", "`plural`?"},
       {"[a trimwhitespace=1/]", "bad-markup 1"},
       {"[pause/]", "bad-markup [pause/]", "500"},
       {"[pause=-1/]", "bad-markup [pause=-1/]"},
       {"[pause=500]a[/pause]", "bad-markup [pause=500]", "/]"},
       {"[pause=999999999999/]", "limit [pause=999999999999/]"},
       {"[plural value=gold other=a/]", "bad-markup [plural value=gold other=a/]", "{gold}"},
       {"[plural value={gold} one=a/]", "bad-markup [plural value={gold} one=a/]"},
       {"[plural value={gold} one=a one=b other=c/]", "bad-markup one"},
       {"[plural value={gold} one=a otehr=b/]", "bad-markup otehr", "`other`?"},
       {"[plural value={hero} other=a/]", "type-mismatch hero"},
       {R"([plural value={gold} other="a" few="{herro}"/])", "unknown-target herro"},
       {"[select value={mood} wary=a/]", "bad-markup [select value={mood} wary=a/]", "`other`"},
       {"[select value={mood} wery=a/]", "unknown-target wery", "`wary`?"}});
}

TEST_CASE("a line may have thousands of spans, values and pauses") {
  constexpr std::size_t kMany = 3000;
  const StoryProject project;
  const ShownLine line = project.show(repeated("[b]{debt}[pause=1/]", kMany) + "[/]");
  CHECK(line.text == repeated("-3", kMany));
  REQUIRE(line.spans.size() == kMany);
  CHECK(line.spans.back() == "b 2999+1");
  CHECK(rules_of(project.check_line(repeated("[b]", kMany))) == Names{"bad-markup"});
  CHECK(rules_of(project.check_line(repeated("{hero}", 5000))) == Names{"limit"});
}

}  // namespace cine::test
