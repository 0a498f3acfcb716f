#pragma once

#include <map>

#include "compiler/ir/asset.hpp"

namespace cine::flow {

/// The detours that can be under way in one asset.
///
/// A detour puts a constant, its return address, in a local variable, and a branch on that variable
/// leads back. The prover makes a copy of a node for each set of addresses that it is entered with,
/// so that structure alone shows where each detour returns. If that would take too many copies,
/// there is only the empty stack, and the addresses are variables like any other.
class CallStacks {
 public:
  using Id = std::uint32_t;

  /// The stack at an entry.
  static constexpr Id kEmpty = 0;

  explicit CallStacks(const ir::Asset& asset);

  bool holds_address(wire::VariableId variable) const {
    return variable && !is_address_.empty() && is_address_[variable.index];
  }

  /// The stack that a node is left with.
  Id after(const ir::Node& node, Id stack);

  /// The way that a node takes, if it is a branch on an address.
  wire::OptionId way_back(wire::NodeId node, Id stack) const;

 private:
  using Addresses = std::map<wire::VariableId, double>;

  void find_addresses();
  void add_return(wire::NodeId id, std::vector<bool>& is_test);
  bool has_few_copies();

  const ir::Asset& asset_;
  std::vector<bool> is_address_;                      ///< For each variable, unless none is one.
  std::map<wire::NodeId, wire::VariableId> returns_;  ///< The branches, with what each tests.
  std::map<std::pair<wire::NodeId, double>, wire::OptionId> ways_;
  std::vector<Addresses> stacks_{1};
  std::map<Addresses, Id> ids_{{Addresses{}, kEmpty}};
  std::size_t addresses_held_ = 0;  ///< By all the stacks together.
};

}  // namespace cine::flow
