#include "tests/lsp/editor.hpp"
#include "tests/runtime/player_fixture.hpp"
#include "tests/translation/game.hpp"
#include "tests/yarn/scripts.hpp"

// What a translation means, and what is wrong with one.

namespace cine::test {
namespace {

constexpr std::string_view kVariables = "variables: {gold: 3, hero: Wren}";

/// The fields of a line with these events, each as its character and its action.
std::string events_of(const std::vector<std::pair<int, std::string>>& events) {
  std::string list;
  for (const auto& [at, action] : events)
    list += fmt::format("Embedded(at_char: {}, action: {}), ", at, action);
  return "events: [" + list + "]";
}

}  // namespace

TEST_CASE("a translation may reorder values, and bring its own markup") {
  const TranslatedGame game("de.csv", std::string(kVariables));
  game.say("{hero} has {gold + 1}.", "speaker: 0");
  game.translate({{"hi", "[b]{gold+1}[/b] hat {hero}, ja, {hero}."}, {"speaker:Ada", "Adele"}});
  CHECK(rules_of(check()) == Names{});
  CHECK(lines_in("de") == Names{"4 hat Wren, ja, Wren. (Adele)"});
  CHECK(lines_in("en") == Names{"Wren has 4. (Ada)"});
}

TEST_CASE("a translation that does not fit its source is one error, in the translator's file") {
  const auto [text, words] = GENERATE(table<std::string, std::string>({
      {"Du hast viel.", "lacks the value `{gold}`"},
      {"Du hast {Gold}.", "has no value `{Gold}`"},
      {"{hero} hat {gold}.", "has no value `{hero}`"},
      {"Du hast {gold.", "}"},
      {"Du hast {gold}[/b].", "b"},
      {"[cue=1/]Du hast [cue=1/]{gold}.", "twice"},
      {"Du hast ［cue=1/］{gold}.", "would show as text"},
      {"Du hast [cue=2/]{gold}.", "has no `[cue=2/]`"},
  }));
  const TranslatedGame game("de.csv", std::string(kVariables));
  game.say("You have {gold}.", events_of({{0, R"(Sound(cue: "a"))"}}));
  game.translate({{"hi", text}});
  CAPTURE(text);
  const Finding finding = only_finding(check());
  CHECK(finding.rule == "translation-mismatch");
  CHECK(fmt::format("{}:{}", finding.file, finding.line) == "de.csv:2");
  CHECK(contains(finding.message + finding.help, words));
  CHECK(cine_build({"."}, "game.cine").status == Status::FaultyContent);
  CHECK(bake_game(Names{"en"}).starts_with("CINE"));
}

TEST_CASE("strings with no translation are counted once a file, and play the source") {
  const TranslatedGame game;
  game.write("talk.ron", dialogue_with({R"(Line(id: 0, text: "One", next: 1))",
                                        R"(Line(id: 1, text: "Two", next: 2))",
                                        R"(Line(id: 2, text: "Three", next: 99))"}));
  game.translate({{"talk.0", " "}, {"talk.1", "Zwei"}});
  const Finding finding = only_finding(check());
  CHECK(finding.rule == "missing-translation");
  CHECK(contains(finding.message, "2 strings of `talk.ron`"));
  CHECK(lines_in("de") == Names{"One", "Zwei", "Three"});
}

TEST_CASE("an event fires at its mark, or at the word with the same share of the line") {
  const TranslatedGame game;
  game.say("aaaa bbbbb", events_of({{5, R"(Sound(cue: "a"))"}, {10, R"(Sound(cue: "b"))"}}));
  game.translate({{"hi", "x[cue=2/]xxxxx y[cue=1/]yyy"}});
  CHECK(play_in("de") == Names{"0 start", "0 line xxxxxx yyyy", "0.1 sound b", "0.8 sound a",
                               "1.1 complete", "1.1 end"});
  game.translate({{"hi", "xx xxxxx yyyyyy zzzz"}});
  CHECK(play_in("de") == Names{"0 start", "0 line xx xxxxx yyyyyy zzzz", "0.9 sound a", "2 sound b",
                               "2 complete", "2 end"});
}

TEST_CASE("events that change the story keep their order") {
  const TranslatedGame game("de.csv", std::string(kVariables));
  game.say("aaaa bbbbb",
           events_of({{0, R"(Set(key: "gold", to: "1"))"}, {5, R"(Set(key: "gold", to: "2"))"}}));
  game.translate({{"hi", "[cue=2/]Ja [cue=1/]gut"}});
  CHECK(contains(only_finding(check()).message, "must follow `[cue=1/]`"));
}

TEST_CASE("each language has its own bounds, speed and budget findings") {
  const TranslatedGame game("{strings: de.csv, speed: 5}", "budgets: {talk: 1.5}");
  game.write("talk.ron", replaced(dialogue_with({R"(Line(id: 0, text: "abc", next: 1))",
                                                 R"(Line(id: 1, text: "ab", speed: 2, next: 99))"}),
                                  "speed: 10, ", ""));
  game.translate({{"talk.0", "abcde"}, {"talk.1", "a"}});
  CHECK(longest_in("en") == Approx(0.1 + 1));
  CHECK(longest_in("de") == Approx(1 + 0.5));
  game.translate({{"talk.0", "abcdef"}, {"talk.1", "a"}});
  const Finding finding = only_finding(check());
  CHECK(finding.rule == "over-budget");
  CHECK(contains(finding.message, "in `de`"));
}

TEST_CASE("a dialogue takes as long as what it plays does in the same language") {
  const TranslatedGame game;
  game.write("a.ron", dialogue_with({R"(Do(id: 0, actions: [Play(asset: "talk")], next: 99))"}));
  game.say("abc");
  game.translate({{"hi", "abcdefg"}});
  CHECK(longest_in("de") == Approx(0.7));
  CHECK(lines_in("de") == Names{"abcdefg"});
  CHECK(play_in("de").back() == "0.7 end");
}

TEST_CASE("a plural needs the forms of its language") {
  const TranslatedGame game("de.csv\n  pl_PL: pl.csv", std::string(kVariables));
  const std::string two_forms = R"([plural value={gold} one="% a" other="% b"/])";
  game.say(two_forms);
  game.translate({{"hi", two_forms}});
  game.translate({{"hi", two_forms}}, "pl.csv");
  const Finding finding = only_finding(check());
  CHECK(finding.rule == "missing-plural");
  CHECK(finding.file == "pl.csv");
  CHECK(contains(finding.message, "`few`"));
  game.translate({{"hi", R"([plural value={gold} one="% a" few="% b" many="% c"/])"}}, "pl.csv");
  CHECK(rules_of(check()) == Names{});
  CHECK(lines_in("PL-pl") == Names{"3 b"});
}

TEST_CASE("a plural that would show a wrong number is pointed out") {
  const auto findings_for = [](const std::string& code, const std::string& forms) {
    const TranslatedGame game("de.csv\n  " + code + ": x.csv", std::string(kVariables));
    game.say(R"([plural value={gold} one="a coin" other="% coins"/])");
    game.translate({{"hi", R"([plural value={gold} one="eine" other="%"/])"}});
    game.translate({{"hi", "[plural value={gold} " + forms + "/]"}}, "x.csv");
    return listing_of(check());
  };
  CHECK(findings_for("ru", R"(one="% a" few="% b" many="% c")").empty());
  CHECK(contains(findings_for("ru", R"(one="a" few="% b" many="% c")"), "also for 21"));
  CHECK(contains(findings_for("ua", R"(one="% a" other="% b")"), "no plural rules"));
  CHECK(contains(findings_for("fr", R"(one="a" other="％ b")"), "lacks the value"));
}

TEST_CASE("a file that says it is in another language is pointed out") {
  const TranslatedGame game("de.csv\n  pt-BR: pt.po");
  game.say("Hello");
  const auto findings_for = [&](const std::string& in_csv, const std::string& in_po) {
    game.write("de.csv", "language,id,text\n" + in_csv + ",hi,Hallo\n");
    game.write("pt.po", "msgid \"\"\nmsgstr \"Language: " + in_po +
                            "\\n\"\n\nmsgctxt \"hi\"\nmsgid \"Hello\"\nmsgstr \"Olá\"\n");
    return check();
  };
  CHECK(findings_for("en", "pt_PT").empty());
  CHECK(only_finding(findings_for("fr", "")).file == "de.csv");
  CHECK(only_finding(findings_for("DE", "ru")).file == "pt.po");
}

TEST_CASE("a translation that releases a camera before activating it is pointed out") {
  const TranslatedGame game("de.csv", "names: {cameras: [tower]}");
  game.say("aaaa bbbbb", events_of({{0, R"(Camera(op: Activate(vcam: "tower")))"},
                                    {5, R"(Camera(op: Release(vcam: "tower")))"}}));
  game.translate({{"hi", "[cue=1/]Ja [cue=2/]gut"}});
  CHECK(rules_of(check()) == Names{});
  game.translate({{"hi", "[cue=2/]Ja [cue=1/]gut"}});
  CHECK(contains(listing_of(check()), "camera-left-active: in `de`"));
}

TEST_CASE("a source that looks as if it had marks is given none") {
  const TranslatedGame game;
  game.say("On [cue]cue[/cue], go", events_of({{3, R"(Sound(cue: "a"))"}}));
  cine_strings();
  CHECK(contains(read_text("de.csv"), "«On [cue]cue[/cue], go»"));
}

TEST_CASE("a line of a translated game has at most 64 events, translated or not") {
  const TranslatedGame game("de.csv", "rules: {missing-translation: off}");
  game.say("abc", events_of({64, {0, R"(Vfx(effect: "a"))"}}));
  CHECK(rules_of(check()) == Names{});
  game.say("abc", events_of({65, {0, R"(Vfx(effect: "a"))"}}));
  CHECK(rules_of(check()) == Names{"limit"});
}

TEST_CASE("a callee with other languages than its caller keeps the caller's bounds") {
  const Sandbox box;
  box.write("cine.yaml", "requires: '0.1'");
  box.write("a.ron", dialogue_with({R"(Do(id: 0, actions: [Play(asset: "y/Game")], next: 99))"}));
  const std::string project = R"({"projectFileVersion": 3, "baseLanguage": "en",
                                  "localisation": {"ja": {"strings": "ja.csv"}}})";
  box.write("y/Game.yarnproject", project);
  box.write("y/a.yarn", yarn_node("Start", "abc #line:a"));
  box.write("y/ja.csv", "id,text\nline:a,あああああああああ\n");
  PlayerFixture fixture(bake_game(Names{"ja"}));
  CHECK(describe(fixture.asset()).longest == secs(0.1));
  CHECK(fixture.start(9).back() == "0.1 complete");
  box.write("y/Game.yarnproject", replaced(project, R"("en")", R"("fr")"));
  CHECK(marks_of(check()) == Names{R"(bad-value "y/Game")"});
}

