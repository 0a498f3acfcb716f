#include "runtime/player/frame.hpp"
#include "runtime/player/places.hpp"
#include "validate/footage/filming.hpp"
#include "validate/sim/session.hpp"

namespace cine::footage {
namespace {

using wire::Target;
using wire::TargetKind;

bool is_same_target(const Target& first, const Target& second) {
  return first.kind == second.kind && first.index == second.index && first.point == second.point;
}

class SheetFilmer : FrameChooser {
 public:
  SheetFilmer(const ir::Asset& sheet, bool has_scenery)
      : sheet_(sheet),
        pack_(BakedPack::bake(std::array{&sheet})),
        world_state_({.set = sheet.set}),
        session_(pack_.assets().front(), world_state_),
        player_(play::unwrap(session_.player().get())) {
    for (const wire::MemberId id : sheet.members.ids()) {
      const ir::Member& member = sheet.members[id];
      members_.push_back({&member.place, member.has_known_start});
      if (!member.has_known_start || footage.cast.size() == kMaxCast) continue;
      footage.cast.push_back(id);
      footage.bodies.push_back(member.body);
    }
    can_be_blocked = has_scenery || !footage.cast.empty();
    for (const ir::Cue& cue : sheet.cues.rows()) cues_.emplace_back(cue.index, &cue);
    std::ranges::sort(cues_);
  }

  Footage run() {
    Player& player = session_.player();
    player.start();
    while (take_events()) {
      const Time now = player.time();
      const Time due = cine_player_due(player.get());
      add(now, std::exchange(has_cut_, false) ? Link::Cut : Link::Instant);
      if (dolly_ends_ < due) add_until(dolly_ends_, known_walks_ > 0);
      add_until(due - 1, known_walks_ > 0);
      player.advance(due - now);
    }
    return std::move(footage);
  }

 private:
  struct MemberState {
    const Place* cause = nullptr;
    bool is_known = false;
    bool is_walking = false;
  };

  /// Returns false at the end.
  bool take_events() {
    while (const std::optional<cine_event> event = session_.player().next()) {
      session_.follow(*event);
      if (event->kind == CINE_EVENT_SHOT) begin_shot(cue_of(*event), event->time);
      if (event->kind == CINE_EVENT_WALK) begin_walk(cue_of(*event));
      if (event->kind == CINE_EVENT_SAY) begin_line(cue_of(*event), event->time);
      if (event->kind == CINE_EVENT_TASK_ENDED) end_walk(*event);
      footage.end = event->time;
      if (event->kind == CINE_EVENT_END) return false;
    }
    return true;
  }

  const ir::Cue& cue_of(const cine_event& event) const {
    return *std::ranges::lower_bound(cues_, event.index, {}, &IndexedCue::first)->second;
  }

  bool is_known(const Target& target) const {
    if (target.kind == TargetKind::Member) return members_[target.index].is_known;
    return target.kind != TargetKind::Mark || sheet_.marks[wire::MarkId{target.index}].placed;
  }

  /// What the camera's place is measured from.
  static Target anchor_of(const wire::Shot& shot) {
    return shot.follows ? Target{TargetKind::Member, shot.follows.index} : shot.pos;
  }

  void begin_shot(const ir::Cue& cue, Time time) {
    const auto& shot = std::get<wire::Shot>(cue.action);
    const wire::CueStyle style = sheet_.style_of(cue);
    const bool dollies = player_.play.presentation.dollies;
    const bool circles = shot_ != nullptr && is_same_target(shot_->look, shot.look) &&
                         is_known(anchor_of(*shot_)) && is_known(anchor_of(shot));
    const auto is_known_value = [&](const wire::Value& point) { return is_known(point.target); };
    dolly_from_ = knowledge_at(time);
    if (!std::ranges::all_of(sheet_.values[style.via], is_known_value)) dolly_from_ = {};
    shot_ = &shot;
    dolly_ends_ = dollies ? time + shot.over : time;
    has_cut_ = has_cut_ || !dollies;
    const bool is_in_person = shot.follows && glm::length(flat(shot.pos.point)) <=
                                                  sheet_.members[shot.follows].body.radius;
    footage.moves.push_back({.place = &cue.place,
                             .began = time,
                             .should_be_level = dollies && style.roll_degrees == 0,
                             .circles_its_target = dollies && circles,
                             .subject = shot.look.member(),
                             .carrier = is_in_person ? shot.follows : shot.pos.member()});
    footage.shots.push_back({&cue.place, time, !dollies, unknown_walks_ == 0});
  }

