#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/ir/asset.hpp"
#include "compiler/schema/value.hpp"

namespace cine::schema {

/// How strictly one kind of document is decoded.
struct Dialect {
  Severity unknown_fields = Severity::Error;
  bool null_is_absent = true;
  bool checks_struct_names = true;
  bool takes_defaults = false;  ///< Fields that have an obvious value may be left out.

  bool excuses_added_fields() const { return unknown_fields != Severity::Error && !takes_defaults; }
};

/// Checks nodes against the field tables, and reports whatever does not fit. It checks a
/// container's shape and goes no deeper: readers descend, so that they can say which cue or node
/// they are in.
class Decoder {
 public:
  Decoder(Reporter& report, Arena& strings, Dialect dialect = {})
      : report_(report), strings_(strings), dialect_(dialect) {}

  /// `what` names the value in a message, as in "`at`" or "a mark".
  Value value(const syntax::Node& node, const Type& type, std::string_view what);

  Record record(const syntax::Node& node, const Table& table);

  /// The record in a field; none if the field is absent or faulty.
  Record record(const Value& value);

  /// With no known variant, the result has the shared fields if the type has any, and is not valid.
  Record variant(const syntax::Node& node, const Type& type);

  /// The key of one of a map's entries, as a name.
  Value key(const syntax::Node& map, std::size_t entry);

  /// Sets the cue, key or node that later faults are reported in.
  void set_subject(const Subject& subject) { subject_ = subject; }
  Place place(Span span) const { return {span, subject_}; }
  Place place(const Value& value) const { return place(value.span()); }

  template <class... Args>
  Reporter::Builder at(const Rule& rule, Span span, fmt::format_string<const Args&...> format,
                       const Args&... args) {
    return report_.at(rule, place(span), format, args...);
  }

  /// Reports a field that is required only in some cases.
  Reporter::Builder missing(const Record& record, std::string_view name);

  /// Calls `read`, which reads an `added` field and returns whether its value can be used. If it
  /// cannot, and may be another tool's, its errors become warnings.
  template <class Read>
  bool read_added(const Read& read) {
    const std::size_t first = report_.count();
    const bool is_good = read();
    if (!is_good && dialect_.excuses_added_fields())
      report_.excuse_from(first, rules::kUnknownField);
    return is_good;
  }

  Reporter& report() { return report_; }
  std::string_view keep(std::string_view text) { return strings_.copy(text); }

  /// Leaves unknown variants unreported, as their declarations could not be read.
  void tolerate_unknown_variants() { tolerates_variants_ = true; }

  /// The `x-allow` fields met so far.
  std::vector<ir::Suppression>& suppressions() { return suppressions_; }

 private:
  class ValueDecoder;
  class RecordDecoder;

  /// Fills in a value that has only its node and its key.
  void decode_field(Value& value, const Field& field);
  Record fields_of(const syntax::Node& node, const Table& table, Span head,
                   bool is_partial = false);
  Record named_variant(const syntax::Node& node, const Type& type);
  Record tagged_variant(const syntax::Node& node, const Type& type);
  void report_unknown_variant(const Type& type, std::string_view name, Span span);

  Reporter& report_;
  Arena& strings_;
  Dialect dialect_;
  Subject subject_;
  bool tolerates_variants_ = false;
  std::vector<ir::Suppression> suppressions_;
};

/// The name and the fields of a variant, however its syntax writes it.
struct VariantParts {
  std::string_view name;
  Span name_span;
  const syntax::Node* fields = nullptr;  ///< Null for a bare name.
};
std::optional<VariantParts> split_variant(const syntax::Node& node);

/// The fields of a record that may be wrapped in its name, as in `{Speaker: {…}}`.
const syntax::Node& unwrapped(const syntax::Node& node, std::string_view name);
const syntax::Node& unwrapped(const syntax::Node& node, const Table& table);

/// The fields of a variant, which Rust may wrap in a struct: `ThirdPerson(Orbit(distance: 4))`.
const syntax::Node& inside_newtype(const syntax::Node& fields, const Table& table);

/// What a type takes, for a message: "a number from 0 to 1".
std::string describe(const Type& type);

}  // namespace cine::schema
