#include <random>
#include <sstream>

#include "compiler/base/strings.hpp"
#include "tests/support/content.hpp"
#include "tests/validate/brute_force.hpp"

// What the validator says of small random stories, against playing them in every way.

namespace cine::test {
namespace {

/// A story with the flags `a` and `b` and the counter `n`, which is compared with 0 to 3. For the
/// plays to be few, one that loops first sets its counter and never lowers it.
class RandomStory {
 public:
  explicit RandomStory(unsigned seed) : loops(seed % 4 != 0), random_(seed), size_(3 + below(5)) {
    Names nodes;
    for (unsigned id = 0; id < size_; ++id) nodes.push_back(node(id));
    text = dialogue_with(nodes);
  }

  std::string node_on_line(std::uint32_t line) const {
    return line - 2 < size_ ? std::to_string(line - 2) : "99";
  }

  std::size_t node_count() const { return size_ + 1; }

  bool loops;
  std::string text;
  std::set<std::string> silent_nodes;

 private:
  unsigned below(unsigned count) { return static_cast<unsigned>(random_() % count); }
  std::string flag() { return below(2) == 0 ? "a" : "b"; }

  unsigned target(unsigned from) {
    const unsigned id = loops && below(5) < 2 ? 1 + below(size_ - 1) : from + 1 + below(2);
    return id < size_ ? id : 99;
  }

  std::string comparison() {
    const Names relations{"<", "<=", "==", "!=", ">=", ">"};
    if (below(2) == 0) {
      const std::string& relation = relations[below(6)];
      return fmt::format("n {} {}", relation, below(4));
    }
    const std::string prefix = below(2) == 0 ? "not " : "";
    return prefix + flag();
  }

  std::string condition() {
    std::string whole = comparison();
    while (below(3) == 0) {
      whole.insert(0, below(4) == 0 ? "not (" : "(");
      whole += below(2) == 0 ? ") and " : ") or ";
      whole += comparison();
    }
    return whole;
  }

  std::string action() {
    const std::string name = flag();
    switch (below(6)) {
      case 0: return fmt::format(R"(Flag(key: "{}", value: {}))", name, below(2) == 0);
      case 1: return fmt::format(R"(Flag(key: "n", value: {}))", below(4));
      case 2: return fmt::format(R"(Await(name: "ask", limit: 4, sets: ["{}"]))", name);
      case 3: return fmt::format("Pause(secs: {})", 1 + below(3));
      default: return fmt::format(R"(Add(key: "n", by: {}))", loops || below(2) == 0 ? 1 : -1);
    }
  }

  std::string options(unsigned id) {
    std::string all;
    for (unsigned count = 1 + below(3); count > 0; --count) {
      all += fmt::format(R"((text: "o{}", next: {})", count, target(id));
      if (below(5) < 2) all += fmt::format(R"(, if: "{}")", condition());
      all += below(3) == 0 ? ", once: true), " : "), ";
    }
    return all;
  }

  std::string node(unsigned id) {
    if (id == 0 && loops) return R"(Do(id: 0, actions: [Flag(key: "n", value: 0)], next: 1))";
    const unsigned kind = below(4);
    const unsigned next = target(id);
    if (kind == 0) return fmt::format("Choice(id: {}, options: [{}])", id, options(id));
    if (kind == 1) {
      return fmt::format(
          R"(Line(id: {}, text: "Well.", events: [(at_char: 0, action: {})], next: {}))", id,
          action(), next);
    }
    silent_nodes.insert(std::to_string(id));
    if (kind == 2) {
      std::string actions = action();
      if (below(2) == 0) actions += ", " + action();
      return fmt::format("Do(id: {}, actions: [{}], next: {})", id, actions, next);
    }
    const unsigned other = target(id);
    return fmt::format(R"(Branch(id: {}, if: "{}", then: {}, else: {}))", id, condition(), next,
                       other);
  }

