#include "validate/flow/model/exits.hpp"

#include <utility>

namespace cine::flow {
namespace {

class OptionLowering {
 public:
  OptionLowering(ConversationBuilder& builder, const ir::Asset& asset, const ir::Node& node,
                 const std::function<LocationId(wire::NodeId)>& begin_of)
      : builder_(builder),
        terms_(builder.terms),
        asset_(asset),
        node_(node),
        onward_(node.next ? begin_of(node.next) : kNone),
        evaluation_(builder.variables, asset) {
    for (const wire::OptionId id : node.options) add_way(id, begin_of(asset.options[id].next));
  }

  void lower(LocationId from) {
    const bool is_choice = node_.exit == wire::Exit::Choice;
    // A plain branch evaluates no condition after the first that holds.
    evaluation_.record(
        terms_.join_all(is_choice || node_.pick ? Operation::Pair : Operation::Or, evaluated_));
    if (is_choice) record_texts(evaluation_, asset_, node_);
    from = builder_.append(from, evaluation_);
    if (is_choice) return end_choice(take_any(from, ways_));
    if (node_.pick && node_.pick->order == wire::PickOrder::LeastSeen)
      return lower_least_seen(from, *node_.pick);
    if (node_.pick) return lower_pick(from, *node_.pick);
    end_as_stuck(take_first(from, ways_));
  }

 private:
  void add_way(wire::OptionId id, LocationId to) {
    const ir::Option& option = asset_.options[id];
    Step exact{
        .to = to, .guard = evaluation_.condition(option.condition, option.guard), .option = id};
    Step way = exact;
    way.guard = evaluation_.tracked(exact.guard);
    if (node_.exit == wire::Exit::Choice) way.cause = Step::Cause::Player;
    if (option.once || option.mark) {
      // The mark of an option that is offered once in a saved game is set whenever its other one
      // is.
      const VariableId mark = option.mark ? builder_.variables.of(asset_, option.mark)
                                          : builder_.variables.of(asset_, option.once);
      builder_.use_once(way, mark);
      builder_.use_once(exact, mark);
    }
    ways_.push_back(way);
    evaluated_.push_back(exact.guard);
  }

  // These two return the location at which no way has been open, or none if one always is.

  LocationId take_any(LocationId from, std::span<const Step> ways) {
    std::vector<TermId> guards;
    for (const Step& way : ways) {
      builder_.connect(from, way.to, way);
      guards.push_back(way.guard);
    }
    if (std::ranges::count(guards, kTrue) > 0) return kNone;
    return builder_.append(from,
                           {.guard = terms_.negation(terms_.join_all(Operation::Or, guards))});
  }

  LocationId take_first(LocationId from, std::span<const Step> ways) {
    for (std::size_t index = 0; index < ways.size() && from != kNone; ++index) {
      if (ways[index].guard == kTrue || ways[index].guard == kFalse || index + 1 == ways.size() ||
          ways[index + 1].guard != kTrue) {
        from = take_any(from, ways.subspan(index, 1));
        continue;
      }
      // The usual `Branch` needs no location between its two ways.
      Step otherwise = ways[index + 1];
      otherwise.guard = terms_.negation(ways[index].guard);
      builder_.connect(from, ways[index].to, ways[index]);
      builder_.connect(from, otherwise.to, otherwise);
      return kNone;
    }
    return from;
  }

  void end_as_stuck(LocationId location) {
    if (location != kNone) builder_.conversation.locations[location].is_stuck = true;
  }

  void end_choice(LocationId empty) {
    if (empty == kNone || onward_ == kNone) return end_as_stuck(empty);
    builder_.conversation.locations[empty].falls_through = true;
    builder_.connect(empty, onward_);
  }

  /// Whether the ways are single lines that change nothing, and that all lead to the same node.
  bool are_interchangeable(std::span<const Step> ways) const {
    const auto node_after = [&](const Step& way) -> const ir::Node& {
      return asset_.nodes[asset_.options[way.option].next];
    };
    return std::ranges::all_of(ways, [&](const Step& way) {
      const ir::Node& line = node_after(way);
      return !way.writes() && line.delivery && line.timeline.count == 0 &&
             line.exit == wire::Exit::Next && line.next == node_after(ways.front()).next;
    });
  }

  TermId least_of(std::span<const TermId> numbers) {
    if (numbers.size() == 1) return numbers.front();
    const TermId left = least_of(numbers.first(numbers.size() / 2));
    return terms_.add(
        {Operation::Min, ValueType::Int, left, least_of(numbers.subspan(numbers.size() / 2))});
  }

