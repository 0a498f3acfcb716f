#pragma once

#include <set>

#include "validate/flow/model/program.hpp"

// How a set of assets uses each variable and function. That decides which of its values the prover
// has to tell apart.

namespace cine::flow {

struct Usage {
  std::set<double> written;   ///< The constants that it is given.
  std::set<double> compared;  ///< The constants that it is compared with.
  std::int64_t largest_rise = 0;
  std::int64_t largest_fall = 0;
  std::int64_t sum_of_steps = 0;
  std::uint32_t ways = 0;  ///< For the place of a pick.
  bool counts_views = false;
  bool is_awaited = false;
  bool has_computed_write = false;  ///< It gets something other than a constant or a constant step.
  bool has_computed_read = false;   ///< It is read other than by a comparison with a constant.
};

class UsageSurvey {
 public:
  explicit UsageSurvey(const Terms& terms) : terms_(terms) {}

  /// Adds the asset and those that it plays, unless they have been added.
  void add(const ir::Asset& asset);

  /// Adds a condition that belongs to no option.
  void add_condition(const ir::Asset& asset, wire::ExpressionId condition);

  const Usage& of_variable(std::string_view name) { return variables_[name]; }
  const Usage& of_function(std::string_view name) { return functions_[name]; }

 private:
  void add_cue(const ir::Asset& asset, const ir::Cue& cue);
  void add_assignment(const ir::Asset& asset, const wire::Assign& assign);
  void add_reads(const ir::Asset& asset, wire::ExpressionId id, bool is_condition);
  Usage* usage_read_by(const ir::Asset& asset, wire::ExpressionId id);
  std::optional<double> constant_of(const ir::Asset& asset, wire::ExpressionId id) const;

  const Terms& terms_;
  std::set<const ir::Asset*> assets_;
  std::unordered_map<std::string_view, Usage> variables_;
  std::unordered_map<std::string_view, Usage> functions_;
};

/// Fills in how a variable is tracked, from its type, range, start and role. With `is_new_game`,
/// one that the story owns only needs the values that it can come to from its start.
void choose_domain(Variable& variable, const Usage& usage, bool is_new_game, const Terms& terms);

}  // namespace cine::flow
