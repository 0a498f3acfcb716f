#include <set>

#include "compiler/base/quoting.hpp"
#include "validate/rules/check.hpp"

// Whether every way through a dialogue can be played to an end.

namespace cine::validate {
namespace {

using flow::StateGraph;

/// Following flags can find the same fault in any number of states, and a witness costs a walk
/// from the start, so only so many findings get one.
constexpr std::size_t kMostWitnesses = 100;

/// Reports each node once, with the command that shows the fault.
class StoryFindings {
 public:
  StoryFindings(const RuleContext& context, Findings& report) : survey_(context), report_(report) {}

  template <class Witness>
  void add(wire::NodeId node, std::string_view message, std::string_view remedy,
           const Witness& command) {
    if (!blamed_.insert(node).second) return;
    Reporter::Builder fault = report_.at(survey_.asset.nodes[node].place, "{}", message);
    fault.help("{}", remedy);
    if (blamed_.size() > kMostWitnesses) return;
    fault.also(fmt::format("to see it, run `{}`", command()));
  }

 private:
  const RuleContext& survey_;
  Findings& report_;
  std::set<wire::NodeId> blamed_;
};

template <void Find(const RuleContext&, const StateGraph&, StoryFindings&)>
void in_each_search(const RuleContext& context, Findings& report) {
  StoryFindings findings(context, report);
  for (const StateGraph* story : context.flow.searches()) Find(context, *story, findings);
}

struct Circle {
  std::uint32_t entered_at = flow::kNoVertex;
  std::string nodes;  ///< Named, for a message.
  bool is_doubtful = false;
};

Circle describe_circle(const RuleContext& context, const StateGraph& story,
                       std::span<const std::uint32_t> members) {
  constexpr std::size_t kNamed = 6;
  std::set<wire::NodeId> nodes;
  Circle circle{.entered_at = std::ranges::min(members)};
  circle.is_doubtful = story.states[circle.entered_at].is_doubtful;
  for (const std::uint32_t state : members) nodes.insert(story.states[state].node);
  std::vector<std::string_view> names;
  for (const wire::NodeId node : nodes) {
    if (names.size() < kNamed) names.push_back(context.asset[context.asset.nodes[node].id]);
  }
  const std::size_t more = nodes.size() - names.size();
  circle.nodes =
      fmt::format("{} {}{}", nodes.size() == 1 ? "node" : "nodes", quoted_list(names, "and"),
                  more > 0 ? fmt::format(" and {} more", more) : "");
  return circle;
}

/// For each component, whether it is a circle that nothing leads out of. Whatever else cannot reach
/// an end leads into one of these, so they are the causes.
std::vector<bool> find_traps(const StateGraph& story) {
  const flow::Components& components = story.components;
  std::vector<bool> traps(components.count());
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    bool is_closed = components.is_cyclic(component);
    for (const std::uint32_t state : components.members(component)) {
      const auto stays = [&](const flow::Edge& edge) {
        return components.of(edge.to) == component;
      };
      is_closed = is_closed && !story.states[state].is_open &&
                  std::ranges::all_of(story.graph.edges(state), stays);
    }
    traps[component] = is_closed;
  }
  // A circle on which a choice can come up empty is reported for that, and one option mends both.
  for (const flow::DeadChoice& dead : story.dead_choices) {
    if (!story.states[dead.state].is_doubtful) traps[components.of(dead.state)] = false;
  }
  return traps;
}

/// For each node, the component of the arrows that traps it, if one does. Such a trap is one
/// whatever the flags, even where following them stopped short.
std::vector<std::uint32_t> arrow_traps_by_node(const RuleContext& context) {
  const StateGraph& cfg = context.flow.cfg();
  const std::vector<bool> traps = find_traps(cfg);
  std::vector<std::uint32_t> by_node(context.asset.nodes.size(), flow::kNoVertex);
  for (std::uint32_t state = 0; state < cfg.states.size(); ++state) {
    const std::uint32_t component = cfg.components.of(state);
    if (traps[component]) by_node[cfg.states[state].node.index] = component;
  }
  return by_node;
}

std::string describe_trap(bool is_always, std::string_view circle) {
  return fmt::format("no `End` can be reached from here{}: play goes round {} for ever",
                     is_always ? "" : " with some flags and choices", circle);
}

void check_ways_out(const RuleContext& context, const StateGraph& story, StoryFindings& findings) {
  const std::vector<bool> traps = find_traps(story);
  const std::vector<std::uint32_t> arrow_traps = arrow_traps_by_node(context);
  std::set<std::uint32_t> told_arrow_traps;
  std::set<wire::NodeId> told_nodes;
  for (std::uint32_t state = 0; state < story.states.size(); ++state) {
    const flow::State& at = story.states[state];
    const std::uint32_t component = story.components.of(state);
    const std::uint32_t arrow_trap = arrow_traps[at.node.index];
    const bool is_always = arrow_trap != flow::kNoVertex;
    if (told_nodes.contains(at.node) || (at.is_doubtful && !is_always)) continue;
    if (!traps[component]) {
      const bool was_missed = is_always && !context.flow.states().is_complete;
      if (!was_missed || !told_arrow_traps.insert(arrow_trap).second) continue;
    }
    const std::span<const std::uint32_t> members = story.components.members(component);
    for (const std::uint32_t member : members) told_nodes.insert(story.states[member].node);
    const std::string circle =
        traps[component] ? describe_circle(context, story, members).nodes : "in a circle";
    findings.add(at.node, describe_trap(is_always, circle), "lead one of them to an `End`",
                 [&] { return witness(context.asset, story, state); });
  }
}

constexpr std::string_view kSilenceRemedy =
    "put a line or a choice on the cycle, or make sure that it is left";

bool is_silent(const ir::Node& node) {
  return !node.delivery && !node.faulty && node.exit != wire::Exit::Choice;
}

/// A counter makes each time round a new state, so a search may stop short before it sees a cycle.
void check_silent_runs(const RuleContext& context, const StateGraph& story,
                       StoryFindings& findings) {
  constexpr std::size_t kLongestRun = 10'000;
  std::vector<std::uint32_t> run(story.states.size());
  std::vector<std::uint32_t> began(story.states.size());
  for (std::uint32_t state = 0; state < story.states.size(); ++state) {
    const flow::State& at = story.states[state];
    const bool goes_on = at.parent != flow::kNoVertex &&
                         is_silent(context.asset.nodes[story.states[at.parent].node]);
    run[state] = goes_on ? run[at.parent] + 1 : 0;
    began[state] = goes_on ? began[at.parent] : state;
    if (!at.is_open || !is_silent(context.asset.nodes[at.node]) || at.is_doubtful) continue;
    if (run[state] <= context.asset.nodes.size() + kLongestRun) continue;
    findings.add(
        story.states[began[state]].node,
        "from here, play can go round with no line or choice for longer than cine can follow",
        kSilenceRemedy, [&] { return witness(context.asset, story, began[state]); });
  }
}

void check_silent_cycles(const RuleContext& context, const StateGraph& story,
                         StoryFindings& findings) {
  if (!story.is_complete) check_silent_runs(context, story, findings);
  if (!story.components.any_cyclic()) return;
  const std::vector<bool> traps = find_traps(story);
  const flow::Components silent(
      story.graph.filtered([&](std::uint32_t from, const flow::Edge& /*edge*/) {
        return is_silent(context.asset.nodes[story.states[from].node]);
      }));
  std::set<wire::NodeId> trapped;
  for (std::uint32_t state = 0; state < story.states.size(); ++state) {
    if (traps[story.components.of(state)]) trapped.insert(story.states[state].node);
  }
  for (std::uint32_t component = silent.count(); component-- > 0;) {
    if (!silent.is_cyclic(component)) continue;
    const Circle circle = describe_circle(context, story, silent.members(component));
    const wire::NodeId node = story.states[circle.entered_at].node;
    if (circle.is_doubtful || trapped.contains(node)) continue;
    findings.add(
        node, fmt::format("play can go round {} with no line or choice on the way", circle.nodes),
        kSilenceRemedy,
        [&] { return witness_of_cycle(context.asset, story, circle.entered_at, silent); });
  }
}

void check_choices(const RuleContext& context, const StateGraph& story, StoryFindings& findings) {
  for (const flow::DeadChoice& dead : story.dead_choices) {
    const flow::State& state = story.states[dead.state];
    if (state.is_doubtful) continue;
    findings.add(state.node, "this choice can come up with no option to take",
                 "add an option with no `if` and no `once`",
                 [&] { return witness(context.asset, story, dead.state, dead.knowledge); });
  }
}

/// Whether it is known where every way leads; a broken link may have been meant for any node.
bool all_ways_are_known(const RuleContext& context) {
  const ir::Asset& asset = context.asset;
  const StateGraph& cfg = context.flow.cfg();
  const auto is_broken = [&](const flow::State& state) {
    const ir::Node& node = asset.nodes[state.node];
    const auto leads_nowhere = [](const ir::Option& option) { return !option.next; };
    return node.faulty &&
           (node.exit == wire::Exit::Next
                ? !node.next
                : node.options.count == 0 ||
                      std::ranges::any_of(asset.options[node.options], leads_nowhere));
  };
  return cfg.entries.size() == asset.entries.size() && std::ranges::none_of(cfg.states, is_broken);
}

std::vector<bool> reached_nodes(const ir::Asset& asset, const StateGraph& story) {
  std::vector<bool> reached(asset.nodes.size());
  for (const flow::State& state : story.states) reached[state.node.index] = true;
  return reached;
}

void check_nodes_are_reached(const RuleContext& context, Findings& report) {
  if (!all_ways_are_known(context)) return;
  const std::vector<bool> by_arrows = reached_nodes(context.asset, context.flow.cfg());
  const std::vector<bool> by_flags = reached_nodes(context.asset, context.flow.whole());
  for (const wire::NodeId id : context.asset.nodes.ids()) {
    const ir::Node& node = context.asset.nodes[id];
    if (by_flags[id.index] || node.faulty) continue;
    if (by_arrows[id.index]) {
      report.at(node.place, "no flag values lead to this node")
          .help("the conditions on the way to it rule each other out");
    } else {
      report.at(node.place, "nothing leads to this node")
          .help("link to it, list it under `entries`, or remove it");
    }
  }
}

void check_options_are_reached(const RuleContext& context, Findings& report) {
  const ir::Asset& asset = context.asset;
  const StateGraph& story = context.flow.whole();
  const std::vector<bool> reached = reached_nodes(asset, story);
  std::vector<bool> taken(asset.options.size());
  for (std::uint32_t state = 0; state < story.states.size(); ++state) {
    for (const flow::Edge& edge : story.graph.edges(state)) {
      if (edge.option != wire::kNone) taken[edge.option] = true;
    }
  }
  for (const wire::NodeId id : asset.nodes.ids()) {
    const ir::Node& node = asset.nodes[id];
    for (const wire::OptionId option : node.options) {
      if (!reached[id.index] || taken[option.index]) continue;
      if (node.exit == wire::Exit::Choice) {
        report.at(asset.options[option].place, "this option is never offered")
            .help("its condition fails on every way here");
      } else if (reached[asset.options[option].next.index]) {
        report.at(asset.options[option].place, "the branch never goes this way")
            .help("its condition {} on every way here",
                  option == node.options[0] ? "fails" : "holds");
      }
    }
  }
}

void check_proof(const RuleContext& context, Findings& report) {
  const ir::Asset& asset = context.asset;
  if (!context.flow.states().is_complete) {
    report
        .at({asset.head, {}},
            "this story has too many combinations of flags and once-only options to try them all")
        .help(
            "its bounds hold but may be loose, and it is not proved that every choice has an "
            "option and every state a way out; split it, or use fewer counters and `once` options "
            "in one loop");
  }
  if (!context.flow.states().has_races) return;
  const flow::FlagModel model(asset);
  for (const ir::Node& node : asset.nodes.rows()) {
    for (const wire::FlagId flag : model.effects_of(node).racing) {
      report
          .at(node.place,
              "what {} holds after this node depends on timing, so what follows is not proved",
              quoted(asset[asset.flags[flag].name]))
          .help(
              "change it from `events` or from `timeline` but not both, and not on the character "
              "of an `Await` that sets it");
    }
  }
}

constexpr std::array kStoryChecks{
    Check{
        .rule = {.name = "no-way-out",
                 .always_error = true,
                 .summary = "A play can get to where no `End` can be reached",
                 .explanation = "The player would be held in the conversation for ever. Flags "
                                "count: a way out that needs a flag is none for a player who lacks "
                                "it, and any flag may hold any value when a conversation starts.",
                 .example = "Line(id: \"hum\", text: \"...\", next: \"hum\")"},
        .needs = Check::Needs::Nothing,
        .run = in_each_search<check_ways_out>},
    Check{
        .rule = {.name = "silent-cycle",
                 .always_error = true,
                 .summary = "A play can go round a cycle that has no line or choice",
                 .explanation =
                     "Nothing on such a cycle waits for the player, so the game would hang on it "
                     "or, with an `Await`, ask again and again with nothing on the screen.",
                 .example = "Do(id: \"ask\", actions: [Await(name: \"pay\", limit: 5, sets: "
                            "[\"paid\"])], next: \"paid\"),\n"
                            "Branch(id: \"paid\", if: \"paid\", then: \"thanks\", else: \"ask\")"},
        .needs = Check::Needs::Nothing,
        .run = in_each_search<check_silent_cycles>},
    Check{.rule = {.name = "empty-choice",
                   .always_error = true,
                   .summary = "A choice can come up with no option",
                   .explanation = "Once its once-only options are used and its conditions all "
                                  "fail, the player has nothing to press.",
                   .example = "Choice(id: \"fare\", options: [(text: \"Pay\", next: \"aboard\", "
                              "if: \"has_coin\")])"},
          .needs = Check::Needs::Nothing,
          .run = in_each_search<check_choices>},
    Check{
        .rule = {.name = "unreachable-node",
                 .severity = Severity::Warning,
                 .summary = "No play gets to a node",
                 .explanation = "No arrow leads to it from an entry, or no flag values take the "
                                "arrows that do. It is usually left over from a rewrite, or a "
                                "`next` elsewhere names the wrong node.",
                 .example = "start: 0, nodes: [End(id: 0), Line(id: 1, text: \"Wait!\", next: 0)]"},
        .needs = Check::Needs::Nothing,
        .run = check_nodes_are_reached},
    Check{
        .rule = {.name = "unreachable-option",
                 .severity = Severity::Warning,
                 .summary = "An option is never offered, or a branch always goes one way",
                 .explanation =
                     "Earlier nodes have already settled the flags that its condition asks about.",
                 .example =
                     "(text: \"Haggle\", next: \"haggle\", if: \"coins > 5 and coins < 3\")"},
        .run = check_options_are_reached},
    Check{
        .rule = {.name = "unproved",
                 .severity = Severity::Warning,
                 .summary = "cine could not follow every way through a story",
                 .explanation = "It follows up to 250,000 combinations of node and flags. Past "
                                "that, or where a flag is changed both by a line's text and by its "
                                "timeline, it reports only the faults that it has shown to be "
                                "real, and gives bounds that hold but are marked as not exact.",
                 .example = "// In a loop, a counter that can rise and fall without end:\n"
                            "Add(key: \"mood\", by: 1) … Add(key: \"mood\", by: -1)"},
        .run = check_proof},
};

}  // namespace

std::span<const Check> story_checks() {
  return kStoryChecks;
}

}  // namespace cine::validate
