#include "compiler/read/story/replacements.hpp"

#include <ranges>

#include "compiler/base/quoting.hpp"
#include "compiler/base/read_number.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/read/story/plural_tests.hpp"

namespace cine::read {
namespace {

using syntax::MarkerProperty;
using syntax::TextPart;

constexpr auto kPluralCategories = wire::spellings("zero", "one", "two", "few", "many", "other");
constexpr auto kNotCases = wire::spellings("value", "other", "trimwhitespace");

bool is_case(const MarkerProperty& property) {
  return std::ranges::count(kNotCases, property.name) == 0;
}

class ReplacementCompiler {
 public:
  ReplacementCompiler(const syntax::MarkupPiece& marker, ExpressionBuilder& expressions)
      : marker_(marker),
        expressions_(expressions),
        source_(expressions.source()),
        report_(expressions.builder().report()),
        asset_(expressions.builder().asset),
        selects_(marker.name == "select") {}

  Typed run() {
    const Typed value = read_value();
    if (!value) return {};
    enumeration_ = value.enumeration;
    value_ = expressions_.bound(value);
    Typed result = fallback();
    for (const syntax::MarkerProperty& property : std::views::reverse(marker_.properties)) {
      if (!is_case(property)) continue;
      const std::optional<Typed> test = selects_ ? is_selected(property) : is_in_category(property);
      const Typed form = join_parts(property.parts, property.value_span, expressions_, value_);
      if (test) result = expressions_.conditional(*test, form, result);
      if (!form) result = {};
    }
    if (result && !selects_ && !asset_.language.empty()) check_forms_fit_the_language();
    return expressions_.combine(wire::Operation::Let, wire::ValueType::Text, value, result);
  }

 private:
  const MarkerProperty* find(std::string_view name) const {
    const auto found = std::ranges::find(marker_.properties, name, &MarkerProperty::name);
    return found != marker_.properties.end() ? &*found : nullptr;
  }

  bool has_only_cases_among(std::span<const std::string_view> names) const {
    return std::ranges::all_of(marker_.properties, [&](const MarkerProperty& property) {
      return !is_case(property) || std::ranges::count(names, property.name) > 0;
    });
  }

  Reporter::Builder lacks(std::string_view property) {
    return report_.at(rules::kBadMarkup, source_.place_of(marker_.span), "`{}` needs `{}`",
                      marker_.name, property);
  }

  Typed read_value() {
    const MarkerProperty* property = find("value");
    const bool is_expression = property != nullptr && property->parts.size() == 1 &&
                               property->parts[0].kind == TextPart::Kind::Value;
    const std::optional<double> number = property != nullptr ? number_of(*property) : std::nullopt;
    if (number)
      return expressions_.constant(*number, wire::ValueType::Number, property->value_span);
    const std::optional<std::string> letters =
        property != nullptr ? letters_of(*property) : std::nullopt;
    if (letters && selects_ && asset_.is_yarn)
      return expressions_.constant(*letters, property->value_span);
    // Elsewhere a bare word is refused: it is a name without its braces.
    if (!is_expression) {
      lacks("value={…}")
          .help("name the variable that decides, as in `value={{{}gold}}`",
                asset_.is_yarn ? "$" : "");
      return {};
    }
    const Typed value = expressions_.noted_value(property->parts[0].value);
    return selects_ ? value
                    : expressions_.require(value, wire::ValueType::Number,
                                           fmt::format("the value of `{}`", marker_.name));
  }

  /// What is shown when no case fits. For `select` without `other`, that is the value itself.
  Typed fallback() {
    if (const MarkerProperty* other = find("other"))
      return join_parts(other->parts, other->value_span, expressions_, value_);
    if (selects_) return has_every_member() ? value_as_text() : Typed{};
    // Many languages keep `other` for fractions, so a translator may leave it out.
    if (const MarkerProperty* many = asset_.source != nullptr ? find("many") : nullptr)
      return join_parts(many->parts, many->value_span, expressions_, value_);
    // A misspelt `other` is reported as an unknown category.
    if (has_only_cases_among(kPluralCategories))
      lacks("other").help("it is the form for every number that has none of its own");
    return {};
  }

  /// The name of a member is not meant for the player, so each needs a case. A misspelt case is
  /// reported as that alone.
  bool has_every_member() {
    if (enumeration_ == nullptr) return true;
    const std::vector<std::string_view>& members = enumeration_->members;
    const auto missing = std::ranges::find_if(
        members, [&](std::string_view member) { return find(member) == nullptr; });
    if (missing == members.end() || !has_only_cases_among(members)) return true;
    lacks(*missing).help("give each member of {} a case, or add `other`",
                         quoted(enumeration_->name));
    return false;
  }

  Typed value_as_text() {
    return expressions_.combine(wire::Operation::Join, wire::ValueType::Text, value_,
                                expressions_.constant("", marker_.span));
  }

  /// The text that a case stands for. Yarn shows a bool with a capital.
  std::string_view text_of_case(std::string_view name) const {
    if (!asset_.is_yarn || (name != "true" && name != "false")) return name;
    return name == "true" ? "True" : "False";
  }