  void count_walk(const MemberState& member, int change) {
    if (member.is_walking) (member.is_known ? known_walks_ : unknown_walks_) += change;
  }

  /// Nobody knows how long a walk from or to an unknown place takes, nor a shot that waits for it.
  void begin_walk(const ir::Cue& cue) {
    const auto& walk = std::get<wire::Walk>(cue.action);
    MemberState& member = members_[walk.who.index];
    count_walk(member, -1);
    // A game may follow someone who is walking, where the world here goes to where they were.
    const bool chases = walk.to.member() && members_[walk.to.index].is_walking;
    member = {&cue.place, member.is_known && is_known(walk.to) && !chases, true};
    count_walk(member, 1);
    if (!member.is_known && !footage.shots.empty()) footage.shots.back().has_known_length = false;
  }

  void end_walk(const cine_event& ended) {
    if (ended.index == CINE_NONE) return;
    const ir::Cue& cue = cue_of(ended);
    const auto* walk = std::get_if<wire::Walk>(&cue.action);
    if (walk == nullptr || members_[walk->who.index].cause != &cue.place) return;
    count_walk(members_[walk->who.index], -1);
    members_[walk->who.index].is_walking = false;
  }

  void begin_line(const ir::Cue& cue, Time time) {
    const auto& say = std::get<wire::Say>(cue.action);
    if (!footage.lines.empty())
      footage.lines.back().ends = std::min(footage.lines.back().ends, time);
    footage.lines.push_back({say.who, say.text, time, time + say.lasts});
  }

  /// A frame with only its `knows_` members set.
  Frame knowledge_at(Time time) const {
    Frame frame{.time = time};
    if (shot_ == nullptr) return frame;
    frame.knows_height = time >= dolly_ends_;
    frame.knows_position =
        is_known(anchor_of(*shot_)) && (frame.knows_height || dolly_from_.knows_position);
    frame.knows_rotation = frame.knows_position && is_known(shot_->look) &&
                           (frame.knows_height || dolly_from_.knows_rotation);
    return frame;
  }

  /// Until the next event, all that a frame depends on is the player's clock.
  Frame frame_at(Time time) override {
    Frame frame = knowledge_at(time);
    frame.fade = player_.play.presentation.fade.level(time);
    frame.bars = player_.play.presentation.bars.level(time);
    if (shot_ == nullptr) return frame;
    frame.move = static_cast<std::uint32_t>(footage.moves.size() - 1);
    const Time now = std::exchange(player_.play.now, time);
    play::current_camera(player_, frame.camera);
    if (frame.knows_height &&
        (frame.knows_rotation || is_same_target(anchor_of(*shot_), shot_->look)))
      frame.look_point = play::resolve(player_, shot_->look, shot_->head);
    player_.play.now = now;
    return frame;
  }

  Figure figure_at(std::size_t role, Time time) override {
    const std::uint32_t member = footage.cast[role].index;
    return {session_.world().position(member, time), members_[member].cause,
            members_[member].is_known};
  }

  using IndexedCue = std::pair<std::uint32_t, const ir::Cue*>;

  const ir::Asset& sheet_;
  BakedPack pack_;
  sim::WorldState world_state_;
  sim::Session session_;
  play::Player& player_;
  std::vector<IndexedCue> cues_;  ///< In their written order.
  std::vector<MemberState> members_;
  int known_walks_ = 0;
  int unknown_walks_ = 0;
  const wire::Shot* shot_ = nullptr;
  Frame dolly_from_;
  Time dolly_ends_ = 0;
  bool has_cut_ = true;  ///< Since the last frame.
};

}  // namespace

Footage film_cue_sheet(const ir::Asset& sheet, bool has_scenery) {
  const auto is_shot = [](const ir::Cue& cue) {
    return std::holds_alternative<wire::Shot>(cue.action);
  };
  if (std::ranges::none_of(sheet.cues.rows(), is_shot) &&
      std::ranges::none_of(sheet.members.rows(), &ir::Member::has_known_start))
    return {};
  return SheetFilmer(sheet, has_scenery).run();
}

}  // namespace cine::footage