TEST_CASE("a key that comes from a place gives way to one that is written") {
  const TranslatedGame game;
  game.write("talk.ron", dialogue_with({R"(Line(id: 0, text: "New", next: 1))",
                                        R"(Line(id: 1, key: "talk.0", text: "Old", next: 99))"}));
  game.translate({{"talk.0", "Alt"}});
  CHECK(lines_in("de") == Names{"New", "Alt"});
}

TEST_CASE("two texts may share a key only if they are the same") {
  const TranslatedGame game;
  game.say("Hello");
  game.translate({{"hi", "Hallo"}});
  game.write("twin.ron", read_text("talk.ron"));
  CHECK(rules_of(check()) == Names{});
  game.say("Hello", events_of({{1, R"(Sound(cue: "a"))"}}));
  CHECK(contains(listing_of(check()), "a line with other events"));
  game.say("Goodbye");
  CHECK(only_finding(check()).is_error);
  game.write("cine.yaml", "markup: true");
  CHECK(only_finding(check()).rule == "duplicate-text-key");
  CHECK_FALSE(only_finding(check()).is_error);
}

TEST_CASE("a Yarn project's own localisation is read, with its speakers and recordings") {
  const Sandbox box;
  box.write("Game.yarnproject", R"({"projectFileVersion": 3, "baseLanguage": "en", "localisation":
                                    {"ja": {"strings": "ja.csv", "assets": "Voice"}}})");
  box.write("a.yarn", yarn_node("Start", "Ada: {1} of {2}. #line:a1\nAda: No. #line:a1-2"));
  box.write("ja.csv", "id,text\nline:a1,エイダ：{1}の{0}\nline:a1-2,謎の声: いや\n");
  box.write("Voice/Ada/take_a1.wav", wav_of(2));
  box.write("Voice/a1-2.wav", wav_of(5));
  CHECK(rules_of(check()) == Names{});
  CHECK(lines_in("ja") == Names{"2の1 (エイダ)", "いや (謎の声)"});
  CHECK(longest_in("ja") == Approx(7));
}

TEST_CASE("an editor shows a translation's faults in its file as they are typed") {
  const TranslatedGame game("de.csv", std::string(kVariables));
  game.say("You have {gold}.");
  game.translate({{"hi", "Du hast {gold}."}});
  Editor editor;
  editor.open("de.csv", "id,text\nhi,Du hast {glod}.\n");
  CHECK(editor.rules("de.csv") == Names{"translation-mismatch"});
  editor.replace("de.csv", "id,text\nhi,Du hast {gold}!\n");
  CHECK(editor.rules("de.csv") == Names{});
}

}  // namespace cine::test
