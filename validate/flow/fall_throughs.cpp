#include "validate/flow/fall_throughs.hpp"

#include "validate/flow/search/reach.hpp"

namespace cine::flow {

std::vector<StuckPlay> find_fall_throughs(const Program& program, std::uint32_t index) {
  constexpr std::int64_t kStepsForOne = 200'000;
  constexpr std::int64_t kStepsForAll = 2'000'000;
  const Conversation& conversation = program.conversations[index];
  std::vector<StuckPlay> plays;
  std::set<wire::NodeId> found;
  Work work(kStepsForAll);
  for (LocationId id = 0; id < conversation.locations.size() && !work.is_used_up(); ++id) {
    const Location& choice = conversation.locations[id];
    if (!choice.falls_through || choice.is_in_callee || found.contains(choice.node)) continue;
    std::optional<Trace> trace;
    work.attempt(3 * kStepsForOne, [&] {
      work.spend(conversation.locations.size());
      Solver solver(program, work);
      trace = find_trace(solver, Target::at_location(program, index, id), kStepsForOne);
    });
    if (!trace) continue;
    found.insert(choice.node);
    plays.push_back({.kind = StuckKind::FallThrough,
                     .asset = choice.asset,
                     .node = choice.node,
                     .outer_node = choice.node,
                     .witness = witness_of(program, *trace)});
  }
  return plays;
}

}  // namespace cine::flow
