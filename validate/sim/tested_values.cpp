#include "validate/sim/tested_values.hpp"

#include <set>

#include "compiler/base/strings.hpp"
#include "runtime/player/player.hpp"

namespace cine::sim {
namespace {

using wire::Section;

struct FlagUse {
  /// A value on each side of every comparison's edges, which is all that conditions can tell apart.
  std::set<std::int32_t> edges;
  std::set<std::int32_t> steps;  ///< What is added to it.
};

std::vector<FlagUse> flag_uses(const wire::AssetView& asset) {
  std::vector<FlagUse> uses(asset.all<Section::Flags>().count);
  for (const auto id : asset.all<Section::Tests>()) {
    const wire::Test test = asset[id];
    std::set<std::int32_t>& edges = uses[test.flag.index].edges;
    if (test.high != INT32_MAX) edges.insert({test.high, test.high + 1});
    if (test.low != INT32_MIN) edges.insert({test.low, test.low - 1});
  }
  for (const wire::CueId cue : asset.all<Section::Cues>()) {
    if (!asset.is<wire::AddToFlag>(cue)) continue;
    const auto add = asset.action<wire::AddToFlag>(cue);
    uses[add.flag.index].steps.insert(add.by);
  }
  return uses;
}

/// The answers worth trying for a flag, nearest to zero first. A counter may be added to between
/// the answer and its condition, so it is also tried a step before each edge, and far out on either
/// side.
std::vector<std::int32_t> answers_to_try(const FlagUse& use) {
  constexpr std::int32_t kFar = 1'000'000'000;
  std::set<std::int32_t> values = use.edges;
  for (const std::int64_t step : use.steps) {
    if (values.size() > kMostAnswers) break;
    values.insert({-kFar, kFar});
    for (const std::int32_t edge : use.edges)
      values.insert(static_cast<std::int32_t>(std::clamp<std::int64_t>(edge - step, -kFar, kFar)));
  }
  std::vector<std::int32_t> sorted(values.rbegin(), values.rend());
  std::ranges::stable_sort(sorted, {}, [](std::int64_t value) { return std::abs(value); });
  return sorted;
}

/// The answers worth trying for what an expression may read: small numbers, and the constants of
/// the expressions with their neighbours.
std::vector<StoryValue> constants_to_try(const cine_asset* asset) {
  std::set<StoryValue> values{false, true, -1.0, 0.0, 1.0, 2.0, 1e6, std::string("?")};
  for (const cine_asset* each : asset_and_callees(asset)) {
    const wire::AssetView view = play::unwrap(each);
    for (const wire::ExpressionId id : view.all<Section::Expressions>()) {
      const wire::Expression constant = view[id];
      if (constant.operation != wire::Operation::Constant || values.size() > kMostAnswers) continue;
      if (constant.text) values.emplace(std::string(view.name(constant.text)));
      values.insert({constant.number - 1, constant.number, constant.number + 1});
    }
  }
  return {values.begin(), values.end()};
}

std::vector<StoryValue> answers_to_try(const story::Declaration& declared,
                                       std::span<const StoryValue> constants) {
  std::set<StoryValue> values;
  for (const StoryValue& constant : constants) {
    if (const std::optional<story::Datum> accepted = declared.accept(as_datum(constant)))
      values.insert(copy_of(*accepted));
  }
  std::string_view members = declared.members != nullptr ? declared.members : "";
  while (!members.empty()) values.emplace(std::string(take_until(members, '\n')));
  return {values.begin(), values.end()};
}

}  // namespace

std::vector<TestedRange> tested_ranges(const cine_asset* asset) {
  std::vector<TestedRange> ranges;
  if (!depends_on_tests_alone(asset)) return ranges;
  for (const auto& [edges, steps] : flag_uses(play::unwrap(asset))) {
    TestedRange& range = ranges.emplace_back();
    if (edges.empty()) {
      range = {0, 0};
      continue;
    }
    if (steps.empty() || *steps.begin() >= 0) range.high = *edges.rbegin();
    if (steps.empty() || *steps.rbegin() <= 0) range.low = *edges.begin();
  }
  return ranges;
}

CandidateAnswers candidate_answers(const cine_asset* asset) {
  CandidateAnswers answers;
  for (const cine_asset* each : asset_and_callees(asset)) {
    const wire::AssetView view = play::unwrap(each);
    const std::vector<FlagUse> uses = flag_uses(view);
    for (const wire::FlagId flag : view.all<Section::Flags>()) {
      if (uses[flag.index].edges.empty()) continue;
      for (const std::int32_t value : answers_to_try(uses[flag.index]))
        answers[view.name_of(flag)].emplace_back(static_cast<double>(value));
    }
  }
  if (depends_on_tests_alone(asset)) return answers;
  const wire::AssetView view = play::unwrap(asset);
  const std::vector<StoryValue> constants = constants_to_try(asset);
  for (const wire::VariableId id : view.all<Section::Variables>()) {
    if (view[id].owner < wire::Owner::Hidden)
      answers[view.name_of(id)] = answers_to_try({view, id}, constants);
  }
  for (const wire::FlagId flag : view.all<Section::Flags>()) {
    for (const StoryValue& value : constants) {
      if (std::holds_alternative<double>(value) && as_flag_value(value))
        answers[view.name_of(flag)].push_back(value);
    }
  }
  return answers;
}

}  // namespace cine::sim
