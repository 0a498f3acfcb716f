#pragma once

#include "compiler/base/string_index.hpp"
#include "compiler/diagnostics/diagnostic.hpp"

namespace cine::ir {

/// A name where the source declares it or refers to it.
struct Identifier {
  std::string_view text;
  Place place;
  bool is_number = false;  ///< It is written as a whole number, as the id of a node may be.
};

/// A symbol table: the names of one sort that a file declares, and the rows that they name.
class Scope {
 public:
  /// The nouns say what the names are of, in messages.
  Scope(std::string_view singular, std::string_view plural)
      : singular_(singular), plural_(plural) {}

  /// Returns false, having reported it, if the name is taken.
  bool declare(Reporter& report, const Identifier& name, std::uint32_t row);

  /// Like `declare`, but reports nothing.
  bool add(std::string_view name, std::uint32_t row, Span span = {});

  /// Records that some declaration could not be read. From then on `resolve` reports nothing, as a
  /// name that is not found may be the one that was lost.
  void mark_incomplete() { complete_ = false; }
  bool is_complete() const { return complete_; }

  /// Returns the name's row, or `wire::kNone` if it is not declared.
  std::uint32_t find(std::string_view name) const;

  /// Like `find`, but reports a name that is not declared.
  std::uint32_t resolve(Reporter& report, const Identifier& name) const;

  std::span<const std::string_view> names() const { return names_.strings(); }

  void reserve(std::size_t names) {
    names_.reserve(names);
    rows_.reserve(names);
  }

 private:
  struct Declaration {
    std::uint32_t row;
    Span span;
  };

  std::string_view singular_;
  std::string_view plural_;
  StringIndex names_;
  std::vector<Declaration> rows_;  ///< In the order of `names_`.
  bool complete_ = true;
};

}  // namespace cine::ir
