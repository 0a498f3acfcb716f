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

/// Lets an allowance of a rule count as used where a finding has been folded into that of its
/// cause.
void keep_allowance(const ir::Asset& asset, const Rule& rule, const Place& place, Reporter& report);

/// Ends a sentence about something that is never played with how many nodes are behind it, if any.
std::string and_nodes_behind(std::size_t count, std::string_view which);

}  // namespace cine::validate
