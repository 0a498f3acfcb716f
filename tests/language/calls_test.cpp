#include "tests/language/story_project.hpp"

// Dialogues that play other assets.

namespace cine::test {
namespace {

/// A dialogue that plays these assets, and then says its name.
std::string playing(const Names& assets, const std::string& name = "ab") {
  std::string actions;
  for (const std::string& asset : assets) actions += fmt::format("Play(asset: \"{}\"), ", asset);
  return dialogue_with({"Do(id: 0, actions: [" + actions + "], next: 1)", line_node(1, name, 99)});
}

/// Checking any one of the files must give the one finding that checking them all does.
void check_each_gives(const Names& paths, const std::string& file, const std::string& mark) {
  CHECK(marks_of(check()) == Names{mark});
  for (const std::string& path : paths) {
    CAPTURE(path);
    const Findings findings = check({path});
    CHECK(marks_of(findings) == Names{mark});
    CHECK(only_finding(findings).file.ends_with(file));
    CHECK(cine_build({path}, "out.cine").status == Status::FaultyContent);
  }
}

}  // namespace

TEST_CASE("a played asset is found outside the named paths, and shares the variables") {
  const StoryProject project;
  project.write(
      "town/shop.ron",
      dialogue_with({line_node(0, "Closed.", 99), line_node(2, "{gold}", 99),
                     "Do(id: 1, next: 2, actions: [" + set_action("gold", "gold * 2") + "])"},
                    R"(speakers: [], entries: {"late": 1})"));
  project.write("town/view.yaml", still_scene("vista", 60));
  project.write("other.ron", faulty_source());
  const Transcript transcript = project.play_nodes(
      {R"(Do(id: 0, next: 1, actions: [Set(key: "gold", to: 4), Play(asset: "vista"),
          Play(asset: "town/shop", entry: "late"), Play(asset: "town/shop", entry: "start")]))",
       line_node(1, "{gold + 1}", 99)});
  CHECK(transcript.texts() == Names{"8", "Closed.", "9"});
  CHECK(transcript.seconds == Approx(3.9));
  CHECK(rules_of(check({"talk.ron"})) == Names{});
}

TEST_CASE("a played asset's time counts against its caller's budget") {
  const StoryProject project("budgets: {talk: 3}\n");
  project.write("view.yaml", still_scene("view", 56));
  CHECK(rules_of(check({project.write("talk.ron", playing({"view"}, "[b]a[/b]{hero}"))})) ==
        Names{});
  CHECK(rules_of(check({project.write("talk.ron", playing({"view"}, "abc"))})) ==
        Names{"over-budget"});
}

TEST_CASE("a play of what is missing, or cannot be played, has one error") {
  const StoryProject project;
  project.write("town/shop.ron",
                dialogue_with({line_node(0, "Hi", 99)}, R"(speakers: [], entries: {"later": 99})"));
  project.write("rail.ron", "Track(points: [(0, 2, 0), (8, 2, 0)], secs: 1)");
  check_faults(
      [&](const std::string& fields) {
        return project.check_nodes({"Do(id: 0, next: 99, actions: [Play(" + fields + ")])"});
      },
      {{R"(asset: "town/shopp")", R"(unknown-target "town/shopp")", "`town/shop`?"},
       {R"(asset: "shop")", R"(unknown-target "shop")", "`town/shop`?"},
       {R"(asset: "town/shop.ron")", R"(unknown-target "town/shop.ron")", "`town/shop`?"},
       {R"(asset: "town/shop", entry: "latre")", R"(unknown-target "latre")", "`later`?"},
       {R"(asset: "rail")", R"(unknown-target "rail")", "`Camera`"},
       {R"(asset: "talk")", R"(play-cycle "talk")"},
       {R"(entry: "later")", "missing-field Play"}});
}

TEST_CASE("a circle of plays has one error, from whichever file it is reached") {
  const Sandbox box;
  if (GENERATE(false, true)) box.write("cine.yaml", "sources: [.]\n");
  box.write("a.ron", playing({"leaf", "b"}));
  box.write("b.ron", playing({"c"}));
  box.write("c.ron", playing({"a"}));
  box.write("outside.ron", playing({"c"}));
  box.write("leaf.ron", playing({}));
  check_each_gives({"a.ron", "b.ron", "c.ron", "outside.ron"}, "a.ron", R"(play-cycle "b")");
  CHECK(rules_of(check({"leaf.ron"})) == Names{});
}

TEST_CASE("an error in a played asset is reported there once, and stops those that play it") {
  const StoryProject project;
  project.write("a.ron", playing({"b", "c"}));
  project.write("b.ron", playing({"c", "c"}));
  project.write("c.ron", playing({}, "{goldd}"));
  check_each_gives({"a.ron", "b.ron"}, "c.ron", "unknown-target goldd");
  project.write("c.ron", "Dialogue(speakers: [], start: 0, nodes: [End(id: 0)");
  check_each_gives({"a.ron", "b.ron"}, "c.ron", "syntax [");
}

TEST_CASE("plays nest eight deep, and the one that goes deeper is blamed") {
  const Sandbox box;
  box.write("n0.ron", playing({}, "0"));
  const auto add_level = [&](int level) {
    return box.write(fmt::format("n{}.ron", level),
                     playing({"leaf", fmt::format("n{}", level - 1)}, std::to_string(level)));
  };
  box.write("leaf.ron", dialogue_with({"Do(id: 0, actions: [], next: 99)"}));
  for (int level = 1; level <= 8; ++level) add_level(level);
  CHECK(play_file("n8.ron").texts() == Names{"0", "1", "2", "3", "4", "5", "6", "7", "8"});
  check_each_gives({add_level(9), add_level(10)}, "n9.ron", R"(limit "n8")");
}

}  // namespace cine::test
