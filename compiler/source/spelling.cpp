#include "compiler/source/spelling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <fmt/core.h>
#include <numeric>

#include "compiler/source/unicode.hpp"

namespace cine {
namespace {

constexpr std::size_t kLongestCompared = 64;

constexpr char lower(char character) {
  return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a')
                                              : character;
}

constexpr bool is_joint(char character) {
  return character == '_' || character == '-';
}

/// A name's code points in lower case, without what a reader cannot see or would not mind.
std::u32string folded(std::string_view name) {
  std::u32string points;
  for (CodePoint point; (point = code_point_at(name, 0)).bytes > 0;
       name.remove_prefix(point.bytes)) {
    const bool unseen =
        is_white_space(point.value) || (point.value >= 0x200B && point.value <= 0x200F);
    if (unseen || is_joint(name[0]) || points.size() == kLongestCompared) continue;
    points += point.bytes == 1 ? static_cast<char32_t>(lower(name[0])) : point.value;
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

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view front = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(front.size() + 1, rest.size()));
  return front;
}

bool same_word(std::string_view left, std::string_view right) {
  if (left == right) return true;
  // Most words that are compared differ at once.
  const bool both_begin =
      !left.empty() && !right.empty() && is_ascii_letter(left[0]) && is_ascii_letter(right[0]);
  if (both_begin && lower(left[0]) != lower(right[0])) return false;
  left = trim(left);
  right = trim(right);
  for (;; left.remove_prefix(1), right.remove_prefix(1)) {
    while (!left.empty() && is_joint(left[0])) left.remove_prefix(1);
    while (!right.empty() && is_joint(right[0])) right.remove_prefix(1);
    if (left.empty() || right.empty()) return left.empty() && right.empty();
    if (lower(left[0]) != lower(right[0])) return false;
  }
}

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

std::string shortened(std::string_view text) {
  constexpr std::size_t kLongestQuoted = 80;
  const std::string_view front = first_code_points(text, kLongestQuoted);
  return std::string(front) + (front.size() < text.size() ? "…" : "");
}

std::string quoted_list(std::span<const std::string_view> names, std::string_view joint) {
  std::string list;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) list += index + 1 < names.size() ? ", " : fmt::format(" {} ", joint);
    list += quoted(names[index]);
  }
  return list;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string decimal(double number) {
  if (std::abs(number) >= 1e15) return fmt::format("{}", number);
  std::string text = fmt::format("{:.6f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string thousandths(double number) {
  return decimal(std::round(number * 1000) / 1000);
}

}  // namespace cine
