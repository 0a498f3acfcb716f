#include <set>

#include "runtime/director/bodies.hpp"
#include "runtime/player/api_conversions.hpp"
#include "validate/footage/filming.hpp"
#include "validate/sim/simulation.hpp"

// A dialogue is played several times, each time by the options that have been taken least, until
// every order to the camera has been seen. The plays follow each other on one clock.

namespace cine::footage {
namespace {

constexpr int kPlaysOfAnEntry = 8;
constexpr std::size_t kMostPlays = 256;

/// A play is given up after so many nodes in a row that have been seen before.
constexpr int kMostRepeats = 300;

bool is_camera_order(const ir::Cue& cue) {
  return std::holds_alternative<wire::Camera>(cue.action);
}

class DialogueFilmer {
 public:
  DialogueFilmer(const ir::Asset& dialogue, const Rig& rig)
      : dialogue_(dialogue),
        rig_(rig.pack.assets().front()),
        pack_(BakedPack::bake(std::array{&dialogue})),
        simulation_({.set = rig.set}),
        is_visited_(dialogue.nodes.size()),
        times_taken_(dialogue.options.size()),
        unseen_orders_(std::ranges::count_if(dialogue.cues.rows(), is_camera_order)) {
    for (const wire::MemberId id : dialogue.members.ids()) {
      const auto stand_in = rig.stand_ins.find(dialogue[dialogue.members[id].id]);
      if (stand_in == rig.stand_ins.end() || footage_.cast.size() == kMaxCast) continue;
      footage_.cast.push_back(id);
      footage_.bodies.push_back(stand_in->second);
    }
  }

  Footage run() {
    std::size_t plays = 0;
    for (const wire::Entry& entry : dialogue_.entries.rows()) {
      if (is_visited_[entry.node.index]) continue;
      for (int round = 0; round < kPlaysOfAnEntry && unseen_orders_ > 0 && plays++ < kMostPlays;
           ++round) {
        has_tried_something_ = false;
        play_from(std::string(dialogue_[entry.name]));
        if (!has_tried_something_) break;
      }
    }
    footage_.end = now_;
    return std::move(footage_);
  }

 private:
  const direct::Director& director() const { return direct::unwrap(simulation_.director()); }

  void play_from(const std::string& entry) {
    simulation_.world_state().places.clear();
    simulation_.use_rig(rig_, now_);
    session_ = &simulation_.add_session(pack_.assets().front(), now_);
    Player& player = session_->player();
    player.start(entry.c_str());
    footage_.plays.push_back({entry, {}});
    move_ = wire::kNone;
    last_cut_ = kNoTime;
    repeats_ = calls_ = 0;
    knows_cover_ = knows_blend_start_ = false;
    answer_at_ = kNever;
    // Nothing is known in this frame, so no cut joins two plays.
    add_frame(Link::Cut);
    const std::size_t first_line = footage_.lines.size();
    while (take_events() && now_ < kMaxPlay) {
      const Time due = cine_player_due(player.get());
      const Time until = std::min(answer_at_, due != kNever ? session_->began + due : kNever);
      if (until == kNever) break;
      film_until(until);
      if (now_ == answer_at_) answer();
    }
    end_line();
    if (first_line < footage_.lines.size()) footage_.lines[first_line].begins_a_play = true;
    simulation_.drop_session(player.get());
  }

  /// Returns false once the play is over, or has nothing new to show.
  bool take_events() {
    while (const std::optional<cine_event> event = session_->player().next()) {
      if (event->kind == CINE_EVENT_CALL && calls_++ == 0) note_stances();
      simulation_.follow(*session_, *event, now_);
      if (calls_ == 0) follow_own(*event);
      if (event->kind == CINE_EVENT_RETURN && --calls_ == 0) restore_stances();
      if (event->kind == CINE_EVENT_LINE_COMPLETE || event->kind == CINE_EVENT_CHOICE)
        answer_at_ = now_ + sim::kReadingPause;
      if (event->kind == CINE_EVENT_END ||
          (event->kind == CINE_EVENT_NODE && ++repeats_ > kMostRepeats))
        return false;
    }
    return true;
  }

  // What another asset does is judged with that asset, and is left out here.

  void note_stances() {
    stances_.clear();
    for (const wire::MemberId id : footage_.cast)
      stances_.push_back(
          session_->stance(id.index, session_->player().time()).value_or(Transform{}));
    move_ = wire::kNone;
  }

