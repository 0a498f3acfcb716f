#include "tests/support/content.hpp"

namespace cine::test {
namespace {

using Figures = std::vector<double>;

/// Shortest, longest (-1 if there is none) and longest once, in seconds.
Figures figures_of(const ir::Bounds& bounds) {
  const auto rounded = [](Time time) { return std::round(to_seconds(time) * 1e6) / 1e6; };
  return {rounded(bounds.shortest), bounds.longest == kNoTime ? -1 : rounded(bounds.longest),
          rounded(bounds.longest_once)};
}

ir::Bounds story_bounds(const Names& nodes, const std::string& fields = "speakers: []") {
  return bounds_of_text("a.ron", dialogue_with(nodes, fields));
}

std::string pause_node(std::size_t id, std::size_t seconds, std::size_t next) {
  return fmt::format("Do(id: {}, actions: [Pause(secs: {})], next: {})", id, seconds, next);
}

}  // namespace

TEST_CASE("a scene is bounded by its duration, at twenty ticks a second") {
  const ir::Bounds bounds =
      bounds_of_text("a.yaml", scene_with("type: effect", {"tick: 7, sound: bell"}));
  CHECK(figures_of(bounds) == Figures{5, 5, 5});
  CHECK(bounds.coarse == kNoTime);
  CHECK(bounds.route.empty());
}

TEST_CASE("a wait is charged only what is left of what it waits for") {
  // The walks are given up at 1 + 8 and 2 + 9. The first wait holds from 3 to 9, so the second is
  // reached at 10 and holds until 11. The line then holds for 2 of its 3 seconds.
  const ir::Bounds bounds = bounds_of_text(
      "a.yaml",
      sheet_with({"at: 1, do: walk, who: ada, to: well, gear: null",
                  "at: 2, do: walk, who: bo, to: well, gear: null, limit: 9",
                  "at: 3, do: wait, who: ada", "at: 4, do: wait, who: bo",
                  "at: 5, do: say, who: bo, text: Here., for: 3", "at: 6, do: wait, who: line"}));
  CHECK(figures_of(bounds) == Figures{12, 19, 19});
  CHECK(to_seconds(bounds.coarse) == 10 + 9 + 9 + 3);
  Figures holds;
  for (const wire::RouteStep& step : bounds.route) holds.push_back(to_seconds(step.takes));
  CHECK(holds == Figures{6, 1, 2});
}

TEST_CASE("a later walk replaces an earlier one, and a wait past the end holds nothing") {
  const std::string walk = "at: 0, do: walk, who: ada, to: well, gear: null";
  const auto longest = [](const Names& cues) {
    return to_seconds(bounds_of_text("a.yaml", sheet_with(cues)).longest);
  };
  CHECK(longest({walk, walk + ", limit: 2", "at: 0, do: wait, who: ada"}) == 12);
  CHECK(longest({walk + ", limit: 30", "at: 10, do: wait, who: ada"}) == 30);
  CHECK(longest({walk + ", limit: 30", "at: 10.5, do: wait, who: ada"}) == 10);
}

TEST_CASE("a line lasts for the longest of its typing, its timeline and its audio") {
  const auto line = [](const std::string& fields) {
    return figures_of(
        story_bounds({"Line(id: 0, text: \"Cafe\u0301 door.\", next: 99, " + fields + ")"}));
  };
  CHECK(line("") == Figures{1, 1, 1});
  CHECK(line("speed: 4") == Figures{2.5, 2.5, 2.5});
  CHECK(line("secs: 3") == Figures{3, 3, 3});
  CHECK(line("secs: 0.5, events: [(at_char: 10, action: Pause(secs: 2))]") == Figures{3, 3, 3});
  CHECK(line(R"(timeline: [(at: 4, action: Sound(cue: "bell"))])") == Figures{4, 4, 4});
  CHECK(line(R"(events: [(at_char: 0, action: Await(name: "a", limit: 6))])") == Figures{1, 7, 7});
}

TEST_CASE("the route of a dialogue names the nodes and choices of its longest play") {
  const ir::Bounds bounds = story_bounds({R"(Choice(id: 0, options: [("Short", 1), ("Long", 2)]))",
                                          pause_node(1, 2, 99), pause_node(2, 3, 1)});
  CHECK(figures_of(bounds) == Figures{2, 5, 5});
  std::vector<std::uint32_t> nodes;
  nodes.reserve(bounds.route.size());
  for (const wire::RouteStep& step : bounds.route) nodes.push_back(step.node.index);
  REQUIRE(nodes == std::vector<std::uint32_t>{0, 2, 1, 3});
  CHECK(bounds.route.front().option == 1);
}

TEST_CASE("bounds cover every entry, and staging before it") {
  const Names nodes{pause_node(0, 2, 99), pause_node(1, 5, 0)};
  CHECK(figures_of(story_bounds(nodes, R"(speakers: [], entries: {"long": 1, "short": 99})")) ==
        Figures{0, 7, 7});
  const std::string staged =
      R"(speakers: [(name: "A"), (name: "B")], staging: (who: ["A", "B"], limit: 4))";
  CHECK(figures_of(story_bounds(nodes, staged)) == Figures{2, 6, 6});
}

TEST_CASE("a loop is named, and each of its nodes is charged once") {
  const ir::Bounds bounds = story_bounds(
      {pause_node(0, 1, 1), R"(Choice(id: 1, options: [("A", 2), ("B", 3), ("Go", 99)]))",
       pause_node(2, 2, 1), pause_node(3, 4, 1)});
  CHECK(figures_of(bounds) == Figures{1, -1, 7});
  CHECK(bounds.loop == std::vector<wire::NodeId>{{1}, {2}, {3}});
}

TEST_CASE("a loop that uses up options or counts its rounds is bounded exactly") {
  const ir::Bounds once = story_bounds({R"(Choice(id: 0, options: [(text: "A", next: 1, once: true),
          (text: "B", next: 1, once: true), ("Go", 99)]))",
                                        pause_node(1, 2, 0)});
  CHECK((once.exact && to_seconds(once.longest) == 4));
  const ir::Bounds counted =
      story_bounds({R"(Do(id: 0, actions: [Flag(key: "n", value: 0)], next: 1))",
                    R"(Line(id: 1, text: "Hammering.", next: 2))",
                    R"(Do(id: 2, actions: [Add(key: "n", by: 1)], next: 3))",
                    R"(Branch(id: 3, if: "n < 3", then: 1, else: 99))"});
  CHECK(counted.exact);
  CHECK(to_seconds(counted.shortest) == Approx(3));
  CHECK(counted.longest == counted.shortest);
}

TEST_CASE("a whole play may last a thousand million seconds and no more") {
  Names nodes;
  for (std::size_t id = 0; id < 10; ++id) nodes.push_back(pause_node(id, 100'000'000, id + 1));
  nodes.push_back(pause_node(10, 0, 99));
  CHECK(to_seconds(story_bounds(nodes).longest) == 1e9);
  nodes.back() = pause_node(10, 1, 99);
  CHECK(rules_of(check_text("a.ron", dialogue_with(nodes))) == Names{"limit"});
}

TEST_CASE("a very long chain is bounded without running out of stack") {
#ifdef NDEBUG
  constexpr std::size_t kLength = 200'000;
#else
  constexpr std::size_t kLength = 20'000;
#endif
  Names nodes{pause_node(0, 1, 101)};
  for (std::size_t id = 101; id < 100 + kLength; ++id)
    nodes.push_back(pause_node(id, 1, id + 1 < 100 + kLength ? id + 1 : 99));
  const ir::Bounds bounds = story_bounds(nodes);
  CHECK(figures_of(bounds) == Figures{kLength, kLength, kLength});
  CHECK(bounds.route.size() == kLength + 1);
}

}  // namespace cine::test
