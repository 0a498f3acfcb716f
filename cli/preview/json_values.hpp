#pragma once

#include <array>

#include "cine/director.h"
#include "cli/preview/sampled_curve.hpp"
#include "compiler/ir/asset.hpp"

// Writers for the small JSON values that several parts of a page's data hold.

namespace cine::cli::preview {

/// A position in metres and a rotation; for a camera also its field of view and orthographic size.
inline constexpr std::array kPoseTolerances{2e-3, 2e-3, 2e-3, 2e-4, 2e-4, 2e-4, 2e-4};
inline constexpr std::array kCameraTolerances{2e-3, 2e-3, 2e-3, 2e-4, 2e-4, 2e-4, 2e-4, 2e-2, 2e-3};

/// Writes a span's first line and column, and the line and column just past its end.
void write_span(const LineIndex& lines, Span span, JsonWriter& json);

void write_point(const Vec3& point, JsonWriter& json);

/// Writes its members into an open object.
void write_shape(const wire::Shape& shape, JsonWriter& json);

/// Writes the six cameras that coverage chooses from, for the present poses of speaker and
/// listener.
void write_candidates(const cine_director* director, const cine_who& speaker,
                      const cine_who& listener, JsonWriter& json);

}  // namespace cine::cli::preview
