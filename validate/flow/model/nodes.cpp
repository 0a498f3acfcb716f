#include "validate/flow/model/nodes.hpp"

#include "validate/flow/model/call_stacks.hpp"
#include "validate/flow/model/effects.hpp"
#include "validate/flow/model/exits.hpp"
#include "validate/schedule/timeline.hpp"

namespace cine::flow {
namespace {

using schedule::TaskTiming;

/// Once the callees of a conversation have this many nodes, no more are copied in.
constexpr std::size_t kMostCopiedNodes = 100'000;

/// A race with more pairs of cues than this is not followed order by order.
constexpr std::size_t kMostRacingPairs = 256;

/// Lowers one copy of one asset.
class NodeLowering {
 public:
  /// `caller` is the node of the conversation's own asset that plays this one, if any.
  NodeLowering(ConversationBuilder& builder, const ir::Asset& asset, wire::NodeId caller,
               LocationId end, std::size_t& copied_nodes)
      : builder_(builder),
        asset_(asset),
        caller_(caller),
        end_(end),
        copied_nodes_(copied_nodes),
        stacks_(asset),
        begins_(asset.nodes.size(), kNone) {}

  /// The variables that are 0 whenever the asset starts. The marks of its options come first.
  std::vector<VariableId> locals() const {
    std::vector<VariableId> all;
    for (const ir::Option& option : asset_.options.rows()) {
      if (option.once && !option.mark) all.push_back(builder_.variables.of(asset_, option.once));
    }
    for (const wire::VariableId id : asset_.variables.ids()) {
      if (is_local_counter(asset_.variables[id]) && !stacks_.holds_address(id))
        all.push_back(builder_.variables.of(asset_, id));
    }
    return all;
  }

  LocationId begin_of(wire::NodeId id, CallStacks::Id stack = CallStacks::kEmpty) {
    LocationId& begin = stack == CallStacks::kEmpty
                            ? begins_[id.index]
                            : begins_in_detours_.try_emplace({id, stack}, kNone).first->second;
    if (begin != kNone) return begin;
    const ir::Node& node = asset_.nodes[id];
    Location location{.asset = &asset_,
                      .node = id,
                      .outer_node = caller_ ? caller_ : id,
                      .begins_node = true,
                      .is_in_callee = static_cast<bool>(caller_),
                      .waits_for_player = node.faulty || node.delivery ||
                                          (node.exit == wire::Exit::Choice && !node.next)};
    if (asset_.kind != wire::AssetKind::Dialogue && !asset_.bounds.entries.empty()) {
      location.shortest = asset_.bounds.shortest;
      location.longest = asset_.bounds.longest;
    } else if (!is_faulty(node)) {
      location.shortest = schedule::own_duration(asset_, node, TaskTiming::DoneAtOnce);
      const bool has_cues = node.embedded.count + node.timeline.count > 0;
      location.longest = has_cues
                             ? schedule::own_duration(asset_, node, TaskTiming::RunToTheirLimits)
                             : location.shortest;
    }
    begin = builder_.add_location(location);
    pending_.emplace_back(begin, stack);
    return begin;
  }

  /// Lowers the nodes that `begin_of` has been asked for, and all that they lead to.
  void lower_pending() {
    std::size_t lowered = 0;
    while (lowered < pending_.size()) {
      const auto [begin, stack] = pending_[lowered++];
      const wire::NodeId id = builder_.conversation.locations[begin].node;
      const ir::Node& node = asset_.nodes[id];
      stack_ = stacks_.after(node, stack);
      if (is_faulty(node)) {
        lower_faulty(node, begin);
      } else {
        lower(id, begin);
      }
    }
  }

 private:
  /// Any other local is written just before it is read.
  static bool is_local_counter(const wire::Variable& variable) {
    return variable.owner == wire::Owner::Local && variable.type == ValueType::Int;
  }

  LocationId onward_to(wire::NodeId id) { return begin_of(id, stack_); }

  bool is_faulty(const ir::Node& node) const {
    const auto is_unknown = [&](const ir::Cue& cue) {
      const ir::Call* call = cue.faulty ? nullptr : asset_.call_of(cue);
      return cue.faulty || (call != nullptr && call->callee == nullptr);
    };
    return node.faulty || (node.delivery && (!node.text || !(node.delivery->speed > 0))) ||
           std::ranges::any_of(asset_.cues[node.embedded], is_unknown) ||
           std::ranges::any_of(asset_.cues[node.timeline], is_unknown);
  }

  /// Nothing is known of what follows a faulty node, so it may as well be an end.
  void lower_faulty(const ir::Node& node, LocationId begin) {
    builder_.connect(begin, end_);
    const bool is_stateless = asset_.flags.size() + asset_.variables.size() == 0;
    const Step onward{.timing = is_stateless ? Step::Timing::Usual : Step::Timing::OtherOrder};
    if (node.next) builder_.connect(begin, onward_to(node.next), onward);
    for (const wire::OptionId id : node.options) {
      Step way = onward;
      way.option = id;
      if (node.exit == wire::Exit::Choice) way.cause = Step::Cause::Player;
      if (asset_.options[id].next) builder_.connect(begin, onward_to(asset_.options[id].next), way);
    }
  }

