#pragma once

#include "compiler/bake/pack.hpp"
#include "compiler/geometry/scenery.hpp"

// What the camera and the cast do in a play, as the real player and director give it. The rules of
// the picture judge these frames, and work out no camera of their own.

namespace cine::footage {

/// The most members of one asset whose places are followed.
inline constexpr std::size_t kMaxCast = 64;

/// What the camera does for one shot, one key or one order.
struct Move {
  const Place* place = nullptr;
  Time began = 0;
  bool continues = false;           ///< It goes on from the move before it, on the same track.
  bool is_one_tick = false;         ///< Scenes write a cut so, and a recorded move too.
  bool should_be_level = false;     ///< It is a dolly or a blend to a camera that has no roll.
  bool circles_its_target = false;  ///< The shot before it looked at the same thing.
  wire::MemberId subject;           ///< Whom it looks at.
  wire::MemberId carrier;           ///< The member at whose head the camera is meant to be.
};

/// How a frame follows the one before it.
enum class Link : std::uint8_t {
  Motion,   ///< Everything has moved there, near enough in a straight line.
  Instant,  ///< No time has passed, but someone may have been placed or turned.
  Cut,
};

/// Where someone's place is up to the game, the camera is worked out with them at the origin, and
/// the `knows_` members say what can be relied on.
struct Frame {
  Time time = 0;
  CameraPose camera;
  std::optional<Vec3> look_point;  ///< Only if its offset from the camera is known.
  double fade = 0;
  double bars = 0;
  std::uint32_t move = wire::kNone;  ///< None while the game has the camera.
  Link link = Link::Motion;
  bool knows_position = false;
  bool knows_rotation = false;  ///< Its position is then known too.
  bool knows_height = false;    ///< Above the ground.

  bool is_black() const { return fade >= 0.99; }
};

/// One member in one frame.
struct Figure {
  Vec3 feet{0};
  const Place* cause = nullptr;  ///< The walk, the key or the placing that has put it there.
  bool is_known = false;
};

/// A shot's or a camera track's turn on the screen, which lasts until the next one's.
struct ShotStart {
  const Place* place = nullptr;
  Time time = 0;
  bool is_cut = true;
  bool has_known_length = true;
};

struct Line {
  wire::MemberId speaker;
  wire::TextId text;
  Time begins = 0;
  Time ends = 0;
  bool begins_a_play = false;  ///< Of a dialogue, so it is no answer to the line before.
};

/// One of the plays that a dialogue is filmed in.
struct DialoguePlay {
  std::string entry;
  std::vector<std::uint32_t> choices;
};

/// A dialogue's stay in one of its own nodes.
struct Visit {
  Time began = 0;
  wire::NodeId node;
  std::size_t play = 0;
  std::size_t choices = 0;  ///< How many of that play's choices lead to it.
};

struct Footage {
  /// In order of time. They are closer together where the camera turns or its path bends.
  std::vector<Frame> frames;
  std::vector<Move> moves;
  std::vector<ShotStart> shots;  ///< Only for a scene or a cue sheet.
  std::vector<Line> lines;
  std::vector<wire::MemberId> cast;  ///< Those whose place is known at some time.
  std::vector<ir::Body> bodies;      ///< One for each of `cast`.
  std::vector<Figure> figures;       ///< One for each of `cast`, frame after frame.
  std::vector<DialoguePlay> plays;   ///< This and `visits` are only for a dialogue.
  std::vector<Visit> visits;
  Time end = 0;

  std::span<const Figure> figures_in(std::size_t frame) const {
    return std::span(figures).subspan(frame * cast.size(), cast.size());
  }

  /// The frame must have a move.
  const Move& move_in(std::size_t frame) const { return moves[frames[frame].move]; }

  /// The frame that a frame's motion began in; itself after a cut or a placing.
  std::size_t motion_start(std::size_t frame) const {
    return frames[frame].link == Link::Motion ? frame - 1 : frame;
  }

  /// A member's index in `cast`.
  std::optional<std::size_t> role_of(wire::MemberId member) const {
    const auto found = std::ranges::find(cast, member);
    if (found == cast.end()) return {};
    return static_cast<std::size_t>(found - cast.begin());
  }
};

/// A project's only rig. It films the dialogues, and its obstacles count in every asset.
struct Rig {
  BakedPack pack;
  std::shared_ptr<const geometry::Scenery> set;
  std::vector<wire::Shape> obstacles;
  std::map<std::string, ir::Body, std::less<>> stand_ins;
};

/// The scenery around an asset.
class Surroundings {
 public:
  /// `rig` may be null.
  Surroundings(const ir::Asset& asset, const Rig* rig);

  const geometry::Scenery* set() const { return set_; }
  bool is_empty() const { return set_ == nullptr && obstacles_.empty(); }

  /// The first thing on the straight way between two points. An obstacle has no name.
  std::optional<geometry::Scenery::Hit> cast(const Vec3& from, const Vec3& to) const;

 private:
  const geometry::Scenery* set_;
  std::span<const wire::Shape> obstacles_;
};

/// Plays an asset that is valid and has its bounds, with walks at their pace. There are no frames
/// if it has no picture to judge. `rig` may be null.
Footage film(const ir::Asset& asset, const Rig* rig);

/// The share of the way between two points at which that is nearest to the origin.
inline double share_nearest_origin(const Vec3& from, const Vec3& to) {
  const Vec3 way = to - from;
  return way == kZero ? 0 : std::clamp(-glm::dot(from, way) / glm::dot(way, way), 0.0, 1.0);
}

/// Whether a key is a cut: a step, or a leap from the tick before.
bool is_cut(const Key& from, const Key& to);

}  // namespace cine::footage
