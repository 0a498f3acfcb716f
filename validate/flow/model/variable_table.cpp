#include "validate/flow/model/variable_table.hpp"

#include "runtime/story/arithmetic.hpp"

namespace cine::flow {
namespace {

using Role = Variable::Role;

/// `members` has each one ended by a line feed.
std::vector<double> interned_members(std::string_view members, const Terms& terms) {
  std::vector<double> table;
  for (std::size_t end = 0; (end = members.find('\n')) != std::string_view::npos;
       members.remove_prefix(end + 1))
    table.push_back(terms.intern(members.substr(0, end)));
  std::ranges::sort(table);
  return table;
}

}  // namespace

VariableId VariableTable::add(Variable variable) {
  program_.variables.push_back(std::move(variable));
  return static_cast<VariableId>(program_.variables.size() - 1);
}

Role VariableTable::role_of(wire::Owner owner) const {
  if (owner == wire::Owner::Local) return Role::Local;
  return owner == wire::Owner::Game ? Role::Game : story_role;
}

VariableId VariableTable::of(const ir::Asset& asset, wire::FlagId flag) {
  const std::string_view name = asset[asset.flags[flag].name];
  const auto [known, is_new] = by_name_.try_emplace(name);
  if (!is_new) return known->second;
  Variable variable{.name = name,
                    .role = Role::Game,
                    .type = ValueType::Int,
                    .is_flag = true,
                    .min = INT32_MIN,
                    .max = INT32_MAX};
  choose_domain(variable, survey_.of_variable(name), is_new_game_, program_.terms);
  return known->second = add(std::move(variable));
}

VariableId VariableTable::of(const ir::Asset& asset, wire::VariableId id) {
  const wire::Variable& row = asset.variables[id];
  const auto [known, is_new] = by_name_.try_emplace(asset[row.name]);
  if (!is_new) return known->second;
  const Terms& terms = program_.terms;
  Variable variable{.name = asset[row.name],
                    .role = role_of(row.owner),
                    .type = row.type,
                    .is_hidden = row.owner >= wire::Owner::Hidden,
                    .start = row.type == ValueType::Text ? terms.intern(asset[row.start_text])
                                                         : story::convert(row.type, row.start),
                    .min = row.min,
                    .max = row.max,
                    .is_enumeration = static_cast<bool>(row.members),
                    .table = interned_members(asset[row.members], terms)};
  choose_domain(variable, survey_.of_variable(variable.name), is_new_game_, terms);
  return known->second = add(std::move(variable));
}

VariableId VariableTable::of(const ir::Asset& asset, wire::OnceId once) {
  const auto [known, is_new] = onces_.try_emplace({&asset, once});
  if (is_new) known->second = add({.role = Role::Local, .is_hidden = true});
  return known->second;
}

std::vector<VariableId> VariableTable::add_all(const ir::Asset& asset) {
  std::vector<VariableId> all;
  for (const wire::FlagId flag : asset.flags.ids()) all.push_back(of(asset, flag));
  for (const wire::VariableId variable : asset.variables.ids()) all.push_back(of(asset, variable));
  return all;
}

VariableId VariableTable::add_mark() {
  return add({.role = Role::Story, .is_hidden = true});
}

VariableId VariableTable::first_turn() {
  if (first_turn_ == kNone)
    first_turn_ =
        add({.role = Role::Input, .type = ValueType::Int, .max = INT32_MAX, .is_tracked = false});
  return first_turn_;
}

VariableId VariableTable::function_result(std::string_view name, ValueType type,
                                          std::uint32_t slot) {
  const auto [known, is_new] = results_.try_emplace({name, slot});
  if (!is_new) return known->second;
  Variable variable{.name = name,
                    .role = Role::Input,
                    .type = type,
                    .min = story::lowest_of(type),
                    .max = story::highest_of(type)};
  choose_domain(variable, survey_.of_function(name), false, program_.terms);
  return known->second = add(std::move(variable));
}

VariableId VariableTable::input(std::int32_t low, std::int32_t high, std::uint32_t slot) {
  constexpr std::int64_t kSamples = 20;
  const auto [known, is_new] = inputs_.try_emplace({low, high, slot});
  if (!is_new) return known->second;
  Variable variable{.role = Role::Input,
                    .type = ValueType::Int,
                    .start = static_cast<double>(low),
                    .min = static_cast<double>(low),
                    .max = static_cast<double>(high),
                    .low = low,
                    .high = high,
                    .samples = {}};
  const std::int64_t gaps = std::min(variable.size() - 1, kSamples);
  variable.has_every_sample = gaps == variable.size() - 1;
  for (std::int64_t sample = 0; sample <= gaps; ++sample)
    variable.samples.push_back(
        variable.value_at(low + sample * (variable.size() - 1) / std::max<std::int64_t>(gaps, 1)));
  return known->second = add(std::move(variable));
}

}  // namespace cine::flow
