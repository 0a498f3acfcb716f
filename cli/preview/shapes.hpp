#pragma once

#include <array>

#include "cine/director.h"
#include "cli/preview/curve.hpp"
#include "compiler/ir/asset.hpp"

// The small things that several parts of a page's data hold.

namespace cine::cli::preview {

/// A position in metres and a rotation; for a camera also its field of view and orthographic size.
inline constexpr std::array kPoseTolerances{2e-3, 2e-3, 2e-3, 2e-4, 2e-4, 2e-4, 2e-4};
inline constexpr std::array kCameraTolerances{2e-3, 2e-3, 2e-3, 2e-4, 2e-4, 2e-4, 2e-4, 2e-2, 2e-3};

/// Its first line and column, and those just past its end.
void write_span(const LineIndex& lines, Span span, JsonWriter& json);

void write_point(const Vec3& point, JsonWriter& json);

/// The members of an open object.
void write_shape(const wire::Shape& shape, JsonWriter& json);

/// The six cameras that coverage chooses from, as the two stand now.
void write_candidates(const cine_director* director, const cine_who& speaker,
                      const cine_who& listener, JsonWriter& json);

}  // namespace cine::cli::preview
