#include <glm/gtc/quaternion.hpp>
#include <map>

#include "compiler/syntax/gltf/model.hpp"
#include "runtime/math/time.hpp"

namespace cine::syntax::gltf {
namespace {

/// One animated part of a node's transform. Appendix C of glTF's specification has the formulas.
class Curve {
 public:
  Curve(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler, std::size_t width)
      : times_(read_numbers(model, sampler.input, 1)),
        values_(read_numbers(model, sampler.output, width)),
        width_(width),
        is_cubic_(sampler.interpolation == "CUBICSPLINE"),
        is_step_(sampler.interpolation == "STEP") {
    if (times_.empty() || !std::ranges::is_sorted(times_) || times_.front() < 0 ||
        times_.back() > to_seconds(kMaxWritten) ||
        values_.size() != times_.size() * width * (is_cubic_ ? 3 : 1))
      throw_damaged("an animation's times are out of order, or do not match its values");
  }

  glm::dvec4 at(double seconds) const {
    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(times_, seconds) - times_.begin());
    if (next == 0) return value(0);
    if (next == times_.size() || is_step_) return value(next - 1);
    const double span = times_[next] - times_[next - 1];
    const double t = (seconds - times_[next - 1]) / span;
    const glm::dvec4 from = value(next - 1);
    const glm::dvec4 to = value(next);
    if (is_cubic_) {
      const glm::dvec4 leaving = item(3 * next - 1) * span;
      const glm::dvec4 arriving = item(3 * next) * span;
      return glm::mix(from, to, t * t * (3 - 2 * t)) +
             (leaving * (1 - t) - arriving * t) * t * (1 - t);
    }
    if (width_ == 3) return glm::mix(from, to, t);
    const Quat turn = glm::slerp(as_rotation(from), as_rotation(to), t);
    return {turn.x, turn.y, turn.z, turn.w};
  }

  /// A linear curve holds a cut as a key that repeats the one before it, just before the next.
  bool is_before_a_cut(std::size_t key) const {
    return key > 0 && key < times_.size() - 1 && times_[key + 1] - times_[key] < kLongestCut &&
           value(key) == value(key - 1);
  }

  void add_times(CameraAnimation& animation) const {
    for (std::size_t key = 0; key < times_.size(); ++key) {
      if (!is_before_a_cut(key)) animation.key_times.push_back(times_[key]);
      if (key > 0 && (is_step_ || is_before_a_cut(key - 1)) && value(key) != value(key - 1))
        animation.step_times.push_back(times_[key]);
    }
  }

  static Quat as_rotation(const glm::dvec4& value) {
    return glm::normalize(Quat{value.w, value.x, value.y, value.z});
  }

 private:
  glm::dvec4 item(std::size_t index) const {
    const float* numbers = &values_[index * width_];
    return {numbers[0], numbers[1], numbers[2], width_ == 4 ? numbers[3] : 0};
  }

  /// A cubic has a tangent before each value, and one after it.
  glm::dvec4 value(std::size_t key) const { return item(is_cubic_ ? 3 * key + 1 : key); }

  std::vector<float> times_;
  std::vector<float> values_;
  std::size_t width_;
  bool is_cubic_;
  bool is_step_;
};

struct AnimatedNode {
  NodePose rest;
  std::map<std::string, Curve> curves;  ///< By the part that they animate.

  glm::dmat4 matrix_at(double seconds) const {
    NodePose pose = rest;
    for (const auto& [part, curve] : curves) {
      if (part == "translation") pose.translation = curve.at(seconds);
      if (part == "rotation") pose.rotation = Curve::as_rotation(curve.at(seconds));
      if (part == "scale") pose.scale = curve.at(seconds);
    }
    return pose.matrix();
  }
};

/// Blender writes an animation for each object, so all are played at once. If several animate one
/// part of a node, the first counts.
std::map<int, std::map<std::string, const tinygltf::AnimationSampler*>> samplers_by_node(
    const tinygltf::Model& model) {
  std::map<int, std::map<std::string, const tinygltf::AnimationSampler*>> samplers;
  for (const tinygltf::Animation& animation : model.animations) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
      const std::string& part = channel.target_path;
      if (part == "translation" || part == "rotation" || part == "scale")
        samplers[channel.target_node].try_emplace(part,
                                                  &item_at(animation.samplers, channel.sampler));
    }
  }
  return samplers;
}

/// `chain` is the camera's node, and then its parents. Their scale does not distort the picture.
Transform pose_through(std::span<const AnimatedNode> chain, double seconds) {
  glm::dmat4 matrix(1);
  for (const AnimatedNode& node : chain) matrix = node.matrix_at(seconds) * matrix;
  const Vec3 back = glm::normalize(Vec3(matrix[2]));
  const Vec3 right = glm::normalize(glm::cross(Vec3(matrix[1]), back));
  if (!(glm::length(Vec3(matrix[3]) + right) <= kMaxCoordinate))
    throw_damaged("its camera has a scale of 0, or is beyond 10^9 metres");
  return {matrix[3], glm::quat_cast(glm::dmat3(right, glm::cross(back, right), back))};
}

void sort_times(std::vector<double>& times) {
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
}

}  // namespace

CameraAnimation read_camera(const std::string& path, Files& files) {
  const tinygltf::Model model = load_model(path, files);
  const std::vector<SceneNode> nodes = nodes_of_scene(model);
  auto samplers = samplers_by_node(model);
  std::vector<bool> moves;
  std::optional<std::size_t> chosen;
  for (const SceneNode& each : nodes) {
    moves.push_back(samplers.contains(each.index) || (each.parent && moves[*each.parent]));
    if (item_at(model.nodes, each.index).camera >= 0 &&
        (!chosen || (moves.back() && !moves[*chosen])))
      chosen = moves.size() - 1;
  }
  if (!chosen) throw Fault{"has no camera", "in Blender's export, tick Cameras under Include"};
  const tinygltf::Camera& camera =
      item_at(model.cameras, item_at(model.nodes, nodes[*chosen].index).camera);
  CameraAnimation animation{.key_times = {0}, .fov_degrees = to_degrees(camera.perspective.yfov)};
  if (camera.type != "perspective" ||
      !(animation.fov_degrees >= 0.01 && animation.fov_degrees <= 179.99))
    throw Fault{"has no perspective camera", "a scene's camera needs a field of view"};
  std::vector<AnimatedNode> chain;
  for (std::optional<std::size_t> at = chosen; at; at = nodes[*at].parent) {
    AnimatedNode& node =
        chain.emplace_back(AnimatedNode{NodePose(item_at(model.nodes, nodes[*at].index))});
    for (const auto& [part, sampler] : samplers[nodes[*at].index]) {
      Curve curve(model, *sampler, part == "rotation" ? 4 : 3);
      curve.add_times(animation);
      node.curves.emplace(part, std::move(curve));
    }
  }
  sort_times(animation.key_times);
  sort_times(animation.step_times);
  animation.pose_at = [chain = std::move(chain)](double seconds) {
    return pose_through(chain, seconds);
  };
  return animation;
}

}  // namespace cine::syntax::gltf