  void restore_stances() {
    for (std::size_t role = 0; role < stances_.size(); ++role)
      session_->place(dialogue_[dialogue_.members[footage_.cast[role]].id], stances_[role],
                      session_->player().time());
  }

  const ir::Node& node() const { return dialogue_.nodes[session_->current_node().second]; }

  void follow_own(const cine_event& event) {
    if (event.kind == CINE_EVENT_NODE) {
      end_line();
      const std::uint32_t index = session_->current_node().second.index;
      if (!is_visited_[index]) {
        repeats_ = 0;
        index_orders(node());
      }
      is_visited_[index] = true;
      footage_.visits.push_back(
          {now_, {index}, footage_.plays.size() - 1, footage_.plays.back().choices.size()});
    }
    if (event.kind == CINE_EVENT_LINE)
      footage_.lines.push_back({{event.as.line.speaker.index}, node().text, now_, kNever});
    if (event.kind == CINE_EVENT_CAMERA) follow_order(event);
  }

  void end_line() {
    if (!footage_.lines.empty())
      footage_.lines.back().ends = std::min(footage_.lines.back().ends, now_);
  }

  void index_orders(const ir::Node& node) {
    for (const auto cues : {node.embedded, node.timeline}) {
      for (const ir::Cue& cue : dialogue_.cues[cues]) {
        if (const auto* order = std::get_if<wire::Camera>(&cue.action))
          orders_.try_emplace(
              {&node, cue.index, static_cast<cine_camera_op>(order->op), dialogue_[order->vcam]},
              &cue);
      }
    }
  }

  const ir::Cue* cue_of(const cine_event& event) const {
    const cine_camera_order& order = event.as.camera;
    const auto found =
        orders_.find({&node(), event.index, order.op, order.vcam != nullptr ? order.vcam : ""});
    return found != orders_.end() ? found->second : nullptr;
  }

  void follow_order(const cine_event& event) {
    const ir::Cue* cue = cue_of(event);
    if (cue != nullptr && seen_orders_.insert(cue).second) --unseen_orders_;
    const bool knew_camera = knows_camera();
    const std::uint32_t last_winner = director().state.winner.id;
    const cine_status status = cine_director_follow(simulation_.director(), &event);
    const cine_camera_order& order = event.as.camera;
    if (order.op == CINE_CAMERA_COVER && status == CINE_OK) {
      covered_ = {wire::MemberId{order.speaker.index}, wire::MemberId{order.listener.index}};
      knows_cover_ =
          footage_.role_of(covered_[0]) && (!covered_[1] || footage_.role_of(covered_[1]));
    }
    if (director().state.winner.id == last_winner && order.op != CINE_CAMERA_PLAY_TRACK) return;
    knows_blend_start_ = knew_camera;
    move_ = cue != nullptr ? static_cast<std::uint32_t>(footage_.moves.size()) : wire::kNone;
    if (cue == nullptr) return;
    const wire::ViewId view = director().showing();
    footage_.moves.push_back(
        {.place = &cue->place,
         .began = now_,
         .should_be_level =
             view && std::abs(camera_heading(director().row(view).rotation).roll) < 1,
         .subject = subject()});
  }

  /// Coverage may have had to show the other of the two, or both.
  wire::MemberId subject() const {
    if (const wire::ViewId view = director().showing()) {
      const wire::MemberId target = director().row(view).target;
      if (!target || director().views[view.index].is_on_track) return {};
      return play::unwrap(session_->asset())
          .find<wire::Section::Members>(director().asset.name_of(target));
    }
    const direct::CameraState& camera = director().state.cover;
    for (const wire::MemberId id : covered_) {
      const std::optional<Transform> stance =
          id ? session_->stance(id.index, session_->player().time()) : std::nullopt;
      if (stance &&
          std::abs(turned_back(camera.rotation, stance->position - camera.position).x) < 0.01)
        return id;
    }
    return {};
  }

  /// A person steers a camera in the first or the third person, so nobody knows where that is.
  bool knows_camera() const {
    if (!director().state.is_showing ||
        (direct::blend_progress(director()) < 1 && !knows_blend_start_))
      return false;
    const wire::ViewId view = director().showing();
    if (!view) return knows_cover_;
    const wire::View& row = director().row(view);
    const auto has_stand_in = [&](wire::MemberId id) { return !id || director().asset[id].placed; };
    return (!is_in_person(row.body) || director().views[view.index].is_on_track) &&
           has_stand_in(row.target) && has_stand_in(row.parent);
  }

