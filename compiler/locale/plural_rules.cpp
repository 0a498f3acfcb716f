#include "compiler/locale/plural_rules.hpp"

#include <charconv>
#include <map>
#include <mutex>
#include <unicode/locid.h>
#include <unicode/resbund.h>

#include "compiler/base/strings.hpp"

// ICU can say which category a number is in, but the runtime must do that without ICU. So the text
// of each rule is read from ICU's data, to be compiled into an expression.

namespace cine::locale {
namespace {

std::string_view take_until_word(std::string_view& rest, std::string_view word) {
  const std::size_t found = rest.find(word);
  const std::string_view front = rest.substr(0, found);
  rest = found == kNowhere ? std::string_view{} : rest.substr(found + word.size());
  return trim(front);
}

double leading_number(std::string_view text) {
  text = trim(text);
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return static_cast<double>(number);
}

PluralRelation parse_relation(std::string_view text) {
  std::string_view left = take_until(text, '=');
  PluralRelation relation{.operand = left.front(), .is_negated = left.ends_with('!')};
  take_until(left, '%');
  relation.modulus = leading_number(left);
  while (!text.empty()) {
    std::string_view range = take_until(text, ',');
    const double low = leading_number(take_until_word(range, ".."));
    relation.ranges.push_back({low, range.empty() ? low : leading_number(range)});
  }
  return relation;
}

/// A rule is a condition and then samples, as in `i = 1 and v = 0 @integer 1`.
PluralCategory parse_category(std::string name, std::string_view rule) {
  PluralCategory category{std::move(name)};
  std::string_view condition = trim(take_until(rule, '@'));
  category.has_only_fractions = !rule.starts_with("integer");
  take_until(rule, ' ');
  category.has_small_integers = !category.has_only_fractions && leading_number(rule) < 1000;
  category.has_21 = rule.starts_with("1, 21,");
  while (!condition.empty()) {
    std::vector<PluralRelation>& relations = category.alternatives.emplace_back();
    for (std::string_view all = take_until_word(condition, " or "); !all.empty();)
      relations.push_back(parse_relation(take_until_word(all, " and ")));
  }
  return category;
}

std::string utf8_of(const icu::ResourceBundle& item, UErrorCode& status) {
  std::string text;
  return item.getString(status).toUTF8String(text);
}

/// The name of the set of rules that a language has; empty if it is unknown.
std::string find_rule_set(const icu::ResourceBundle& locales, std::string name) {
  for (; !name.empty(); name.resize(name.find('_') == kNowhere ? 0 : name.rfind('_'))) {
    UErrorCode status = U_ZERO_ERROR;
    std::string set = utf8_of(locales.get(name.c_str(), status), status);
    if (U_SUCCESS(status) != 0) return set;
  }
  return {};
}

std::vector<PluralCategory> load_categories(const std::string& language, PluralKind kind) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUResourceBundlePointer file(ures_openDirect(nullptr, "plurals", &status));
  const icu::ResourceBundle plurals(file.getAlias(), status);
  const std::string set = find_rule_set(
      plurals.get(kind == PluralKind::Ordinal ? "locales_ordinals" : "locales", status),
      icu::Locale::createCanonical(language.c_str()).getBaseName());
  if (set.empty()) return {};
  icu::ResourceBundle rules = plurals.get("rules", status).get(set.c_str(), status);
  std::vector<PluralCategory> categories;
  for (std::int32_t index = 0; index < rules.getSize(); ++index) {
    const icu::ResourceBundle rule = rules.get(index, status);
    categories.push_back(parse_category(rule.getKey(), utf8_of(rule, status)));
  }
  return categories;
}

std::span<const PluralCategory> known_categories(std::string_view language, PluralKind kind) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, PluralKind>, std::vector<PluralCategory>> loaded;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = loaded.try_emplace({std::string(language), kind});
  if (is_new) entry->second = load_categories(entry->first.first, kind);
  return entry->second;
}

}  // namespace

std::span<const PluralCategory> plural_categories(std::string_view language, PluralKind kind) {
  static const std::array only_other{parse_category("other", "@integer 0")};
  const std::span<const PluralCategory> known = known_categories(language, kind);
  return known.empty() ? only_other : known;
}

bool has_plural_rules(std::string_view language) {
  return !known_categories(language, PluralKind::Cardinal).empty();
}

}  // namespace cine::locale
