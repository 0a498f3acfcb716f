#include "cli/preview/shoot.hpp"

#include <numbers>
#include <utility>

#include "cli/preview/take.hpp"
#include "compiler/bake/pack.hpp"
#include "compiler/base/failure.hpp"

namespace cine::cli::preview {
namespace {

/// Speakers have no place of their own, so those that the rig leaves out stand in a ring.
void seat_speakers(const ir::Asset& asset, const cine_asset* rig, HeadlessGame& game) {
  const double count = asset.members.size();
  const double radius = std::max(1.0, count / 4);
  for (const wire::MemberId member : asset.members.ids()) {
    const std::string id(asset[asset.members[member].id]);
    if (rig != nullptr && sim::HeadlessCameras::stand_in(rig, id)) continue;
    const double angle = 2 * std::numbers::pi * member.index / count;
    const Vec3 outwards{-std::cos(angle), 0, -std::sin(angle)};
    game.simulation().place(id, {outwards * radius, figure_rotation(heading_along(-outwards, {}))});
  }
}

/// What all the plays of one asset share.
struct Set {
  const ir::Asset& asset;
  const cine_asset* baked;
  const cine_asset* rig;
  const LineIndex& lines;
  Footage& footage;
};

/// One play along a route. It skips through the nodes that have a take, and samples the rest.
class RoutePlay {
 public:
  RoutePlay(const Set& set, const flow::Route& route, std::optional<std::size_t> number)
      : set_(set),
        game_({.choices = route.choices, .flags = route.flags, .answers = route.answers}, set.rig),
        visits_left_(route.visits),
        number_(number) {
    if (set.asset.kind == wire::AssetKind::Dialogue) seat_speakers(set.asset, set.rig, game_);
    game_.after_handlers = [this](sim::Session* session, const cine_event& event) {
      if (session != nullptr && !is_over_) follow(*session, event);
    };
    game_.start(set.baked, route.entry);
  }

  void run() {
    game_.advance(0);
    while (!is_over_ && game_.due() != kNever) {
      if (take_) take_->sample(*game_.foreground());
      game_.advance((take_ ? take_->due() : game_.due()) - game_.time());
    }
  }

 private:
  void follow(sim::Session& session, const cine_event& event) {
    if (event.kind == CINE_EVENT_NODE) return enter_node(session);
    if (take_) take_->follow(session, event);
    const bool is_left = event.kind == CINE_EVENT_LINE_COMPLETE ||
                         event.kind == CINE_EVENT_CHOICE || event.kind == CINE_EVENT_END;
    if (is_left) {
      close_take(session);
      is_over_ = visits_left_ == 0 || event.kind == CINE_EVENT_END;
    }
    if (is_over_) return;
    if (event.kind == CINE_EVENT_LINE_COMPLETE) session.player().press();
    if (sim::is_decision_point(event)) session.decide_as_asked(event);
  }

  void enter_node(sim::Session& session) {
    close_take(session);
    is_over_ = visits_left_ == 0;
    node_ = play::unwrap(session.player().get()).play.node.id;
    if (!is_over_) --visits_left_;
    if (!is_over_ && !set_.footage.takes[node_.index].empty()) {
      session.player().skip();
      return;
    }
    cine_player_stop_skipping(session.player().get());
    entered_ = game_.time();
    if (!is_over_) take_.emplace(game_, set_.asset, set_.asset.nodes[node_]);
  }

  void close_take(const sim::Session& session) {
    if (!take_) return;
    take_->sample(session);
    JsonWriter json(JsonWriter::Layout::OneLine);
    take_->write(set_.lines, json.begin_object());
    if (number_) json.key("play").number(static_cast<double>(*number_));
    json.key("entered").number(page_seconds(entered_));
    set_.footage.takes[node_.index] = json.end_object().take();
    take_.reset();
  }

  const Set& set_;
  HeadlessGame game_;
  std::size_t visits_left_;
  std::optional<std::size_t> number_;
  wire::NodeId node_;
  Time entered_ = 0;
  std::optional<Take> take_;
  bool is_over_ = false;
};

void play_route(const Set& set, const flow::Route& route, std::optional<std::size_t> number) {
  try {
    RoutePlay(set, route, number).run();
  } catch (const Failure&) {
    // Flags that race can close a way that the analysis found. What lies beyond is played alone.
  }
}

/// The state at the end of a shortest way to each node, the farthest first, as the way to that one
/// passes many of the others.
std::vector<std::uint32_t> goals_of(const ir::Asset& asset, const flow::StateGraph& story) {
  std::vector<bool> is_found(asset.nodes.size());
  std::vector<std::uint32_t> goals;
  for (std::uint32_t state = 0; state < story.states.size(); ++state) {
    const std::uint32_t node = story.states[state].node.index;
    if (!is_found[node]) goals.push_back(state);
    is_found[node] = true;
  }
  std::ranges::reverse(goals);
  return goals;
}

void play_the_rest_alone(ir::Asset& asset, const cine_asset* rig, const LineIndex& lines,
                         Footage& footage) {
  std::vector<flow::Route> routes;
  for (const wire::NodeId node : asset.nodes.ids()) {
    if (!footage.takes[node.index].empty()) continue;
    routes.push_back({.entry = fmt::format("(node {})", node.index), .visits = 1});
    asset.entries.add({asset.add_name(asset.strings.copy(routes.back().entry)), node});
  }
  if (routes.empty()) return;
  const BakedPack baked = BakedPack::bake(std::array{&std::as_const(asset)});
  for (const flow::Route& route : routes)
    play_route({asset, baked.assets().front(), rig, lines, footage}, route, {});
}

}  // namespace

Footage shoot(ir::Asset& asset, const flow::StateGraph& story, const cine_asset* rig,
              const LineIndex& lines) {
  Footage footage{.takes = std::vector<std::string>(asset.nodes.size())};
  const BakedPack baked = BakedPack::bake(std::array{&std::as_const(asset)});
  const Set set{asset, baked.assets().front(), rig, lines, footage};
  for (const std::uint32_t goal : goals_of(asset, story)) {
    if (!footage.takes[story.states[goal].node.index].empty()) continue;
    play_route(set, flow::route_to(asset, story, goal), footage.plays.size());
    footage.plays.push_back(flow::witness(asset, story, goal));
  }
  play_the_rest_alone(asset, rig, lines, footage);
  return footage;
}

}  // namespace cine::cli::preview
