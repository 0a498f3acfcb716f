#include <cstdlib>
#include <fmt/ranges.h>
#include <iostream>

#include "cli/command_line.hpp"
#include "cli/commands/play/state_file.hpp"
#include "tests/support/content.hpp"
#include "tests/validate/oracle/played_game.hpp"

// What `cine check` says of small random stories, against playing them in every way.

namespace cine::test {
namespace {

using Tally = std::map<std::string, unsigned>;
using StateKind = PlayedState::Kind;

/// Stories with more states than this in one conversation are passed over.
std::size_t most_states(const RandomStory& story) {
  const std::size_t usual = story.has_narrowed_counter ? 2000 : 500;
  return rounds(1) > 1 ? 5 * usual : usual;
}

Outcome run_cine(Names arguments) {
  const cli::Invocation call = cli::parse_command_line(std::move(arguments));
  return run_command({}, [&](const cli::Context& context) {
    return call.run({context.files, context.console, call.request});
  });
}

Names summaries_of(const Diagnostics& diagnostics, std::string_view path = {}) {
  Names lines;
  for (const Diagnostic& each : diagnostics) {
    // Only a check of the whole project looks for flags that nothing sets.
    if (path.empty() || (each.file->path == path && each.rule->name != "flag-never-set"))
      lines.push_back(fmt::format("{}: {} at `{}`: {} ({})\n", each.file->path, each.rule->name,
                                  each.file->text.substr(each.span.begin, 30), each.message,
                                  each.help));
  }
  return lines;
}

/// How many nodes a finding of dead content accounts for.
std::size_t dead_nodes_in(const Diagnostic& finding) {
  const std::size_t own = finding.rule->name == "unreachable-node" ? 1 : 0;
  const std::string& message = finding.message;
  if (!message.ends_with(" behind it")) return own;
  if (message.ends_with("the node behind it")) return own + 1;
  return own + std::stoul(message.substr(message.rfind("the ") + 4));
}

/// Compares the findings of a story in the current folder with brute force.
class Comparison {
 public:
  Comparison(const RandomStory& story, PlayedGame& game, const driver::Compilation& compilation,
             Tally& tally)
      : story_(story),
        game_(game),
        graph_(game.graph()),
        findings_(compilation.diagnostics()),
        tally_(tally),
        reached_(reached_from(graph_, {PlayedGame::kNewGame}, Speeds::Normal)),
        can_finish_(leading_to(graph_, states_of(StateKind::Finished), Speeds::Normal)),
        stays_silent_(endless_among(graph_, states_of(StateKind::Silent), Speeds::Any)) {
    for (const driver::Unit& unit : compilation.units()) {
      if (unit.asset) assets_[std::string(unit.asset->id)] = &*unit.asset;
    }
  }

  void run() {
    std::set<std::string> rules;
    for (const Diagnostic& finding : findings_) rules.emplace(finding.rule->name);
    for (const std::string& rule : rules) ++tally_[rule];
    is_proved_ = !rules.contains("unproved");
    check_errors_are_real();
    check_faults_are_reported();
    check_dead_content();
    for (std::size_t index = 0; index < story_.goals.size(); ++index) check_goal(index);
    for (const Diagnostic& finding : findings_) check_witness(finding);
    if (is_proved_ && !has_errors(findings_)) check_plain_play();
    if (assets_.size() > 1) check_each_file();
    if (story_.has_narrowed_counter) return;
    for (const auto& [id, asset] : assets_) check_bounds(*asset);
  }

 private:
  StateSet states_of(StateKind kind) const {
    return states_where(graph_, [&](std::size_t at) { return graph_[at].kind == kind; });
  }

  const ir::Asset& asset_of(const Diagnostic& finding) const {
    return *assets_.at(finding.file->path.substr(0, finding.file->path.find('.')));
  }

  NodeName node_of(const Diagnostic& finding) const {
    const ir::Asset& asset = asset_of(finding);
    for (const wire::NodeId id : asset.nodes.ids()) {
      if (asset.nodes[id].place.span.begin == finding.span.begin)
        return {std::string(asset.id), id.index};
    }
    throw std::logic_error("this finding is on no node: " + finding.message);
  }

  bool is_doomed(std::size_t at) const { return !can_finish_[at]; }

