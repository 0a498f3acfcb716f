#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/ir/asset.hpp"

// What is known, at some point of a story, of its flags and once-only options.

namespace cine::flow {

/// Values from `low` to `high`. The ends of the 32-bit range stand for "no bound", and stay where
/// they are when a counter is added to.
struct Interval {
  std::int32_t low = INT32_MIN;
  std::int32_t high = INT32_MAX;

  bool operator==(const Interval&) const = default;
};

/// Variables are the asset's flags, and after them its once-only options.
struct Fact {
  std::uint32_t variable = 0;
  Interval values;

  bool operator==(const Fact&) const = default;
};

/// In order of variable. A flag without a fact may hold anything, and an option without one is
/// unused.
using AbstractState = std::vector<Fact>;

const Fact* find_fact(const AbstractState& known, std::uint32_t variable);

/// One change that a node makes to a flag.
struct Effect {
  enum class Kind : std::uint8_t { Set, Add, Answer };

  Kind kind = Kind::Set;
  wire::FlagId flag;
  std::int32_t value = 0;
};

struct NodeEffects {
  std::vector<Effect> in_order;
  /// Flags whose final value depends on the player's text speed or on when the game answers.
  std::vector<wire::FlagId> racing;
};

/// How the flags of one asset behave.
class FlagModel {
 public:
  explicit FlagModel(const ir::Asset& asset);

  std::uint32_t variable_of(wire::OnceId once) const { return asset_.flags.size() + once.index; }

  NodeEffects effects_of(const ir::Node& node) const;

  /// The same at normal text speed with no early press, where only an await can leave a race.
  NodeEffects unhurried_effects_of(const ir::Node& node) const;

  void apply(const Effect& effect, AbstractState& known) const;
  void forget(wire::FlagId flag, AbstractState& known) const { learn(flag.index, {}, known); }
  void use(wire::OnceId once, AbstractState& known) const;

  /// Divides `known` into the parts for which a condition holds and those for which it fails.
  /// Returns false, unfinished, if that would take more steps than `work` has left.
  bool split(wire::Condition condition, const AbstractState& known,
             std::vector<AbstractState>& holds, std::vector<AbstractState>& fails,
             std::size_t& work) const;

 private:
  /// Values that no test can tell apart, now or after any `Add`, are merged. That keeps states few,
  /// and a counter that only rises finite, with no loss of precision.
  struct VariableUsage {
    bool is_tested = false;
    bool is_boolean = true;  ///< Only ever compared with zero, and never added to.
    bool rises = false;
    bool falls = false;
    std::int64_t lowest_tested = INT32_MAX;
    std::int64_t highest_tested = INT32_MIN;
  };

  Interval values_of(wire::FlagId flag, const AbstractState& known) const;
  Interval merged(wire::FlagId flag, Interval values) const;
  void learn(std::uint32_t variable, Interval values, AbstractState& known) const;
  void add_effects(wire::Range<wire::Section::Cues> cues, std::vector<Effect>& effects) const;

  const ir::Asset& asset_;
  std::vector<VariableUsage> usage_;
  std::unordered_map<std::string_view, wire::FlagId> by_name_;
};

}  // namespace cine::flow
