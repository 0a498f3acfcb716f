#pragma once

#include "runtime/format/packing.hpp"
#include "runtime/format/views.hpp"

// Holding every field of a record to its type and limit: ids and ranges to the asset's sections,
// names to the name table, enumerations to their values.
//
// Each record's `fields` is turned into a small table at compile time, and one loop runs them all.
// A check of its own for each record would take a sixth of the library's code.

namespace cine::wire {

bool within(double number, Limit limit);
bool within(Time time, Limit limit);

/// Whether `rotation` has unit length, near enough.
bool is_rotation(const Quat& rotation);

struct FieldRule {
  enum class Type : std::uint8_t {
    Any,
    Enum,
    Float,
    Double,
    Clock,
    Name,
    Id,
    Range,
    Rotation,
    Target
  };

  Type type = Type::Any;
  Limit limit = Limit::Usual;
  std::uint8_t size = 0;  ///< In bytes.
  std::uint8_t detail =
      0;  ///< The section of an id or a range, or how many values an enumeration has.
};

/// A visitor that lists the rules of a record's fields.
class RuleCollector {
 public:
  template <class Field>
  constexpr void operator()(const char* /*label*/, Field& field, Limit limit = Limit::Usual) {
    collect(field, limit);
  }

  std::array<FieldRule, 128> rules{};
  std::size_t count = 0;

 private:
  using Type = FieldRule::Type;

  constexpr void add(Type type, Limit limit, std::size_t size, std::size_t detail = 0) {
    rules[count++] = {type, limit, static_cast<std::uint8_t>(size),
                      static_cast<std::uint8_t>(detail)};
  }

  constexpr void collect(Name& /*name*/, Limit limit) { add(Type::Name, limit, 4); }
  constexpr void collect(Quat& /*rotation*/, Limit limit) { add(Type::Rotation, limit, 32); }
  constexpr void collect(Target& /*target*/, Limit limit) {
    add(Type::Target, limit, kStoredSize<Target>);
  }

  constexpr void collect(Vec3& /*point*/, Limit limit) {
    for (int axis = 0; axis < 3; ++axis) add(Type::Double, limit, 8);
  }

  template <Section S>
  constexpr void collect(Id<S>& /*id*/, Limit limit) {
    add(Type::Id, limit, 4, static_cast<std::size_t>(S));
  }

  template <Section S>
  constexpr void collect(Range<S>& /*range*/, Limit limit) {
    add(Type::Range, limit, 8, static_cast<std::size_t>(S));
  }

  template <Scalar T>
  constexpr void collect(T& /*value*/, Limit limit) {
    if constexpr (std::is_enum_v<T>) {
      static_assert(sizeof(T) == 1);
      add(Type::Enum, limit, 1, words(T{}).size());
    } else if constexpr (std::is_floating_point_v<T>) {
      add(sizeof(T) == 4 ? Type::Float : Type::Double, limit, sizeof(T));
    } else {
      add(std::is_same_v<T, Time> ? Type::Clock : Type::Any, limit, sizeof(T));
    }
  }

  template <class Record>
    requires std::is_class_v<Record>
  constexpr void collect(Record& record, Limit /*limit*/) {
    record.fields(*this);
  }
};

template <class Record>
inline constexpr auto kRules = [] {
  constexpr RuleCollector kCollected = [] {
    Record record;
    RuleCollector collector;
    record.fields(collector);
    return collector;
  }();
  std::array<FieldRule, kCollected.count> rules;
  std::copy_n(kCollected.rules.begin(), rules.size(), rules.begin());
  return rules;
}();

/// What it takes to store, load and check one type of record by table.
struct Schema {
  Packing packing;
  std::span<const FieldRule> rules;
};

inline constexpr std::size_t kLargestRecord = 1024;

template <class Record>
  requires(kStoredSize<Record> <= kLargestRecord)
inline constexpr Schema kSchema{kPacking<Record>, kRules<Record>};

class FieldCheck {
 public:
  explicit FieldCheck(const AssetView& asset) : asset_(asset) {}

  /// For a stored record, of which `bytes` must hold the whole.
  bool passes(std::span<const FieldRule> rules, const std::byte* bytes) const;

  template <class Record>
  bool passes(const Record& record) const {
    return passes(kSchema<Record>, &record);
  }

  bool passes(const Schema& schema, const void* record) const;

 private:
  bool passes(FieldRule rule, const std::byte* bytes) const;
  bool has_rows(Section section, std::uint32_t first, std::uint32_t count) const;
  bool is_name(Name name) const;
  bool is_target(const Target& target, Limit limit) const;

  const AssetView& asset_;
};

}  // namespace cine::wire