  bool any_state(const std::function<bool(std::size_t)>& holds) const {
    const StateSet states = states_where(graph_, holds);
    return std::find(states.begin(), states.end(), true) != states.end();
  }

  /// Whether a conversation, or an asset that it plays, has a finding of one of these rules.
  bool has_finding(const std::string& conversation, const Names& rules) const {
    const ir::Asset& asset = *assets_.at(conversation);
    return std::ranges::any_of(findings_, [&](const Diagnostic& finding) {
      return std::ranges::count(rules, finding.rule->name) > 0 &&
             (finding.file == asset.file ||
              std::ranges::count(asset.callee_assets, finding.file, &ir::Asset::file) > 0);
    });
  }

  void check_errors_are_real() {
    for (const Diagnostic& finding : findings_) {
      const std::string_view rule = finding.rule->name;
      if (finding.severity != Severity::Error || rule.starts_with("goal-")) continue;
      CAPTURE(rule, finding.message);
      const NodeName node = node_of(finding);
      const bool is_real = any_state([&](std::size_t at) {
        if (!reached_[at] || graph_[at].node != node) return false;
        if (rule == "empty-choice") return graph_[at].kind == StateKind::Stuck;
        return rule == "no-way-out" ? is_doomed(at) : rule == "silent-cycle" && stays_silent_[at];
      });
      CHECK(is_real);
    }
  }

  void check_faults_are_reported() {
    std::set<std::string> doomed;
    std::set<std::string> silent;
    std::map<NodeName, std::string> stuck;
    for (std::size_t at = 0; at < graph_.size(); ++at) {
      const PlayedState& state = graph_[at];
      if (is_doomed(at)) doomed.insert(state.conversation);
      if (stays_silent_[at]) silent.insert(state.conversation);
      if (state.kind == StateKind::Stuck && reached_[at]) stuck[state.node] = state.conversation;
    }
    for (const std::string& id : doomed) {
      INFO("a play of " << id << " cannot finish");
      CHECK(has_finding(id, {"no-way-out", "empty-choice", "unproved"}));
    }
    for (const std::string& id : silent) {
      INFO("a play of " << id << " can stay silent for ever");
      CHECK(has_finding(id, {"silent-cycle", "no-way-out", "unproved"}));
    }
    for (const Diagnostic& finding : findings_) {
      if (finding.rule->name == "empty-choice") stuck.erase(node_of(finding));
    }
    // Once it has found one fault in a conversation, the prover says nothing of its doubts.
    if (story_.needs_estimates || story_.has_narrowed_counter) return;
    for (const auto& [node, conversation] : stuck) {
      INFO("a play gets stuck at the node with index " << node.second << " of " << node.first);
      CHECK(has_finding(conversation, {"unproved"}));
    }
  }

  /// A branch's way is only known by where it leads, so one that shares that counts as not taken.
  bool is_taken(const Diagnostic& finding) const {
    const ir::Asset& asset = asset_of(finding);
    return any_state([&](std::size_t at) {
      if (graph_[at].node.first != asset.id) return false;
      const ir::Node& node = asset.nodes.rows()[graph_[at].node.second];
      const std::span<const ir::Option> options = asset.options[node.options];
      return std::ranges::any_of(graph_[at].transitions, [&](const Transition& transition) {
        std::vector<const ir::Option*> fitting;
        for (std::uint32_t index = 0; index < options.size(); ++index) {
          const PlayedState& next = graph_[transition.to];
          if (node.exit == wire::Exit::Choice
                  ? index == transition.option
                  : next.kind != StateKind::Stuck && options[index].next.index == next.node.second)
            fitting.push_back(&options[index]);
        }
        return fitting.size() == 1 && fitting[0]->place.span.begin == finding.span.begin;
      });
    });
  }

  /// What lies behind such a call is accounted for by the error in the callee.
  bool has_call_that_never_returns() const {
    return any_state([&](std::size_t at) {
      return is_doomed(at) && graph_[at].node.first != graph_[at].conversation;
    });
  }

