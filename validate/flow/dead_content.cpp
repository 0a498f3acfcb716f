#include "validate/flow/dead_content.hpp"

#include "validate/flow/links.hpp"
#include "validate/flow/value_sets.hpp"

namespace cine::flow {
namespace {

/// What any copy of an asset comes to.
struct Coverage {
  std::vector<bool> nodes;
  std::vector<bool> options;
  std::vector<TermId> closing_guards;   ///< For each option, the guard that keeps it closed.
  std::vector<std::uint32_t> cause_of;  ///< For each dead node.
};

struct Cause {
  DeadContent content;
  TermId guard = kFalse;
  /// The variables that would let the guard hold, if only some dead node were played.
  std::vector<VariableId> waits_for;
};

class DeadContentFinder {
 public:
  DeadContentFinder(const Program& program, const LiveSteps& live)
      : program_(program), live_(live) {}

  std::vector<DeadContent> run(const std::function<bool(const ir::Asset&)>& is_reported) {
    for (std::uint32_t index = 0; index < program_.conversations.size(); ++index)
      add_coverage(index);
    for (const Conversation& conversation : program_.conversations) {
      if (is_reported(*conversation.asset)) add_causes(conversation);
    }
    if (causes_.empty()) return {};
    explain_causes();
    return first_causes();
  }

 private:
  Coverage& coverage_of(const ir::Asset& asset) {
    const auto [known, is_new] = coverage_.try_emplace(&asset);
    if (is_new) {
      known->second = {std::vector<bool>(asset.nodes.size()),
                       std::vector<bool>(asset.options.size()),
                       std::vector<TermId>(asset.options.size(), kFalse),
                       std::vector<std::uint32_t>(asset.nodes.size(), kNone)};
    }
    return known->second;
  }

  void add_coverage(std::uint32_t index) {
    const Conversation& conversation = program_.conversations[index];
    Coverage& own = coverage_of(*conversation.asset);
    const auto coverage_at = [&](const Location& location) -> Coverage& {
      return location.is_in_callee ? coverage_of(*location.asset) : own;
    };
    TermId passed_guard = kFalse;
    for (std::uint32_t each = 0; each < conversation.steps.size(); ++each) {
      const Step& step = conversation.steps[each];
      const Location& to = conversation.locations[step.to];
      const bool is_live = live_[index][each];
      if (is_live && to.begins_node) coverage_at(to).nodes[to.node.index] = true;
      // An option with no condition of its own is closed by the step that passes over the others.
      if (!step.option) {
        passed_guard = step.guard;
        continue;
      }
      Coverage& coverage = coverage_at(conversation.locations[step.from]);
      coverage.options[step.option.index] = coverage.options[step.option.index] || is_live;
      coverage.closing_guards[step.option.index] = step.guard != kTrue ? step.guard : passed_guard;
    }
  }

  void add_causes(const Conversation& conversation) {
    const ir::Asset& asset = *conversation.asset;
    Coverage& coverage = coverage_of(asset);
    std::optional<Links> links;
    std::vector<bool> is_claimed = coverage.nodes;
    const auto add = [&](wire::NodeId node, wire::OptionId option, wire::NodeId behind,
                         TermId guard) {
      if (!links) links.emplace(asset);
      const std::vector<wire::NodeId> claimed = claim_nodes(links->graph, behind, is_claimed);
      Cause cause{
          {.asset = &asset, .node = node, .option = option, .leads_to_dead_node = !claimed.empty()},
          guard};
      for (const wire::NodeId dead : claimed) {
        coverage.cause_of[dead.index] = static_cast<std::uint32_t>(causes_.size());
        cause.content.nodes_behind.emplace_back(&asset, dead);
      }
      causes_.push_back(std::move(cause));
    };
    for (const auto entry : asset.entries.ids()) {
      const wire::NodeId node = asset.entries[entry].node;
      if (is_claimed[node.index]) continue;
      const auto start = std::ranges::find(conversation.steps, entry.index, &Step::entry);
      add(node, {}, node, start != conversation.steps.end() ? start->guard : kFalse);
      causes_.back().content.is_listed = start != conversation.steps.end();
    }
    for (const wire::NodeId node : asset.nodes.ids()) {
      if (!coverage.nodes[node.index]) continue;
      for (const wire::OptionId option : asset.nodes[node].options) {
        const ir::Option& way = asset.options[option];
        const bool is_of_note =
            way.origin == ir::Option::Origin::Written ||
            (way.origin == ir::Option::Origin::Implied && !is_claimed[way.next.index]);
        if (!coverage.options[option.index] && is_of_note)
          add(node, option, way.next, coverage.closing_guards[option.index]);
      }
    }
  }