  void lower(wire::NodeId id, LocationId at) {
    const ir::Node& node = asset_.nodes[id];
    if (node.delivery && asset_.inserts.size() > 0) {
      Evaluation evaluation(builder_.variables, asset_);
      record_texts(evaluation, asset_, node);
      at = builder_.append(at, evaluation);
    }
    const NodeEffects effects = effects_of(asset_, node);
    const bool is_followed =
        effects.has_race && effects.typed.size() * effects.timed.size() <= kMostRacingPairs;
    at = is_followed ? lower_every_order(effects, at) : lower_usual_order(effects, at);
    if (node.exit == wire::Exit::End || node.exit == wire::Exit::Next)
      return builder_.connect(at, node.exit == wire::Exit::End ? end_ : onward_to(node.next));
    if (const wire::OptionId way = stacks_.way_back(id, stack_))
      return builder_.connect(at, onward_to(asset_.options[way].next), {.option = way});
    lower_options(builder_, asset_, node, at, [this](wire::NodeId to) { return onward_to(to); });
  }

  LocationId lower_usual_order(const NodeEffects& effects, LocationId at) {
    std::size_t typed = 0;
    std::size_t timed = 0;
    for (const bool is_typed : effects.usual_order)
      at = lower_effect(is_typed ? effects.typed[typed++] : effects.timed[timed++], nullptr, at);
    if (!effects.has_race) return at;
    std::set<std::string_view> written;
    for (const auto* clock : {&effects.typed, &effects.timed}) {
      for (const Effect& effect : *clock)
        written.merge(names_written_by(asset_, asset_.cues[effect.cue]));
    }
    const LocationId after = builder_.append(at, Step{});
    builder_.connect(forget(written, builder_.append(at, {.timing = Step::Timing::OtherOrder})),
                     after);
    return after;
  }

  /// There is a location for each count of the cues that the two clocks have fired.
  LocationId lower_every_order(const NodeEffects& effects, LocationId at) {
    using Counts = std::pair<std::size_t, std::size_t>;
    std::map<Counts, bool> usual_steps;
    Counts fired;
    for (const bool is_typed : effects.usual_order) {
      usual_steps[fired] = is_typed;
      ++(is_typed ? fired.first : fired.second);
    }
    // Each new entry of the map sorts after the one that is being lowered.
    std::map<Counts, LocationId> locations{{Counts{}, at}};
    for (const auto& [counts, from] : locations) {
      const auto [typed, timed] = counts;
      const auto usual = usual_steps.find(counts);
      const bool usually_types =
          usual != usual_steps.end() ? usual->second : may_fire(effects, counts, true);
      for (const bool is_typed : {usually_types, !usually_types}) {
        if (!may_fire(effects, counts, is_typed)) continue;
        const Step::Timing timing =
            is_typed == usually_types ? Step::Timing::Usual : Step::Timing::OtherOrder;
        const std::size_t other_count = is_typed ? timed : typed;
        const Effect* other = other_count > 0
                                  ? &(is_typed ? effects.timed : effects.typed)[other_count - 1]
                                  : nullptr;
        const LocationId done = lower_effect(is_typed ? effects.typed[typed] : effects.timed[timed],
                                             other, builder_.append(from, {.timing = timing}));
        const auto [to, is_new] =
            locations.try_emplace({typed + (is_typed ? 1 : 0), timed + (is_typed ? 0 : 1)});
        if (is_new) to->second = builder_.add_location_like(from);
        builder_.connect(done, to->second);
      }
    }
    return locations.rbegin()->second;
  }

  /// What a clock fires at once comes before the rest, and the text's part of it comes first.
  static bool may_fire(const NodeEffects& effects, std::pair<std::size_t, std::size_t> counts,
                       bool is_typed) {
    const Effect* typed =
        counts.first < effects.typed.size() ? &effects.typed[counts.first] : nullptr;
    const Effect* timed =
        counts.second < effects.timed.size() ? &effects.timed[counts.second] : nullptr;
    if (typed == nullptr || timed == nullptr) return (is_typed ? typed : timed) != nullptr;
    return is_typed ? typed->is_at_start || !timed->is_at_start : !typed->is_at_start;
  }

  /// `other` is the last effect of the other clock, if its await could still be open.
  LocationId lower_effect(const Effect& effect, const Effect* other, LocationId at) {
    at = lower_cue(effect.cue, at);
    for (const Effect* waiting : {&effect, other}) {
      if (waiting == nullptr) continue;
      for (const wire::CueId await : waiting->open_awaits) {
        if (await != effect.cue) at = lower_late_answer(await, at);
      }
    }
    return at;
  }