  void check_dead_content() {
    std::set<NodeName> played;
    for (const PlayedState& state : graph_) {
      if (state.kind != StateKind::Finished) played.insert(state.node);
    }
    std::size_t reported = 0;
    for (const Diagnostic& finding : findings_) {
      if (!finding.rule->name.starts_with("unreachable-")) continue;
      CAPTURE(finding.message, finding.span.begin);
      const bool is_played = finding.rule->name == "unreachable-node"
                                 ? played.contains(node_of(finding))
                                 : is_taken(finding);
      CHECK_FALSE(is_played);
      reported += dead_nodes_in(finding);
    }
    std::size_t dead = 0;
    for (const auto& [id, asset] : assets_) dead += asset->nodes.size();
    dead -= played.size();
    CHECK(reported <= dead);
    if (reported < dead) ++tally_["dead content unreported"];
    if (!story_.needs_estimates && !story_.has_narrowed_counter && story_.sampled.empty() &&
        !has_call_that_never_returns())
      CHECK(reported == dead);
  }

  /// The finding of this rule that is about a goal, or null.
  const Diagnostic* finding_for_goal(std::size_t index, std::string_view rule) const {
    const std::string name = fmt::format("goal{}", index);
    const auto found = std::ranges::find_if(findings_, [&](const Diagnostic& finding) {
      const std::string& text = finding.file->text;
      const std::size_t line = text.rfind('\n', finding.span.begin);
      return finding.rule->name == rule &&
             (contains(finding.message, name) || line + 3 == text.find(name));
    });
    return found != findings_.end() ? &*found : nullptr;
  }

  void check_goal(std::size_t index) {
    INFO("goal" << index);
    const StateSet met = game_.states_meeting(story_.goals[index]);
    const StateSet can_meet = leading_to(graph_, met, Speeds::Normal);
    const auto is_lost = [&](Speeds speeds) {
      const StateSet reached = reached_from(graph_, {PlayedGame::kNewGame}, speeds, met);
      return any_state([&](std::size_t at) {
        return reached[at] && graph_[at].kind == StateKind::Finished && !can_meet[at];
      });
    };
    if (finding_for_goal(index, "goal-unreachable") != nullptr) {
      CHECK_FALSE(any_state([&](std::size_t at) { return met[at]; }));
    } else if (const Diagnostic* lost = finding_for_goal(index, "goal-lost")) {
      CHECK(is_lost(Speeds::Normal));
      if (const std::optional<std::size_t> last = replay(lost->witness))
        CHECK_FALSE(can_meet[*last]);
    } else if (finding_for_goal(index, "unproved") == nullptr) {
      CHECK_FALSE(is_lost(Speeds::Any));
      ++tally_["goal holds"];
    }
  }

  std::size_t start_used_by(const Names& arguments) const {
    const std::string entry = std::ranges::count(arguments, "--entry") > 0 ? "side" : "";
    const auto found = std::ranges::find_if(story_.starts, [&](const RandomStory::Start& start) {
      return start.asset + ".ron" == arguments[1] && start.entry == entry;
    });
    REQUIRE(found != story_.starts.end());
    return static_cast<std::size_t>(found - story_.starts.begin());
  }

  static Outcome run_with_state(Names arguments) {
    arguments.insert(arguments.end(), {"--state", "../state.json"});
    return run_cine(std::move(arguments));
  }

  /// Runs plays that must finish, and returns the state of the game after them, if there are any.
  std::optional<std::size_t> replay(std::span<const Names> plays) {
    std::filesystem::remove("../state.json");
    std::optional<std::size_t> state;
    std::set<std::size_t> used;
    for (const Names& arguments : plays) {
      const std::size_t start = start_used_by(arguments);
      CHECK((used.insert(start).second || !story_.starts[start].is_once));
      const Outcome outcome = run_with_state(arguments);
      CAPTURE(arguments, outcome.err);
      CHECK(outcome.status == Status::Success);
      sim::SavedStory saved = cli::read_state_file("../state.json");
      saved.variables.merge(saved.marks);
      state = game_.find(saved.variables, used);
      CHECK((state || story_.has_narrowed_counter));
    }
    return state;
  }

  void check_witness(const Diagnostic& finding) {
    if (finding.severity != Severity::Error || finding.rule->name == "goal-unreachable") return;
    ++tally_[finding.witness.empty() ? "null witnesses" : "witnesses"];
    if (finding.witness.empty() || finding.rule->name == "goal-lost") return;
    replay(std::span(finding.witness).first(finding.witness.size() - 1));
    start_used_by(finding.witness.back());
    const Outcome outcome = run_with_state(finding.witness.back());
    // The file's own errors are printed first.
    const std::string said =
        outcome.err.substr(outcome.err.rfind('\n', outcome.err.size() - 2) + 1);
    CAPTURE(finding.witness.back(), said);
    CHECK(outcome.status == Status::FaultyContent);
    CHECK((contains(said, "stuck") || contains(said, "circle")));
  }

