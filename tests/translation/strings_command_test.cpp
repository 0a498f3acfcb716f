#include <set>

#include "compiler/base/sha256.hpp"
#include "compiler/syntax/strings/string_table.hpp"
#include "tests/runtime/generated.hpp"
#include "tests/translation/game.hpp"

// `cine strings` and `cine status`.

namespace cine::test {
namespace {

/// Runs `cine strings` twice, as the second run must change nothing, and returns the file.
std::string updated(const std::string& path) {
  const Outcome outcome = cine_strings();
  INFO(outcome.err);
  REQUIRE(outcome.status == Status::Success);
  std::string text = read_text(path);
  CHECK(cine_strings().out.starts_with("Kept "));
  CHECK(read_text(path) == text);
  return text;
}

/// Lines with no keys of their own, so that a key depends on the line's place.
std::string unkeyed_lines(const Names& texts) {
  Names nodes;
  for (const std::string& text : texts) {
    const std::size_t next = nodes.size() + 1 == texts.size() ? 99 : nodes.size() + 1;
    nodes.push_back(fmt::format(R"(Line(id: {}, text: "{}", next: {}))", nodes.size(), text, next));
  }
  return dialogue_with(nodes);
}

/// Acts as a translator whose German for any source is "de:" and that source.
void fill_in_blanks(const TranslatedGame& game, const std::string& path, const Names& sources) {
  const SourceFile file = SourceFile::decode(path, read_text(path));
  Diagnostics faults;
  const syntax::StringTable table(syntax::string_format_of(path).value(), &file, faults);
  std::string text = file.text;
  for (std::size_t index = sources.size(); index-- > 0;) {
    const syntax::StringEntry* entry = table.find(fmt::format("talk.{}", index));
    REQUIRE(entry != nullptr);
    if (!entry->text.empty()) continue;
    const auto span = entry->text_span;
    text.replace(span.begin, span.size(), "\"de:" + sources[index] + '"');
  }
  game.write(path, text);
}

/// Inserts, removes, rewords or swaps a line. No text ever comes twice.
void edit_at_random(Names& sources, Random& random, int step) {
  const auto place = sources.begin() + random.below(sources.size());
  const unsigned kind = random.below(4);
  if (kind == 0) sources.insert(place, fmt::format("new {}.", step));
  if (kind == 1 && sources.size() > 1) sources.erase(place);
  if (kind == 2) *place = fmt::format("reworded {}.", step);
  if (kind == 3) std::swap(*place, sources.back());
}

}  // namespace

TEST_CASE("a new PO file has each string with its speaker and place") {
  const TranslatedGame game("loc/de.po");
  game.write("talk.ron",
             dialogue_with({R"(Line(id: 0, speaker: 0, key: "hi", text: "Say \"hi\"", next: 1,
                                    events: [Embedded(at_char: 4, action: Sound(cue: "a"))]))",
                            R"(Choice(id: 1, prompt: "Well?", options: [("Go", 99)]))"},
                           R"(speakers: [(name: "Ada")])"));
  const std::string text = updated("loc/de.po");
  CHECK(contains(text, "\"Language: de\\n\""));
  CHECK(contains(text,
                 "#. Speaker: Ada\n#: talk.ron:2\nmsgctxt \"hi\"\n"
                 "msgid \"Say [cue=1/]\\\"hi\\\"\"\nmsgstr \"\"\n"));
  CHECK(contains(text, "msgctxt \"speaker:Ada\"\nmsgid \"Ada\""));
  CHECK(contains(text, "#. Kind: prompt\n#: talk.ron:4\nmsgctxt \"talk.1\"\nmsgid \"Well?\""));
  CHECK(contains(text, "#. Kind: option\n#: talk.ron:4\nmsgctxt \"talk.1.0\"\nmsgid \"Go\""));
}

