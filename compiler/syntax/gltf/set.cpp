#include <numeric>

#include "compiler/syntax/gltf/model.hpp"

namespace cine::syntax::gltf {
namespace {

constexpr std::size_t kMaxTriangles = 10'000'000;

/// The accessor of its corners' positions; none for points and lines.
std::optional<int> positions_of(const tinygltf::Primitive& primitive) {
  const auto found = primitive.attributes.find("POSITION");
  if (found == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES) return {};
  return found->second;
}

/// A vertex that no triangle uses is work too, so it counts as a third of one.
std::size_t size_of(const tinygltf::Model& model, const tinygltf::Mesh& mesh) {
  std::size_t triangles = 0;
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    const std::optional<int> positions = positions_of(primitive);
    const std::size_t vertices = positions ? item_at(model.accessors, *positions).count : 0;
    const std::size_t corners = primitive.indices >= 0 && positions
                                    ? item_at(model.accessors, primitive.indices).count
                                    : vertices;
    const std::size_t own = primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners;
    triangles += std::clamp<std::size_t>(std::max(own, vertices / 3), 1, kMaxTriangles + 1);
  }
  return triangles;
}

/// One mesh may be placed many times, so this is counted before any is read.
std::size_t count_triangles(const tinygltf::Model& model, std::span<const SceneNode> nodes) {
  std::size_t triangles = 0;
  for (const SceneNode& each : nodes) {
    const int mesh = item_at(model.nodes, each.index).mesh;
    if (mesh >= 0) triangles += size_of(model, item_at(model.meshes, mesh));
    if (triangles > kMaxTriangles)
      throw Fault{"has more than 10 million triangles",
                  "export the level's collision mesh in its place", true};
  }
  return triangles;
}

Vec3 placed(const glm::dmat4& transform, const Vec3& point) {
  const Vec3 result = transform * glm::dvec4(point, 1);
  if (!(glm::length(result) <= kMaxCoordinate))
    throw_damaged("it places something beyond 10^9 metres");
  return result;
}

void add_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                   const glm::dmat4& transform, SetContent& set) {
  const std::optional<int> positions = positions_of(primitive);
  if (!positions) return;
  const std::vector<float> numbers = read_numbers(model, *positions, 3);
  std::vector<glm::vec3> vertices;
  vertices.reserve(numbers.size() / 3);
  for (std::size_t at = 0; at < numbers.size(); at += 3)
    vertices.emplace_back(placed(transform, {numbers[at], numbers[at + 1], numbers[at + 2]}));
  std::vector<std::uint32_t> corners(vertices.size());
  std::iota(corners.begin(), corners.end(), 0);
  if (primitive.indices >= 0) corners = read_indexes(model, primitive.indices);
  const auto corner = [&](std::size_t at) {
    return item_at(vertices, static_cast<int>(corners[at]));
  };
  const bool is_mirrored = glm::determinant(transform) < 0;
  const auto part = static_cast<std::uint32_t>(set.parts.size());
  for (std::size_t at = 0; at + 2 < corners.size();
       at += primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    geometry::Triangle& triangle = set.triangles.emplace_back(
        geometry::Triangle{corner(primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : at),
                           corner(at + 1), corner(at + 2), part});
    // The order of the corners says which side is the top.
    const bool is_reversed = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && at % 2 == 1;
    if (is_reversed != is_mirrored) std::swap(triangle.b, triangle.c);
  }
}

}  // namespace

SetContent read_set(const std::string& path, Files& files) {
  const tinygltf::Model model = load_model(path, files);
  const std::vector<SceneNode> nodes = nodes_of_scene(model);
  SetContent set;
  set.triangles.reserve(count_triangles(model, nodes));
  std::vector<glm::dmat4> transforms;
  for (const SceneNode& each : nodes) {
    const tinygltf::Node& node = item_at(model.nodes, each.index);
    const glm::dmat4 own = NodePose(node).matrix();
    const glm::dmat4 transform =
        transforms.emplace_back(each.parent ? transforms[*each.parent] * own : own);
    if (node.mesh < 0 && !node.name.empty())
      set.empties.emplace_back(node.name, placed(transform, kZero));
    // A mesh with a skin is a character, and stands wherever its bones put it.
    if (node.mesh < 0 || node.skin >= 0) continue;
    const tinygltf::Mesh& mesh = item_at(model.meshes, node.mesh);
    for (const tinygltf::Primitive& primitive : mesh.primitives)
      add_primitive(model, primitive, transform, set);
    set.parts.push_back(node.name.empty() ? mesh.name : node.name);
  }
  return set;
}

}  // namespace cine::syntax::gltf
