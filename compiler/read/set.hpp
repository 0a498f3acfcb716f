#pragma once

#include <memory>

#include "compiler/geometry/scenery.hpp"
#include "compiler/read/marks.hpp"

// The place where an asset plays, and the size of those who stand in it.

namespace cine::read {

struct Set {
  std::shared_ptr<const geometry::Scenery> scenery;
  Marks marks;
};

/// The driver reads the file, before the document that names it.
inline constexpr Field kSetField = schema::added(
    {"set", &types::kAnything, kOptional,
     "The `.gltf` or `.glb` file of its scenery; by default the project's, and none for null."});

inline constexpr auto kBodyFields = std::to_array<Field>({
    schema::added({"height", &types::kPositive, kOptional,
                   "For the checks of the picture; by default 0.2 m above its head."}),
    schema::added({"radius", &types::kPositive, kOptional, "Half its width, likewise.", 0.25}),
});

/// `head` is how far above its feet a shot looks.
inline ir::Body read_body_size(const Record& fields, double head) {
  return {fields["height"].number_or(head + 0.2), fields["radius"].number_or(0.25), head};
}

}  // namespace cine::read
