#include "validate/flow/state_graph.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/format/checksum.hpp"
#include "validate/flow/unknowns.hpp"

namespace cine::flow {
namespace {

/// Which plays a search follows. One that leaves some out still finds only real faults.
struct SearchScope {
  /// Which of the once-only options that a choice offers are taken.
  enum class Onces : std::uint8_t { All, First, None };

  Onces onces = Onces::All;
  bool at_normal_speed = false;  ///< Text is typed at normal speed, with no early press.
};

constexpr std::size_t kWorkPerState = 20;

struct HashAbstractState {
  std::size_t operator()(const AbstractState& facts) const {
    wire::Fingerprint hash;
    for (const Fact& fact : facts) {
      hash.add(fact.variable);
      hash.add(std::bit_cast<std::uint64_t>(fact.values));
    }
    return static_cast<std::size_t>(hash.value());
  }
};

/// Finds where a variable can no longer be read, so that states which differ only in it merge. It
/// goes by the order of the control-flow graph's components, which is quick and errs towards
/// keeping a variable live.
class Liveness {
 public:
  Liveness(const ir::Asset& asset, const FlagModel& model, const StateGraph& cfg)
      : rank_(asset.nodes.size()), last_read_(asset.flags.size() + asset.onces.size(), UINT32_MAX) {
    for (std::uint32_t state = 0; state < cfg.states.size(); ++state) {
      const wire::NodeId node = cfg.states[state].node;
      const std::uint32_t rank = rank_[node.index] = cfg.components.of(state);
      for (const ir::Option& option : asset.options[asset.nodes[node].options]) {
        if (option.once) note_read(model.variable_of(option.once), rank);
        // A condition's tests are consecutive, and each but the first is led to by an earlier one.
        for (std::uint32_t at = option.condition, last = at; at <= last && at < asset.tests.size();
             ++at) {
          const wire::Test& test = asset.tests[wire::Id<wire::Section::Tests>{at}];
          note_read(test.flag.index, rank);
          for (const wire::Condition next : {test.passed, test.failed}) {
            if (next < asset.tests.size()) last = std::max(last, next);
          }
        }
      }
    }
  }

  bool is_read_from(wire::NodeId node, std::uint32_t variable) const {
    return last_read_[variable] <= rank_[node.index];
  }

  void drop_dead(wire::NodeId node, AbstractState& facts) const {
    std::erase_if(facts, [&](const Fact& fact) { return !is_read_from(node, fact.variable); });
  }

 private:
  void note_read(std::uint32_t variable, std::uint32_t rank) {
    last_read_[variable] = std::min(last_read_[variable], rank);
  }

  std::vector<std::uint32_t> rank_;  ///< Never rises along an edge.
  std::vector<std::uint32_t> last_read_;
};

/// A breadth-first search over states.
class Explorer {
 public:
  /// With a null `cfg`, it ignores conditions and so builds the control-flow graph.
  Explorer(const ir::Asset& asset, const StateGraph* cfg, SearchScope scope = {})
      : asset_(asset),
        scope_(scope),
        plain_states_(asset.nodes.size(), kNoVertex),
        most_states_(asset.nodes.size() + kMaxExtraStates),
        work_(kWorkPerState * (most_states_ + asset.options.size() + asset.tests.size())) {
    graph_.abstract_states.emplace_back();
    if (cfg == nullptr) return;
    model_.emplace(asset);
    liveness_.emplace(asset, *model_, *cfg);
    cycle_of_.resize(asset.nodes.size(), kNoVertex);
    for (std::uint32_t state = 0; state < cfg->states.size(); ++state) {
      const std::uint32_t component = cfg->components.of(state);
      if (cfg->components.is_cyclic(component))
        cycle_of_[cfg->states[state].node.index] = component;
    }
  }

  StateGraph run() {
    for (std::uint32_t index = 0; index < asset_.entries.size(); ++index) {
      const wire::NodeId node = asset_.entries.rows()[index].node;
      if (node) graph_.entries.push_back(reach({.node = node, .option = index}));
    }
    for (std::uint32_t state = 0; state < graph_.states.size(); ++state) {
      const ir::Node& node = asset_.nodes[graph_.states[state].node];
      if (graph_.states.size() > most_states_) graph_.is_complete = false;
      if (!model_) {
        follow_every_link(state, node);
      } else if (graph_.is_complete) {
        graph_.is_complete = expand(state, node);
      }
      if (node.faulty || !graph_.is_complete) graph_.states[state].is_open = true;
      graph_.successors.close_vertex();
    }
    graph_.components = Components(graph_.successors);
    return std::move(graph_);
  }

