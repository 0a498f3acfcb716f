#include "validate/flow/state_graph.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/format/checksum.hpp"

namespace cine::flow {
namespace {

/// Which plays a search follows. One that leaves some out still finds only real faults.
struct Plays {
  /// Of the once-only options that a choice offers.
  enum class Onces : std::uint8_t { All, First, None };

  Onces onces = Onces::All;
  bool unhurried = false;  ///< Only those at normal text speed, with no early press.
};

constexpr std::size_t kWorkAState = 20;

struct HashAbstractState {
  std::size_t operator()(const AbstractState& known) const {
    wire::Fingerprint hash;
    for (const Fact& fact : known) {
      hash.add(fact.variable);
      hash.add(std::bit_cast<std::uint64_t>(fact.values));
    }
    return static_cast<std::size_t>(hash.value());
  }
};

/// Tells where a variable can no longer be read, so that states which differ only in it are one.
/// It goes by the order of the arrows' components, which is quick and errs towards remembering.
class Lifetimes {
 public:
  Lifetimes(const ir::Asset& asset, const FlagModel& model, const StateGraph& cfg)
      : rank_(asset.nodes.size()), last_read_(asset.flags.size() + asset.onces.size(), UINT32_MAX) {
    for (std::uint32_t state = 0; state < cfg.states.size(); ++state) {
      const wire::NodeId node = cfg.states[state].node;
      const std::uint32_t rank = rank_[node.index] = cfg.components.of(state);
      for (const ir::Option& option : asset.options[asset.nodes[node].options]) {
        if (option.once) note_read(model.variable_of(option.once), rank);
        // A condition's tests stand together, and each but the first is led to by an earlier one.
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

  void drop_dead(wire::NodeId node, AbstractState& known) const {
    std::erase_if(known, [&](const Fact& fact) { return !is_read_from(node, fact.variable); });
  }

 private:
  void note_read(std::uint32_t variable, std::uint32_t rank) {
    last_read_[variable] = std::min(last_read_[variable], rank);
  }

  std::vector<std::uint32_t> rank_;  ///< Never rises along an arrow.
  std::vector<std::uint32_t> last_read_;
};

/// A breadth-first search over states.
class Explorer {
 public:
  /// Without `cfg`, it is the arrows that are followed.
  Explorer(const ir::Asset& asset, const StateGraph* cfg, Plays plays = {})
      : asset_(asset),
        plays_(plays),
        plain_states_(asset.nodes.size(), kNoVertex),
        most_states_(asset.nodes.size() + kMaxExtraStates),
        work_(kWorkAState * (most_states_ + asset.options.size() + asset.tests.size())) {
    story_.knowledge.emplace_back();
    if (cfg == nullptr) return;
    model_.emplace(asset);
    lifetimes_.emplace(asset, *model_, *cfg);
    circle_of_.resize(asset.nodes.size(), kNoVertex);
    for (std::uint32_t state = 0; state < cfg->states.size(); ++state) {
      const std::uint32_t component = cfg->components.of(state);
      if (cfg->components.is_cyclic(component))
        circle_of_[cfg->states[state].node.index] = component;
    }
  }

  StateGraph run() {
    for (std::uint32_t index = 0; index < asset_.entries.size(); ++index) {
      const wire::NodeId node = asset_.entries.rows()[index].node;
      if (node) story_.entries.push_back(reach({.node = node, .option = index}));
    }
    for (std::uint32_t state = 0; state < story_.states.size(); ++state) {
      const ir::Node& node = asset_.nodes[story_.states[state].node];
      if (story_.states.size() > most_states_) story_.is_complete = false;
      if (!model_) {
        follow_every_arrow(state, node);
      } else if (story_.is_complete) {
        story_.is_complete = expand(state, node);
      }
      if (node.faulty || !story_.is_complete) story_.states[state].is_open = true;
      story_.graph.close_vertex();
    }
    story_.components = Components(story_.graph);
    return std::move(story_);
  }

 private:
  std::uint32_t intern(const AbstractState& known) {
    if (known.empty()) return 0;
    const auto [entry, is_new] = knowledge_ids_.try_emplace(known, story_.knowledge.size());
    if (is_new) story_.knowledge.push_back(known);
    return entry->second;
  }

  std::uint32_t reach(const State& state) {
    const std::uint64_t key = (std::uint64_t{state.node.index} << 32U) | (state.knowledge << 1U) |
                              (state.is_doubtful ? 1U : 0U);
    const bool is_plain = state.knowledge == 0 && !state.is_doubtful;
    std::uint32_t& id = is_plain ? plain_states_[state.node.index]
                                 : other_states_.try_emplace(key, kNoVertex).first->second;
    if (id == kNoVertex) {
      id = static_cast<std::uint32_t>(story_.states.size());
      story_.states.push_back(state);
    }
    return id;
  }

  void go(std::uint32_t from, wire::NodeId to, wire::OptionId option, const AbstractState& known,
          bool is_doubtful) {
    if (!to) return;
    AbstractState kept = known;
    if (lifetimes_) lifetimes_->drop_dead(to, kept);
    const std::size_t before = story_.states.size();
    const std::uint32_t state = reach({.node = to,
                                       .parent = from,
                                       .option = option.index,
                                       .knowledge = intern(kept),
                                       .is_doubtful = is_doubtful});
    if (story_.states.size() > before) story_.states.back().arrival = intern(known);
    story_.graph.add_edge({state, option.index});
  }

  void follow_every_arrow(std::uint32_t state, const ir::Node& node) {
    go(state, node.next, {}, {}, false);
    for (const wire::OptionId option : node.options)
      go(state, asset_.options[option].next, option, {}, false);
  }

  /// Returns false if the work ran out.
  bool expand(std::uint32_t state, const ir::Node& node) {
    AbstractState known = story_.knowledge[story_.states[state].knowledge];
    bool is_doubtful = story_.states[state].is_doubtful || node.faulty;
    const NodeEffects effects =
        plays_.unhurried ? model_->unhurried_effects_of(node) : model_->effects_of(node);
    if (!spend(known.size() + effects.in_order.size())) return false;
    for (const Effect& effect : effects.in_order) model_->apply(effect, known);
    for (const wire::FlagId flag : effects.racing) {
      model_->forget(flag, known);
      if (lifetimes_->is_read_from(story_.states[state].node, flag.index))
        story_.has_races = is_doubtful = true;
    }
    if (node.faulty) known.clear();
    go(state, node.next, {}, known, is_doubtful);
    if (node.options.count == 0) return true;
    std::vector<AbstractState> cases{std::move(known)};
    const std::uint32_t circle = circle_of_[story_.states[state].node.index];
    if (node.exit == wire::Exit::Choice && circle != kNoVertex && !divide(node, circle, cases))
      return false;
    return std::ranges::all_of(cases, [&](const AbstractState& part) {
      return take_options(state, node, part, is_doubtful);
    });
  }

  bool is_used_up(const ir::Option& option, const AbstractState& known) const {
    return option.once && find_fact(known, model_->variable_of(option.once)) != nullptr;
  }

  /// Taking an option shows nothing of the conditions of the others, so a player who is never
  /// offered the way out of a circle would share a state with one who is. This divides the one
  /// case that it is given, until each has an option that leaves or else settles every condition.
  /// Returns false if the work ran out.
  bool divide(const ir::Node& choice, std::uint32_t circle, std::vector<AbstractState>& cases) {
    std::vector<AbstractState> can_leave;
    std::vector<AbstractState> held = cases;
    for (const bool leaving : {true, false}) {
      for (const ir::Option& option : asset_.options[choice.options]) {
        const bool leaves = !option.next || circle_of_[option.next.index] != circle;
        if (leaves != leaving || is_used_up(option, cases.front())) continue;
        if (option.condition == wire::kAlways && leaves) return true;
        if (option.condition == wire::kAlways) continue;
        for (const AbstractState& part : std::exchange(held, {})) {
          if (!model_->split(option.condition, part, leaves ? can_leave : held, held, work_))
            return false;
        }
      }
    }
    if (held.empty()) return true;
    cases = std::move(can_leave);
    cases.insert(cases.end(), held.begin(), held.end());
    return true;
  }

  bool take_options(std::uint32_t state, const ir::Node& node, const AbstractState& known,
                    bool is_doubtful) {
    // What is known where no option so far is offered. A branch goes on from that; a choice offers
    // each option regardless of the others.
    std::vector<AbstractState> none_yet{known};
    const bool is_choice = node.exit == wire::Exit::Choice || node.faulty;
    bool takes_once = plays_.onces != Plays::Onces::None;
    for (const wire::OptionId id : node.options) {
      const ir::Option& option = asset_.options[id];
      if (!spend(1)) return false;
      if (is_used_up(option, known)) continue;
      std::vector<AbstractState> offered;
      std::vector<AbstractState> still_none;
      for (const AbstractState& part : none_yet) {
        if (!model_->split(option.condition, part, offered, still_none, work_)) return false;
      }
      if (is_choice) {
        offered.clear();
        if (!model_->split(option.condition, known, offered, none_yet, work_)) return false;
      }
      none_yet = std::move(still_none);
      if (option.once && !takes_once) {
        story_.states[state].is_open = true;
        continue;
      }
      if (option.once && !offered.empty()) takes_once = plays_.onces == Plays::Onces::All;
      for (AbstractState& part : offered) {
        if (option.once) model_->use(option.once, part);
        go(state, option.next, id, part, is_doubtful);
      }
    }
    if (!none_yet.empty()) story_.dead_choices.push_back({state, intern(none_yet.front())});
    if (!none_yet.empty() && is_doubtful) story_.states[state].is_doubtful = true;
    return true;
  }

  bool spend(std::size_t work) {
    if (work > work_) return false;
    work_ -= work;
    return true;
  }

  const ir::Asset& asset_;
  Plays plays_;
  std::optional<FlagModel> model_;
  std::optional<Lifetimes> lifetimes_;
  /// For each node that lies on a cycle of arrows, its component among them.
  std::vector<std::uint32_t> circle_of_;
  StateGraph story_;
  std::vector<std::uint32_t> plain_states_;
  std::unordered_map<std::uint64_t, std::uint32_t> other_states_;
  std::unordered_map<AbstractState, std::uint32_t, HashAbstractState> knowledge_ids_;
  std::size_t most_states_;
  std::size_t work_;
};

/// Takes every arrow to be open, so that each node that they reach is one state.
StateGraph follow_arrows(const ir::Asset& asset) {
  return Explorer(asset, nullptr).run();
}

/// Takes only the ways that some flag values allow, any flag holding any value at the start.
StateGraph follow_flags(const ir::Asset& asset, const StateGraph& cfg, Plays plays) {
  return Explorer(asset, &cfg, plays).run();
}

}  // namespace

Flow::Flow(const ir::Asset& asset) : cfg_(follow_arrows(asset)) {
  if (asset.tests.size() > 0 || asset.onces.size() > 0) flags_ = follow_flags(asset, cfg_, {});
  if (!states().is_complete && asset.onces.size() > 0) {
    for (const Plays::Onces onces : {Plays::Onces::None, Plays::Onces::First})
      narrower_.push_back(follow_flags(asset, cfg_, {.onces = onces, .unhurried = true}));
  } else if (states().has_races) {
    narrower_.push_back(follow_flags(asset, cfg_, {.unhurried = true}));
  }
}

std::vector<const StateGraph*> Flow::searches() const {
  std::vector<const StateGraph*> all{&states()};
  for (const StateGraph& story : narrower_) all.push_back(&story);
  return all;
}

}  // namespace cine::flow
