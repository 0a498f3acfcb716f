#include "runtime/player/channels.hpp"
#include "validate/footage/filming.hpp"

// No cue of a scene changes its picture, so the player's channels are sampled without a player.

namespace cine::footage {
namespace {

/// A time at which some channel has a key.
struct KeyTime {
  Time time = 0;
  Link link = Link::Motion;
  Time leap = 1;  ///< Unless `link` is a motion, how long before it the last frame comes.
};

class SceneFilmer : FrameChooser {
 public:
  SceneFilmer(const ir::Asset& scene, bool has_scenery)
      : scene_(scene),
        pack_(BakedPack::bake(std::array{&scene})),
        view_(play::unwrap(pack_.assets().front())) {
    footage.end = scene.nodes.rows().front().end;
    for (const wire::MemberId id : scene.members.ids()) add_actor(id);
    legs_.resize(footage.cast.size());
    can_be_blocked = has_scenery || footage.cast.size() > 1;
    const std::span<const ir::Channel> cameras = scene.channels[scene.cameras];
    for (std::size_t index = 0; index < cameras.size(); ++index)
      add_camera(cameras[index], index + 1 < cameras.size()
                                     ? cameras[index + 1].keys.front().key.time()
                                     : kEndOfTime);
  }

  Footage run() {
    times_.push_back({footage.end});
    std::ranges::sort(times_, {}, [](const KeyTime& each) {
      return std::tuple(each.time, -each.leap, -static_cast<int>(each.link));
    });
    footage.frames.reserve(3 * times_.size());
    add(0, Link::Cut);
    for (const KeyTime& next : times_) {
      if (next.time <= footage.frames.back().time) continue;
      const bool cast_moves = can_be_blocked && footage.frames.back().time < cast_rests_from_;
      add_until(next.link == Link::Motion ? next.time : next.time - next.leap, cast_moves);
      if (next.link != Link::Motion) add(next.time, next.link);
    }
    return std::move(footage);
  }

 private:
  void add_actor(wire::MemberId id) {
    const ir::Member& actor = scene_.members[id];
    if (footage.cast.size() == kMaxCast || (!actor.has_known_start && actor.channels.count == 0))
      return;
    footage.cast.push_back(id);
    footage.bodies.push_back(actor.body);
    for (const ir::Channel& channel : scene_.channels[actor.channels]) {
      for (const ir::Keyframe& frame : channel.keys) {
        const bool is_placed = &frame == channel.keys.data() || frame.key.easing == Easing::Step;
        times_.push_back({frame.key.time(), is_placed ? Link::Instant : Link::Motion});
      }
      cast_rests_from_ = std::max(cast_rests_from_, channel.keys.back().key.time());
    }
  }

  void add_camera(const ir::Channel& channel, Time hidden_from) {
    first_moves_.push_back(static_cast<std::uint32_t>(footage.moves.size()));
    footage.shots.push_back({&channel.keys.front().place, channel.keys.front().key.time()});
    times_.push_back({channel.keys.front().key.time(), Link::Cut});
    for (std::size_t index = 1; index < channel.keys.size(); ++index) {
      const Key& from = channel.keys[index - 1].key;
      const auto& [to, place] = channel.keys[index];
      footage.moves.push_back({.place = &place,
                               .began = from.time(),
                               .continues = index > 1,
                               .is_one_tick = to.tick - from.tick == 1,
                               .subject = channel.target_actor});
      if (to.time() >= hidden_from) continue;
      const bool holds = to.position == from.position && to.heading.yaw == from.heading.yaw &&
                         to.heading.pitch == from.heading.pitch &&
                         to.fov_degrees == from.fov_degrees;
      if (holds || !is_cut(from, to)) {
        times_.push_back({to.time()});
        continue;
      }
      times_.push_back({to.time(), Link::Cut, to.easing == Easing::Step ? 1 : to.tick_length});
      footage.shots.push_back({&place, to.time()});
    }
  }

  bool is_known(wire::MemberId actor, Time time) const {
    const ir::Member& member = scene_.members[actor];
    return member.has_known_start ||
           (member.channels.count > 0 &&
            scene_.channels[member.channels].front().keys.front().key.time() <= time);
  }

  Frame frame_at(Time time) override {
    Frame frame{.time = time};
    if (!play::sample_camera(view_, time, camera_leg_, frame.camera)) return frame;
    frame.move =
        first_moves_[camera_leg_.channel.index - scene_.cameras.first] + camera_leg_.key - 1;
    const wire::MemberId subject = footage.moves[frame.move].subject;
    frame.knows_position = frame.knows_height = true;
    frame.knows_rotation = !subject || is_known(subject, time);
    if (frame.knows_rotation) frame.look_point = play::look_point(view_, camera_leg_, time);
    return frame;
  }

  Figure figure_at(std::size_t role, Time time) override {
    const wire::MemberId actor = footage.cast[role];
    play::ChannelLeg& leg = legs_[role];
    const std::optional<Vec3> feet = play::actor_position(view_, actor, time, leg);
    if (!leg.channel)
      return {feet.value_or(kZero), &scene_.members[actor].place,
              scene_.members[actor].has_known_start};
    const std::vector<ir::Keyframe>& keys = scene_.channels[leg.channel].keys;
    return {feet.value_or(kZero), &keys[time > keys.front().key.time() ? leg.key : 0].place, true};
  }

  const ir::Asset& scene_;
  BakedPack pack_;
  wire::AssetView view_;
  std::vector<KeyTime> times_;
  std::vector<std::uint32_t> first_moves_;  ///< For each camera channel.
  Time cast_rests_from_ = 0;
  play::ChannelLeg camera_leg_;
  std::vector<play::ChannelLeg> legs_;  ///< For each of the cast.
};

}  // namespace

Footage film_scene(const ir::Asset& scene, bool has_scenery) {
  return scene.channels.size() + scene.members.size() > 0 ? SceneFilmer(scene, has_scenery).run()
                                                          : Footage{};
}

}  // namespace cine::footage
