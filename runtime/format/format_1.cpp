#include "runtime/format/frozen.hpp"
#include "runtime/format/snapshot_io.hpp"

// What has been released of format 1, as static assertions. Lines may be added here, and never
// changed: games have stored files that depend on each of them.

namespace cine::wire {
namespace {

template <class Row, std::uint16_t kTag, std::size_t kSize, std::uint32_t kLayoutHash>
constexpr bool is_frozen_row() {
  static_assert(Row::kSection == Section{kTag},
                "A released section keeps its tag. Add a new section at the end of `Section`.");
  return is_frozen<Row, kSize, kLayoutHash>();
}

template <class Action, std::size_t kKind, std::size_t kSize, std::uint32_t kLayoutHash>
constexpr bool is_frozen_action() {
  static_assert(Actions::index_of<Action>() == kKind,
                "A released action keeps its number. Add a new action at the end of `Actions`.");
  return is_frozen<Action, kSize, kLayoutHash>();
}

// The containers of packs and snapshots.
static_assert(is_frozen<Header, 24, 0x95EDEF7E>());
static_assert(is_frozen<DirectoryEntry, 12, 0xE9B6C706>());
static_assert(is_frozen<SnapshotHeader, 16, 0xB2723F69>());
static_assert(is_frozen<ChunkHeader, 8, 0x257C0346>());
static_assert(
    keep_their_numbers<Section::Names, Section::Assets, Section::TextBytes, Section::Clusters>());
static_assert(Section::Actions == Section{15} && kSharedSections == 4 && kOriginalSections == 33 &&
                  kOriginalActions == 27 && kCoreChunk.tag == 1,
              "These numbers are released. What is added to the format needs no change to them.");
static_assert(kSecond == 705'600'000 && kTick == 35'280'000 && kNoTime == -1 &&
                  kNone == 0xFFFFFFFF && kAlways == 0xFFFFFFFF && kNotAtAll == 0xFFFFFFFE &&
                  CompactKey::kStepsPerDegree == 100,
              "Stored files depend on these units and marker values, so they cannot change.");
static_assert(kExpressionsFeature == 1 && kCallsFeature == 2 && kCommandsFeature == 4,
              "A released feature keeps its bit. Give a new feature an unused one.");

// Each row, with its section's tag, its size and the hash of its layout.
static_assert(is_frozen_row<Asset, 1, 127, 0x6D9828C4>());
static_assert(is_frozen_row<Member, 4, 114, 0x01254BE3>());
static_assert(is_frozen_row<Mark, 5, 29, 0xACBCC95D>());
static_assert(is_frozen_row<Flag, 6, 4, 0xE9DF1445>());
static_assert(is_frozen_row<CustomKind, 7, 4, 0xE9DF1445>());
static_assert(is_frozen_row<Entry, 8, 8, 0x0BD21C34>());
static_assert(is_frozen_row<Node, 9, 41, 0x2D94BB34>());
static_assert(is_frozen_row<Delivery, 10, 28, 0x4FFB036A>());
static_assert(is_frozen_row<Option, 11, 16, 0x6738B8FF>());
static_assert(is_frozen_row<Once, 12, 8, 0x7FA6E1AC>());
static_assert(is_frozen_row<Test, 13, 20, 0xB9020510>());
static_assert(is_frozen_row<Cue, 14, 22, 0xF041F481>());
static_assert(is_frozen_row<Value, 16, 46, 0x587980EB>());
static_assert(is_frozen_row<Channel, 17, 78, 0x75495620>());
static_assert(is_frozen_row<CompactKey, 18, 20, 0xE730773D>());
static_assert(is_frozen_row<WideKey, 19, 54, 0xEEA28A82>());
static_assert(is_frozen_row<Aim, 20, 48, 0x4600232C>());
static_assert(is_frozen_row<Text, 21, 24, 0xA922A41A>());
static_assert(is_frozen_row<Anchor, 22, 8, 0x3E2F27A3>());
static_assert(is_frozen_row<RouteStep, 23, 20, 0xBEEDDF5A>());
static_assert(is_frozen_row<LoopStep, 24, 4, 0x4C389DCC>());
static_assert(is_frozen_row<Track, 25, 46, 0x56FD6A43>());
static_assert(is_frozen_row<Point, 26, 32, 0xF984C419>());
static_assert(is_frozen_row<Rig, 27, 98, 0xCE72C548>());
static_assert(is_frozen_row<View, 28, 263, 0xC1092078>());
static_assert(is_frozen_row<Modifier, 29, 63, 0xD898CBEC>());
static_assert(is_frozen_row<Volume, 30, 130, 0x031F4753>());
static_assert(is_frozen_row<Interest, 31, 98, 0x106F5883>());
static_assert(is_frozen_row<Obstacle, 32, 81, 0x544440E3>());
static_assert(is_frozen_row<Variable, 33, 44, 0x026210AD>());
static_assert(is_frozen_row<Function, 34, 5, 0x8904196F>());
static_assert(is_frozen_row<Expression, 35, 29, 0x10ACE1BE>());
static_assert(is_frozen_row<Guard, 36, 20, 0x1FA722D6>());
static_assert(is_frozen_row<Pick, 37, 10, 0xD3E7BE7B>());
static_assert(is_frozen_row<Workspace, 38, 17, 0x76A7BC14>());
static_assert(is_frozen_row<Insert, 39, 9, 0xED438CBC>());
static_assert(is_frozen_row<TextSpan, 40, 28, 0xDBCD1A72>());
static_assert(is_frozen_row<Markup, 41, 28, 0x3CA2976A>());
static_assert(is_frozen_row<SpeakerName, 42, 8, 0x8CC39902>());
static_assert(is_frozen_row<Callee, 43, 5, 0x311BF4EE>());
static_assert(is_frozen_row<EntryBounds, 44, 17, 0xDADADA4C>());

// Each action, with its number, its size and the hash of its layout.
static_assert(is_frozen_action<PlayClip, 0, 17, 0x3D5E6BEB>());
static_assert(is_frozen_action<Gesture, 1, 8, 0xE4E57C6B>());
static_assert(is_frozen_action<Walk, 2, 61, 0x3EB0E1A1>());
static_assert(is_frozen_action<Face, 3, 33, 0xEBEA3CA9>());
static_assert(is_frozen_action<Say, 4, 20, 0x4FC86545>());
static_assert(is_frozen_action<Wait, 5, 8, 0xC02F0A29>());
static_assert(is_frozen_action<Shot, 6, 87, 0x5072EDBE>());
static_assert(is_frozen_action<Fade, 7, 16, 0xE28D8E5D>());
static_assert(is_frozen_action<Bars, 8, 9, 0x7AE13AC7>());
static_assert(is_frozen_action<Shake, 9, 16, 0x9A578F77>());
static_assert(is_frozen_action<Sound, 10, 53, 0x58C717BD>());
static_assert(is_frozen_action<Music, 11, 4, 0xE9DF1445>());
static_assert(is_frozen_action<Prepare, 12, 29, 0x8CD7EC42>());
static_assert(is_frozen_action<Custom, 13, 24, 0xB728513A>());
static_assert(is_frozen_action<Go, 14, 20, 0xB54619B3>());
static_assert(is_frozen_action<Particle, 15, 40, 0x53A668FD>());
static_assert(is_frozen_action<Act, 16, 42, 0x7F84FE9E>());
static_assert(is_frozen_action<Script, 17, 8, 0x94433A24>());
static_assert(is_frozen_action<Camera, 18, 35, 0x632ECB8E>());
static_assert(is_frozen_action<Vfx, 19, 4, 0xC5DB760A>());
static_assert(is_frozen_action<SetFlag, 20, 9, 0x9991AE1E>());
static_assert(is_frozen_action<AddToFlag, 21, 8, 0x335749AD>());
static_assert(is_frozen_action<Pause, 22, 8, 0xAEA4CF69>());
static_assert(is_frozen_action<Await, 23, 20, 0x774CB53B>());
static_assert(is_frozen_action<Animate, 24, 8, 0xE4E57C6B>());
static_assert(is_frozen_action<Signal, 25, 8, 0x730B53B4>());
static_assert(is_frozen_action<Staging, 26, 16, 0xE86BFDD9>());
static_assert(is_frozen_action<Assign, 27, 17, 0x9F58014D>());
static_assert(is_frozen_action<PlayAsset, 28, 8, 0xC3330E01>());
static_assert(is_frozen_action<Command, 29, 16, 0xD432F99B>());

// The enumerations that those records store.
static_assert(keep_their_numbers<AssetKind::Scene, AssetKind::Cues, AssetKind::Dialogue,
                                 AssetKind::Rig, AssetKind::Track>());
static_assert(keep_their_numbers<Body::Fixed, Body::FirstPerson, Body::ThirdPerson, Body::Dolly>());
static_assert(keep_their_numbers<CameraOp::Activate, CameraOp::BlendTo, CameraOp::PlayTrack,
                                 CameraOp::Release, CameraOp::Cover>());
static_assert(keep_their_numbers<Cluster::Continues, Cluster::Visible, Cluster::Blank>());
static_assert(keep_their_numbers<CoverShot::Speaker, CoverShot::Listener, CoverShot::Side>());
static_assert(keep_their_numbers<Curve::Unset, Curve::Cut, Curve::Linear, Curve::EaseIn,
                                 Curve::EaseOut, Curve::EaseInOut, Curve::Custom>());
static_assert(
    keep_their_numbers<Easing::Linear, Easing::In, Easing::Out, Easing::InOut, Easing::Step>());
static_assert(keep_their_numbers<Effect::LookAt, Effect::Focus, Effect::Shake, Effect::Recoil,
                                 Effect::Landing, Effect::Lean, Effect::Zoom, Effect::Damping>());
static_assert(keep_their_numbers<Exit::End, Exit::Next, Exit::Choice, Exit::Branch>());
static_assert(keep_their_numbers<Facing::Keyed, Facing::Path, Facing::Target, Facing::Aim>());
static_assert(keep_their_numbers<TargetKind::None, TargetKind::Member, TargetKind::Mark,
                                 TargetKind::OnGround, TargetKind::AboveGround>());
static_assert(keep_their_numbers<ValueKind::Null, ValueKind::Bool, ValueKind::Number,
                                 ValueKind::Text, ValueKind::Target>());
static_assert(
    keep_their_numbers<AssignForm::SetAction, AssignForm::FlagAction, AssignForm::AddAction>());
static_assert(keep_their_numbers<
              Operation::Constant, Operation::ReadVariable, Operation::ReadFlag, Operation::Bound,
              Operation::Not, Operation::Negate, Operation::Abs, Operation::Floor, Operation::Ceil,
              Operation::Round, Operation::Dice, Operation::ParseNumber, Operation::Add,
              Operation::Subtract, Operation::Multiply, Operation::Divide, Operation::Remainder,
              Operation::Min, Operation::Max, Operation::RoundPlaces, Operation::Format,
              Operation::Equal, Operation::NotEqual, Operation::Less, Operation::LessOrEqual,
              Operation::Greater, Operation::GreaterOrEqual, Operation::And, Operation::Or,
              Operation::Join, Operation::Let, Operation::If, Operation::Pair, Operation::Call>());
static_assert(keep_their_numbers<Owner::Story, Owner::Game, Owner::Hidden, Owner::Local>());
static_assert(keep_their_numbers<PickOrder::First, PickOrder::Sequence, PickOrder::Cycle,
                                 PickOrder::Random, PickOrder::LeastSeen>());
static_assert(
    keep_their_numbers<ValueType::Bool, ValueType::Int, ValueType::Number, ValueType::Text>());

}  // namespace
}  // namespace cine::wire
