#pragma once

#include "validate/rules/check.hpp"

// The rules on where plays can go. The prover finds what breaks them, and story_findings.hpp
// reports it.

namespace cine::validate {

struct StoryRules {
  const Rule& no_way_out;
  const Rule& silent_cycle;
  const Rule& empty_choice;
  const Rule& unreachable_node;
  const Rule& unreachable_option;
  const Rule& unproved;
  const Rule& goal_unreachable;
  const Rule& goal_lost;
};

const StoryRules& story_rules();

/// Call it where a finding is left out because its cause is reported instead. A `cine: allow` for
/// the rule at that place then counts as used, and does not raise `unused-allow`.
void keep_allowance(const ir::Asset& asset, const Rule& rule, const Place& place, Reporter& report);

/// Ends a sentence about something that is never played with how many nodes are behind it, if any.
/// `which` joins the clause on: "or to" gives ", or to the 3 nodes behind it".
std::string and_nodes_behind(std::size_t count, std::string_view which);

}  // namespace cine::validate
