#pragma once

#include <functional>

#include "compiler/geometry/scenery.hpp"
#include "compiler/source/files.hpp"
#include "runtime/math/pose.hpp"

// What cine takes from glTF 2.0 files. Their axes and units are its own. Each function that reads
// one throws a `Fault` if it cannot.

namespace cine::syntax::gltf {

struct Fault {
  std::string message;  ///< It follows the file's name, as in "is damaged".
  std::string help;
  bool is_limit = false;
};

/// Whether a path ends in `.gltf` or `.glb`, in any letter case.
bool is_gltf_path(std::string_view path);

/// The file's scene, at rest.
struct SetContent {
  std::vector<geometry::Triangle> triangles;
  std::vector<std::string> parts;                     ///< The names of the nodes with meshes.
  std::vector<std::pair<std::string, Vec3>> empties;  ///< The named nodes without.
};

SetContent read_set(const std::string& path, Files& files);

/// The most seconds that a leap may take, after a hold, to count as a cut.
inline constexpr float kLongestCut = 0.002F;

/// The first camera that is animated, or else the first.
struct CameraAnimation {
  std::vector<double> key_times;   ///< In rising order, of the camera and of its parents.
  std::vector<double> step_times;  ///< Those of cuts, and of changes in a `STEP` sampler.
  double fov_degrees = 0;
  std::function<Transform(double seconds)> pose_at;
};

CameraAnimation read_camera(const std::string& path, Files& files);

/// The URI that holds these bytes within a `.gltf` file.
std::string data_uri(std::string_view bytes);

}  // namespace cine::syntax::gltf
