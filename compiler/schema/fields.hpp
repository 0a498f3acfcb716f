#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/ir/vocabulary.hpp"

// What a document may hold, as plain data. The decoder checks against these tables, and the
// field reference in the manual is generated from them.

namespace cine::schema {

using ir::Vocabulary;

enum class Form : std::uint8_t {
  Text,
  Name,    ///< Text that other parts of the content refer to; it is compared in composed form.
  Path,    ///< Text in which a backslash is a slash.
  Id,      ///< A name or a whole number.
  Label,   ///< Any scalar, taken as text.
  Scalar,  ///< Any scalar, keeping its type.
  Word,    ///< One of `words`, ignoring case, `_` and `-`.
  Flag,    ///< A boolean, or one of `words` if the type has any.
  Number,
  Integer,
  FlagOrInteger,
  Numbers,  ///< A list of `least` to `most` numbers, each an `item`.
  Target,   ///< A name, or a list of numbers like `Numbers`.
  List,     ///< A list of at least `least` values of type `item`.
  Map,      ///< A mapping from names to values of type `item`.
  Record,
  Variant,  ///< One of `variants`: by its name, or by the value of the field `tag`.
  Anything,
};

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

struct Interval {
  double low = -kUnbounded;
  double high = kUnbounded;
  bool excludes_low = false;
  bool excludes_high = false;
};

/// The largest magnitude that cine can hold, as opposed to what makes sense.
struct Ceiling {
  double most = 1e9;
  std::string_view words = "10^9";
};

struct Synonym {
  std::string_view spelling;
  std::string_view means;
};

struct Table;

struct Type {
  Form form = Form::Anything;
  Interval range;
  Ceiling ceiling;
  std::size_t least = 0;
  std::size_t most = 0;
  const Type* item = nullptr;
  std::span<const std::string_view> words;
  std::span<const Synonym> synonyms;
  const Table* table = nullptr;  ///< A record's fields, or those that all variants share.
  std::span<const Table* const> variants;
  std::string_view tag;
  std::string_view noun;  ///< What a word or a variant is, or how a list of numbers is written.
  Vocabulary vocabulary = Vocabulary::None;
  bool nullable = false;           ///< Null is a value of its own.
  std::string_view help_if_short;  ///< The help for a list that has items, but too few.
};

enum class Need : std::uint8_t {
  Optional,
  Required,
  Obvious,  ///< Required, unless the project has `cue_defaults`.
};

inline constexpr Need kOptional = Need::Optional;
inline constexpr Need kRequired = Need::Required;
inline constexpr Need kObvious = Need::Obvious;

struct Field {
  std::string_view name;
  const Type* type = nullptr;
  Need need = kOptional;
  std::string_view about;
  std::optional<double> fallback;  ///< The default: a number, a flag, or a word's index.
  std::string_view aliases;        ///< Other spellings with spaces between, in order of precedence.
  bool is_added = false;           ///< See `added`.

  bool is_required(bool takes_defaults) const {
    return need == kRequired || (need == kObvious && !takes_defaults);
  }
};

/// Marks a field that the first release's scenes and cue sheets did not have. They may hold another
/// tool's field of this name, or of a like one, and must still pass.
constexpr Field added(Field field) {
  field.is_added = true;
  return field;
}

/// A field's name, followed by its aliases.
std::vector<std::string_view> spellings_of(const Field& field);

/// Shortens the search for a field's name, which readers make some twenty times for each record.
class FieldIndex {
 public:
  constexpr explicit FieldIndex(std::span<const Field> fields) {
    for (std::size_t count = fields.size(); count > 0; --count)
      firsts_[bucket_of(fields[count - 1].name)] =
          static_cast<std::uint8_t>(std::min<std::size_t>(count, UINT8_MAX));
  }

  /// No earlier field has this name. It is `npos` only if none has.
  constexpr std::size_t first_candidate(std::string_view name) const {
    return std::size_t{firsts_[bucket_of(name)]} - 1;
  }

 private:
  static constexpr std::size_t kBuckets = 64;

  static constexpr std::size_t bucket_of(std::string_view name) {
    if (name.empty()) return 0;
    const auto first = static_cast<unsigned char>(name.front());
    const auto last = static_cast<unsigned char>(name.back());
    return (9 * name.size() + 5 * std::size_t{first} + last) % kBuckets;
  }

  /// The position of each bucket's first field, counted from 1; 0 if it has none.
  std::array<std::uint8_t, kBuckets> firsts_{};
};

struct Table {
  std::string_view name;  ///< A variant's, or the one that RON may write before a record.
  std::string_view noun;
  std::span<const Field> fields;
  /// How many leading fields may be given in order without their names: as a tuple, or if it is one
  /// as a bare value.
  std::size_t unnamed = 0;
  std::string_view about;
  bool is_partial = false;   ///< It may lack fields that exist, so unknown ones are allowed.
  std::string_view alias;    ///< Another name that may be written for `name`.
  FieldIndex index{fields};  ///< It is built once, so `fields` must not change.

