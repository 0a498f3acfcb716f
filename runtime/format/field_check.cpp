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

bool FieldCheck::has_rows(Section section, std::uint32_t first, std::uint32_t count) const {
  return std::uint64_t{first} + count <= asset_.count(section);
}

bool FieldCheck::is_valid(Name name, Limit limit) const {
  if (!name) return limit == Limit::Optional;
  // The name table is valid UTF-8, so a name that begins just after a NUL is too.
  return name.at < asset_.pack().count(Section::Names) && asset_.name(name)[-1] == '\0';
}

bool FieldCheck::is_valid(const Vec3& point, Limit limit) {
  return within(point.x, limit) && within(point.y, limit) && within(point.z, limit);
}

bool FieldCheck::is_valid(const Target& target, Limit limit) const {
  if (!is_valid(target.point, Limit::Usual)) return false;
  switch (target.kind) {
    case TargetKind::None: return limit == Limit::Optional;
    case TargetKind::Member: return has_rows(Section::Members, target.index, 1);
    case TargetKind::Mark: return has_rows(Section::Marks, target.index, 1);
    case TargetKind::OnGround:
    case TargetKind::AboveGround: return true;
  }
  return false;
}

}  // namespace cine::wire
