#include "cli/export/gltf/export_play.hpp"

#include "compiler/base/failure.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/syntax/gltf/gltf.hpp"
#include "runtime/player/api_conversions.hpp"

namespace cine::cli {
namespace {

constexpr std::size_t kMostKeys = 10'000'000;

/// The keys of one node. Each of its lists has a value, or three or four, for each time.
struct NodeKeys {
  std::vector<float> times;
  std::vector<float> positions;
  std::vector<float> rotations;
  std::vector<float> fovs;  ///< Only for the camera, in radians.
  Quat last_rotation = kNoTurn;

  void add(float time, const Vec3& position, const Quat& rotation) {
    // A quaternion and its negative are one rotation, but tools interpolate them as they are.
    last_rotation = glm::dot(last_rotation, rotation) < 0 ? -rotation : rotation;
    times.push_back(time);
    for (int axis = 0; axis < 3; ++axis) positions.push_back(static_cast<float>(position[axis]));
    for (const double part : {last_rotation.x, last_rotation.y, last_rotation.z, last_rotation.w})
      rotations.push_back(static_cast<float>(part));
  }
};

class PlayRecorder {
 public:
  void record(const sim::CombinedFrame& frame, Time now) {
    const auto time = static_cast<float>(to_seconds(now));
    if (time <= last_time_) return;
    if (frame.camera) record_camera(*frame.camera, time, frame.last_cut > last_frame_);
    for (const auto& [id, stance] : frame.actors)
      cast[id].add(time, from_public(stance.position), from_public(stance.rotation));
    last_time_ = time;
    last_frame_ = now;
    keys_ += 1 + frame.actors.size();
    if (keys_ > kMostKeys)
      throw Failure(Status::FaultyContent,
                    "this play would take more than 10 million keys; give a lower `--fps`");
  }

  NodeKeys camera;
  std::map<std::string, NodeKeys> cast;

 private:
  /// The old picture is held until just before a cut, so that nothing flies through it.
  void record_camera(const cine_camera& now, float time, bool has_cut) {
    const float just_before =
        time - std::min(syntax::gltf::kLongestCut / 2, (time - last_time_) / 10);
    if (has_cut && !camera.times.empty() && just_before > camera.times.back() && just_before < time)
      add_camera(just_before);
    last_camera_ = now;
    add_camera(time);
  }

  void add_camera(float time) {
    camera.add(time, from_public(last_camera_.position), from_public(last_camera_.rotation));
    camera.fovs.push_back(static_cast<float>(to_radians(last_camera_.fov)));
  }

  cine_camera last_camera_{};
  float last_time_ = -1;
  Time last_frame_ = -1;
  std::size_t keys_ = 0;
};

void append_word(std::string& bytes, std::size_t word) {
  bytes.resize(bytes.size() + 4);
  wire::store_le(reinterpret_cast<std::byte*>(&bytes[bytes.size() - 4]),
                 static_cast<std::uint32_t>(word));
}

/// TinyGLTF cannot write the channel that animates a lens, so the file is written here.
class GltfWriter {
 public:
  GltfWriter(const PlayRecorder& play, std::string_view name) : name_(name) {
    if (!play.camera.times.empty()) nodes_.emplace_back("Camera", &play.camera);
    for (const auto& [id, keys] : play.cast) nodes_.emplace_back(id, &keys);
    if (nodes_.empty())
      throw Failure(Status::WrongCall, "this play has no camera and no cast to export");
  }

  std::string run(bool is_binary) {
    json_.begin_object().key("asset").begin_object();
    json_.key("version").text("2.0").key("generator").text("cine").end_object();
    write_nodes();
    write_animation();
    write_accessors();
    json_.key("buffers").begin_list().begin_object();
    json_.key("byteLength").number(static_cast<double>(buffer_.size()));
    if (!is_binary) json_.key("uri").text(syntax::gltf::data_uri(buffer_));
    std::string text = json_.end_object().end_list().end_object().take();
    return is_binary ? as_glb(std::move(text)) : text;
  }

 private:
  struct Accessor {
    const std::vector<float>* numbers;
    std::size_t width;
  };

