#include "compiler/ir/scope.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "runtime/format/fields.hpp"

namespace cine::ir {

bool Scope::add(std::string_view name, std::uint32_t row, Span span) {
  const bool is_new = names_.add(name).is_new;
  if (is_new) rows_.push_back({row, span});
  return is_new;
}

bool Scope::declare(Reporter& report, const Identifier& name, std::uint32_t row) {
  if (add(name.text, row, name.place.span)) return true;
  report
      .at(rules::kDuplicateId, name.place, "another {} already has the id {}", singular_,
          quoted(name.text))
      .note(rows_[names_.find(name.text).value()].span, "it is first used here");
  return false;
}

std::uint32_t Scope::find(std::string_view name) const {
  const std::optional<std::uint32_t> number = names_.find(name);
  return number ? rows_[*number].row : wire::kNone;
}

std::uint32_t Scope::resolve(Reporter& report, const Identifier& name) const {
  const std::uint32_t row = find(name.text);
  if (row != wire::kNone || !complete_) return row;

  Reporter::Builder fault =
      report.at(rules::kUnknownTarget, name.place, "no {} {} {}", singular_,
                name.is_number ? "has the id" : "is named", quoted(name.text));
  if (names().empty()) {
    fault.help("this file declares no {}", plural_);
  } else if (name.is_number) {
    // A similar number is no likelier to be meant than any other, so none is suggested.
    constexpr std::size_t kListed = 8;
    if (names().size() <= kListed)
      fault.help("the {} are {}", plural_, quoted_list(names(), "and"));
  } else {
    fault.suggest(name.text, names(), plural_);
  }
  return wire::kNone;
}

}  // namespace cine::ir
