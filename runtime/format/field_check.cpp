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

bool FieldCheck::is_name(Name name) const {
  // Beginning just after a NUL, it is whole UTF-8 like the table around it.
  return name && name.at < asset_.pack().count(Section::Names) && asset_.name(name)[-1] == '\0';
}

bool FieldCheck::is_target(const Target& target, Limit limit) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (!within(target.point[axis], Limit::Usual)) return false;
  }
  switch (target.kind) {
    case TargetKind::None: return limit == Limit::Optional;
    case TargetKind::Member: return has_rows(Section::Members, target.index, 1);
    case TargetKind::Mark: return has_rows(Section::Marks, target.index, 1);
    case TargetKind::OnGround:
    case TargetKind::AboveGround: return true;
  }
  return false;
}

bool FieldCheck::passes(FieldRule rule, const std::byte* bytes) const {
  using Type = FieldRule::Type;
  const auto word = [&](std::size_t index) { return load_le<std::uint32_t>(bytes + 4 * index); };
  const auto number = [&](std::size_t index) {
    return std::bit_cast<double>(load_le<std::uint64_t>(bytes + 8 * index));
  };
  const bool is_optional = rule.limit == Limit::Optional;
  const auto section = static_cast<Section>(rule.detail);
  switch (rule.type) {
    case Type::Any: break;
    case Type::Enum: return static_cast<std::uint8_t>(bytes[0]) < rule.detail;
    case Type::Float: return within(static_cast<double>(std::bit_cast<float>(word(0))), rule.limit);
    case Type::Double: return within(number(0), rule.limit);
    case Type::Clock: return within(static_cast<Time>(load_le<std::uint64_t>(bytes)), rule.limit);
    case Type::Name: return (is_optional && word(0) == 0) || is_name({word(0)});
    case Type::Id: return (is_optional && word(0) == kNone) || has_rows(section, word(0), 1);
    case Type::Range: return has_rows(section, word(0), word(1));
    case Type::Rotation: return is_rotation({number(3), number(0), number(1), number(2)});
    case Type::Target: return is_target(load<Target>(bytes), rule.limit);
  }
  return true;
}

bool FieldCheck::passes(std::span<const FieldRule> rules, const std::byte* bytes) const {
  for (const FieldRule rule : rules) {
    if (!passes(rule, bytes)) return false;
    bytes += rule.size;
  }
  return true;
}

bool FieldCheck::passes(const Schema& schema, const void* record) const {
  std::array<std::byte, kLargestRecord> bytes;
  pack(schema.packing, record, bytes.data());
  return passes(schema.rules, bytes.data());
}

}  // namespace cine::wire
