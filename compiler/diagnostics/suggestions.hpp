#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Finding the name that was meant, by edit distance.

namespace cine {

struct Guess {
  std::string_view name;
  bool is_only_one = true;  ///< No other name is as near, so a tool may apply it unasked.
};

/// The one of `known` that `typed` is most likely a misspelling of, if any is near enough.
std::optional<Guess> guess(std::string_view typed, std::span<const std::string_view> known);

/// The `most` names that are nearest to `typed`, however far that is.
std::vector<std::string_view> nearest(std::string_view typed,
                                      std::span<const std::string_view> known, std::size_t most);

/// Narrows many names to the few that `guess` need compare, so that a thousand misspellings of a
/// thousand names do not take a million comparisons. It finds the names that are one edit away by
/// hashing, and further ones by searching the sorted names as a trie.
class SpellingIndex {
 public:
  /// `known` must outlive the index, which sorts it on first use.
  explicit SpellingIndex(std::span<const std::string_view> known) : known_(known) {}

  /// Names among which `guess` finds what it would find among all. Empty if that is nothing, or if
  /// the index has spent its budget of steps.
  std::vector<std::string_view> candidates(std::string_view typed);

  /// How many names and prefixes have been compared so far.
  std::size_t steps() const { return steps_; }

 private:
  struct FoldedName {
    std::u32string points;
    std::size_t index = 0;  ///< The name's index in `known_`.
  };
  struct TrieSearch;

  void build();
  std::vector<std::size_t> within_one_edit(const std::u32string& wanted);
  void collect(std::span<const FoldedName> names, std::size_t depth, TrieSearch& search);

  std::span<const std::string_view> known_;
  std::vector<FoldedName> sorted_;
  /// In order, the hash of each name with at most one code point deleted, and its row in `sorted_`.
  std::vector<std::pair<std::size_t, std::size_t>> deletions_;
  std::size_t steps_ = 0;
};

}  // namespace cine