 private:
  std::uint32_t intern(const AbstractState& facts) {
    if (facts.empty()) return 0;
    const auto [entry, is_new] =
        abstract_state_ids_.try_emplace(facts, graph_.abstract_states.size());
    if (is_new) graph_.abstract_states.push_back(facts);
    return entry->second;
  }

  std::uint32_t reach(const State& state) {
    const std::uint64_t key = (std::uint64_t{state.node.index} << 32U) | (state.facts << 1U) |
                              (state.is_doubtful ? 1U : 0U);
    const bool is_plain = state.facts == 0 && !state.is_doubtful;
    std::uint32_t& id = is_plain ? plain_states_[state.node.index]
                                 : other_states_.try_emplace(key, kNoVertex).first->second;
    if (id == kNoVertex) {
      id = static_cast<std::uint32_t>(graph_.states.size());
      graph_.states.push_back(state);
    }
    return id;
  }

  void add_successor(std::uint32_t from, wire::NodeId to, wire::OptionId option,
                     const AbstractState& facts, bool is_doubtful) {
    if (!to) return;
    AbstractState kept = facts;
    if (liveness_) liveness_->drop_dead(to, kept);
    const std::size_t before = graph_.states.size();
    const std::uint32_t state = reach({.node = to,
                                       .parent = from,
                                       .option = option.index,
                                       .facts = intern(kept),
                                       .is_doubtful = is_doubtful});
    if (graph_.states.size() > before) graph_.states.back().arrival = intern(facts);
    graph_.successors.add_edge({state, option.index});
  }

  void follow_every_link(std::uint32_t state, const ir::Node& node) {
    add_successor(state, node.next, {}, {}, false);
    for (const wire::OptionId option : node.options)
      add_successor(state, asset_.options[option].next, option, {}, false);
  }

  /// Returns false if the work ran out.
  bool expand(std::uint32_t state, const ir::Node& node) {
    AbstractState facts = graph_.abstract_states[graph_.states[state].facts];
    bool is_doubtful = graph_.states[state].is_doubtful || node.faulty;
    const NodeEffects effects =
        scope_.at_normal_speed ? model_->effects_at_normal_speed(node) : model_->effects_of(node);
    if (!spend(facts.size() + effects.in_order.size())) return false;
    for (const FlagEffect& effect : effects.in_order) {
      model_->apply(effect, facts);
      if (effect.kind == FlagEffect::Kind::Computed &&
          liveness_->is_read_from(graph_.states[state].node, effect.flag.index))
        is_doubtful = true;
    }
    for (const wire::FlagId flag : effects.racing) {
      model_->forget(flag, facts);
      if (liveness_->is_read_from(graph_.states[state].node, flag.index))
        graph_.has_races = is_doubtful = true;
    }
    if (node.faulty) facts.clear();
    add_successor(state, node.next, {}, facts, is_doubtful);
    if (node.options.count == 0) return true;
    std::vector<AbstractState> cases{std::move(facts)};
    const std::uint32_t cycle = cycle_of_[graph_.states[state].node.index];
    if (node.exit == wire::Exit::Choice && cycle != kNoVertex && !divide(node, cycle, cases))
      return false;
    return std::ranges::all_of(cases, [&](const AbstractState& part) {
      return take_options(state, node, part, is_doubtful);
    });
  }

  bool is_used_up(const ir::Option& option, const AbstractState& facts) const {
    return option.once && find_fact(facts, model_->variable_of(option.once)) != nullptr;
  }

  /// Taking an option shows nothing of the conditions of the others, so a player who is never
  /// offered the way out of a cycle would share a state with one who is. This divides the one
  /// case that it is given, until each has an option that leaves or else settles every condition.
  /// Returns false if the work ran out.
  bool divide(const ir::Node& choice, std::uint32_t cycle, std::vector<AbstractState>& cases) {
    std::vector<AbstractState> can_leave;
    std::vector<AbstractState> held = cases;
    for (const bool leaving : {true, false}) {
      for (const ir::Option& option : asset_.options[choice.options]) {
        const bool leaves = !option.next || cycle_of_[option.next.index] != cycle;
        if (leaves != leaving || is_used_up(option, cases.front())) continue;
        if (option.condition == wire::kAlways && is_unknown(choice, option)) continue;
        if (option.condition == wire::kAlways && leaves) return true;
        if (option.condition == wire::kAlways) continue;
        const bool surely_leaves = leaves && !is_unknown(choice, option);
        for (const AbstractState& part : std::exchange(held, {})) {
          if (!model_->split(option.condition, part, surely_leaves ? can_leave : held, held, work_))
            return false;
        }
      }
    }
    if (held.empty()) return true;
    cases = std::move(can_leave);
    cases.insert(cases.end(), held.begin(), held.end());
    return true;
  }

