#include "compiler/read/yarn/saliency.hpp"

#include <numeric>

namespace cine::read::yarn {

int complexity_of(const Condition& condition) {
  int complexity = (condition.is_once ? 1 : 0) + (condition.test ? 1 : 0);
  if (!condition.test) return complexity;
  syntax::yarn::for_each_part(*condition.test, [&](const ExpressionNode& part) {
    if (part.word == "&&" || part.word == "||" || part.word == "^")
      complexity += static_cast<int>(part.operands.size()) - 1;
  });
  return complexity;
}

LooseEnds add_salient_branch(std::string label, ir::Node node,
                             std::span<const Candidate> candidates, ir::Saliency saliency,
                             ir::AssetBuilder& builder, NodeWriter& nodes) {
  std::vector<std::size_t> order(candidates.size());
  std::iota(order.begin(), order.end(), 0);
  const auto complexity = [&](std::size_t index) { return candidates[index].complexity; };
  if (saliency != ir::Saliency::First) std::ranges::stable_sort(order, std::greater{}, complexity);

  const bool counts_views = saliency >= ir::Saliency::BestLeastRecent && candidates.size() > 1;
  std::vector<ir::Option> ways;
  for (std::uint32_t place = 0; place < order.size(); ++place) {
    const Candidate& candidate = candidates[order[place]];
    ir::Option& way = ways.emplace_back(candidate.way);
    if (!counts_views) continue;
    const bool is_tied = saliency == ir::Saliency::RandomBestLeastRecent && place > 0 &&
                         complexity(order[place - 1]) == candidate.complexity;
    way.rank = is_tied ? ways[place - 1].rank : place;
    way.views = builder.add_hidden_variable("views:" + candidate.name, wire::ValueType::Int);
  }
  const bool has_else =
      std::ranges::all_of(ways, [](const ir::Option& way) { return way.guard || way.mark; });
  if (has_else) ways.push_back({.place = node.place, .origin = ir::Option::Origin::Implied});
  if (counts_views) node.pick = {.order = wire::PickOrder::LeastSeen, .has_else = has_else};
  node.exit = wire::Exit::Branch;

  const LooseEnds sorted = nodes.add_fork(std::move(label), node, ways);
  if (has_else) nodes.resume(sorted.back());
  LooseEnds written(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) written[order[place]] = sorted[place];
  return written;
}

}  // namespace cine::read::yarn