  void explain_causes() {
    const ValueSets as_played(program_, &live_);
    const ValueSets as_written(program_, nullptr);
    Work work(1'000'000 + 200 * static_cast<std::int64_t>(causes_.size()));
    Solver solver(program_, work);
    for (Cause& cause : causes_) {
      work.attempt(100'000, [&] {
        const Diagram open = solver.where(cause.guard);
        const std::vector<VariableId> read = program_.terms.variables_of(cause.guard);
        const std::vector<VariableId> for_good = as_written.ruling_out(solver, open, read);
        if (for_good.empty()) cause.waits_for = as_played.ruling_out(solver, open, read);
        cause.content.is_for_good = !for_good.empty();
        cause.content.reasons = as_played.describe(for_good.empty() ? cause.waits_for : for_good);
      });
    }
  }

  /// Has an edge from each cause to those that keep a variable which it waits for from being set.
  Graph dependencies() {
    std::map<VariableId, std::set<std::uint32_t>> kept_back_by;
    for (const Conversation& conversation : program_.conversations) {
      for (const Step& step : conversation.steps) {
        const Location& from = conversation.locations[step.from];
        if (!step.writes() || from.asset == nullptr) continue;
        if (const std::uint32_t cause = coverage_of(*from.asset).cause_of[from.node.index];
            cause != kNone)
          kept_back_by[step.variable].insert(cause);
      }
    }
    Graph graph;
    std::map<std::vector<std::string>, std::uint32_t> first_with_reasons;
    for (const Cause& cause : causes_) {
      // In Yarn such a variable is often one that the game sets, and one declaration mends them
      // all.
      if (cause.content.asset->is_yarn && cause.content.is_for_good)
        graph.add_edge(
            {first_with_reasons.try_emplace(cause.content.reasons, graph.size()).first->second});
      for (const VariableId variable : cause.waits_for) {
        for (const std::uint32_t other : kept_back_by[variable]) graph.add_edge({other});
      }
      graph.close_vertex();
    }
    return graph;
  }

  /// Folds each cause that only follows from another into that one. Of those that follow from each
  /// other, the first is kept.
  std::vector<DeadContent> first_causes() {
    const Graph graph = dependencies();
    const Components components(graph);
    std::vector<std::uint32_t> root_of(components.count());
    for (std::uint32_t component = 0; component < components.count(); ++component) {
      std::uint32_t& root = root_of[component] = std::ranges::min(components.members(component));
      for (const std::uint32_t member : components.members(component)) {
        for (const Edge& edge : graph.edges(member)) {
          if (components.of(edge.to) != component) root = root_of[components.of(edge.to)];
        }
      }
    }
    for (std::uint32_t index = 0; index < causes_.size(); ++index) {
      const std::uint32_t root = root_of[components.of(index)];
      if (root == index) continue;
      const DeadContent& own = causes_[index].content;
      std::ranges::copy(own.nodes_behind, std::back_inserter(causes_[root].content.nodes_behind));
      causes_[root].content.consequences.emplace_back(
          own.asset,
          own.option ? own.asset->options[own.option].place : own.asset->nodes[own.node].place);
    }
    std::vector<DeadContent> first;
    for (std::uint32_t index = 0; index < causes_.size(); ++index) {
      if (root_of[components.of(index)] == index)
        first.push_back(std::move(causes_[index].content));
    }
    return first;
  }

  const Program& program_;
  const LiveSteps& live_;
  std::unordered_map<const ir::Asset*, Coverage> coverage_;
  std::vector<Cause> causes_;
};

}  // namespace

std::vector<DeadContent> find_dead_content(
    const Program& program, const LiveSteps& live,
    const std::function<bool(const ir::Asset&)>& is_reported) {
  // A callee that was not copied in may be played in ways that the program does not show.
  if (!std::ranges::all_of(program.conversations, &Conversation::is_complete)) return {};
  return DeadContentFinder(program, live).run(is_reported);
}

}  // namespace cine::flow
