#pragma once

#include "runtime/format/views.hpp"

namespace cine::wire {

bool within(double number, Limit limit);
bool within(Time time, Limit limit);

/// Whether `rotation` has unit length, near enough.
bool is_rotation(const Quat& rotation);

/// A visitor that holds every field of a record to its type and limit: ids and ranges to the
/// asset's sections, names to the name table, enumerations to their values.
class FieldCheck {
 public:
  explicit FieldCheck(const AssetView& asset) : asset_(asset) {}

  template <class Record>
  bool passes(Record record) {
    record.fields(*this);
    return good_;
  }

  template <class Field>
  void operator()(const char* /*label*/, Field& field, Limit limit = Limit::Usual) {
    check(field, limit);
  }

 private:
  void require(bool holds) { good_ = good_ && holds; }
  void check_rows(Section section, std::uint32_t first, std::uint32_t count);

  void check(Name name, Limit limit);
  void check(const Vec3& point, Limit limit);
  void check(Target& target, Limit limit);
  void check(const Quat& rotation, Limit /*limit*/) { require(is_rotation(rotation)); }

  template <Section S>
  void check(Id<S> id, Limit limit) {
    if (id || limit != Limit::Optional) check_rows(S, id.index, 1);
  }

  template <Section S>
  void check(Range<S> range, Limit /*limit*/) {
    check_rows(S, range.first, range.count);
  }

  template <Scalar T>
  void check(T value, [[maybe_unused]] Limit limit) {
    if constexpr (std::is_enum_v<T>) {
      constexpr std::size_t kValues = words(T{}).size();
      require(static_cast<std::size_t>(value) < kValues);
    } else if constexpr (std::is_floating_point_v<T>) {
      require(within(static_cast<double>(value), limit));
    } else if constexpr (std::is_same_v<T, Time>) {
      require(within(value, limit));
    }
  }

  template <class Record>
    requires requires(Record record, FieldCheck check) { record.fields(check); }
  void check(Record& record, Limit /*limit*/) {
    record.fields(*this);
  }

  const AssetView& asset_;
  bool good_ = true;
};

}  // namespace cine::wire
