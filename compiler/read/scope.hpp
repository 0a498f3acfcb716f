#pragma once

#include "compiler/read/decoder.hpp"
#include "compiler/source/string_index.hpp"

namespace cine::read {

/// The names of one sort that a document declares, and the rows that they stand for.
class Scope {
 public:
  Scope(std::string_view singular, std::string_view plural)
      : singular_(singular), plural_(plural) {}

  /// Returns false, having reported it, if the name is taken.
  bool declare(Decoder& decoder, const Value& name, std::uint32_t row);

  /// For a name that is known to be new, or whose repetition is reported elsewhere.
  bool add(std::string_view name, std::uint32_t row, Span span = {});

  /// Some declaration could not be read, so a name that is not found may well be right.
  void mark_incomplete() { complete_ = false; }
  bool is_complete() const { return complete_; }

  /// `wire::kNone` if it is not there.
  std::uint32_t find(std::string_view name) const;

  /// The same for a field's value, reporting a name that is not there.
  std::uint32_t resolve(Decoder& decoder, const Value& name) const;

  std::span<const std::string_view> names() const { return names_.strings(); }
  void reserve(std::size_t names) {
    names_.reserve(names);
    rows_.reserve(names);
  }

 private:
  struct Declared {
    std::uint32_t row;
    Span span;
  };

  std::string_view singular_;
  std::string_view plural_;
  StringIndex names_;
  std::vector<Declared> rows_;  ///< By the number of the name.
  bool complete_ = true;
};

}  // namespace cine::read
