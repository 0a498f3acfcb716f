#include "validate/flow/prover.hpp"

#include "validate/flow/dead_content.hpp"
#include "validate/flow/fall_throughs.hpp"
#include "validate/flow/goals.hpp"
#include "validate/flow/live_steps.hpp"
#include "validate/flow/play_times.hpp"
#include "validate/flow/search/backward_search.hpp"
#include "validate/flow/silence.hpp"
#include "validate/flow/ways_out.hpp"

namespace cine::flow {
namespace {

/// The steps that all the hard questions of one prover share. They take a few seconds.
constexpr std::int64_t kReserve = 24'000'000;

/// What one question about a single node may take.
constexpr std::int64_t kStepsForOneNode = 500'000;

/// The game can also start a callee by itself, and so change the marks and picks that they share.
std::vector<StartedAsset> with_stateful_callees(const ir::Asset& asset) {
  std::vector<StartedAsset> all{StartedAsset::at_any_entry(asset)};
  for (const ir::Asset* callee : asset.callee_assets) {
    if (callee->variables.size() > 0) all.push_back(StartedAsset::at_any_entry(*callee));
  }
  return all;
}

/// A node has a beginning for each detour into it.
std::vector<LocationId> begins_of_own_node(const Conversation& conversation, wire::NodeId node) {
  std::vector<LocationId> begins;
  for (LocationId id = 0; id < conversation.locations.size(); ++id) {
    const Location& location = conversation.locations[id];
    if (location.begins_own_node() && location.node == node) begins.push_back(id);
  }
  return begins;
}

}  // namespace

Prover::Prover(const ir::Asset& asset, Scope scope)
    : program_(lower(
          scope == Scope::AllPlays ? with_stateful_callees(asset)
                                   : std::vector{StartedAsset::at_any_entry(asset)},
          nullptr, scope == Scope::AnyStart ? StoryValues::ChosenFreely : StoryValues::AnyInRange)),
      reserve_(scope >= Scope::OnePlay ? kReserve : 0),
      effort_(reserve_) {
  program_.is_one_play = scope != Scope::AllPlays;
}

Prover::Prover(std::span<const StartedAsset> assets, const ir::Game* game, Scope scope)
    : program_(lower(assets, game, StoryValues::FromNewGame)),
      reserve_(scope >= Scope::OnePlay ? kReserve : 0),
      effort_(reserve_) {
  program_.is_one_play = scope != Scope::AllPlays;
}

StuckVerdict Prover::stuck_plays(std::uint32_t asset) {
  StuckVerdict verdict{program_.conversations[asset].asset};
  prove_ways_out(program_, asset, effort_, verdict);
  prove_no_silent_cycles(program_, asset, effort_, verdict);
  const Conversation& conversation = program_.conversations[asset];
  if (!conversation.is_complete && !verdict.doubt_of_ways_out)
    verdict.doubt_of_ways_out = Doubt{.node = conversation.asset->entries.rows().front().node};
  return verdict;
}

std::vector<StuckPlay> Prover::fall_throughs(std::uint32_t asset) const {
  return find_fall_throughs(program_, asset);
}

const LiveSteps& Prover::live_steps() {
  if (live_steps_.empty()) live_steps_ = find_live_steps(program_, reserve_ / 4);
  return live_steps_;
}

std::vector<DeadContent> Prover::dead_content(
    const std::function<bool(const ir::Asset&)>& is_reported) {
  return find_dead_content(program_, live_steps(), is_reported);
}

GoalVerdict Prover::goal(std::uint32_t index) {
  return prove_goal(program_, index, effort_, live_steps());
}

PlayTimes Prover::times() const {
  return find_play_times(program_);
}

bool Prover::may_end_after(wire::NodeId node, const std::set<wire::NodeId>& avoided) const {
  const Conversation& conversation = program_.conversations.front();
  const std::vector<LocationId> begins = begins_of_own_node(conversation, node);
  if (begins.empty()) return false;
  DiagramsByLocation allowed;
  allowed.reserve(conversation.locations.size());
  for (const Location& each : conversation.locations)
    allowed.push_back(avoided.contains(each.outer_node) ? kNoStates : kAllStates);
  bool may_end = true;
  Work work(kStepsForOneNode);
  work.attempt(kStepsForOneNode, [&] {
    Solver solver(program_, work);
    BackwardSearch to_end(solver, {.allowed = &allowed});
    to_end.add_target(conversation, Conversation::kEnd, kAllStates);
    to_end.solve(conversation);
    BackwardSearch to_node(solver, {});
    for (const LocationId begin : begins)
      to_node.add_target(conversation, begin, to_end.at(conversation, begin));
    to_node.solve(conversation);
    may_end = !to_node.at(conversation, Conversation::kBegin).is_empty();
  });
  return may_end;
}

}  // namespace cine::flow
