#include "validate/sim/footpath.hpp"

#include <algorithm>

namespace cine::sim {
namespace {

constexpr double kHighestStep = 0.45;
constexpr double kFinestSpacing = 0.1;
constexpr double kMostSamples = 1024;

/// The highest surface that can be stepped onto from a point.
double footing(const geometry::Scenery& set, const Vec3& point, double step) {
  const Vec3 knee = raised(point, step);
  const double ground = geometry::ground_height(&set, point);
  const std::optional<geometry::Scenery::Hit> hit =
      knee.y > ground ? set.cast(knee, {point.x, ground, point.z}) : std::nullopt;
  return hit ? between(knee.y, ground, hit->share) : ground;
}

}  // namespace

Footpath::Footpath(const geometry::Scenery* set, const Vec3& from, const Vec3& way) : start_(from) {
  const double length = glm::length(flat(way));
  if (set == nullptr || length == 0) return;
  const auto samples = static_cast<int>(std::min(std::ceil(length / kFinestSpacing), kMostSamples));
  spacing_ = length / samples;
  double height = from.y;
  for (int sample = 0; sample <= samples; ++sample) {
    Vec3 point = from + way * (static_cast<double>(sample) / samples);
    point.y = height;
    height = footing(*set, point, sample == 0 ? 0.01 : std::max(kHighestStep, spacing_));
    heights_.push_back(height);
  }
}

double Footpath::height_at(const Vec3& point) const {
  const double along = glm::length(flat(point - start_)) / spacing_;
  const std::size_t index = std::min(static_cast<std::size_t>(along), heights_.size() - 2);
  return between(heights_[index], heights_[index + 1],
                 std::min(along - static_cast<double>(index), 1.0));
}

Vec3 Footpath::moved(const Vec3& from, const Vec3& way) const {
  if (heights_.empty() || way == kZero) return from + way;
  return raised(from + way, height_at(from + way) - height_at(from));
}

}  // namespace cine::sim