  void check_plain_play() {
    ++tally_["sound"];
    const Outcome outcome = run_cine({"play", "d0.ron"});
    CAPTURE(outcome.err);
    if (outcome.status != Status::Success) CHECK_FALSE(game_.can_finish_with_seed_zero("d0"));
  }

  void check_each_file() const {
    for (const auto& [id, asset] : assets_) check_alone(asset->file->path);
  }

  void check_alone(const std::string& path) const {
    Files files;
    const driver::Compilation alone(
        files, {.scripts = cli::lua_engine(), .paths = {path}, .workers = {.jobs = 1}});
    Diagnostics own = alone.diagnostics();
    // A callee's fault is reported on the `Play` only when the callee is not being checked.
    std::erase_if(own, [&](const Diagnostic& each) {
      if (each.file->path != path || each.notes.empty() ||
          each.notes.front().text != "it gets stuck here")
        return false;
      CHECK(std::ranges::any_of(findings_, [&](const Diagnostic& whole) {
        return whole.rule == each.rule && whole.file->path == each.notes.front().file->path;
      }));
      return true;
    });
    CHECK(summaries_of(own, path) == summaries_of(findings_, path));
  }

  void check_bounds(const ir::Asset& asset) {
    for (const auto entry : asset.entries.ids()) {
      const wire::EntryBounds& bounds = asset.bounds.entries[entry.index];
      const std::string name = entry.index > 0 ? "side" : "";
      PlayedGame::Times times;
      try {
        times = game_.times(std::string(asset.id), name);
      } catch (const TooManyStates&) {
        ++tally_["too many states for bounds"];
        return;
      }
      CAPTURE(asset.id, name, bounds.exact, times.has_every_start);
      CHECK(bounds.shortest <= times.shortest.value_or(kNever));
      if (bounds.longest != kNoTime) CHECK(bounds.longest >= times.longest.value_or(kNever));
      ++tally_[bounds.exact ? "exact bounds" : "loose bounds"];
      if (!bounds.exact || !times.has_every_start) continue;
      CHECK(bounds.shortest == times.shortest.value_or(0));
      CHECK(bounds.longest == times.longest.value_or(kNoTime));
    }
    Time along_route = 0;
    for (const wire::RouteStep& step : asset.bounds.route) along_route += step.takes;
    if (!asset.bounds.route.empty()) CHECK(along_route == asset.bounds.longest);
  }

