#include "validate/rules/replay.hpp"

#include "compiler/bake/pack.hpp"
#include "compiler/base/failure.hpp"
#include "validate/sim/session.hpp"

namespace cine::validate {
namespace {

/// The last play of a witness stops at its last node, as it may never end.
bool follows_its_route(const flow::Route& route, bool is_last, bool stops_at_silent_laps,
                       sim::SavedStory& story) {
  const BakedPack pack = BakedPack::bake(std::array{route.asset});
  sim::WorldState world(
      {.choices = route.choices,
       .flags = route.flags,
       .answers = route.answers,
       .walks = route.finishes_tasks_at_once ? sim::Walks::Instant : sim::Walks::Paced,
       .functions = route.functions,
       .seed = route.seed,
       .stops_at_silent_laps = stops_at_silent_laps});
  world.variables.restore(story);
  sim::Session session(pack.assets().front(), world);
  Player& player = session.player();
  player.start(route.entry.empty() ? nullptr : route.entry.c_str());
  for (std::size_t entered = 0; !is_last || entered < route.nodes.size();) {
    const std::optional<cine_event> event = player.next();
    if (!event) {
      player.advance(cine_player_due(player.get()) - player.time());
      continue;
    }
    session.follow(*event);
    if (event->kind == CINE_EVENT_NODE &&
        (entered == route.nodes.size() || route.nodes[entered++] != event->node))
      return false;
    if (event->kind == CINE_EVENT_END) {
      story = world.variables.save();
      return entered == route.nodes.size();
    }
    session.answer_unattended(*event);
  }
  return true;
}

}  // namespace

bool replays(const flow::Witness& witness, bool gets_stuck) {
  sim::SavedStory story;
  return std::ranges::all_of(witness.plays, [&](const flow::Route& route) {
    const bool is_last = &route == &witness.plays.back();
    try {
      return follows_its_route(route, is_last, false, story);
    } catch (const Failure& failure) {
      return gets_stuck && is_last && failure.status() == Status::FaultyContent;
    }
  });
}

bool stop_at_silent_cycle(std::span<const flow::Route> plays) {
  if (std::ranges::none_of(plays, &flow::Route::has_silent_lap)) return false;
  sim::SavedStory story;
  try {
    for (const flow::Route& route : plays) follows_its_route(route, false, true, story);
  } catch (const Failure&) {
    return true;
  }
  return false;
}

}  // namespace cine::validate
