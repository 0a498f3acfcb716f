#include "runtime/player/options.hpp"

#include "runtime/format/conditions.hpp"
#include "runtime/player/variables.hpp"

namespace cine::play {
namespace {

using namespace wire;

Guard guard_of(const Player& player, OptionId option) {
  const auto row = player.asset.find_by_key<Section::Guards>(option);
  return row ? player.asset[row] : Guard{};
}

bool passes_tests(const Player& player, const Option& option) {
  if (option.once && player.onces[option.once.index].used) return false;
  return holds(
      option.condition, [&](Condition test) { return player.asset[Id<Section::Tests>{test}]; },
      [&](FlagId flag) { return player.flags[flag.index].value; });
}

bool is_marked(const Player& player, const Guard& guard) {
  return guard.mark && player.variables[guard.mark.index].value.number != 0;
}

/// An option that is closed for another reason does not have its condition evaluated.
bool is_open(const Player& player, OptionId option, Evaluation& evaluation) {
  const Guard guard = guard_of(player, option);
  if (!passes_tests(player, player.asset[option]) || is_marked(player, guard)) return false;
  return !guard.condition || evaluation.number(guard.condition) != 0;
}

std::uint32_t last_open(const Player& player, std::uint32_t end) {
  while (end > 0 && !is_offered(player, end - 1)) --end;
  return end > 0 ? end - 1 : kNone;
}

/// Any open option but the previous one, unless that is the only one.
std::uint32_t random_open(const Player& player, std::uint32_t end, std::uint32_t previous,
                          story::Random& random) {
  std::uint32_t candidates = 0;
  for (std::uint32_t index = 0; index < end; ++index) {
    if (index != previous && is_offered(player, index)) ++candidates;
  }
  if (candidates == 0) return first_offered(player, 0, end);
  std::uint32_t left = random.below(candidates);
  for (std::uint32_t index = 0;; ++index) {
    if (index != previous && is_offered(player, index) && left-- == 0) return index;
  }
}

double views_of(const Player& player, const Guard& guard) {
  return guard.views ? player.variables[guard.views.index].value.number : 0;
}

std::uint32_t least_seen_open(const Player& player, std::uint32_t end, story::Random& random) {
  const Range<Section::Options> options = player.node().options;
  const auto turn_of = [&](std::uint32_t index) {
    const Guard guard = guard_of(player, options[index]);
    return std::pair(views_of(player, guard), guard.rank);
  };
  std::pair<double, std::uint32_t> first_turn;
  std::uint32_t ties = 0;
  for (std::uint32_t index = 0; index < end; ++index) {
    if (!is_offered(player, index) || (ties > 0 && turn_of(index) > first_turn)) continue;
    ties = ties > 0 && turn_of(index) == first_turn ? ties + 1 : 1;
    first_turn = turn_of(index);
  }
  if (ties == 0) return kNone;
  std::uint32_t left = random.below(ties);
  for (std::uint32_t index = 0;; ++index) {
    if (is_offered(player, index) && turn_of(index) == first_turn && left-- == 0) return index;
  }
}

std::uint32_t apply_pick(Player& player, const Pick& pick, std::uint32_t ways,
                         Evaluation& evaluation) {
  if (pick.order == PickOrder::LeastSeen) return least_seen_open(player, ways, evaluation.random());
  const double saved_place = player.variables[pick.place.index].value.number;
  const auto place = static_cast<std::uint32_t>(std::clamp<double>(saved_place, 0, ways));
  if (pick.order == PickOrder::Random)
    return random_open(player, ways, place - 1, evaluation.random());
  const std::uint32_t later =
      pick.order == PickOrder::First ? kNone : first_offered(player, place, ways);
  if (later != kNone) return later;
  return pick.order == PickOrder::Sequence ? last_open(player, ways)
                                           : first_offered(player, 0, ways);
}

std::optional<Pick> pick_of(const Player& player) {
  const auto row = player.asset.find_by_key<Section::Picks>(player.play.node.id);
  if (!row || player.node().options.count == 0) return {};
  return player.asset[row];
}

std::uint32_t ways_of(const Player& player, const Pick& pick) {
  return player.node().options.count - (pick.has_else ? 1 : 0);
}

}  // namespace

void evaluate_guards(Player& player, Evaluation& evaluation) {
  const Range<Section::Options> options = player.node().options;
  for (std::uint32_t index = 0; index < options.count && index < player.open_options.size();
       ++index)
    player.open_options[index] = is_open(player, options[index], evaluation);
}

bool is_offered(const Player& player, std::uint32_t index) {
  if (index < player.open_options.size()) return player.open_options[index];
  return passes_its_tests(player, index);
}

bool passes_its_tests(const Player& player, std::uint32_t index) {
  return passes_tests(player, player.asset[player.node().options[index]]);
}

bool is_plainly_open(const Player& player, std::uint32_t index) {
  const OptionId id = player.node().options[index];
  const Option option = player.asset[id];
  const Guard guard = guard_of(player, id);
  const auto markup = player.asset.find_by_key<Section::Markup>(option.text);
  const bool has_values = markup && player.asset[markup].inserts.count > 0;
  return !guard.condition && !has_values && !is_marked(player, guard) &&
         passes_tests(player, option);
}

std::uint32_t first_offered(const Player& player, std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t index = first; index < end; ++index) {
    if (is_offered(player, index)) return index;
  }
  return kNone;
}

std::uint32_t choose_way(Player& player, Evaluation& evaluation) {
  const Range<Section::Options> options = player.node().options;
  if (const std::optional<Pick> pick = pick_of(player)) {
    evaluate_guards(player, evaluation);
    const std::uint32_t way = apply_pick(player, *pick, ways_of(player, *pick), evaluation);
    return way == kNone && pick->has_else ? options.count - 1 : way;
  }
  for (std::uint32_t index = 0; index < options.count; ++index) {
    if (is_open(player, options[index], evaluation)) return index;
  }
  return kNone;
}

void mark_taken(Player& player, std::uint32_t index) {
  const OptionId option = player.node().options[index];
  if (const OnceId once = player.asset[option].once) player.onces[once.index].used = true;
  const Guard guard = guard_of(player, option);
  if (guard.mark) set_variable(player, guard.mark, {ValueType::Bool, 1});
  if (guard.views) set_variable(player, guard.views, {ValueType::Int, views_of(player, guard) + 1});
  const std::optional<Pick> pick = pick_of(player);
  if (pick && pick->place && index < ways_of(player, *pick))
    set_variable(player, pick->place, {ValueType::Int, index + 1.0});
}

}  // namespace cine::play