  std::mt19937 random_;
  unsigned size_;
};

BruteForce play_every_way(const RandomStory& story, const cine_asset* asset) {
  BruteForce plays(asset, story.loops ? 4 : INT32_MAX);
  const int spread = story.loops ? 0 : 16;
  for (int counter = -spread; counter <= spread; ++counter) {
    for (const char* first : {"a=0", "a=1"}) {
      for (const char* second : {"b=0", "b=1"})
        plays.explore({first, second, fmt::format("n={}", counter)});
    }
  }
  return plays;
}

cli::PlayOptions witness_options(const std::string& help) {
  const std::size_t begin = help.find("`cine play");
  REQUIRE(begin != kNowhere);
  std::istringstream words(replaced(help.substr(begin + 1), "`", " "));
  cli::PlayOptions options;
  for (std::string word; words >> word;) {
    if (word == "--flag") words >> options.flags.emplace_back();
    if (word == "--answer") words >> options.answers.emplace_back();
    if (word != "--choose") continue;
    do {
      words >> options.choices.emplace_back();
    } while (words.get() == ',');
  }
  return options;
}

struct Witnessed {
  Names nodes;
  std::string outcome;
};

Witnessed play_witness(const cine_asset* asset, const Finding& finding) {
  constexpr std::size_t kLongestPlay = 100;
  const cli::PlayOptions options = witness_options(finding.help);
  sim::WorldState world_state(options.inputs());
  sim::Session session(asset, world_state);
  Player& player = session.player();
  player.start(options.entry.empty() ? nullptr : options.entry.c_str());
  Names nodes;
  try {
    while (nodes.size() < kLongestPlay) {
      const std::optional<cine_event> event = player.next();
      if (!event) {
        player.advance(cine_player_due(player.get()) - player.time());
        continue;
      }
      session.follow(*event);
      if (event->kind == CINE_EVENT_NODE) nodes.emplace_back(event->node);
      if (event->kind == CINE_EVENT_END)
        return {nodes, event->as.end.reason == CINE_END_FINISHED ? "finished" : "stuck"};
      session.answer_unattended(*event);
    }
    return {nodes, "still going round a circle"};
  } catch (const Failure& failure) {
    return {nodes, failure.what()};
  }
}

void check_witness(const cine_asset* asset, const Finding& finding, const std::string& node) {
  const Witnessed seen = play_witness(asset, finding);
  CAPTURE(finding.help, seen.nodes, seen.outcome);
  if (finding.rule == "empty-choice") {
    CHECK((seen.outcome == "stuck" && seen.nodes.back() == node));
  } else if (finding.rule == "silent-cycle") {
    CHECK(std::ranges::count(seen.nodes, node) >= 2);
  } else {
    CHECK(std::ranges::count(seen.nodes, node) >= 1);
    CHECK(contains(seen.outcome, "circle"));
  }
}

void check_verdicts(const RandomStory& story, const Findings& findings, const BruteForce& plays) {
  std::map<std::string, std::set<std::string>> blamed;
  for (const Finding& finding : findings)
    blamed[finding.rule].insert(story.node_on_line(finding.line));
  CHECK(blamed["empty-choice"] == plays.stuck_nodes());

  std::set<std::string> nodes = plays.reached_nodes();
  CHECK(nodes.size() + blamed["unreachable-node"].size() == story.node_count());
  nodes.merge(blamed["unreachable-node"]);
  CHECK(nodes.size() == story.node_count());

  const bool says_trap = !blamed["no-way-out"].empty();
  CHECK(says_trap == plays.has_trap());
  const bool is_silent = plays.has_cycle_among(story.silent_nodes);
  CHECK((blamed["silent-cycle"].empty() ? !is_silent || says_trap : is_silent));
}

void check_exact_bounds(const RandomStory& story, const BruteForce& plays) {
  const ir::Bounds bounds = bounds_of_text("story.ron", story.text);
  CHECK(bounds.exact);
  CHECK(bounds.shortest == plays.shortest());
  const bool is_endless = plays.has_cycle_among(plays.reached_nodes());
  CHECK(bounds.longest == (is_endless ? kNoTime : plays.longest()));
  CHECK(bounds.loop.empty() != is_endless);
}

}  // namespace

TEST_CASE("flow analysis and bounds agree with playing every way", "[property]") {
  std::map<std::string, unsigned> tally;
  for (unsigned seed = 0; seed < rounds(120); ++seed) {
    const RandomStory story(seed);
    const Findings findings = check_text("story.ron", story.text);
    INFO("seed " << seed << "\n" << story.text << listing_of(findings));
    const BakedPack baked = open_text("story.ron", story.text);
    const cine_asset* asset = baked.assets().front();
    const BruteForce plays = play_every_way(story, asset);
    check_verdicts(story, findings, plays);
    for (const Finding& finding : findings) {
      ++tally[finding.rule];
      if (finding.is_error) check_witness(asset, finding, story.node_on_line(finding.line));
    }
    if (std::ranges::any_of(findings, &Finding::is_error)) continue;
    ++tally["sound"];
    check_exact_bounds(story, plays);
  }
  for (const char* outcome : {"sound", "empty-choice", "no-way-out", "unreachable-node"}) {
    CAPTURE(outcome);
    CHECK(tally[outcome] > 0);
  }
}

}  // namespace cine::test
