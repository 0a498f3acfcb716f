#pragma once

#include "runtime/format/views.hpp"

namespace cine::wire {

bool within(double number, Limit limit);
bool within(Time time, Limit limit);

/// Whether `rotation` has unit length, within rounding.
bool is_rotation(const Quat& rotation);

/// A visitor that checks each field of a record by itself, against its type and its `Limit`: ids
/// and ranges against the asset's sections, names against the name table, and enumerations against
/// their values.
class FieldCheck {
 public:
  explicit FieldCheck(const AssetView& asset) : asset_(asset) {}

  template <class Record>
  bool passes(Record record) {
    (*this)("", record);
    return all_are_valid_;
  }

  template <class Field>
  void operator()(const char* /*label*/, Field& field, Limit limit = Limit::Usual) {
    if constexpr (requires { field.fields(*this); } && !std::is_same_v<Field, Target>) {
      field.fields(*this);
    } else if (!is_valid(field, limit)) {
      all_are_valid_ = false;
    }
  }

 private:
  bool is_valid(const Target& target, Limit limit) const;
  bool is_valid(Name name, Limit limit) const;
  static bool is_valid(const Vec3& point, Limit limit);
  static bool is_valid(const Quat& rotation, Limit /*limit*/) { return is_rotation(rotation); }

  template <Section S>
  bool is_valid(Id<S> id, Limit limit) const {
    return id ? has_rows(S, id.index, 1) : limit == Limit::Optional;
  }

  template <Section S>
  bool is_valid(Range<S> range, Limit /*limit*/) const {
    return has_rows(S, range.first, range.count);
  }

  template <Scalar T>
  static bool is_valid(T value, Limit limit) {
    if constexpr (std::is_enum_v<T>) {
      return static_cast<std::size_t>(value) < words(T{}).size();
    } else if constexpr (std::is_floating_point_v<T>) {
      return within(static_cast<double>(value), limit);
    } else if constexpr (std::is_same_v<T, Time>) {
      return within(value, limit);
    } else {
      return true;
    }
  }

  bool has_rows(Section section, std::uint32_t first, std::uint32_t count) const;

  const AssetView& asset_;
  bool all_are_valid_ = true;
};

}  // namespace cine::wire
