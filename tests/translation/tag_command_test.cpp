#include <regex>

#include "tests/translation/game.hpp"
#include "tests/yarn/scripts.hpp"

namespace cine::test {
namespace {

/// Tags a source, and returns it with `KEY` for each new key.
std::string tagged(const std::string& name, const std::string& source) {
  const Sandbox box;
  box.write(name, source);
  const Outcome outcome = cine_tag();
  INFO(outcome.err);
  REQUIRE(outcome.status == Status::Success);
  const std::string text = read_text(name);
  CHECK(cine_tag().out == "Gave 0 strings a key.\n");
  CHECK(std::ranges::none_of(check(), &Finding::is_error));
  return std::regex_replace(text, std::regex("(a_)?[0-9a-f]{8}"), "KEY");
}

}  // namespace

TEST_CASE("a key is written in the manner of its file, and no other byte changes") {
  const std::string yaml =
      "speakers: []\r\nstart: 0\r\nnodes:\r\n- Line:\r\n    id: 0 # first\r\n    text: |\r\n"
      "      Hi\r\n    next: 1\r\n- Line: {id: 1, text: Ho, next: 2}\r\n- End: {id: 2}";
  CHECK(tagged("a.yaml", yaml) == replaced(replaced(yaml, "text: |", "key: \"KEY\"\r\n    text: |"),
                                           "text: Ho", "key: \"KEY\", text: Ho"));
  const std::string json = R"({"speakers": [], "start": 0, "nodes": [
    {"Line": {"id": 0, "text": "Hi", "next": 1}}, {"End": {"id": 1}}]})";
  CHECK(tagged("a.json", json) == replaced(json, R"("text")", R"("key": "KEY", "text")"));
  const std::string ron = dialogue_with(
      {R"(Choice(id: 0, options: [("Go", 99), (text: "Stay", key: "own", next: 99)]))"});
  CHECK(tagged("a.ron", ron) ==
        replaced(ron, R"(("Go", 99))", R"((key: "KEY", text: "Go", next: 99))"));
  CHECK(tagged("a.yarn",
               yarn_node("Start", "Ada: Hi. #sad // note\n-> Go <<if true>>\nHo. #line:own")) ==
        yarn_node("Start",
                  "Ada: Hi. #sad #line:KEY // note\n-> Go <<if true>> #line:KEY\nHo. #line:own"));
}

TEST_CASE("texts that are the same get different keys") {
  const Sandbox box;
  box.write("a.yarn", yarn_node("Start", "Yes.\nYes."));
  cine_tag();
  const std::string text = read_text("a.yarn");
  CHECK(text.substr(text.find("#line:"), 14) != text.substr(text.rfind("#line:"), 14));
}

TEST_CASE("tagging keeps a line's translation and its recording") {
  const TranslatedGame game("de.csv", "voice: 'vo/{language}/{key}.wav'");
  game.write("talk.ron", dialogue_with({R"(Line(id: 0, text: "One", next: 1))",
                                        R"(Line(id: 1, text: "Two", next: 99))"}));
  game.translate({{"talk.0", "Eins"}, {"talk.1", "Zwei"}});
  game.write("vo/de/talk.1.wav", wav_of(3));
  REQUIRE(cine_tag().status == Status::Success);
  CHECK(contains(read_text("talk.ron"), R"(key: "talk.1")"));
  CHECK_FALSE(contains(read_text("de.csv"), "talk.0"));
  CHECK(lines_in("de") == Names{"Eins", "Zwei"});
  CHECK(longest_in("de") == Approx(3.4));
}

}  // namespace cine::test
