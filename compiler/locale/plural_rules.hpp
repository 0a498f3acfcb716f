#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The plural rules of the Unicode CLDR, as ICU carries them. UTS #35, part 3, defines the terms.

namespace cine::locale {

/// A test such as `i % 10 != 2..4, 9`.
struct PluralRelation {
  struct Range {
    double low = 0;
    double high = 0;
  };

  /// `n` is the number without its sign, and `i` its whole part. `v` and `w` count its decimals,
  /// and `f` and `t` are those decimals as a whole number. `e` and `c` are an exponent.
  char operand = 'n';
  double modulus = 0;  ///< 0 for none.
  bool is_negated = false;
  std::vector<Range> ranges;
};

struct PluralCategory {
  std::string name;
  /// A number is in the category if it passes all the relations of any one of these. `other` has
  /// none.
  std::vector<std::vector<PluralRelation>> alternatives;
  bool has_small_integers = false;  ///< Some whole number below 1,000 is in it.
  bool has_only_fractions = false;
  bool has_21 = false;  ///< The number 21 is in it, as it is in Russian's `one`.
};

enum class PluralKind : bool { Cardinal, Ordinal };

/// A regional code falls back to its language, and an unknown language has only `other`. The result
/// lasts as long as the program.
std::span<const PluralCategory> plural_categories(std::string_view language, PluralKind kind);

/// Whether the CLDR has rules for a language.
bool has_plural_rules(std::string_view language);

}  // namespace cine::locale