  /// Gives each way its `turn`, and makes it count a view. Returns the location that they leave.
  LocationId add_turns(LocationId from, std::span<Step> ways) {
    const auto whole = [&](double number) { return terms_.constant(ValueType::Int, number); };
    const VariableId first = builder_.variables.first_turn();
    std::vector<TermId> open_turns;
    for (Step& way : ways) {
      const ir::Option& option = asset_.options[way.option];
      TermId turn = whole(option.rank);
      if (option.views) {
        const VariableId views = builder_.variables.of(asset_, option.views);
        const TermId count = terms_.read(views, ValueType::Int);
        const TermId laps = terms_.add(
            {Operation::Multiply, ValueType::Int, count, whole(static_cast<double>(ways.size()))});
        turn = terms_.add({Operation::Add, ValueType::Int, laps, turn});
        const LocationId counted = std::exchange(way.to, builder_.add_location_like(from));
        const TermId one_more = terms_.add({Operation::Add, ValueType::Int, count, whole(1)});
        builder_.connect(way.to, counted, builder_.assignment(views, one_more));
      }
      way.turn = terms_.compare(Operation::Equal, turn, terms_.read(first, ValueType::Int));
      open_turns.push_back(terms_.conditional(way.guard, turn, whole(INT32_MAX)));
    }
    return builder_.append(from, builder_.assignment(first, least_of(open_turns)));
  }

  void lower_least_seen(LocationId from, const wire::Pick& pick) {
    if (ways_.empty()) return end_as_stuck(from);
    const std::span ways = std::span(ways_).first(ways_.size() - (pick.has_else ? 1 : 0));
    const bool is_idle = are_interchangeable(ways);
    for (Step& way : ways) way.cause = is_idle ? Step::Cause::IdleChance : Step::Cause::Chance;
    from = take_any(is_idle ? from : add_turns(from, ways), ways);
    end_as_stuck(take_first(from, std::span(ways_).subspan(ways.size())));
  }

  /// The place of a pick is the way that was taken last, counted from 1.
  void lower_pick(LocationId from, const wire::Pick& pick) {
    const bool is_random = pick.order == wire::PickOrder::Random;
    const VariableId place = builder_.variables.of(asset_, pick.place);
    const TermId previous = terms_.read(place, ValueType::Int);
    std::vector<Step> all(ways_.begin(), ways_.end() - (pick.has_else ? 1 : 0));
    std::vector<Step> preferred;
    double number = 0;
    for (Step& way : all) {
      way.action = Step::Action::Assign;
      way.variable = place;
      way.term = terms_.constant(ValueType::Int, ++number);
      if (way.guard == kFalse) continue;
      Step& first = preferred.emplace_back(way);
      first.guard = terms_.join(
          Operation::And,
          terms_.compare_with(is_random ? Operation::NotEqual : Operation::Less, previous, number),
          way.guard);
      if (is_random) first.cause = Step::Cause::Chance;
    }
    from = is_random ? take_any(from, preferred) : take_first(from, preferred);
    if (pick.order == wire::PickOrder::Sequence) std::ranges::reverse(all);
    if (pick.has_else) all.push_back(ways_.back());
    end_as_stuck(take_first(from, all));
  }

  ConversationBuilder& builder_;
  Terms& terms_;
  const ir::Asset& asset_;
  const ir::Node& node_;
  LocationId onward_;  ///< Where a choice that offers nothing leads, if anywhere.
  Evaluation evaluation_;
  std::vector<Step> ways_;
  std::vector<TermId> evaluated_;
};

}  // namespace

void lower_options(ConversationBuilder& builder, const ir::Asset& asset, const ir::Node& node,
                   LocationId from, const std::function<LocationId(wire::NodeId)>& begin_of) {
  OptionLowering(builder, asset, node, begin_of).lower(from);
}

void record_texts(Evaluation& evaluation, const ir::Asset& asset, const ir::Node& node) {
  if (asset.inserts.size() == 0) return;
  const auto record = [&](wire::TextId text) {
    if (!text) return;
    for (const wire::Insert& insert : asset.inserts[asset.texts[text].inserts]) {
      if (insert.value) evaluation.record(evaluation.value(insert.value));
    }
  };
  if (node.delivery && node.delivery->speaker)
    record(asset.members[node.delivery->speaker].shown_name);
  record(node.text);
  for (const ir::Option& option : asset.options[node.options]) record(option.text);
}

}  // namespace cine::flow
