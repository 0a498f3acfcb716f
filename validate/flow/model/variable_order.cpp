#include "validate/flow/model/variable_order.hpp"

#include <ranges>
#include <set>

namespace cine::flow {
namespace {

constexpr std::size_t kMostEnclosingGuards = 4;
constexpr std::size_t kMostControlsOfOneWrite = 24;

/// A counter that is tied to more variables than this cannot be near them all.
constexpr std::size_t kMostNeighbours = 8;

/// The guards that every path to a location has passed, as a tree of scopes.
class GuardScopes {
 public:
  std::uint32_t within(std::uint32_t parent, TermId guard) {
    scopes_.push_back({parent, guard});
    return static_cast<std::uint32_t>(scopes_.size() - 1);
  }

  /// The innermost scope that holds both. A scope has a higher number than its parent.
  std::uint32_t common(std::uint32_t one, std::uint32_t other) const {
    while (one != other) {
      std::uint32_t& inner = one > other ? one : other;
      inner = scopes_[inner].parent;
    }
    return one;
  }

  void add_variables(std::uint32_t scope, const Terms& terms,
                     std::vector<VariableId>& variables) const {
    for (std::size_t count = 0; scope != 0 && count < kMostEnclosingGuards; ++count) {
      std::ranges::copy(terms.variables_of(scopes_[scope].guard), std::back_inserter(variables));
      scope = scopes_[scope].parent;
    }
  }

 private:
  struct Scope {
    std::uint32_t parent = 0;
    TermId guard = kTrue;
  };

  std::vector<Scope> scopes_{1};
};

/// Has an edge from each variable to those that it controls: it decides what is written to them, or
/// whether anything is.
using Dependents = std::vector<std::set<VariableId>>;

void add_dependencies(const Program& program, const Conversation& conversation,
                      Dependents& dependents) {
  GuardScopes scopes;
  std::vector<std::uint32_t> scope_of(conversation.locations.size(), kNone);
  std::vector<bool> is_done(conversation.locations.size());
  for (const LocationId location : std::views::reverse(conversation.components.sinks_first())) {
    is_done[location] = true;
    for (const Edge& edge : conversation.graph.edges(location)) {
      const Step& step = conversation.steps[edge.label];
      std::uint32_t scope = scope_of[location] != kNone ? scope_of[location] : 0;
      if (step.guard != kTrue) scope = scopes.within(scope, step.guard);
      if (!is_done[step.to])
        scope_of[step.to] =
            scope_of[step.to] != kNone ? scopes.common(scope_of[step.to], scope) : scope;
      if (!step.writes()) continue;
      std::vector<VariableId> deciding =
          step.term != kNone ? program.terms.variables_of(step.term) : std::vector<VariableId>{};
      scopes.add_variables(scope, program.terms, deciding);
      if (deciding.size() > kMostControlsOfOneWrite) continue;
      for (const VariableId control : deciding) {
        if (control != step.variable) dependents[control].insert(step.variable);
      }
    }
  }
}

/// Ties together the variables of each short condition, unless one controls the other already.
void add_shared_conditions(const Program& program, const Conversation& conversation,
                           Dependents& dependents) {
  constexpr std::size_t kMostVariables = 4;
  for (const Step& step : conversation.steps) {
    const std::vector<VariableId> read = program.terms.variables_of(step.guard);
    if (step.writes() || read.size() > kMostVariables) continue;
    for (std::size_t index = 1; index < read.size(); ++index) {
      if (!dependents[read[index]].contains(read[index - 1]))
        dependents[read[index - 1]].insert(read[index]);
    }
  }
}

/// Lists variables depth first along their dependents, each after those that control it.
class DependencyWalk {
 public:
  /// Of the dependents of one variable, those with the least `weights` go first.
  DependencyWalk(const Graph& dependents, const std::vector<std::uint32_t>& weights)
      : dependents_(dependents),
        controls_(dependents.reversed()),
        components_(dependents),
        weights_(weights),
        marks_(weights.size()),
        parents_(weights.size(), kNone) {
    for (const VariableId first : uncontrolled_variables()) {
      for (open_.push_back(first); !open_.empty();) {
        const VariableId next = open_.back();
        open_.pop_back();
        if (marks_[next] < Mark::Begun && !waits_for_a_control(next))
          place_after_its_controls(next);
      }
    }
  }

  const std::vector<VariableId>& order() const { return order_; }

  /// For each variable, how many the walk came to by way of it.
  std::vector<std::uint32_t> subtree_sizes() const {
    std::vector<std::uint32_t> sizes(parents_.size(), 1);
    for (const VariableId variable : std::views::reverse(order_)) {
      if (parents_[variable] != kNone) sizes[parents_[variable]] += sizes[variable];
    }
    return sizes;
  }

