#include "compiler/geometry/scenery.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

namespace cine::geometry {
namespace {

constexpr std::size_t kLeafSize = 6;

/// The Möller-Trumbore test. A little slack keeps a ray from slipping between two triangles.
std::optional<double> share_at(const Triangle& triangle, const Vec3& from, const Vec3& way) {
  constexpr double kSlack = 1e-9;
  const Vec3 side = Vec3(triangle.b) - Vec3(triangle.a);
  const Vec3 other_side = Vec3(triangle.c) - Vec3(triangle.a);
  const Vec3 across = glm::cross(way, other_side);
  const double volume = glm::dot(side, across);
  if (volume == 0) return {};
  const Vec3 offset = from - Vec3(triangle.a);
  const double u = glm::dot(offset, across) / volume;
  if (u < -kSlack || u > 1 + kSlack) return {};
  const Vec3 normal = glm::cross(offset, side);
  const double v = glm::dot(way, normal) / volume;
  if (v < -kSlack || u + v > 1 + kSlack) return {};
  return glm::dot(other_side, normal) / volume;
}

bool enters_box(const glm::vec3& low, const glm::vec3& high, const Vec3& from, const Vec3& inverse,
                double limit) {
  constexpr double kSlack = 1e-6;
  double enters = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double first = (low[axis] - kSlack - from[axis]) * inverse[axis];
    const double second = (high[axis] + kSlack - from[axis]) * inverse[axis];
    enters = std::max(enters, std::min(first, second));
    limit = std::min(limit, std::max(first, second));
  }
  return enters <= limit;
}

std::pair<glm::vec3, glm::vec3> box_around(std::span<const Triangle> triangles) {
  glm::vec3 low = triangles.front().a;
  glm::vec3 high = low;
  for (const Triangle& each : triangles) {
    low = glm::min(glm::min(low, each.a), glm::min(each.b, each.c));
    high = glm::max(glm::max(high, each.a), glm::max(each.b, each.c));
  }
  return {low, high};
}

/// How far the middles of some of the triangles are spread along each axis.
glm::vec3 spread_of(std::span<const Triangle> triangles) {
  constexpr std::size_t kSamples = 32;
  glm::vec3 low(HUGE_VALF);
  glm::vec3 high(-HUGE_VALF);
  for (std::size_t index = 0; index < triangles.size(); index += 1 + triangles.size() / kSamples) {
    const glm::vec3 middle = triangles[index].a + triangles[index].b + triangles[index].c;
    low = glm::min(low, middle);
    high = glm::max(high, middle);
  }
  return high - low;
}

}  // namespace

Scenery::Scenery(std::vector<Triangle> triangles, std::vector<std::string> parts)
    : triangles_(std::move(triangles)), parts_(std::move(parts)) {
  nodes_.reserve(triangles_.size() * 2 / 3 + 1);
  if (!triangles_.empty()) add_node(triangles_);
}

/// Each node divides its triangles in half, along the axis on which they are spread the widest.
std::uint32_t Scenery::add_node(std::span<Triangle> triangles) {
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  nodes_.emplace_back();
  if (triangles.size() <= kLeafSize) {
    const auto [low, high] = box_around(triangles);
    nodes_[index] = {low, high, static_cast<std::uint32_t>(triangles.data() - triangles_.data()),
                     static_cast<std::uint32_t>(triangles.size())};
    return index;
  }
  const glm::vec3 spread = spread_of(triangles);
  int axis = spread.x >= spread.z ? 0 : 2;
  if (spread.y > spread[axis]) axis = 1;
  const std::size_t half = triangles.size() / 2;
  std::ranges::nth_element(
      triangles, triangles.subspan(half).begin(), {},
      [axis](const Triangle& each) { return each.a[axis] + each.b[axis] + each.c[axis]; });
  const Node first = nodes_[add_node(triangles.first(half))];
  const std::uint32_t second = add_node(triangles.subspan(half));
  nodes_[index] = {glm::min(first.low, nodes_[second].low),
                   glm::max(first.high, nodes_[second].high), second};
  return index;
}

template <class OnHit>
void Scenery::trace(const Vec3& from, const Vec3& way, const double& limit,
                    const OnHit& on_hit) const {
  Vec3 inverse;
  for (int axis = 0; axis < 3; ++axis) inverse[axis] = 1 / (way[axis] != 0 ? way[axis] : 1e-200);
  std::array<std::uint32_t, 64> stack{};
  for (std::size_t pending = nodes_.empty() ? 0 : 1; pending > 0;) {
    const std::uint32_t index = stack[--pending];
    const Node& node = nodes_[index];
    if (!enters_box(node.low, node.high, from, inverse, limit)) continue;
    if (node.count == 0) {
      stack[pending++] = node.first;
      stack[pending++] = index + 1;
      continue;
    }
    for (const Triangle& triangle : std::span(triangles_).subspan(node.first, node.count)) {
      const std::optional<double> share = share_at(triangle, from, way);
      if (share && *share >= 0 && *share <= limit) on_hit(*share, triangle);
    }
  }
}

std::optional<Scenery::Hit> Scenery::cast(const Vec3& from, const Vec3& to) const {
  std::optional<Hit> hit;
  double nearest = 1;
  trace(from, to - from, nearest, [&](double share, const Triangle& triangle) {
    nearest = share;
    hit = {share, parts_[triangle.part]};
  });
  return hit;
}

std::optional<double> Scenery::ground(const Vec3& point) const {
  constexpr double kNear = 1e-3;
  if (nodes_.empty()) return {};
  const double bottom = nodes_.front().low.y - 1.0;
  double lowest = HUGE_VAL;
  double lowest_top = HUGE_VAL;
  trace({point.x, bottom, point.z}, kUp, lowest_top, [&](double rise, const Triangle& each) {
    lowest = std::min(lowest, rise);
    if (glm::cross(each.b - each.a, each.c - each.a).y > 0) lowest_top = rise;
  });
  if (lowest == HUGE_VAL) return {};
  const bool is_underside = lowest_top != HUGE_VAL && lowest < lowest_top;
  const bool set_stands_on_flat_ground = nodes_.front().low.y < kNear;
  if (is_underside && bottom + lowest > kNear && set_stands_on_flat_ground) return {};
  return bottom + (is_underside && bottom + lowest < -kNear ? lowest_top : lowest);
}

}  // namespace cine::geometry
