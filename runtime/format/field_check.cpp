#include "runtime/format/field_check.hpp"

#include <cmath>

namespace cine::wire {

bool within(double number, Limit limit) {
  // Written so that NaN fails every comparison.
  switch (limit) {
    case Limit::Positive: return number > 0 && number <= kMaxCoordinate;
    case Limit::NotNegative: return number >= 0 && number <= kMaxCoordinate;
    case Limit::Unit: return number >= 0 && number <= 1;
    case Limit::Lens: return number > 0 && number < 180;
    case Limit::Finite: return std::isfinite(number);
    case Limit::Usual:
    case Limit::Optional:
    case Limit::Clock: break;
  }
  return std::abs(number) <= kMaxCoordinate;
}

bool within(Time time, Limit limit) {
  if (limit == Limit::Clock) return time >= -kEndOfTime && time <= kEndOfTime;
  return time >= (limit == Limit::Optional ? kNoTime : 0) && time <= kMaxWritten;
}

bool is_rotation(const Quat& rotation) {
  return std::abs(glm::dot(rotation, rotation) - 1) < 1e-3;
}

void FieldCheck::check_rows(Section section, std::uint32_t first, std::uint32_t count) {
  require(std::uint64_t{first} + count <= asset_.section(section).count);
}

void FieldCheck::check(Name name, Limit limit) {
  if (!name) return require(limit == Limit::Optional);
  // Beginning just after a NUL, it is whole UTF-8 like the table around it.
  require(name.at < asset_.pack().shared(Section::Names).count && asset_.name(name)[-1] == '\0');
}

void FieldCheck::check(const Vec3& point, Limit limit) {
  require(within(point.x, limit) && within(point.y, limit) && within(point.z, limit));
}

void FieldCheck::check(Target& target, Limit limit) {
  target.fields(*this);
  if (target.kind == TargetKind::None) require(limit == Limit::Optional);
  if (target.kind == TargetKind::Member) check_rows(Section::Members, target.index, 1);
  if (target.kind == TargetKind::Mark) check_rows(Section::Marks, target.index, 1);
}

}  // namespace cine::wire
