#include "cli/preview/record_nodes.hpp"

#include <numbers>
#include <utility>

#include "cli/preview/node_recording.hpp"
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
struct RecordingContext {
  const ir::Asset& asset;
  const cine_asset* baked;
  const cine_asset* rig;
  const LineIndex& lines;
  Recordings& recordings;
};

/// One play along a route. It skips through the nodes that are recorded already, and samples the
/// rest.
class RoutePlay {
 public:
  RoutePlay(const RecordingContext& context, const flow::Route& route,
            std::optional<std::size_t> number)
      : context_(context),
        game_({.choices = route.choices,
               .flags = route.flags,
               .answers = route.answers,
               .functions = route.functions,
               .seed = route.seed},
              context.rig),
        visits_left_(route.visits),
        number_(number) {
    if (context.asset.kind == wire::AssetKind::Dialogue)
      seat_speakers(context.asset, context.rig, game_);
    game_.after_handlers = [this](sim::Session* session, const cine_event& event) {
      if (session != nullptr && !is_over_) follow(*session, event);
    };
    game_.start(context.baked, route.entry);
  }

  void run() {
    try {
      game_.advance(0);
      while (!is_over_ && game_.due() != kNever) {
        if (recording_) recording_->sample(*game_.foreground());
        game_.advance((recording_ ? recording_->due() : game_.due()) - game_.time());
      }
    } catch (const Failure&) {
      // The play may leave a route that the analysis found, as when flags race. The nodes beyond
      // are recorded separately.
    }
  }

 private:
  /// All that a callee does belongs to the node that plays it. It takes the nearest way to its end.
  void follow_callee(sim::Session& session, const cine_event& event) {
    if (recording_) recording_->follow(session, event);
    if (recording_ && event.kind == CINE_EVENT_LINE_COMPLETE) recording_->sample(session);
    session.answer_unattended(event);
  }

  void follow(sim::Session& session, const cine_event& event) {
    if (event.asset != context_.baked) return follow_callee(session, event);
    if (event.kind == CINE_EVENT_NODE) return enter_node(session);
    if (recording_) recording_->follow(session, event);
    const bool is_left = event.kind == CINE_EVENT_LINE_COMPLETE ||
                         event.kind == CINE_EVENT_CHOICE || event.kind == CINE_EVENT_END;
    if (is_left) {
      finish_recording(session);
      is_over_ = visits_left_ == 0 || event.kind == CINE_EVENT_END;
    }
    if (is_over_) return;
    if (event.kind == CINE_EVENT_LINE_COMPLETE) session.player().press();
    if (sim::is_decision_point(event)) session.decide_as_asked(event);
  }

  void enter_node(sim::Session& session) {
    finish_recording(session);
    is_over_ = visits_left_ == 0;
    node_ = play::unwrap(session.player().get()).play.node.id;
    if (!is_over_) --visits_left_;
    if (!is_over_ && !context_.recordings.by_node[node_.index].empty()) {
      session.player().skip();
      return;
    }
    cine_player_stop_skipping(session.player().get());
    entered_ = game_.time();
    if (!is_over_) recording_.emplace(game_, context_.asset, context_.asset.nodes[node_]);
  }

  void finish_recording(const sim::Session& session) {
    if (!recording_) return;
    recording_->sample(session);
    JsonWriter json(JsonWriter::Layout::OneLine);
    recording_->write(context_.lines, json.begin_object());
    if (number_) json.key("play").number(static_cast<double>(*number_));
    json.key("entered").number(page_seconds(entered_));
    context_.recordings.by_node[node_.index] = json.end_object().take();
    recording_.reset();
  }

  const RecordingContext& context_;
  HeadlessGame game_;
  std::size_t visits_left_;
  std::optional<std::size_t> number_;
  wire::NodeId node_;
  Time entered_ = 0;
  std::optional<NodeRecording> recording_;
  bool is_over_ = false;
};

/// The nodes that links lead to. The farthest comes first, as the route to it passes many of the
/// others.
std::vector<wire::NodeId> farthest_first(const flow::Links& links) {
  std::vector<bool> is_found(links.graph.size());
  std::vector<wire::NodeId> nodes;
  for (const std::uint32_t entry : links.entries)
    std::ranges::copy(flow::claim_nodes(links.graph, {entry}, is_found), std::back_inserter(nodes));
  std::ranges::reverse(nodes);
  return nodes;
}

void record_unreached_nodes(ir::Asset& asset, const cine_asset* rig, const LineIndex& lines,
                            Recordings& recordings) {
  std::vector<flow::Route> routes;
  for (const wire::NodeId node : asset.nodes.ids()) {
    if (!recordings.by_node[node.index].empty()) continue;
    routes.push_back({.entry = fmt::format("(node {})", node.index), .visits = 1});
    asset.entries.add({asset.add_name(asset.strings.copy(routes.back().entry)), node});
  }
  if (routes.empty()) return;
  const BakedPack baked = BakedPack::bake(std::array{&std::as_const(asset)});
  for (const flow::Route& route : routes)
    RoutePlay({asset, baked.assets().front(), rig, lines, recordings}, route, {}).run();
}

}  // namespace

Recordings record_nodes(ir::Asset& asset, const flow::Links& links, const flow::Prover& prover,
                        const cine_asset* rig, const LineIndex& lines) {
  Recordings recordings{.by_node = std::vector<std::string>(asset.nodes.size())};
  const BakedPack baked = BakedPack::bake(std::array{&std::as_const(asset)});
  const RecordingContext context{asset, baked.assets().front(), rig, lines, recordings};
  for (const wire::NodeId node : farthest_first(links)) {
    if (!recordings.by_node[node.index].empty()) continue;
    const std::optional<flow::Route> route = prover.route_to(node);
    if (!route) continue;
    RoutePlay(context, *route, recordings.plays.size()).run();
    recordings.plays.push_back(flow::shell_command({&*route, 1}));
  }
  record_unreached_nodes(asset, rig, lines, recordings);
  return recordings;
}

}  // namespace cine::cli::preview