  void write_nodes() {
    json_.key("scene").number(0);
    json_.key("scenes").begin_list().begin_object().key("nodes").begin_list();
    for (std::size_t index = 0; index < nodes_.size(); ++index)
      json_.number(static_cast<double>(index));
    json_.end_list().end_object().end_list().key("nodes").begin_list();
    for (const auto& [name, keys] : nodes_) {
      json_.begin_object().key("name").text(name);
      const std::vector<float>& at = keys->positions;
      const std::vector<float>& turn = keys->rotations;
      json_.key("translation").numbers({at[0], at[1], at[2]});
      json_.key("rotation").numbers({turn[0], turn[1], turn[2], turn[3]});
      if (!keys->fovs.empty()) json_.key("camera").number(0);
      json_.end_object();
    }
    json_.end_list();
    const std::vector<float>& fovs = nodes_.front().second->fovs;
    if (fovs.empty()) return;
    json_.key("cameras").begin_list().begin_object();
    json_.key("type").text("perspective").key("perspective").begin_object();
    json_.key("yfov").number(fovs.front()).key("znear").number(0.1).key("zfar").number(10'000);
    json_.end_object().end_object().end_list();
  }

  /// Begins a channel, and leaves its target open. Its sampler has the channel's own index.
  void begin_channel(std::size_t times, const Accessor& values, std::string_view path) {
    json_.begin_object().key("sampler").number(static_cast<double>(samplers_.size()));
    json_.key("target").begin_object().key("path").text(path);
    samplers_.emplace_back(times, accessors_.size());
    accessors_.push_back(values);
  }

  void write_animation() {
    json_.key("animations").begin_list().begin_object();
    json_.key("name").text(name_).key("channels").begin_list();
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      const NodeKeys& keys = *nodes_[node].second;
      const std::size_t times = accessors_.size();
      accessors_.push_back({&keys.times, 1});
      begin_channel(times, {&keys.positions, 3}, "translation");
      json_.key("node").number(static_cast<double>(node)).end_object().end_object();
      begin_channel(times, {&keys.rotations, 4}, "rotation");
      json_.key("node").number(static_cast<double>(node)).end_object().end_object();
    }
    const std::vector<float>& fovs = nodes_.front().second->fovs;
    const bool zooms = std::ranges::adjacent_find(fovs, std::not_equal_to{}) != fovs.end();
    if (zooms) {
      begin_channel(0, {&fovs, 1}, "pointer");
      json_.key("extensions").begin_object().key("KHR_animation_pointer").begin_object();
      json_.key("pointer").text("/cameras/0/perspective/yfov");
      json_.end_object().end_object().end_object().end_object();
    }
    json_.end_list().key("samplers").begin_list();
    for (const auto& [times, values] : samplers_) {
      json_.begin_object().key("input").number(static_cast<double>(times));
      json_.key("output").number(static_cast<double>(values)).end_object();
    }
    json_.end_list().end_object().end_list();
    if (zooms) json_.key("extensionsUsed").begin_list().text("KHR_animation_pointer").end_list();
  }

  void write_accessors() {
    json_.key("accessors").begin_list();
    for (const auto& [numbers, width] : accessors_) {
      json_.begin_object().key("bufferView").number(0);
      json_.key("byteOffset").number(static_cast<double>(buffer_.size()));
      const std::size_t count = numbers->size() / width;
      constexpr int kFloat = 5126;
      json_.key("componentType").number(kFloat).key("count").number(static_cast<double>(count));
      json_.key("type").text(width == 1 ? "SCALAR" : fmt::format("VEC{}", width));
      if (width == 1) {
        json_.key("min").numbers({std::ranges::min(*numbers)});
        json_.key("max").numbers({std::ranges::max(*numbers)});
      }
      json_.end_object();
      for (const float number : *numbers)
        append_word(buffer_, std::bit_cast<std::uint32_t>(number));
    }
    json_.end_list().key("bufferViews").begin_list().begin_object().key("buffer").number(0);
    json_.key("byteLength").number(static_cast<double>(buffer_.size())).end_object().end_list();
  }

  std::string as_glb(std::string json) const {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string file = "glTF";
    append_word(file, 2);
    append_word(file, 28 + json.size() + buffer_.size());
    append_word(file, json.size());
    file += "JSON" + json;
    append_word(file, buffer_.size());
    return file.append("BIN\0", 4).append(buffer_);
  }

  std::string_view name_;
  std::vector<std::pair<std::string_view, const NodeKeys*>> nodes_;  ///< A camera is the first.
  std::vector<Accessor> accessors_;
  /// For each sampler, the accessors of its times and of its values.
  std::vector<std::pair<std::size_t, std::size_t>> samplers_;
  JsonWriter json_{JsonWriter::Layout::Indented};
  std::string buffer_;
};

}  // namespace

std::optional<std::string> play_as_gltf(HeadlessGame& game, const cine_asset* asset,
                                        const GltfOptions& options) {
  PlayRecorder play;
  std::optional<cine_end_reason> end;
  game.on_event = [&](sim::Session* /*session*/, const cine_event& event) {
    if (event.kind != CINE_EVENT_END) return;
    play.record(game.simulation().frame(), game.time());
    end = event.as.end.reason;
  };
  game.after_handlers = [](sim::Session* session, const cine_event& event) {
    if (session != nullptr) session->answer_unattended(event);
  };
  game.start(asset, options.entry);
  for (std::int64_t frame = 0; !end; ++frame) {
    game.advance(std::llround(std::min(static_cast<double>(frame) * kSecond / options.fps,
                                       static_cast<double>(kEndOfTime))) -
                 game.time());
    if (!end) play.record(game.simulation().frame(), game.time());
  }
  game.on_event = game.after_handlers = {};
  if (end != CINE_END_FINISHED) return {};
  return GltfWriter(play, describe(asset).id).run(options.is_binary);
}

}  // namespace cine::cli