TEST_CASE("a PO entry goes stale, obsolete and back, and keeps the translator's comment") {
  const TranslatedGame game("de.po");
  game.say("Hello");
  game.write("de.po", replaced(replaced(updated("de.po"), "msgid \"Hello\"\nmsgstr \"\"",
                                        "msgid \"Hello\"\nmsgstr \"Hallo\""),
                               "#: talk", "# Not too formal.\n#: talk"));
  const std::string translated = updated("de.po");
  game.write("talk.ron", dialogue_with({"End(id: 0)"}));
  CHECK(updated("de.po").ends_with(
      "# Not too formal.\n#~ msgctxt \"hi\"\n#~ msgid \"Hello\"\n#~ msgstr \"Hallo\"\n"));
  game.say("Hello");
  CHECK(updated("de.po") == translated);

  game.say("Goodbye");
  CHECK(only_finding(check()).rule == "stale-translation");
  CHECK(lines_in("de") == Names{"Goodbye"});
  CHECK(
      updated("de.po").ends_with("# Not too formal.\n#: talk.ron:2\n#, fuzzy\n#| msgid \"Hello\"\n"
                                 "msgctxt \"hi\"\nmsgid \"Goodbye\"\nmsgstr \"Hallo\"\n"));
  CHECK(only_finding(check()).rule == "stale-translation");
  game.write("de.po", replaced(read_text("de.po"), "#, fuzzy\n", ""));
  CHECK(lines_in("de") == Names{"Hallo"});
}

TEST_CASE("a CSV file keeps its separator, its order, its own columns and its notes") {
  const TranslatedGame game;
  game.say("abc");
  game.write("de.csv", "Status;Text;ID\nnote to self;;\ndone;Weg;gone\ndone;\"Ja; gut\";hi\n");
  CHECK(updated("de.csv") ==
        "Status;Text;ID;language;file;node;lineNumber;lock;comment\n"
        "note to self;;;;;;;;\n"
        "done;Weg;gone;;(obsolete);;;;\n"
        "done;\"Ja; gut\";hi;de;talk.ron;0;2;ba7816bf;\n");
  game.say("=1+1");
  CHECK(updated("de.csv").ends_with(
      fmt::format("hi;de;talk.ron;0;2;ba7816bf;Source ({:08x}): «=1+1»\n", short_sha256("=1+1"))));
  CHECK(only_finding(check()).rule == "stale-translation");
  game.write("de.csv", replaced(read_text("de.csv"), "ba7816bf", ""));
  CHECK(contains(updated("de.csv"), fmt::format(";{:08x};", short_sha256("=1+1"))));
  CHECK(lines_in("de") == Names{"Ja; gut"});
}

TEST_CASE("an emptied lock approves a text only for the source that the translator saw") {
  const TranslatedGame game;
  game.say("abc");
  game.write("de.csv",
             replaced(updated("de.csv"), "hi,,talk.ron,0,2,ba7816bf", "hi,Ja,talk.ron,0,2,"));
  CHECK(lines_in("de") == Names{"Ja"});
  game.say("No");
  CHECK(contains(only_finding(check()).help, "run `cine strings`, and give"));
  updated("de.csv");
  CHECK(lines_in("de") == Names{"No"});
}

TEST_CASE("a row with no translation is dropped with its string, unless it has a comment") {
  const TranslatedGame game;
  game.say("abc");
  const std::string fresh = updated("de.csv");
  game.write("talk.ron", dialogue_with({"End(id: 0)"}));
  CHECK_FALSE(contains(updated("de.csv"), "hi"));
  game.write("de.csv", replaced(fresh, "»", "» Or «ABC»"));
  CHECK(contains(updated("de.csv"), "Or «ABC»"));
}

TEST_CASE("identical texts with different translations are reviewed when they move") {
  const std::string path = GENERATE("de.po", "de.csv");
  const TranslatedGame game(path);
  game.write("talk.ron", unkeyed_lines({"Right", "Right", "Go"}));
  updated(path);
  fill_in_blanks(game, path, {"Richtig", "Rechts", "Los"});
  updated(path);
  CHECK(lines_in("de") == Names{"de:Richtig", "de:Rechts", "de:Los"});
  game.write("talk.ron", unkeyed_lines({"New", "Right", "Right", "Go"}));
  CHECK(contains(cine_strings().out, "1 to translate and 2 to review"));
  updated(path);
  CHECK(lines_in("de") == Names{"New", "Right", "Right", "de:Los"});
}

