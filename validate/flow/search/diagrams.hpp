#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "validate/flow/search/work.hpp"

// Edge-valued interval decision diagrams. A diagram gives each state a cost, or none. A set of
// states is one whose costs are all 0, so `min` is also union and `sum` intersection.
//
// A node divides the range of one variable into intervals, so a 32-bit counter costs no more than
// the comparisons that are made of it. Diagrams are reduced and ordered, and each node's cheapest
// arc costs 0: two that mean the same are equal.

namespace cine::flow {

using Cost = std::int64_t;
using Level = std::uint32_t;

struct Diagram {
  std::uint32_t node = 0;
  Cost offset = 0;  ///< The least cost of any state.

  bool is_empty() const { return node == 0; }
  Diagram plus(Cost cost) const { return is_empty() ? *this : Diagram{node, offset + cost}; }
  bool operator==(const Diagram&) const = default;
};

inline constexpr Diagram kNoStates{0};
inline constexpr Diagram kAllStates{1};

/// The values from `low` to `high`, both included.
struct Interval {
  std::int64_t low = 0;
  std::int64_t high = 0;

  auto operator<=>(const Interval&) const = default;
};

/// Adds `by` to a value, and stops the sum at the limits. With equal limits it gives a constant.
struct Shift {
  std::int64_t by = 0;
  Interval limits;

  static Shift to(std::int64_t value) { return {0, {value, value}}; }
  auto operator<=>(const Shift&) const = default;
};

/// Owns diagrams, and never frees one. Every operation throws `OutOfSteps` when the work is used
/// up, or when the diagrams would take more than about 100 MB. Those made so far stay valid.
class Diagrams {
 public:
  /// `domains` has the range of the variable of each level.
  Diagrams(std::vector<Interval> domains, Work& work);

  /// The states in which one variable is within an interval.
  Diagram within(Level level, Interval values);

  /// For each state, the lesser of two costs, or the only one.
  Diagram min(Diagram left, Diagram right);

  /// For each state that has both costs, their sum.
  Diagram sum(Diagram left, Diagram right);

  /// The states that have no cost.
  Diagram complement(Diagram diagram);

  /// Gives each state the cost of the state that a shift of one variable leads to.
  Diagram before_shift(Diagram diagram, Level level, const Shift& shift);

  /// Gives all states that differ only in a variable within `values` the least of their costs.
  Diagram merge(Diagram diagram, Level level, Interval values);

  /// Merges over the variable's whole range, so that the result does not depend on it.
  Diagram forget(Diagram diagram, Level level) { return merge(diagram, level, domains_[level]); }

  /// A point has a value for each level.
  std::optional<Cost> cost_at(Diagram diagram, std::span<const std::int32_t> point) const;

  struct Stretch {
    Interval values;
    Cost cost = 0;
  };

  /// The values of one variable that have a cost, when the others are as in `point`.
  std::vector<Stretch> along(Diagram diagram, std::span<const std::int32_t> point,
                             Level level) const;

  /// Changes a point as little as is easy, into one of the least cost. There must be one.
  void move_to_cheapest(Diagram diagram, std::span<std::int32_t> point) const;

  struct Census {
    std::size_t nodes = 0;
    std::vector<Level> levels;  ///< Those on which the diagram depends, in order.
  };

  Census census(Diagram diagram);

 private:
  enum class Kind : std::uint32_t { Min, Sum, Complement, Excess, FirstRewrite };

  struct Arc {
    std::int32_t last = 0;  ///< It covers the values up to this one that earlier arcs do not.
    std::uint32_t node = 0;
    Cost offset = 0;

    Diagram target() const { return {node, offset}; }
    bool operator==(const Arc&) const = default;
  };

  struct Node {
    Level level = UINT32_MAX;
    std::uint32_t first_arc = 0;
    std::uint32_t arcs = 0;
    std::uint16_t height = 0;
    bool has_costs = false;  ///< Some state costs more than 0.
  };

  struct Slot {
    std::uint32_t node = 0;
    std::uint32_t hash = 0;
  };

  struct Key {
    std::uint32_t kind = UINT32_MAX;
    std::uint32_t left = 0;
    Diagram right;

    bool operator==(const Key&) const = default;
  };

  struct Memo {
    Key key;
    Diagram result;
  };

  /// A shift, or a merge over its limits.
  struct Rewrite {
    Level level = 0;
    bool is_merge = false;
    Shift shift;

    auto operator<=>(const Rewrite&) const = default;
  };

  std::span<const Arc> arcs_of(std::uint32_t node) const;
  Arc arc_at(std::uint32_t node, Level level, std::uint32_t index) const;
  const Arc& arc_for(std::uint32_t node, std::int32_t value) const;
  void push(std::int64_t last, Diagram target);
  Diagram make(Level level, std::size_t first);
  std::uint32_t intern(Level level, std::span<const Arc> arcs);
  static std::uint32_t hash_of(Level level, std::span<const Arc> arcs);
  Slot& slot_of(std::uint32_t hash, Level level, std::span<const Arc> arcs);
  void grow_tables();
  Memo& memo_of(const Key& key);
  Cost excess(std::uint32_t left, std::uint32_t right);
  Diagram rewrite(Diagram diagram, const Rewrite& how);
  Diagram rewrite(Diagram diagram, const Rewrite& how, std::uint32_t kind);
  void push_shifted(std::uint32_t node, const Rewrite& how);
  void push_merged(std::uint32_t node, Interval values);

  template <class Compute>
  Diagram memoized(const Key& key, const Compute& compute);
  template <class Use>
  void for_each_overlap(std::uint32_t left, std::uint32_t right, const Use& use);
  template <class Combine>
  Diagram combine(std::uint32_t left, Diagram right, const Combine& of_both);
  template <class Change>
  Diagram with_changed_arcs(std::uint32_t node, const Change& change);

  std::vector<Interval> domains_;
  Work& work_;
  std::vector<Node> nodes_{2};
  std::vector<Arc> arcs_;
  std::vector<Arc> pending_;  ///< A stack of the arcs of the nodes that are being made.
  std::vector<Slot> slots_;   ///< A hash table of the nodes.
  std::vector<Memo> memos_;   ///< A cache, in which a new result replaces an old one.
  std::map<Rewrite, std::uint32_t> rewrite_kinds_;
  std::vector<std::uint32_t> counted_in_;  ///< For each node, the last census that came to it.
  std::uint32_t censuses_ = 0;
};

}  // namespace cine::flow
