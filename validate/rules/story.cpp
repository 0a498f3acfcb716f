#include <set>

#include "compiler/base/quoting.hpp"
#include "validate/flow/unknowns.hpp"
#include "validate/rules/check.hpp"

// Whether every path through a dialogue can be played to an end.

namespace cine::validate {
namespace {

using flow::StateGraph;

/// The search can find the same fault in any number of states, and a witness costs a walk
/// from the start, so only so many findings get one.
constexpr std::size_t kMostWitnesses = 100;

/// Reports each node once, with the command that shows the fault.
class WitnessReporter {
 public:
  WitnessReporter(const RuleContext& context, RuleReporter& report)
      : context_(context), report_(report) {}

  template <class Witness>
  void add(wire::NodeId node, std::string_view message, std::string_view remedy,
           const Witness& command) {
    if (!reported_.insert(node).second) return;
    Reporter::Builder fault = report_.at(context_.asset.nodes[node].place, "{}", message);
    fault.help("{}", remedy);
    if (reported_.size() > kMostWitnesses) return;
    fault.also(fmt::format("to see it, run `{}`", command()));
  }

 private:
  const RuleContext& context_;
  RuleReporter& report_;
  std::set<wire::NodeId> reported_;
};

template <void Find(const RuleContext&, const StateGraph&, WitnessReporter&)>
void in_each_search(const RuleContext& context, RuleReporter& report) {
  WitnessReporter with_witnesses(context, report);
  for (const StateGraph* graph : context.flow.searches()) Find(context, *graph, with_witnesses);
}

struct CycleDescription {
  std::uint32_t entered_at = flow::kNoVertex;
  std::string nodes;  ///< The nodes' names, as a message lists them.
  bool is_doubtful = false;
};

CycleDescription describe_cycle(const RuleContext& context, const StateGraph& graph,
                                std::span<const std::uint32_t> members) {
  constexpr std::size_t kNamed = 6;
  std::set<wire::NodeId> nodes;
  CycleDescription cycle{.entered_at = std::ranges::min(members)};
  cycle.is_doubtful = graph.states[cycle.entered_at].is_doubtful;
  for (const std::uint32_t state : members) nodes.insert(graph.states[state].node);
  std::vector<std::string_view> names;
  for (const wire::NodeId node : nodes) {
    if (names.size() < kNamed) names.push_back(context.asset[context.asset.nodes[node].id]);
  }
  const std::size_t more = nodes.size() - names.size();
  cycle.nodes =
      fmt::format("{} {}{}", nodes.size() == 1 ? "node" : "nodes", quoted_list(names, "and"),
                  more > 0 ? fmt::format(" and {} more", more) : "");
  return cycle;
}

/// For each component, whether it is a cycle that nothing leads out of. Whatever else cannot reach
/// an end leads into one of these, so they are the causes.
std::vector<bool> find_traps(const StateGraph& graph) {
  const flow::Components& components = graph.components;
  std::vector<bool> traps(components.count());
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    bool is_closed = components.is_cyclic(component);
    for (const std::uint32_t state : components.members(component)) {
      const auto stays = [&](const flow::Edge& edge) {
        return components.of(edge.to) == component;
      };
      is_closed = is_closed && !graph.states[state].is_open &&
                  std::ranges::all_of(graph.successors.edges(state), stays);
    }
    traps[component] = is_closed;
  }
  // A cycle on which a choice can come up empty is reported for that, and one option fixes both.
  for (const flow::EmptyChoice& empty : graph.empty_choices) {
    if (!graph.states[empty.state].is_doubtful) traps[components.of(empty.state)] = false;
  }
  return traps;
}

/// For each node, the component of the control-flow graph that traps it, if one does. It is a trap
/// whatever the flags, even where the state graph is incomplete.
std::vector<std::uint32_t> cfg_traps_by_node(const RuleContext& context) {
  const StateGraph& cfg = context.flow.cfg();
  const std::vector<bool> traps = find_traps(cfg);
  std::vector<std::uint32_t> by_node(context.asset.nodes.size(), flow::kNoVertex);
  for (std::uint32_t state = 0; state < cfg.states.size(); ++state) {
    const std::uint32_t component = cfg.components.of(state);
    if (traps[component]) by_node[cfg.states[state].node.index] = component;
  }
  return by_node;
}

std::string describe_trap(bool is_always, std::string_view cycle) {
  return fmt::format("no `End` can be reached from here{}: play goes round {} for ever",
                     is_always ? "" : " with some flags and choices", cycle);
}

void check_ways_out(const RuleContext& context, const StateGraph& graph, WitnessReporter& report) {
  const std::vector<bool> traps = find_traps(graph);
  const std::vector<std::uint32_t> cfg_traps = cfg_traps_by_node(context);
  std::set<std::uint32_t> reported_cfg_traps;
  std::set<wire::NodeId> reported_nodes;
  for (std::uint32_t state = 0; state < graph.states.size(); ++state) {
    const flow::State& at = graph.states[state];
    const std::uint32_t component = graph.components.of(state);
    const std::uint32_t cfg_trap = cfg_traps[at.node.index];
    const bool is_always = cfg_trap != flow::kNoVertex;
    if (reported_nodes.contains(at.node) || (at.is_doubtful && !is_always)) continue;
    if (!traps[component]) {
      const bool was_missed = is_always && !context.flow.states().is_complete;
      if (!was_missed || !reported_cfg_traps.insert(cfg_trap).second) continue;
    }
    const std::span<const std::uint32_t> members = graph.components.members(component);
    for (const std::uint32_t member : members) reported_nodes.insert(graph.states[member].node);
    const std::string cycle =
        traps[component] ? describe_cycle(context, graph, members).nodes : "in a circle";
    report.add(at.node, describe_trap(is_always, cycle), "lead one of them to an `End`",
               [&] { return witness(context.asset, graph, state); });
  }
}

constexpr std::string_view kSilenceRemedy =
    "put a line or a choice on the cycle, or make sure that it is left";

bool is_silent(const ir::Asset& asset, wire::NodeId node) {
  return flow::silence_of(asset, asset.nodes[node]) == flow::Silence::Always;
}

/// A counter makes each time round a new state, so a search may stop short before it sees a cycle.
void check_silent_runs(const RuleContext& context, const StateGraph& graph,
                       WitnessReporter& report) {
  constexpr std::size_t kLongestRun = 10'000;
  std::vector<std::uint32_t> run(graph.states.size());
  std::vector<std::uint32_t> began(graph.states.size());
  for (std::uint32_t state = 0; state < graph.states.size(); ++state) {
    const flow::State& at = graph.states[state];
    const bool goes_on =
        at.parent != flow::kNoVertex && is_silent(context.asset, graph.states[at.parent].node);
    run[state] = goes_on ? run[at.parent] + 1 : 0;
    began[state] = goes_on ? began[at.parent] : state;
    if (!at.is_open || !is_silent(context.asset, at.node) || at.is_doubtful) continue;
    if (run[state] <= context.asset.nodes.size() + kLongestRun) continue;
    report.add(
        graph.states[began[state]].node,
        "from here, play can go round with no line or choice for longer than cine can follow",
        kSilenceRemedy, [&] { return witness(context.asset, graph, began[state]); });
  }
}

void check_silent_cycles(const RuleContext& context, const StateGraph& graph,
                         WitnessReporter& report) {
  if (!graph.is_complete) check_silent_runs(context, graph, report);
  if (!graph.components.any_cyclic()) return;
  const std::vector<bool> traps = find_traps(graph);
  const flow::Components silent(
      graph.successors.filtered([&](std::uint32_t from, const flow::Edge& /*edge*/) {
        return is_silent(context.asset, graph.states[from].node);
      }));
  std::set<wire::NodeId> trapped;
  for (std::uint32_t state = 0; state < graph.states.size(); ++state) {
    if (traps[graph.components.of(state)]) trapped.insert(graph.states[state].node);
  }
  for (std::uint32_t component = silent.count(); component-- > 0;) {
    if (!silent.is_cyclic(component)) continue;
    const CycleDescription cycle = describe_cycle(context, graph, silent.members(component));
    const wire::NodeId node = graph.states[cycle.entered_at].node;
    if (cycle.is_doubtful || trapped.contains(node)) continue;
    report.add(node,
               fmt::format("play can go round {} with no line or choice on the way", cycle.nodes),
               kSilenceRemedy,
               [&] { return witness_of_cycle(context.asset, graph, cycle.entered_at, silent); });
  }
}

void check_choices(const RuleContext& context, const StateGraph& graph, WitnessReporter& report) {
  for (const flow::EmptyChoice& empty : graph.empty_choices) {
    const flow::State& state = graph.states[empty.state];
    if (state.is_doubtful) continue;
    report.add(state.node, "this choice can come up with no option to take",
               "add an option with no `if` and no `once`",
               [&] { return witness(context.asset, graph, empty.state, empty.facts); });
  }
}

/// Whether it is known where every link leads; a broken link may have been meant for any node.
bool all_links_are_known(const RuleContext& context) {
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

std::vector<bool> reached_nodes(const ir::Asset& asset, const StateGraph& graph) {
  std::vector<bool> reached(asset.nodes.size());
  for (const flow::State& state : graph.states) reached[state.node.index] = true;
  return reached;
}

void check_nodes_are_reached(const RuleContext& context, RuleReporter& report) {
  if (!all_links_are_known(context)) return;
  const std::vector<bool> by_links = reached_nodes(context.asset, context.flow.cfg());
  const std::vector<bool> by_flags = reached_nodes(context.asset, context.flow.covering_graph());
  for (const wire::NodeId id : context.asset.nodes.ids()) {
    const ir::Node& node = context.asset.nodes[id];
    if (by_flags[id.index] || node.faulty) continue;
    if (by_links[id.index]) {
      report.at(node.place, "no flag values lead to this node")
          .help("the conditions on the way to it rule each other out");
    } else {
      report.at(node.place, "nothing leads to this node")
          .help("link to it, list it under `entries`, or remove it");
    }
  }
}

void check_options_are_reached(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  const StateGraph& graph = context.flow.covering_graph();
  const std::vector<bool> reached = reached_nodes(asset, graph);
  std::vector<bool> taken(asset.options.size());
  for (std::uint32_t state = 0; state < graph.states.size(); ++state) {
    for (const flow::Edge& edge : graph.successors.edges(state)) {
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

void report_doubt(const flow::Doubt& doubt, const ir::Node& node, RuleReporter& report) {
  switch (doubt.kind) {
    case flow::Doubt::Kind::EmptyChoice:
      report.at(node.place, "it is not proved that one of these ways is always open")
          .help("cine does not follow variables and functions; add {}",
                node.pick ? "an `else`" : "an option with no `if` and no `once`");
      break;
    case flow::Doubt::Kind::SilentCycle:
      report
          .at(node.place,
              "it is not proved that play leaves this cycle, which may have no line or choice")
          .help(
              "cine does not follow variables and functions; put a line or a choice on the cycle");
      break;
    case flow::Doubt::Kind::NoWayOut:
      report.at(node.place, "it is not proved that an `End` can always be reached from here")
          .help("cine does not follow variables and functions; add a way out that needs neither");
      break;
  }
}

/// A story that has been shown to get stuck gets no doubts, as they would repeat that finding.
void check_unknowns(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  if (!context.flow.states().is_complete || context.gets_stuck) return;
  if (!context.flow.has_unknowns() && asset.calls.empty()) return;
  for (const flow::Doubt& doubt : flow::find_doubts(asset, context.flow.states()))
    report_doubt(doubt, asset.nodes[doubt.node], report);
}

void check_proof(const RuleContext& context, RuleReporter& report) {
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
  check_unknowns(context, report);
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
                                "real, and gives bounds that hold but are marked as not exact. It "
                                "does not follow the values of variables, so a way out or an "
                                "option that depends on one is not proved either.",
                 .example = "// In a loop, a counter that can rise and fall without end:\n"
                            "Add(key: \"mood\", by: 1) … Add(key: \"mood\", by: -1)"},
        .run = check_proof},
};

}  // namespace

std::span<const Check> story_checks() {
  return kStoryChecks;
}

}  // namespace cine::validate