  const RandomStory& story_;
  PlayedGame& game_;
  const StateGraph& graph_;
  Diagnostics findings_;
  Tally& tally_;
  std::map<std::string, const ir::Asset*> assets_;
  StateSet reached_;  ///< At normal speed.
  StateSet can_finish_;
  StateSet stays_silent_;
  bool is_proved_ = false;
};

void compare_story(const RandomStory& story, Tally& tally) {
  INFO(story.listing());
  const Sandbox box;
  for (const auto& [name, text] : story.files) box.write(name, text);
  try {
    PlayedGame game(story, most_states(story));
    Files files;
    const driver::Compilation compilation(
        files, {.scripts = cli::lua_engine(), .paths = {"."}, .workers = {.jobs = 1}});
    INFO(fmt::to_string(fmt::join(summaries_of(compilation.diagnostics()), "")));
    ++tally["compared"];
    Comparison(story, game, compilation, tally).run();
  } catch (const TooManyStates&) {
    ++tally["too many states"];
  } catch (const std::logic_error& error) {
    FAIL_CHECK(error.what() << listing_of(check()));
  }
}

/// With CINE_TEST_SEED set, the seeds begin there, and the tally is printed.
Tally compare_stories(RandomStory::Family family, unsigned usual_rounds) {
  const char* given = std::getenv("CINE_TEST_SEED");
  const unsigned first = given != nullptr ? static_cast<unsigned>(std::stoul(given)) : 0;
  Tally tally;
  for (unsigned seed = first; seed < first + rounds(usual_rounds); ++seed) {
    CAPTURE(seed);
    compare_story(RandomStory(family, seed), tally);
  }
  if (given == nullptr) return tally;
  for (const auto& [what, count] : tally) std::cout << what << ": " << count << '\n';
  return tally;
}

void check_variety(Tally tally, const Names& outcomes) {
  for (const std::string& outcome : outcomes) {
    CAPTURE(outcome);
    CHECK(tally[outcome] > 0);
  }
  CHECK(4 * tally["unproved"] <= tally["compared"]);
}

}  // namespace

TEST_CASE("a function gives one result for equal arguments, however they are written") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {n: 0}\nfunctions: {count: {takes: [int], gives: int}}\n");
  const auto rules_with = [&](const std::string& options) {
    box.write("a.ron", dialogue_with({"Choice(id: 0, options: [" + options + "])"}));
    return rules_of(check());
  };
  CHECK(rules_with(R"((text: "Some", next: 99, if: "count(n) > 0"),
                      (text: "None", next: 99, if: "count(0) <= 0"))") == Names{});
  CHECK(
      rules_with(R"(("Stay", 0), (text: "Go", next: 99, if: "count(n) > 0 and count(0) <= 0"))") ==
      Names{"no-way-out", "unreachable-option"});
}

TEST_CASE("a doubt is shown in the conversation that may get stuck, wherever its cause is") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {big: 2147483645}\n");
  box.write("a.ron",
            dialogue_with({R"(Choice(id: 0, options: [(text: "Go", next: 99, if: "big != 0")]))"}));
  box.write("b.ron", R"(Dialogue(id: "b", speakers: [], start: 0, nodes: [
      Do(id: 0, actions: [Set(key: "big", to: "-big")], next: 1), End(id: 1)]))");
  CHECK(contains(run_cine({"check", "a.ron"}).out, "[unproved]"));
}

TEST_CASE("with a state file, a play fails only if it gets stuck itself") {
  const Sandbox box;
  box.write("cine.yaml", "variables: {tries: 0, done: {start: false, owner: game}}\n");
  const auto status_of = [](const Names& arguments) {
    std::filesystem::remove("state.json");
    Names all{"play", "a.ron", "--state", "state.json"};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return run_cine(all).status;
  };
  box.write(
      "a.ron",
      dialogue_with(
          {R"(Choice(id: 0, options: [("Go", 99), ("Count", 1), ("Wait", 3)]))",
           R"(Do(id: 1, actions: [Add(key: "tries", by: 1)], next: 2))",
           R"(Branch(id: 2, if: "dice(1) + tries > 20", then: 99, else: 1))",
           R"(Do(id: 3, actions: [Await(name: "ask", limit: 1, sets: ["done"]), Add(key: "tries", by: -1)], next: 4))",
           R"(Branch(id: 4, if: "done", then: 99, else: 3))"}));
  CHECK(run_cine({"play", "a.ron", "--choose", "0"}).status == Status::FaultyContent);
  CHECK(status_of({"--choose", "0"}) == Status::Success);
  CHECK(status_of({"--choose", "1"}) == Status::Success);
  CHECK(status_of({"--choose", "2", "--answer", "done=true"}) == Status::Success);
  CHECK(status_of({"--choose", "2", "--answer", "done=false", "--flag", "tries=-2147483640"}) ==
        Status::FaultyContent);
}

TEST_CASE("the prover agrees with brute force on stories with flags", "[property][exhaustive]") {
  check_variety(compare_stories(RandomStory::Family::Flags, 20),
                {"sound", "empty-choice", "no-way-out", "unreachable-node"});
}

TEST_CASE("the prover agrees with brute force on stories with variables",
          "[property][exhaustive]") {
  check_variety(compare_stories(RandomStory::Family::Variables, 20),
                {"sound", "empty-choice", "no-way-out", "unreachable-option"});
}

TEST_CASE("the prover agrees with brute force on counters with no range", "[property]") {
  check_variety(compare_stories(RandomStory::Family::Counters, 5), {"sound"});
}

TEST_CASE("the prover agrees with brute force on games", "[property][exhaustive]") {
  check_variety(compare_stories(RandomStory::Family::Game, 40),
                {"goal holds", "goal-lost", "goal-unreachable"});
}

}  // namespace cine::test
