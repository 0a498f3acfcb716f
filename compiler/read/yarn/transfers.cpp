#include "compiler/read/yarn/transfers.hpp"

#include "compiler/base/numbers.hpp"
#include "compiler/read/yarn/destinations.hpp"
#include "runtime/format/checksum.hpp"

namespace cine::read::yarn {
namespace {

using wire::Operation;
using wire::ValueType;

/// The largest number that the returns within a component may make. The prover tries each value.
constexpr std::int32_t kLargestStack = 4000;

/// A stack of digits from 1 to `base`, as one number in bijective notation. In base 1 that is a
/// plain count, which is written without multiplying so that the prover can follow it.
struct ReturnStack {
  Expressions& make;
  Typed number;
  std::uint32_t base;

  Typed with(Operation operation, const Typed& left, std::uint32_t right) const {
    const bool compares = operation >= Operation::Equal;
    return make.combine(operation, compares ? ValueType::Bool : ValueType::Int, left,
                        make.whole(right));
  }

  /// A full stack stays as it is.
  Typed pushed(std::uint32_t digit) const {
    if (base == 1) return with(Operation::Add, number, 1);
    const Typed longer = with(Operation::Add, with(Operation::Multiply, number, base), digit);
    return make.conditional(with(Operation::LessOrEqual, longer, kLargestStack), longer, number);
  }

  Typed popped(std::uint32_t digit) const {
    const Typed rest = with(Operation::Subtract, number, digit);
    return base == 1 ? rest : with(Operation::Divide, rest, base);
  }

