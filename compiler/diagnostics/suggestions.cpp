#include "compiler/diagnostics/suggestions.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine {
namespace {

constexpr std::size_t kLongestCompared = 64;
constexpr std::size_t kMostEdits = 3;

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

/// The edit distances from each prefix of one name to each prefix of `target`, a row for each.
/// Insertions, deletions, replacements and swaps of neighbours each count one.
class DistanceTable {
 public:
  explicit DistanceTable(std::u32string_view target) : target_(target) {
    std::iota(rows_[0].begin(), rows_[0].end(), std::uint8_t{0});
  }

  /// Fills the row of a prefix, whose own prefixes must have been filled last. Only distances up to
  /// `bound` are exact. Returns the least, below which no longer prefix can go.
  std::size_t fill(std::u32string_view prefix, std::size_t bound = kLongestCompared) {
    const std::size_t i = prefix.size();
    Costs& row = rows_[i];
    const Costs& above = rows_[i - 1];
    row.fill(kLongestCompared + 1);
    row[0] = static_cast<std::uint8_t>(i);
    int least = row[0];
    const std::size_t last = std::min(target_.size(), i + bound);
    for (std::size_t j = i > bound ? i - bound : 1; j <= last; ++j) {
      const int replaced = above[j - 1] + (prefix[i - 1] == target_[j - 1] ? 0 : 1);
      int cost = std::min(replaced, std::min(above[j], row[j - 1]) + 1);
      if (i > 1 && j > 1 && prefix[i - 1] == target_[j - 2] && prefix[i - 2] == target_[j - 1])
        cost = std::min(cost, rows_[i - 2][j - 2] + 1);
      row[j] = static_cast<std::uint8_t>(cost);
      least = std::min(least, cost);
    }
    return static_cast<std::size_t>(least);
  }

  /// The distance from the prefix of this length to the whole target.
  std::size_t distance(std::size_t length) const { return rows_[length][target_.size()]; }

 private:
  using Costs = std::array<std::uint8_t, kLongestCompared + 1>;

  std::u32string_view target_;
  std::array<Costs, kLongestCompared + 1> rows_;
};

std::size_t edit_distance(std::u32string_view left, std::u32string_view right) {
  DistanceTable table(right);
  for (std::size_t length = 1; length <= left.size(); ++length) table.fill(left.substr(0, length));
  return table.distance(left.size());
}

/// Two names that are at most one edit apart share one of these.
std::vector<std::size_t> deletion_hashes(const std::u32string& name) {
  std::vector<std::size_t> hashes;
  for (std::size_t at = 0; at <= name.size(); ++at)
    hashes.push_back(std::hash<std::u32string>{}(std::u32string(name).erase(at, 1)));
  return hashes;
}

}  // namespace

std::optional<Guess> guess(std::string_view typed, std::span<const std::string_view> known) {
  const std::u32string wanted = folded(typed);
  std::optional<Guess> best;
  std::size_t best_distance = SIZE_MAX;
  for (const std::string_view name : known) {
    const std::u32string candidate = folded(name);
    const auto [shorter, longer] = std::minmax({wanted.size(), candidate.size()});
    const std::size_t allowed = std::min<std::size_t>(longer < 6 ? 1 : longer / 3, kMostEdits);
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

struct SpellingIndex::TrieSearch {
  DistanceTable table;
  std::size_t bound = 0;
  std::vector<std::size_t> found;
};

/// The `names` share their first `depth` code points, for which the table is filled.
void SpellingIndex::collect(std::span<const FoldedName> names, std::size_t depth,
                            TrieSearch& search) {
  for (; !names.empty() && names.front().points.size() == depth; names = names.subspan(1)) {
    if (search.table.distance(depth) <= search.bound) search.found.push_back(names.front().index);
  }
  while (!names.empty()) {
    const std::u32string_view prefix(names.front().points.data(), depth + 1);
    const auto has_prefix = [&](const FoldedName& name) {
      return name.points[depth] == prefix[depth];
    };
    const auto end = has_prefix(names.back())
                         ? names.end()
                         : std::partition_point(names.begin(), names.end(), has_prefix);
    ++steps_;
    if (search.table.fill(prefix, search.bound) <= search.bound)
      collect({names.begin(), end}, depth + 1, search);
    names = {end, names.end()};
  }
}

void SpellingIndex::build() {
  for (const std::string_view name : known_) sorted_.push_back({folded(name), sorted_.size()});
  std::ranges::sort(sorted_, {}, &FoldedName::points);
  for (std::size_t row = 0; row < sorted_.size(); ++row) {
    for (const std::size_t hash : deletion_hashes(sorted_[row].points))
      deletions_.emplace_back(hash, row);
  }
  std::sort(deletions_.begin(), deletions_.end());
}

std::vector<std::size_t> SpellingIndex::within_one_edit(const std::u32string& wanted) {
  std::set<std::size_t> rows;
  for (const std::size_t hash : deletion_hashes(wanted)) {
    auto entry =
        std::lower_bound(deletions_.begin(), deletions_.end(), std::pair(hash, std::size_t{0}));
    for (; entry != deletions_.end() && entry->first == hash; ++entry) rows.insert(entry->second);
  }
  steps_ += rows.size();
  std::vector<std::size_t> found;
  for (const std::size_t row : rows) {
    if (edit_distance(wanted, sorted_[row].points) <= 1) found.push_back(sorted_[row].index);
  }
  return found;
}

std::vector<std::string_view> SpellingIndex::candidates(std::string_view typed) {
  constexpr std::size_t kMostSteps = 20'000'000;
  if (sorted_.empty()) build();
  const std::u32string wanted = folded(typed);
  // A small bound takes far fewer steps, and most misspellings are of one edit.
  for (std::size_t bound = 1; bound <= kMostEdits && steps_ < kMostSteps; ++bound) {
    TrieSearch search{DistanceTable(wanted), bound};
    if (bound == 1) {
      search.found = within_one_edit(wanted);
    } else {
      collect(sorted_, 0, search);
    }
    std::ranges::sort(search.found);
    std::vector<std::string_view> names;
    names.reserve(search.found.size());
    for (const std::size_t index : search.found) names.push_back(known_[index]);
    if (guess(typed, names)) return names;
  }
  return {};
}

}  // namespace cine
