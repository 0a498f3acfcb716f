#pragma once

#include <glm/mat4x4.hpp>
#include <tiny_gltf.h>

#include "compiler/syntax/gltf/gltf.hpp"

// TinyGLTF parses a file, but checks few of its indexes and sizes. They are checked here.

namespace cine::syntax::gltf {

tinygltf::Model load_model(const std::string& path, Files& files);

[[noreturn]] void throw_damaged(std::string_view why);

template <class Item>
const Item& item_at(const std::vector<Item>& list, int index) {
  if (index < 0 || static_cast<std::size_t>(index) >= list.size())
    throw_damaged("it refers to something that it does not have");
  return list[static_cast<std::size_t>(index)];
}

/// The numbers of an accessor whose items each have `width` of them. They are all finite.
std::vector<float> read_numbers(const tinygltf::Model& model, int accessor, std::size_t width);
std::vector<std::uint32_t> read_indexes(const tinygltf::Model& model, int accessor);

/// A node's transform within its parent, in the three parts that can be animated.
struct NodePose {
  explicit NodePose(const tinygltf::Node& node);

  glm::dmat4 matrix() const;

  Vec3 translation{0};
  Quat rotation = kNoTurn;
  Vec3 scale{1};
  std::optional<glm::dmat4> fixed;  ///< A node that has a `matrix` cannot be animated.
};

struct SceneNode {
  int index = 0;
  std::optional<std::size_t> parent;  ///< Its place in the same list, which is earlier.
};

/// The nodes of the file's default scene, or else of its first.
std::vector<SceneNode> nodes_of_scene(const tinygltf::Model& model);

}  // namespace cine::syntax::gltf
