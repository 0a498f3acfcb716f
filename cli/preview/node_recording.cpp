#include "cli/preview/node_recording.hpp"

#include "compiler/base/unicode.hpp"
#include "runtime/player/api_conversions.hpp"

namespace cine::cli::preview {
namespace {

constexpr Time kFrame = kSecond / 60;

/// A movement that lasts longer than this many frames is sampled as often for each e-fold of its
/// age.
constexpr Time kDenseFrames = 240;

/// A tremor is too quick for sparse samples, and too large for the page if it goes on for hours.
constexpr Time kLongestShake = 60 * kSecond;

constexpr std::array kScreenTolerances{2e-3, 2e-3};
constexpr std::array kCountTolerances{2e-4};

/// How long what an event begins goes on changing the picture; 0 if the game stops at its end.
Time ramp_of(const cine_event& event) {
  if (event.kind == CINE_EVENT_SHOT) return event.as.shot.over;
  const bool ramps = event.kind == CINE_EVENT_FADE || event.kind == CINE_EVENT_BARS ||
                     event.kind == CINE_EVENT_SHAKE;
  return ramps ? event.as.ramp.over : 0;
}

}  // namespace

Time next_sample(Time time, Time last_event) {
  const Time frames = std::max<Time>((time - last_event) / kFrame / kDenseFrames, 1);
  return (time / kFrame + frames) * kFrame;
}

NodeRecording::NodeRecording(const HeadlessGame& game, const ir::Asset& asset, const ir::Node& node)
    : game_(game),
      asset_(asset),
      began_(game.time()),
      cues_(asset, node),
      camera_(kCameraTolerances),
      screen_(kScreenTolerances),
      clock_(kCountTolerances),
      typed_(kCountTolerances),
      cast_(asset.members.size(), SampledCurve(kPoseTolerances)) {
  add_key_times(asset);
}

/// The asset begins to play now.
void NodeRecording::add_key_times(const ir::Asset& asset) {
  for (const ir::Channel& channel : asset.channels.rows()) {
    for (const ir::Keyframe& frame : channel.keys)
      breakpoints_.insert(later(now(), frame.key.time()));
  }
}

void NodeRecording::follow(const sim::Session& session, const cine_event& event) {
  cues_.follow(game_, session, event, now());
  last_event_ = still_since_ = now();
  const Time over = ramp_of(event);
  if (over > 0) breakpoints_.insert(later(now(), over));
  if (event.kind == CINE_EVENT_SHAKE) shakes_until_ = now() + std::min(over, kLongestShake);
  if (event.kind != CINE_EVENT_CALL) return;
  for (const ir::Asset* callee : asset_.callee_assets) {
    if (callee->id == play::unwrap(event.as.call.asset).id()) add_key_times(*callee);
  }
}

bool NodeRecording::sample_camera(const sim::CombinedFrame& frame) {
  auto output = sized<cine_output>();
  auto stats = sized<cine_director_stats>();
  if (cine_director_output(game_.simulation().director(), &output))
    cine_director_describe(game_.simulation().director(), &stats);
  const std::string_view view = stats.view != nullptr ? stats.view : "";
  if (view != (views_.empty() ? "" : views_.back().second)) views_.emplace_back(now(), view);
  if (!frame.camera) return camera_.add(now(), {});
  const auto& [position, rotation, fov] = *frame.camera;
  return camera_.add_pose(now(), {position, rotation}, {fov, output.ortho_size});
}

NodeRecording::ShownLine NodeRecording::describe_line(const sim::Session& session,
                                                      const cine_line& line) const {
  const cine_asset* speaking = session.player().current_asset();
  const wire::AssetView recorded = play::unwrap(cine_player_asset(session.player().get()));
  ShownLine shown{.from = now(),
                  .text = line.text,
                  .is_typed = play::unwrap(speaking).header().kind == wire::AssetKind::Dialogue};
  if (line.speaker.id == nullptr) return shown;
  const wire::MemberId member = play::wrap(recorded) == speaking
                                    ? wire::MemberId{line.speaker.index}
                                    : recorded.find<wire::Section::Members>(line.speaker.id);
  shown.speaker = member.index;
  const char* name = shown.is_typed && line.name != nullptr ? line.name : line.speaker.id;
  if (!member || (shown.is_typed && asset_[asset_.members[member].name] != name)) shown.name = name;
  return shown;
}

void NodeRecording::sample_line(const sim::Session& session, const sim::CombinedFrame& frame) {
  std::optional<ShownLine> line;
  if (frame.line) line = describe_line(session, *frame.line);
  if (!lines_.empty() && lines_.back().until == kNever) {
    ShownLine& open = lines_.back();
    if (!line || line->text != open.text || line->speaker != open.speaker ||
        line->name != open.name)
      open.until = now();
  }
  if (!frame.line || !line) return;
  if (lines_.empty() || lines_.back().until != kNever) lines_.push_back(*line);
  // Only the moments at which characters appear are given, so even typing makes one straight line.
  if (std::exchange(shown_, frame.line->shown_bytes) == frame.line->shown_bytes) return;
  // The runtime counts a value as one character, and the page counts each of its own.
  const std::string_view shown(frame.line->text, frame.line->shown_bytes);
  const bool may_have_inserts = play::current(session.player().get()).asset.workspace().inserts > 0;
  const std::uint32_t count = may_have_inserts ? count_graphemes(shown) : frame.line->shown;
  typed_.add(now(), {static_cast<double>(count)});
}

void NodeRecording::sample(const sim::Session& session) {
  const sim::CombinedFrame frame = game_.simulation().frame();
  sampled_ = now();
  cues_.release_holds(session, sampled_);
  bool has_moved = sample_camera(frame);
  has_moved |= screen_.add(sampled_, {frame.fade, frame.bars});
  for (std::uint32_t member = 0; member < cast_.size(); ++member) {
    const std::optional<Transform> stance =
        session.locate(asset_[asset_.members[wire::MemberId{member}].id], session.player().time());
    has_moved |= stance ? cast_[member].add_pose(sampled_, to_public(*stance))
                        : cast_[member].add(sampled_, {});
  }
  sample_line(session, frame);
  if (asset_.kind == wire::AssetKind::Cues)
    clock_.add(sampled_, {to_seconds(session.player().frame().cue_time)});

  if (breakpoints_.contains(sampled_) || sampled_ < shakes_until_)
    last_event_ = still_since_ = sampled_;
  if (has_moved) still_since_ = sampled_;
}

Time NodeRecording::due() const {
  const auto breakpoint = breakpoints_.upper_bound(sampled_);
  const Time stop =
      std::min(breakpoint != breakpoints_.end() ? *breakpoint : kNever, game_.due() - began_);
  const Time still_for = (sampled_ - still_since_) / kFrame * kFrame;
  const Time next = next_sample(later(sampled_, still_for), last_event_);
  if (next < stop) return began_ + next;
  // A sample just before each stop keeps a cut from being smeared over the frames before it.
  return began_ + (stop - 1 > sampled_ ? stop - 1 : stop);
}

void NodeRecording::write(const LineIndex& lines, JsonWriter& json) const {
  json.key("length").number(page_seconds(sampled_));
  camera_.write(json.key("camera"));
  screen_.write(json.key("screen"));
  clock_.write(json.key("clock"));
  typed_.write(json.key("typed"));
  json.key("cast").begin_list();
  for (const SampledCurve& member : cast_) member.write(json);
  json.end_list().key("views").begin_list();
  for (const auto& [time, view] : views_)
    json.begin_list().number(page_seconds(time)).text(view).end_list();
  json.end_list().key("lines").begin_list();
  for (const ShownLine& line : lines_) {
    json.begin_object().key("from").number(page_seconds(line.from));
    json.key("until").number(page_seconds(std::min(line.until, sampled_)));
    if (line.speaker != CINE_NONE) json.key("speaker").number(line.speaker);
    if (!line.name.empty()) json.key("name").text(line.name);
    if (line.is_typed) json.key("isTyped").flag(true);
    json.key("text").text(line.text).key("length").number(count_graphemes(line.text)).end_object();
  }
  cues_.write(lines, sampled_, json.end_list().key("cues"));
}

}  // namespace cine::cli::preview