  Typed has_on_top(std::uint32_t digit) const {
    const Typed has_any = with(Operation::Greater, number, 0);
    if (base == 1) return has_any;
    return make.combine(
        Operation::And, ValueType::Bool, has_any,
        with(Operation::Equal, with(Operation::Remainder, number, base), digit % base));
  }
};

bool reads_written_variable(const ir::Asset& asset, wire::ExpressionId id) {
  const ir::Expression& expression = asset.expressions[id];
  return expression.operation == Operation::ReadVariable &&
         asset.variables.rows()[expression.row].owner < wire::Owner::Hidden;
}

}  // namespace

Transfers::Transfers(Expressions& expressions, const Links& links, NodeWriter& nodes)
    : expressions_(expressions),
      source_(expressions.scripts),
      titles_(expressions.titles.all()),
      links_(links),
      nodes_(nodes),
      components_(links.components()) {
  for (auto title = static_cast<std::uint32_t>(titles_.size()); title-- > 0;)
    components_[links.component_of(title)].title = title;
  for (const Link& link : links.all()) {
    if (links.is_recursive(link)) ++components_[links.component_of(link.from)].base;
  }
}

void Transfers::begin_node(std::uint32_t title, const TitledNode* member) {
  title_ = title;
  member_ = member;
}

wire::VariableId Transfers::local(std::string_view role, const Component& component) {
  return expressions_.builder().add_hidden_variable(
      fmt::format("{}:{}", role, titles_[component.title].name), ValueType::Int,
      wire::Owner::Local);
}

wire::VariableId Transfers::unwinding() {
  return expressions_.builder().add_hidden_variable("unwinding", ValueType::Int,
                                                    wire::Owner::Local);
}

wire::NodeId Transfers::assign(std::string label, wire::VariableId variable, const Typed& value,
                               const Place& place) {
  const std::optional<ir::Action> action = wire::Assign{.variable = variable, .value = value.id};
  return nodes_.add_action(std::move(label), value ? action : std::nullopt, place, true);
}

Typed Transfers::equals(const Typed& value, std::int32_t number) {
  return expressions_.combine(Operation::Equal, ValueType::Bool, value, expressions_.whole(number));
}

LooseEnds Transfers::add_branch(std::string label, std::span<const Typed> tests, bool has_else,
                                const Place& place) {
  ir::Node node{.exit = wire::Exit::Branch, .place = place, .is_generated = true};
  std::vector<ir::Option> ways(tests.size() + (has_else ? 1 : 0),
                               {.place = place, .origin = ir::Option::Origin::Computed});
  for (std::size_t index = 0; index < tests.size(); ++index) {
    ways[index].guard = tests[index].id;
    if (!tests[index]) node.faulty = true;
  }
  return nodes_.add_fork(std::move(label), node, ways);
}

void Transfers::count_visit(std::string_view name) {
  if (!expressions_.titles.is_tracked(name) || !nodes_.has_loose_ends()) return;
  expressions_.begin(title_place());
  const wire::VariableId visits = expressions_.visits(name);
  const Typed count = expressions_.read(visits);
  assign("visit", visits, expressions_.calculate(Operation::Add, count, expressions_.whole(1)),
         title_place());
}

void Transfers::count_visits() {
  count_visit(member_->name);
  count_visit(titles_[title_].name);
}

/// An address is a hash, so that a save made during a detour still returns after an edit. Equal
/// detours in one title are told apart by their order.
std::int32_t Transfers::new_address(const Statement& statement, const Addresses& taken) const {
  wire::Fingerprint hash;
  hash.add_text(titles_[title_].name);
  hash.add_text(nodes_.unique("address:" + label_of(statement, source_)));
  std::int32_t address = 0;
  for (; address == 0 || taken.contains(address); hash.add(0))
    address = static_cast<std::int32_t>(hash.value() >> 34U);
  return address;
}

void Transfers::leave_node(const Statement& statement, bool unwinds) {
  if (!unwinds) return count_visits();
  const std::int32_t address = new_address(statement, unwound_);
  const std::string label = label_of(statement, source_);
  assign("unwind:" + label, unwinding(), expressions_.whole(address), place_of(statement));
  add_return();
  unwound_[address] =
      assign("unwound:" + label, unwinding(), expressions_.whole(0), place_of(statement));
}

/// Evaluates a computed destination, and returns a test for each of the link's targets.
std::vector<Typed> Transfers::tests_of_destination(const Link& link) {
  if (!link.is_computed || link.targets.empty()) return {};
  const Statement& statement = *link.statement;
  const Destination destination(statement.values[0]);
  Typed value = destination.compile_middle(expressions_);
  // It is worked out once, as it may throw dice, ask the game, or count visits to this node.
  if (!value || !reads_written_variable(expressions_.builder().asset, value.id)) {
    const wire::VariableId kept = expressions_.builder().add_hidden_variable(
        fmt::format("destination:{}", wire::word_for(value.type)), value.type, wire::Owner::Local);
    // No title has a minus sign, so one negative number stands for them all.
    if (value.type == ValueType::Int) expressions_.builder().asset.variables[kept].min = -1;
    assign("destination:" + label_of(statement, source_), kept, value, place_of(statement));
    value = expressions_.read(kept);
  }
  std::vector<Typed> tests;
  tests.reserve(link.targets.size());
  for (const std::uint32_t target : link.targets)
    tests.push_back(destination.names(titles_[target].name, value, expressions_));
  return tests;
}

/// Returns a loose end for each of the link's targets.
LooseEnds Transfers::ways_to_targets(const Link& link, std::span<const Typed> tests) {
  const Statement& statement = *link.statement;
  const Place place = place_of(statement);
  const std::string label = label_of(statement, source_);
  LooseEnds ways;
  if (link.targets.empty()) {
    nodes_.add_action(label, {}, place, false);
  } else if (!link.is_computed) {
    nodes_.add(nodes_.unique(label), {.exit = wire::Exit::Next, .place = place});
    nodes_.set_aside(ways);
  } else {
    ways = add_branch(label, tests, false, place);
    expressions_.builder().asset.nodes[ways.front().node].is_generated = false;
  }
  return ways;
}

void Transfers::add_jump(const Statement& jump) {
  const Link& link = links_.of(jump);
  const std::vector<Typed> tests = tests_of_destination(link);
  leave_node(jump, links_.is_detoured_to(title_));
  const LooseEnds ways = ways_to_targets(link, tests);
  if (ways.empty()) nodes_.add_generated("end", wire::Exit::End, place_of(jump));
  for (std::size_t index = 0; index < ways.size(); ++index) {
    nodes_.resume(ways[index]);
    nodes_.lead_to({link.targets[index]});
  }
}

void Transfers::add_stop(const Statement& stop) {
  leave_node(stop, links_.returns_before_stop(title_));
  nodes_.add_generated("stop", wire::Exit::End, place_of(stop));
}

void Transfers::call_other_component(const Link& link, Component& component,
                                     std::span<const WayToTitle> ways) {
  const Statement& detour = *link.statement;
  const std::string label = label_of(detour, source_);
  const std::int32_t address = new_address(detour, component.addresses);
  const wire::VariableId variable = local("return", component);
  for (const auto& [target, way] : ways) {
    nodes_.resume(way);
    assign("call:" + label, variable, expressions_.whole(address), place_of(detour));
    nodes_.lead_to({target});
  }
  component.addresses[address] =
      assign("back:" + label, variable, expressions_.whole(0), place_of(detour));
}

void Transfers::call_own_component(const Link& link, std::span<const WayToTitle> ways) {
  Component& component = components_[links_.component_of(title_)];
  const Place place = place_of(*link.statement);
  const std::string label = label_of(*link.statement, source_);
  if (link.is_last) {
    for (const auto& [target, way] : ways) {
      nodes_.resume(way);
      nodes_.lead_to({target});
    }
    return;
  }
  const wire::VariableId variable = local("stack", component);
  expressions_.builder().asset.variables[variable].max = kLargestStack;
  const ReturnStack stack{expressions_, expressions_.read(variable), component.base};
  const auto digit = static_cast<std::uint32_t>(component.recursions.size() + 1);
  for (const auto& [target, way] : ways) {
    nodes_.resume(way);
    assign("call:" + label, variable, stack.pushed(digit), place);
    nodes_.lead_to({target});
  }
  component.recursions.push_back(assign("back:" + label, variable, stack.popped(digit), place));
  if (!link.is_computed) warn_of_recursion(link);
}

void Transfers::warn_of_recursion(const Link& link) const {
  const std::size_t base = components_[links_.component_of(title_)].base;
  std::size_t depth = 0;
  for (std::size_t largest = base; largest <= kLargestStack; largest = largest * base + base)
    ++depth;
  source_
      .at(rules::kRecursiveDetour, link.statement->span,
          "this detour can happen inside itself, and play only comes back from {}",
          counted(depth, "level"))
      .help(
          "if it can go deeper, use `<<jump>>` to go round, or make the detour the last thing in "
          "its node");
}

void Transfers::skip_rest_if_unwinding(const Statement& detour) {
  const std::array is_plain_return{equals(expressions_.read(unwinding()), 0)};
  const LooseEnds ways =
      add_branch("resume:" + label_of(detour, source_), is_plain_return, true, place_of(detour));
  expressions_.builder().asset.options[ways[0].option].origin = ir::Option::Origin::Implied;
  returning_.push_back(ways[1]);
  nodes_.resume(ways[0]);
}

void Transfers::add_detour(const Statement& detour) {
  const Link& link = links_.of(detour);
  const LooseEnds ways = ways_to_targets(link, tests_of_destination(link));
  std::map<std::uint32_t, std::vector<WayToTitle>> by_component;
  for (std::size_t index = 0; index < ways.size(); ++index) {
    const std::uint32_t target = link.targets[index];
    by_component[links_.component_of(target)].push_back({target, ways[index]});
  }
  LooseEnds back;
  for (const auto& [component, own_ways] : by_component) {
    if (component == links_.component_of(title_)) {
      call_own_component(link, own_ways);
    } else {
      call_other_component(link, components_[component], own_ways);
    }
    nodes_.set_aside(back);
  }
  nodes_.resume(back);
  const auto may_unwind = [&](std::uint32_t target) { return links_.may_unwind(target); };
  if (!back.empty() && std::ranges::any_of(link.targets, may_unwind))
    skip_rest_if_unwinding(detour);
}

void Transfers::end_node() {
  nodes_.resume(returning_);
  returning_.clear();
  count_visit(member_->name);
}

void Transfers::end_title() {
  count_visit(titles_[title_].name);
  if (links_.is_detoured_to(title_) || links_.may_unwind(title_)) {
    nodes_.set_aside(components_[links_.component_of(title_)].returning);
  } else if (nodes_.has_loose_ends()) {
    nodes_.add_generated("end", wire::Exit::End, title_place());
  }
}

/// This and `return_by` leave a loose end, for when there is nothing to return to.
void Transfers::return_within(const Component& component) {
  if (component.recursions.empty()) return;
  const ReturnStack stack{expressions_, expressions_.read(local("stack", component)),
                          component.base};
  std::vector<Typed> tests;
  for (std::uint32_t digit = 1; digit <= component.base; ++digit)
    tests.push_back(stack.has_on_top(digit));
  const LooseEnds ways = add_branch("return within", tests, true, title_place());
  for (std::uint32_t index = 0; index < component.base; ++index) {
    nodes_.resume(ways[index]);
    nodes_.lead_to(component.recursions[index]);
  }
  nodes_.resume(ways.back());
}

void Transfers::return_by(wire::VariableId variable, const Addresses& addresses) {
  const Typed held = expressions_.read(variable);
  std::vector<Typed> tests;
  for (const auto& [address, node] : addresses) tests.push_back(equals(held, address));
  const LooseEnds ways = add_branch("return", tests, true, title_place());
  auto way = ways.begin();
  for (const auto& [address, node] : addresses) {
    nodes_.resume(*way++);
    nodes_.lead_to(node);
  }
  nodes_.resume(*way);
}

void Transfers::finish() {
  LooseEnds unwound;
  for (const Component& component : components_) {
    if (component.returning.empty()) continue;
    title_ = component.title;
    expressions_.begin(title_place());
    nodes_.begin_title(titles_[title_].name);
    nodes_.resume(component.returning);
    return_within(component);
    if (!component.addresses.empty()) return_by(local("return", component), component.addresses);
    if (links_.may_unwind(title_)) {
      nodes_.set_aside(unwound);
    } else {
      nodes_.add_generated("returned", wire::Exit::End, title_place());
    }
  }
  if (unwound.empty()) return;
  nodes_.begin_title("");
  nodes_.resume(unwound);
  return_by(unwinding(), unwound_);
  nodes_.add_generated("end", wire::Exit::End, title_place());
}

}  // namespace cine::read::yarn