  LocationId lower_late_answer(wire::CueId await, LocationId at) {
    const LocationId after = builder_.append(at, Step{});
    builder_.connect(
        lower_cue(await, builder_.append(at, {.timing = Step::Timing::LateAnswer, .cue = await})),
        after);
    return after;
  }

  LocationId lower_cue(wire::CueId id, LocationId at) {
    const ir::Cue& cue = asset_.cues[id];
    VariableTable& variables = builder_.variables;
    Terms& terms = builder_.terms;
    if (const ir::Call* call = asset_.call_of(cue)) return lower_call(*call, cue, at);
    if (const auto* await = std::get_if<wire::Await>(&cue.action)) {
      for (const wire::Value& name : asset_.values[await->sets])
        at = builder_.append(at, {.action = Step::Action::Choose,
                                  .cause = Step::Cause::Answer,
                                  .variable = variables.named(asset_[name.text]),
                                  .cue = id});
      return at;
    }
    if (const auto* command = std::get_if<wire::Command>(&cue.action)) {
      Evaluation evaluation(variables, asset_);
      evaluation.record(evaluation.value(command->built));
      return builder_.append(at, evaluation, id);
    }
    Step step;
    if (const auto* set = std::get_if<wire::SetFlag>(&cue.action)) {
      step = builder_.assignment(variables.of(asset_, set->flag),
                                 terms.constant(ValueType::Int, set->value));
    } else if (const auto* add = std::get_if<wire::AddToFlag>(&cue.action)) {
      const VariableId flag = variables.of(asset_, add->flag);
      step = builder_.assignment(
          flag, terms.add({Operation::Add, ValueType::Int, terms.read(flag, ValueType::Int),
                           terms.constant(ValueType::Int, add->by)}));
    } else {
      const auto& assign = std::get<wire::Assign>(cue.action);
      if (stacks_.holds_address(assign.variable)) return at;
      Evaluation evaluation(variables, asset_);
      TermId value = evaluation.value(assign.value);
      evaluation.record(value);
      if (terms[value].type == ValueType::Bool) value = evaluation.tracked(value);
      at = builder_.append(at, evaluation, id);
      step = builder_.assignment(
          assign.flag ? variables.of(asset_, assign.flag) : variables.of(asset_, assign.variable),
          value);
    }
    step.cue = id;
    return builder_.append(at, step);
  }

  LocationId lower_call(const ir::Call& call, const ir::Cue& cue, LocationId at) {
    const ir::Asset& callee = *call.callee;
    if (copied_nodes_ > kMostCopiedNodes) {
      builder_.conversation.is_complete = false;
      at = forget(names_written_by(asset_, cue), at);
      at = builder_.append(at, Step{});
      Location& summary = builder_.conversation.locations[at];
      summary.shortest = call.bounds.shortest;
      summary.longest = std::max<Time>(call.bounds.longest, 0);
      summary.waits_for_player = true;
      if (call.bounds.longest == kNoTime) builder_.connect(at, at);
      return at;
    }
    copied_nodes_ += callee.nodes.size();
    const LocationId back = builder_.add_location_like(at);
    NodeLowering copy(builder_, callee, builder_.conversation.locations[at].outer_node, back,
                      copied_nodes_);
    for (const VariableId local : copy.locals())
      at = builder_.append(at, builder_.assignment(local, kFalse));
    builder_.connect(at, copy.begin_of(callee.entries.rows()[call.entry_row].node));
    copy.lower_pending();
    return back;
  }

  /// Adds steps after which nothing is known of these variables. No real play can take them.
  LocationId forget(const std::set<std::string_view>& names, LocationId at) {
    for (const std::string_view name : names)
      at = builder_.append(
          at, {.action = Step::Action::Estimate, .variable = builder_.variables.named(name)});
    return at;
  }

  ConversationBuilder& builder_;
  const ir::Asset& asset_;
  wire::NodeId caller_;
  LocationId end_;
  std::size_t& copied_nodes_;
  CallStacks stacks_;
  CallStacks::Id stack_ = CallStacks::kEmpty;  ///< What the node that is being lowered leaves.
  std::vector<LocationId> begins_;
  std::map<std::pair<wire::NodeId, CallStacks::Id>, LocationId> begins_in_detours_;
  std::vector<std::pair<LocationId, CallStacks::Id>> pending_;
};

}  // namespace

void lower_nodes(ConversationBuilder& builder) {
  Conversation& conversation = builder.conversation;
  const ir::Asset& asset = *conversation.asset;
  conversation.locations.reserve(asset.nodes.size() + asset.options.size() + 2);
  conversation.steps.reserve(asset.nodes.size() + asset.options.size() + asset.entries.size());
  std::size_t copied_nodes = 0;
  NodeLowering lowering(builder, asset, {}, Conversation::kEnd, copied_nodes);
  for (const wire::Entry& entry : asset.entries.rows())
    conversation.entries.push_back(entry.node ? lowering.begin_of(entry.node) : kNone);
  lowering.lower_pending();
  conversation.locals = lowering.locals();
}

}  // namespace cine::flow
