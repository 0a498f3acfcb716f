#include "compiler/diagnostics/suggestions.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine {
namespace {

constexpr std::size_t kLongestCompared = 64;

/// A name's code points in lower case, without what a reader cannot see or would not mind.
std::u32string folded(std::string_view name) {
  std::u32string points;
  for (CodePoint point; (point = code_point_at(name, 0)).bytes > 0;
       name.remove_prefix(point.bytes)) {
    const bool unseen =
        is_white_space(point.value) || (point.value >= 0x200B && point.value <= 0x200F);
    if (unseen || is_word_separator(name[0]) || points.size() == kLongestCompared) continue;
    points += point.bytes == 1 ? static_cast<char32_t>(to_ascii_lower(name[0])) : point.value;
  }
  return points;
}

/// Insertions, deletions, replacements and swaps of neighbours, each counting one.
std::size_t edit_distance(const std::u32string& left, const std::u32string& right) {
  using Costs = std::array<std::size_t, kLongestCompared + 1>;
  std::array<Costs, 3> rows;
  std::iota(rows[0].begin(), rows[0].begin() + static_cast<std::ptrdiff_t>(right.size()) + 1, 0);
  for (std::size_t i = 1; i <= left.size(); ++i) {
    Costs& row = rows[i % 3];
    const Costs& above = rows[(i - 1) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1);
      row[j] = std::min({replaced, above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
      }
    }
  }
  return rows[left.size() % 3][right.size()];
}

}  // namespace

std::optional<Guess> guess(std::string_view typed, std::span<const std::string_view> known) {
  const std::u32string wanted = folded(typed);
  std::optional<Guess> best;
  std::size_t best_distance = SIZE_MAX;
  for (const std::string_view name : known) {
    const std::u32string candidate = folded(name);
    const auto [shorter, longer] = std::minmax({wanted.size(), candidate.size()});
    const std::size_t allowed = std::min<std::size_t>(longer < 6 ? 1 : longer / 3, 3);
    if (longer - shorter > allowed) continue;
    const std::size_t distance = edit_distance(wanted, candidate);
    if (distance > allowed || (distance >= longer && longer > 0)) continue;
    if (best && distance == best_distance && name != best->name) best->is_only_one = false;
    if (distance < best_distance) {
      best = Guess{name};
      best_distance = distance;
    }
  }
  return best;
}

std::vector<std::string_view> nearest(std::string_view typed,
                                      std::span<const std::string_view> known, std::size_t most) {
  const std::u32string wanted = folded(typed);
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  ranked.reserve(known.size());
  for (std::size_t index = 0; index < known.size(); ++index) {
    ranked.emplace_back(edit_distance(wanted, folded(known[index])), index);
  }
  const auto cut = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(most, ranked.size()));
  std::partial_sort(ranked.begin(), cut, ranked.end());
  std::vector<std::string_view> names;
  for (auto entry = ranked.begin(); entry != cut; ++entry) names.push_back(known[entry->second]);
  return names;
}

}  // namespace cine