  /// The position of the field whose own name this is, or `npos`.
  std::size_t position_of(std::string_view field) const {
    for (std::size_t at = index.first_candidate(field); at < fields.size(); ++at) {
      if (fields[at].name == field) return at;
    }
    return std::string_view::npos;
  }
};

/// These find a field by any of its spellings, and return `npos` or null if there is none.
std::size_t find_field(const Table& table, std::string_view spelling);
const Field* field_named(const Table& table, std::string_view spelling);

/// Finds a variant, or returns null. Cue kinds must match exactly; others ignore case, `_` and `-`.
const Table* find_variant(const Type& type, std::string_view name);

template <std::size_t Left, std::size_t Right>
constexpr std::array<Field, Left + Right> operator+(const std::array<Field, Left>& left,
                                                    const std::array<Field, Right>& right) {
  std::array<Field, Left + Right> both;
  std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), both.begin()));
  return both;
}

/// Pointers to the tables, as `Type::variants` takes them.
template <std::size_t Count>
constexpr std::array<const Table*, Count> addresses(const std::array<Table, Count>& tables) {
  std::array<const Table*, Count> pointers{};
  for (std::size_t index = 0; index < Count; ++index) pointers[index] = &tables[index];
  return pointers;
}

constexpr Type list_of(const Type& item, std::size_t least = 0,
                       std::string_view help_if_short = {}) {
  return {.form = Form::List, .least = least, .item = &item, .help_if_short = help_if_short};
}

constexpr Type map_of(const Type& item) {
  return {.form = Form::Map, .item = &item};
}

constexpr Type record_of(const Table& table) {
  return {.form = Form::Record, .table = &table};
}

constexpr Type word_of(std::string_view noun, std::span<const std::string_view> words,
                       std::span<const Synonym> synonyms = {}) {
  return {.form = Form::Word, .words = words, .synonyms = synonyms, .noun = noun};
}

constexpr Type or_null(Type type) {
  type.nullable = true;
  return type;
}

/// The types that several kinds of document share.
namespace types {

inline constexpr Interval kFromZero{.low = 0};
inline constexpr Interval kAboveZero{.low = 0, .excludes_low = true};
inline constexpr Ceiling kLongestTime{1e8, "10^8 seconds"};

inline constexpr Type kAnything{};
inline constexpr Type kText{.form = Form::Text};
inline constexpr Type kName{.form = Form::Name};
inline constexpr Type kPath{.form = Form::Path};
inline constexpr Type kLabel{.form = Form::Label};
inline constexpr Type kFlag{.form = Form::Flag};
inline constexpr Type kFinite{.form = Form::Number};
inline constexpr Type kNotNegative{.form = Form::Number, .range = kFromZero};
inline constexpr Type kPositive{.form = Form::Number, .range = kAboveZero};
inline constexpr Type kUnit{.form = Form::Number, .range = {0, 1}};
inline constexpr Type kLens{.form = Form::Number, .range = {0, 180, true, true}};
inline constexpr Type kSeconds{.form = Form::Number, .range = kFromZero, .ceiling = kLongestTime};
inline constexpr Type kDuration{.form = Form::Number, .range = kAboveZero, .ceiling = kLongestTime};
inline constexpr Type kInt32{
    .form = Form::Integer, .range = {INT32_MIN, INT32_MAX}, .ceiling = {kUnbounded}};

inline constexpr Type kCoordinate{.form = Form::Number, .ceiling = {1e9, "10^9 metres"}};
inline constexpr Type kVec3{
    .form = Form::Numbers, .least = 3, .most = 3, .item = &kCoordinate, .noun = "[x, y, z]"};
inline constexpr Type kPoint{.form = Form::Numbers,
                             .least = 2,
                             .most = 3,
                             .item = &kCoordinate,
                             .noun = "[x, z] or [x, up, z]"};
inline constexpr Type kMark = or_null(kPoint);
inline constexpr Type kMarks = map_of(kMark);

inline constexpr Type kSound{.form = Form::Text, .vocabulary = Vocabulary::Sounds};
inline constexpr Type kMusic{.form = Form::Text, .vocabulary = Vocabulary::Music};
inline constexpr Type kClip{.form = Form::Text, .vocabulary = Vocabulary::Clips};
inline constexpr Type kEffect{.form = Form::Text, .vocabulary = Vocabulary::Effects};

inline constexpr Field kIdField{"id", &kName, kOptional,
                                "The asset's id; by default made from its path."};

}  // namespace types

}  // namespace cine::schema
