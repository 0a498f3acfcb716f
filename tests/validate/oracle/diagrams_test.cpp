#include "validate/flow/search/diagrams.hpp"

#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

// Decision diagrams against tables that list the cost of every state.

namespace cine::test {
namespace {

using flow::Diagram;
using flow::Interval;
using flow::Level;
using Point = std::vector<std::int32_t>;
using CostTable = std::map<Point, flow::Cost>;

struct Tabulated {
  Diagram diagram;
  CostTable table;
};

void keep_least(CostTable& table, const Point& point, flow::Cost cost) {
  flow::Cost& kept = table.try_emplace(point, cost).first->second;
  kept = std::min(kept, cost);
}

/// Makes random functions of three small variables, each both as a diagram and as a table.
class RandomFunctions {
 public:
  explicit RandomFunctions(unsigned seed) : random_(seed), diagrams_(choose_domains(), work_) {
    for (const Interval domain : domains_) {
      std::vector<Point> longer;
      for (const Point& point : points_) {
        for (std::int64_t value = domain.low; value <= domain.high; ++value)
          longer.emplace_back(point).push_back(static_cast<std::int32_t>(value));
      }
      points_ = std::move(longer);
    }
    for (Level level = 0; level < 2 * kLevels; ++level) made_.push_back(within(level % kLevels));
  }