 private:
  enum class Mark : std::uint8_t {
    Unseen,
    Expected,  ///< It depends on a variable that has been placed, so the walk will come to it.
    Begun,
    Placed,
  };

  /// Those that only control each other count too. They are in the order of their first use, since
  /// a backward search is quickest when each variable that it meets is above those that it has met.
  std::vector<VariableId> uncontrolled_variables() const {
    std::vector<bool> is_controlled(components_.count());
    for (VariableId id = 0; id < dependents_.size(); ++id) {
      for (const Edge& edge : dependents_.edges(id)) {
        if (components_.of(edge.to) != components_.of(id))
          is_controlled[components_.of(edge.to)] = true;
      }
    }
    std::vector<VariableId> variables;
    for (VariableId id = 0; id < dependents_.size(); ++id) {
      if (!is_controlled[components_.of(id)]) variables.push_back(id);
    }
    return variables;
  }

  bool waits_for_a_control(VariableId variable) const {
    return std::ranges::any_of(controls_.edges(variable), [&](const Edge& control) {
      return marks_[control.to] == Mark::Expected &&
             components_.of(control.to) != components_.of(variable);
    });
  }

  void place_after_its_controls(VariableId variable) {
    marks_[variable] = Mark::Begun;
    for (std::vector path{std::pair(variable, controls_.edges(variable))}; !path.empty();) {
      auto& [waiting, controls] = path.back();
      if (controls.empty()) {
        place(waiting);
        path.pop_back();
        continue;
      }
      const VariableId control = controls.front().to;
      controls = controls.subspan(1);
      if (marks_[control] >= Mark::Begun) continue;
      marks_[control] = Mark::Begun;
      path.emplace_back(control, controls_.edges(control));
    }
  }

  void place(VariableId variable) {
    order_.push_back(variable);
    marks_[variable] = Mark::Placed;
    expect_dependents(variable);
    std::vector<VariableId> next;
    for (const Edge& edge : dependents_.edges(variable)) {
      if (marks_[edge.to] == Mark::Placed) continue;
      parents_[edge.to] = variable;
      next.push_back(edge.to);
    }
    std::ranges::stable_sort(next, {}, [&](VariableId each) { return weights_[each]; });
    open_.insert(open_.end(), next.rbegin(), next.rend());
  }

  void expect_dependents(VariableId variable) {
    for (std::vector open{variable}; !open.empty();) {
      const VariableId next = open.back();
      open.pop_back();
      for (const Edge& edge : dependents_.edges(next)) {
        if (marks_[edge.to] != Mark::Unseen) continue;
        marks_[edge.to] = Mark::Expected;
        open.push_back(edge.to);
      }
    }
  }

  const Graph& dependents_;
  Graph controls_;
  Components components_;
  const std::vector<std::uint32_t>& weights_;
  std::vector<Mark> marks_;
  std::vector<VariableId> parents_;
  std::vector<VariableId> open_;
  std::vector<VariableId> order_;
};

/// The inputs, and the counters that are involved in nearly everything.
std::vector<bool> find_first_variables(const Program& program, const Dependents& dependents) {
  std::vector<std::size_t> neighbours(dependents.size());
  for (VariableId id = 0; id < dependents.size(); ++id) {
    neighbours[id] += dependents[id].size();
    for (const VariableId dependent : dependents[id]) ++neighbours[dependent];
  }
  std::vector<bool> is_first(dependents.size());
  for (VariableId id = 0; id < dependents.size(); ++id) {
    const Variable& variable = program.variables[id];
    is_first[id] = variable.role == Variable::Role::Input ||
                   (variable.counter.step > 0 && neighbours[id] > kMostNeighbours);
  }
  return is_first;
}

}  // namespace

void order_variables(Program& program) {
  const std::size_t count = program.variables.size();
  if (count == 0) return;
  Dependents dependents(count);
  for (const Conversation& conversation : program.conversations)
    add_dependencies(program, conversation, dependents);
  for (const Conversation& conversation : program.conversations)
    add_shared_conditions(program, conversation, dependents);
  const std::vector<bool> is_first = find_first_variables(program, dependents);
  Graph graph;
  for (VariableId id = 0; id < count; ++id) {
    for (const VariableId dependent : dependents[id]) {
      if (!is_first[id] && !is_first[dependent]) graph.add_edge({dependent});
    }
    graph.close_vertex();
  }
  // A diagram has to remember a variable until its last dependent, so the largest subtree goes
  // last.
  const std::vector<std::uint32_t> equal(count);
  const std::vector<std::uint32_t> sizes = DependencyWalk(graph, equal).subtree_sizes();
  program.by_level = DependencyWalk(graph, sizes).order();
  std::ranges::stable_partition(program.by_level, [&](VariableId id) { return is_first[id]; });
  for (std::uint32_t level = 0; level < count; ++level)
    program.variables[program.by_level[level]].level = level;
}

}  // namespace cine::flow