  Typed is_selected(const MarkerProperty& property) {
    const std::optional<std::string_view> text =
        enumeration_ != nullptr
            ? expressions_.require_member(property.name, property.span, *enumeration_)
            : text_of_case(property.name);
    if (!text) return {};
    const Typed wanted = expressions_.constant(*text, property.span);
    return expressions_.combine(wire::Operation::Equal, wire::ValueType::Bool, value_as_text(),
                                wanted);
  }

  std::span<const locale::PluralCategory> categories() const {
    return locale::plural_categories(
        asset_.language.empty() ? "en" : asset_.language,
        marker_.name == "plural" ? locale::PluralKind::Cardinal : locale::PluralKind::Ordinal);
  }

  /// None for a category that the language does not have.
  std::optional<Typed> is_in_category(const MarkerProperty& property) {
    if (std::ranges::count(kPluralCategories, property.name) == 0) {
      report_
          .at(rules::kBadMarkup, source_.place_of(property.span), "{} is not a plural category",
              quoted(property.name))
          .suggest(property.name, kPluralCategories, "categories");
      return Typed{};
    }
    const auto found =
        std::ranges::find(categories(), property.name, &locale::PluralCategory::name);
    if (found == categories().end()) return {};
    return read::is_in_category(value_, *found, expressions_);
  }

  void check_forms_fit_the_language() {
    if (locale::has_plural_rules(asset_.language)) {
      warn_of_missing_forms();
      warn_if_one_hides_21();
      return;
    }
    report_
        .at(rules::kMissingPlural, source_.place_of(marker_.span),
            "no plural rules are known for {}, so every number gets `other`",
            quoted(asset_.language))
        .help("give the language its ISO 639 code, such as `uk` for Ukrainian");
  }

  void warn_if_one_hides_21() {
    const MarkerProperty* one = find("one");
    const auto rule = std::ranges::find(categories(), "one", &locale::PluralCategory::name);
    if (one == nullptr || rule == categories().end() || !rule->has_21 || has_percent(*one) ||
        std::ranges::none_of(marker_.properties, has_percent))
      return;
    report_
        .at(rules::kMissingPlural, source_.place_of(one->span),
            "in {}, the form `one` is also for 21 and 31", quoted(asset_.language))
        .help("write `%` in it for the number");
  }

  /// A form that only millions need is not asked for, nor one for fractions if the value is an int.
  void warn_of_missing_forms() {
    std::vector<std::string_view> missing;
    for (const locale::PluralCategory& category : categories()) {
      const bool is_needed = category.has_small_integers ||
                             (category.has_only_fractions && value_.type != wire::ValueType::Int);
      if (is_needed && find(category.name) == nullptr) missing.emplace_back(category.name);
    }
    if (missing.empty()) return;
    report_
        .at(rules::kMissingPlural, source_.place_of(marker_.span), "{} also needs the {} {}",
            quoted(asset_.language), missing.size() == 1 ? "form" : "forms",
            quoted_list(missing, "and"))
        .help("add `{}=\"…\"`, even if it reads the same as another", missing.front());
  }

  const syntax::MarkupPiece& marker_;
  ExpressionBuilder& expressions_;
  const SourceText& source_;
  Reporter& report_;
  const ir::Asset& asset_;
  bool selects_;
  Typed value_;
  const ir::VariableDeclaration* enumeration_ = nullptr;
};

}  // namespace

std::optional<std::string> letters_of(const MarkerProperty& property) {
  std::string letters;
  for (const syntax::TextPart& part : property.parts) {
    if (part.kind == syntax::TextPart::Kind::Value) return {};
    letters += part.letters;
  }
  return letters;
}

bool has_percent(const MarkerProperty& form) {
  return std::ranges::count(form.parts, TextPart::Kind::Percent, &TextPart::kind) > 0;
}

std::optional<double> number_of(const MarkerProperty& property) {
  if (property.is_quoted) return {};
  return read_finite_number(letters_of(property).value_or(""), std::chars_format::fixed);
}

Typed compile_replacement(const syntax::MarkupPiece& marker, ExpressionBuilder& expressions) {
  return ReplacementCompiler(marker, expressions).run();
}

Typed join_parts(std::span<const TextPart> parts, Span span, ExpressionBuilder& expressions,
                 const Typed& percent) {
  std::vector<Typed> values;
  for (const TextPart& part : parts) {
    if (part.kind == TextPart::Kind::Value) {
      values.push_back(expressions.noted_value(part.value));
    } else {
      values.push_back(part.kind == TextPart::Kind::Percent && percent
                           ? percent
                           : expressions.constant(part.letters, span));
    }
  }
  // A lone value of another type becomes text by being joined to nothing.
  if (values.empty() || (values.size() == 1 && values[0].type != wire::ValueType::Text))
    values.push_back(expressions.constant("", span));
  return expressions.combine_all(wire::Operation::Join, wire::ValueType::Text, values);
}

}  // namespace cine::read