  bool take_options(std::uint32_t state, const ir::Node& node, const AbstractState& facts,
                    bool is_doubtful) {
    // What is known where no option so far is offered. A branch goes on from that; a choice offers
    // each option regardless of the others.
    std::vector<AbstractState> none_offered{facts};
    const bool is_choice = node.exit == wire::Exit::Choice || node.faulty;
    bool follows_unknown = false;
    bool takes_once = scope_.onces != SearchScope::Onces::None;
    for (const wire::OptionId id : node.options) {
      const ir::Option& option = asset_.options[id];
      if (!spend(1)) return false;
      if (is_used_up(option, facts)) continue;
      std::vector<AbstractState> offered;
      std::vector<AbstractState> still_none;
      for (const AbstractState& part : none_offered) {
        if (!model_->split(option.condition, part, offered, still_none, work_)) return false;
      }
      const bool is_unsure = is_unknown(node, option);
      const bool is_else = node.pick && node.pick->has_else &&
                           id.index + 1 == node.options.first + node.options.count;
      if (is_choice ||
          (is_unsure && node.pick && node.pick->order != wire::PickOrder::First && !is_else)) {
        offered.clear();
        std::vector<AbstractState> closed;
        if (!model_->split(option.condition, facts, offered, closed, work_)) return false;
      }
      if (!option.guard && !option.mark) none_offered = std::move(still_none);
      follows_unknown = follows_unknown || is_unsure;
      const bool is_unsure_way = is_doubtful || is_unsure || (follows_unknown && !is_choice);
      if (option.once && !takes_once) {
        graph_.states[state].is_open = true;
        continue;
      }
      if (option.once && !offered.empty()) takes_once = scope_.onces == SearchScope::Onces::All;
      for (AbstractState& part : offered) {
        if (option.once) model_->use(option.once, part);
        add_successor(state, option.next, id, part, is_unsure_way);
      }
    }
    if (!none_offered.empty())
      graph_.empty_choices.push_back({state, intern(none_offered.front())});
    if (!none_offered.empty() && (is_doubtful || follows_unknown))
      graph_.states[state].is_doubtful = true;
    return true;
  }

  bool spend(std::size_t work) {
    if (work > work_) return false;
    work_ -= work;
    return true;
  }

  const ir::Asset& asset_;
  SearchScope scope_;
  std::optional<FlagModel> model_;
  std::optional<Liveness> liveness_;
  /// For each node that lies on a cycle of the control-flow graph, its component there.
  std::vector<std::uint32_t> cycle_of_;
  StateGraph graph_;
  std::vector<std::uint32_t> plain_states_;
  std::unordered_map<std::uint64_t, std::uint32_t> other_states_;
  std::unordered_map<AbstractState, std::uint32_t, HashAbstractState> abstract_state_ids_;
  std::size_t most_states_;
  std::size_t work_;
};

StateGraph build_cfg(const ir::Asset& asset) {
  return Explorer(asset, nullptr).run();
}

/// Takes only the paths that some flag values allow, any flag holding any value at the start.
StateGraph build_state_graph(const ir::Asset& asset, const StateGraph& cfg, SearchScope scope) {
  return Explorer(asset, &cfg, scope).run();
}

}  // namespace

Flow::Flow(const ir::Asset& asset)
    : cfg_(build_cfg(asset)), has_unknowns_(flow::has_unknowns(asset)) {
  if (asset.tests.size() > 0 || asset.onces.size() > 0 || has_unknowns_)
    states_ = build_state_graph(asset, cfg_, {});
  if (!states().is_complete && asset.onces.size() > 0) {
    for (const SearchScope::Onces onces : {SearchScope::Onces::None, SearchScope::Onces::First})
      narrower_.push_back(
          build_state_graph(asset, cfg_, {.onces = onces, .at_normal_speed = true}));
  } else if (states().has_races) {
    narrower_.push_back(build_state_graph(asset, cfg_, {.at_normal_speed = true}));
  }
}

std::vector<const StateGraph*> Flow::searches() const {
  std::vector<const StateGraph*> all{&states()};
  for (const StateGraph& graph : narrower_) all.push_back(&graph);
  return all;
}

}  // namespace cine::flow