TEST_CASE("no file is written while a source or a translator's file is faulty") {
  const TranslatedGame game;
  game.translate({{"hi", "Hallo"}});
  game.write("talk.ron", faulty_source());
  CHECK(cine_strings().status == Status::FaultyContent);
  CHECK(read_text("de.csv") == "id,text\nhi,Hallo\n");

  game.say("Hello");
  game.write("other.ron", replaced(read_text("talk.ron"), "Hello", "Who?"));
  CHECK(contains(cine_strings().err, "duplicate-text-key"));
  CHECK(read_text("de.csv") == "id,text\nhi,Hallo\n");

  std::filesystem::remove("other.ron");
  game.write("de.csv", "id,text\nhi,\"Hallo\n");
  CHECK(cine_strings().status == Status::FaultyContent);
  CHECK(read_text("de.csv") == "id,text\nhi,\"Hallo\n");
}

TEST_CASE("edits lose no translation, and never put one on another line", "[property]") {
  const std::string path = GENERATE("de.po", "de.csv");
  for (unsigned seed = 0; seed < rounds(5); ++seed) {
    const TranslatedGame game(path);
    Random random(seed);
    Names sources{"one.", "two.", "three."};
    std::set<std::string> translated;
    for (int step = 0; step < 8; ++step) {
      game.write("talk.ron", unkeyed_lines(sources));
      const std::string text = updated(path);
      CAPTURE(path, seed, text);
      for (const std::string& each : translated) REQUIRE(contains(text, each));
      const Names played = lines_in("de");
      for (std::size_t index = 0; index < sources.size(); ++index) {
        const std::string german = "de:" + sources[index];
        REQUIRE(played.at(index) == (translated.contains(german) ? german : sources[index]));
      }
      fill_in_blanks(game, path, sources);
      for (const std::string& line : lines_in("de")) {
        if (line.starts_with("de:")) translated.insert(line);
      }
      edit_at_random(sources, random, step);
    }
  }
}

TEST_CASE("the status counts strings and words by their state") {
  const TranslatedGame game;
  game.write("talk.ron",
             unkeyed_lines({"One", "Two words", "Three more words", "And four of them"}));
  game.write("de.csv", "id,text,lock\ntalk.0,Eins,\ntalk.1,Zwei,abcdef01\ntalk.2,{drei},\n");
  const Outcome outcome =
      run_command({"."}, [](const cli::Context& call) { return run_status(call, "json"); });
  const ParsedText status("status.json", outcome.out);
  const auto count = [&](const char* what, const char* state) {
    return status.text({"languages", "1", what, state});
  };
  CHECK(count("strings", "total") == "4");
  CHECK(count("strings", "stale") == "1");
  CHECK(count("words", "translated") == "1");
  CHECK(count("words", "stale") == "2");
  CHECK(count("words", "faulty") == "3");
  CHECK(count("words", "missing") == "4");
}

TEST_CASE("the status has one row for the source language of a game and of its Yarn project") {
  const TranslatedGame game;
  game.write("talk.ron", unkeyed_lines({"One"}));
  game.write("Game.yarnproject", R"({"projectFileVersion": 3, "baseLanguage": "en",
                                     "localisation": {"ja": {"strings": "ja.csv"}}})");
  game.write("a.yarn", "title: Start\n---\nTwo #line:a\n===\n");
  const Outcome outcome =
      run_command({"."}, [](const cli::Context& call) { return run_status(call, "text"); });
  CHECK(outcome.out.find("(source)") == outcome.out.rfind("(source)"));
  CHECK(contains(outcome.out, "2 (2)"));
}

}  // namespace cine::test
