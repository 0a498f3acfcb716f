#pragma once

#include "compiler/syntax/gltf/gltf.hpp"

namespace cine::cli {

/// A scene, as JSON, whose camera is within 1 mm and 0.05° of the animation at its key times, and
/// within 1 cm and 0.5° between them. It has no key that it could do without.
std::string scene_of_camera(const syntax::gltf::CameraAnimation& animation, std::string_view id);

}  // namespace cine::cli