  void add_frame(Link link) {
    auto output = sized<cine_output>();
    const bool is_known = cine_director_output(simulation_.director(), &output) &&
                          output.ortho_size == 0 && move_ != wire::kNone && knows_camera();
    const cine_frame shown = session_->player().frame();
    Frame& frame = footage_.frames.emplace_back(
        Frame{.time = now_, .fade = shown.fade, .bars = shown.bars, .move = move_});
    frame.camera = {from_public(output.camera.position), from_public(output.camera.rotation),
                    output.camera.fov};
    frame.link = std::exchange(last_cut_, output.last_cut) != output.last_cut ? Link::Cut : link;
    frame.knows_position = frame.knows_rotation = is_known;
    for (const wire::MemberId id : footage_.cast) {
      const std::optional<Transform> stance =
          simulation_.locate(dialogue_[dialogue_.members[id].id], now_);
      footage_.figures.push_back({stance.value_or(Transform{}).position, nullptr, calls_ == 0});
    }
  }

  /// The director's lags make it depend on the past, so it is stepped evenly while it moves.
  void film_until(Time until) {
    const Time step = std::max(kSecond / 60, (until - now_) / 512);
    add_frame(Link::Instant);
    const Time began = now_;
    while (now_ < until) {
      const bool moves = cine_director_is_blending(simulation_.director()) ||
                         cine_director_quiet_for(simulation_.director()) != CINE_NEVER;
      const Time elapsed = moves ? std::min(step, until - now_) : until - now_;
      now_ += elapsed;
      cine_director_advance(simulation_.director(), elapsed);
      for (auto event = sized<cine_event>(); cine_director_next(simulation_.director(), &event);)
        continue;
      add_frame(Link::Motion);
    }
    session_->player().advance(until - began);
  }

  void answer() {
    answer_at_ = kNever;
    Player& player = session_->player();
    // The player takes the time that has been added only when it is asked for an event.
    if (!take_events()) return;
    const std::vector<cine_option> options = player.options();
    std::optional<std::uint32_t> best;
    const auto taken = [&](std::uint32_t option) {
      return calls_ == 0 ? times_taken_[node().options.first + option] : 0;
    };
    for (std::uint32_t option = 0; option < options.size(); ++option) {
      if (options[option].offered && (!best || taken(option) < taken(*best))) best = option;
    }
    if (best && calls_ == 0 && times_taken_[node().options.first + *best]++ == 0)
      has_tried_something_ = true;
    if (best) footage_.plays.back().choices.push_back(*best);
    static_cast<void>(best ? player.choose(*best) : player.press());
  }

  const ir::Asset& dialogue_;
  const cine_asset* rig_;
  BakedPack pack_;
  sim::Simulation simulation_;
  Footage footage_;
  Time now_ = 0;
  std::vector<bool> is_visited_;
  std::vector<std::uint32_t> times_taken_;  ///< For each option.
  /// The orders of the visited nodes, by all that an event tells of them.
  std::map<std::tuple<const ir::Node*, std::uint32_t, cine_camera_op, std::string_view>,
           const ir::Cue*>
      orders_;
  std::set<const ir::Cue*> seen_orders_;
  std::ptrdiff_t unseen_orders_;

  // These are of the current play.
  sim::Session* session_ = nullptr;
  Time answer_at_ = kNever;
  Time last_cut_ = kNoTime;
  std::uint32_t move_ = wire::kNone;
  std::array<wire::MemberId, 2> covered_;
  std::vector<Transform> stances_;  ///< Of the cast, before a call.
  int repeats_ = 0;
  int calls_ = 0;
  bool knows_cover_ = false;
  bool knows_blend_start_ = false;
  bool has_tried_something_ = false;  ///< It has taken an option for the first time.
};

}  // namespace

Footage film_dialogue(const ir::Asset& dialogue, const Rig& rig) {
  return std::ranges::any_of(dialogue.cues.rows(), is_camera_order)
             ? DialogueFilmer(dialogue, rig).run()
             : Footage{};
}

}  // namespace cine::footage
