#pragma once

#include <span>
#include <vector>

#include "runtime/format/fields.hpp"

namespace cine::ir {

/// Rows that only their own kind of id can index.
template <wire::Section S, class Row>
class Table {
 public:
  using Id = wire::Id<S>;
  using Range = wire::Range<S>;

  Id add(const Row& row) {
    rows_.push_back(row);
    return {size() - 1};
  }

  Id add(Row&& row) {
    rows_.push_back(std::move(row));
    return {size() - 1};
  }

  const Row& operator[](Id id) const { return rows_[id.index]; }
  Row& operator[](Id id) { return rows_[id.index]; }

  std::span<const Row> operator[](Range range) const {
    return rows().subspan(range.first, range.count);
  }
  std::span<Row> operator[](Range range) { return rows().subspan(range.first, range.count); }

  std::span<const Row> rows() const { return rows_; }
  std::span<Row> rows() { return rows_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
  void reserve(std::size_t rows) { rows_.reserve(rows); }

  void shrink_to_fit() { rows_.shrink_to_fit(); }

  Range ids() const { return {0, size()}; }

  /// The rows that were added since the table had `first` of them.
  Range since(std::uint32_t first) const { return {first, size() - first}; }

 private:
  std::vector<Row> rows_;
};

}  // namespace cine::ir
