#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/ir/asset.hpp"

// What is known, at some point of a story, of its flags and once-only options.

namespace cine::flow {

/// Values from `low` to `high`. The ends of the 32-bit range stand for "no bound", and stay where
/// they are when a counter is added to.
struct ValueRange {
  std::int32_t low = INT32_MIN;
  std::int32_t high = INT32_MAX;

  bool operator==(const ValueRange&) const = default;
};

/// Variables are the asset's flags, and after them its once-only options.
struct Fact {
  std::uint32_t variable = 0;
  ValueRange values;

  bool operator==(const Fact&) const = default;
};

/// The facts are sorted by variable. A flag without a fact may hold anything, and an option without
/// one is unused.
using AbstractState = std::vector<Fact>;

const Fact* find_fact(const AbstractState& facts, std::uint32_t variable);

/// One change that a node makes to a flag.
struct FlagEffect {
  enum class Kind : std::uint8_t {
    Set,
    Add,
    Answer,    ///< The game may give it any value.
    Computed,  ///< An expression or another asset gives it a value that the search does not follow.
  };

  Kind kind = Kind::Set;
  wire::FlagId flag;
  std::int32_t value = 0;
};

struct NodeEffects {
  std::vector<FlagEffect> in_order;
  /// Flags whose final value depends on the player's text speed or on when the game answers.
  std::vector<wire::FlagId> racing;
};

/// How the flags of one asset behave.
class FlagModel {
 public:
  explicit FlagModel(const ir::Asset& asset);

  std::uint32_t variable_of(wire::OnceId once) const { return asset_.flags.size() + once.index; }

  NodeEffects effects_of(const ir::Node& node) const;

  /// A node's effects at normal text speed with no early press. Only an await can then race.
  NodeEffects effects_at_normal_speed(const ir::Node& node) const;

  void apply(const FlagEffect& effect, AbstractState& facts) const;
  void forget(wire::FlagId flag, AbstractState& facts) const { set_fact(flag.index, {}, facts); }
  void use(wire::OnceId once, AbstractState& facts) const;

  /// Divides `facts` into the parts for which a condition holds and those for which it fails.
  /// Returns false, unfinished, if that would take more steps than `work` has left.
  bool split(wire::Condition condition, const AbstractState& facts,
             std::vector<AbstractState>& holds, std::vector<AbstractState>& fails,
             std::size_t& work) const;

 private:
  /// How an asset tests and changes one flag.
  struct VariableUsage {
    bool is_tested = false;
    bool is_boolean = true;  ///< Only ever compared with zero, and never added to.
    bool rises = false;
    bool falls = false;
    std::int64_t lowest_tested = INT32_MAX;
    std::int64_t highest_tested = INT32_MIN;
  };

  ValueRange values_of(wire::FlagId flag, const AbstractState& facts) const;

  /// Widens an interval to all the values that no test can tell from it, now or after any `Add`.
  /// That keeps states few, and a counter that only rises finite, with no loss of precision.
  ValueRange merged(wire::FlagId flag, ValueRange values) const;
  void set_fact(std::uint32_t variable, ValueRange values, AbstractState& facts) const;
  void add_effects(wire::Range<wire::Section::Cues> cues, std::vector<FlagEffect>& effects) const;

  const ir::Asset& asset_;
  std::vector<VariableUsage> usage_;
  std::unordered_map<std::string_view, wire::FlagId> by_name_;
};

}  // namespace cine::flow