  /// Some operations get too few steps to finish. Returns whether this one did.
  bool add_and_check() {
    Tabulated next;
    if (!work_.attempt(below(4) == 0 ? below(6) : 100'000, [&] { next = any_operation(); }))
      return false;
    REQUIRE(table_of(next.diagram) == next.table);
    const auto is_canonical = [&](const Tabulated& other) {
      return (other.diagram == next.diagram) == (other.table == next.table);
    };
    CHECK(std::ranges::all_of(made_, is_canonical));
    check_census(next);
    check_questions(next);
    if (!next.table.empty()) made_.push_back(std::move(next));
    return true;
  }

  void check_all_again() const {
    for (const Tabulated& each : made_) CHECK(table_of(each.diagram) == each.table);
  }

 private:
  static constexpr Level kLevels = 3;

  unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }

  std::vector<Interval> choose_domains() {
    for (Level level = 0; level < kLevels; ++level) {
      const std::int64_t width = below(5);
      const std::array<std::int64_t, 4> lows{0, -2, INT32_MIN, INT32_MAX - width};
      const std::int64_t low = lows.at(below(lows.size()));
      domains_.push_back({low, low + width});
    }
    return domains_;
  }

  /// It may reach past the variable's range by `margin`.
  Interval any_interval(Level level, unsigned margin) {
    const std::int64_t low = domains_[level].low - margin;
    const auto size = static_cast<std::size_t>(domains_[level].high + margin - low + 1);
    const std::int64_t one = low + below(size);
    const std::int64_t other = low + below(size);
    return {std::min(one, other), std::max(one, other)};
  }

  static bool is_within(std::int64_t value, Interval values) {
    return value >= values.low && value <= values.high;
  }

  CostTable table_of(Diagram diagram) const {
    CostTable table;
    for (const Point& point : points_) {
      if (const std::optional<flow::Cost> cost = diagrams_.cost_at(diagram, point))
        table[point] = *cost;
    }
    return table;
  }

  Tabulated within(Level level) {
    const Interval values = any_interval(level, 1);
    const flow::Cost cost = below(2) == 0 ? 0 : flow::Cost{below(9)} - 4;
    Tabulated result{diagrams_.within(level, values).plus(cost)};
    for (const Point& point : points_) {
      if (is_within(point[level], values)) result.table[point] = cost;
    }
    return result;
  }

  Tabulated min(const Tabulated& left, const Tabulated& right) {
    Tabulated result{diagrams_.min(left.diagram, right.diagram), left.table};
    for (const auto& [point, cost] : right.table) keep_least(result.table, point, cost);
    return result;
  }

  Tabulated sum(const Tabulated& left, const Tabulated& right) {
    Tabulated result{diagrams_.sum(left.diagram, right.diagram)};
    for (const auto& [point, cost] : left.table) {
      if (right.table.contains(point)) result.table[point] = cost + right.table.at(point);
    }
    return result;
  }

  Tabulated complement(const Tabulated& of) {
    Tabulated result{diagrams_.complement(of.diagram)};
    for (const Point& point : points_) {
      if (!of.table.contains(point)) result.table[point] = 0;
    }
    return result;
  }

  Tabulated before_shift(const Tabulated& of, Level level) {
    const flow::Shift shift{std::int64_t{below(9)} - 4, any_interval(level, 0)};
    Tabulated result{diagrams_.before_shift(of.diagram, level, shift)};
    for (const Point& point : points_) {
      Point after = point;
      after[level] = static_cast<std::int32_t>(
          std::clamp(point[level] + shift.by, shift.limits.low, shift.limits.high));
      if (of.table.contains(after)) result.table[point] = of.table.at(after);
    }
    return result;
  }

  Tabulated merge(const Tabulated& of, Level level) {
    const bool forgets = below(3) == 0;
    const Interval values = forgets ? domains_[level] : any_interval(level, 1);
    Tabulated result{
        forgets ? diagrams_.forget(of.diagram, level) : diagrams_.merge(of.diagram, level, values),
        of.table};
    for (const auto& [point, cost] : of.table) {
      for (const Point& other : line_through(point, level)) {
        if (is_within(point[level], values) && is_within(other[level], values))
          keep_least(result.table, other, cost);
      }
    }
    return result;
  }

  std::vector<Point> line_through(const Point& point, Level level) const {
    std::vector<Point> line;
    for (std::int64_t value = domains_[level].low; value <= domains_[level].high; ++value)
      line.emplace_back(point)[level] = static_cast<std::int32_t>(value);
    return line;
  }

  Tabulated any_operation() {
    const Tabulated& left = made_[below(made_.size())];
    const Tabulated& right = made_[made_.size() - 1 - below(4)];
    const Level level = below(kLevels);
    switch (below(10)) {
      case 0: return within(level);
      case 1: return complement(right);
      case 2: return before_shift(right, level);
      case 3: return merge(right, level);
      case 4:
      case 5:
      case 6: return sum(left, right);
      default: return min(left, right);
    }
  }

  void check_census(const Tabulated& of) {
    std::vector<Level> levels;
    for (Level level = 0; level < kLevels; ++level) {
      const auto varies = [&](const CostTable::value_type& entry) {
        return std::ranges::any_of(line_through(entry.first, level), [&](const Point& other) {
          return !of.table.contains(other) || of.table.at(other) != entry.second;
        });
      };
      if (std::ranges::any_of(of.table, varies)) levels.push_back(level);
    }
    CHECK(diagrams_.census(of.diagram).levels == levels);
  }

  void check_questions(const Tabulated& of) {
    Point point = points_[below(points_.size())];
    const Level level = below(kLevels);
    CostTable expected;
    CostTable listed;
    for (const Point& other : line_through(point, level)) {
      if (of.table.contains(other)) expected[other] = of.table.at(other);
      for (const flow::Diagrams::Stretch& stretch : diagrams_.along(of.diagram, point, level)) {
        if (is_within(other[level], stretch.values)) listed[other] = stretch.cost;
      }
    }
    CHECK(listed == expected);
    if (of.table.empty()) return;

    const flow::Cost least =
        std::ranges::min_element(of.table, {}, &CostTable::value_type::second)->second;
    CHECK(of.diagram.offset == least);
    const Point before = point;
    diagrams_.move_to_cheapest(of.diagram, point);
    CHECK(of.table.at(point) == least);
    if (of.table.contains(before) && of.table.at(before) == least) CHECK(point == before);
  }

  std::mt19937 random_;
  std::vector<Interval> domains_;
  flow::Work work_{INT32_MAX};
  flow::Diagrams diagrams_;
  std::vector<Point> points_{Point{}};
  std::vector<Tabulated> made_;
};

}  // namespace

TEST_CASE("diagrams agree with tables, and stay valid when steps run out", "[property]") {
  unsigned interrupted = 0;
  for (unsigned seed = 0; seed < rounds(12); ++seed) {
    CAPTURE(seed);
    RandomFunctions functions(seed);
    for (int operation = 0; operation < 80; ++operation)
      interrupted += functions.add_and_check() ? 0U : 1U;
    functions.check_all_again();
  }
  CHECK(interrupted > 0);
}

}  // namespace cine::test
