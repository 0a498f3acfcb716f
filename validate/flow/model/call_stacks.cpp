#include "validate/flow/model/call_stacks.hpp"

#include <set>

namespace cine::flow {
namespace {

using wire::Operation;

/// The variable that a guard compares with a constant, if it does just that.
wire::VariableId compared_variable(const ir::Asset& asset, wire::ExpressionId guard) {
  if (!guard || asset.expressions[guard].operation != Operation::Equal) return {};
  const ir::Expression& left = asset.expressions[asset.expressions[guard].left];
  const ir::Expression& right = asset.expressions[asset.expressions[guard].right];
  const bool is_such =
      left.operation == Operation::ReadVariable && right.operation == Operation::Constant;
  return is_such ? wire::VariableId{left.row} : wire::VariableId{};
}

bool is_local_int(const wire::Variable& variable) {
  return variable.owner == wire::Owner::Local && variable.type == wire::ValueType::Int;
}

}  // namespace

CallStacks::CallStacks(const ir::Asset& asset) : asset_(asset) {
  if (std::ranges::none_of(asset.variables.rows(), is_local_int)) return;
  find_addresses();
  if (!has_few_copies()) is_address_.clear();
}

/// Records a branch whose ways each test the same local for a constant, but for its `else`.
void CallStacks::add_return(wire::NodeId id, std::vector<bool>& is_test) {
  const ir::Node& node = asset_.nodes[id];
  if (node.exit != wire::Exit::Branch || node.pick || node.options.count < 2) return;
  const wire::Range<wire::Section::Options> tests{node.options.first, node.options.count - 1};
  const wire::VariableId address = compared_variable(asset_, asset_.options[tests[0]].guard);
  const auto tests_it = [&](const ir::Option& way) {
    return compared_variable(asset_, way.guard) == address && !way.mark;
  };
  if (!holds_address(address) || asset_.options[node.options].back().guard ||
      !std::ranges::all_of(asset_.options[tests], tests_it))
    return;
  returns_[id] = address;
  for (const wire::OptionId way : tests) {
    const wire::ExpressionId guard = asset_.options[way].guard;
    is_test[guard.index] = true;
    ways_.try_emplace({id, asset_.expressions[asset_.expressions[guard].right].number}, way);
  }
}

/// An address is a local that is only given constants, and only read by such branches.
void CallStacks::find_addresses() {
  for (const wire::Variable& variable : asset_.variables.rows())
    is_address_.push_back(is_local_int(variable));
  std::vector<bool> is_test(asset_.expressions.size());
  for (const wire::NodeId id : asset_.nodes.ids()) add_return(id, is_test);
  const auto rule_out = [&](wire::ExpressionId read) {
    if (read && asset_.expressions[read].operation == Operation::ReadVariable)
      is_address_[asset_.expressions[read].row] = false;
  };
  for (const wire::ExpressionId id : asset_.expressions.ids()) {
    if (is_test[id.index]) continue;
    rule_out(asset_.expressions[id].left);
    rule_out(asset_.expressions[id].right);
  }
  for (const ir::Cue& cue : asset_.cues.rows()) {
    const auto* assign = std::get_if<wire::Assign>(&cue.action);
    if (assign != nullptr && assign->variable && !cue.faulty &&
        asset_.expressions[assign->value].operation != Operation::Constant)
      is_address_[assign->variable.index] = false;
  }
}

bool CallStacks::has_few_copies() {
  const std::size_t most_copies = 100'000 + 2 * std::size_t{asset_.nodes.size()};
  std::vector<bool> is_entered_plainly(asset_.nodes.size());
  std::set<std::pair<wire::NodeId, Id>> copies;
  std::vector<std::pair<wire::NodeId, Id>> open;
  const auto enter = [&](wire::NodeId node, Id stack) {
    if (!node || (stack == kEmpty && is_entered_plainly[node.index])) return;
    if (stack == kEmpty) is_entered_plainly[node.index] = true;
    if (stack == kEmpty || copies.emplace(node, stack).second) open.emplace_back(node, stack);
  };
  for (const wire::Entry& entry : asset_.entries.rows()) enter(entry.node, kEmpty);
  while (!open.empty() && copies.size() <= most_copies && addresses_held_ <= most_copies) {
    const auto [id, before] = open.back();
    open.pop_back();
    const ir::Node& node = asset_.nodes[id];
    const Id stack = after(node, before);
    if (const wire::OptionId way = way_back(id, stack)) {
      enter(asset_.options[way].next, stack);
      continue;
    }
    enter(node.next, stack);
    for (const ir::Option& option : asset_.options[node.options]) enter(option.next, stack);
  }
  return open.empty();
}

CallStacks::Id CallStacks::after(const ir::Node& node, Id stack) {
  if (is_address_.empty()) return stack;
  std::optional<Addresses> changed;
  for (const ir::Cue& cue : asset_.cues[node.timeline]) {
    const auto* assign = std::get_if<wire::Assign>(&cue.action);
    if (assign == nullptr || !holds_address(assign->variable)) continue;
    if (!changed) changed = stacks_[stack];
    const double address = (*changed)[assign->variable] = asset_.expressions[assign->value].number;
    if (address == 0) changed->erase(assign->variable);
  }
  if (!changed) return stack;
  const auto [known, is_new] = ids_.try_emplace(*changed, static_cast<Id>(stacks_.size()));
  if (is_new) {
    addresses_held_ += changed->size();
    stacks_.push_back(std::move(*changed));
  }
  return known->second;
}

wire::OptionId CallStacks::way_back(wire::NodeId node, Id stack) const {
  const auto branch = returns_.find(node);
  if (branch == returns_.end() || !holds_address(branch->second)) return {};
  const auto held = stacks_[stack].find(branch->second);
  const auto way = ways_.find({node, held != stacks_[stack].end() ? held->second : 0});
  const wire::Range<wire::Section::Options> options = asset_.nodes[node].options;
  return way != ways_.end() ? way->second : options[options.count - 1];
}

}  // namespace cine::flow
