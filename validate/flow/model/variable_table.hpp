#pragma once

#include <map>

#include "validate/flow/model/usage.hpp"

namespace cine::flow {

/// Adds variables to a program as they are first asked for. Assets share a variable by its name.
class VariableTable {
 public:
  VariableTable(Program& program, UsageSurvey& survey, bool is_new_game)
      : program_(program), survey_(survey), is_new_game_(is_new_game) {}

  Variable::Role story_role = Variable::Role::Story;  ///< For those that the story owns.

  Program& program() { return program_; }

  VariableId of(const ir::Asset& asset, wire::FlagId flag);
  VariableId of(const ir::Asset& asset, wire::VariableId id);
  VariableId of(const ir::Asset& asset, wire::OnceId once);

  /// Finds one that `add_all` has added.
  VariableId named(std::string_view name) const { return by_name_.at(name); }

  /// Adds the flags and variables of an asset, and returns them.
  std::vector<VariableId> add_all(const ir::Asset& asset);

  /// Adds a bool that the story owns, which starts as false.
  VariableId add_mark();

  // An input lasts for one step, so all steps share them. `slot` tells apart those of one step.
  VariableId function_result(std::string_view name, ValueType type, std::uint32_t slot);
  VariableId input(std::int32_t low, std::int32_t high, std::uint32_t slot);

  /// The input that says which ways of a pick by least seen have their turn.
  VariableId first_turn();

 private:
  VariableId add(Variable variable);
  Variable::Role role_of(wire::Owner owner) const;

  Program& program_;
  UsageSurvey& survey_;
  bool is_new_game_;
  VariableId first_turn_ = kNone;
  std::unordered_map<std::string_view, VariableId> by_name_;
  std::map<std::pair<const ir::Asset*, wire::OnceId>, VariableId> onces_;
  std::map<std::pair<std::string_view, std::uint32_t>, VariableId> results_;
  std::map<std::tuple<std::int32_t, std::int32_t, std::uint32_t>, VariableId> inputs_;
};

}  // namespace cine::flow
